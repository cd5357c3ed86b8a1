package channel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/world"
)

const (
	maxName     = 128 // bytes; those of the built-in channels include a zone's name
	maxPassword = 128
	// mostJoined is twice what a client shows, since it may join a zone's channels before it leaves the last one's.
	mostJoined = 20
)

// Errors of Enter and Exit.
var (
	ErrBadName       = fmt.Errorf("a channel's name starts with a letter, and has at most %d bytes and no | or control characters", maxName)
	ErrTooMany       = fmt.Errorf("a player can be in at most %d channels", mostJoined)
	ErrBanned        = errors.New("the player is banned from the channel")
	ErrWrongPassword = errors.New("the channel's password is another")
	ErrNotForGuilds  = errors.New("the channel is only for players without a guild")
	ErrNotMember     = errors.New("the player is not in the channel")
)

func validName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && len(name) <= maxName && chat.Showable(name) && !strings.Contains(name, "|")
}

// Join puts a player into a channel, which is made if need be.
func (s *Service) Join(tx *world.Tx, p *world.Player, req *packet.JoinChannel) {
	refusal := &packet.ChannelNotice{Channel: req.Channel}
	switch err := s.Enter(tx, p, req.Channel, req.Password); {
	case errors.Is(err, ErrBadName):
		refusal.Event = packet.ChannelInvalidName
	case errors.Is(err, ErrBanned):
		refusal.Event = packet.ChannelYouAreBanned
	case errors.Is(err, ErrWrongPassword):
		refusal.Event = packet.ChannelWrongPassword
	case errors.Is(err, ErrTooMany):
		p.Inform("You are in too many channels.")
		return
	default:
		return
	}
	p.Send(refusal)
}

// Enter is Join for a caller that words refusals itself. Whoever makes a channel sets its password.
func (s *Service) Enter(tx *world.Tx, p *world.Player, name, password string) error {
	if !validName(name) {
		return ErrBadName
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	k := s.keyOf(p.Handle, name)
	c := s.channels[k]
	if c == nil {
		if c = newChannel(tx.Content(), k, name); !c.public() {
			c.password = password
		}
	}
	switch {
	case c.member(p.ID) != nil:
		if c.builtIn == 0 { // clients ask for the built-in ones again and again
			c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelAlreadyMember, Player: p.GUID})
		}
		return nil
	case c.banned[p.ID]:
		return ErrBanned
	case len(password) > maxPassword, c.password != "" && password != c.password:
		return ErrWrongPassword
	case c.builtIn == content.ChannelGuildRecruitment && p.Uint(field.PlayerGuildID) != 0:
		return ErrNotForGuilds
	case len(s.joined[p.ID]) >= mostJoined:
		return ErrTooMany
	}
	s.announce(c, p, packet.ChannelJoined)
	me := &member{Handle: p.Handle}
	s.channels[k], s.joined[p.ID], c.members = c, append(s.joined[p.ID], c), append(c.members, me)
	c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelYouJoined, Flags: uint32(c.flags)})
	if !c.public() && len(c.members) == 1 {
		c.handTo(me)
	}
	return nil
}

func (s *Service) announce(c *channel, p *world.Player, what packet.ChannelEvent) {
	if silent := s.settings.Current().SilentStaffJoin && p.Access >= account.GameMaster || p.Options&world.OptionInvisible != 0; c.announces && !silent {
		c.tellAll(packet.ChannelNotice{Event: what, Player: p.GUID})
	}
}

// Leave takes a player out of a channel.
func (s *Service) Leave(_ *world.Tx, p *world.Player, req *packet.LeaveChannel) {
	_ = s.Exit(p, req.Channel) // the client has been told
}

// Exit is Leave for a caller that wants to know the outcome.
func (s *Service) Exit(p *world.Player, name string) error {
	if !s.within(p, name, func(c *channel, _ *member) {
		c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelYouLeft})
		s.leave(c, p)
	}) {
		return ErrNotMember
	}
	return nil
}

func (s *Service) leave(c *channel, p *world.Player) {
	s.drop(c, p.ID)
	s.announce(c, p, packet.ChannelLeft)
	c.findOwner()
}

// drop forgets a member, and the channel with its last one.
func (s *Service) drop(c *channel, id uint32) {
	if s.joined[id] = slices.DeleteFunc(s.joined[id], func(other *channel) bool { return other == c }); len(s.joined[id]) == 0 {
		delete(s.joined, id)
	}
	if c.members = slices.DeleteFunc(c.members, func(m *member) bool { return m.ID == id }); len(c.members) == 0 {
		delete(s.channels, c.key)
	}
}

// findOwner gives a custom channel that has lost its owner to its oldest moderator, or else its oldest member.
func (c *channel) findOwner() {
	if !c.public() && len(c.members) > 0 && c.owner() == nil {
		c.handTo(cmp.Or(c.find(func(m *member) bool { return m.flags&moderator != 0 }), c.members[0]))
	}
}

// List tells a player who is in a channel.
func (s *Service) List(_ *world.Tx, p *world.Player, req *packet.ListChannel) {
	const most = 3000 // well within the size of a packet
	s.within(p, req.Channel, func(c *channel, me *member) {
		answer := &packet.ChannelMembers{Channel: c.name, Flags: c.flags}
		for _, m := range c.members[:min(len(c.members), most)] {
			if profile := m.Profile(); m == me || profile.ShownTo(p.Access) && (p.Access > account.Player || uint8(profile.Access) <= s.settings.Current().StaffInWho) {
				answer.Members = append(answer.Members, packet.ChannelMember{GUID: packet.PlayerGUID(m.ID), Flags: m.flags})
			}
		}
		p.Send(answer)
	})
}

// TellOwner tells a player who owns a channel.
func (s *Service) TellOwner(_ *world.Tx, p *world.Player, req *packet.AskChannelOwner) {
	s.within(p, req.Channel, func(c *channel, _ *member) {
		notice := packet.ChannelNotice{Event: packet.ChannelOwnerIs, Name: "Nobody"}
		if m := c.owner(); m != nil {
			notice.Name = m.Name
		}
		c.tell(p.Handle, notice)
	})
}

// Invite asks another player into a channel. One who ignores the asker hears nothing.
func (s *Service) Invite(_ *world.Tx, p *world.Player, req *packet.InviteToChannel) {
	if p.Level() < s.settings.Current().ChannelInviteLevel && p.Access == account.Player {
		p.Inform(fmt.Sprintf("You can invite others to a channel from level %d.", s.settings.Current().ChannelInviteLevel))
		return
	}
	guest := s.roster.PlayingAs(req.Player)
	s.within(p, req.Channel, func(c *channel, _ *member) {
		answer := packet.ChannelNotice{Event: packet.ChannelPlayerInvited, Name: req.Player}
		switch {
		case guest == nil || !guest.Profile().ShownTo(p.Access):
			answer.Event = packet.ChannelPlayerNotFound
		case c.member(guest.ID) != nil:
			answer.Event, answer.Player = packet.ChannelAlreadyMember, packet.PlayerGUID(guest.ID)
		case c.banned[guest.ID]:
			answer.Event = packet.ChannelInviteeBanned
		case s.keyOf(guest, c.name) != c.key:
			answer.Event = packet.ChannelInviteWrongFaction
		case !guest.Ignores(p.ID):
			c.tell(guest, packet.ChannelNotice{Event: packet.ChannelInvitation, Player: p.GUID})
		}
		c.tell(p.Handle, answer)
	})
}
