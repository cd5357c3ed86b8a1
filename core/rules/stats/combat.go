package stats

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

const (
	unarmedDelay           = 2000 // milliseconds
	unarmedMin, unarmedMax = 1, 2
	powerPerDPS            = 14 // attack power that adds one damage a second
	offHandShare           = 0.5
	baseParryAndBlock      = 5    // per cent
	chancePerSkillPoint    = 0.04 // per cent, for each point above or below the level's cap
)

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
	if it := p.Goods.At(world.Own(slot)); it != nil && it.Template.Class == content.ItemWeapon && !it.Broken() {
		return it
	}
	return nil
}

// WeaponSkill returns the player's skill with what it has in a weapon slot.
func WeaponSkill(p *world.Player, slot uint8) uint16 {
	switch weapon := Weapon(p, slot); {
	case weapon != nil && weapon.Template.Skill() != 0:
		return p.Skill(weapon.Template.Skill()).Value
	case slot == world.SlotMainHand:
		return p.Skill(content.SkillUnarmed).Value
	}
	return 0
}

func setAttacks(catalog *content.Catalog, p *world.Player, strength, agility int32) {
	figures := classes[p.Class]
	melee, ranged := figures.melee.of(p.Level(), strength, agility), figures.ranged.of(p.Level(), strength, agility)
	p.SetInt(field.UnitAttackPower, melee)
	p.SetInt(field.UnitRangedAttackPower, ranged)

	set := func(slot uint8, time, damage field.Index, dps, share float32) {
		delay, least, most := uint32(unarmedDelay), float32(unarmedMin), float32(unarmedMax)
		var extra float32
		if weapon := Weapon(p, slot); weapon != nil {
			delay, least, most = weapon.Template.Delay, weapon.Template.Damage[0].Min, weapon.Template.Damage[0].Max
			eachEnchantment(catalog, weapon, enchantDamage, func(_ uint32, amount int32) { extra += float32(amount) })
		} else if slot == world.SlotOffHand {
			share = 0
		}
		extra += dps * float32(delay) / 1000
		p.SetUint(time, delay)
		p.SetFloat(damage, (least+extra)*share)
		p.SetFloat(damage+1, (most+extra)*share)
	}
	set(world.SlotMainHand, field.UnitBaseAttackTime, field.UnitMinDamage, float32(melee)/powerPerDPS, 1)
	set(world.SlotOffHand, field.UnitBaseAttackTime+1, field.UnitMinOffhandDamage, float32(melee)/powerPerDPS, offHandShare)
	set(world.SlotRanged, field.UnitRangedAttackTime, field.UnitMinRangedDamage, float32(ranged)/powerPerDPS+ammoDPS(catalog, p), 1)
}

// ammoDPS is what the chosen ammunition adds, if the ranged weapon fires that kind.
func ammoDPS(catalog *content.Catalog, p *world.Player) float32 {
	const bow, gun, crossbow, arrow, bullet = 2, 3, 18, 2, 3
	ammo, weapon := catalog.ItemTemplates[p.Uint(field.PlayerAmmoID)], Weapon(p, world.SlotRanged)
	if ammo == nil || weapon == nil {
		return 0
	}
	if kind := weapon.Template.Subclass; (kind == bow || kind == crossbow) && ammo.Subclass == arrow || kind == gun && ammo.Subclass == bullet {
		return (ammo.Damage[0].Min + ammo.Damage[0].Max) / 2
	}
	return 0
}

func setChances(p *world.Player, agility int32) {
	figures := classes[p.Class]
	set := func(i field.Index, able bool, percent float32, skill uint16) {
		if percent += (float32(skill) - float32(p.SkillCap())) * chancePerSkillPoint; !able {
			percent = 0
		}
		p.SetFloat(i, max(percent, 0))
	}
	crit, defense := figures.baseChance+figures.crit.percent(p.Level(), agility), p.Skill(content.SkillDefense).Value
	set(field.PlayerCritPercentage, true, crit, WeaponSkill(p, world.SlotMainHand))
	set(field.PlayerRangedCritPercentage, true, crit, WeaponSkill(p, world.SlotRanged))
	set(field.PlayerDodgePercentage, true, figures.baseChance+figures.dodge.percent(p.Level(), agility), defense)
	set(field.PlayerParryPercentage, p.Aptitudes.Parry, baseParryAndBlock, defense)
	set(field.PlayerBlockPercentage, p.Aptitudes.Block, baseParryAndBlock, defense)
}
