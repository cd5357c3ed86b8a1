package session

import "github.com/castellan-server/castellan/core/rules/item"

func itemRoutes(r routes, _ Config) {
	lookup(r, item.Describe)
	lookup(r, item.Name)
	lookup(r, item.Page)
	inWorld(r, item.Swap)
	inWorld(r, item.SwapOwn)
	inWorld(r, item.Split)
	inWorld(r, item.Equip)
	inWorld(r, item.EquipInSlot)
	inWorld(r, item.StoreInBag)
	inWorld(r, item.Bank)
	inWorld(r, item.Unbank)
	inWorld(r, item.Destroy)
	inWorld(r, item.Read)
	inWorld(r, item.SetAmmo)
}
