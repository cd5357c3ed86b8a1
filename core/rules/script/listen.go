package script

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/repertoire"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/world"
)

// Listen has each table's scripts started by what they are for, and answers the Conditions.
func (e *Engine) Listen(bus *event.Bus) {
	provideConditions(bus)
	event.On(bus, func(q quest.Accepted) { e.startForQuest(q.Step, content.QuestStartScripts, q.Quest.StartScript) })
	event.On(bus, func(q quest.Rewarded) { e.startForQuest(q.Step, content.QuestEndScripts, q.Quest.EndScript) })
	event.On(bus, func(g gossip.Told) { e.Start(g.Tx, content.GossipScripts, g.Text.Script, g.Speaker, &g.Player.Object) })
	event.On(bus, func(g gossip.Chosen) {
		source, target := g.Speaker, &g.Player.Object
		if source.AsGameObject() != nil {
			source, target = target, source
		}
		e.Start(g.Tx, content.GossipScripts, g.Option.Script, source, target)
	})
	event.On(bus, e.objectUsed)
	event.On(bus, func(u object.Emptied) {
		e.Start(u.Tx, content.EventScripts, u.Object.Template.Mechanism().Event, &u.Player.Object, &u.Object.Object)
	})
	event.On(bus, e.spellLanded)
	event.On(bus, func(s repertoire.Scripted) {
		e.Start(s.Tx, content.CreatureSpellScripts, s.Script, &s.Creature.Object, &s.Target.Object)
	})
	event.On(bus, func(r ai.Reached) {
		e.Start(r.Tx, content.WaypointScripts, r.Waypoint.Script, &r.Creature.Object, &r.Creature.Object)
	})
	event.On(bus, e.triggered)

	event.On(bus, fightTogether)
	event.On(bus, func(v ai.Evaded) { restoreFaction(v.Tx, v.Creature, untilPeace) })
	event.On(bus, func(r ai.Returned) { restoreFaction(r.Tx, r.Creature, untilHome) })
}

// startForQuest runs no script for a quest that a command has given, since there is nobody to play it.
func (e *Engine) startForQuest(step quest.Step, table content.ScriptTable, number uint32) {
	if step.Giver != nil {
		e.Start(step.Tx, table, number, step.Giver, &step.Player.Object)
	}
}

func (e *Engine) objectUsed(u object.Used) {
	g, user := u.Object, &u.User.Object
	kind, sends := g.Template.Type, g.Template.Mechanism().Event
	switch {
	case sends != 0 && kind != content.ObjectChest && user.AsPlayer() != nil:
		e.Start(u.Tx, content.EventScripts, sends, user, &g.Object)
	case kind == content.ObjectDoor, kind == content.ObjectButton, kind == content.ObjectChest, kind == content.ObjectGoober:
		e.Start(u.Tx, content.ObjectScripts, g.Spawn.GUID, user, &g.Object)
	}
}

// sendEvent is the spell effect. Its script's target is the game object that the spell needs or is aimed at.
func (e *Engine) sendEvent(c *spell.Cast, i int) {
	var target *world.Object
	if g := cmp.Or(c.Focus(), c.Tx.Object(c.Target).AsGameObject()); g != nil {
		target = &g.Object
	}
	e.Start(c.Tx, content.EventScripts, uint32(c.Effect(i).Misc), cmp.Or(c.From, &c.Caster.Object), target)
}

func (e *Engine) spellLanded(l spell.Landed) {
	for i := range l.Spell.Effects {
		if l.Effects&(1<<i) != 0 && l.Effect(i).Kind == content.EffectScript {
			e.Start(l.Tx, content.SpellScripts, l.Spell.ID, cmp.Or(l.From, &l.Caster.Object), &l.Target.Object)
		}
	}
}

func (e *Engine) triggered(s trigger.Stepped) {
	if p := &s.Player.Object; s.Scripted && s.Trigger.Steps != 0 {
		e.Start(s.Tx, content.TriggerScripts, s.Trigger.Steps, p, p)
	}
}
