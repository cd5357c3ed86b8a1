package trade

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/world"
)

// secondLook is how long after an offer was reduced an acceptance is taken to have been meant for the old one.
const secondLook = 500 * time.Millisecond

// Service completes trades.
type Service struct {
	Keeper *save.Keeper
	Ledger *ledger.Ledger
}

// Unaccept takes the player's acceptance back.
func Unaccept(tx *world.Tx, p *world.Player, _ *packet.UnacceptTrade) {
	if trading(p) {
		p.Trade.Accepted = false
		tell(packet.TradeReopened, partnerOf(tx, p))
	}
}

// Accept agrees to the trade as it stands. If the partner has too, the goods change hands.
func (s *Service) Accept(ctx context.Context, h *world.Handle, _ *packet.AcceptTrade) error {
	err := s.Keeper.Transfer(ctx, h, s.plan)
	if err == nil {
		return nil
	}
	busy := errors.Is(err, save.ErrBusy)
	// If the player has left meanwhile, so has the trade.
	_ = h.Call(func(tx *world.Tx, p *world.Player) error {
		if trading(p) {
			partner := partnerOf(tx, p)
			if reopen(p, partner); !busy {
				_ = save.Excuse(partner.Handle, err) // it is logged once, below
			}
		}
		return nil
	})
	if busy {
		return nil
	}
	return save.Excuse(h, err)
}

func (s *Service) plan(tx *world.Tx, p *world.Player) (none save.Transfer, _ error) {
	if !trading(p) {
		return none, nil
	}
	if review(tx, p); p.Trade == nil {
		return none, nil
	}
	partner := partnerOf(tx, p)
	if tx.Now().Before(partner.Trade.Reduced.Add(secondLook)) {
		tell(packet.TradeReopened, p)
		return none, nil
	}
	p.Trade.Accepted = true
	if tell(packet.TradeAccepted, partner); !partner.Trade.Accepted {
		return none, nil
	}

	drafts := [2]*item.Draft{item.Edit(tx, p), item.Edit(tx, partner)}
	var given [2]ledger.Party
	for i, d := range drafts {
		var err error
		if given[i], err = give(d); err != nil {
			return none, err
		}
	}
	served, refusal := serve(tx, drafts)
	for i, d := range drafts {
		if err := receive(d, given[1-i]); err != nil && refusal == nil {
			refusal = fmt.Errorf("%s can't take that: %w", d.Owner().Name, err)
		}
	}
	if refusal != nil {
		notice := &packet.Notification{Text: refusal.Error() + "."}
		p.Send(notice)
		partner.Send(notice)
		reopen(p, partner)
		return none, nil
	}
	return save.Transfer{
		Drafts: []save.Draft{drafts[0], drafts[1]},
		First:  func(*world.Tx) { forget(p, partner) },
		Then: func(*world.Tx) {
			tell(packet.TradeComplete, partner, p)
			for _, then := range served {
				then()
			}
			s.Ledger.Exchange(ledger.Traded, given[0], given[1])
			s.Ledger.Payment(ledger.ForTrade, p.GUID, partner.GUID, given[0].Money, 0)
			s.Ledger.Payment(ledger.ForTrade, partner.GUID, p.GUID, given[1].Money, 0)
		},
	}, nil
}

// give takes a player's offer out of its goods.
func give(d *item.Draft) (ledger.Party, error) {
	p := d.Owner()
	given := ledger.Party{ID: p.ID, Money: p.Trade.Money}
	for _, shown := range p.Trade.Items[:packet.TradedSlots] {
		if shown.ID == 0 {
			continue
		}
		it, err := d.Take(shown.Place, shown.Count)
		if err != nil {
			return given, err
		}
		if it.GiftCreator != 0 {
			it.GiftCreator = p.ID
		}
		given.Items = append(given.Items, it)
	}
	return given, d.Pay(uint64(given.Money))
}

func receive(d *item.Draft, given ledger.Party) error {
	for _, it := range given.Items {
		if err := d.Add(it); err != nil {
			return err
		}
	}
	return d.Earn(uint64(given.Money))
}
