package npc

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// FactionOf returns the faction that a creature belongs to, or zero.
func FactionOf(tx *world.Tx, c *world.Creature) uint32 {
	if template := tx.Content().FactionTemplates[c.Uint(field.UnitFactionTemplate)]; template != nil {
		return template.Faction
	}
	return 0
}

// atWar lists the factions that favour a rank: those of the eight peoples, and the two of Alterac Valley.
var atWar = []uint32{47, 54, 69, 72, 730, 68, 76, 81, 530, 729}

// Price returns what a creature charges a player for something with a list price, to the nearest copper: a tenth
// less if its faction honours the player, and another tenth from the third honour rank on.
func Price(tx *world.Tx, p *world.Player, c *world.Creature, list uint64) uint64 {
	return discounted(tx, p, c, list, [...]uint64{3: 10, 4: 10}[min(p.Rank(), 4)])
}

// Fare is Price for a flight, for which the second rank takes off a twentieth, and the fourth a tenth.
func Fare(tx *world.Tx, p *world.Player, c *world.Creature, list uint64) uint64 {
	return discounted(tx, p, c, list, [...]uint64{2: 5, 3: 5, 4: 10}[min(p.Rank(), 4)])
}

func discounted(tx *world.Tx, p *world.Player, c *world.Creature, list, forRank uint64) uint64 {
	percent, faction := uint64(100), FactionOf(tx, c)
	if reputation.RankWith(tx, p, faction) >= reputation.Honored {
		percent -= 10
	}
	if slices.Contains(atWar, faction) {
		percent -= forRank
	}
	return (list*percent + 50) / 100
}
