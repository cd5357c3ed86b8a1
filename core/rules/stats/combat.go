package stats

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

const (
	unarmedDelay           = 2000 // milliseconds
	unarmedMin, unarmedMax = 1, 2
	offHandShare           = 0.5
	baseParryAndBlock      = 5    // per cent
	chancePerSkillPoint    = 0.04 // per cent, for each point above or below the level's cap
)

// PowerPerDPS is the attack power that adds one damage a second.
const PowerPerDPS = 14

// power gives attack power as multiples of level, strength and agility, and a constant.
type power struct{ level, strength, agility, constant int32 }

// slope is the agility that gives one per cent, at level 1 and at level 60.
type slope struct{ first, last float32 }

type classFigures struct {
	melee, ranged power
	crit, dodge   slope
	baseChance    float32 // per cent, to crit and to dodge
}

var (
	casterMelee, plainRanged = power{0, 1, 0, -10}, power{0, 0, 1, -10}
	hybridSlope              = slope{4.6, 20}

	classes = map[content.Class]classFigures{
		content.Warrior: {power{3, 2, 0, -20}, power{1, 0, 1, -10}, slope{3.9, 20}, slope{3.9, 20}, 0},
		content.Paladin: {power{3, 2, 0, -20}, plainRanged, hybridSlope, hybridSlope, 0.7},
		content.Hunter:  {power{2, 1, 1, -20}, power{2, 0, 2, -10}, slope{3.5, 53}, slope{1.8, 26.5}, 0},
		content.Rogue:   {power{2, 1, 1, -20}, power{1, 0, 1, -10}, slope{2.2, 29}, slope{1.1, 14.5}, 0},
		content.Priest:  {casterMelee, plainRanged, slope{11, 20}, slope{11, 20}, 3},
		content.Shaman:  {power{2, 2, 0, -20}, plainRanged, hybridSlope, hybridSlope, 1.7},
		content.Mage:    {casterMelee, plainRanged, slope{12.9, 20}, slope{12.9, 20}, 3.2},
		content.Warlock: {casterMelee, plainRanged, slope{8.4, 20}, slope{8.4, 20}, 2},
		content.Druid:   {power{0, 2, 0, -20}, plainRanged, hybridSlope, hybridSlope, 0.9},
	}
)

func (w power) of(level uint8, strength, agility int32) int32 {
	return max(w.level*int32(level)+w.strength*strength+w.agility*agility+w.constant, 0)
}

func (s slope) percent(level uint8, agility int32) float32 {
	return float32(agility) / (s.first + (s.last-s.first)*(float32(level)-1)/59)
}

// Weapon returns the usable weapon in an equipment slot, or nil.
func Weapon(p *world.Player, slot uint8) *world.Item {
	if p.Form().Feral() || slot == world.SlotMainHand && p.Has(field.UnitFlags, world.UnitDisarmed) {
		return nil
	}
	if it := p.Goods.At(world.Own(slot)); it != nil && it.Template.Class == content.ItemWeapon && !it.Broken() {
		return it
	}
	return nil
}

// WeaponOf returns a unit's usable weapon in a hand. A creature has none.
func WeaponOf(u *world.Unit, h world.Hand) *world.Item {
	if p := u.AsPlayer(); p != nil {
		return Weapon(p, h.Slot())
	}
	return nil
}

// WeaponSkill returns the player's skill with what it has in a weapon slot.
func WeaponSkill(p *world.Player, slot uint8) uint16 {
	switch weapon := Weapon(p, slot); {
	case p.Form().Feral():
		return p.SkillCap()
	case weapon != nil && weapon.Template.Skill() != 0:
		return p.SkillValue(weapon.Template.Skill())
	case slot == world.SlotMainHand:
		return p.SkillValue(content.SkillUnarmed)
	}
	return 0
}

// Pace returns the seconds between a hand's attacks, before haste.
func Pace(u *world.Unit, h world.Hand) float32 {
	const cat, bear = 1, 2.5
	switch weapon := WeaponOf(u, h); {
	case u.AsPlayer() == nil:
		return float32(u.Uint(field.UnitBaseAttackTime+field.Index(h))) / Slowness(u, h) / 1000
	case weapon != nil:
		return float32(weapon.Template.Delay) / 1000
	case u.Form() == content.FormCat:
		return cat
	case u.Form().Feral():
		return bear
	}
	return unarmedDelay / 1000
}

// standardPace is the Pace by which some abilities count attack power, so that a slow weapon gains no more from it.
func standardPace(weapon *world.Item, h world.Hand) float32 {
	const dagger = 15
	switch {
	case h == world.RangedHand:
		return 2.8
	case weapon != nil && weapon.Template.Worn == content.WornTwoHands:
		return 3.3
	case weapon != nil && weapon.Template.Subclass == dagger:
		return 1.7
	}
	return 2.4
}

// DamageFactor returns what a unit's auras multiply the damage of a hand by.
func DamageFactor(u *world.Unit, h world.Hand, school content.School) float32 {
	factor := u.Auras.Factor(content.AuraDamageDonePercent, world.Among(school.Bit()), With(WeaponOf(u, h)))
	if h == world.OffHand {
		factor *= offHandShare * u.Auras.Factor(content.AuraOffHandPercent)
	}
	return factor
}

