package e2e

import (
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (x *showroom) wolfShows(at field.Index, value uint32) func() bool {
	return x.wolf(func(c *world.Creature) bool { return c.Uint(at) == value })
}

// bobSees returns the condition that Bob's client has something of an entry within five yards.
func (x *showroom) bobSees(kind field.Type, entry uint32) func() bool {
	return func() bool {
		return slices.ContainsFunc(x.bob.Objects(kind), func(o client.Object) bool {
			return o.Entry() == entry && world.FromWire(o.Position).Near(world.FromWire(x.bob.Self().Position), 1)
		})
	}
}

func showCreatures(x *showroom) {
	x.newWolf()
	defer x.newWolf()
	x.says("npc info", "Timber Wolf (guid 79970, entry 69)")
	x.says("npc aiinfo", "at peace")
	x.says("npc spawn info", "300 to 300 seconds")
	x.does("npc say", hears(x.bob, "Well met!"))
	x.does("npc yell", hears(x.bob, "To arms!"))
	x.does("npc whisper", hears(x.bob, "Over here."))
	x.does("npc textemote", hears(x.bob, "yawns."))
	x.does("npc playemote", gets(x.bob, func(p *packet.Emote) bool { return p.Emote == 3 }))
	x.does("npc addweapon", x.wolfShows(field.UnitVirtualItemDisplay, x.World.Content().ItemTemplates[25].Display))
	x.does("npc allowattack", x.wolf(func(c *world.Creature) bool { return c.Orders.NoMelee }))
	x.does("npc allowmove", x.wolf(func(c *world.Creature) bool { return c.Orders.NoChase }))
	follows := x.told("on creature:79970 movegens", "following Bob")
	x.does("npc follow", follows)
	x.does("npc unfollow", not(follows))
	x.Run("on Bob aoedamage 1 5")
	x.does("npc evade", x.wolf(func(c *world.Creature) bool { return !c.InCombat() }))
	x.newWolf()
	x.does("cometome", x.wolf(func(c *world.Creature) bool {
		return c.Mind.Errand != nil && c.Mind.Errand.To.Near(northshire.Position, 1)
	}))
	x.newWolf()
	x.does("npc move", x.wolf(func(c *world.Creature) bool { return c.Position().Near(northshire.Position, 1) }))
	x.does("npc set level", x.wolfShows(field.UnitLevel, 10))
	x.does("npc set displayid", x.wolfShows(field.UnitDisplayID, 447))
	x.does("npc set faction", x.wolfShows(field.UnitFactionTemplate, 35))
	x.does("npc set flag", x.wolfShows(field.UnitNPCFlags, 5))
	x.does("npc set reactstate", x.wolf(func(c *world.Creature) bool { return c.Orders.Temper == world.Passive }))
	x.does("npc set movetype", x.told("on creature:79970 movegens", "random"))
	x.does("npc set wanderdistance", x.wolf(func(c *world.Creature) bool { return c.Spawn.Range == 8 }))
	x.does("npc set respawntime", x.wolf(func(c *world.Creature) bool { return c.Spawn.RespawnMax == 60 }))
	x.does("npc set entry", x.wolfShows(field.ObjectEntry, 299))
	x.newWolf()
	there := x.wolf((*world.Creature).Alive)
	x.does("npc despawn", not(there))
	x.does("respawn", there)
	x.bob.GoTo(pasture)
	x.does("npc summon", x.bobSees(field.TypeUnit, 299))
}

// showSpawns comes last of those that need the examples' creature, since it deletes that.
func showSpawns(x *showroom) {
	stored := func(table, where string) func() bool { return x.row(store.World, table+" WHERE "+where) }
	own := func(table, where string) func() bool { return stored(table, "guid = 79970 AND "+where) }
	ware := stored("npc_vendor", "entry = 69 AND item = 2589 AND maxcount = 5 AND incrtime = 600")
	x.Run("on creature:79970 npc set flag 4")
	x.does("npc additem", ware)
	x.does("npc delitem", not(ware))
	member := stored("creature_groups", "leader_guid = 79971 AND member_guid = 79970")
	x.does("npc group add", member)
	x.does("npc group del", not(member))
	x.does("npc group addrel", stored("creature_groups", "member_guid = 79970 AND flags = 15"))
	x.does("npc group link", own("creature_linking", "master_guid = 79971 AND flag = 3"))
	x.does("wp add", stored("creature_movement", "id = 79970 AND point = 1"))
	x.does("wp modify", stored("creature_movement", "id = 79970 AND waittime = 5000"))
	x.says("wp show", "Point 1: -8949.95", "wait 5000 ms")
	for _, set := range [][3]string{
		{"auras", "creature_addon", "auras LIKE '2457%'"}, {"displayid", "creature_addon", "display_id = 447"}, {"emotestate", "creature_addon", "emote_state = 10"},
		{"sheathstate", "creature_addon", "sheath_state = 0"}, {"standstate", "creature_addon", "stand_state = 1"}, {"movetype", "creature", "movement_type = 1"},
		{"respawntime", "creature", "spawntimesecsmin = 60 AND spawntimesecsmax = 120"}, {"wanderdistance", "creature", "wander_distance = 8"},
		{"deathstate", "creature", "spawn_flags <> 0"},
	} {
		x.does("npc spawn set "+set[0], own(set[1], set[2]))
	}
	x.does("npc spawn addentry", own("creature", "id2 = 299"))
	x.does("npc spawn set entry", own("creature", "id = 299"))
	x.does("npc spawn move", own("creature", "position_x < -8949"))
	x.does("npc spawn delete", not(own("creature", "1 = 1")))
	x.does("npc spawn add", stored("creature", "id = 299 AND position_x BETWEEN -8950 AND -8949"), x.bobSees(field.TypeUnit, 299))
}

func showObjects(x *showroom) {
	const mailbox = 142075
	door := func(test func(*world.GameObject) bool) func() bool {
		return x.inMap(func(tx *world.Tx) bool { g := spawn.FindObject(tx, exampleDoor); return g != nil && test(g) })
	}
	open, there := door(func(g *world.GameObject) bool { return g.Uint(field.GameObjectState) == 0 }), door(func(*world.GameObject) bool { return true })
	stored := func(where string) func() bool { return x.row(store.World, "gameobject WHERE "+where) }
	x.says("gobject info", "Cage Door (guid 26743")
	x.says("gobject near", "Cage Door")
	x.says("gobject target", "Mailbox")
	x.says("gobject ufinfo", "-8953")
	x.does("gobject select", x.bobs(func(p *world.Player) bool { return p.Picked.Low() == exampleDoor }))
	x.does("gobject toggle", open)
	x.does("gobject reset", not(open))
	x.does("gobject use", open)
	x.does("gobject setlootstate", door(func(g *world.GameObject) bool { return !g.Usage.Switched }))
	x.does("gobject setgostate", open)
	x.does("gobject customanim", gets[*packet.ObjectAnimation](x.bob))
	x.does("gobject spawnanim", gets[*packet.ObjectAppears](x.bob))
	x.does("gobject despawnanim", gets[*packet.ObjectFades](x.bob))
	x.does("gobject despawn", not(there))
	x.does("gobject respawn", there)
	x.does("gobject turn", stored("guid = 26743 AND orientation > 3.1"))
	x.does("gobject move", stored("guid = 26743 AND position_x > -8950"))
	x.does("gobject delete", not(stored("guid = 26743")), not(there))
	x.does("gobject tmpadd", x.bobSees(field.TypeGameObject, mailbox))
	x.bob.GoTo(pasture)
	x.does("gobject add", stored(fmt.Sprint("id = 142075 AND ABS(position_x - ", pasture.X, ") < 1")), x.bobSees(field.TypeGameObject, mailbox))
}
