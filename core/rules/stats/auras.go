package stats

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// statOf returns an attribute with a unit's auras, from its own and what its equipment adds.
func statOf(u *world.Unit, stat int, own, worn int32) int32 {
	flat := float32(own)*u.Auras.Factor(content.AuraBaseStatPercent, world.For(stat)) + float32(worn) + u.Auras.Sum(content.AuraStat, world.For(stat))
	return max(int32(flat*u.Auras.Factor(content.AuraStatPercent, world.For(stat))), 0)
}

// resistanceOf returns armour or a resistance with a unit's auras. Those on the base pass over what agility adds.
func resistanceOf(u *world.Unit, school int, base, fromAgility int32) int32 {
	its := world.Among(content.School(school).Bit())
	least, most := u.Auras.Extremes(content.AuraResistanceExclusive, its)
	total := (float32(base)+u.Auras.Sum(content.AuraBaseResistance, its))*u.Auras.Factor(content.AuraBaseResistancePercent, its) +
		float32(fromAgility) + u.Auras.Sum(content.AuraResistance, its) + least + most +
		u.Auras.Sum(content.AuraResistanceFromIntellect, its)*float32(Stat(u, int(content.Intellect)))/100
	return max(int32(total*u.Auras.Factor(content.AuraResistancePercent, its)), 0)
}

// Stat returns one of a unit's five attributes.
func Stat(u *world.Unit, stat int) int32 { return u.Int(field.UnitStats + field.Index(stat)) }

func setHealthPool(u *world.Unit, base int32) {
	most := (float32(base) + u.Auras.Sum(content.AuraHealth)) * u.Auras.Factor(content.AuraHealthPercent)
	setPool(u, field.UnitHealth, field.UnitMaxHealth, max(int32(most), 1))
}

func setPowerPool(u *world.Unit, power int, base int32) {
	if base > 0 {
		base = max(int32((float32(base)+u.Auras.Sum(content.AuraPower, world.For(power)))*u.Auras.Factor(content.AuraPowerPercent, world.For(power))), 0)
	}
	setPool(u, field.UnitPower+field.Index(power), field.UnitMaxPower+field.Index(power), base)
}

func setPool(u *world.Unit, now, limit field.Index, most int32) {
	if u.Int(limit) != most {
		u.SetInt(limit, most)
		u.Touch(now) // others see health as a share of the limit
	}
	u.SetUint(now, min(u.Uint(now), uint32(most)))
}

// slowness returns the factor that some kinds of haste put on a time. A gain of a quarter and a loss of a quarter cancel out.
func slowness(u *world.Unit, kinds ...content.AuraKind) float32 {
	factor := float32(1)
	for _, kind := range kinds {
		for e := range u.Auras.Of(kind) {
			if haste := e.Amount() / 100; haste > 0 {
				factor /= 1 + haste
			} else {
				factor *= 1 - haste
			}
		}
	}
	return factor
}

// Slowness returns the factor that a unit's auras put on the time between the attacks of a hand.
func Slowness(u *world.Unit, h world.Hand) float32 {
	if h == world.RangedHand {
		return slowness(u, content.AuraAttackSpeed, content.AuraRangedHaste, content.AuraAmmoHaste)
	}
	return slowness(u, content.AuraAttackSpeed, content.AuraMeleeHaste)
}

// setAttackPower shows a unit's attack power as the client wants it: the base, the gains and the losses, and a multiplier.
func setAttackPower(u *world.Unit, h world.Hand, base int32) {
	at, flat, percent := field.UnitAttackPower, content.AuraAttackPower, content.AuraAttackPowerPercent
	if h == world.RangedHand {
		at, flat, percent = field.UnitRangedAttackPower, content.AuraRangedAttackPower, content.AuraRangedAttackPowerPercent
	}
	losses, gains := u.Auras.Split(flat)
	u.SetInt(at, base)
	u.SetUint(at+1, uint32(uint16(int16(gains)))|uint32(uint16(int16(losses)))<<16)
	u.SetFloat(at+2, u.Auras.Factor(percent)-1)
}

// AttackPower returns a unit's attack power with a hand.
func AttackPower(u *world.Unit, h world.Hand) float32 {
	at := field.UnitAttackPower
	if h == world.RangedHand {
		at = field.UnitRangedAttackPower
	}
	changes := u.Uint(at + 1)
	return max(float32(u.Int(at)+int32(int16(changes))+int32(int16(changes>>16))), 0) * (1 + u.Float(at+2))
}

