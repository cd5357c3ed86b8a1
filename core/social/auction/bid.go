package auction

import (
	"context"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Bid takes a player's bid, or sells to it at the buyout price. Whoever led until now gets its money back by mail.
func (s *Service) Bid(ctx context.Context, h *world.Handle, req *packet.PlaceBid) error {
	return s.transfer(ctx, h, packet.AuctionBidPlaced, req.Auction, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		old, err := s.lotAt(tx, p, req.Auctioneer, req.Auction)
		if err == nil {
			err = checkBid(tx, p, old, req.Price)
		}
		if err != nil {
			return none, err
		}
		next, reason := old.withBid(p.ID, req.Price), ledger.ForBid
		if old.boughtAt(req.Price) {
			next.Bid, reason = old.Buyout, ledger.ForBuyout
		}
		due := next.Bid
		if old.Bidder == p.ID {
			due -= min(old.Bid, due)
		}
		d := item.Edit(tx, p)
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write:  func(ctx context.Context, tx *store.Tx) error { return s.outbid(ctx, tx, old, next) },
			Then: func(*world.Tx) {
				p.Send(&packet.AuctionResult{Auction: next.ID, Action: packet.AuctionBidPlaced, Increment: next.increment()})
				s.config.Ledger.Payment(reason, p.GUID, packet.PlayerGUID(next.Seller), due, next.item.Template.ID)
			},
		}, d.Pay(uint64(due))
	})
}

func (l *lot) boughtAt(price uint32) bool { return l.Buyout != 0 && price >= l.Buyout }

func checkBid(tx *world.Tx, p *world.Player, l *lot, price uint32) error {
	switch {
	case !item.MayDeal(tx, p):
		return refusal(packet.AuctionRestricted)
	case l.Seller == p.ID || l.Account == p.Account:
		return refusal(packet.AuctionOwn)
	case price < l.StartingBid:
		return refusal(packet.AuctionRaiseTooSmall)
	case price <= l.Bid:
		return errOvertaken
	case price-l.Bid < l.increment() && !l.boughtAt(price):
		return refusal(packet.AuctionRaiseTooSmall)
	}
	return nil
}

// outbid stores a higher bid, which may end the auction.
func (s *Service) outbid(ctx context.Context, tx *store.Tx, old, next *lot) error {
	if err := s.replace(ctx, tx, old, next); err != nil {
		return err
	}
	if old.Bidder != 0 && old.Bidder != next.Bidder {
		refund := old.letter(old.Bidder, newsOutbid)
		refund.Money = old.Bid
		if err := s.deliver(ctx, tx, refund, old.bidderNotice(old.Bid)); err != nil {
			return err
		}
	}
	if next.boughtAt(next.Bid) {
		return s.sell(ctx, tx, next, ledger.BoughtOut)
	}
	s.notify(tx, next.Seller, next.ownerNotice(next.Bidder))
	return nil
}
