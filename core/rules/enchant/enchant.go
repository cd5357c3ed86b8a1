// Package enchant owns what spells do to items, and what weapons do when they hit: enchantments for good and
// for a time, also across the trade window, and chances on hit. Its functions run in the player's map.
package enchant

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// The first two of an item's enchantments.
const (
	lasting = iota
	passing
)

// Listen adds the effects on items to an engine, and has enchantments fade and weapons proc.
func Listen(bus *event.Bus, spells *spell.Engine) {
	spells.AddEffect(spell.Effect{Check: fitsAimedItem, Once: func(c *spell.Cast, i int) {
		apply(c.Tx, c.Player(), c.Caster.GUID, c.TargetItem, c.Spell, c.Effect(i), c.Amount(i, nil))
	}}, content.EffectEnchant, content.EffectEnchantForATime)
	spells.AddEffect(spell.Effect{Hit: enchantHeld}, content.EffectEnchantHeldItem)
	spells.AddEffect(spell.Effect{Once: changeItem}, content.EffectChangeItem)

	event.On(bus, func(s spell.Strike) { procWeapon(spells, s) })
	event.On(bus, func(e item.Changed) { follow(e.Tx, e.Player) })
	event.On(bus, func(e character.Entered) {
		follow(e.Tx, e.Player)
		tellTimes(e.Tx, e.Player)
	})
	event.On(bus, func(e character.Leaving) { stopTime(e.Tx, e.Player) })
	listenToTrades(bus, spells)
}

func fits(catalog *content.Catalog, s *content.Spell, e *content.Effect, it *world.Item) packet.CastRefusal {
	switch {
	case it == nil:
		return packet.CastItemGone
	case catalog.Enchantments[uint32(e.Misc)] == nil:
		return packet.CastSpellUnavailable
	case !s.Suits(it.Template):
		return packet.CastEquippedItemClass
	case e.Kind == content.EffectEnchant && uint32(it.Template.Level) < s.BaseLevel:
		return packet.CastLowLevel
	}
	return packet.CastOK
}

func fitsAimedItem(c *spell.Cast, i int) packet.CastRefusal {
	if p := c.Player(); p != nil && c.TargetItem == 0 && c.Spell.Is(content.SpellHeldItemOnly) {
		if weapon := stats.Weapon(p, world.SlotMainHand); weapon != nil {
			c.TargetItem = weapon.GUID()
		}
	}
	return fits(c.Tx.Content(), c.Spell, c.Effect(i), c.AimedItem())
}

// put enchants an item of a draft. One for a time lasts some seconds.
func put(s *content.Spell, e *content.Effect, it *world.Item, seconds float32) {
	if e.Kind == content.EffectEnchant {
		it.Enchantments[lasting] = world.Enchantment{ID: uint32(e.Misc)}
	} else {
		it.Enchantments[passing] = world.Enchantment{ID: uint32(e.Misc), Duration: uint32(1000 * seconds), Charges: s.EnchantCharges}
	}
}

func apply(tx *world.Tx, p *world.Player, caster, guid packet.GUID, s *content.Spell, e *content.Effect, seconds float32) {
	p.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		d := item.Edit(tx, p)
		it := d.Goods().ByGUID(guid)
		if it == nil {
			return
		}
		renewed := it.Enchantments[passing].ID == uint32(e.Misc)
		if put(s, e, it, seconds); e.Kind != content.EffectEnchant {
			p.Fading[it.ID].Stop()
			delete(p.Fading, it.ID)
		}
		if !renewed || e.Kind != content.EffectEnchantHeldItem {
			p.Send(&packet.EnchantLog{Owner: p.GUID, Caster: caster, Item: it.Template.ID, Enchantment: uint32(e.Misc)})
		}
		d.Apply(tx)
	})
}