// With picks the effects that work with any weapon, or with this one, which may be nil.
func With(weapon *world.Item) world.Filter {
	return func(e world.AuraEffect) bool {
		if weapon == nil {
			return e.Of.Spell.ItemClass != int32(content.ItemWeapon)
		}
		return e.Of.Spell.ItemClass != int32(content.ItemWeapon) || e.Of.Spell.Suits(weapon.Template)
	}
}

// SpellPower returns what a unit adds to the damage of a school.
func SpellPower(u *world.Unit, school content.School) float32 {
	its := world.Among(school.Bit())
	return u.Auras.Sum(content.AuraDamageDone, its, With(nil)) +
		u.Auras.Sum(content.AuraSpellDamageFromSpirit, its)*float32(Stat(u, int(content.Spirit)))/100
}

// HealingPower returns what a unit adds to its healing.
func HealingPower(u *world.Unit) float32 {
	return u.Auras.Sum(content.AuraHealingDone) + u.Auras.Sum(content.AuraHealingFromSpirit)*float32(Stat(u, int(content.Spirit)))/100
}

// spellCrit gives each casting class its base chance, and the intellect for one per cent more as a constant and a multiple of level.
var spellCrit = map[content.Class]struct{ base, constant, perLevel float32 }{
	content.Paladin: {3.70, 14.77, 0.65}, content.Priest: {2.97, 10.03, 0.82}, content.Shaman: {3.54, 11.51, 0.80},
	content.Mage: {3.70, 14.77, 0.65}, content.Warlock: {3.18, 11.30, 0.82}, content.Druid: {3.33, 12.41, 0.79},
}

// SpellCrit returns a unit's chance, in per cent, that a spell of a school is critical.
func SpellCrit(u *world.Unit, school content.School) float32 {
	const creatureChance, plainPerLevel = 5, 10
	chance := float32(creatureChance)
	if p := u.AsPlayer(); p != nil {
		figures, casts := spellCrit[p.Class]
		if !casts {
			figures.perLevel = plainPerLevel
		}
		chance = figures.base + float32(Stat(u, int(content.Intellect)))/(figures.constant+figures.perLevel*float32(u.Level()))
	}
	return chance + u.Auras.Sum(content.AuraSpellCrit) + u.Auras.Sum(content.AuraSchoolCrit, world.Among(school.Bit()))
}

// setCasting shows the client what it needs to work out costs and cast times.
func setCasting(u *world.Unit) {
	u.SetFloat(field.UnitModCastSpeed, slowness(u, content.AuraCastSpeed))
	for school := range content.SchoolCount {
		its := world.Among(school.Bit())
		u.SetInt(field.UnitPowerCostModifier+field.Index(school), int32(u.Auras.Sum(content.AuraCost, its)))
		u.SetFloat(field.UnitPowerCostMultiplier+field.Index(school), u.Auras.Sum(content.AuraCostPercent, its)/100)
	}
}

// showSchools fills the lines of a player's sheet that say what its auras add in each school.
func showSchools(p *world.Player) {
	for school := range content.SchoolCount {
		its, i := world.Among(school.Bit()), field.Index(school)
		losses, gains := p.Auras.Split(content.AuraResistance, its)
		_, exclusive := p.Auras.Extremes(content.AuraResistanceExclusive, its)
		p.SetInt(field.PlayerPositiveResistances+i, int32(gains+exclusive))
		p.SetInt(field.PlayerNegativeResistances+i, int32(losses))
		losses, _ = p.Auras.Split(content.AuraDamageDone, its, With(nil))
		p.SetInt(field.PlayerModDamageDonePositive+i, int32(SpellPower(&p.Unit, school)-losses))
		p.SetInt(field.PlayerModDamageDoneNegative+i, int32(losses))
		p.SetFloat(field.PlayerModDamageDonePercent+i, p.Auras.Factor(content.AuraDamageDonePercent, its, With(nil)))
	}
}

func setSkillBonuses(p *world.Player) {
	for slot := range world.SkillSlots {
		var passing, lasting float32
		if id := p.SkillAt(slot).ID; id != 0 && p.Auras.Has(content.AuraSkill, content.AuraSkillTalent) {
			passing, lasting = p.Auras.Sum(content.AuraSkill, world.For(id)), p.Auras.Sum(content.AuraSkillTalent, world.For(id))
		}
		p.SetSkillBonus(slot, int16(passing), int16(lasting))
	}
}
