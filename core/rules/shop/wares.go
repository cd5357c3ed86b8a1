// Package shop owns players' dealings with vendors: buying, selling, buying back and repairs.
// Its functions run in the player's map.
package shop

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// MostWares is how many the client's window holds.
const MostWares = 128

// Lists picks among a vendor's two lists of wares. Zero picks both.
type Lists int32

// The lists.
const (
	ownList Lists = 1 << iota
	sharedList
)

// Stocks reports whether a creature has anything to sell.
func Stocks(tx *world.Tx, vendor *world.Creature) bool { return len(waresOf(tx, vendor, 0)) > 0 }

func waresOf(tx *world.Tx, vendor *world.Creature, lists Lists) []*content.Ware {
	own, shared := tx.Content().OwnWares[vendor.Template.ID], tx.Content().SharedWares[vendor.Template.WareList]
	switch lists {
	case ownList:
		return own
	case sharedList:
		return shared
	}
	return slices.Concat(own, shared)
}

// shown returns the wares that a player gets to see, in the order of its window.
func shown(tx *world.Tx, p *world.Player, vendor *world.Creature, lists Lists) (wares []*content.Ware) {
	standing := reputation.RankWith(tx, p, npc.FactionOf(tx, vendor))
	for _, w := range waresOf(tx, vendor, lists) {
		t := w.Item
		suits := p.Race.In(t.Races) && (p.Class.In(t.Classes) || t.Bonding != content.BindsOnPickup) &&
			(t.RequiredFaction != 0 || standing >= reputation.Rank(t.RequiredRank))
		if len(wares) < MostWares && (p.InGMMode() || suits && condition.Holds(tx, p, &vendor.Object, w.Condition)) {
			wares = append(wares, w)
		}
	}
	return wares
}

// Browse opens a vendor's window.
func Browse(tx *world.Tx, p *world.Player, req *packet.BrowseWares) { Open(tx, p, req.Vendor, 0) }

// Open is Browse for some of the vendor's lists.
func Open(tx *world.Tx, p *world.Player, guid packet.GUID, lists Lists) {
	vendor := npc.Approach(tx, p, guid, world.ServiceVendor)
	if vendor == nil {
		p.Send(&packet.SellFailed{Reason: packet.SellNoVendor})
		return
	}
	window := &packet.Wares{Vendor: guid}
	for i, w := range shown(tx, p, vendor, lists) {
		window.Wares = append(window.Wares, packet.Ware{
			Index: uint32(i + 1), Entry: w.Entry, Display: w.Item.Display, Left: stockOf(tx, vendor, w).Left,
			Price: uint32(npc.Price(tx, p, vendor, uint64(w.Item.BuyPrice))), Durability: w.Item.MaxDurability, Bundle: bundle(w),
		})
	}
	p.Send(window)
}

func bundle(w *content.Ware) uint32 { return uint32(max(w.Item.BuyCount, 1)) }

// stockOf returns how many of a ware are left, counting what has come in since the last sale.
func stockOf(tx *world.Tx, vendor *world.Creature, w *content.Ware) world.Stock {
	if w.Most == 0 {
		return world.Stock{Left: packet.Unlimited}
	}
	if stock, depleted := vendor.Depleted[w.Entry]; depleted && w.Restock > 0 {
		interval := time.Duration(w.Restock) * time.Second
		deliveries := max(tx.Now().Sub(stock.Since)/interval, 0)
		if left := uint64(stock.Left) + uint64(deliveries)*uint64(bundle(w)); left < uint64(w.Most) {
			return world.Stock{Left: uint32(left), Since: stock.Since.Add(deliveries * interval)}
		}
	}
	return world.Stock{Left: w.Most, Since: tx.Now()}
}

// deplete takes sold items out of a vendor's stock, and returns how many are left.
func deplete(tx *world.Tx, vendor *world.Creature, w *content.Ware, count uint32) uint32 {
	stock := stockOf(tx, vendor, w)
	if w.Most > 0 {
		if vendor.Depleted == nil {
			vendor.Depleted = make(map[uint32]world.Stock)
		}
		stock.Left -= count
		vendor.Depleted[w.Entry] = stock
	}
	return stock.Left
}
