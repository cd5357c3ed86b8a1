package auction

import (
	"context"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	maxPrice     = 2_000_000_000
	shortestTerm = 2 * time.Hour // which deposits are reckoned by
)

// clientTerms are the lengths that the client offers.
var clientTerms = []time.Duration{shortestTerm, 8 * time.Hour, 24 * time.Hour}

// Sell puts a stack up for auction, against a deposit that comes back if it sells.
func (s *Service) Sell(ctx context.Context, h *world.Handle, req *packet.StartAuction) error {
	return s.transfer(ctx, h, packet.AuctionStarted, 0, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		house, near := houseAt(tx, p, req.Auctioneer)
		term := time.Duration(req.Minutes) * time.Minute
		switch {
		case !near, !slices.Contains(clientTerms, term), req.StartingBid == 0, req.Buyout != 0 && req.Buyout < req.StartingBid:
			return none, refusal(packet.AuctionInternalError)
		case max(req.StartingBid, req.Buyout) > maxPrice:
			return none, refusal(packet.AuctionNotEnoughMoney)
		case !item.MayDeal(tx, p):
			return none, refusal(packet.AuctionRestricted)
		case s.atLimit(p, house):
			p.Inform("Your account has as many auctions here as it may have at once.")
			return none, refusal(packet.AuctionInternalError)
		}
		d := item.Edit(tx, p)
		it, err := d.Consign(req.Item)
		if err != nil {
			return none, err
		}
		deposit := s.deposit(house, it, term)
		if err := d.Pay(deposit); err != nil {
			return none, err
		}
		l := s.newLot(terms{
			ID: s.lastID.Add(1), HouseID: house.ID, Seller: p.ID, Account: p.Account,
			StartingBid: req.StartingBid, Buyout: req.Buyout, Deposit: uint32(deposit),
			Ends: tx.Now().Add(time.Duration(float64(term) * float64(tx.Settings().RateAuctionTime))).Round(time.Second).Unix(),
		}, it)
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write:  func(ctx context.Context, tx *store.Tx) error { return s.insert(ctx, tx, l) },
			Then: func(*world.Tx) {
				p.Send(&packet.AuctionResult{Auction: l.ID, Action: packet.AuctionStarted})
				s.config.Ledger.Exchange(ledger.Listed, ledger.Party{ID: l.Seller, Money: l.StartingBid, Items: []world.Item{it}},
					ledger.Party{ID: req.Auctioneer.Low(), Money: l.Buyout})
			},
		}, nil
	})
}

func (s *Service) atLimit(p *world.Player, house content.AuctionHouse) bool {
	limit, here := s.config.Settings.Current().AuctionsPerAccount, s.marketOf(house)
	return limit > 0 && len(s.board.where(func(l *lot) bool { return l.Account == p.Account && l.market == here })) >= limit
}

func (s *Service) deposit(house content.AuctionHouse, it world.Item, term time.Duration) uint64 {
	settings, worth := s.config.Settings.Current(), float64(it.Template.SellPrice)*float64(it.Count)
	deposit := worth * float64(term/shortestTerm) * float64(house.DepositPercent) / 100
	return uint64(max(deposit, float64(settings.LeastDeposit)) * float64(settings.RateAuctionDeposit))
}

// lotAt returns a running auction of an auctioneer that the player is with.
func (s *Service) lotAt(tx *world.Tx, p *world.Player, auctioneer packet.GUID, id uint32) (*lot, error) {
	house, near := houseAt(tx, p, auctioneer)
	l := s.board.find(id)
	if !near || l == nil || l.market != s.marketOf(house) || !l.running(tx.Now()) {
		return nil, refusal(packet.AuctionNotFound)
	}
	return l, nil
}

// Cancel withdraws one of the player's auctions. That costs the deposit and, if there is a bid, the house's cut of it.
func (s *Service) Cancel(ctx context.Context, h *world.Handle, req *packet.CancelAuction) error {
	return s.transfer(ctx, h, packet.AuctionCancelled, req.Auction, func(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
		l, err := s.lotAt(tx, p, req.Auctioneer, req.Auction)
		if err != nil || l.Seller != p.ID {
			return none, refusal(packet.AuctionNotFound)
		}
		d := item.Edit(tx, p)
		if err := d.Pay(uint64(s.cut(l))); err != nil {
			return none, err
		}
		return save.Transfer{
			Drafts: []save.Draft{d},
			Write:  func(ctx context.Context, tx *store.Tx) error { return s.withdraw(ctx, tx, l) },
			Then:   func(*world.Tx) { p.Send(&packet.AuctionResult{Auction: l.ID, Action: packet.AuctionCancelled}) },
		}, nil
	})
}
