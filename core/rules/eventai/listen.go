package eventai

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// The types of movement that an arrival is told by.
const byWaypoints, byErrand = 2, 9

// Listen has creatures act on their events. Call it after the other packages' Listen, so that a script finds all
// else settled that follows from what set it off.
func Listen(bus *event.Bus, w *world.World, scripts *script.Engine) {
	s := &service{scripts, kinds()}
	event.On(bus, func(e world.Noticed) { s.wake(e.Tx, e.Creature) })
	event.On(bus, func(world.ContentSwapped) {
		for _, m := range w.Running() {
			m.Post(s.wakeAll)
		}
	})
	event.On(bus, func(e spawn.Appeared) {
		if e.Creature.Alive() {
			s.raise(e.Tx, e.Creature, spawned, nil, nil)
		}
		s.tellSummoner(e.Tx, e.Creature, summoned)
	})
	event.On(bus, func(e spawn.Vanishing) {
		s.tellSummoner(e.Tx, e.Creature, summonGone)
		delete(mindsIn(e.Tx), e.Creature)
	})

	event.On(bus, func(e combat.Provoked) {
		s.rearm(e.Tx, e.Creature, func(w *watch) bool { return w.Kind != timerAtPeace })
		s.raise(e.Tx, e.Creature, aggro, &e.By.Object, nil)
	})
	event.On(bus, func(e ai.Evaded) {
		s.raise(e.Tx, e.Creature, leftCombat, nil, nil)
		s.raise(e.Tx, e.Creature, evade, nil, nil)
	})
	event.On(bus, func(e ai.Returned) {
		s.raise(e.Tx, e.Creature, home, nil, nil)
		s.rearm(e.Tx, e.Creature, func(w *watch) bool { return w.Kind == timerAtPeace })
	})
	event.On(bus, s.killed)
	event.On(bus, s.landed)

	event.On(bus, func(e ai.Reached) {
		s.raise(e.Tx, e.Creature, arrived, nil, are(byWaypoints, int32(e.Waypoint.Number)))
	})
	event.On(bus, func(e ai.Arrived) {
		if e.Errand.Point != nil {
			s.raise(e.Tx, e.Creature, arrived, nil, are(byErrand, *e.Errand.Point))
		}
	})
	event.On(bus, func(e script.Signalled) {
		s.raise(e.Tx, e.Creature, signalled, e.From, are(int32(e.Event), int32(e.Data)))
	})
	event.On(bus, func(e npc.Gestured) {
		if e.Creature.Alive() {
			s.raise(e.Tx, e.Creature, emote, &e.Player.Object, are(int32(e.Emote)))
		}
	})
}

// are matches the parameters that begin with some values.
func are(values ...int32) func([4]int32) bool {
	return func(params [4]int32) bool { return slices.Equal(params[:len(values)], values) }
}

func (s *service) wake(tx *world.Tx, c *world.Creature) {
	if m := s.mindOf(tx, c); m != nil {
		m.wake(tx)
	}
}

// wakeAll has those who are being seen take up the events that a reload has given them.
func (s *service) wakeAll(tx *world.Tx) {
	for p := range tx.Players() {
		for o := range tx.ObjectsNear(p.Position(), tx.Sight()) {
			s.wake(tx, o.AsCreature())
		}
	}
}

func (s *service) tellSummoner(tx *world.Tx, c *world.Creature, kind uint8) {
	if summoner := tx.Object(cmp.Or(c.Orders.Summoner, c.GUIDAt(field.UnitCreatedBy))); c.Spawn.Summoned {
		s.raise(tx, summoner.AsCreature(), kind, &c.Object, are(int32(c.Template.ID)))
	}
}

func (s *service) killed(e combat.Killed) {
	tx, c := e.Tx, e.Victim.AsCreature()
	var killer *world.Object
	if e.Killer != nil {
		killer = &e.Killer.Object
	}
	if c == nil {
		s.raise(tx, killer.AsCreature(), kill, &e.Victim.Object, nil)
		return
	}
	s.raise(tx, c, leftCombat, nil, nil)
	s.raise(tx, c, death, killer, nil)
	s.tellSummoner(tx, c, summonDied)
	for _, fellow := range script.Fellows(tx, c) {
		s.raise(tx, fellow, fellowDied, &c.Object, func(params [4]int32) bool {
			return fellow.Alive() && (params[0] == 0 || uint32(params[0]) == c.Template.ID) && (params[1] != 0) == script.Leads(tx, c)
		})
	}
}

func (s *service) landed(e spell.Landed) {
	isSpell := func(params [4]int32) bool {
		return (params[0] == 0 || uint32(params[0]) == e.Spell.ID) && params[1]&(1<<e.Spell.School) != 0
	}
	caster, target := cmp.Or(e.From, &e.Caster.Object), e.Target.AsCreature()
	s.raise(e.Tx, target, hitBySpell, caster, isSpell)
	s.raise(e.Tx, target, hitByAura, caster, func(params [4]int32) bool { return params[0] == 0 || e.Spell.HasAura(content.AuraKind(params[0])) })
	s.raise(e.Tx, caster.AsCreature(), spellHit, &e.Target.Object, isSpell)
}
