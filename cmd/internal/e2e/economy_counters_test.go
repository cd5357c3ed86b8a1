package e2e

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// What a dealer does at the sutler's counter, which is also a bank's. The books go by the list prices.

// refused sends a request that a vendor answers only to refuse it, and reports whether it did.
func (d dealer) refused(p *trader, request packet.Packet) bool {
	mark := p.Mark()
	p.do(d.ctx, request)
	return len(client.Received[*packet.SellFailed](p.Client, mark))+len(client.Received[*packet.BuyFailed](p.Client, mark))+
		len(client.Received[*packet.InventoryFailure](p.Client, mark)) > 0
}

func (d dealer) buy(p *trader) {
	ware := pick(d.dice, ask[*packet.Wares](d.ctx, p, &packet.BrowseWares{Vendor: p.sutler}).Wares...)
	bundles := pick[uint8](d.dice, 1, 1, 2, 255)
	if d.refused(p, pick[packet.Packet](d.dice, &packet.BuyItem{Vendor: p.sutler, Entry: ware.Entry, Bundles: bundles},
		&packet.BuyItemInSlot{Vendor: p.sutler, Entry: ware.Entry, Bundles: bundles, Bag: pick(d.dice, p.guid, d.stack(p).GUID), Slot: d.place().Slot})) {
		return
	}
	d.book("buy", ware.Entry, int64(bundles)*int64(ware.Bundle))
	d.book("payment", coins, -int64(bundles)*int64(ware.Price))
}

// bookSale notes that items went to a vendor or, for a negative count, came back.
func (d dealer) bookSale(kind string, p *trader, entry uint32, count int64) {
	d.book(kind, entry, -count)
	d.book("payment", coins, count*int64(ask[*packet.ItemResponse](d.ctx, p, &packet.ItemQuery{Entry: entry}).Item.SellPrice))
}

func (d dealer) sell(p *trader) {
	it, count := d.stack(p), pick[uint8](d.dice, 0, 0, 1, 7, 255)
	if !d.refused(p, &packet.SellItem{Vendor: p.sutler, Item: it.GUID, Count: count}) {
		d.bookSale("sell", p, it.Entry, int64(cmp.Or(uint32(count), it.Count)))
	}
	if d.dice.IntN(2) == 0 {
		d.buyBack(p)
	}
}

func (d dealer) buyBack(p *trader) {
	sold := slices.DeleteFunc(realmtest.Stacks(p.Client), func(it realmtest.Stack) bool { return !world.Place(it.At).Sold() })
	it := pick(d.dice, slices.Concat(sold, sold, []realmtest.Stack{{At: own(world.SlotsBank)}})...)
	if !d.refused(p, &packet.BuyBack{Vendor: p.sutler, Slot: uint32(it.At.Slot)}) {
		d.bookSale("buy back", p, it.Entry, -int64(it.Count))
	}
}

// bank opens the bank, which then stays open for all that the trader does until it reconnects.
func (d dealer) bank(p *trader) {
	const firstSlotPrice = 1000
	p.do(d.ctx, &packet.GreetBanker{Banker: p.sutler})
	slots := func() int64 { return int64(uint8(p.Self().Uint32(field.PlayerBytes2) >> 16)) }
	if slots() == 0 {
		p.do(d.ctx, &packet.BuyBankSlot{Banker: p.sutler})
		d.book("bank slot", coins, -firstSlotPrice*slots())
	}
	it := d.stack(p)
	to := pick(d.dice, own(world.SlotsBank), own(world.SlotsBankBags), own(world.SlotsBankBags+1), packet.ItemSlot{Bag: world.SlotsBankBags, Slot: 1})
	if !d.refused(p, pick[packet.Packet](d.dice, &packet.BankItem{From: it.At}, &packet.UnbankItem{From: it.At},
		&packet.SwapItems{From: it.At, To: to}, &packet.SwapItems{From: to, To: it.At}, &packet.SplitItem{From: it.At, To: to, Count: 1})) {
		d.book("bank", coins, 0)
	}
}
