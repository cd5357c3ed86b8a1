package enchant

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/craft"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trade"
	"github.com/castellan-server/castellan/core/world"
)

// listenToTrades has a spell that is cast on the partner's item wait for the trade, and then be part of it.
func listenToTrades(bus *event.Bus, spells *spell.Engine) {
	event.On(bus, func(e spell.Promised) {
		p := e.Order.Caster.AsPlayer()
		*e.Refusal = packet.CastNotTrading
		if shown, trading := trade.Shown(e.Tx, p); trading {
			if _, *e.Refusal = serve(e.Tx, spells, e.Order, item.Edit(e.Tx, p), &shown); *e.Refusal == packet.CastOK {
				trade.OfferSpell(e.Tx, p, e.Order.Spell.ID, e.Order.Item)
				*e.Refusal = packet.CastDontReport
			}
		}
	})
	event.On(bus, func(e *trade.Serving) {
		p := e.Giver.Owner()
		order := spell.Order{Spell: e.Tx.Content().Spells[p.Trade.Spell], Caster: &p.Unit, Item: p.Trade.SpellItem}
		e.Then, e.Refusal = serve(e.Tx, spells, order, e.Giver, e.Item)
	})
}

// serve does a spell to another's item, and takes its price from the caster's draft. It returns what follows once both are stored.
func serve(tx *world.Tx, spells *spell.Engine, order spell.Order, own *item.Draft, it *world.Item) (then func(), refusal packet.CastRefusal) {
	p, s := own.Owner(), order.Spell
	if s == nil || it == nil || it.Template == nil || s.Is(content.SpellOwnItemOnly) {
		return nil, packet.CastNotTradeable
	}
	var tool uint32
	if used := p.Goods.ByGUID(order.Item); used != nil {
		tool = used.Template.ID
	}
	switch e := &s.Effects[0]; e.Kind {
	case content.EffectOpenLock, content.EffectOpenLockWithItem:
		then, refusal = craft.Unlock(tx, p, e, tool, it)
	case content.EffectEnchant, content.EffectEnchantForATime:
		if refusal = fits(tx.Content(), s, e, it); refusal == packet.CastOK && tx.Content().Enchantments[uint32(e.Misc)].Binds {
			refusal = packet.CastNotTradeable
		}
		put(s, e, it, float32(e.Value()))
		then = func() {
			if tool == 0 {
				craft.Practise(tx, p, s)
			}
		}
	default:
		refusal = packet.CastNotTradeable
	}
	if refusal == packet.CastOK {
		refusal = spells.Charge(tx, order, own)
	}
	return then, refusal
}
