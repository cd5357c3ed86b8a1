package trade

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

func trading(p *world.Player) bool { return p.Trade != nil && p.Trade.Open }

// OfferItem puts an item in the window. One that may not go there, which no real client offers, ends the trade.
func OfferItem(tx *world.Tx, p *world.Player, req *packet.OfferItem) {
	if !trading(p) {
		return
	}
	it := p.Goods.At(world.Place(req.From))
	if it == nil || req.Slot >= packet.TradeSlots || it.Place.Banked() || it.Place.Sold() ||
		req.Slot < packet.TradedSlots && !item.Tradable(tx.Content(), it) ||
		slices.ContainsFunc(p.Trade.Items[:], func(offered world.Item) bool { return offered.ID == it.ID }) {
		end(tx, p, packet.TradeCancelled)
		return
	}
	dropSpell(tx, p, req.Slot)
	replaces := p.Trade.Items[req.Slot].ID != 0
	p.Trade.Items[req.Slot] = *it
	amend(tx, p, replaces)
}

// WithdrawItem takes an item out of the window.
func WithdrawItem(tx *world.Tx, p *world.Player, req *packet.WithdrawItem) {
	if trading(p) && req.Slot < packet.TradeSlots && p.Trade.Items[req.Slot].ID != 0 {
		p.Trade.Items[req.Slot] = world.Item{}
		dropSpell(tx, p, req.Slot)
		amend(tx, p, true)
	}
}

// OfferMoney sets the money in the window, if the player has that much.
func OfferMoney(tx *world.Tx, p *world.Player, req *packet.OfferMoney) {
	if trading(p) && req.Copper <= p.Goods.Money && req.Copper != p.Trade.Money {
		less := req.Copper < p.Trade.Money
		p.Trade.Money = req.Copper
		amend(tx, p, less)
	}
}

// amend shows the partner a changed offer, which both must accept anew.
func amend(tx *world.Tx, p *world.Player, reduced bool) {
	if reduced {
		p.Trade.Reduced = tx.Now()
	}
	partner := partnerOf(tx, p)
	reopen(p, partner)
	partner.Send(window(p.Trade))
}

func reopen(p, partner *world.Player) {
	p.Trade.Accepted, partner.Trade.Accepted = false, false
	tell(packet.TradeReopened, p, partner)
}

func window(side *world.Trade) *packet.TradeOffer {
	offer := &packet.TradeOffer{Partners: true, Money: side.Money, Spell: side.Spell}
	for slot, it := range side.Items {
		var shown packet.TradeItem
		if t := it.Template; t != nil {
			shown = packet.TradeItem{
				Entry: t.ID, Display: t.Display, Count: it.Count, Wrapped: it.Flags&world.ItemWrapped != 0,
				GiftCreator: packet.PlayerGUID(it.GiftCreator), Creator: packet.PlayerGUID(it.Creator),
				Enchantment: it.Enchantments[0].ID, Charges: it.Charges[0], RandomProperty: int32(it.RandomProperty),
				Lock: t.Lock, MaxDurability: t.MaxDurability, Durability: it.Durability,
			}
		}
		shown.Slot = uint8(slot)
		offer.Items = append(offer.Items, shown)
	}
	return offer
}

// offerStands reports whether the player still has all that the partner was shown, as and where it was.
func offerStands(p *world.Player) bool {
	changed := func(shown world.Item) bool { return shown.ID != 0 && !slices.Contains(p.Goods.Items, shown) }
	return p.Trade.Money <= p.Goods.Money && !slices.ContainsFunc(p.Trade.Items[:], changed)
}
