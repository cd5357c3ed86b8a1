package pet

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// shootingRange is how near, in yards, a minion that does not swing goes to its victim.
	shootingRange = 25
	// watchRange is how far, in yards, an aggressive minion looks for enemies.
	watchRange = 20
)

// think is the pilot of all minions but totems.
func (s *Service) think(tx *world.Tx, c *world.Creature) {
	master, m := c.Master(), c.Minion
	if s.lost(tx, c, master) {
		return
	}
	if p := master.AsPlayer(); p != nil && m.Pet != nil && m.Idle != p.Mounted() {
		m.Idle = p.Mounted()
		s.callOff(tx, c)
		ShowBar(tx, p, nil)
	}
	keepFoes(tx, c, master)
	if m.Errand != 0 && s.runErrand(tx, c) {
		return
	}
	victim := chooseVictim(tx, c, master)
	if c.SetFlags(field.UnitFlags, world.UnitPetAttacking, victim != nil); victim == nil {
		combat.Cease(tx, &c.Unit)
	} else {
		combat.Attack(tx, &c.Unit, victim)
	}
	if steered(c) {
		return
	}
	if m.Pet != nil && master.AsPlayer() != nil {
		s.autocast(tx, c, master, victim)
	} else if victim != nil {
		event.Emit(tx.Bus(), ai.Fighting{Tx: tx, Creature: c, Victim: victim})
	}
	switch {
	case !c.InWorld() || !c.Alive():
	case victim != nil && (m.Stays == nil || m.Quarry != 0):
		ai.Pursue(tx, c, victim, strikingRange(c))
	case m.Stays != nil:
		ai.Return(tx, c, *m.Stays)
	default:
		ai.Heel(tx, c, &master.Object, m.Angle)
	}
}

func strikingRange(c *world.Creature) float32 {
	if c.Template.StaticFlags&content.CreatureNoMelee != 0 {
		return shootingRange
	}
	return 0
}

// lost dismisses a minion that can't stay with its master, and reports whether it has.
func (s *Service) lost(tx *world.Tx, c *world.Creature, master *world.Unit) bool {
	switch p := playerOf(c); {
	case master == nil, !master.Alive() && !c.InCombat():
		s.dismiss(tx, c, world.PetDismissed)
	case p != nil && travelling(p) && p.Teleport == nil:
		s.dismiss(tx, c, world.PetAtHand)
		s.await(tx, p)
	case !steered(c) && !c.Reaches(&master.Object, leash):
		if pet := c.Minion.Pet; p != nil && pet != nil && !pet.Tamed && c.Uint(field.UnitPetNumber) != 0 {
			refund(tx, p, tx.Content().Spells[pet.Spell])
		}
		s.dismiss(tx, c, world.PetDismissed)
	default:
		return false
	}
	return true
}

// refund gives back the reagents of a demon that has been left behind.
func refund(tx *world.Tx, p *world.Player, summons *content.Spell) {
	for _, r := range cmp.Or(summons, &content.Spell{}).Reagents {
		if r.Item > 0 {
			spell.Conjure(tx, p, uint32(r.Item), r.Count, false)
		}
	}
}

// keepFoes drops the foes that are out of the fight, and brings the others upon the master too.
func keepFoes(tx *world.Tx, c *world.Creature, master *world.Unit) {
	for _, foe := range slices.Clone(c.Fight.Foes) {
		if u := tx.Object(foe.GUID).AsUnit(); u == nil || !combat.CanAttack(tx, &c.Unit, u) && !combat.CanAttack(tx, u, &c.Unit) || !c.Reaches(&u.Object, leash) {
			combat.Part(tx, &c.Unit, foe.GUID)
		} else if !steered(c) {
			drawIn(tx, master, u)
		}
	}
}

// runErrand has a pet cast what it was told to, or go on towards the target. It reports whether it is still on its way.
func (s *Service) runErrand(tx *world.Tx, c *world.Creature) bool {
	m, target := c.Minion, tx.Object(c.Minion.ErrandFor).AsUnit()
	refusal := s.spells.Cast(tx, spell.Order{Spell: tx.Content().Spells[m.Errand], Caster: &c.Unit, Target: m.ErrandFor})
	if target != nil && outOfReach(refusal) {
		ai.Pursue(tx, c, target, 0)
		return true
	}
	refuse(c, m.Errand, refusal)
	m.Errand = 0
	return !c.InWorld() || c.Minion == nil
}

