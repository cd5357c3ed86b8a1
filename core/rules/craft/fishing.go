package craft

import (
	"cmp"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// nibble is how long a fish that has bitten stays.
const nibble = 5 * time.Second

func listenForFish(bus *event.Bus, spells *spell.Engine) {
	event.On(bus, putAwayBobber)
	event.On(bus, func(e spell.Completed) {
		if bobber := e.Tx.Object(e.Caster.GUIDAt(field.UnitChannelObject)).AsGameObject(); bobber != nil && bobber.Template.Type == content.ObjectBobber && e.Channelling() {
			float(e.Cast, bobber)
		}
	})
	event.On(bus, func(e object.Used) {
		if p := e.User.AsPlayer(); p != nil && e.Object.Template.Type == content.ObjectBobber && p.GUIDAt(field.UnitChannelObject) == e.Object.GUID {
			reel(e.Tx, p, e.Object)
			spells.Finish(e.Tx, e.User)
		}
	})
}

// float has a fish bite some seconds before the end of the cast.
func float(c *spell.Cast, bobber *world.GameObject) {
	early := [...]time.Duration{3, 7, 13, 17}[c.Tx.Dice().IntN(4)] * time.Second
	c.Tx.After(&bobber.Object, c.Duration()-early, func(tx *world.Tx) {
		bobber.SetUint(field.GameObjectState, world.ObjectActive)
		tx.Broadcast(&bobber.Object, &packet.ObjectAnimation{Object: bobber.GUID}, world.Everyone)
		tx.After(&bobber.Object, nibble, func(tx *world.Tx) {
			if spell.Current(c.Caster) == c {
				c.Player().Send(&packet.FishEscaped{})
				c.Engine.Finish(tx, c.Caster)
			}
		})
	})
}

// reel lands a fish with a chance of 5% at the water's level, and a point more for each point of skill above it.
func reel(tx *world.Tx, p *world.Player, bobber *world.GameObject) {
	const easyUpTo = 75
	catalog := tx.Content()
	edge := int32(p.SkillValue(content.SkillFishing)) - cmp.Or(catalog.FishingLevels[p.Area], catalog.FishingLevels[p.Zone])
	switch {
	case bobber.Uint(field.GameObjectState) != world.ObjectActive:
		p.Send(&packet.FishNotHooked{})
		return
	case edge < 0 || !spell.Chance(tx, float32(edge+5)):
		p.Send(&packet.FishEscaped{})
		return
	}
	improve(tx, p, content.SkillFishing, tx.Settings().GatheringGain, 2500/float32(max(p.Skill(content.SkillFishing).Value, easyUpTo)-50))
	table := cmp.Or(catalog.FishingLoot[p.Area], catalog.FishingLoot[p.Zone])
	if school := schoolAt(tx, bobber.Position()); school != nil {
		m := school.Template.Mechanism()
		table = catalog.ObjectLoot[m.Loot]
		if school.Usage.Count++; school.Usage.Count >= m.LeastYields+tx.Dice().Uint32N(max(m.MostYields, m.LeastYields)-m.LeastYields+1) {
			spawn.DespawnObject(tx, school, 0)
		}
	}
	// The client needs the bobber for as long as its loot is open.
	bobber.SetGUID(field.GameObjectCreatedBy, 0)
	loot.Draw(tx, p, bobber.GUID, table, loot.Purse{}, packet.FishingLoot)
}

func schoolAt(tx *world.Tx, at content.Position) *world.GameObject {
	const widest = 20
	for o := range tx.ObjectsNear(at, widest) {
		if g := o.AsGameObject(); g != nil && g.Template.Type == content.ObjectFishingHole && at.Near(g.Position(), g.Template.Mechanism().Radius) {
			return g
		}
	}
	return nil
}

func putAwayBobber(e loot.Released) {
	if g := e.Source.AsGameObject(); g != nil && g.Template.Type == content.ObjectBobber {
		spawn.DespawnObject(e.Tx, g, 0)
	}
}
