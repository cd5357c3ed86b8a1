package script

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

const respawnCreature = 71

// Phases is how many phases a creature has, from zero.
const Phases = 32

// What ends a faction that a script has given.
const untilPeace, untilHome = 0x2, 0x4

// creatureCommands bring creatures and take them away, and change what they are.
func creatureCommands() commands {
	const (
		summon, despawn, faction, transform, dismiss, load = 10, 18, 22, 27, 56, 91
		setPhase, anyPhase, phaseBetween                   = 44, 45, 46
		join, leave, menu, orderPet                        = 78, 79, 84, 88
	)
	return commands{
		summon: by(source, summonCreature),
		// Even at once, it goes after whatever has set the script off is over.
		despawn: always(creature, func(q cue, c *world.Creature) {
			back := seconds(q.Data[1])
			q.tx.After(&c.Object, millis(q.Data[0]), func(tx *world.Tx) { spawn.Despawn(tx, c, back) })
		}),
		respawnCreature: by(creature, bringBack),
		load:            loadCreature,
		dismiss: always(unit, func(q cue, u *world.Unit) {
			for _, c := range pet.Minions(q.tx, u) {
				if c.Spawn.Summoned && c.Minion.Pet == nil && (!q.on(0) || c.Template.ID == q.Data[0]) {
					spawn.Despawn(q.tx, c, 0)
				}
			}
		}),
		faction: always(eitherCreature, func(q cue, c *world.Creature) { setFaction(q.tx, c, q.Data[0], q.Data[1]) }),
		transform: by(creature, func(q cue, c *world.Creature) outcome {
			template := q.tx.Content().CreatureTemplates[q.Data[0]]
			if template != nil && template.ID != c.Template.ID {
				spawn.SetEntry(q.tx, c, template)
				ai.Wake(q.tx, c)
			}
			return doneIf(template != nil)
		}),
		menu: always(creature, func(q cue, c *world.Creature) { c.Orders.Menu = &q.Data[0] }),

		setPhase: phase(func(q cue, now uint32) uint32 { return adjust(now, q.Data[0], q.Data[1]) }),
		anyPhase: phase(func(q cue, _ uint32) uint32 { return anyOf(q.tx, q.Data, 2) }),
		phaseBetween: phase(func(q cue, _ uint32) uint32 {
			return q.Data[0] + q.tx.Dice().Uint32N(min(max(q.Data[1], q.Data[0])-q.Data[0], Phases)+1)
		}),

		join:     by(creature, joinBand),
		leave:    always(creature, func(_ cue, c *world.Creature) { c.Orders.Band, c.Station = 0, world.Station{} }),
		orderPet: by(living(creature), orderMinion),
	}
}

// adjust returns a figure after it has been set to an amount, raised by it or lowered.
func adjust(figure, amount, how uint32) uint32 {
	const raise, lower = 1, 2
	switch how {
	case raise:
		return figure + amount
	case lower:
		return figure - min(figure, amount)
	}
	return amount
}

func phase(next func(q cue, now uint32) uint32) command {
	return by(creature, func(q cue, c *world.Creature) outcome {
		number := next(q, uint32(c.Orders.Phase))
		if number < Phases {
			c.Orders.Phase = uint8(number)
		}
		return doneIf(number < Phases)
	})
}

// The flags of a summons.
const (
	summonRuns = 1 << iota
	_
	summonUnique        // it fails if there are enough of the kind near
	summonUniqueSummons // or enough summoned ones
	summonMindless
)

func summonCreature(q cue, summoner *world.Object) outcome {
	template, flags, at := q.tx.Content().CreatureTemplates[q.Data[0]], q.Ints[0], q.At
	if at.X == 0 && at.Y == 0 && at.Z == 0 {
		at = summoner.Position()
	}
	if template == nil || !at.Valid() || flags&(summonUnique|summonUniqueSummons) != 0 && crowded(q, at) {
		return failed
	}
	terms, atEnd := termsOf(q.Ints[3], max(millis(q.Data[1]), time.Millisecond))
	terms.Adjust = func(c *world.Creature) {
		if c.Orders.Summoner, c.Orders.Runs = summoner.GUID, flags&summonRuns != 0; flags&summonMindless != 0 {
			c.Orders.Mindless, c.Orders.Temper = true, world.Passive
		}
	}
	c := spawn.Summon(q.tx, template, at, terms)
	if atEnd != nil {
		onceAtPeace(q.tx, c, millis(q.Data[1]), atEnd)
	}
	if q.Ints[2] >= 0 {
		engage(q.tx, c, q.choose(content.ScriptTarget(q.Ints[2]), [2]uint32{}).AsUnit())
	}
	q.startGeneric(uint32(q.Ints[1]), &c.Object)
	return done
}

