package battleground

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// A power-up is a trap with no radius, whose cooldown is this long. It is taken from as many yards.
	powerUpCooldown, powerUpReach = 3 * time.Second, 3
	powerUpReturns                = 3 * time.Minute
)

// PlacePowerUp puts one of speed, restoration and berserking at a position, and another each time that it has been taken.
func PlacePowerUp(tx *world.Tx, at content.Position) {
	kinds := [...]uint32{179871, 179904, 179905}
	if template := tx.Content().ObjectTemplates[kinds[tx.Dice().IntN(len(kinds))]]; template != nil {
		spawn.SummonObject(tx, template, at, 0, nil)
	}
}

func takePowerUp(e move.Stepped) {
	tx, p := e.Tx, e.Player
	if p.Battle.Match == 0 || !p.Alive() || p.InGMMode() {
		return
	}
	for _, g := range slices.Collect(tx.TrapsNear(p.Position(), world.InteractionRange)) {
		if m := g.Template.Mechanism(); m.Radius == 0 && m.Cooldown == powerUpCooldown && p.Reaches(&g.Object, powerUpReach) {
			object.Use(tx, &p.Unit, g)
			if object.Spend(tx, g); g.Spawn.Summoned {
				at := g.Position()
				tx.After(nil, powerUpReturns, func(tx *world.Tx) { PlacePowerUp(tx, at) })
			}
		}
	}
}
