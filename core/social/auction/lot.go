package auction

import (
	"context"
	"database/sql"
	"math"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// terms is a row of auction, with the seller's account.
type terms struct {
	ID          uint32     `db:"id"`
	HouseID     uint32     `db:"house_id"`
	Seller      uint32     `db:"seller_guid"`
	Account     account.ID `db:"account"`
	StartingBid uint32     `db:"start_bid"`
	Buyout      uint32     `db:"buyout_price"` // zero for none
	Deposit     uint32     `db:"deposit"`
	Ends        int64      `db:"expire_time"` // Unix time
	Bidder      uint32     `db:"buyer_guid"`
	Bid         uint32     `db:"last_bid"` // which the bidder has paid already
}

// lot is an auction at one moment. It never changes: a bid makes a new one.
type lot struct {
	terms
	item   world.Item
	house  content.AuctionHouse
	market market
	name   string // the item's whole name, in lower case
}

func (s *Service) newLot(t terms, it world.Item) *lot {
	catalog := s.config.World.Content()
	house, known := catalog.AuctionHouses[t.HouseID]
	if !known {
		house = catalog.AuctionHouses[content.HouseNeutral]
	}
	name := strings.TrimSpace(it.Template.Name + " " + catalog.Suffixes[uint32(it.RandomProperty)])
	return &lot{t, it, house, s.marketOf(house), strings.ToLower(name)}
}

// read returns the auctions for which a condition on auction a holds, but for those of unknown items.
func (s *Service) read(ctx context.Context, db store.Querier, condition string, args ...any) (lots []*lot, err error) {
	type joined struct {
		Terms terms
		Item  item.Row
	}
	rows, err := store.Select[joined](ctx, db, `SELECT i.*, c.account, a.id, a.house_id, a.seller_guid, a.start_bid,
		a.buyout_price, a.deposit, a.expire_time, a.buyer_guid, a.last_bid
		FROM auction a JOIN item_instance i ON i.guid = a.item_guid LEFT JOIN characters c ON c.guid = a.seller_guid
		WHERE `+condition, args...)
	for _, row := range rows {
		if it, known := row.Item.Item(s.config.World.Content()); known {
			lots = append(lots, s.newLot(row.Terms, it))
		}
	}
	return lots, err
}

func (l *lot) running(now time.Time) bool { return now.Unix() < l.Ends }

// increment returns the least by which the next bid must be higher.
func (l *lot) increment() uint32 {
	const percent = 5
	return max(l.Bid/100*percent, 1)
}

// cut returns the house's share of the highest bid.
func (s *Service) cut(l *lot) uint32 {
	share := float64(l.Bid) * float64(l.house.CutPercent) * float64(s.config.Settings.Current().RateAuctionCut) / 100
	return uint32(min(share, float64(l.Bid)))
}

func (l *lot) withBid(bidder, bid uint32) *lot {
	next := *l
	next.Bidder, next.Bid = bidder, bid
	return &next
}

func (l *lot) line(now time.Time) packet.Auction {
	line := packet.Auction{
		ID: l.ID, Entry: l.item.Template.ID, Enchantment: l.item.Enchantments[0].ID, RandomProperty: int32(l.item.RandomProperty),
		Count: l.item.Count, Charges: l.item.Charges[0], Seller: packet.PlayerGUID(l.Seller),
		StartingBid: l.StartingBid, Buyout: l.Buyout, Bidder: packet.PlayerGUID(l.Bidder), Bid: l.Bid,
		MillisLeft: uint32(min(time.Unix(l.Ends, 0).Sub(now).Milliseconds(), math.MaxInt32)),
	}
	if l.Bid > 0 {
		line.Increment = l.increment()
	}
	return line
}

// insert stores a new auction with its item.
func (s *Service) insert(ctx context.Context, tx *store.Tx, l *lot) error {
	if _, err := tx.Exec(ctx, `INSERT INTO auction (id, house_id, item_guid, item_id, seller_guid, buyout_price, expire_time, start_bid, deposit)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		l.ID, l.HouseID, l.item.ID, l.item.Template.ID, l.Seller, l.Buyout, l.Ends, l.StartingBid, l.Deposit); err != nil {
		return err
	}
	tx.AfterCommit(func() { s.board.put(l) })
	return item.Store(ctx, tx, l.item, l.Seller)
}

// unchanged is the condition for an auction's row to be as a lot has it.
const unchanged = ` WHERE id = ? AND buyer_guid = ? AND last_bid = ?`

// replace stores another bid on an auction, or fails with errOvertaken.
func (s *Service) replace(ctx context.Context, tx *store.Tx, old, next *lot) error {
	err := matched(tx.Exec(ctx, `UPDATE auction SET buyer_guid = ?, last_bid = ?`+unchanged, next.Bidder, next.Bid, old.ID, old.Bidder, old.Bid))
	if err == nil {
		tx.AfterCommit(func() { s.board.put(next) })
	}
	return err
}

// remove deletes an auction but not its item, or fails with errOvertaken.
func (s *Service) remove(ctx context.Context, tx *store.Tx, l *lot) error {
	err := matched(tx.Exec(ctx, `DELETE FROM auction`+unchanged, l.ID, l.Bidder, l.Bid))
	if err == nil {
		tx.AfterCommit(func() { s.board.drop(l) })
	}
	return err
}

func matched(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows > 0 {
		return err
	}
	return errOvertaken
}
