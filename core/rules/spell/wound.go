package spell

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// wound is a spell's damage on its way to a victim.
type wound struct {
	attacker, victim  *world.Unit // the attacker may be nil
	spell             *content.Spell
	school            content.School
	amount, share     float32
	periodic, blocked bool
}

// lessen takes off what the victim's auras, armour, block, resistance and shields do.
func (w wound) lessen(tx *world.Tx) (dealt, absorbed uint32, resisted int32, blocked uint32) {
	s, amount := w.spell, w.amount
	if !s.Is(content.SpellNoTakenModifiers, content.SpellFixedDamage) {
		amount = combat.Taken(w.victim, w.school, s.Defence, amount, w.share)
	}
	if w.school == content.Physical && !w.periodic && w.attacker != nil && !s.Is(content.SpellNoArmor) {
		amount = float32(combat.Armored(w.attacker, w.victim, float64(amount)))
	}
	if dealt = Round(tx, amount); w.blocked {
		blocked = min(combat.BlockValue(w.victim), dealt)
		dealt -= blocked
	}
	if w.school != content.Physical && w.attacker != nil && !allOrNothing(s) && !s.Is(content.SpellNoResistance) {
		chance := resistance(w.attacker, w.victim, w.school, true)
		if w.periodic {
			chance /= 10
		}
		resisted = int32(dealt * ResistedQuarters(chance, tx.Dice().Float32()*100) / 4)
		dealt -= uint32(resisted)
	}
	if absorbed = dealt; !combat.Immune(w.victim, w.school) || s.Is(content.SpellNoImmunity) {
		absorbed = combat.Absorb(tx, w.attacker, w.victim, w.school, dealt)
	}
	return dealt - absorbed, absorbed, resisted, blocked
}

func (w wound) inflict(tx *world.Tx, amount uint32) {
	blow := combat.Blow{Attacker: w.attacker, Victim: w.victim, Amount: amount, Spell: w.spell, Periodic: w.periodic}
	if w.attacker != nil && !w.spell.Is(content.SpellNoHarmfulThreat) {
		blow.Threat = threatOf(w.attacker, w.spell, float32(amount)*threatFactor(w.spell))
	}
	combat.Hurt(tx, blow)
}

// Harm has a spell damage a unit by an amount that needs no bonuses, and logs it. It sets off no procs.
func Harm(tx *world.Tx, attacker, victim *world.Unit, s *content.Spell, amount float32) {
	if victim.Alive() {
		w := wound{attacker: attacker, victim: victim, spell: s, school: s.School, amount: amount}
		log := &packet.SpellDamageLog{Victim: victim.GUID, Attacker: attacker.GUID, Spell: s.ID, School: uint8(s.School)}
		log.Damage, log.Absorbed, log.Resisted, _ = w.lessen(tx)
		show(tx, victim, log)
		w.inflict(tx, log.Damage)
	}
}

// allOrNothing reports whether resistance stops the whole of a spell or none of it, as for magic that does more than damage.
func allOrNothing(s *content.Spell) bool {
	_, interrupts := s.Effect(content.EffectInterrupt)
	_, throws := s.Effect(content.EffectKnockBack)
	return s.Defence == content.AsMagic && s.School != content.Physical && (interrupts || throws || s.HasAura(
		content.AuraSlow, content.AuraFear, content.AuraStun, content.AuraPacify, content.AuraRoot, content.AuraSilence,
		content.AuraDisarm, content.AuraResistance, content.AuraDamageTaken))
}

// resistance returns the average share of a school that a victim resists: up to three quarters, at five points a
// level of the attacker. A creature also has some for each level that it is above the attacker.
func resistance(attacker, victim *world.Unit, school content.School, innate bool) float32 {
	level := float32(attacker.Level())
	points := max(float32(victim.Int(field.UnitResistances+field.Index(school)))+attacker.Auras.Sum(content.AuraPenetration, world.Among(school.Bit())), 0)
	if innate && victim.AsCreature() != nil {
		points += float32(int(8 * float32(combat.LevelAgainst(victim, attacker)-int(attacker.Level())) * level / 63))
	}
	return min(max(points*0.15/level, 0), 0.75)
}

// resistOdds gives, for some averages, the chances in per cent that at least three, two and one quarters are resisted.
type resistRow struct {
	average float32
	atLeast [3]float32
}

var resistOdds = []resistRow{
	{0, [3]float32{0, 0, 0}}, {0.10, [3]float32{1, 8, 31}}, {0.25, [3]float32{5, 24, 71}}, {0.40, [3]float32{14, 55, 90}},
	{0.50, [3]float32{27, 75, 96}}, {0.60, [3]float32{45, 85, 99}}, {0.75, [3]float32{80, 96, 99}},
}

// ResistedQuarters returns how many quarters of a spell's damage are resisted, for an average share and a roll from 0 up to 100.
func ResistedQuarters(average, roll float32) (quarters uint32) {
	at := max(slices.IndexFunc(resistOdds, func(r resistRow) bool { return r.average >= min(average, 0.75) }), 1)
	low, high := resistOdds[at-1], resistOdds[at]
	for i := range low.atLeast {
		if roll < low.atLeast[i]+(high.atLeast[i]-low.atLeast[i])*(average-low.average)/(high.average-low.average) {
			quarters++
		}
	}
	return quarters
}

// shield takes what a victim's auras absorb or pass on to others off some damage.
func (e *Engine) shield(in combat.Incoming) {
	tx, u, left, its := in.Tx, in.Victim, in.Amount, world.Among(in.School.Bit())
	soak := func(effect world.AuraEffect, most uint32) uint32 {
		taken := min(*left, most, uint32(max(effect.Of.Amounts[effect.Index], 0)))
		*left -= taken
		if effect.Of.Amounts[effect.Index] -= float32(taken); effect.Of.Amounts[effect.Index] < 1 {
			e.Remove(tx, u, effect.Of, Spent)
		}
		return taken
	}
	for effect := range u.Auras.Of(content.AuraAbsorb, its) {
		soak(effect, *left)
	}
	for effect := range u.Auras.Of(content.AuraManaShield, its) {
		price := max(u.Modified(effect.Of.Spell, content.AspectMultiple, effect.Multiple), 0.01)
		combat.AddPower(u, content.Mana, -price*float32(soak(effect, uint32(float32(u.Uint(field.UnitPower))/price))))
	}
	for _, kind := range [...]content.AuraKind{content.AuraSplitDamage, content.AuraSplitDamageShare} {
		for effect := range u.Auras.Of(kind, its) {
			helper, part := tx.Object(effect.Of.Caster).AsUnit(), min(uint32(effect.Amount()), *left)
			if kind == content.AuraSplitDamageShare {
				part = uint32(float32(*left) * min(effect.Amount(), 100) / 100)
			}
			if helper == nil || helper == u || !helper.Alive() || part == 0 {
				continue
			}
			if *left -= part; !combat.Immune(helper, in.School) {
				show(tx, helper, &packet.SpellDamageLog{Victim: helper.GUID, Attacker: u.GUID, Spell: effect.Of.Spell.ID, Damage: part, School: uint8(in.School), Flags: packet.DamageSplit})
				combat.Hurt(tx, combat.Blow{Attacker: in.Attacker, Victim: helper, Amount: part, Spell: effect.Of.Spell, Periodic: true})
			}
		}
	}
}
