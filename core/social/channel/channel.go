// Package channel owns the chat channels: the built-in ones, which each client joins and leaves by itself as
// it changes zones, and those that players make. A channel lasts as long as it has members.
//
// A Service may be used from any goroutine, and never waits. A player's requests run in its map.
package channel

import (
	"slices"
	"strings"
	"sync"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/world"
)

// Flags of a channel.
const (
	flagCustom       = 0x01
	flagTrade        = 0x04
	flagNotForGroups = 0x08
	flagPublic       = 0x10
	flagCity         = 0x20
	flagForGroups    = 0x40
)

// Flags of a member.
const (
	owner     = 0x1
	moderator = 0x2
	muted     = 0x8
)

// worldChannel is by custom the realm's common channel, so nobody owns it.
const worldChannel = "world"

// Roster finds those who are playing.
type Roster interface {
	PlayingAs(name string) *world.Handle
}

// Service is the realm's channels.
type Service struct {
	settings *conf.Settings
	roster   Roster

	mu       sync.Mutex
	channels map[key]*channel
	joined   map[uint32][]*channel // by character
}

// key names a channel. Each side has its own, unless they share them.
type key struct {
	side content.Team
	name string // in lower case
}

type channel struct {
	key                  key
	name                 string
	builtIn              uint32 // its id, or zero
	flags                uint8
	password             string
	announces, moderated bool
	members              []*member // oldest first
	banned               map[uint32]bool
}

type member struct {
	*world.Handle
	flags uint8
}

// New returns the service, with no channels.
func New(settings *conf.Settings, roster Roster, bus *event.Bus) *Service {
	s := &Service{settings: settings, roster: roster, channels: make(map[key]*channel), joined: make(map[uint32][]*channel)}
	event.On(bus, func(e character.Leaving) {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, c := range slices.Clone(s.joined[e.Player.ID]) {
			s.leave(c, e.Player)
		}
	})
	return s
}

func (s *Service) keyOf(h *world.Handle, name string) key {
	if s.settings.TwoSideChannels {
		return key{name: strings.ToLower(name)}
	}
	return key{h.Race.Team(), strings.ToLower(name)}
}

func newChannel(catalog *content.Catalog, k key, name string) *channel {
	c := &channel{key: k, name: name, flags: flagPublic, banned: make(map[uint32]bool)}
	row, builtIn := catalog.BuiltInChannel(name)
	switch {
	case builtIn:
		c.builtIn = row.ID
		for from, to := range map[uint32]uint8{content.ChannelForTrade: flagTrade, content.ChannelInCities: flagCity, content.ChannelForGroups: flagForGroups} {
			if row.Flags&from != 0 {
				c.flags |= to
			}
		}
		if c.flags&flagForGroups == 0 {
			c.flags |= flagNotForGroups
		}
	case k.name != worldChannel:
		c.flags, c.announces = flagCustom, true
	}
	return c
}

func (c *channel) public() bool { return c.flags&flagPublic != 0 }

func (c *channel) find(match func(*member) bool) *member {
	if c != nil {
		if at := slices.IndexFunc(c.members, match); at >= 0 {
			return c.members[at]
		}
	}
	return nil
}

func (c *channel) member(id uint32) *member {
	return c.find(func(m *member) bool { return m.ID == id })
}

func (c *channel) owner() *member { return c.find(func(m *member) bool { return m.flags&owner != 0 }) }

// tell sends a notice to one player.
func (c *channel) tell(h *world.Handle, notice packet.ChannelNotice) {
	notice.Channel = c.name
	h.Tell(&notice)
}

// tellAll sends a notice to every member.
func (c *channel) tellAll(notice packet.ChannelNotice) {
	notice.Channel = c.name
	frame := packet.Encode(&notice)
	for _, m := range c.members {
		m.TellFrame(frame)
	}
}

// setFlags changes some of a member's flags, and says so if that made a difference.
func (c *channel) setFlags(m *member, flags uint8, on bool) {
	before := m.flags
	if m.flags &^= flags; on {
		m.flags |= flags
	}
	if m.flags != before {
		c.tellAll(packet.ChannelNotice{Event: packet.ChannelModeChanged, Player: packet.PlayerGUID(m.ID), Before: before, After: m.flags})
	}
}

// handTo makes a member the owner, and a moderator.
func (c *channel) handTo(m *member) {
	if old := c.owner(); old != nil && old != m {
		c.setFlags(old, owner, false)
	}
	c.setFlags(m, owner, true)
	if m.flags |= moderator; len(c.members) > 1 {
		c.tellAll(packet.ChannelNotice{Event: packet.ChannelOwnerChanged, Player: packet.PlayerGUID(m.ID)})
	}
}

// within runs a request about a channel under the lock, if the player is in that channel.
func (s *Service) within(p *world.Player, name string, request func(*channel, *member)) (isMember bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.channels[s.keyOf(p.Handle, name)]
	me := c.member(p.ID)
	if me == nil {
		p.Send(&packet.ChannelNotice{Event: packet.ChannelNotMember, Channel: name})
		return false
	}
	request(c, me)
	return true
}
