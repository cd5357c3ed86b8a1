package spell

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

var weaponEffects = []content.EffectKind{content.EffectWeaponPlus, content.EffectWeaponPercent, content.EffectWeaponDamage, content.EffectWeaponNormalized}

// addStrikes adds the effects that take or give health and power.
func (e *Engine) addStrikes() {
	e.AddEffect(Effect{Hit: func(h *Hit, i int) { h.AddDamage(i, h.Amount(i, h.Target)) }}, content.EffectDamage)
	e.AddEffect(Effect{Hit: strikeWithWeapon}, weaponEffects...)
	e.AddEffect(Effect{Hit: kill}, content.EffectKill)
	e.AddEffect(Effect{Hit: scorch}, content.EffectHazard)
	e.AddEffect(Effect{Hit: leech}, content.EffectLeech)
	e.AddEffect(Effect{Check: needsHealth, Hit: func(h *Hit, i int) { h.AddHealing(i, h.Amount(i, h.Target)) }}, content.EffectHeal, content.EffectHealMechanical)
	e.AddEffect(Effect{Hit: func(h *Hit, _ int) { h.Healing += float32(h.Caster.Uint(field.UnitMaxHealth)) }}, content.EffectHealFully)
	e.AddEffect(Effect{Hit: energize}, content.EffectEnergize)
	e.AddEffect(Effect{Check: hasPower, Hit: drainPower}, content.EffectDrainPower)
	e.AddEffect(Effect{Check: hasPower, Hit: burnPower}, content.EffectBurnPower)
	e.AddEffect(Effect{Hit: grantSwings}, content.EffectExtraAttacks)
}

// strikeWithWeapon deals one blow for all of a spell's weapon effects: their flat amounts add to the weapon's, and their percentages multiply both.
func strikeWithWeapon(h *Hit, i int) {
	isWeapon := func(e content.Effect) bool { return slices.Contains(weaponEffects, e.Kind) }
	if slices.IndexFunc(h.Spell.Effects[:], isWeapon) != i {
		return
	}
	var (
		bonus, factor = float32(0), float32(1)
		standardised  bool
	)
	for at, e := range h.Spell.Effects {
		if e.Kind == content.EffectWeaponPercent {
			factor *= h.Amount(at, h.Target) / 100
		} else if isWeapon(e) {
			bonus, standardised = bonus+h.Amount(at, h.Target), standardised || e.Kind == content.EffectWeaponNormalized
		}
	}
	u, hand := h.Caster, h.Hand()
	least, most := stats.Damage(h.Tx.Content(), u, hand, standardised)
	amount := (least + (most-least)*h.Tx.Dice().Float32() + bonus*stats.DamageFactor(u, hand, content.Physical)) * factor
	if h.share = 1; h.Spell.School != content.Physical {
		h.AddDamage(i, amount)
	} else {
		h.Damage += h.Modified(content.AspectDamage, combat.WeaponBonus(u, h.Target, hand, amount)) * h.afterJumps(i)
	}
}

func kill(h *Hit, _ int) {
	if h.Target.Alive() {
		show(h.Tx, h.Target, &packet.InstakillLog{Victim: h.Target.GUID, Spell: h.Spell.ID})
		combat.Hurt(h.Tx, combat.Blow{Attacker: h.attacker(), Victim: h.Target, Amount: h.Target.Uint(field.UnitHealth), Spell: h.Spell})
	}
}

// scorch is the damage of campfires and the like, which comes from nobody.
func scorch(h *Hit, i int) {
	const fire = 5
	w := wound{victim: h.Target, spell: h.Spell, school: h.Spell.School, amount: h.Amount(i, h.Target)}
	dealt, absorbed, _, _ := w.lessen(h.Tx)
	show(h.Tx, h.Target, &packet.HarmLog{Victim: h.Target.GUID, Kind: fire, Damage: dealt, Absorbed: absorbed})
	w.inflict(h.Tx, dealt)
}

func leech(h *Hit, i int) {
	h.AddDamage(i, h.Amount(i, h.Target))
	h.leech = multiple(h.Caster, h.Spell, h.Effect(i))
}

// needsHealth keeps a potion that only heals from being wasted.
func needsHealth(c *Cast, _ int) packet.CastRefusal {
	u := c.Caster
	if c.Item != 0 && !c.Triggered && c.Spell.Effects[1].Kind == 0 && c.Effect(0).Aim == content.AimCaster && u.Uint(field.UnitHealth) == u.Uint(field.UnitMaxHealth) {
		return packet.CastAlreadyAtFullHealth
	}
	return packet.CastOK
}

func energize(h *Hit, i int) {
	Energize(h.Tx, h.Caster, h.Target, h.Spell, content.Power(h.Effect(i).Misc), Round(h.Tx, h.Amount(i, h.Target)))
}

func hasPower(c *Cast, i int) packet.CastRefusal {
	if u := c.Unit(); u != nil && !c.Triggered && c.Effect(i).Aim == content.AimEnemy && c.Player() != nil && int32(u.Byte(world.BytePowerType)) != c.Effect(i).Misc {
		return packet.CastBadTargets
	}
	return packet.CastOK
}

func drainPower(h *Hit, i int) {
	e := h.Effect(i)
	amount := h.Amount(i, h.Target)
	if e.Misc != int32(content.Happiness) {
		amount = h.DamageDone(i, h.Target, amount)
	}
	taken := drain(h.Tx, h.Target, e.Misc, amount)
	gain := multiple(h.Caster, h.Spell, e)
	if h.Target != h.Caster && e.Misc == int32(content.Mana) {
		combat.AddPower(h.Caster, content.Mana, float32(taken)*gain)
	}
	h.Log(i, packet.EffectLogEntry{Target: h.Target.GUID, Amount: taken, Power: uint32(e.Misc), Multiplier: gain})
}

func burnPower(h *Hit, i int) {
	e := h.Effect(i)
	h.Damage += float32(drain(h.Tx, h.Target, e.Misc, h.Amount(i, h.Target))) * h.Modified(content.AspectMultiple, e.Multiple)
}

func grantSwings(h *Hit, i int) {
	if count := int(h.Amount(i, h.Target)); h.Target.Fight.Extra == 0 && count > 0 {
		combat.GrantSwings(h.Target, count)
		h.Log(i, packet.EffectLogEntry{Target: h.Target.GUID, Amount: uint32(count)})
	}
}
