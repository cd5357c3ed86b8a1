package session

import (
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/shop"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/rules/training"
)

func serviceRoutes(r routes, _ Config) {
	inWorld(r, gossip.Greet)
	inWorld(r, gossip.Choose)
	lookup(r, gossip.Text)

	inWorld(r, shop.Browse)
	inWorld(r, shop.Buy)
	inWorld(r, shop.BuyInSlot)
	inWorld(r, shop.Sell)
	inWorld(r, shop.BuyBack)
	inWorld(r, shop.Repair)

	inWorld(r, training.Browse)
	inWorld(r, training.Buy)
	inWorld(r, talent.Learn)
	inWorld(r, talent.BuyReset)

	inWorld(r, npc.OpenBank)
	inWorld(r, npc.BuyBankSlot)
	inWorld(r, npc.SetHome)

	inWorld(r, taxi.TellStatus)
	inWorld(r, taxi.ShowMap)
	inWorld(r, taxi.Take)
	inWorld(r, taxi.TakeExpress)
}
