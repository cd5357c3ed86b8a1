package item

import (
	"slices"

	"github.com/castellan-server/castellan/core/world"
)

// Wear takes durability from the player's items, as soon as its goods are free to change.
// loss says how many points each loses.
func Wear(tx *world.Tx, p *world.Player, loss func(*world.Item) uint32) {
	if !tx.Settings().Wear {
		return
	}
	p.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		d := Edit(tx, p)
		for i := range d.goods.Items {
			if it := &d.goods.Items[i]; it.Flags&world.ItemWrapped == 0 {
				it.Durability -= min(loss(it), it.Durability)
			}
		}
		d.Apply(tx)
	})
}

// Strip destroys all that a player wears and carries, and returns how many stacks that was. The player must not be held.
func Strip(tx *world.Tx, p *world.Player) int {
	d, had := Edit(tx, p), len(p.Goods.Items)
	d.goods.Items = slices.DeleteFunc(d.goods.Items, func(it world.Item) bool { return !it.Place.Banked() })
	d.Apply(tx)
	return had - len(p.Goods.Items)
}
