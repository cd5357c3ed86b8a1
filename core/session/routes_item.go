package session

import (
	"context"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/world"
)

func itemRoutes(r routes, c Config) {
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
	playing(r, c.Gifts.Wrap)
	playing(r, func(ctx context.Context, h *world.Handle, req *packet.OpenItem) error {
		return c.Gifts.Open(ctx, h, req, loot.OpenContainer)
	})
}
