package party

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/conjury"
	"github.com/castellan-server/castellan/core/rules/object"
)

// answerRules tells the rules that ask who is in a party.
func (s *Service) answerRules(bus *event.Bus) {
	event.On(bus, func(e conjury.Seeking) {
		if id := e.GUID.Low(); e.GUID.IsPlayer() && id != e.Seeker.ID && e.Seeker.Party.Member(id) != nil {
			*e.Found = s.config.Roster.Playing(id)
		}
	})
	event.On(bus, func(e object.Gathering) { s.enqueue(e.Player, e.Area) })
	event.On(bus, func(e object.Guarded) {
		if owner := e.Object.GUIDAt(field.GameObjectCreatedBy); e.Quest == 0 && owner.IsPlayer() && e.Player.Party.Member(owner.Low()) != nil {
			*e.Allowed = true
		}
	})
}
