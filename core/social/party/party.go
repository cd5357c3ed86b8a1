// Package party owns parties and raids: who is in them, who leads, and what their members are told of each other.
// The rules read the snapshot in world.Player.Party.
//
// Any goroutine may use a Service, and it never waits for a map or a database. What takes a *world.Tx runs
// in the player's map.
package party

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	subgroupSize = 5
	subgroups    = 8
	// The qualities that a threshold starts at, and goes up to.
	uncommon, artifact = 2, 6
)

// The events of a party's life. They come in order, on any goroutine, once Of gives the new state and the
// members' maps have been sent it. A listener may call Of, and nothing else of the Service.
type (
	// Joined is emitted for each who joins. Of a new party, the leader is the first.
	Joined struct{ Party, Character uint32 }
	// Left is emitted for each who leaves. When that ends the party, it is then emitted for the one left over.
	Left struct{ Party, Character uint32 }
	// Disbanded is emitted after a party's last Left.
	Disbanded struct{ Party uint32 }
	// LeaderChanged is emitted when the lead has passed: before Left, if the leader has left.
	LeaderChanged struct{ Party, Leader uint32 }
)

// Config is what a Service needs.
type Config struct {
	DB       *store.DB // the characters database
	Roster   *character.Roster
	Settings *conf.Settings
	Clock    clock.Clock
	Bus      *event.Bus
	Log      logrus.FieldLogger
}

// Service is the realm's parties.
type Service struct {
	// Ignores, if set before the service is used, reports whether a character that is playing ignores another.
	Ignores func(who, whom uint32) bool

	config Config
	of     sync.Map // a *world.Party for each member's id; written under mu

	mu      sync.Mutex
	lastID  uint32
	online  map[uint32]*presence
	invited map[uint32]invitation
	// own holds the party, or nil, of each who is in a battleground's raid.
	own map[uint32]*world.Party
	// leaderless holds since when, by party, a leader has been missed.
	leaderless map[uint32]time.Time
	// Those who wait at meeting stones, each list with the longest-waiting first.
	seekers, recruiters []waiting
}

// presence is a character that is being played.
type presence struct {
	*world.Handle
	stats  packet.MemberStats // as its party was last told
	report *world.Timer       // belongs to its map
}

// New returns the service, with the stored parties.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{config: config, online: make(map[uint32]*presence), invited: make(map[uint32]invitation), leaderless: make(map[uint32]time.Time)}
	s.own = make(map[uint32]*world.Party)
	event.On(config.Bus, func(e character.Greeting) { s.greet(e.Tx, e.Player) })
	event.On(config.Bus, func(e character.Entered) { s.arrive(e.Player, e.Login) })
	event.On(config.Bus, func(e character.Leaving) { s.part(e.Player) })
	event.On(config.Bus, func(e character.Deleted) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.remove(e.ID)
	})
	s.answerRules(config.Bus)
	return s, s.load(ctx)
}

// Of returns a character's party, or nil. It takes no lock.
func (s *Service) Of(character uint32) *world.Party {
	found, _ := s.of.Load(character)
	party, _ := found.(*world.Party)
	return party
}

// greet gives a player who is logging in its party.
func (s *Service) greet(tx *world.Tx, p *world.Player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	here := &presence{Handle: p.Handle, stats: statsOf(p)}
	s.online[p.ID] = here
	if party := s.Of(p.ID); party != nil && party.Member(p.ID).Name != p.Name {
		party = draft(party)
		party.Member(p.ID).Name = p.Name
		s.publish(party)
	}
	s.adopt(tx, p, here)
}

// arrive tells a player who has come out of a loading screen of its party and, after a login, the party of it.
func (s *Service) arrive(p *world.Player, login bool) {
	s.within(p, func(party *world.Party) {
		if s.note(p); login {
			s.tellList(party)
		}
		s.tellStats(p, party, &s.online[p.ID].stats)
	})
}

func (s *Service) part(p *world.Player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.online, p.ID)
	s.dropInvitations(p.ID)
	dequeue(&s.seekers, p.ID)
	if party := s.Of(p.ID); party != nil {
		if party.Leader == p.ID {
			s.leaderless[party.ID] = s.config.Clock.Now()
		}
		s.tellList(party)
	}
}

// within runs act under the lock, if the player is in a party.
func (s *Service) within(p *world.Player, act func(*world.Party)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if party := s.Of(p.ID); party != nil && s.online[p.ID] != nil {
		act(party)
	}
}

// draft returns a copy of a party that may be changed until it is published.
func draft(party *world.Party) *world.Party {
	next := *party
	next.Members = slices.Clone(party.Members)
	return &next
}

// commit makes a draft the party: for the rules, the database and the clients. Like all below, it needs the lock.
func (s *Service) commit(party *world.Party) {
	s.publish(party)
	s.store(party.ID, party)
	s.tellList(party)
	s.reviewQueue(party)
}

func (s *Service) publish(party *world.Party) {
	for _, m := range party.Members {
		if s.absent(party, m.ID) {
			s.own[m.ID] = party
		} else {
			s.of.Store(m.ID, party)
		}
	}
	for _, m := range party.Members {
		s.post(m.ID)
	}
}

// post has a character's map take up its newest party.
func (s *Service) post(id uint32) {
	if here := s.online[id]; here != nil {
		here.Post(func(tx *world.Tx, p *world.Player) { s.adopt(tx, p, here) })
	}
}

// adopt runs in the player's map, with or without the lock.
func (s *Service) adopt(tx *world.Tx, p *world.Player, here *presence) {
	wasRaid := p.InRaid()
	if p.SetParty(s.Of(p.ID)); p.Party == nil {
		here.report.Stop()
		here.report = nil
	} else if here.report == nil {
		here.report = tx.Every(&p.Object, reportInterval, func(*world.Tx) { s.report(p) })
	}
	if p.InRaid() != wasRaid {
		tx.ReviewSparkles(p)
	}
}

func (s *Service) tell(id uint32, p packet.Packet) {
	if here := s.online[id]; here != nil {
		here.Tell(p)
	}
}

// tellAll sends a packet to the members for whom wanted, unless nil, says so.
func (s *Service) tellAll(party *world.Party, p packet.Packet, wanted func(world.Member) bool) {
	frame := packet.Encode(p)
	for _, m := range party.Members {
		if here := s.online[m.ID]; here != nil && !s.absent(party, m.ID) && (wanted == nil || wanted(m)) {
			here.TellFrame(frame)
		}
	}
}

func (s *Service) tellList(party *world.Party) {
	lines := make([]packet.PartyMember, len(party.Members))
	for i, m := range party.Members {
		lines[i] = packet.PartyMember{Name: m.Name, GUID: packet.PlayerGUID(m.ID), Role: m.Subgroup}
		if m.Assistant {
			lines[i].Role |= packet.RoleAssistant
		}
		if here := s.online[m.ID]; here != nil {
			lines[i].Status = here.stats.Status
		}
	}
	list := packet.PartyList{Raid: party.Raid, Leader: packet.PlayerGUID(party.Leader), Method: party.Method, Threshold: party.Threshold}
	if party.Method == packet.MasterLooter {
		list.Master = packet.PlayerGUID(party.Master)
	}
	for i, m := range party.Members {
		list.Role, list.Others = lines[i].Role, slices.Concat(lines[:i], lines[i+1:])
		if !s.absent(party, m.ID) {
			s.tell(m.ID, &list)
		}
	}
	if icons := iconsOf(party); !party.Raid && len(icons.Icons) > 0 {
		s.tellAll(party, icons, nil)
	}
}
