package session

import (
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/object"
)

func combatRoutes(r routes, _ Config) {
	inWorld(r, combat.StartAttack)
	inWorld(r, combat.StopAttack)

	inWorld(r, loot.OpenCorpse)
	inWorld(r, loot.Take)
	inWorld(r, loot.TakeMoney)
	inWorld(r, loot.Release)

	inWorld(r, object.Click)

	inWorld(r, death.Release)
	inWorld(r, death.Locate)
	inWorld(r, death.Reclaim)
	inWorld(r, death.AcceptLife)
}
