package combat

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// CreatureRecoveryTick is how often a creature in a fight, or a player's minion, recovers.
const CreatureRecoveryTick = 5 * time.Second

// RegainMana gives a creature a tick's mana, unless it has just spent some.
func RegainMana(tx *world.Tx, c *world.Creature) {
	const ticks, perRootOfIntellect = float32(CreatureRecoveryTick) / float32(recoveryTick), 0.6
	if tx.Now().Sub(c.Magic.ManaSpent) < castingPause || c.Template.StaticFlags&content.CreatureNoRecovery != 0 {
		return
	}
	u, its := &c.Unit, world.For(content.Mana)
	mana := recovery[c.Template.Class].mana.of(u)*ticks*c.Auras.Factor(content.AuraPowerRegenPercent, its) + c.Auras.Sum(content.AuraPowerRegen, its) +
		perRootOfIntellect*float32(math.Sqrt(float64(max(stats.Stat(u, int(content.Intellect)), 1))))
	AddPower(u, content.Mana, mana*tx.Settings().RateMana)
}

// RegainHealth gives a player's minion a tick's health.
func RegainHealth(tx *world.Tx, c *world.Creature) {
	const times = 4 // what a player of its class gets in one of its own ticks
	c.SetHealth(c.Uint(field.UnitHealth) + times*uint32(recovery[c.Template.Class].health.of(&c.Unit)*tx.Settings().RateHealth))
}
