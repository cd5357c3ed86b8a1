package loot

import (
	"context"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// OpenContainer shows what is in a clam, a chest or the like. That is decided once, and saved with the character.
func OpenContainer(tx *world.Tx, p *world.Player, req *packet.OpenItem) {
	d := item.Edit(tx, p)
	it := d.Goods().At(world.Place(req.At))
	switch {
	case it == nil || !it.Place.Carried() || it.Template.Flags&content.ItemOpens == 0:
		p.Send(&packet.InventoryFailure{Result: packet.InventoryItemNotFound})
	case !p.Alive():
		p.Send(&packet.InventoryFailure{Result: packet.InventoryNotNow, Item: it.GUID()})
	case it.Template.Lock != 0 && it.Flags&world.ItemUnlocked == 0:
		p.Send(&packet.InventoryFailure{Result: packet.InventoryItemLocked, Item: it.GUID()})
	default:
		t, l := it.Template, p.Contents[it.ID]
		if !it.LootRolled {
			l, it.LootRolled = Roll(tx, p, &p.Object, tx.Content().ItemLoot[t.ID], Purse{t.LeastMoney, t.MostMoney}), true
			keep(p, it.ID, l)
			d.Apply(tx)
		} else if l == nil {
			l = new(world.Loot)
		}
		for i := range l.Items {
			if l.Items[i].ID == 0 { // as loaded
				l.Items[i] = item.Restore(tx, l.Items[i])
			}
		}
		Show(tx, p, it.GUID(), l, packet.OrdinaryLoot)
	}
}

func keep(p *world.Player, container uint32, l *world.Loot) {
	if p.Contents == nil {
		p.Contents = make(map[uint32]*world.Loot)
	}
	p.Contents[container] = l
}

// discardIfEmpty uses up a container that has been emptied.
func discardIfEmpty(tx *world.Tx, p *world.Player, guid packet.GUID) {
	it := p.Goods.ByGUID(guid)
	if it == nil || !p.Contents[it.ID].Empty() {
		return
	}
	d := item.Edit(tx, p)
	d.Goods().ByGUID(guid).LootRolled = false // for the rest of a stack
	if _, err := d.Take(it.Place, 1); err == nil {
		delete(p.Contents, it.ID)
		d.Apply(tx)
	}
}

// row is a row of item_loot. Entry zero stands for money.
type row struct {
	Container uint32 `db:"guid"`
	Entry     uint32 `db:"item_id"`
	Owner     uint32 `db:"owner_guid"`
	Amount    uint32 `db:"amount"`
	Property  int32  `db:"property"`
}

// Part returns what this package stores about a character: what is left in its opened containers.
func Part() save.Part { return &save.Table[row]{Name: "item_loot", Keys: 2, Load: load, Rows: rows} }

func load(ctx context.Context, from save.Source, p *world.Player) error {
	stored, err := store.Select[row](ctx, from.DB, `SELECT * FROM item_loot WHERE owner_guid = ? ORDER BY guid, item_id`, p.ID)
	for _, r := range stored {
		if p.Contents[r.Container] == nil {
			keep(p, r.Container, new(world.Loot))
		}
		if l, t := p.Contents[r.Container], from.Content.ItemTemplates[r.Entry]; r.Entry == 0 {
			l.Money = r.Amount
		} else if t != nil {
			l.Items = append(l.Items, world.Item{Template: t, Count: r.Amount, RandomProperty: int16(r.Property)})
		}
	}
	return err
}

func rows(p *world.Player) (all []row) {
	for _, container := range p.Goods.Items {
		l := p.Contents[container.ID]
		if l == nil || container.Place.Sold() {
			continue
		}
		if l.Money > 0 {
			all = append(all, row{Container: container.ID, Owner: p.ID, Amount: l.Money})
		}
		for _, it := range l.Items {
			// The table has one row for each kind of item.
			if at := slices.IndexFunc(all, func(r row) bool { return r.Container == container.ID && r.Entry == it.Template.ID }); at >= 0 {
				all[at].Amount += it.Count
			} else if it.Count > 0 {
				all = append(all, row{container.ID, it.Template.ID, p.ID, it.Count, int32(it.RandomProperty)})
			}
		}
	}
	return all
}
