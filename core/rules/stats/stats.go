// Package stats works out a player's attributes and combat figures from its race, class, level,
// skills, equipment and auras, and what auras do to a creature's. Its functions run in the unit's map.
package stats

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

const (
	schools   = 7
	maxRage   = 1000 // the client shows a tenth
	maxEnergy = 100
	// The first points of stamina and intellect give one health or mana each; later ones give more.
	plainPoints, healthPerStamina, manaPerIntellect = 20, 10, 15
	armorPerAgility                                 = 2
)

// HealthFrom returns the health that an amount of stamina gives.
func HealthFrom(stamina int32) int32 {
	return min(stamina, plainPoints) + max(stamina-plainPoints, 0)*healthPerStamina
}

// ManaFrom returns the mana that an amount of intellect gives.
func ManaFrom(intellect int32) int32 {
	return min(intellect, plainPoints) + max(intellect-plainPoints, 0)*manaPerIntellect
}

// Recompute brings all of a player's figures up to date. Call it after anything that they depend on changes.
func Recompute(tx *world.Tx, p *world.Player) {
	base, worn := tx.Content().Starts[p.Breed()].At(p.Level()), bonusesOf(tx.Content(), p.Goods)

	u := &p.Unit
	var total [content.StatCount]int32
	for stat := range total {
		total[stat] = statOf(u, stat, base.Stats[stat], worn.stats[stat])
		losses, gains := p.Auras.Split(content.AuraStat, world.For(stat))
		factor := p.Auras.Factor(content.AuraStatPercent, world.For(stat))
		p.SetInt(field.UnitStats+field.Index(stat), total[stat])
		p.SetInt(field.PlayerPositiveStats+field.Index(stat), int32((gains+float32(max(worn.stats[stat], 0)))*factor))
		p.SetInt(field.PlayerNegativeStats+field.Index(stat), int32((losses+float32(min(worn.stats[stat], 0)))*factor))
	}
	fromAgility := [schools]int32{total[content.Agility] * armorPerAgility}
	for school, resistance := range worn.resistances {
		p.SetInt(field.UnitResistances+field.Index(school), resistanceOf(u, school, resistance, fromAgility[school]))
	}

	p.SetInt(field.UnitBaseHealth, base.Health)
	p.SetInt(field.UnitBaseMana, base.Mana)
	setHealthPool(u, base.Health+worn.health+HealthFrom(total[content.Stamina]))
	var pools [content.PowerCount]int32
	pools[content.Rage], pools[content.Energy] = maxRage, maxEnergy
	if base.Mana > 0 {
		pools[content.Mana] = max(base.Mana+worn.mana+ManaFrom(total[content.Intellect]), 0)
	}
	for power, most := range pools {
		setPowerPool(u, power, most)
	}

	setSkillBonuses(p)
	setCasting(u)
	showSchools(p)
	setAttacks(tx.Content(), p, total[content.Strength], total[content.Agility])
	setChances(p, total[content.Agility])
}

// Refill gives a living player full health, and any player full mana or energy.
func Refill(p *world.Player) {
	if p.Alive() {
		p.SetUint(field.UnitHealth, p.Uint(field.UnitMaxHealth))
	}
	if power := field.Index(p.Class.Power()); p.Class.Power() != content.Rage {
		p.SetUint(field.UnitPower+power, p.Uint(field.UnitMaxPower+power))
	}
}

// bonuses is what equipment adds.
type bonuses struct {
	stats        [content.StatCount]int32
	resistances  [schools]int32
	health, mana int32
}

// The kinds of enchantment effect that change figures directly.
const (
	enchantDamage     = 2
	enchantResistance = 4
	enchantStat       = 5
	enchantPerSecond  = 6 // damage, by the weapon's speed
)

func bonusesOf(catalog *content.Catalog, goods world.Goods) (b bonuses) {
	for i := range goods.Items {
		it := &goods.Items[i]
		if !it.Place.Worn() || it.Broken() {
			continue
		}
		for _, stat := range it.Template.Stats {
			b.add(uint32(stat.Kind), int32(stat.Value))
		}
		for school, resistance := range it.Template.WithArmor(it.Template.Armor) {
			b.resistances[school] += resistance
		}
		eachEnchantment(catalog, it, enchantStat, b.add)
		eachEnchantment(catalog, it, enchantResistance, func(school uint32, amount int32) { b.resistances[school%schools] += amount })
	}
	return b
}

// add takes a kind of bonus as item_template numbers them.
func (b *bonuses) add(kind uint32, amount int32) {
	byKind := [...]*int32{
		0: &b.mana, 1: &b.health, 3: &b.stats[content.Agility], 4: &b.stats[content.Strength],
		5: &b.stats[content.Intellect], 6: &b.stats[content.Spirit], 7: &b.stats[content.Stamina],
	}
	if int(kind) < len(byKind) && byKind[kind] != nil {
		*byKind[kind] += amount
	}
}

func eachEnchantment(catalog *content.Catalog, it *world.Item, kind uint32, apply func(argument uint32, amount int32)) {
	for _, on := range it.Enchantments {
		if enchantment := catalog.Enchantments[on.ID]; enchantment != nil {
			for _, effect := range enchantment.Effects {
				if effect.Kind == kind {
					apply(effect.Argument, effect.Amount)
				}
			}
		}
	}
}
