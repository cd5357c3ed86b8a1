// Package quest owns a player's quests: who offers them, the log, progress and rewards. Whether one may be
// taken is package condition's to say. Its functions run in the player's map.
package quest

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trigger"
	"github.com/castellan-server/castellan/core/world"
)

// Step is what the events of a quest carry.
type Step struct {
	Tx     *world.Tx
	Player *world.Player
	Quest  *content.Quest
	// Giver is who gave the quest or, when it is Rewarded, who ends it. It is nil for an item or a command,
	// for one that is no longer in the map, and after a logout.
	Giver *world.Object
}

// The events of a quest. Each is emitted once the change has been made.
type (
	// Accepted is emitted when a quest has come into the log.
	Accepted struct{ Step }
	// Completed is emitted whenever a quest's objectives have come to be met.
	Completed struct{ Step }
	// Failed is emitted when a quest can no longer be done.
	Failed struct{ Step }
	// Abandoned is emitted when a quest has left the log without its reward.
	Abandoned struct{ Step }
	// Rewarded is emitted when a quest has been turned in.
	Rewarded struct{ Step }
)

func stepOf(tx *world.Tx, p *world.Player, q *content.Quest) Step {
	return Step{tx, p, q, tx.Object(p.Quests.Record(q.ID).Giver)}
}

// Listen has quests follow what their players do, and cast their spells.
func Listen(bus *event.Bus, spells *spell.Engine) {
	event.On(bus, func(e character.Preparing) { restore(e.Tx, e.Player) })
	event.On(bus, func(e item.Changed) { review(e.Tx, e.Player) })
	event.On(bus, func(e reputation.Changed) { review(e.Tx, e.Player) })
	event.On(bus, func(e skill.Changed) { e.Tx.ReviewSparkles(e.Player) })
	event.On(bus, func(e combat.Slain) {
		for _, p := range e.Earners {
			if !p.IsGhost() {
				Credit(e.Tx, p, Deed{Target: e.Creature.Actor(), Source: e.Creature.GUID})
			}
		}
	})
	event.On(bus, func(e trigger.Stepped) {
		if e.Player.Alive() {
			Complete(e.Tx, e.Player, e.Tx.Content().TriggerQuests[e.Trigger.ID])
		}
	})
	event.On(bus, func(e object.Used) {
		if p := e.User.AsPlayer(); p != nil && e.Object.Template.Type == content.ObjectGoober {
			CreditAll(e.Tx, p, &e.Object.Object, 0)
		}
	})
	event.On(bus, func(e object.Guarded) {
		// Where the data lacks the quest, the object is for all.
		if e.Quest != 0 && (e.Player.Quests.Status(e.Quest) == world.QuestIncomplete || e.Tx.Content().QuestsByID[e.Quest] == nil) {
			*e.Allowed = true
		}
	})
	event.On(bus, func(e world.Beheld) { *e.Matters = *e.Matters || matters(e.Tx, e.Viewer, e.Object) })
	listenToSpells(bus, spells)
	tendPeons(bus, spells)
}

func listenToSpells(bus *event.Bus, spells *spell.Engine) {
	spells.AddEffect(spell.Effect{OnTheDead: true, Hit: func(h *spell.Hit, i int) {
		if p := h.Target.AsPlayer(); p != nil {
			Complete(h.Tx, p, uint32(h.Effect(i).Misc))
		}
	}}, content.EffectCompleteQuest)
	event.On(bus, func(e spell.Landed) {
		if p := e.Caster.Principal().AsPlayer(); p != nil && e.Target.AsCreature() != nil {
			CreditAll(e.Tx, p, &e.Target.Object, e.Spell.ID)
		}
	})
	event.On(bus, func(e spell.Completed) {
		if p := e.Caster.Principal().AsPlayer(); p != nil {
			for _, g := range e.Objects {
				CreditAll(e.Tx, p, &g.Object, e.Spell.ID)
			}
		}
	})
	event.On(bus, func(e Accepted) {
		if u := &e.Player.Unit; e.Quest.SourceSpell != 0 {
			spells.Trigger(e.Tx, u, u, e.Quest.SourceSpell)
		}
	})
	event.On(bus, func(e Rewarded) { castReward(spells, e.Step) })
}
