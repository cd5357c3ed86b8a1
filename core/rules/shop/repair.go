package shop

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

// Repair mends one item, or all that the player has with it, as far as its money goes.
func Repair(tx *world.Tx, p *world.Player, req *packet.RepairItem) {
	smith := npc.Approach(tx, p, req.Smith, world.ServiceRepair)
	if smith == nil {
		return
	}
	d := item.Edit(tx, p)
	items := d.Goods().Items
	for i := range items {
		it := &items[i]
		whole := it.Template.MaxDurability
		if it.Durability >= whole || it.Place.Banked() || it.Place.Sold() || req.Item != 0 && req.Item != it.GUID() {
			continue
		}
		cost := npc.Price(tx, p, smith, uint64(tx.Content().RepairCost(it.Template, whole-it.Durability)))
		if d.Pay(max(cost, 1)) == nil {
			it.Durability = whole
		}
	}
	d.Apply(tx)
}
