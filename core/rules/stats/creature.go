package stats

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// Refresh brings the figures of a player or a creature up to date with its auras.
func Refresh(tx *world.Tx, u *world.Unit) {
	if p := u.AsPlayer(); p != nil {
		Recompute(tx, p)
		return
	}
	c := u.AsCreature()
	if c.Base == nil {
		c.Base = baseOf(c)
	}
	recomputeCreature(tx, c)
}

// Rebase runs a function that sets a creature's own figures, and then puts its auras on top again.
func Rebase(tx *world.Tx, c *world.Creature, set func()) {
	if c.Base == nil {
		set()
		return
	}
	share := float64(c.Uint(field.UnitHealth)) / float64(c.Uint(field.UnitMaxHealth))
	auras := c.Auras
	c.Auras = world.Auras{}
	recomputeCreature(tx, c)
	c.Auras = auras
	set()
	c.Base = baseOf(c)
	recomputeCreature(tx, c)
	if c.Alive() {
		c.SetHealth(max(uint32(share*float64(c.Uint(field.UnitMaxHealth))), 1))
	}
}

func baseOf(c *world.Creature) *world.CreatureBase {
	b := &world.CreatureBase{
		Health: c.Int(field.UnitMaxHealth), Mana: c.Int(field.UnitMaxPower),
		Damage: [2]float32{c.Float(field.UnitMinDamage), c.Float(field.UnitMaxDamage)},
	}
	for i := range b.Stats {
		b.Stats[i] = Stat(&c.Unit, i)
	}
	for i := range b.Resistances {
		b.Resistances[i] = c.Int(field.UnitResistances + field.Index(i))
	}
	for i := range b.Delays {
		b.Delays[i] = c.Uint(field.UnitBaseAttackTime + field.Index(i))
	}
	return b
}

// recomputeCreature counts only what auras add to an attribute, since the base already holds what its own give.
func recomputeCreature(tx *world.Tx, c *world.Creature) {
	// Attack power makes three tenths of a creature's damage, and its weapon six.
	const powerShare, disarmedShare, powerPerStrength = 0.3, 0.4, 2
	u, base := &c.Unit, c.Base
	var gained [content.StatCount]int32
	for stat, own := range base.Stats {
		gained[stat] = statOf(u, stat, own, 0) - own
		c.SetInt(field.UnitStats+field.Index(stat), own+gained[stat])
	}
	for school, own := range base.Resistances {
		var fromAgility int32
		if school == int(content.Physical) {
			fromAgility = gained[content.Agility] * armorPerAgility
		}
		c.SetInt(field.UnitResistances+field.Index(school), resistanceOf(u, school, own, fromAgility))
	}
	setHealthPool(u, base.Health+gained[content.Stamina]*healthPerStamina)
	if base.Mana > 0 {
		setPowerPool(u, int(content.Mana), base.Mana+gained[content.Intellect]*manaPerIntellect)
	}
	for h, delay := range base.Delays {
		c.SetUint(field.UnitBaseAttackTime+field.Index(h), uint32(float32(delay)*Slowness(u, world.Hand(h))))
	}
	setCasting(u)

	usual := max(cmp.Or(base.AttackPower, tx.Content().CreatureStats(c.Template.Class, c.Level()).AttackPower), 1)
	setAttackPower(u, world.MainHand, usual+gained[content.Strength]*powerPerStrength)
	physical := world.Among(content.Physical.Bit())
	factor := cmp.Or(base.Mood, 1) * c.Auras.Factor(content.AuraDamageDonePercent, physical)
	if c.Has(field.UnitFlags, world.UnitDisarmed) && c.Uint(field.UnitVirtualItemDisplay) != 0 {
		factor *= disarmedShare
	}
	for i, own := range base.Damage {
		own *= 1 + powerShare*(AttackPower(u, world.MainHand)/float32(usual)-1)
		c.SetFloat(field.UnitMinDamage+field.Index(i), max(own+c.Auras.Sum(content.AuraDamageDone, physical), 0)*factor)
	}
}
