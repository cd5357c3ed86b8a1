package auction

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// news is what a letter of the house says. The client words it from the numbers in its subject and text.
type news uint8

const (
	newsOutbid news = iota
	newsWon
	newsSold
	newsExpired
	newsCancelledOnBidder
	newsCancelled
)

// expiryBatch is how many auctions one transaction ends, so that others' writes never wait long.
const expiryBatch = 50

func (l *lot) letter(to uint32, about news) mail.Letter {
	return mail.Letter{
		From: mail.Sender{Source: packet.MailFromAuction, ID: l.house.ID, Stationery: mail.AuctionPaper},
		To:   to, Subject: fmt.Sprintf("%d:0:%d", l.item.Template.ID, about),
	}
}

// parcel is a letter that holds the item.
func (l *lot) parcel(to uint32, about news) mail.Letter {
	letter := l.letter(to, about)
	letter.Item = &l.item
	return letter
}

func (l *lot) ownerNotice(bidder uint32) packet.Packet {
	return &packet.AuctionOwnerNotice{
		Auction: l.ID, Bid: l.Bid, Increment: l.increment(), Bidder: packet.PlayerGUID(bidder),
		Entry: l.item.Template.ID, RandomProperty: int32(l.item.RandomProperty),
	}
}

func (l *lot) bidderNotice(lostBid uint32) packet.Packet {
	return &packet.AuctionBidderNotice{
		House: l.house.ID, Auction: l.ID, Bidder: packet.PlayerGUID(l.Bidder), Bid: lostBid, Increment: l.increment(),
		Entry: l.item.Template.ID, RandomProperty: int32(l.item.RandomProperty),
	}
}

// notify tells a character something after the commit, if it is playing.
func (s *Service) notify(tx *store.Tx, id uint32, notice packet.Packet) {
	tx.AfterCommit(func() {
		if h := s.config.Characters.Playing(id); h != nil {
			h.Tell(notice)
		}
	})
}

// deliver posts a letter behind a notice of what it is about.
func (s *Service) deliver(ctx context.Context, tx *store.Tx, letter mail.Letter, notice packet.Packet) error {
	s.notify(tx, letter.To, notice)
	return s.config.Mail.Post(ctx, tx, letter)
}

// sell ends an auction in its bidder's favour.
func (s *Service) sell(ctx context.Context, tx *store.Tx, l *lot, deal ledger.Deal) error {
	if err := s.remove(ctx, tx, l); err != nil {
		return err
	}
	tx.AfterCommit(func() {
		s.config.Ledger.Exchange(deal, ledger.Party{ID: l.Seller, Items: []world.Item{l.item}}, ledger.Party{ID: l.Bidder, Money: l.Bid})
	})
	s.notify(tx, l.Seller, l.ownerNotice(0))
	// With the deposit, the proceeds can be more than anyone could take out of one letter.
	proceeds := l.letter(l.Seller, newsSold)
	proceeds.Text = fmt.Sprintf("%16x:%d:%d:%d:%d", l.Bidder, l.Bid, l.Buyout, l.Deposit, s.cut(l))
	for left := l.Bid - s.cut(l) + l.Deposit; left > 0; left -= proceeds.Money {
		proceeds.Money = min(left, world.MaxMoney)
		if err := s.config.Mail.Post(ctx, tx, proceeds); err != nil {
			return err
		}
	}
	prize := l.parcel(l.Bidder, newsWon)
	prize.Text = fmt.Sprintf("%16x:%d:%d", l.Seller, l.Bid, l.Buyout)
	return s.deliver(ctx, tx, prize, l.bidderNotice(0))
}

// withdraw ends an auction early: the item and any bid go back by mail.
func (s *Service) withdraw(ctx context.Context, tx *store.Tx, l *lot) error {
	if err := s.remove(ctx, tx, l); err != nil {
		return err
	}
	if l.Bidder != 0 {
		refund := l.letter(l.Bidder, newsCancelledOnBidder)
		refund.Money = l.Bid
		notice := &packet.AuctionRemoved{Auction: l.ID, Entry: l.item.Template.ID, RandomProperty: int32(l.item.RandomProperty)}
		if err := s.deliver(ctx, tx, refund, notice); err != nil {
			return err
		}
	}
	return s.config.Mail.Post(ctx, tx, l.parcel(l.Seller, newsCancelled))
}

// Expire ends the auctions whose time is up, however long ago that was.
func (s *Service) Expire(ctx context.Context) error {
	now := s.config.Clock.Now()
	for batch := range slices.Chunk(s.board.where(func(l *lot) bool { return !l.running(now) }), expiryBatch) {
		if err := s.config.DB.Write(ctx, func(tx *store.Tx) error {
			for _, l := range batch {
				// One that took a bid at the last moment is left for the next call.
				if err := s.expire(ctx, tx, l); err != nil && !errors.Is(err, errOvertaken) {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) expire(ctx context.Context, tx *store.Tx, l *lot) error {
	if l.Bidder != 0 {
		return s.sell(ctx, tx, l, ledger.WonByBid)
	}
	if err := s.remove(ctx, tx, l); err != nil {
		return err
	}
	return s.deliver(ctx, tx, l.parcel(l.Seller, newsExpired), l.ownerNotice(0))
}

// Settle withdraws the auctions of a character that is being erased, and strikes out its bids.
// What that mails to it goes with the rest of its mail.
func (s *Service) Settle(ctx context.Context, tx *store.Tx, id uint32) error {
	lots, err := s.read(ctx, tx, "a.seller_guid = ? OR a.buyer_guid = ?", id, id)
	for i := 0; i < len(lots) && err == nil; i++ {
		if l := lots[i]; l.Seller == id {
			err = s.withdraw(ctx, tx, l)
		} else {
			err = s.replace(ctx, tx, l, l.withBid(0, 0))
		}
	}
	return err
}
