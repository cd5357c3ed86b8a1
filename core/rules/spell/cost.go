package spell

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// purse returns the field that the spell is paid from.
func purse(s *content.Spell) field.Index {
	if s.PowerType < 0 || s.PowerType >= int32(content.PowerCount) {
		return field.UnitHealth
	}
	return field.UnitPower + field.Index(s.PowerType)
}

func (c *Cast) cost() uint32 {
	s, u := c.Spell, c.Caster
	if c.Triggered || c.Item != 0 || cheats(u, world.CheatNoPowerCost) {
		return 0
	}
	if s.Is(content.SpellAllPower) {
		return u.Uint(purse(s))
	}
	whole := u.Uint(purse(s) + field.UnitMaxHealth - field.UnitHealth)
	switch {
	case c.Player() != nil && purse(s) == field.UnitHealth:
		whole = u.Uint(field.UnitBaseHealth)
	case c.Player() != nil && s.PowerType == int32(content.Mana):
		whole = u.Uint(field.UnitBaseMana)
	case whole == 0 && s.PowerType != int32(content.Mana) || c.Player() == nil && s.PowerType == int32(content.Rage):
		return 0 // creatures use abilities without the rage for them
	}
	cost := float32(s.Cost + s.CostPerLevel*int32(c.levelsAbove()) + s.CostPercent*int32(whole)/100)
	if cost <= 0 {
		return 0
	}
	cost = c.Modified(content.AspectCost, cost+float32(u.Int(field.UnitPowerCostModifier+field.Index(s.School))))
	if divisor := 1.117*float32(s.Level)/float32(u.Level()) - 0.1327; s.Is(content.SpellScalesWithLevel) && divisor > 0 {
		cost /= divisor
	}
	return uint32(max(cost*(1+u.Float(field.UnitPowerCostMultiplier+field.Index(s.School))), 0))
}

func (c *Cast) checkPower(bool) packet.CastRefusal {
	switch from := purse(c.Spell); {
	case from == field.UnitHealth && c.Cost > 0 && c.Caster.Uint(from) <= c.Cost:
		return packet.CastCasterAuraState
	case c.Caster.Uint(from) < c.Cost:
		return packet.CastNoPower
	}
	return packet.CastOK
}

// missile returns what a player's shot uses up: its ammunition or its thrown weapon. A wand has neither.
func (c *Cast) missile() *content.Item {
	weapon := stats.Weapon(c.Player(), world.SlotRanged)
	if weapon != nil && weapon.Template.Worn == content.WornThrown {
		return weapon.Template
	}
	return stats.Ammo(c.Tx.Content(), c.Player())
}

func (c *Cast) shoots() bool {
	return c.Spell.Defence == content.AsRanged && c.Spell.Is(content.SpellRanged) && c.Spell.ItemClass == int32(content.ItemWeapon)
}

func (c *Cast) checkGoods(bool) packet.CastRefusal {
	_, refusal := c.Paid()
	return refusal
}

// Paid returns a player's goods as they would be once the cast has used up its reagents, its missile and a
// charge of its item. The draft is nil if it uses up nothing.
func (c *Cast) Paid() (d *item.Draft, refusal packet.CastRefusal) {
	s, p := c.Spell, c.Player()
	if p == nil || c.Triggered || c.Item == 0 && !c.shoots() && s.Tools == [2]uint32{} && !slices.ContainsFunc(s.Reagents[:], func(r content.Reagent) bool { return r.Item > 0 }) {
		return nil, packet.CastOK
	}
	d = item.Edit(c.Tx, p)
	if refusal := c.takeGoods(d); refusal != packet.CastOK {
		return nil, refusal
	}
	return d, packet.CastOK
}

// Charge takes what a player's spell uses up from a draft of its goods, for a cast that is part of something else.
func (e *Engine) Charge(tx *world.Tx, order Order, d *item.Draft) packet.CastRefusal {
	return e.newCast(tx, order).takeGoods(d)
}

func (c *Cast) takeGoods(d *item.Draft) packet.CastRefusal {
	s := c.Spell
	for _, tool := range s.Tools {
		if tool != 0 && d.Goods().Count(tool, false) == 0 {
			return packet.CastTotems
		}
	}
	had := d.Goods().Count(c.ItemEntry, false)
	if c.Item != 0 {
		if refusal := c.useCharge(d); refusal != packet.CastOK {
			return refusal
		}
	}
	for _, r := range s.Reagents {
		count := r.Count
		// An item that is its own reagent is not used up twice.
		if uint32(r.Item) == c.ItemEntry {
			count -= min(had-d.Goods().Count(c.ItemEntry, false), count)
		}
		if r.Item > 0 && d.Consume(uint32(r.Item), count, false) != nil {
			return packet.CastItemNotReady // the client words this as a missing reagent
		}
	}
	if c.shoots() {
		if missile := c.missile(); missile == nil || d.Consume(missile.ID, 1, false) != nil {
			return packet.CastNoAmmo
		}
	}
	return packet.CastOK
}

