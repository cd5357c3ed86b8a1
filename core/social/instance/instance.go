// Package instance owns the copies of dungeons and raids: who gets which, who is bound to which, and when each
// is unloaded and reset. Any goroutine may use a Service, which never waits for a database or a map.
package instance

import (
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// reservedIDs are those that VMaNGOS gives to parts of the continents.
	reservedIDs = 100
	// dungeonLasts is how long a dungeon is kept after it was made, and after the last that was slain there would be back.
	dungeonLasts = 2 * time.Hour
)

// Config is what a Service needs.
type Config struct {
	DB       *store.DB // characters
	World    *world.World
	Settings *conf.Settings
	Clock    clock.Clock
	Bus      *event.Bus
	Log      logrus.FieldLogger
	// PartyOf returns a character's party, or nil, without waiting.
	PartyOf func(character uint32) *world.Party
}

// Service keeps the instances.
type Service struct {
	config Config

	mu         sync.Mutex
	lastID     uint32
	instances  map[uint32]*instance
	characters map[uint32]binds
	parties    map[uint32]*partyBinds
	guests     map[uint32]*guest    // by character
	raidResets map[uint32]time.Time // by map
	// entered holds when each account last went into each instance, within the hour.
	entered   map[account.ID]map[uint32]time.Time
	lastSweep time.Time
}

type instance struct {
	id, mapID uint32
	raid      bool
	resetAt   time.Time // of a dungeon; raids go by their map
	data      string
	guests    map[uint32]*guest
	// emptySince is zero unless its map is loaded and nobody is in it.
	emptySince time.Time
	// doomed says that it has been reset, and goes when its last guest does.
	doomed bool
}

// guest is a character that is in an instance, or on its way in.
type guest struct {
	*world.Handle
	in *instance
	// staff take no place. The invited were brought by a command, and need no bind.
	staff, invited bool
	eviction       *world.Timer // which only the guest's map touches
}

// binds are a character's or a party's instances, by map.
type binds map[uint32]bind

type bind struct {
	*instance
	permanent bool
}

type partyBinds struct {
	leader uint32 // by whom they are stored
	binds  binds
}

// due returns the instance of a map that a character would get, or nil for a new one.
func (s *Service) due(character, mapID uint32) *instance {
	own, party := s.characters[character][mapID], s.config.PartyOf(character)
	if party == nil || own.permanent {
		return own.instance
	}
	for _, b := range [...]bind{s.ofParty(party)[mapID], s.characters[party.Leader][mapID]} {
		if b.instance != nil {
			return b.instance
		}
	}
	return own.instance
}

func (s *Service) ofParty(party *world.Party) binds {
	if known := s.parties[party.ID]; known != nil {
		return known.binds
	}
	return nil
}

func (s *Service) create(m *content.Map) *instance {
	s.lastID++
	in := s.add(s.lastID, m)
	if !in.raid {
		in.resetAt = s.config.Clock.Now().Add(dungeonLasts)
	}
	s.storeInstance(in)
	return in
}

func (s *Service) add(id uint32, m *content.Map) *instance {
	s.instances[id] = &instance{id: id, mapID: m.ID, raid: m.Kind == content.Raid, guests: make(map[uint32]*guest)}
	return s.instances[id]
}

// bindCharacter replaces a character's bind to a map, or removes it if b is zero.
func (s *Service) bindCharacter(character, mapID uint32, b bind) {
	if s.characters[character] == nil {
		s.characters[character] = binds{}
	}
	s.rebind(characterTable, character, s.characters[character], mapID, b)
	if len(s.characters[character]) == 0 {
		delete(s.characters, character)
	}
}

// bindParty is bindCharacter for a party.
func (s *Service) bindParty(party *world.Party, mapID uint32, b bind) {
	if s.parties[party.ID] == nil {
		s.parties[party.ID] = &partyBinds{party.Leader, binds{}}
	}
	s.rebind(partyTable, s.parties[party.ID].leader, s.parties[party.ID].binds, mapID, b)
}

func (s *Service) rebind(table bindTable, owner uint32, all binds, mapID uint32, b bind) {
	old := all[mapID]
	if old == b {
		return
	}
	if all[mapID] = b; b.instance == nil {
		delete(all, mapID)
	}
	s.storeBind(table, owner, old, b)
}
