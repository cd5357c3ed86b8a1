package session

import (
	"github.com/castellan-server/castellan/core/rules/trade"
	"github.com/castellan-server/castellan/core/social/auction"
)

func economyRoutes(r routes, c Config) {
	inWorld(r, trade.Propose)
	inWorld(r, trade.Begin)
	inWorld(r, trade.Busy)
	inWorld(r, trade.Ignore)
	inWorld(r, trade.Cancel)
	inWorld(r, trade.OfferItem)
	inWorld(r, trade.WithdrawItem)
	inWorld(r, trade.OfferMoney)
	inWorld(r, trade.Unaccept)
	playing(r, c.Trade.Accept)

	playing(r, c.Mail.Write)
	playing(r, c.Mail.List)
	playing(r, c.Mail.MarkRead)
	playing(r, c.Mail.TakeMoney)
	playing(r, c.Mail.TakeItem)
	playing(r, c.Mail.Copy)
	playing(r, c.Mail.Return)
	playing(r, c.Mail.Delete)
	playing(r, c.Mail.TellText)
	playing(r, c.Mail.TellUnread)

	inWorld(r, auction.Greet)
	playing(r, c.Auctions.Sell)
	playing(r, c.Auctions.Bid)
	playing(r, c.Auctions.Cancel)
	playing(r, c.Auctions.Search)
	playing(r, c.Auctions.ListOwn)
	playing(r, c.Auctions.ListBids)
}
