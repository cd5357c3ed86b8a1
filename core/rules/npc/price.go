package npc

import (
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

// Price returns what a creature charges a player for something with a list price: a tenth less,
// to the nearest copper, if its faction honours the player.
func Price(tx *world.Tx, p *world.Player, c *world.Creature, list uint64) uint64 {
	if reputation.RankWith(tx, p, FactionOf(tx, c)) >= reputation.Honored {
		return (list*9 + 5) / 10
	}
	return list
}
