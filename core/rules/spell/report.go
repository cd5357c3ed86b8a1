package spell

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// report tells a player how a cast that it asked for has gone.
func (c *Cast) report(refusal packet.CastRefusal) {
	if c.Triggered {
		return
	}
	result, s := &packet.CastResult{Spell: cmp.Or(c.Asked, c.Spell.ID), Refusal: refusal}, c.Spell
	switch refusal {
	case packet.CastRequiresSpellFocus:
		result.Details = []uint32{s.Focus}
	case packet.CastRequiresArea:
		result.Details = []uint32{s.Areas[0].Area}
	case packet.CastEquippedItemClass:
		result.Details = []uint32{uint32(s.ItemClass), s.ItemSubclasses, s.ItemSlots}
	}
	tell(c.Caster, result)
}

func (c *Cast) sourceGUID() packet.GUID {
	if c.Item != 0 {
		return c.Item
	}
	return c.origin().GUID
}

func (c *Cast) wireTargets() (t packet.SpellTargets) {
	if t.Object = c.Target; c.Unit() != nil {
		t.Flags = packet.TargetUnit
	} else if c.Target != 0 {
		t.Flags = packet.TargetGameObject
	}
	if c.TargetItem != 0 {
		t.Flags, t.Item = t.Flags|packet.TargetItem, c.TargetItem
	}
	if c.At != nil {
		t.Flags, t.Destination = t.Flags|packet.TargetDestination, world.Wire(*c.At).Point()
	} else if c.hasPlace && c.Place.Map == c.Tx.MapID() {
		t.Flags, t.Destination = t.Flags|packet.TargetDestination, world.Wire(c.Place.Position).Point()
	}
	return t
}

// ammo returns the missile that clients show for a shot, and sets the flag that says there is one.
func (c *Cast) ammo(flags *packet.CastFlags) (ammo packet.Ammo) {
	const gun, arrowModel, bulletModel = 3, 5996, 5998
	if !c.Spell.Is(content.SpellRanged) {
		return ammo
	}
	*flags |= packet.CastWithAmmo
	if p := c.Player(); p != nil {
		if weapon := stats.Weapon(p, world.SlotRanged); weapon != nil {
			ammo.InventoryType = uint32(weapon.Template.Worn)
		}
		if missile := c.missile(); missile != nil {
			ammo = packet.Ammo{DisplayID: missile.Display, InventoryType: uint32(missile.Worn)}
		}
		return ammo
	}
	switch info := c.Caster.Uint(field.UnitVirtualItemInfo + 2*field.Index(world.RangedHand)); {
	case content.InventoryType(info>>24) == content.WornThrown:
		return packet.Ammo{DisplayID: c.Caster.Uint(field.UnitVirtualItemDisplay + field.Index(world.RangedHand)), InventoryType: info >> 24}
	case uint8(info>>8) == gun:
		return packet.Ammo{DisplayID: bulletModel, InventoryType: uint32(content.WornAmmo)}
	}
	return packet.Ammo{DisplayID: arrowModel, InventoryType: uint32(content.WornAmmo)}
}

func (c *Cast) showLaunch() {
	const mostListed = 255
	s := c.Spell
	if c.Triggered && s.Visual == 0 && s.Speed <= 0 && !s.Channels() {
		return
	}
	launch := &packet.SpellGo{Source: c.sourceGUID(), Caster: c.Caster.GUID, Spell: s.ID, Flags: packet.CastCompleted, Targets: c.wireTargets()}
	launch.Ammo = c.ammo(&launch.Flags)
	for _, h := range c.Hits {
		if h.Miss == packet.MissNone {
			launch.Hits = append(launch.Hits, h.Target.GUID)
		} else {
			launch.Misses = append(launch.Misses, packet.SpellMiss{Target: h.Target.GUID, Reason: h.Miss})
		}
	}
	for _, g := range c.Objects {
		launch.Hits = append(launch.Hits, g.GUID)
	}
	launch.Hits, launch.Misses = launch.Hits[:min(len(launch.Hits), mostListed)], launch.Misses[:min(len(launch.Misses), mostListed)]
	if c.From != nil && c.From.InWorld() {
		launch.Caster = 0
		c.Tx.Broadcast(c.From, launch, world.Everyone)
	} else {
		show(c.Tx, c.Caster, launch)
	}
}

// Log adds a line about an effect to the combat logs of those who see the caster.
func (c *Cast) Log(i int, entry packet.EffectLogEntry) {
	kind := uint32(c.Effect(i).Kind)
	if last := len(c.logs) - 1; last < 0 || c.logged != i {
		c.logged = i
		c.logs = append(c.logs, packet.EffectLog{Effect: kind})
	}
	last := &c.logs[len(c.logs)-1]
	last.Entries = append(last.Entries, entry)
}

func (c *Cast) flushLogs() {
	if len(c.logs) > 0 {
		show(c.Tx, c.Caster, &packet.SpellLogExecute{Caster: c.Caster.GUID, Spell: c.Spell.ID, Effects: c.logs})
		c.logs = nil
	}
}
