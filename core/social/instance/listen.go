package instance

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/social/party"
)

func (s *Service) listen() {
	bus := s.config.Bus
	event.On(bus, s.route)
	event.On(bus, func(e move.Knocking) { *e.Refused = !s.mayEnter(e.Tx, e.Player, e.Map) })
	event.On(bus, func(e character.Entered) { s.welcome(e.Tx, e.Player, e.Login) })
	event.On(bus, func(e character.Arriving) {
		locks := s.locks(e.Player.ID)
		e.Player.Send(&packet.UpdateInstanceOwnership{Saved: len(locks) > 0})
		for _, lock := range locks {
			e.Player.Send(&packet.LastInstance{Map: lock.Map})
		}
	})
	event.On(bus, func(e combat.Killed) {
		if c := e.Victim.AsCreature(); c != nil && e.Tx.Instance() != 0 {
			s.slain(e.Tx, c)
		}
	})
	event.On(bus, func(e character.Entering) { s.restoreData(e.Tx) })
	locked(s, s.storeData)
	locked(s, func(e character.Leaving) { s.leave(e.Player.Handle) })
	locked(s, func(e party.Joined) { s.joined(e.Character) })
	locked(s, func(e party.Left) { s.review(s.guests[e.Character]) })
	locked(s, func(e party.Disbanded) { s.disbanded(e.Party) })
	locked(s, func(e party.LeaderChanged) { s.leaderChanged(e.Party, e.Leader) })
}

func locked[T any](s *Service, listen func(T)) {
	event.On(s.config.Bus, func(e T) {
		s.mu.Lock()
		defer s.mu.Unlock()
		listen(e)
	})
}
