package spell

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// levelsAbove returns how many levels the spell has grown by with its caster.
func (c *Cast) levelsAbove() float32 {
	s, level := c.Spell, uint32(c.Caster.Level())
	if s.MaxLevel > 0 {
		level = min(level, s.MaxLevel)
	}
	return float32(max(level, s.BaseLevel, s.Level) - s.Level)
}

// Amount rolls an effect's amount, with the caster's level, combo points and modifiers but no spell power. The target may be nil.
func (c *Cast) Amount(i int, target *world.Unit) float32 {
	amount, given := c.Amounts[i]
	if !given {
		amount = c.rollAmount(c.Effect(i))
	}
	for _, script := range c.scripts {
		if script.Amount != nil {
			amount = script.Amount(c, i, target, amount)
		}
	}
	return amount
}

func (c *Cast) rollAmount(e *content.Effect) float32 {
	s, levels, die := c.Spell, c.levelsAbove(), e.BaseDice
	if sides := e.DieSides + int32(levels*e.DicePerLevel); sides != 0 && sides != 1 {
		die = min(die, sides) + c.Tx.Dice().Int32N(max(die, sides)-min(die, sides)+1)
	}
	amount := c.Modified(content.AspectAmount, float32(e.BasePoints+die)+levels*e.PerLevel+float32(c.Combo)*e.PerComboPoint)
	switch e.Aura {
	case content.AuraSpeed, content.AuraSpeedStacking, content.AuraSpeedExclusive, content.AuraSlow:
		return c.Modified(content.AspectSpeed, amount)
	case content.AuraAttackPower, content.AuraRangedAttackPower:
		amount = c.Modified(content.AspectAttackPower, amount)
	case content.AuraMeleeHaste, content.AuraRangedHaste, content.AuraAttackSpeed, content.AuraCastSpeed:
		return c.Modified(content.AspectHaste, amount)
	default:
	}
	if s.Is(content.SpellScalesWithLevel) && s.Level > 0 && e.Kind != content.EffectWeaponPercent && e.Kind != content.EffectKnockBack {
		catalog := c.Tx.Content()
		if usual := catalog.CreatureStats(content.Warrior, uint8(s.Level)).Damage; usual > 0 {
			amount *= catalog.CreatureStats(content.Warrior, c.Caster.Level()).Damage / usual
		}
	}
	return amount
}

// Coefficient returns the share of spell power that an effect gets, on each tick if it has such. Where the data has
// none, it is the cast time's share of 3.5 seconds, or the duration's of 15, and less for the spells of the first 20 levels.
func Coefficient(s *content.Spell, e *content.Effect) float32 {
	if e.Coefficient >= 0 {
		return e.Coefficient
	}
	share := min(max(float32(s.CastTime), 1500), 7000) / 3500
	if e.Period > 0 {
		if share = float32(e.Period) / 15000; s.Channels() {
			share = float32(e.Period) / 3500
		}
	}
	if e.Radius > 0 {
		share /= 2
	}
	if s.Level > 0 && s.Level < 20 {
		share *= 1 - float32(20-s.Level)*0.0375
	}
	return share
}

func (c *Cast) coefficient(i int) float32 {
	return c.Modified(content.AspectCoefficient, 100*Coefficient(c.Spell, c.Effect(i))) / 100
}

func (c *Cast) aspectOf(i int) content.Aspect {
	if c.Effect(i).Period > 0 {
		return content.AspectPeriodic
	}
	return content.AspectDamage
}

// DamageDone returns an effect's damage with all of the caster's bonuses.
func (c *Cast) DamageDone(i int, target *world.Unit, amount float32) float32 {
	u, school, kind := c.Caster, c.School(), world.Among(target.TypeBit())
	switch {
	case c.Wild || c.Spell.Is(content.SpellNoModifiers, content.SpellFixedDamage):
		return amount
	case school == content.Physical:
		amount *= stats.DamageFactor(u, c.Hand(), school)
	default:
		empowered := u
		if creature := u.AsCreature(); creature != nil && creature.Template.Type == content.Totem {
			empowered = u.Principal()
		}
		amount += (stats.SpellPower(empowered, school) + empowered.Auras.Sum(content.AuraSpellDamageVersus, kind)) * c.coefficient(i)
		amount *= empowered.Auras.Factor(content.AuraDamageDonePercent, world.Among(school.Bit()), stats.With(nil))
	}
	return max(c.Modified(c.aspectOf(i), amount*u.Auras.Factor(content.AuraDamageVersusPercent, kind)), 0)
}

