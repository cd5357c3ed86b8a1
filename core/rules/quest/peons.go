package quest

import (
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// tendPeons plays the lazy peons of the Valley of Trials, for which the database has no script. They sleep
// until the foreman's blackjack wakes them, which counts for his quest, and then work for a while.
func tendPeons(bus *event.Bus, spells *spell.Engine) {
	const peon, asleep, blackjack, chopping, shift = 10556, 17743, 19938, 234, 2 * time.Minute
	var doze func(*world.Tx, *world.Unit)
	doze = func(tx *world.Tx, u *world.Unit) {
		if u.SetUint(field.UnitNPCEmoteState, 0); !u.Alive() {
			return
		}
		if nap := spells.Give(tx, u, u, asleep); nap != nil && nap.Duration > 0 {
			tx.After(&u.Object, min(nap.Duration, shift), func(tx *world.Tx) {
				if u.Uint(field.UnitNPCEmoteState) != chopping {
					doze(tx, u)
				}
			})
		}
	}
	event.On(bus, func(e spawn.Appearing) {
		if e.Creature.Template.ID == peon {
			doze(e.Tx, &e.Creature.Unit)
		}
	})
	spells.AddScript(spell.Script{Landed: func(h *spell.Hit) {
		p, u := h.Player(), h.Target
		if p != nil && u.Actor() == peon && spells.RemoveSpell(h.Tx, u, asleep) > 0 {
			Credit(h.Tx, p, Deed{Target: peon, Source: u.GUID})
			u.SetUint(field.UnitNPCEmoteState, chopping)
			h.Tx.After(&u.Object, shift, func(tx *world.Tx) { doze(tx, u) })
		}
	}}, blackjack)
}
