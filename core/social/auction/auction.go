// Package auction owns the auction houses. The database decides every race: a change commits only
// if the auction's row is still as its maker saw it. Memory holds a copy for searching, which follows
// each commit.
//
// A Service may be used from any goroutine. What takes a *world.Tx runs in a map; what takes a
// context waits for maps and the database, so no map may call it.
package auction

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Config is what a Service needs.
type Config struct {
	DB         *store.DB // the characters database
	World      *world.World
	Characters *character.Service
	Mail       *mail.Service
	Ledger     *ledger.Ledger
	Settings   *conf.Settings
	Clock      clock.Clock
	Log        logrus.FieldLogger
}

// Service is the realm's auction houses.
type Service struct {
	config Config
	board  board
	lastID atomic.Uint32
}

// New reads the auctions. Call Expire now and then.
func New(ctx context.Context, config Config) (*Service, error) {
	s := &Service{config: config}
	var rows, last uint32
	if err := config.DB.QueryRow(ctx, `SELECT COUNT(*), MAX(id) FROM auction`).Scan(&rows, &last); err != nil {
		return nil, fmt.Errorf("opening the auctions: %w", err)
	}
	lots, err := s.read(ctx, config.DB, "TRUE")
	if err != nil {
		return nil, fmt.Errorf("opening the auctions: %w", err)
	}
	if unknown := int(rows) - len(lots); unknown > 0 {
		config.Log.Warnf("%d auctions are of items that item_instance or the game data lacks; they are kept, but not shown", unknown)
	}
	s.lastID.Store(last)
	s.board.fill(lots)
	return s, nil
}

// market names the houses that share their auctions.
type market struct {
	team  content.Team
	house uint32
}

func (s *Service) marketOf(house content.AuctionHouse) market {
	const linkedSince = 7 // the WowPatch of 1.9
	switch settings := s.config.Settings.Current(); {
	case settings.TwoSideAuction:
		return market{}
	case settings.UnlinkedAuctions && settings.WowPatch < linkedSince:
		return market{house: house.ID}
	}
	return market{team: house.Team()}
}

// houseAt returns the house of an auctioneer, if the player may deal with it.
func houseAt(tx *world.Tx, p *world.Player, guid packet.GUID) (house content.AuctionHouse, ok bool) {
	switch auctioneer := npc.Server(tx, p, guid, world.ServiceAuctions); {
	case auctioneer == nil:
		return house, false
	case tx.Settings().TwoSideAuction:
		return tx.Content().AuctionHouses[content.HouseStormwind], true
	case auctioneer == &p.Unit:
		return tx.Content().HouseOf(p.Race.Info().Faction), true
	default:
		return tx.Content().HouseOf(auctioneer.Uint(field.UnitFactionTemplate)), true
	}
}

// Greet opens the auction window.
func Greet(tx *world.Tx, p *world.Player, req *packet.GreetAuctioneer) {
	if house, ok := houseAt(tx, p, req.Auctioneer); ok {
		p.Send(&packet.AuctionWindow{Auctioneer: req.Auctioneer, House: house.ID})
	}
}

// refusal is the error for something that the rules of auctions forbid.
type refusal packet.AuctionOutcome

// errOvertaken means that an auction changed or ended between being looked at and being written.
const errOvertaken = refusal(packet.AuctionHigherBid)

func (r refusal) Error() string { return fmt.Sprintf("refused with auction outcome %d", uint32(r)) }

// transfer carries out a player's request about an auction, and tells the client why if it fails.
func (s *Service) transfer(ctx context.Context, h *world.Handle, action packet.AuctionAction, id uint32, plan save.Plan) (unexpected error) {
	err := s.config.Characters.Transfer(ctx, h, plan)
	result := packet.AuctionResult{Action: action, Outcome: packet.AuctionInternalError}
	refused, isRefusal := errors.AsType[refusal](err)
	noItem, isInventory := errors.AsType[*item.Refusal](err)
	switch now := s.board.find(id); {
	case err == nil, errors.Is(err, world.ErrGone):
		return nil
	case refused == errOvertaken && now == nil:
		result.Outcome = packet.AuctionNotFound
	case refused == errOvertaken:
		result.Auction, result.Outcome, result.Bidder = id, packet.AuctionHigherBid, packet.PlayerGUID(now.Bidder)
		result.Bid, result.Increment = now.Bid, now.increment()
	case isRefusal:
		result.Outcome = packet.AuctionOutcome(refused)
	case isInventory && noItem.Result == packet.InventoryNotEnoughMoney:
		result.Outcome = packet.AuctionNotEnoughMoney
	case isInventory:
		result.Outcome = packet.AuctionNotFound // in the same words as an inventory error, whose width is in doubt
	default:
		unexpected = save.Excuse(h, err)
	}
	h.Tell(&result)
	return unexpected
}
