package channel

import (
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// overrules reports whether a player has an owner's rights in every channel.
func overrules(p *world.Player) bool { return p.Access >= account.GameMaster }

// moderating is within for what only moderators and GMs may do.
func (s *Service) moderating(p *world.Player, name string, request func(*channel, *member)) {
	s.within(p, name, func(c *channel, me *member) {
		if me.flags&moderator == 0 && !overrules(p) {
			c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelNotModerator})
			return
		}
		request(c, me)
	})
}

// SetPassword changes a channel's password. An empty one opens it to all.
func (s *Service) SetPassword(_ *world.Tx, p *world.Player, req *packet.SetChannelPassword) {
	s.moderating(p, req.Channel, func(c *channel, _ *member) {
		if len(req.Password) > maxPassword {
			p.Inform(fmt.Sprintf("A channel's password has at most %d bytes.", maxPassword))
			return
		}
		c.password = req.Password
		c.tellAll(packet.ChannelNotice{Event: packet.ChannelPasswordChanged, Player: p.GUID})
	})
}

func (c *channel) toggle(p *world.Player, state *bool, on, off packet.ChannelEvent) {
	if *state = !*state; *state {
		c.tellAll(packet.ChannelNotice{Event: on, Player: p.GUID})
	} else {
		c.tellAll(packet.ChannelNotice{Event: off, Player: p.GUID})
	}
}

// ToggleAnnouncements switches whether members are told who joins and leaves.
func (s *Service) ToggleAnnouncements(_ *world.Tx, p *world.Player, req *packet.ToggleAnnouncements) {
	s.moderating(p, req.Channel, func(c *channel, _ *member) {
		c.toggle(p, &c.announces, packet.ChannelAnnouncementsOn, packet.ChannelAnnouncementsOff)
	})
}

// ToggleModeration switches whether only moderators may speak.
func (s *Service) ToggleModeration(_ *world.Tx, p *world.Player, req *packet.ToggleModeration) {
	s.moderating(p, req.Channel, func(c *channel, _ *member) {
		c.toggle(p, &c.moderated, packet.ChannelModerationOn, packet.ChannelModerationOff)
	})
}

// Order does something to a member. Only the owner can give the channel away, or be the one that an order is about.
func (s *Service) Order(_ *world.Tx, p *world.Player, req *packet.ChannelOrder) {
	s.moderating(p, req.Channel, func(c *channel, me *member) {
		target := c.find(func(m *member) bool { return strings.EqualFold(m.Name, req.Player) })
		if target == nil {
			c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelPlayerNotFound, Name: req.Player})
			return
		}
		if (req.Op == packet.CMsgChannelSetOwner || target.flags&owner != 0) && me.flags&owner == 0 && !overrules(p) {
			c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelNotOwner})
			return
		}
		// No player gets power over a public channel.
		eligible := !c.public() || target.Profile().Access >= account.GameMaster
		switch req.Op {
		case packet.CMsgChannelSetOwner:
			if eligible {
				c.handTo(target)
			}
		case packet.CMsgChannelModerator, packet.CMsgChannelUnmoderator:
			if eligible && target.flags&owner == 0 {
				c.setFlags(target, moderator, req.Op == packet.CMsgChannelModerator)
			}
		case packet.CMsgChannelMute, packet.CMsgChannelUnmute:
			c.setFlags(target, muted, req.Op == packet.CMsgChannelMute)
		default:
			s.expel(c, target, p, req.Op == packet.CMsgChannelBan)
		}
	})
}

func (s *Service) expel(c *channel, target *member, by *world.Player, ban bool) {
	notice := packet.ChannelNotice{Event: packet.ChannelPlayerKicked, Player: packet.PlayerGUID(target.ID), By: by.GUID}
	if ban {
		notice.Event, c.banned[target.ID] = packet.ChannelPlayerBanned, true
	}
	c.tellAll(notice)
	c.tell(target.Handle, packet.ChannelNotice{Event: packet.ChannelYouLeft}) // which frees the channel's number in its client
	s.drop(c, target.ID)
	c.findOwner()
}

// Unban lets a player who is in the game join a channel again.
func (s *Service) Unban(_ *world.Tx, p *world.Player, req *packet.UnbanFromChannel) {
	target := s.roster.PlayingAs(req.Player)
	s.moderating(p, req.Channel, func(c *channel, _ *member) {
		switch {
		case target == nil:
			c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelPlayerNotFound, Name: req.Player})
		case !c.banned[target.ID]:
			c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelPlayerNotBanned, Name: target.Name})
		default:
			delete(c.banned, target.ID)
			c.tellAll(packet.ChannelNotice{Event: packet.ChannelPlayerUnbanned, Player: packet.PlayerGUID(target.ID), By: p.GUID})
		}
	})
}
