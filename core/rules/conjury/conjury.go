// Package conjury owns the spells that make and work game objects: traps, portals, bobbers and rituals, with the
// summons that a ritual sends. Its functions run in a map.
package conjury

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// slots is how many objects of which a unit can have one each there are.
const slots = 4

// made holds, for each unit in a map, the objects that go when it does.
type made map[packet.GUID]*[slots]packet.GUID

func madeIn(tx *world.Tx) made {
	return *world.Local(tx, func(*world.Tx) *made { return &made{} })
}

// Listen adds the effects on game objects to an engine.
func Listen(bus *event.Bus, spells *spell.Engine) {
	spells.AddEffect(spell.Effect{Check: hasGround, Once: placeOwn}, content.EffectPlaceObject)
	spells.AddEffect(spell.Effect{Once: func(c *spell.Cast, i int) { place(c, i, 0) }}, content.EffectSummonObjectWild)
	for slot := range content.EffectKind(slots) {
		spells.AddEffect(spell.Effect{Once: placeInSlot}, content.EffectObjectSlot1+slot)
	}
	spells.AddEffect(spell.Effect{Once: activate}, content.EffectActivateObject)
	spells.AddEffect(spell.Effect{Once: summon}, content.EffectSummonPlayer)

	event.On(bus, func(e spell.ChannelEnded) {
		if g := e.Tx.Object(e.Focused).AsGameObject(); g != nil && g.GUIDAt(field.GameObjectCreatedBy) == e.Caster.GUID {
			spawn.DespawnObject(e.Tx, g, 0)
		}
	})
	event.On(bus, func(e object.Guarded) {
		owner := e.Tx.Object(e.Object.GUIDAt(field.GameObjectCreatedBy)).AsUnit()
		if e.Quest == 0 && (owner == nil || combat.InRaid(e.Tx, owner, &e.Player.Unit)) {
			*e.Allowed = true
		}
	})
	event.On(bus, func(e object.Used) { join(e, spells) })
	event.On(bus, func(e move.Crossing) { clearUp(e.Tx, e.Player.GUID) })
	event.On(bus, func(e character.Leaving) { clearUp(e.Tx, e.Player.GUID) })
	event.On(bus, func(e spawn.Vanishing) { clearUp(e.Tx, e.Creature.GUID) })
}

func clearUp(tx *world.Tx, owner packet.GUID) {
	if own := madeIn(tx)[owner]; own != nil {
		delete(madeIn(tx), owner)
		for _, guid := range own {
			remove(tx, guid)
		}
	}
}

func remove(tx *world.Tx, guid packet.GUID) {
	if g := tx.Object(guid).AsGameObject(); g != nil {
		spawn.DespawnObject(tx, g, 0)
	}
}

// hasGround refuses a bobber that would not land in water.
func hasGround(c *spell.Cast, i int) packet.CastRefusal {
	const depth = 1 // yards
	template := c.Tx.Content().ObjectTemplates[uint32(c.Effect(i).Misc)]
	if template == nil {
		return packet.CastSpellUnavailable
	}
	at := c.Caster.Position()
	at = at.Ahead(at.O, (c.Spell.MinRange+c.Spell.Range)/2)
	if water, wet := c.Tx.Terrain().Liquid(c.Tx.MapID(), at.Point()); template.Type == content.ObjectBobber && (!wet || water.Surface-water.Bottom < depth) {
		return packet.CastNotFishable
	}
	if template.Type == content.ObjectRitual && c.Player() != nil {
		return canSummon(c, template)
	}
	return packet.CastOK
}

// place makes an effect's object, and the trap that goes with it. It returns nil if there is no such object.
func place(c *spell.Cast, i int, owner packet.GUID) *world.GameObject {
	tx, at := c.Tx, c.Place.Position
	if !c.HasPlace() {
		at = spell.Stride(tx, c.Source, c.Source.O, c.Radius(i))
	}
	var first *world.GameObject
	for template, linked := tx.Content().ObjectTemplates[uint32(c.Effect(i).Misc)], false; template != nil; linked = true {
		g := spawn.SummonObject(tx, template, at, c.Duration(), func(g *world.GameObject) {
			g.SetGUID(field.GameObjectCreatedBy, owner)
			if g.SetUint(field.GameObjectLevel, uint32(c.Caster.Level())); owner != 0 && template.Type == content.ObjectTrap {
				g.SetUint(field.GameObjectFaction, c.Caster.Uint(field.UnitFactionTemplate))
			}
		})
		if g != nil && owner != 0 && template.Type == content.ObjectTrap && template.Mechanism().Charges > 0 {
			object.Arm(tx, g)
		}
		if linked || g == nil {
			break
		}
		first, template = g, tx.Content().ObjectTemplates[template.Mechanism().Trap]
		c.Log(i, packet.EffectLogEntry{Target: g.GUID})
	}
	return first
}

func placeOwn(c *spell.Cast, i int) {
	if g := place(c, i, c.Caster.GUID); g != nil && c.Channelling() {
		c.Concentrate(g.GUID)
	}
}

func placeInSlot(c *spell.Cast, i int) {
	own := madeIn(c.Tx)[c.Caster.GUID]
	if own == nil {
		own = new([slots]packet.GUID)
		madeIn(c.Tx)[c.Caster.GUID] = own
	}
	slot := &own[c.Effect(i).Kind-content.EffectObjectSlot1]
	remove(c.Tx, *slot)
	if g := place(c, i, c.Caster.GUID); g != nil {
		*slot = g.GUID
		c.Tx.Broadcast(&g.Object, &packet.ObjectAppears{Object: g.GUID}, world.Everyone)
	}
}

// What a spell can do to an object. The four before disturb are its animations.
const (
	disturb = iota + 5
	unlock
	lock
	open
	openAndUnlock
	shut
	toggle
	destroy
	rebuild
	_
	despawn
	makeInert
	makeActive
	shutAndLock
)

func activate(c *spell.Cast, i int) {
	const locked, inert = 0x2, 0x10
	for _, g := range c.Objects {
		action := c.Effect(i).Misc
		is := func(actions ...int32) bool { return slices.Contains(actions, action) }
		if is(unlock, openAndUnlock, lock, shutAndLock) {
			g.SetFlags(field.GameObjectFlags, locked, is(lock, shutAndLock))
		}
		switch {
		case action > 0 && action < disturb:
			c.Tx.Broadcast(&g.Object, &packet.ObjectAnimation{Object: g.GUID, Animation: uint32(action - 1)}, world.Everyone)
		case is(disturb, open):
			object.Use(c.Tx, c.Caster, g)
		case is(openAndUnlock, toggle, destroy):
			object.Switch(c.Tx, g, g.Template.Mechanism().Reset)
		case is(shut, rebuild, shutAndLock):
			object.Reset(g)
		case is(despawn):
			object.Spend(c.Tx, g)
		case is(makeInert, makeActive):
			g.SetFlags(field.GameObjectFlags, inert, is(makeInert))
		}
	}
}
