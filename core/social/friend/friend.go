// Package friend owns how players find each other: friend and ignore lists, /who and inspection.
//
// A list belongs to its player's map, and others read what that publishes. What takes a *world.Tx runs
// in a map; what takes a context waits for one and for the database.
package friend

import (
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

// Service is the realm's friend lists and its /who.
type Service struct {
	World      *world.World
	Characters *character.Service
	Settings   *conf.Settings
	// GuildName returns the name of a character's guild, or nothing.
	GuildName func(id uint32) string
}

type row struct {
	Owner uint32 `db:"guid"`
	Other uint32 `db:"friend"`
	Flags uint8  `db:"flags"`
}

// Part stores both lists.
func Part() save.Part {
	return &save.Table[row]{
		Name: "character_social", Keys: 3,
		Load: save.Fill("character_social", func(_ *content.Catalog, p *world.Player, r row) {
			p.SetContacts(append(p.Contacts(), world.Contact{ID: r.Other, Flags: r.Flags}))
		}),
		Rows: func(p *world.Player) (rows []row) {
			for _, c := range p.Contacts() {
				rows = append(rows, row{p.ID, c.ID, c.Flags})
			}
			return rows
		},
	}
}

// Listen sends the lists at login, and tells players when their friends come and go.
func (s *Service) Listen(bus *event.Bus) {
	event.On(bus, func(e character.Welcoming) {
		s.List(e.Tx, e.Player, nil)
		ignored := new(packet.IgnoreList)
		for _, id := range ignoreList.of(e.Player) {
			ignored.Ignored = append(ignored.Ignored, packet.PlayerGUID(id))
		}
		e.Player.Send(ignored)
	})
	event.On(bus, func(e character.Entered) {
		if e.Login {
			e.Player.Publish()
			s.tellFriends(e.Player.Handle, packet.FriendOnline)
		}
	})
	event.On(bus, func(e character.Leaving) { s.tellFriends(e.Player.Handle, packet.FriendOffline) })
	event.On(bus, func(e character.Deleted) {
		for _, h := range s.Characters.Players() {
			for _, l := range []list{friendList, ignoreList} {
				if h.Lists(e.ID, l.flag) {
					h.Post(func(_ *world.Tx, p *world.Player) { l.remove(p, packet.PlayerGUID(e.ID)) })
				}
			}
		}
	})
}

// finds reports whether a player may know that another is in the game.
func (s *Service) finds(viewer *world.Handle, level account.Level, other *world.Handle) bool {
	profile := other.Profile()
	return other == viewer || profile.ShownTo(level) && (level > account.Player ||
		uint8(profile.Access) <= s.Settings.Current().StaffInWho && (s.Settings.Current().TwoSideWho || other.Race.Team() == viewer.Race.Team()))
}

func entryOf(h *world.Handle) packet.Friend {
	profile := h.Profile()
	return packet.Friend{GUID: packet.PlayerGUID(h.ID), Presence: profile.Presence, Zone: profile.Zone, Level: uint32(profile.Level), Class: uint32(h.Class)}
}

// entry describes a character as a player may know it.
func (s *Service) entry(p *world.Player, id uint32) packet.Friend {
	if h := s.Characters.Playing(id); h != nil && s.finds(p.Handle, p.Access, h) {
		return entryOf(h)
	}
	return packet.Friend{GUID: packet.PlayerGUID(id)}
}

func (s *Service) tellFriends(about *world.Handle, result packet.FriendResult) {
	for _, h := range s.Characters.Players() {
		if h.Lists(about.ID, world.ContactFriend) && s.finds(h, h.Profile().Access, about) {
			h.Tell(&packet.FriendStatus{Result: result, Friend: entryOf(about)})
		}
	}
}

// List sends a player its friend list.
func (s *Service) List(_ *world.Tx, p *world.Player, _ *packet.FriendListQuery) {
	answer := new(packet.FriendList)
	for _, id := range friendList.of(p) {
		answer.Friends = append(answer.Friends, s.entry(p, id))
	}
	p.Send(answer)
}
