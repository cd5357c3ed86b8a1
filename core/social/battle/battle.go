// Package battle owns the battlegrounds' queues: who waits for what, who is invited to which match, and when a match's
// map starts and stops. Any goroutine may use a Service. What takes a *world.Tx runs in the player's map; what takes a
// context waits for maps, so no map may call it.
package battle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/social/party"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Config is what a Service needs.
type Config struct {
	Logs     *store.DB
	World    *world.World
	Roster   *character.Roster
	Parties  *party.Service
	Spells   *spell.Engine
	Fields   []*battleground.Field
	Settings *conf.Settings
	Clock    clock.Clock
	Seed     uint64
	Bus      *event.Bus
	Log      logrus.FieldLogger
}

// Service is the realm's queues and matches.
type Service struct {
	config Config

	mu      sync.Mutex
	dice    *rand.Rand
	lastID  uint32
	queues  map[queueKey]*queue
	places  map[uint32][]*place // by character
	matches map[uint32]*match   // by ID
	// inside holds the match whose map each character is in or bound for, as a fighter or not.
	inside         map[uint32]*match
	trial, stopped bool
}

type queueKey struct {
	field   *battleground.Field
	bracket content.Bracket
}

// queue is those who want one battleground in one bracket.
type queue struct {
	queueKey
	waiting [2][]*band         // by side, the longest first
	matches []*match           // the oldest first
	waits   [2][]time.Duration // of the last few who were invited
}

// band is those who have joined a queue together, and go to one match.
type band struct {
	places []*place
	since  time.Time
	wish   uint32 // the Number of the only match that it wants, or zero
	// picky is until when it plays only other large groups.
	picky time.Time
}

// place is one character's in a queue, and then in a match.
type place struct {
	who    uint32
	side   battleground.Side
	handle *world.Handle // nil while it is out of the game
	slot   uint32
	queue  *queue
	back   content.Location

	band  *band // nil once it is invited
	match *match
	// expires is when its invitation does. It is zero once that has been followed.
	expires time.Time
	timer   clock.Timer // for the invitation, or for its absence
}

type match struct {
	battleground.Terms
	queue    *queue
	running  *world.Map
	seats    [2]int // of the invited and the fighters
	visitors int
	opened   time.Time // when the first arrived
	over     bool
}

// New returns the service, with empty queues.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{
		config: config, dice: rand.New(rand.NewPCG(config.Seed, 0)), queues: make(map[queueKey]*queue),
		places: make(map[uint32][]*place), matches: make(map[uint32]*match), inside: make(map[uint32]*match),
	}
	last, err := store.Get[uint32](ctx, config.Logs, `SELECT COALESCE(MAX(bgid), 0) FROM logs_battleground`)
	if err != nil {
		return nil, fmt.Errorf("reading logs_battleground: %w", err)
	}
	s.lastID = last
	s.listen()
	return s, nil
}

// Stop ends all waiting. Those who leave a match from now on have not deserted.
func (s *Service) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	for _, places := range s.places {
		for _, at := range places {
			at.stopTimer()
		}
	}
}

func (s *Service) settings() *conf.Settings { return s.config.Settings.Current() }

// Field returns the battleground on a map, or nil.
func (s *Service) Field(mapID uint32) *battleground.Field {
	return s.findField(func(f *battleground.Field) bool { return f.Map == mapID })
}

func (s *Service) fieldOfKind(kind uint32) *battleground.Field {
	return s.findField(func(f *battleground.Field) bool { return f.Kind == kind })
}

func (s *Service) findField(match func(*battleground.Field) bool) *battleground.Field {
	if at := slices.IndexFunc(s.config.Fields, match); at >= 0 {
		return s.config.Fields[at]
	}
	return nil
}

// placeOf returns a character's place in the queue of a map, or nil. Like all that is not exported, it needs the lock.
func (s *Service) placeOf(who, mapID uint32) *place {
	if at := slices.IndexFunc(s.places[who], func(p *place) bool { return p.queue.field.Map == mapID }); at >= 0 {
		return s.places[who][at]
	}
	return nil
}

func (p *place) playing() bool { return p.match != nil && p.expires.IsZero() }

func (p *place) tell(pk packet.Packet) {
	if p.handle != nil {
		p.handle.Tell(pk)
	}
}

func (p *place) stopTimer() {
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}

// after has a place's one timer run a job under the lock.
func (s *Service) after(p *place, d time.Duration, job func()) {
	p.stopTimer()
	var timer clock.Timer
	timer = s.config.Clock.AfterFunc(d, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if p.timer == timer {
			job()
		}
	})
	p.timer = timer
}

// vacate takes a place out of its queue or its match, and offers what that frees to others.
func (s *Service) vacate(p *place) {
	p.stopTimer()
	p.tell(&packet.BattlefieldStatus{Slot: p.slot})
	if s.places[p.who] = without(s.places[p.who], p); len(s.places[p.who]) == 0 {
		delete(s.places, p.who)
	}
	if p.match != nil {
		p.match.seats[p.side]--
		defer s.retire(p.match)
	} else if p.band.places = without(p.band.places, p); len(p.band.places) == 0 {
		p.queue.waiting[p.side] = without(p.queue.waiting[p.side], p.band)
	}
	s.review(p.queue)
}

func without[T comparable](list []T, one T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == one })
}

// broadcast tells all who are playing.
func (s *Service) broadcast(format string, args ...any) {
	for _, h := range s.config.Roster.Players() {
		h.Inform(fmt.Sprintf(format, args...))
	}
}