// itemSpell returns the line of the cast's item that holds the spell, or -1.
func (c *Cast) itemSpell(it *world.Item) int {
	return slices.IndexFunc(it.Template.Spells[:], func(s content.ItemSpell) bool { return s.Spell == c.Spell.ID && s.Trigger == content.ItemOnUse })
}

func (c *Cast) useCharge(d *item.Draft) packet.CastRefusal {
	it := d.Goods().ByGUID(c.Item)
	if it == nil || it.Place.Banked() || c.itemSpell(it) < 0 {
		return packet.CastItemGone
	}
	if it.Template.Bonding == content.BindsOnUse {
		it.Flags |= world.ItemBound
	}
	line := c.itemSpell(it)
	switch charges, left := it.Template.Spells[line].Charges, &it.Charges[line]; {
	case charges == 0:
	case charges < 0 && (*left >= -1 || it.Template.MaxStack > 1):
		if _, err := d.Take(it.Place, 1); err != nil {
			return packet.CastItemGone
		}
	case *left == 0:
		return packet.CastNoChargesRemain
	case *left < 0:
		*left++
	default:
		*left--
	}
	return packet.CastOK
}

// pay takes all that a cast costs, and starts its cooldown.
func (c *Cast) pay() {
	const refunded = 0.82 // of the cost of an ability that is dodged or parried
	s, u, cost := c.Spell, c.Caster, c.Cost
	missed := len(c.Hits) > 0 && slices.ContainsFunc(c.Hits, func(h *Hit) bool { return h.Target.GUID == c.Target && h.Miss != packet.MissNone })
	if missed && s.Is(content.SpellCheapMiss) {
		cost -= uint32(float32(cost) * refunded)
	}
	u.SetUint(purse(s), u.Uint(purse(s))-min(cost, u.Uint(purse(s))))
	if cost > 0 && s.PowerType == int32(content.Mana) && !s.Is(content.SpellKeepsRegen) {
		u.Magic.ManaSpent = c.Tx.Now()
	}
	if c.Combo > 0 && !missed {
		SetCombo(c.Player(), 0, 0)
	}
	if c.Triggered {
		return
	}
	if s.CasterState == content.StateDefended || s.CasterState == content.StateParried {
		SetState(u, s.CasterState, false)
	}
	c.startCooldown()
	if d, _ := c.Paid(); d != nil {
		d.Apply(c.Tx)
	}
}

// holdModifiers notes which of the caster's modifiers with charges change this cast. They go on counting for it once they are gone.
func (c *Cast) holdModifiers() {
	for _, a := range c.Caster.Principal().Auras.List() {
		for e := range a.All() {
			aspect := content.Aspect(e.Misc)
			idle := aspect == content.AspectCastTime && (c.Spell.CastTime == 0 || c.Triggered) ||
				aspect == content.AspectCost && (c.Spell.Cost == 0 && c.Spell.CostPercent == 0 || c.Triggered) || c.Cause != nil
			if a.Charges > 0 && isModifier(e.Aura) && e.Modifies(c.Spell, aspect) && !idle {
				c.spent = append(c.spent, a)
				break
			}
		}
	}
}

func isModifier(kind content.AuraKind) bool {
	return kind == content.AuraFlatModifier || kind == content.AuraPercentModifier
}

func (c *Cast) spendModifiers() {
	for _, a := range c.spent {
		c.Engine.UseCharge(c.Tx, c.Caster.Principal(), a)
	}
}

// SetCombo sets a player's combo points, and whom they are on.
func SetCombo(p *world.Player, target packet.GUID, points uint8) {
	p.SetGUID(field.PlayerComboTarget, target)
	p.SetByte(world.ByteComboPoints, points)
}

// AddCombo gives a player combo points on a target. Those on another are lost.
func AddCombo(p *world.Player, target packet.GUID, points uint8) {
	const most = 5
	if p.GUIDAt(field.PlayerComboTarget) == target {
		points += p.Byte(world.ByteComboPoints)
	}
	SetCombo(p, target, min(points, most))
}

// SetState sets or clears one of the states that spells may require of their caster.
func SetState(u *world.Unit, state uint8, on bool) { u.SetFlags(field.UnitAuraState, 1<<(state-1), on) }
