package battle

import (
	"cmp"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/world"
)

// Queue counts those who wait for one battleground in one bracket.
type Queue struct {
	Name     string `json:"battleground"`
	MinLevel uint8  `json:"min_level"`
	MaxLevel uint8  `json:"max_level"`
	Alliance int    `json:"alliance"`
	Horde    int    `json:"horde"`
}

func (s *Service) describe(q *queue) Queue {
	var heads [2]int
	for side, bands := range q.waiting {
		for _, b := range bands {
			heads[side] += len(b.places)
		}
	}
	return Queue{q.field.Name(s.config.World.Content()), q.bracket.MinLevel, q.bracket.MaxLevel, heads[battleground.Alliance], heads[battleground.Horde]}
}

// Match is one that is loaded.
type Match struct {
	battleground.Summary
	// Invited counts those who have a place in it, and have not arrived.
	Invited int `json:"invited"`
}

// Census is all queues that are not empty, and all matches.
type Census struct {
	Queues  []Queue `json:"queues"`
	Matches []Match `json:"matches"`
	Trial   bool    `json:"debug"`
}

// Census asks each match how it stands. No map may call it.
func (s *Service) Census() Census {
	s.mu.Lock()
	census := Census{Queues: []Queue{}, Matches: []Match{}, Trial: s.trial}
	for _, q := range s.queues {
		if c := s.describe(q); c.Alliance+c.Horde > 0 {
			census.Queues = append(census.Queues, c)
		}
	}
	seats := make(map[uint32]int)
	for id, m := range s.matches {
		seats[id] = m.seats[battleground.Alliance] + m.seats[battleground.Horde]
	}
	s.mu.Unlock()
	slices.SortFunc(census.Queues, func(a, b Queue) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.MinLevel, b.MinLevel)) })
	for _, id := range slices.Sorted(maps.Keys(seats)) {
		_ = s.With(id, func(tx *world.Tx, m *battleground.Match) error { // one that has gone meanwhile is left out
			summary := m.Summary(tx)
			census.Matches = append(census.Matches, Match{summary, max(seats[id]-len(summary.Players), 0)})
			return nil
		})
	}
	return census
}

// With runs a job with a match, in its map. It returns world.ErrGone if there is none such. No map may call it.
func (s *Service) With(id uint32, job func(*world.Tx, *battleground.Match) error) error {
	s.mu.Lock()
	m := s.matches[id]
	s.mu.Unlock()
	if m == nil {
		return world.ErrGone
	}
	return m.running.Call(func(tx *world.Tx) error { return job(tx, battleground.Of(tx)) })
}

// MatchOf returns the ID of the match whose map a character is in, or zero.
func (s *Service) MatchOf(character uint32) uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.inside[character]; m != nil {
		return m.ID
	}
	return 0
}

// SetTrial says whether one player is enough for a match or, for nil, switches that over. It tells all, and returns the new state.
func (s *Service) SetTrial(on *bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.trial = *cmp.Or(on, new(!s.trial)); s.trial {
		s.broadcast("One player is now enough to start a battleground.")
	} else {
		s.broadcast("Battlegrounds take their usual numbers again.")
	}
	for _, q := range s.queues {
		s.review(q)
	}
	return s.trial
}
