package npc

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// OpenBank opens the bank. It stays open while the player is within the banker's reach.
func OpenBank(tx *world.Tx, p *world.Player, req *packet.GreetBanker) {
	if Approach(tx, p, req.Banker, world.ServiceBank) != nil {
		p.Banker = req.Banker
		p.Send(&packet.ShowBank{Banker: req.Banker})
	}
}

// BuyBankSlot sells the player its next slot for a bag in the bank.
func BuyBankSlot(tx *world.Tx, p *world.Player, req *packet.BuyBankSlot) {
	owned, prices, d := p.Byte(world.ByteBankBagSlots), tx.Content().BankSlotPrices, item.Edit(tx, p)
	switch {
	case Approach(tx, p, req.Banker, world.ServiceBank) == nil:
		p.Send(&packet.BankSlotRefused{Reason: packet.BankSlotNoBanker})
	case int(owned) >= len(prices):
		p.Send(&packet.BankSlotRefused{Reason: packet.BankSlotsAllBought})
	case d.Pay(uint64(prices[owned])) != nil:
		p.Send(&packet.BankSlotRefused{Reason: packet.BankSlotNotEnoughMoney})
	default:
		p.SetByte(world.ByteBankBagSlots, owned+1)
		d.Apply(tx)
	}
}