// enchantHeld is a totem's: it leaves alone a weapon that has an enchantment of another kind.
func enchantHeld(h *spell.Hit, i int) {
	const usual = 10 // seconds
	e, weapon := h.Effect(i), stats.WeaponOf(h.Target, world.MainHand)
	if weapon == nil || weapon.Enchantments[passing].ID != 0 && weapon.Enchantments[passing].ID != uint32(e.Misc) {
		return
	}
	seconds := float32(e.Value())
	if seconds <= 0 {
		seconds = max(float32(h.Duration().Seconds()), usual)
	}
	apply(h.Tx, h.Target.AsPlayer(), h.Caster.GUID, weapon.GUID(), h.Spell, e, seconds)
}

// changeItem turns the item that is used into another, which keeps its place, its enchantments and its share of wear.
func changeItem(c *spell.Cast, i int) {
	template := c.Tx.Content().ItemTemplates[uint32(c.Effect(i).Item)]
	if c.Player() == nil || template == nil || c.Player().Held() || c.Player().Goods.ByGUID(c.Item) == nil {
		return
	}
	d := item.Edit(c.Tx, c.Player())
	old, err := d.Take(d.Goods().ByGUID(c.Item).Place, 1)
	if err == nil {
		made := item.New(c.Tx, template, 1)
		copy(made.Enchantments[:passing+1], old.Enchantments[:])
		if made.Flags = old.Flags & world.ItemBound; old.Template.MaxDurability > 0 {
			made.Durability = made.Durability * old.Durability / old.Template.MaxDurability
		}
		err = d.AddAt(made, old.Place)
	}
	if err != nil {
		item.Report(c.Player(), err)
		return
	}
	d.Apply(c.Tx)
}

// follow keeps a timer for each enchantment that fades. The item holds the time that it had when its timer was set.
func follow(tx *world.Tx, p *world.Player) {
	for id, timer := range p.Fading {
		if it := p.Goods.ByGUID(packet.ItemGUID(id)); it == nil || it.Enchantments[passing].Duration == 0 {
			timer.Stop()
			delete(p.Fading, id)
		}
	}
	for _, it := range p.Goods.Items {
		left := it.Enchantments[passing].Duration
		if left == 0 || p.Fading[it.ID] != nil || !p.InWorld() || it.Place.Sold() {
			continue
		}
		if p.Fading == nil {
			p.Fading = make(map[uint32]*world.Timer)
		}
		guid := it.GUID()
		p.Fading[it.ID] = tx.After(&p.Object, time.Duration(left)*time.Millisecond, func(tx *world.Tx) {
			change(tx, p, guid, func(e *world.Enchantment) { *e = world.Enchantment{} })
		})
		p.Send(&packet.EnchantTime{Item: guid, Slot: passing, Seconds: left / 1000, Owner: p.GUID})
	}
}

func tellTimes(tx *world.Tx, p *world.Player) {
	for _, it := range p.Goods.Items {
		if timer := p.Fading[it.ID]; timer.Pending() && timer.Left(tx) < time.Duration(it.Enchantments[passing].Duration)*time.Millisecond {
			p.Send(&packet.EnchantTime{Item: it.GUID(), Slot: passing, Seconds: uint32(timer.Left(tx).Seconds()), Owner: p.GUID})
		}
	}
}

// change edits the passing enchantment of an item, if the player still has that.
func change(tx *world.Tx, p *world.Player, guid packet.GUID, edit func(*world.Enchantment)) {
	p.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		d := item.Edit(tx, p)
		if it := d.Goods().ByGUID(guid); it != nil {
			was := it.Enchantments[passing].ID
			if edit(&it.Enchantments[passing]); it.Enchantments[passing].ID == 0 && was != 0 {
				p.Send(&packet.EnchantLog{Owner: p.GUID, Item: it.Template.ID, Enchantment: was})
			}
			d.Apply(tx)
		}
	})
}

// stopTime writes what is left of each enchantment into its item, for the last save.
func stopTime(tx *world.Tx, p *world.Player) {
	for id, timer := range p.Fading {
		left := uint32(max(timer.Left(tx).Milliseconds(), 1))
		change(tx, p, packet.ItemGUID(id), func(e *world.Enchantment) { e.Duration = left })
	}
}
