package luascript

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// Listen returns a host that runs a library's hooks on the game's events.
func Listen(bus *event.Bus, spells *spell.Engine, library *Library) *Host {
	h := &Host{spells: spells}
	h.library.Store(library)
	h.followPlayers(bus)
	h.followCreatures(bus)
	h.followQuests(bus)
	event.On(bus, func(e object.Used) { h.of(e.Tx, &e.Object.Object, "use", e.User) })
	event.On(bus, func(e spawn.ObjectVanishing) { forget(e.Tx, &e.Object.Object) })
	event.On(bus, func(e gossip.Greeted) { *e.Answered = *e.Answered || h.of(e.Tx, e.Speaker, "gossip", e.Player) })
	event.On(bus, func(e gossip.Chosen) { ifRunning(e.Tx, func(m *machine) { m.choose(e) }) })
	event.On(bus, func(e trigger.Stepped) {
		if e.Scripted {
			h.soon(e.Tx, subject{triggerClass, int64(e.Trigger.ID), e.Trigger.Script}, "step", &e.Player.Object)
		}
	})
	return h
}

func (h *Host) followPlayers(bus *event.Bus) {
	event.On(bus, func(e character.Entered) {
		if e.Login {
			h.soon(e.Tx, subjectOf(&e.Player.Object), "login", &e.Player.Object)
		}
		h.soon(e.Tx, mapOf(e.Tx), "enter", &e.Player.Object)
	})
	leave := func(tx *world.Tx, p *world.Player) {
		if p.InWorld() {
			h.fire(tx, mapOf(tx), "leave", p)
		}
		forget(tx, &p.Object)
	}
	event.On(bus, func(e character.Leaving) {
		h.of(e.Tx, &e.Player.Object, "logout")
		leave(e.Tx, e.Player)
	})
	event.On(bus, func(e move.Crossing) { leave(e.Tx, e.Player) })
	event.On(bus, func(e progress.Advanced) {
		h.soon(e.Tx, subjectOf(&e.Player.Object), "level_up", &e.Player.Object, e.Player.Level())
	})
	event.On(bus, func(e zone.Entered) {
		if e.Zone != nil {
			h.soon(e.Tx, subjectOf(&e.Player.Object), "zone", &e.Player.Object, e.Zone.ID)
		}
	})
}

func (h *Host) followCreatures(bus *event.Bus) {
	event.On(bus, func(e spawn.Appeared) { h.soon(e.Tx, subjectOf(&e.Creature.Object), "spawn", &e.Creature.Object) })
	event.On(bus, func(e spawn.Vanishing) { forget(e.Tx, &e.Creature.Object) })
	event.On(bus, func(e combat.Provoked) { h.of(e.Tx, &e.Creature.Object, "aggro", e.By) })
	event.On(bus, func(e combat.Damaged) {
		if e.Victim.AsCreature() != nil {
			h.soon(e.Tx, subjectOf(&e.Victim.Object), "damaged", &e.Victim.Object, e.Attacker, e.Amount)
		}
	})
	event.On(bus, func(e spell.Landed) {
		if e.Target.AsCreature() != nil {
			h.of(e.Tx, &e.Target.Object, "spell_hit", e.Caster, e.Spell.ID)
		}
	})
	event.On(bus, func(e ai.Evaded) {
		ifRunning(e.Tx, func(m *machine) { m.endFight(&e.Creature.Object) })
		h.of(e.Tx, &e.Creature.Object, "evade")
	})
	event.On(bus, func(e combat.Killed) {
		ifRunning(e.Tx, func(m *machine) { m.endFight(&e.Victim.Object) })
		h.of(e.Tx, &e.Victim.Object, "death", e.Killer)
		if e.Victim.AsCreature() != nil {
			h.fire(e.Tx, mapOf(e.Tx), "creature_death", e.Victim, e.Killer)
		}
		if e.Killer != nil && e.Killer != e.Victim {
			h.of(e.Tx, &e.Killer.Object, "kill", e.Victim)
		}
	})
}

func (h *Host) followQuests(bus *event.Bus) {
	step := func(s quest.Step, event string) {
		h.soon(s.Tx, subject{questClass, int64(s.Quest.ID), ""}, event, &s.Player.Object, s.Quest.ID)
		if s.Giver != nil {
			h.soon(s.Tx, subjectOf(s.Giver), "quest_"+event, s.Giver, &s.Player.Unit, s.Quest.ID)
		}
	}
	event.On(bus, func(e quest.Accepted) { step(e.Step, "accepted") })
	event.On(bus, func(e quest.Completed) { step(e.Step, "completed") })
	event.On(bus, func(e quest.Rewarded) { step(e.Step, "rewarded") })
	event.On(bus, func(e quest.Failed) { step(e.Step, "failed") })
	event.On(bus, func(e quest.Abandoned) { step(e.Step, "abandoned") })
}

// of fires an event of an entity that is in the map.
func (h *Host) of(tx *world.Tx, o *world.Object, event string, args ...any) bool {
	s := subjectOf(o)
	return h.hooked(s, event) && o.InWorld() && h.fire(tx, s, event, append([]any{o}, args...)...)
}

// soon fires an event when the running job is over, if its entities are still in the map. It is for events
// in the middle of something that a script's teleport or gift would upset.
func (h *Host) soon(tx *world.Tx, s subject, event string, first *world.Object, args ...any) {
	if !h.hooked(s, event) {
		return
	}
	here := map[*world.Object]packet.GUID{first: first.GUID}
	for _, arg := range args {
		if u, ok := arg.(*world.Unit); ok && u != nil {
			here[&u.Object] = u.GUID
		}
	}
	tx.Later(func(tx *world.Tx) {
		for o, guid := range here {
			if tx.Object(guid) != o {
				return
			}
		}
		h.fire(tx, s, event, append([]any{first}, args...)...)
	})
}

func forget(tx *world.Tx, o *world.Object) { ifRunning(tx, func(m *machine) { m.forget(o) }) }

func subjectOf(o *world.Object) subject {
	if c := o.AsCreature(); c != nil {
		return subject{creatureClass, int64(c.Template.ID), c.Template.Script}
	} else if g := o.AsGameObject(); g != nil {
		return subject{objectClass, int64(g.Template.ID), g.Template.Script}
	}
	return subject{playerClass, anyID, ""}
}

func mapOf(tx *world.Tx) subject {
	s := subject{class: mapClass, id: int64(tx.MapID())}
	if row := tx.Content().Maps[tx.MapID()]; row != nil {
		s.name = row.Script
	}
	return s
}