// HealingDone returns an effect's healing with all of the caster's bonuses.
func (c *Cast) HealingDone(i int, amount float32) float32 {
	if c.Wild || c.Spell.Is(content.SpellNoModifiers) || c.Spell.Defence == content.Undefended && c.Spell.Family == 0 {
		return amount
	}
	amount += stats.HealingPower(c.Caster) * c.coefficient(i)
	return max(c.Modified(c.aspectOf(i), amount*c.Caster.Auras.Factor(content.AuraHealingDonePercent)), 0)
}

// AddDamage adds an effect's damage to the hit, with the caster's bonuses and a chain's loss.
func (h *Hit) AddDamage(i int, amount float32) {
	h.Damage, h.share = h.Damage+h.DamageDone(i, h.Target, amount)*h.afterJumps(i), Coefficient(h.Spell, h.Effect(i))
}

// AddHealing is AddDamage for healing.
func (h *Hit) AddHealing(i int, amount float32) {
	h.Healing, h.share = h.Healing+h.HealingDone(i, amount)*h.afterJumps(i), Coefficient(h.Spell, h.Effect(i))
}

func (h *Hit) afterJumps(i int) float32 {
	return float32(math.Pow(float64(h.Modified(content.AspectPerJump, h.Effect(i).PerJump)), float64(h.Jump)))
}

// healingTaken counts only the strongest wound and the strongest boon.
func healingTaken(target *world.Unit, amount, share float32) float32 {
	least, most := target.Auras.Extremes(content.AuraHealingTakenPercent)
	return max(amount+target.Auras.Sum(content.AuraHealingTaken)*share, 0) * max(100+least, 0) / 100 * (100 + most) / 100
}

// Heal has a spell heal a unit by an amount that needs no bonuses, and logs it.
func Heal(tx *world.Tx, healer, target *world.Unit, s *content.Spell, amount float32) {
	if target.Alive() {
		whole := Round(tx, healingTaken(target, amount, 0))
		show(tx, target, &packet.HealLog{Target: target.GUID, Healer: healer.GUID, Spell: s.ID, Amount: whole})
		restore(tx, healer, target, s, whole)
	}
}

// restore gives health. The healer, which may be nil, earns half as much threat as was needed.
func restore(tx *world.Tx, healer, target *world.Unit, s *content.Spell, amount uint32) {
	gained := min(amount, target.Uint(field.UnitMaxHealth)-target.Uint(field.UnitHealth))
	target.SetHealth(target.Uint(field.UnitHealth) + gained)
	if healer != nil && !s.Is(content.SpellNoThreat, content.SpellNoHelpfulThreat) {
		combat.Assist(tx, healer, target, threatOf(healer, s, float32(gained)/2*threatFactor(s)))
	}
}

// Energize has a spell give a unit mana, rage or energy, and logs it.
func Energize(tx *world.Tx, caster, target *world.Unit, s *content.Spell, power content.Power, amount uint32) {
	if power < content.PowerCount && target.Alive() && target.Uint(field.UnitMaxPower+field.Index(power)) > 0 {
		show(tx, target, &packet.EnergizeLog{Target: target.GUID, Caster: caster.GUID, Spell: s.ID, Power: uint32(power), Amount: amount})
		combat.AddPower(target, power, float32(amount))
	}
}

func threatFactor(s *content.Spell) float32 {
	if s.Threat != nil {
		return s.Threat.Multiplier
	}
	return 1
}

func threatOf(u *world.Unit, s *content.Spell, amount float32) float32 {
	return combat.Threat(u, s.School, u.Modified(s, content.AspectThreat, amount))
}
