package item

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Row is a row of item_instance.
type Row struct {
	ID             uint32                   `db:"guid"`
	Entry          uint32                   `db:"item_id"`
	Owner          uint32                   `db:"owner_guid"`
	Creator        uint32                   `db:"creator_guid"`
	GiftCreator    uint32                   `db:"gift_creator_guid"`
	Count          uint32                   `db:"count"`
	Duration       int32                    `db:"duration"`
	Charges        save.Numbers[[5]int32]   `db:"charges"`
	Flags          uint32                   `db:"flags"`
	Enchantments   save.Numbers[[21]uint32] `db:"enchantments"`
	RandomProperty int16                    `db:"random_property_id"`
	Durability     uint32                   `db:"durability"`
	Text           uint32                   `db:"text"`
	LootRolled     bool                     `db:"generated_loot"`
}

func rowOf(it *world.Item, owner uint32) Row {
	return Row{
		it.ID, it.Template.ID, owner, it.Creator, it.GiftCreator, it.Count, int32(it.Duration),
		save.Numbers[[5]int32]{List: it.Charges}, it.Flags, save.Numbers[[21]uint32]{List: flatten(it.Enchantments)},
		it.RandomProperty, it.Durability, it.Text, it.LootRolled,
	}
}

// Item returns the row's item, unless it is empty or the game data lacks its kind.
func (r *Row) Item(catalog *content.Catalog) (world.Item, bool) {
	it := world.Item{
		ID: r.ID, Template: catalog.ItemTemplates[r.Entry], Count: r.Count, Flags: r.Flags, Durability: r.Durability,
		Duration: uint32(r.Duration), Creator: r.Creator, GiftCreator: r.GiftCreator, Text: r.Text,
		RandomProperty: r.RandomProperty, LootRolled: r.LootRolled, Charges: r.Charges.List,
	}
	for i := range it.Enchantments {
		words := r.Enchantments.List[3*i:]
		it.Enchantments[i] = world.Enchantment{ID: words[0], Duration: words[1], Charges: words[2]}
	}
	return it, it.Template != nil && it.Count > 0
}

// placeRow is a row of character_inventory.
type placeRow struct {
	Item      uint32 `db:"item_guid"`
	Character uint32 `db:"guid"`
	Bag       uint32 `db:"bag"` // the item that it lies in, or zero
	Slot      uint8  `db:"slot"`
	Entry     uint32 `db:"item_id"`
}

func instances() *save.Table[Row] {
	return &save.Table[Row]{Name: "item_instance", Keys: 1, Load: load, Rows: func(p *world.Player) (rows []Row) {
		for i := range p.Goods.Items {
			if it := &p.Goods.Items[i]; !it.Place.Sold() {
				rows = append(rows, rowOf(it, p.ID))
			}
		}
		return rows
	}}
}

// Parts returns what this package stores about a character.
func Parts() []save.Part {
	return []save.Part{instances(), &save.Table[placeRow]{Name: "character_inventory", Keys: 1, Rows: placeRows}}
}

// Store writes the row of an item that no character carries, such as one in a letter to owner.
func Store(ctx context.Context, tx *store.Tx, it world.Item, owner uint32) error {
	return instances().Insert(ctx, tx, rowOf(&it, owner))
}

// LastID returns the greatest item number that the database mentions.
func LastID(ctx context.Context, db store.Querier) (last uint32, err error) {
	for table, column := range map[string]string{
		"item_instance": "guid", "character_inventory": "item_guid", "mail_items": "item_guid", "auction": "item_guid",
	} {
		var id uint32
		if err := db.QueryRow(ctx, "SELECT MAX("+column+") FROM "+table).Scan(&id); err != nil {
			return 0, fmt.Errorf("%s: %w", table, err)
		}
		last = max(last, id)
	}
	return last, nil
}

func placeRows(p *world.Player) (rows []placeRow) {
	var bags [world.OnPerson + 1]uint32
	for _, it := range p.Goods.Items {
		if it.Place.HoldsBag() {
			bags[it.Place.Slot] = it.ID
		}
	}
	for _, it := range p.Goods.Items {
		if !it.Place.Sold() {
			rows = append(rows, placeRow{it.ID, p.ID, bags[it.Place.Bag], it.Place.Slot, it.Template.ID})
		}
	}
	return rows
}

// load reads a character's items. One whose kind is unknown, or whose place does not exist or is
// taken, stays in the database, and comes back when that is mended.
func load(ctx context.Context, from save.Source, p *world.Player) error {
	type placed struct {
		Row
		Bag  uint32 `db:"bag"`
		Slot uint8  `db:"slot"`
	}
	rows, err := store.Select[placed](ctx, from.DB, `SELECT i.*, c.bag, c.slot
		FROM character_inventory c JOIN item_instance i ON i.guid = c.item_guid
		WHERE c.guid = ? ORDER BY c.bag, c.slot, i.guid DESC`, p.ID)
	bags := make(map[uint32]world.Item)
	for _, row := range rows {
		it, known := row.Item(from.Content)
		it.Place = world.Own(row.Slot)
		exists := row.Slot < world.SlotsEnd && !it.Place.Sold()
		if row.Bag != 0 {
			bag, inUse := bags[row.Bag]
			it.Place.Bag, exists = bag.Place.Slot, inUse && row.Slot < bag.Template.Slots
		}
		if !known || !exists || p.Goods.At(it.Place) != nil {
			continue
		}
		if p.Goods.Items = append(p.Goods.Items, it); it.Place.HoldsBag() {
			bags[it.ID] = it
		}
	}
	return err
}
