package session

import (
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/pet"
)

func petRoutes(r routes, c Config) {
	inWorld(r, pet.Name)
	inWorld(r, pet.ShowBar)
	inWorld(r, pet.SetButtons)
	inWorld(r, pet.SetAutocast)
	inWorld(r, c.Pets.Act)
	inWorld(r, c.Pets.Cast)
	inWorld(r, c.Pets.StopAttack)
	inWorld(r, c.Pets.CancelAura)
	inWorld(r, c.Pets.Rename)
	inWorld(r, c.Pets.Abandon)
	inWorld(r, c.Pets.Untrain)
	inWorld(r, move.SetMover)

	inWorld(r, pet.BrowseStable)
	inWorld(r, pet.BuyStableSlot)
	inWorld(r, c.Pets.Stable)
	inWorld(r, c.Pets.Unstable)
	inWorld(r, c.Pets.Swap)
}