func crowded(q cue, at content.Position) bool {
	const margin = 50 // yards
	found := near(q.tx, q.source, cmp.Or(float32(q.Data[3]), 2*(q.source.Position().Distance(at)+margin)), ofKind(q.Data[0], false))
	if q.Ints[0]&summonUnique == 0 {
		found = slices.DeleteFunc(found, func(o *world.Object) bool { return !o.AsCreature().Spawn.Summoned })
	}
	return uint32(len(found)) >= max(q.Data[2], 1)
}

// termsOf returns what one of VMaNGOS's types of despawning means. If atEnd is set, it is for the first moment of peace after the time.
func termsOf(kind int32, d time.Duration) (terms spawn.Terms, atEnd func(*world.Tx, *world.Creature)) {
	const idle, idleOrDead, timed, idleToo, dead, afterDeath, peace, peaceOrDead, dies = 1, 2, 3, 4, 5, 6, 9, 10, 11
	switch kind {
	case idle, idleToo, idleOrDead:
		terms.Lifetime, terms.OutOfCombat = d, true
	case timed:
		terms.Lifetime = d
	case afterDeath:
		terms.CorpseTime = d
	case peace, peaceOrDead:
		atEnd = func(tx *world.Tx, c *world.Creature) { spawn.Despawn(tx, c, 0) }
	case dies:
		atEnd = func(tx *world.Tx, c *world.Creature) { combat.Kill(tx, nil, &c.Unit) }
	}
	terms.GoesOnDeath = kind == idleOrDead || kind == dead || kind == peaceOrDead
	return terms, atEnd
}

func onceAtPeace(tx *world.Tx, c *world.Creature, after time.Duration, do func(*world.Tx, *world.Creature)) {
	tx.After(&c.Object, after, func(tx *world.Tx) {
		if c.InCombat() {
			onceAtPeace(tx, c, time.Second, do)
		} else if c.Alive() {
			do(tx, c)
		}
	})
}

func bringBack(q cue, c *world.Creature) outcome {
	if c.Spawn.Summoned || c.Alive() && !q.on(0) {
		return failed
	}
	spawn.Despawn(q.tx, c, 0)
	return doneIf(spawn.Respawn(q.tx, c.Spawn.ID()))
}

func loadCreature(q cue) outcome {
	loaded := spawn.Force(q.tx, content.SpawnID{GUID: q.Data[0]}) != nil
	if g := q.tx.Content().GroupOf[q.Data[0]]; g != nil && q.on(1) {
		for _, guid := range g.Everyone() {
			spawn.Force(q.tx, content.SpawnID{GUID: guid})
		}
	}
	return doneIf(loaded || spawn.Find(q.tx, q.Data[0]) != nil)
}

// setFaction gives a creature a faction or, for zero, its own. It stops fighting those who are now its friends.
func setFaction(tx *world.Tx, c *world.Creature, faction, ends uint32) {
	c.SetUint(field.UnitFactionTemplate, cmp.Or(faction, c.Template.Faction))
	c.Orders.FactionEnds = ends
	for _, foe := range slices.Clone(c.Fight.Foes) {
		if u := tx.Object(foe.GUID).AsUnit(); u != nil && combat.IsFriend(tx, &c.Unit, u) {
			combat.Part(tx, &c.Unit, foe.GUID)
		}
	}
	ai.Wake(tx, c)
}

func restoreFaction(tx *world.Tx, c *world.Creature, now uint32) {
	if c.Orders.FactionEnds&now != 0 {
		setFaction(tx, c, 0, 0)
	}
}

func orderMinion(q cue, c *world.Creature) outcome {
	const stay, follow, attack, dismiss = 0, 1, 2, 3
	m := c.Minion
	if m == nil {
		return failed
	}
	switch q.Data[0] {
	case stay:
		q.tx.Halt(&c.Unit)
		m.Stays, m.Quarry = new(c.Position()), 0
	case follow:
		m.Stays, m.Quarry = nil, 0
	case attack:
		m.Quarry = guidOf(q.target)
	case dismiss:
		q.tx.After(&c.Object, 0, func(tx *world.Tx) { spawn.Despawn(tx, c, 0) })
	}
	ai.Rouse(q.tx, c)
	return done
}
