package world

import (
	"slices"
	"sync/atomic"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Profile is what other maps may know of a player: the stuff of /who, friend lists and guild rosters.
type Profile struct {
	Presence  packet.Presence // offline until it has been sent its first packets
	Level     uint8
	Zone      uint32
	Access    account.Level
	Invisible bool
}

// ShownTo reports whether an account of some level may know that the player is in the game.
func (p Profile) ShownTo(viewer account.Level) bool {
	return p.Presence != packet.PresenceOffline && (!p.Invisible || p.Access <= viewer)
}

// The flags of a Contact.
const (
	ContactFriend  = 0x1
	ContactIgnored = 0x2
)

// Contact is a character on a player's friend list, its ignore list, or both.
type Contact struct {
	ID    uint32
	Flags uint8
}

// public is the part of a Handle that its map publishes for any goroutine to read.
type public struct {
	profile  atomic.Pointer[Profile]
	contacts atomic.Pointer[[]Contact]
}

// Profile returns the player as it was last published.
func (h *Handle) Profile() Profile {
	if p := h.public.profile.Load(); p != nil {
		return *p
	}
	return Profile{}
}

// Publish brings the player's Profile up to date. That happens by itself after each job of the player's own.
func (p *Player) Publish() {
	now := Profile{Level: p.Level(), Zone: p.Zone, Access: p.Access, Invisible: p.Options&OptionInvisible != 0}
	switch {
	case p.LoggedIn.IsZero():
	case p.Has(field.PlayerFlags, PlayerDND):
		now.Presence = packet.PresenceDND
	case p.Has(field.PlayerFlags, PlayerAFK):
		now.Presence = packet.PresenceAFK
	default:
		now.Presence = packet.PresenceOnline
	}
	if now != p.Profile() {
		changed := now // so that only a change allocates
		p.public.profile.Store(&changed)
	}
}

// Contacts returns the player's friends and those whom it ignores. The list must not be changed.
func (h *Handle) Contacts() []Contact {
	if list := h.public.contacts.Load(); list != nil {
		return *list
	}
	return nil
}

// SetContacts replaces the list.
func (p *Player) SetContacts(list []Contact) { p.public.contacts.Store(&list) }

// Lists reports whether a character is among the player's contacts with a flag.
func (h *Handle) Lists(id uint32, flag uint8) bool {
	return slices.ContainsFunc(h.Contacts(), func(c Contact) bool { return c.ID == id && c.Flags&flag != 0 })
}

// Ignores reports whether a character is on the player's ignore list.
func (h *Handle) Ignores(id uint32) bool { return h.Lists(id, ContactIgnored) }
