package loot

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// Draw rolls a table, which may be nil, and Offers the result. It returns that, for a caller who
// wants to keep what the player leaves.
func Draw(tx *world.Tx, p *world.Player, source packet.GUID, table *content.LootTable, money Purse, kind uint8) *world.Loot {
	from := tx.Object(source)
	if from == nil {
		from = &p.Object
	}
	l := Roll(tx, p, from, table, money)
	Offer(tx, p, source, l, kind)
	return l
}

// Offer opens a kind of loot window on loot that is the player's alone, however far away its source is:
// a skin, a pocket, a catch. If the source is one of the player's items, that is used up when the first
// thing is taken or the window closes, and what is left then goes into the bags as far as it fits.
func Offer(tx *world.Tx, p *world.Player, source packet.GUID, l *world.Loot, kind uint8) {
	closeWindow(tx, p)
	Show(tx, p, source, l, kind)
	if p.Windfall = (&world.Windfall{Loot: l}); source.IsItem() {
		p.Windfall.Price = source
	}
}

// claim returns a player's windfall, once its price is paid. It is void if the player has parted with that.
func claim(tx *world.Tx, p *world.Player) *world.Loot {
	w := p.Windfall
	if w.Price == 0 {
		return w.Loot
	}
	d, it := item.Edit(tx, p), p.Goods.ByGUID(w.Price)
	if it == nil || it.Place.Sold() {
		return nil
	}
	if _, err := d.Take(it.Place, 1); err != nil {
		return nil
	}
	w.Price = 0
	d.Apply(tx)
	return w.Loot
}

// settle ends a windfall whose window is closing.
func settle(tx *world.Tx, p *world.Player) {
	if l := claim(tx, p); l != nil && p.Looting.IsItem() {
		for slot, it := range l.Items {
			if it.Count > 0 {
				Take(tx, p, &packet.TakeLoot{Slot: uint8(slot)})
			}
		}
	}
	p.Windfall = nil
}
