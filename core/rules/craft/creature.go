package craft

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

func hasPockets(c *spell.Cast, _ int) packet.CastRefusal {
	const undeadOrHumanoid = 0x60
	switch victim := c.Tx.Object(c.Target).AsCreature(); {
	case victim == nil || c.Player() == nil || victim.Master() != nil:
		return packet.CastBadTargets
	case victim.Template.PocketLoot == 0 && victim.TypeBit()&undeadOrHumanoid == 0:
		return packet.CastTargetNoPockets
	}
	return packet.CastOK
}

// pickPocket fills a creature's pockets once in its life: with its table, and some copper by both levels.
func pickPocket(h *spell.Hit, _ int) {
	tx, p, victim := h.Tx, h.Player(), h.Target.AsCreature()
	if victim.Pockets == nil {
		victim.Pockets = loot.Roll(tx, p, &victim.Object, tx.Content().PocketLoot[victim.Template.PocketLoot], loot.Purse{})
		victim.Pockets.Money = 10 * (tx.Dice().Uint32N(uint32(victim.Level())/2+1) + tx.Dice().Uint32N(uint32(p.Level())/2+1))
	}
	loot.Offer(tx, p, victim.GUID, victim.Pockets, packet.SkillLoot)
}

// skinnable is the unit flag that has clients offer to skin a corpse.
const skinnable = 0x4000000

func markSkinnable(e combat.Killed) {
	if c := e.Victim.AsCreature(); c != nil && c.Master() == nil && e.Tx.Content().SkinningLoot[c.Template.SkinLoot] != nil {
		c.SetFlags(field.UnitFlags, skinnable, true)
	}
}

// toSkin returns the skill that a creature's hide takes.
func toSkin(c *world.Creature) int {
	if level := int(c.Level()); level < 20 {
		return max(level-10, 0) * 10
	}
	return int(c.Level()) * 5
}

func canSkin(c *spell.Cast, _ int) packet.CastRefusal {
	const mastery = 300
	p, beast := c.Player(), c.Tx.Object(c.Target).AsCreature()
	if p == nil || beast == nil {
		return packet.CastBadTargets
	}
	switch value := int(p.SkillValue(content.SkillSkinning)); {
	case !beast.Has(field.UnitFlags, skinnable):
		return packet.CastTargetUnskinnable
	case !beast.Loot.Empty():
		return packet.CastTargetNotLooted
	case value < toSkin(beast):
		return packet.CastLowCastLevel
	case c.Completing() && value < mastery && fumbles(c.Tx, value, toSkin(beast)):
		return packet.CastTryAgain
	}
	return packet.CastOK
}

// skin makes the hide the corpse's loot and the skinner's, so that what it leaves can be looted again.
func skin(h *spell.Hit, _ int) {
	tx, p, beast, times := h.Tx, h.Player(), h.Target.AsCreature(), float32(1)
	if beast.Template.Elite() {
		times = 2
	}
	beast.SetFlags(field.UnitFlags, skinnable, false)
	beast.SetTapper(p.GUID)
	beast.Loot = loot.Roll(tx, p, &beast.Object, tx.Content().SkinningLoot[beast.Template.SkinLoot], loot.Purse{})
	loot.Show(tx, p, beast.GUID, beast.Loot, packet.SkillLoot)
	gather(tx, p, content.SkillSkinning, uint16(toSkin(beast)), times)
}