// Damage returns the least and the most that a hand does.
func Damage(catalog *content.Catalog, u *world.Unit, h world.Hand, standardised bool) (least, most float32) {
	const clawsMin, clawsMax, topLevel = 0.85, 1.25, 60
	p := u.AsPlayer()
	if p == nil {
		return u.Float(field.UnitMinDamage), u.Float(field.UnitMaxDamage)
	}
	weapon, pace, school := Weapon(p, h.Slot()), Pace(u, h), content.Physical
	var extra float32
	switch least, most = unarmedMin, unarmedMax; {
	case weapon != nil:
		least, most = weapon.Template.Damage[0].Min, weapon.Template.Damage[0].Max
		school = min(content.School(weapon.Template.Damage[0].School), content.SchoolCount-1)
		eachEnchantment(catalog, weapon, enchantDamage, func(_ uint32, amount int32) { extra += float32(amount) })
		eachEnchantment(catalog, weapon, enchantPerSecond, func(_ uint32, amount int32) { extra += float32(amount) * pace })
	case h == world.OffHand:
		return 0, 0
	case p.Form().Feral():
		level := float32(min(p.Level(), topLevel))
		least, most = level*clawsMin*pace, level*clawsMax*pace
	}
	if standardised && !p.Form().Feral() {
		pace = standardPace(weapon, h)
	}
	if school == content.Physical { // a wand gains nothing from attack power
		extra += AttackPower(u, h)/PowerPerDPS*pace + p.Auras.Sum(content.AuraDamageDone, world.Among(school.Bit()), With(weapon))
	}
	if h == world.RangedHand {
		extra += ammoDPS(catalog, p) * pace
	}
	factor := DamageFactor(u, h, school)
	if h == world.MainHand {
		factor /= 1 + u.Magic.Hurried
	}
	return max(least+extra, 0) * factor, max(most+extra, 0) * factor
}

func setAttacks(catalog *content.Catalog, p *world.Player, strength, agility int32) {
	u, figures := &p.Unit, classes[p.Class]
	if p.Form() == content.FormCat {
		figures.melee.agility = 1
	}
	setAttackPower(u, world.MainHand, figures.melee.of(p.Level(), strength, agility))
	setAttackPower(u, world.RangedHand, figures.ranged.of(p.Level(), strength, agility))
	for h, damage := range [...]field.Index{field.UnitMinDamage, field.UnitMinOffhandDamage, field.UnitMinRangedDamage} {
		least, most := Damage(catalog, u, world.Hand(h), false)
		p.SetUint(field.UnitBaseAttackTime+field.Index(h), uint32(math.Round(float64(1000*Pace(u, world.Hand(h))*Slowness(u, world.Hand(h))))))
		p.SetFloat(damage, least)
		p.SetFloat(damage+1, most)
	}
}

// ammoDPS is what the chosen ammunition adds.
func ammoDPS(catalog *content.Catalog, p *world.Player) float32 {
	if ammo := Ammo(catalog, p); ammo != nil {
		return (ammo.Damage[0].Min + ammo.Damage[0].Max) / 2
	}
	return 0
}

// Ammo returns the chosen ammunition, if the ranged weapon fires that kind.
func Ammo(catalog *content.Catalog, p *world.Player) *content.Item {
	const bow, gun, crossbow, arrow, bullet = 2, 3, 18, 2, 3
	ammo, weapon := catalog.ItemTemplates[p.Uint(field.PlayerAmmoID)], Weapon(p, world.SlotRanged)
	if ammo == nil || weapon == nil {
		return nil
	}
	if kind := weapon.Template.Subclass; (kind == bow || kind == crossbow) && ammo.Subclass == arrow || kind == gun && ammo.Subclass == bullet {
		return ammo
	}
	return nil
}

func setChances(p *world.Player, agility int32) {
	figures := classes[p.Class]
	set := func(i field.Index, able bool, percent float32, skill uint16) {
		if percent += (float32(skill) - float32(p.SkillCap())) * chancePerSkillPoint; !able {
			percent = 0
		}
		p.SetFloat(i, max(percent, 0))
	}
	crit, defense := figures.baseChance+figures.crit.percent(p.Level(), agility), p.SkillValue(content.SkillDefense)
	set(field.PlayerCritPercentage, true, crit+p.Auras.Sum(content.AuraCrit, With(Weapon(p, world.SlotMainHand))), WeaponSkill(p, world.SlotMainHand))
	set(field.PlayerRangedCritPercentage, true, crit+p.Auras.Sum(content.AuraCrit, With(Weapon(p, world.SlotRanged))), WeaponSkill(p, world.SlotRanged))
	set(field.PlayerDodgePercentage, true, figures.baseChance+figures.dodge.percent(p.Level(), agility)+p.Auras.Sum(content.AuraDodge), defense)
	set(field.PlayerParryPercentage, p.Aptitudes.Parry, baseParryAndBlock+p.Auras.Sum(content.AuraParry), defense)
	set(field.PlayerBlockPercentage, p.Aptitudes.Block, baseParryAndBlock+p.Auras.Sum(content.AuraBlock), defense)
}
