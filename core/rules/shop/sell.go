package shop

import (
	"cmp"
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

const (
	buybackSlots = world.SlotsKeyring - world.SlotsBuyback
	// buybackEpoch is added to the time since login to make the stamp by which the client orders sales.
	buybackEpoch = 30 * time.Hour
)

// Sell sells a stack, or part of one. It can be bought back until the player logs out or sells twelve more.
func Sell(tx *world.Tx, p *world.Player, req *packet.SellItem) {
	refuse := func(reason packet.SellFailure) {
		p.Send(&packet.SellFailed{Vendor: req.Vendor, Item: req.Item, Reason: reason})
	}
	it := p.Goods.ByGUID(req.Item)
	switch {
	case npc.Approach(tx, p, req.Vendor, world.ServiceVendor) == nil:
		refuse(packet.SellNoVendor)
	case it == nil:
		refuse(packet.SellNotFound)
	case it.Place.Banked() || it.Template.SellPrice == 0 || sell(tx, p, it.Place, cmp.Or(uint32(req.Count), it.Count)) != nil:
		refuse(packet.SellNotWanted)
	}
}

func sell(tx *world.Tx, p *world.Player, from world.Place, count uint32) error {
	d := item.Edit(tx, p)
	sold, err := d.Take(from, count)
	if err != nil {
		return err
	}
	price := worth(tx, &sold)
	if err := d.Earn(price); err != nil {
		return err
	}
	slot, latest := freeShelf(p)
	shelf := world.Own(world.SlotsBuyback + slot)
	if oldest := d.Goods().At(shelf); oldest != nil {
		if _, err := d.Take(shelf, oldest.Count); err != nil {
			return err
		}
	}
	d.Shelve(sold, shelf)
	d.Apply(tx)
	label(p, slot, uint32(price), max(uint32((tx.Now().Sub(p.LoggedIn)+buybackEpoch).Seconds()), latest+1))
	return nil
}

// worth is what a vendor pays: the list price, less for spent charges and for the repairs that it needs.
func worth(tx *world.Tx, it *world.Item) uint64 {
	t := it.Template
	price := uint64(t.SellPrice) * uint64(it.Count)
	for i, spell := range t.Spells {
		// Negative charges are those that use the item up.
		if spell.Spell != 0 && spell.Charges < 0 {
			full := -int64(spell.Charges)
			price = price * uint64(min(max(-int64(it.Charges[i]), 0), full)) / uint64(full)
			break
		}
	}
	if it.Durability >= t.MaxDurability {
		return price
	}
	if repairs := uint64(max(tx.Content().RepairCost(t, t.MaxDurability-it.Durability), 1)); repairs <= price {
		return price - repairs
	}
	return 1
}

// freeShelf returns an empty buyback slot, or else the oldest, and the stamp of the latest sale.
func freeShelf(p *world.Player) (slot uint8, latest uint32) {
	stamp := func(slot uint8) uint32 { return p.Uint(field.PlayerBuybackTimestamps + field.Index(slot)) }
	for s := range buybackSlots {
		if latest = max(latest, stamp(s)); stamp(s) < stamp(slot) {
			slot = s
		}
	}
	return slot, latest
}

func label(p *world.Player, slot uint8, price, stamp uint32) {
	p.SetUint(field.PlayerBuybackPrices+field.Index(slot), price)
	p.SetUint(field.PlayerBuybackTimestamps+field.Index(slot), stamp)
}

// BuyBack undoes a sale, for what the vendor paid.
func BuyBack(tx *world.Tx, p *world.Player, req *packet.BuyBack) {
	if npc.Approach(tx, p, req.Vendor, world.ServiceVendor) == nil {
		p.Send(&packet.SellFailed{Reason: packet.SellNoVendor})
		return
	}
	slot, shelf := req.Slot-uint32(world.SlotsBuyback), world.Own(uint8(req.Slot))
	sold, d := p.Goods.At(shelf), item.Edit(tx, p)
	if slot >= uint32(buybackSlots) || sold == nil {
		p.Send(&packet.BuyFailed{Vendor: req.Vendor, Reason: packet.BuyNotFound})
		return
	}
	if d.Pay(uint64(p.Uint(field.PlayerBuybackPrices+field.Index(slot)))) != nil {
		p.Send(&packet.BuyFailed{Vendor: req.Vendor, Entry: sold.Template.ID, Reason: packet.BuyNotEnoughMoney})
		return
	}
	it, err := d.Take(shelf, sold.Count)
	if err == nil {
		err = d.Add(it)
	}
	if err != nil {
		item.Report(p, err)
		return
	}
	d.Apply(tx)
	label(p, uint8(slot), 0, 0)
}
