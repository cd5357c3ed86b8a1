package guild

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Config is what a Service needs.
type Config struct {
	DB         *store.DB // the characters database
	World      *world.World
	Characters *character.Service
	Settings   *conf.Settings
	Clock      clock.Clock
	Bus        *event.Bus
}

// Service is the realm's guilds.
type Service struct {
	config                  Config
	lastGuild, lastPetition atomic.Uint32

	mu       sync.Mutex
	guilds   map[uint32]*Guild
	byMember map[uint32]*Guild
	// By the character that was asked, while it is in the game.
	invitations map[uint32]invitation
	offers      map[uint32]packet.GUID // of a charter to sign
}

type invitation struct{ guild, from uint32 }

// New reads the guilds.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{
		config: config, guilds: make(map[uint32]*Guild), byMember: make(map[uint32]*Guild),
		invitations: make(map[uint32]invitation), offers: make(map[uint32]packet.GUID),
	}
	if err := s.load(ctx); err != nil {
		return nil, fmt.Errorf("opening the guilds: %w", err)
	}
	s.listen(config.Bus)
	s.listenForCharters(config.Bus)
	return s, nil
}

func (s *Service) load(ctx context.Context) error {
	ids, err := store.Select[uint32](ctx, s.config.DB, `SELECT guild_id FROM guild ORDER BY guild_id`)
	if err != nil {
		return err
	}
	for _, id := range ids {
		g, err := read(ctx, s.config.DB, id)
		if err != nil {
			return err
		}
		s.publish(id, g)
		s.lastGuild.Store(id)
	}
	last, err := store.Get[uint32](ctx, s.config.DB, `SELECT MAX(petition_guid) FROM petition`)
	s.lastPetition.Store(last)
	return err
}

func (s *Service) listen(bus *event.Bus) {
	event.On(bus, func(e character.Welcomed) {
		s.dress(e.Tx, e.Player)
		if g := s.Of(e.Player.ID); g != nil {
			e.Player.Send(&packet.GuildNews{Event: packet.GuildMotd, Words: []string{chat.Defuse(g.Motd)}})
			s.tellPresence(g, e.Player, packet.GuildSignedOn)
		}
	})
	event.On(bus, func(e character.Leaving) {
		s.mu.Lock()
		delete(s.invitations, e.Player.ID)
		delete(s.offers, e.Player.ID)
		s.mu.Unlock()
		if g := s.Of(e.Player.ID); g != nil {
			s.tellPresence(g, e.Player, packet.GuildSignedOff)
		}
	})
	event.On(bus, func(e character.Deleted) {
		if g := s.Of(e.ID); g != nil {
			gone, rest := g.Member(e.ID), *g
			rest.Members = slices.DeleteFunc(slices.Clone(g.Members), func(m Member) bool { return m.ID == e.ID })
			s.publish(g.ID, &rest)
			s.tell(&rest, &packet.GuildNews{Event: packet.GuildLeft, Words: []string{gone.Name}, Player: packet.PlayerGUID(e.ID)})
			event.Emit(bus, Left{g.noticeOf(gone)})
		}
	})
}

func (s *Service) tellPresence(g *Guild, p *world.Player, what packet.GuildEvent) {
	if p.Options&world.OptionInvisible == 0 {
		s.tell(g, &packet.GuildNews{Event: what, Words: []string{p.Name}, Player: p.GUID})
	}
}

// Of returns a character's guild, or nil. Its members' names and levels may be out of date.
func (s *Service) Of(id uint32) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byMember[id]
}

// NameOf returns the name of a character's guild, or nothing.
func (s *Service) NameOf(id uint32) string {
	if g := s.Of(id); g != nil {
		return chat.Defuse(g.Name)
	}
	return ""
}

// publish replaces a guild's snapshot, with nil if it is no more, and has the players' fields follow.
func (s *Service) publish(id uint32, g *Guild) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ranks := make(map[uint32]uint32) // of those who have left or changed, as they were
	if old := s.guilds[id]; old != nil {
		for _, m := range old.Members {
			if ranks[m.ID] = m.Rank; s.byMember[m.ID] == old {
				delete(s.byMember, m.ID)
			}
		}
		delete(s.guilds, id)
	}
	if g != nil {
		s.guilds[id] = g
		for _, m := range g.Members {
			s.byMember[m.ID] = g
			delete(s.invitations, m.ID)
			if rank, was := ranks[m.ID]; was && rank == m.Rank {
				delete(ranks, m.ID)
			} else {
				ranks[m.ID] = m.Rank
			}
		}
	} else {
		maps.DeleteFunc(s.invitations, func(_ uint32, i invitation) bool { return i.guild == id })
	}
	for changed := range ranks {
		if h := s.config.Characters.Playing(changed); h != nil {
			h.Post(s.dress)
		}
	}
}

// dress sets the fields that show a player's guild.
func (s *Service) dress(_ *world.Tx, p *world.Player) {
	var id, rank uint32
	if g := s.Of(p.ID); g != nil {
		id, rank = g.ID, g.Member(p.ID).Rank
	}
	p.SetUint(field.PlayerGuildID, id)
	p.SetUint(field.PlayerGuildRank, rank)
}

// eachPlaying visits the members who are in the game.
func (s *Service) eachPlaying(g *Guild, visit func(*Member, *world.Handle)) {
	for i := range g.Members {
		if h := s.config.Characters.Playing(g.Members[i].ID); h != nil {
			visit(&g.Members[i], h)
		}
	}
}

func (s *Service) tell(g *Guild, news packet.Packet) {
	frame := packet.Encode(news)
	s.eachPlaying(g, func(_ *Member, h *world.Handle) { h.TellFrame(frame) })
}

// Speak is the chat.Carrier of guild and officer chat.
func (s *Service) Speak(_ *world.Tx, p *world.Player, line *packet.Chat) {
	speak, listen := uint32(rightSpeak), uint32(rightListen)
	if line.Type == packet.ChatOfficer {
		speak, listen = rightSpeakOfficers, rightListenOfficers
	}
	g, hidden := s.Of(p.ID), line.Language == packet.LanguageAddon
	if g == nil || !g.grants(g.Member(p.ID), speak) {
		if g != nil && !hidden {
			errNotPermitted.tell(p.Handle)
		}
		return
	}
	if !hidden {
		line.Language = packet.LanguageUniversal
	}
	frame := packet.Encode(line)
	s.eachPlaying(g, func(m *Member, h *world.Handle) {
		if g.grants(m, listen) && !h.Ignores(p.ID) {
			h.TellFrame(frame)
		}
	})
}

// Describe answers a client that has met a guild's id.
func (s *Service) Describe(req *packet.GuildQuery) packet.Packet {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.guilds[req.Guild]; g != nil {
		return g.description()
	}
	return (*packet.GuildResult)(errNoGuild)
}
