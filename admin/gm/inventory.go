package gm

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) inventoryCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "character inventory", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Shows a character's money, equipment, bags and bank.", Example: "character inventory Bob"}, g.characterInventory)
	command.Add(r, command.Spec{Path: "character hasitem", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Counts how many of an item a character has, bank included.", Example: "character hasitem 2589 Bob"}, g.characterHasItem)
	command.Add(r, command.Spec{Path: "list item", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Lists the stacks of an item in inventories, mail and auctions, as last saved.", Example: "list item 2589"}, g.listItem)
}

// HeldItem is a stack that a character has.
type HeldItem struct {
	GUID uint32 `json:"guid"`
	ItemCount
	Where          string `json:"where"` // equipped, bags or bank
	Bag            uint8  `json:"bag"`   // the slot of the bag that it is in, or 255
	Slot           uint8  `json:"slot"`
	Bound          bool   `json:"bound"`
	Durability     uint32 `json:"durability"`
	MaxDurability  uint32 `json:"max_durability"`
	RandomProperty int16  `json:"random_property,omitzero"`
}

// Inventory is the result of `character inventory`.
type Inventory struct {
	Character command.Character `json:"character"`
	Money     uint32            `json:"money"`
	Items     []HeldItem        `json:"items"`
}

// Text implements command.Result.
func (inv Inventory) Text() string {
	var text lines
	text.add("%s has %s and %d stacks.", inv.Character.Name, coins(inv.Money), len(inv.Items))
	for _, it := range inv.Items {
		notes := ""
		if it.Bound {
			notes += ", bound"
		}
		if it.Durability < it.MaxDurability {
			notes += fmt.Sprintf(", durability %d/%d", it.Durability, it.MaxDurability)
		}
		text.add("%s %d/%d: %d x %s (%d), guid %d%s", it.Where, it.Bag, it.Slot, it.Count, it.Name, it.Entry, it.GUID, notes)
	}
	return text.String()
}

func whereabouts(at world.Place) string {
	switch {
	case at.Banked():
		return "bank"
	case at.Carried():
		return "bags"
	}
	return "equipped"
}

// goodsOf returns what a character owns. Goods are never edited, so they may leave the map.
func (g *GM) goodsOf(ctx context.Context, who command.Character) (goods world.Goods, err error) {
	err = g.Characters.Inspect(ctx, who.GUID, func(_ *world.Tx, p *world.Player) error { goods = p.Goods; return nil })
	return goods, err
}

func (g *GM) characterInventory(ctx context.Context, _ command.Call, p anyone) (Inventory, error) {
	goods, err := g.goodsOf(ctx, p.Character)
	inv := Inventory{p.Character, goods.Money, []HeldItem{}}
	for _, it := range goods.Items {
		if !it.Place.Sold() {
			inv.Items = append(inv.Items, HeldItem{
				it.ID, ItemCount{it.Template.ID, it.Template.Name, int64(it.Count)}, whereabouts(it.Place), it.Place.Bag, it.Place.Slot,
				it.Flags&world.ItemBound != 0, it.Durability, it.Template.MaxDurability, it.RandomProperty,
			})
		}
	}
	slices.SortFunc(inv.Items, func(a, b HeldItem) int { return cmp.Or(cmp.Compare(a.Bag+1, b.Bag+1), cmp.Compare(a.Slot, b.Slot)) })
	return inv, err
}

type characterHasItem struct {
	itemKind
	anyone
}

// Owned is the result of `character hasitem`.
type Owned struct {
	Character command.Character `json:"character"`
	ItemCount
}

// Text implements command.Result.
func (o Owned) Text() string {
	return fmt.Sprintf("%s has %d x %s (%d).", o.Character.Name, o.Count, o.Name, o.Entry)
}

func (g *GM) characterHasItem(ctx context.Context, _ command.Call, p characterHasItem) (Owned, error) {
	template, err := g.findItem(p.itemKind)
	if err != nil {
		return Owned{}, err
	}
	goods, err := g.goodsOf(ctx, p.Character)
	return Owned{p.Character, ItemCount{template.ID, template.Name, int64(goods.Count(template.ID, true))}}, err
}

type listItem struct {
	itemKind
	Limit int `help:"most to list" default:"10" range:"1,1000"`
}

// StackFound is a stack of the item that `list item` looked for.
type StackFound struct {
	GUID  uint32 `json:"guid" db:"guid"`
	Count uint32 `json:"count" db:"count"`
	Where string `json:"where" db:"place"` // inventory, mail or auction
	Owner string `json:"owner" db:"owner"`
}

// StacksFound is the result of `list item`.
type StacksFound struct {
	Stacks []StackFound `json:"stacks"`
	Total  int          `json:"total"`
}

// Text implements command.Result.
func (f StacksFound) Text() string {
	var text lines
	for _, s := range f.Stacks {
		text.add("guid %d: %d in the %s of %s", s.GUID, s.Count, s.Where, s.Owner)
	}
	text.add("Listed %d of %d stacks.", len(f.Stacks), f.Total)
	return text.String()
}

func (g *GM) listItem(ctx context.Context, _ command.Call, p listItem) (found StacksFound, err error) {
	template, err := g.findItem(p.itemKind)
	if err != nil {
		return found, err
	}
	const holdings = ` FROM (SELECT item_guid, guid AS holder, 'inventory' AS place FROM character_inventory WHERE item_id = ?
		UNION ALL SELECT item_guid, receiver_guid, 'mail' FROM mail_items WHERE item_id = ?
		UNION ALL SELECT item_guid, seller_guid, 'auction' FROM auction WHERE item_id = ?) h
		JOIN item_instance i ON i.guid = h.item_guid LEFT JOIN characters c ON c.guid = h.holder`
	id := template.ID
	if found.Total, err = store.Get[int](ctx, g.CharacterDB, `SELECT COUNT(*)`+holdings, id, id, id); err != nil {
		return found, err
	}
	stacks, err := store.Select[StackFound](ctx, g.CharacterDB, `SELECT i.guid, i.count, h.place, c.name AS owner`+holdings+` ORDER BY i.guid LIMIT ?`, id, id, id, p.Limit)
	found.Stacks = append([]StackFound{}, stacks...)
	return found, err
}
