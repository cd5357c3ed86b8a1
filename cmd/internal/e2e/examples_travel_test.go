package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/social/instance"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// standsAt returns the condition that a character is within some yards of a place on the chart.
func (x *showroom) standsAt(name string, mapID uint32, east, north, yards float32) func() bool {
	return x.character(name, func(p *world.Player) bool {
		at := p.Location()
		return at.Map == mapID && at.Near(content.Position{X: east, Y: north, Z: at.Z}, yards)
	})
}

func showTravel(x *showroom) {
	x.newWolf()
	x.selectWolf(x.bob)
	x.does("go target", x.standsAt("Bob", 0, -8946, -132.49, 1))
	x.bob.GoTo(northshire)
	x.does("start", gets(x.bob, func(p *packet.SpellStart) bool { return p.Spell == 7355 }))
	x.Run("character level Bob 60")
	x.does("unstuck", x.standsAt("Bob", 0, -8935, -188, 5), x.bobBears(15007))
	x.Run("namedie Alice")
	x.alice.Do(&packet.ReleaseSpirit{})
	x.does("gocorpse", x.standsAt("Bob", 0, northshire.X, northshire.Y, 1))
	x.Run("revive Alice")

	// Nothing but its place matters from here on, so it stays out of the game, and no map wakes for it.
	x.bob.Quit()
	for path, to := range map[string][4]float32{
		"go": {0, -8949.95, -132.49, 0.1}, "go xy": {0, -8949.95, -132.49, 0.1}, "go xyz": {0, -8949.95, -132.49, 0.1}, "go xyzo": {0, -8949.95, -132.49, 0.1},
		"go forward": {0, -8995, -100, 0.1}, "go relative": {0, -8995, -102, 4.1}, "go creature": {0, -8902.68, -162.5, 1}, "go object": {0, -9455, 45, 700},
		"go graveyard": {0, -8935, -188, 5}, "go grid": {0, -8800, -266.7, 1}, "go taxinode": {0, -8840, 489, 15}, "go trigger": {36, -14.6, -385.5, 1},
		"go zonexy": {0, -8911, -131, 15}, "tele": {0, -8921, -119, 1}, "tele name": {0, -8921, -119, 1}, "goname": {0, -8935, -188, 10},
	} {
		x.Run("on Bob go xyzo -9000 -100 83 0 0")
		if path == "go object" {
			x.does(path, not(x.standsAt("Bob", 0, -9000, -100, 1)), x.told("on Bob gobject near 3", "Mailbox"))
		} else {
			x.does(path, x.standsAt("Bob", uint32(to[0]), to[1], to[2], to[3]))
		}
	}
	x.Run("on Bob go xyzo -9000 -100 83 0 0")
	x.does("go up", x.bobs(func(p *world.Player) bool { return p.Location().Z == 88 }))
	x.says("gps", "X: -9000.0", "Northshire Valley")
	x.does("namego", x.standsAt("Bob", 0, -8935, -188, 10))
	x.bob = x.Player("Bob")
	x.Run("tele name Bob NorthshireVineyards")
	x.bob.Do()
	x.does("recall", x.standsAt("Bob", 0, -8935, -188, 10))
	lookout := x.row(store.World, "game_tele WHERE name = 'Lookout'")
	x.does("tele add", lookout)
	x.does("tele del", not(lookout))

	ironforge := func(p *world.Player) bool { return p.TaxiNodes[0]&(1<<5) != 0 }
	forget := func() { x.bob.Stage(func(_ *world.Tx, p *world.Player) { p.TaxiNodes = [8]uint32{2} }) }
	x.does("learn all_mytaxis", x.bobs(ironforge))
	forget()
	x.does("character fillflys", x.bobs(ironforge))
	forget()
	master := visit(x.bob, stormwindMaster)
	x.does("taxicheat", func() bool {
		return realmtest.Ask[*packet.TaxiMap](x.bob, &packet.TaxiMapQuery{Master: master})[0].Known[0]&(1<<5) != 0
	})
	x.bob.Endow(1000, 0, 0)
	flight := realmtest.Ask[*packet.MonsterMove](x.bob, &packet.TakeTaxiExpress{Master: master, Stops: []uint32{stormwind, sentinelHill}})[0]
	x.does("modify fly", gets(x.bob, func(p *packet.MonsterMove) bool { return p.Mover == x.bob.GUID && p.Duration < flight.Duration*6/10 }))
}

func showParties(x *showroom) {
	band(x.bob, x.alice)
	x.says("groupinfo", "Bob", "Alice")
	x.does("group additem", x.owns("Alice", 2589, 5))
	x.Run("namedie Alice")
	x.does("group revive", x.character("Alice", (*world.Player).Alive))
	x.does("group replenish", x.character("Alice", func(p *world.Player) bool { return p.Uint(field.UnitHealth) == p.Uint(field.UnitMaxHealth) }))
	x.does("group summon", gets[*packet.OfferSummons](x.alice))
	x.does("tele group", x.standsAt("Alice", 0, -8921, -119, 1))
	x.alice.GoTo(northshire)
	x.does("groupgo", x.standsAt("Bob", 0, northshire.X, northshire.Y, 5))
}