func stanceOf(c *world.Creature) uint8 {
	switch m := c.Minion; {
	case m.Idle || steered(c) || c.Orders.Temper == world.Passive || c.Auras.Has(content.AuraUnattackable):
		return packet.PetPassive
	case m.Pet != nil:
		return m.Pet.Stance
	}
	return packet.PetAggressive
}

// chooseVictim returns whom a minion was told to attack, or else whom its stance has it attack, or nil.
func chooseVictim(tx *world.Tx, c *world.Creature, master *world.Unit) *world.Unit {
	m, u := c.Minion, &c.Unit
	open := func(other *world.Unit) bool {
		return combat.CanAttack(tx, u, other) && u.Detects(other) && (other.AsCreature() == nil || !other.AsCreature().Mind.Evading)
	}
	if quarry := tx.Object(m.Quarry).AsUnit(); open(quarry) {
		return quarry
	}
	if m.Quarry = 0; stanceOf(c) == packet.PetPassive {
		return nil
	}
	// Unasked, it wakes nobody who is asleep or the like, and it keeps the spot where it is to stay.
	fits := func(other *world.Unit) bool {
		return open(other) && other.Auras.FindFunc(func(a *world.Aura) bool { return spell.Harms(a) && a.Spell.AuraEnds&content.EndsOnDamage != 0 }) == nil &&
			(m.Stays == nil || combat.InReach(u, other) || u.Reaches(&other.Object, strikingRange(c)))
	}
	if victim := tx.Object(c.Fight.Victim).AsUnit(); fits(victim) {
		return victim
	}
	for _, foe := range slices.Concat(c.Fight.Foes, master.Fight.Foes) {
		if other := tx.Object(foe.GUID).AsUnit(); fits(other) {
			return other
		}
	}
	if stanceOf(c) != packet.PetAggressive {
		return nil
	}
	return NearestEnemy(tx, c, watchRange, fits)
}

// NearestEnemy returns the nearest unit in sight that fits and is hostile to a minion's master, or nil.
func NearestEnemy(tx *world.Tx, c *world.Creature, yards float32, fits func(*world.Unit) bool) (nearest *world.Unit) {
	here := c.Position()
	for o := range tx.ObjectsNear(here, yards) {
		u, apart := o.AsUnit(), here.Distance(o.Position())
		if u != nil && apart <= yards && combat.Hates(tx, c, u) && fits(u) && tx.Terrain().InSight(tx.MapID(), here.Point(), o.Position().Point()) {
			nearest, yards = u, apart
		}
	}
	return nearest
}

// autocast casts the first of the spells that a pet may cast unasked for which it has a use.
func (s *Service) autocast(tx *world.Tx, c *world.Creature, master, victim *world.Unit) {
	if c.Minion.Idle || c.Magic.Casting != nil {
		return
	}
	for _, button := range c.Minion.Pet.Spells {
		if button.Kind() != packet.PetAutoSpell {
			continue
		}
		known := tx.Content().Spells[button.Action()]
		for _, target := range usesOf(known, c, master, victim) {
			order := spell.Order{Spell: known, Caster: &c.Unit, Target: target.GUID}
			if (!known.Effects[0].GivesAura() || target.Auras.FindRank(known.Root()) == nil) && s.spells.Able(tx, order) == packet.CastOK {
				s.spells.Cast(tx, order)
				return
			}
		}
	}
}

// usesOf lists those on whom a spell would be of use just now.
func usesOf(known *content.Spell, c *world.Creature, master, victim *world.Unit) []*world.Unit {
	const brief = 60_000 // milliseconds: a boon that is shorter is kept for a fight
	u, first, fighting := &c.Unit, known.Effects[0], victim != nil
	near, atPeace := fighting && combat.InReach(u, victim), !fighting && !c.InCombat()
	var (
		useful  = true
		targets = []*world.Unit{u}
	)
	switch {
	case first.Kind == content.EffectDispel:
		if targets = []*world.Unit{master, u}; fighting {
			targets = append(targets, victim)
		}
	case known.Harmful():
		useful, targets = near || fighting && known.RangeIndex != content.RangeSelf, []*world.Unit{victim}
	case known.HasAura(content.AuraPeriodicHeal):
		useful = atPeace && c.Uint(field.UnitHealth) < c.Uint(field.UnitMaxHealth)
	case known.HasAura(content.AuraStealth, content.AuraInvisibility, content.AuraUnattackable):
		useful = atPeace
	case known.HasAura(content.AuraSpeed):
		useful = fighting && !near
	case known.Duration >= 0 && known.Duration < brief:
		useful = near
	case first.Aim != content.AimCaster:
		useful, targets = master.InCombat(), []*world.Unit{master, u}
	}
	if !useful {
		return nil
	}
	return targets
}
