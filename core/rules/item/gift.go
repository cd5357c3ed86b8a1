package item

import (
	"context"
	"database/sql"
	"errors"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Gifts wraps and unwraps items. A gift is the item itself under another entry. Its own entry and flags wait in
// character_gifts, under the item's number, so that they follow it through trades, letters and auctions.
type Gifts struct {
	Keeper *save.Keeper
	DB     *store.DB // the characters database
}

// Wrap uses up a sheet of paper to make a gift of an item.
func (g Gifts) Wrap(ctx context.Context, h *world.Handle, req *packet.WrapItem) error {
	return g.transfer(ctx, h, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		d := Edit(tx, p)
		paper, it := d.goods.At(world.Place(req.Paper)), d.goods.At(world.Place(req.Item))
		if result := wrappable(tx, p, paper, it); result != packet.InventoryOK {
			Report(p, refuse(result, it, paper))
			return none, nil
		}
		inside := *it
		it.Template, it.Flags, it.GiftCreator = tx.Content().ItemTemplates[paper.Template.Gift], world.ItemWrapped, p.ID
		_, err := d.Take(paper.Place, 1)
		return save.Transfer{Drafts: []save.Draft{d}, Write: func(ctx context.Context, tx *store.Tx) error {
			return tx.Upsert(ctx, "character_gifts", []string{"item_guid"}, []string{"guid", "item_id", "flags"}, inside.ID, h.ID, inside.Template.ID, inside.Flags)
		}}, err
	})
}

func wrappable(tx *world.Tx, p *world.Player, paper, it *world.Item) packet.InventoryResult {
	switch {
	case paper == nil || it == nil || !paper.Place.Carried() || it.Place.Sold(),
		paper.Template.Flags&content.ItemWrapper == 0 || tx.Content().ItemTemplates[paper.Template.Gift] == nil:
		return packet.InventoryItemNotFound
	case it.Place.Banked() && !BankOpen(tx, p):
		return packet.InventoryTooFarFromBank
	case it == paper || it.Flags&world.ItemWrapped != 0:
		return packet.InventoryWrapWrapped
	case it.Template.IsBag():
		return packet.InventoryWrapBag
	case it.Place.Worn():
		return packet.InventoryWrapWorn
	case !Tradable(tx.Content(), it):
		return packet.InventoryWrapBound
	case it.Template.MaxStack > 1:
		return packet.InventoryWrapStack
	case it.Template.MaxOwned > 0:
		return packet.InventoryWrapUnique
	case !p.InWorld() || p.Magic.Casting != nil, // the cast may be the item's own, which has yet to use it up
		it.Duration != 0 || it.Template.Flags&content.ItemConjured != 0: // paper would make it last
		return packet.InventoryNotNow
	}
	return packet.InventoryOK
}

// Open unwraps a gift. Any other item is left to the given rule.
func (g Gifts) Open(ctx context.Context, h *world.Handle, req *packet.OpenItem, other func(*world.Tx, *world.Player, *packet.OpenItem)) error {
	var gift packet.GUID
	err := h.Call(func(tx *world.Tx, p *world.Player) error {
		switch it := p.Goods.At(world.Place(req.At)); {
		case !p.InWorld():
		case it == nil || it.Flags&world.ItemWrapped == 0 || !it.Place.Carried():
			other(tx, p, req)
		case !p.Alive():
			Report(p, refuse(packet.InventoryDead, it))
		case p.Has(field.UnitFlags, world.UnitInFlight):
			Report(p, refuse(packet.InventoryNotNow, it))
		case it.Template.Lock != 0 && it.Flags&world.ItemUnlocked == 0:
			Report(p, refuse(packet.InventoryItemLocked, it))
		default:
			gift = it.GUID()
		}
		return nil
	})
	if gift == 0 {
		return err
	}
	var entry, flags uint32
	err = g.DB.QueryRow(ctx, `SELECT item_id, flags FROM character_gifts WHERE item_guid = ?`, gift.Low()).Scan(&entry, &flags)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return save.Excuse(h, err)
	}
	return g.transfer(ctx, h, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		d := Edit(tx, p)
		it, inside := d.goods.ByGUID(gift), tx.Content().ItemTemplates[entry]
		if it == nil || inside == nil { // it stays wrapped, for when the data is mended
			Report(p, refuse(packet.InventoryItemNotFound, it))
			return none, nil
		}
		it.Template, it.Flags, it.GiftCreator = inside, flags, 0
		return save.Transfer{Drafts: []save.Draft{d}, Write: func(ctx context.Context, tx *store.Tx) error {
			_, err := tx.Exec(ctx, `DELETE FROM character_gifts WHERE item_guid = ?`, gift.Low())
			return err
		}}, nil
	})
}

func (g Gifts) transfer(ctx context.Context, h *world.Handle, plan save.Plan) error {
	if err := g.Keeper.Transfer(ctx, h, plan); err != nil {
		h.Tell(&packet.InventoryFailure{Result: packet.InventoryNotNow})
		return save.Excuse(h, err)
	}
	return nil
}