func showInstances(x *showroom) {
	const deadmines, moltenCore = 36, 409
	bound := func(mapID uint32) func() bool {
		return func() bool {
			return slices.ContainsFunc(x.Instances.Binds(x.bob.GUID.Low()), func(b instance.Bind) bool { return b.Map == mapID })
		}
	}
	visit := func(line string) {
		x.Run(line)
		whereabouts(x.bob)
	}
	x.Run("character level Bob 60")
	x.Run("character level Alice 60")
	stepInto(x.bob, 78)
	x.says("instance listbinds", "Deadmines")
	x.says("instance stats", "1")
	x.says("list maps", "36-", "Deadmines, with 1 players")
	x.bob.Stage(func(tx *world.Tx, _ *world.Player) { script.SetData(tx, 0, 3) })
	x.says("instance getdata", "3")
	x.says("instance savedata", "stored")
	expectValue(x.T, "the stored instance", x.row(store.Characters, "instance WHERE map = ? AND data LIKE '3%'", deadmines)(), true)
	visit("tele name Bob NorthshireValley")
	x.does("instance unbind", not(bound(deadmines)))

	band(x.bob, x.alice)
	x.bob.Do(&packet.ConvertToRaid{})
	for _, path := range []string{"instance groupunbind", "server resetallraids"} {
		visit("on Bob go xyz 1091 -466 -105 409")
		visit("tele name Bob NorthshireValley")
		x.does(path, not(x.told("instance listbinds Bob", fmt.Sprint(moltenCore))))
	}
}

func showSurroundings(x *showroom) {
	x.does("wchange", gets(x.bob, func(p *packet.Weather) bool { return p.Type == 1 && p.Grade == 0.8 }))
	x.says("neargrave", "Graveyard 105", "the Alliance")
	x.does("linkgrave", x.row(store.World, "game_graveyard_zone WHERE id = 4 AND ghost_zone = 12 AND faction = 67"), func() bool {
		catalog := x.World.Content()
		link, _ := catalog.NearestGraveyard(catalog.SafePlaces[4], 0, 12, content.Horde)
		return link.ID == 4
	})
	x.Run("mmap off")
	x.does("mmap", x.Terrain.Pathfinding)
	x.says("mmap path", "-8894.2")
	x.says("mmap loc", "32", "48")
	x.says("mmap loadedtiles", "32", "48")
	x.says("mmap stats", "Polygons: 11608")
	x.does("mmap reload", not(x.told("mmap loadedtiles", "48")))
	x.says("trigger", "on map 36 from level 10")
	at := x.World.Content().AreaTriggers[78]
	x.bob.GoTo(content.Location{Map: at.Map, Position: content.Position{X: at.X, Y: at.Y, Z: at.Z}})
	x.says("trigger active", "78")
	x.says("trigger near", "78")

	active := func() bool { return x.Calendar.StatusOf(x.World.Content().GameEvents[2]).Active }
	disabled := x.row(store.World, "game_event WHERE entry = 2 AND disabled = 1")
	x.does("event start", active)
	x.says("event", "Winter Veil")
	x.says("event list", "Winter Veil")
	x.does("event stop", not(active))
	x.does("event disable", disabled)
	x.does("event enable", not(disabled))

	x.says("pool", "Hogger")
	x.with("pool list", "pool list limit=10000").says("pool list", "Hogger")
	x.says("pool spawns", "Hogger")
	roomier := *x.World.Content()
	roomier.PoolsByID = maps.Clone(roomier.PoolsByID)
	roomier.PoolsByID[1270] = new(*roomier.PoolsByID[1270])
	roomier.PoolsByID[1270].Limit++
	x.World.SetContent(&roomier)
	x.does("pool update", func() bool { return strings.Count(x.Run("on Bob pool spawns 1270"), "creature:") == 2 })
}

func showLookups(x *showroom) {
	for word, fact := range map[string]string{
		"area": "12 - ", "creature": "448 - ", "creaturemodel": "urloc", "event": "2 - ", "faction": "72 - ", "item": "6948 - ", "itemset": "189 - ",
		"object": "Mailbox", "pool": "Copper", "quest": "7 - ", "skill": "186 - ", "sound": "Murloc", "spell": "133 - ", "taxinode": "6 - ", "tele": "Stormwind",
	} {
		x.says("lookup "+word, fact)
	}
	x.says("spell info", "Fireball")
	x.says("spell effects", "amount 14 to 22")
	x.says("spell search", "Fireball")
	x.says("list creature", "of which 5 are shown", "Young Wolf (guid")
	x.says("list object", "Mailbox (guid")
	x.says("debug loottable", "1000 rolls", "750 - Tough Wolf Meat: ")
}
