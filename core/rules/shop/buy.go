package shop

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// Buy buys a ware into wherever the bags have room.
func Buy(tx *world.Tx, p *world.Player, req *packet.BuyItem) { buy(tx, p, req, item.Anywhere) }

// BuyInSlot buys a ware into the slot that the player dragged it to.
func BuyInSlot(tx *world.Tx, p *world.Player, req *packet.BuyItemInSlot) {
	at, bag := world.Own(req.Slot), p.Goods.ByGUID(req.Bag)
	if bag != nil && bag.Place.HoldsBag() {
		at.Bag = bag.Place.Slot
	}
	if at.Bag == world.OnPerson && req.Bag != p.GUID || at.Banked() || at.Sold() {
		p.Send(&packet.InventoryFailure{Result: packet.InventoryWrongSlot})
		return
	}
	buy(tx, p, &packet.BuyItem{Vendor: req.Vendor, Entry: req.Entry, Bundles: req.Bundles}, at)
}

func buy(tx *world.Tx, p *world.Player, req *packet.BuyItem, at world.Place) {
	refuse := func(reason packet.BuyFailure) {
		p.Send(&packet.BuyFailed{Vendor: req.Vendor, Entry: req.Entry, Reason: reason})
	}
	vendor := npc.Approach(tx, p, req.Vendor, world.ServiceVendor)
	if vendor == nil {
		refuse(packet.BuyTooFar)
		return
	}
	wares := shown(tx, p, vendor, 0)
	index := slices.IndexFunc(wares, func(w *content.Ware) bool { return w.Entry == req.Entry })
	if index < 0 {
		refuse(packet.BuyNotFound)
		return
	}
	w, bundles, d := wares[index], uint32(max(req.Bundles, 1)), item.Edit(tx, p)
	t, count := w.Item, bundles*bundle(w)
	switch {
	case stockOf(tx, vendor, w).Left < count:
		refuse(packet.BuyAlreadySold)
	case t.RequiredRank > 0 && reputation.RankWith(tx, p, cmp.Or(t.RequiredFaction, npc.FactionOf(tx, vendor))) < reputation.Rank(t.RequiredRank):
		refuse(packet.BuyNeedsReputation)
	case t.RequiredHonorRank > 0 && (p.Byte(world.ByteRank) < t.RequiredHonorRank || p.Level() < t.RequiredLevel):
		refuse(packet.BuyNeedsRank)
	case d.Pay(npc.Price(tx, p, vendor, uint64(t.BuyPrice)*uint64(bundles))) != nil:
		refuse(packet.BuyNotEnoughMoney)
	default:
		if err := d.CreateAt(t, count, at); err != nil {
			item.Report(p, err)
			return
		}
		d.Apply(tx)
		p.Send(&packet.Bought{Vendor: vendor.GUID, Index: uint32(index + 1), Left: deplete(tx, vendor, w, count), Bundles: bundles})
		d.Announce(item.Received)
	}
}
