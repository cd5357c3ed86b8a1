package battle

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (s *Service) listen() {
	bus := s.config.Bus
	event.On(bus, s.route)
	event.On(bus, s.stepIntoPortal)
	event.On(bus, s.part)
	event.On(bus, s.ended)
	event.On(bus, func(e gossip.Chosen) {
		if e.Option.Kind == content.OptionBattle {
			s.Greet(e.Tx, e.Player, &packet.GreetBattlemaster{Master: e.Speaker.GUID})
		}
	})
	event.On(bus, func(e move.Knocking) { // no summons leads into a match
		if e.Map != e.Player.Map && s.Field(e.Map) != nil {
			*e.Refused = true
		}
	})
	event.On(bus, func(e chat.WentAway) { battleground.SendBack(e.Tx, e.Player) })
	event.On(bus, func(e character.Greeting) { s.greet(e.Player) })
	event.On(bus, func(e battleground.Joined) {
		s.config.Parties.Enlist(e.Player, e.Comrade)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.matches[e.Match].opened = cmp.Or(s.matches[e.Match].opened, e.Tx.Now())
	})
	event.On(bus, func(e battleground.Left) {
		defer s.config.Parties.Discharge(e.Player.ID)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.vacate(s.placeOf(e.Player.ID, s.matches[e.Match].Map))
	})
	event.On(bus, func(e battleground.Started) {
		if s.settings().AnnounceMatches {
			s.broadcast("%s, levels %d to %d, has begun.", e.Name, e.MinLevel, e.MaxLevel)
		}
	})
}

// route gives a player the match that it has a place in, or that a command has chosen. One who logs in where it has
// left a match, by whatever mishap, is put where it came from.
func (s *Service) route(e world.Routing) {
	p := e.Player
	s.mu.Lock()
	defer s.mu.Unlock()
	s.exit(p.ID)
	if m := s.matches[p.Visiting]; m != nil && m.Map == p.Map {
		s.inside[p.ID], *e.Instance = m, m.ID
		m.visitors++
	}
	if !e.Login {
		return
	}
	if s.Field(p.Map) != nil && (p.Battle.Return != nil || p.Instance != 0) {
		back := battleground.TakeReturn(s.config.World.Content(), p)
		p.Place(back)
		if p.Teleport.To, p.Remains = back, nil; !p.Alive() {
			p.SetFlags(field.PlayerFlags, world.PlayerGhost, true) // with no corpse, it comes back to life
		}
	}
	p.Battle.Return = nil
}

func (s *Service) exit(who uint32) {
	if m := s.inside[who]; m != nil {
		delete(s.inside, who)
		m.visitors--
		s.retire(m)
	}
}

// greet gives a player who is back in time its places again. Its client asks about them.
func (s *Service) greet(p *world.Player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, at := range s.places[p.ID] {
		if at.handle = p.Handle; at.match == nil {
			at.stopTimer()
			s.review(at.queue)
		}
	}
}

func (s *Service) part(e character.Leaving) {
	s.mu.Lock()
	stopped := s.stopped
	s.mu.Unlock()
	battleground.Withdraw(e.Tx, e.Player, !stopped)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.exit(e.Player.ID)
	for _, at := range s.places[e.Player.ID] {
		s.miss(at)
	}
}

// ended withdraws a match's invitations, and logs its result.
func (s *Service) ended(e battleground.Ended) {
	if s.settings().LogBattles && len(e.Players) > 0 {
		s.logResult(e)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.matches[e.ID]
	if m == nil {
		return
	}
	m.over = true
	for _, who := range slices.Sorted(maps.Keys(s.places)) {
		if at := s.placeOf(who, m.Map); at != nil && at.match == m && !at.playing() {
			s.vacate(at)
		}
	}
	s.review(m.queue)
}

func (s *Service) logResult(e battleground.Ended) {
	report := func(err error) {
		if err != nil {
			s.config.Log.WithError(err).Warn("could not write a result to logs_battleground")
		}
	}
	report(s.config.Logs.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		for _, r := range e.Players {
			if _, err := tx.Exec(ctx, `INSERT INTO logs_battleground (bgid, bgtype, bgteamcount, bgduration, playerGuid, team, deaths, honorBonus, honorableKills)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, e.ID, e.Kind, e.Count(r.Side), e.Seconds, r.Character, r.Side.Faction(), r.Deaths, r.BonusHonor, r.HonorableKills); err != nil {
				return err
			}
		}
		return nil
	}, report))
}
