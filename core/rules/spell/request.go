package spell

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// Aimed returns the order for a spell that a client has aimed. It reports false for a place that can't be.
func Aimed(tx *world.Tx, caster *world.Unit, s *content.Spell, aim packet.Aim) (Order, bool) {
	order := Order{Spell: s, Caster: caster, TargetItem: aim.Item}
	switch {
	case aim.Unit != 0:
		order.Target = aim.Unit
	case aim.Object != 0:
		order.Target = aim.Object
	case aim.Corpse != 0:
		order.Target = aim.Corpse
	case aim.Flags == 0:
		order.Target = caster.GUID
	}
	if aim.Flags&packet.TargetDestination != 0 {
		order.At = &content.Position{X: aim.Destination.X, Y: aim.Destination.Y, Z: aim.Destination.Z, O: caster.Position().O}
		return order, order.At.Valid()
	}
	if target := tx.Object(order.Target).AsUnit(); target != nil && target != caster {
		order.Spell = rankFor(tx.Content(), s, target.Level())
	}
	return order, true
}

// rankFor steps a helpful aura down to the highest rank that is at most ten levels above its target.
func rankFor(catalog *content.Catalog, s *content.Spell, level uint8) *content.Spell {
	const reach = 10
	for !s.Harmful() && s.Effects[0].GivesAura() && !s.Is(content.SpellAnyLevelTarget) && s.Level > uint32(level)+reach && s.Chain.Rank > 1 && catalog.Spells[s.Chain.Previous] != nil {
		s = catalog.Spells[s.Chain.Previous]
	}
	return s
}

// Request casts a spell from a player's book.
func (e *Engine) Request(tx *world.Tx, p *world.Player, req *packet.CastSpell) {
	s := tx.Content().Spells[req.Spell]
	if s == nil || !p.Knows(s.ID) || s.Is(content.SpellPassive) {
		p.Send(&packet.CastResult{Spell: req.Spell, Refusal: packet.CastNotKnown})
		return
	}
	order, valid := Aimed(tx, &p.Unit, s, req.Aim)
	if !valid {
		p.Send(&packet.CastResult{Spell: req.Spell, Refusal: packet.CastBadTargets})
		return
	}
	order.Asked = req.Spell
	e.castAimed(tx, order, req.Aim)
}

// Promised is emitted for a spell that is aimed at an item in the trade window, and so waits for the trade. A
// listener sets the Refusal that the client is told.
type Promised struct {
	Tx      *world.Tx
	Order   Order
	Refusal *packet.CastRefusal
}

func (e *Engine) castAimed(tx *world.Tx, order Order, aim packet.Aim) packet.CastRefusal {
	if aim.Flags&packet.TargetTradeItem == 0 {
		return e.Cast(tx, order)
	}
	refusal := packet.CastNotTrading
	event.Emit(tx.Bus(), Promised{tx, order, &refusal})
	e.newCast(tx, order).report(refusal)
	return refusal
}

// mayUseOn checks what is asked of an item's use, besides what its spell asks.
func mayUseOn(tx *world.Tx, p *world.Player, it *world.Item, aim packet.Aim) packet.CastRefusal {
	targets, c := tx.Content().ItemTargets[it.Template.ID], tx.Object(aim.Unit).AsCreature()
	switch {
	case len(targets) > 0 && !slices.ContainsFunc(targets, func(t content.ItemTarget) bool {
		return c != nil && c.Template.ID == t.Entry && c.Alive() == (t.Kind == content.ListedCreature)
	}):
		return packet.CastBadTargets
	case !p.Form().IsStance() && !it.Place.Worn():
		return packet.CastNoItemsWhileShapeshifted
	}
	return packet.CastOK
}

// UseItem casts an item's spells: the first as a player's own cast, and any others with it.
func (e *Engine) UseItem(tx *world.Tx, p *world.Player, req *packet.UseItem) {
	const noReason = 59 // an inventory result that the client shows no sentence for
	it := p.Goods.At(world.Place{Bag: req.Bag, Slot: req.Slot})
	if it == nil || it.Place.Sold() || it.Place.Banked() {
		p.Send(&packet.InventoryFailure{Result: packet.InventoryItemNotFound})
		return
	}
	guid, result := it.GUID(), item.Usable(tx, p, it.Template)
	spells := slices.DeleteFunc(slices.Clone(it.Template.Spells[:]), func(line content.ItemSpell) bool {
		return line.Trigger != content.ItemOnUse || tx.Content().Spells[line.Spell] == nil
	})
	if len(spells) == 0 || it.Template.Worn != content.WornNowhere && !it.Place.Worn() {
		result = packet.InventoryItemNotFound
	}
	if result != packet.InventoryOK {
		p.Send(&packet.InventoryFailure{Result: result, Item: guid, Level: uint32(it.Template.RequiredLevel)})
		return
	}
	if refusal := mayUseOn(tx, p, it, req.Aim); refusal != packet.CastOK {
		p.Send(&packet.InventoryFailure{Result: noReason, Item: guid})
		p.Send(&packet.CastResult{Spell: spells[0].Spell, Refusal: refusal})
		return
	}
	e.EndAuras(tx, &p.Unit, content.EndsOnItemUse)
	for i, line := range spells {
		order, valid := Aimed(tx, &p.Unit, tx.Content().Spells[line.Spell], req.Aim)
		order.Spell, order.Item, order.Triggered = tx.Content().Spells[line.Spell], guid, i > 0
		if !valid || e.castAimed(tx, order, req.Aim) != packet.CastOK && i == 0 {
			return
		}
		if order.Spell.AuraEnds&content.EndsOnStanding != 0 && p.Standing() {
			move.SetPosture(p, packet.Sitting)
		}
	}
}

// CancelCast breaks off a player's cast, or the spell that waits for its swing.
func (e *Engine) CancelCast(tx *world.Tx, p *world.Player, req *packet.CancelCast) {
	for _, place := range [...]*any{&p.Magic.Casting, &p.Magic.OnSwing} {
		if c, _ := (*place).(*Cast); c != nil && (req.Spell == 0 || req.Spell == c.Spell.ID || req.Spell == c.Asked) {
			e.breakOff(tx, place)
		}
	}
}

// CancelChannel ends a player's channel.
func (e *Engine) CancelChannel(tx *world.Tx, p *world.Player, _ *packet.CancelChannel) {
	if c := Current(&p.Unit); c != nil && c.channel != nil {
		e.Interrupt(tx, &p.Unit)
	}
}

// CancelRepeat stops a player shooting.
func (e *Engine) CancelRepeat(tx *world.Tx, p *world.Player, _ *packet.CancelRepeat) {
	e.breakOff(tx, &p.Magic.Repeating)
}

// CancelAura ends a helpful aura at the wish of the player who has it, or the channel that it keeps up.
func (e *Engine) CancelAura(tx *world.Tx, p *world.Player, req *packet.CancelAura) {
	if c := Current(&p.Unit); c != nil && c.channel != nil && c.Spell.ID == req.Spell {
		e.Interrupt(tx, &p.Unit)
		return
	}
	e.RemoveAuras(tx, &p.Unit, func(a *world.Aura) bool {
		own := a.Caster == p.GUID && a.Spell.HasAura(content.AuraSchoolImmunity) // its holder may leave an Ice Block
		return a.Spell.ID == req.Spell && (!Harms(a) || own) && a.Source == 0 && !a.Spell.Is(content.SpellNoCancel, content.SpellPassive, content.SpellHidden)
	})
}
