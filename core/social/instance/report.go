package instance

import (
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Bind describes a character's or its party's tie to an instance.
type Bind struct {
	Map       uint32    `json:"map"`
	Instance  uint32    `json:"instance"`
	Permanent bool      `json:"permanent"`
	OfParty   bool      `json:"of_party"`
	Resets    time.Time `json:"resets,omitzero"` // a dungeon's waits until it is empty
}

func (s *Service) describe(all binds, ofParty bool) (list []Bind) {
	for _, mapID := range slices.Sorted(maps.Keys(all)) {
		b := Bind{mapID, all[mapID].id, all[mapID].permanent, ofParty, all[mapID].resetAt.UTC()}
		if all[mapID].raid {
			b.Resets = s.raidResets[mapID].UTC()
		}
		list = append(list, b)
	}
	return list
}

// Binds lists a character's binds, and then its party's.
func (s *Service) Binds(character uint32) []Bind {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := s.describe(s.characters[character], false)
	if party := s.config.PartyOf(character); party != nil {
		list = append(list, s.describe(s.ofParty(party), true)...)
	}
	return list
}

// Unbind frees a character from the instances of the maps that match, but for one that it is in, and returns those binds.
func (s *Service) Unbind(character uint32, match func(mapID uint32) bool) (dropped []Bind) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, b := range s.describe(s.characters[character], false) {
		if match(b.Map) && s.instances[b.Instance].guests[character] == nil {
			s.bindCharacter(character, b.Map, bind{})
			dropped = append(dropped, b)
		}
	}
	return dropped
}

// UnbindParty is Unbind for a party itself, but for the instances that anybody is in.
func (s *Service) UnbindParty(party *world.Party, match func(mapID uint32) bool) (dropped []Bind) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, b := range s.describe(s.ofParty(party), true) {
		if match(b.Map) && len(s.instances[b.Instance].guests) == 0 {
			s.bindParty(party, b.Map, bind{})
			dropped = append(dropped, b)
		}
	}
	return dropped
}

func (s *Service) locks(character uint32) (locks []packet.RaidLock) {
	for _, b := range s.Binds(character) {
		if b.Permanent && !b.OfParty {
			locks = append(locks, packet.RaidLock{Map: b.Map, Instance: b.Instance, ResetIn: uint32(max(b.Resets.Sub(s.config.Clock.Now()), 0).Seconds())})
		}
	}
	return locks
}

// ShowLocks lists the raids that a player is bound to.
func (s *Service) ShowLocks(_ *world.Tx, p *world.Player, _ *packet.RaidInfoQuery) {
	p.Send(&packet.RaidInfo{Locks: s.locks(p.ID)})
}

// Census counts the instances.
type Census struct {
	Instances       int `json:"instances"`
	Loaded          int `json:"loaded"`
	Players         int `json:"players"`
	BoundCharacters int `json:"bound_characters"`
	BoundParties    int `json:"bound_parties"`
}

// Census returns the figures of the moment.
func (s *Service) Census() Census {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := Census{Instances: len(s.instances), Players: len(s.guests), BoundCharacters: len(s.characters), BoundParties: len(s.parties)}
	for _, m := range s.config.World.Running() {
		if m.Instance() != 0 {
			c.Loaded++
		}
	}
	return c
}
