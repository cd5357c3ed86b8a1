// Package repertoire has creatures cast the spells of their lists in a fight, and their spawn spells.
// Its functions run in a map.
package repertoire

import (
	"cmp"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/aim"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// pace is how often a creature looks through its list.
const pace = 1200 * time.Millisecond

// Scripted is emitted when a creature has begun a listed spell that names a script of creature_spells_scripts.
type Scripted struct {
	Tx       *world.Tx
	Creature *world.Creature
	Target   *world.Unit
	Script   uint32
}

// Listen has creatures cast, at the targets that a table chooses.
func Listen(bus *event.Bus, spells *spell.Engine, targets aim.Table) {
	event.On(bus, func(e ai.Fighting) { perform(e.Tx, spells, targets, e.Creature) })
	event.On(bus, func(e spawn.Appeared) {
		if c := e.Creature; c.Template.SpawnSpell != 0 && c.Alive() {
			spells.Cast(e.Tx, spell.Order{Spell: e.Tx.Content().Spells[c.Template.SpawnSpell], Caster: &c.Unit})
		}
	})
	event.On(bus, func(e spawn.Transformed) { e.Creature.Mind.Due, e.Creature.Mind.Aloof = nil, false })
}

func after(tx *world.Tx, least, most uint32) time.Time {
	spread := time.Duration(max(most, least)-least) * time.Second
	return tx.Now().Add(time.Duration(least)*time.Second + time.Duration(tx.Dice().Int64N(int64(spread)+1)))
}

// perform casts the first spell that is due and can be cast, and any that take no time.
func perform(tx *world.Tx, spells *spell.Engine, targets aim.Table, c *world.Creature) {
	list, m := tx.Content().SpellLists[*cmp.Or(c.Orders.SpellList, &c.Template.SpellList)], &c.Mind
	if len(list) == 0 || tx.Now().Before(m.NextCast) {
		return
	}
	if m.NextCast = tx.Now().Add(pace); len(m.Due) != len(list) {
		m.Due = nil
		for _, listed := range list {
			m.Due = append(m.Due, after(tx, listed.FirstMin, listed.FirstMax))
		}
	}
	due, busy := m.Due, false
	for i, listed := range list {
		waits := listed.Flags&(content.CastTriggered|content.CastInterrupting) == 0
		if due[i].After(tx.Now()) || waits && (busy || c.Magic.Casting != nil) || c.Fight.Victim == 0 {
			continue
		}
		s := tx.Content().Spells[listed.Spell]
		target := targets.Choose(listed.Target, aim.Query{Tx: tx, Source: &c.Object, Provided: &c.Object, Param1: listed.Param1, Param2: listed.Param2, Spell: s}).AsUnit()
		refusal := Cast(tx, spells, c, target, s, listed.Flags, listed.Chance)
		if refusal == packet.CastOK || refusal == packet.CastTryAgain {
			due[i] = after(tx, listed.RepeatMin, listed.RepeatMax)
		}
		if listed.Flags&content.CastFromAfar != 0 {
			if m.Aloof = refusal == packet.CastOK; m.Aloof {
				tx.Halt(&c.Unit)
			}
		}
		if refusal != packet.CastOK {
			continue
		}
		if busy = busy || listed.Flags&content.CastTriggered == 0; listed.Script != 0 {
			event.Emit(tx.Bus(), Scripted{tx, c, target, listed.Script})
		}
	}
}

// Cast has a creature cast a spell as the content.Cast flags say, with a chance in per cent or, for zero, for certain.
// It returns packet.CastTryAgain if nothing but the chance was against it. The target may be nil.
func Cast(tx *world.Tx, spells *spell.Engine, c *world.Creature, target *world.Unit, s *content.Spell, flags uint32, chance uint8) packet.CastRefusal {
	if target == nil || !fitting(c, target, s, flags) {
		return packet.CastBadTargets
	}
	order := spell.Order{Spell: s, Caster: &c.Unit, Target: target.GUID, Triggered: flags&content.CastTriggered != 0}
	if packet.TargetFlags(s.Needs)&packet.TargetDestination != 0 {
		order.At = new(target.Position())
	}
	interrupts := flags&content.CastInterrupting != 0
	if refusal := spells.Able(tx, order); refusal != packet.CastOK && (refusal != packet.CastSpellInProgress || !interrupts) {
		return refusal
	}
	if chance != 0 && !spell.Chance(tx, float32(chance)) {
		return packet.CastTryAgain
	}
	if interrupts {
		spells.Interrupt(tx, &c.Unit)
	}
	return spells.Cast(tx, order)
}

// fitting reports whether the flags allow a cast and, unless it is forced, whether there is any point in it.
func fitting(c *world.Creature, target *world.Unit, s *content.Spell, flags uint32) bool {
	has, near := func(flag uint32) bool { return flags&flag != 0 }, combat.InReach(&c.Unit, target)
	switch {
	case has(content.CastIfAuraMissing) && target.Auras.Find(s.ID) != nil, has(content.CastIfCasting) && target.Magic.Casting == nil,
		has(content.CastInMelee) && !near, has(content.CastOutOfMelee) && near,
		has(content.CastIfUnreachable) && (near || !c.Magic.Rooted && c.Mind.Thwarted.IsZero()):
		return false
	case has(content.CastForced) || target == &c.Unit:
		return true
	}
	for _, e := range s.Effects {
		drains := e.Kind == content.EffectDrainPower || e.Kind == content.EffectBurnPower || e.Aura == content.AuraPeriodicManaLeech
		if drains && e.Aim == content.AimEnemy && e.Misc != int32(target.Byte(world.BytePowerType)) {
			return false
		}
	}
	// To charm its only foe would end its fight.
	return (!s.Harmful() || !combat.Immune(target, s.School)) && (len(c.Fight.Foes) > 1 || !s.HasAura(content.AuraCharm))
}
