package edit

import (
	"context"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/shop"
	"github.com/castellan-server/castellan/core/store"
)

// AddWare has every creature of a kind sell an item, at the end of its own list. The ware gives List, Entry,
// Most and Restock. Flags are only stored.
func (e *Editor) AddWare(ctx context.Context, w content.Ware, flags uint32) (*content.Ware, error) {
	return &w, e.alone(ctx, func(catalog *content.Catalog) error {
		vendor, err := CreatureTemplate(catalog, w.List)
		if err != nil {
			return err
		}
		if w.Item = catalog.ItemTemplates[w.Entry]; w.Item == nil {
			return refuse(Missing, "There is no item %d. Search with: lookup item PART", w.Entry)
		}
		own := catalog.OwnWares[w.List]
		switch all := slices.Concat(own, catalog.SharedWares[vendor.WareList]); {
		case (w.Most == 0) != (w.Restock == 0):
			return refuse(Invalid, "A limited ware needs both a count and a time to restock, and any other needs neither.")
		case slices.ContainsFunc(all, ofItem(w.Entry)):
			return refuse(Exists, "%s sells %s already.", vendor.Name, w.Item.Name)
		case len(all) >= shop.MostWares:
			return refuse(Invalid, "%s has %d wares, and the client shows no more.", vendor.Name, len(all))
		}
		if w.Slot = 1; len(own) > 0 {
			w.Slot = max(own[len(own)-1].Slot+1, own[len(own)-1].Slot)
		}
		return e.commit(ctx, catalog.WithWares(w.List, append(slices.Clip(own), &w)), func(tx *store.Tx) error {
			return insert(ctx, tx, "npc_vendor", row{"entry": w.List, "slot": w.Slot, "item": w.Entry, "maxcount": w.Most, "incrtime": w.Restock, "itemflags": flags})
		})
	})
}

// DeleteWare takes an item off the own list of a kind of creature.
func (e *Editor) DeleteWare(ctx context.Context, creature, item uint32) (w *content.Ware, err error) {
	err = e.alone(ctx, func(catalog *content.Catalog) error {
		vendor, err := CreatureTemplate(catalog, creature)
		if err != nil {
			return err
		}
		own := catalog.OwnWares[vendor.ID]
		at := slices.IndexFunc(own, ofItem(item))
		switch {
		case at >= 0:
		case slices.ContainsFunc(catalog.SharedWares[vendor.WareList], ofItem(item)):
			return refuse(Invalid, "%s sells item %d from list %d of npc_vendor_template, which other vendors may share.", vendor.Name, item, vendor.WareList)
		default:
			return refuse(Missing, "%s does not sell item %d.", vendor.Name, item)
		}
		w = own[at]
		return e.commit(ctx, catalog.WithWares(vendor.ID, slices.Delete(slices.Clone(own), at, at+1)), func(tx *store.Tx) error {
			_, err := erase(ctx, tx, "npc_vendor", row{"entry": vendor.ID, "item": item})
			return err
		})
	})
	return w, err
}

func ofItem(entry uint32) func(*content.Ware) bool {
	return func(w *content.Ware) bool { return w.Entry == entry }
}
