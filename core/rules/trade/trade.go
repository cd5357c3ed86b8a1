// Package trade owns the trade window: two players of one map show each other goods and, once both
// accept, exchange them in one transaction.
//
// What takes a *world.Tx runs in the players' map. Service.Accept waits for the database, so no map may call it.
package trade

import (
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

const (
	reach         = 11.11 // yards
	watchInterval = time.Second
)

// Listen has a trade cancelled when a party leaves or no longer has what it offered.
func Listen(bus *event.Bus) {
	event.On(bus, func(e character.Leaving) { end(e.Tx, e.Player, packet.TradeCancelled) })
	event.On(bus, func(e move.Departing) { end(e.Tx, e.Player, packet.TradeCancelled) })
	event.On(bus, func(e item.Changed) {
		if e.Player.Trade != nil && !offerStands(e.Player) {
			end(e.Tx, e.Player, packet.TradeCancelled)
		}
	})
}

func partnerOf(tx *world.Tx, p *world.Player) *world.Player {
	return tx.Object(p.Trade.Partner).AsPlayer()
}

func tell(state packet.TradeState, players ...*world.Player) {
	for _, p := range players {
		p.Send(&packet.TradeStatus{State: state})
	}
}

// obstacle returns what keeps two players from trading, as p's client would word it.
func obstacle(tx *world.Tx, p, partner *world.Player) (state packet.TradeState, found bool) {
	away := func(p *world.Player) bool { return p.Teleport != nil || p.Has(field.UnitFlags, world.UnitInFlight) }
	switch {
	case !p.Alive():
		return packet.TradeYouDead, true
	case !partner.Alive():
		return packet.TradeTargetDead, true
	case p.Logout.Pending():
		return packet.TradeYouLeaving, true
	case partner.Logout.Pending():
		return packet.TradeTargetLeaving, true
	case p.Has(field.UnitFlags, world.UnitStunned):
		return packet.TradeYouStunned, true
	case partner.Has(field.UnitFlags, world.UnitStunned):
		return packet.TradeTargetStunned, true
	case p.Race.Team() != partner.Race.Team() && !tx.Settings().TwoSideTrade:
		return packet.TradeWrongFaction, true
	case away(p) || away(partner) || p.Position().Distance(partner.Position()) > reach:
		return packet.TradeTooFar, true
	}
	return packet.TradeCancelled, !item.MayDeal(tx, p) || !item.MayDeal(tx, partner)
}

// Propose asks another player to trade.
func Propose(tx *world.Tx, p *world.Player, req *packet.ProposeTrade) {
	switch partner := tx.Object(req.Partner).AsPlayer(); {
	case p.Trade != nil:
	case partner == nil || !p.Perceives(&partner.Object):
		tell(packet.TradeNoTarget, p)
	case partner == p || partner.Trade != nil:
		tell(packet.TradeBusy, p)
	default:
		if state, found := obstacle(tx, p, partner); found {
			tell(state, p)
			return
		}
		watch := tx.Every(&p.Object, watchInterval, func(tx *world.Tx) { review(tx, p) })
		p.Trade = &world.Trade{Partner: partner.GUID, Watch: watch}
		partner.Trade = &world.Trade{Partner: p.GUID, Watch: watch, Invited: true}
		partner.Send(&packet.TradeStatus{State: packet.TradeProposed, Partner: p.GUID})
	}
}

// review cancels a trade that could no longer be proposed, unless it may be being stored.
func review(tx *world.Tx, p *world.Player) {
	if _, found := obstacle(tx, p, partnerOf(tx, p)); found && !p.Held() {
		end(tx, p, packet.TradeCancelled)
	}
}

// Begin opens the windows of a trade that the player was asked for.
func Begin(tx *world.Tx, p *world.Player, _ *packet.BeginTrade) {
	if p.Trade != nil && p.Trade.Invited && !p.Trade.Open {
		partner := partnerOf(tx, p)
		p.Trade.Open, partner.Trade.Open = true, true
		tell(packet.TradeOpened, partner, p)
	}
}

// Cancel ends the player's trade, if it has one.
func Cancel(tx *world.Tx, p *world.Player, _ *packet.CancelTrade) { end(tx, p, packet.TradeCancelled) }

// Busy turns a proposal down.
func Busy(tx *world.Tx, p *world.Player, _ *packet.BusyForTrade) { end(tx, p, packet.TradeBusy) }

// Ignore turns down the proposal of someone whom the player ignores.
func Ignore(tx *world.Tx, p *world.Player, _ *packet.IgnoreTrade) { end(tx, p, packet.TradeIgnored) }

func end(tx *world.Tx, p *world.Player, why packet.TradeState) {
	if p.Trade != nil {
		partner := partnerOf(tx, p)
		forget(p, partner)
		tell(why, p, partner)
	}
}

func forget(p, partner *world.Player) {
	p.Trade.Watch.Stop()
	p.Trade, partner.Trade = nil, nil
}
