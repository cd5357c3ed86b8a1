package item

import (
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Consign takes a whole stack that is to lie in a letter or an auction. It refuses what is not
// Tradable, is in the bank, or would not last.
func (d *Draft) Consign(guid packet.GUID) (world.Item, error) {
	it := d.goods.ByGUID(guid)
	if it == nil || it.Place.Banked() || !Tradable(d.tx.Content(), it) || it.Duration != 0 || it.Template.Flags&content.ItemConjured != 0 {
		return world.Item{}, refuse(packet.InventoryItemNotFound, it)
	}
	return d.Take(it.Place, it.Count)
}

// MayDeal reports whether the settings let a player pass goods to or from other players.
func MayDeal(tx *world.Tx, p *world.Player) bool {
	return p.Access == account.Player || tx.Settings().StaffTrades
}
