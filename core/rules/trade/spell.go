package trade

import (
	"fmt"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// Shown returns the item that a player's partner has put in the last slot, to have a spell cast on it.
func Shown(tx *world.Tx, p *world.Player) (it world.Item, open bool) {
	if !trading(p) {
		return it, false
	}
	return partnerOf(tx, p).Trade.Items[packet.TradedSlots], true
}

// OfferSpell adds to a player's offer a spell on the item that it is Shown, from one of its own items or from none.
func OfferSpell(tx *world.Tx, p *world.Player, spell uint32, from packet.GUID) {
	replaces := p.Trade.Spell != 0
	p.Trade.Spell, p.Trade.SpellItem = spell, from
	amend(tx, p, replaces)
	own := window(p.Trade)
	own.Partners = false
	p.Send(own)
}

// dropSpell takes back the partner's spell when the item that it was for is changed.
func dropSpell(tx *world.Tx, p *world.Player, slot uint8) {
	if partner := partnerOf(tx, p); slot == packet.TradedSlots && partner.Trade.Spell != 0 {
		OfferSpell(tx, partner, 0, 0)
	}
}

// Serving is emitted, as a pointer, when a trade with a spell is drafted. A listener does the spell to the
// Item and takes its price from the Giver. It sets Then to what follows once the trade is stored.
type Serving struct {
	Tx      *world.Tx
	Giver   *item.Draft
	Item    *world.Item
	Then    func()
	Refusal packet.CastRefusal
}

// serve drafts the spells that both sides have offered, and returns what follows from them.
func serve(tx *world.Tx, drafts [2]*item.Draft) (then []func(), _ error) {
	for i, d := range drafts {
		if d.Owner().Trade.Spell == 0 {
			continue
		}
		other := drafts[1-i]
		s := &Serving{Tx: tx, Giver: d, Item: other.Goods().ByGUID(other.Owner().Trade.Items[packet.TradedSlots].GUID()), Refusal: packet.CastError}
		if event.Emit(tx.Bus(), s); s.Refusal != packet.CastOK {
			return nil, fmt.Errorf("%s can't cast that: %v", d.Owner().Name, s.Refusal)
		}
		then = append(then, s.Then)
	}
	return then, nil
}
