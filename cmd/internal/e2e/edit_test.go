package e2e

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// In the starter world: kinds, and the spawns of Northshire.
const (
	wardenKind, hareKind, foragerKind, sutlerKind, mailboxKind = 990000, 990002, 990004, 990008, 990000
	wardenSpawn, hareSpawn, foragerSpawn, sutlerSpawn          = 1, 7, 13, 25
)

// runner runs commands over a remote door, and checks their replies.
type runner struct {
	t    *testing.T
	site realmtest.SOAP
}

func (r runner) run(line string, says ...string) string {
	r.t.Helper()
	text := r.site.Run(line)
	for _, part := range says {
		if !strings.Contains(text, part) {
			r.t.Errorf("%s: the reply lacks %q: %s", line, part, text)
		}
	}
	return text
}

func expectRefusals(realm *realmtest.Realm, kind command.Kind, lines map[string]string) {
	realm.T.Helper()
	for line, cause := range lines {
		if reply := realm.Try(line); reply.Failure == nil || reply.Failure.Kind != kind || !strings.Contains(reply.Text, cause) {
			realm.T.Errorf("%s: want %s for %q, got %+v: %s", line, kind, cause, reply.Failure, reply.Text)
		}
	}
}

// spawnSeen returns what a player sees of a spawn, which is of type zero if nothing.
func spawnSeen(p *realmtest.Player, kind field.Type, guid uint32) client.Object {
	p.Do()
	all := p.Objects(kind)
	if at := slices.IndexFunc(all, func(o client.Object) bool { return o.GUID.Low() == guid }); at >= 0 {
		return all[at]
	}
	return client.Object{}
}

func expectValue[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

// editedParts is what edits change of a catalog.
func editedParts(c *content.Catalog) map[string]any {
	return map[string]any{
		"creatures": c.CreatureSpawns, "objects": c.ObjectSpawns, "places": c.Teleports, "wares": c.OwnWares,
		"own path": c.Patrol(content.Route{Owner: 31}), "shared path": c.Patrol(content.Route{Shared: true, Owner: hareKind}),
	}
}

func TestEditsShowAtOnceAndSurviveARestart(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		var options []realmtest.Option
		if engine != store.SQLite {
			options = append(options, realmtest.Set("WorldDatabase.Info="+storetest.Database(t, engine, store.World).Info))
		}
		realm := realmtest.Start(t, options...)
		bob, gm := realm.Player("Bob"), runner{t, realm.SOAP()}
		untouched := realm.World.Content()
		editCreatures(gm, bob)
		editWaypoints(gm, bob)
		editObjects(gm, bob)

		gm.run("on creature:25 npc additem 2589 5 600", "now sells Scrap of Linen")
		gm.run("on creature:25 npc additem 38")
		gm.run("on creature:25 npc delitem 38")
		wares := realmtest.Ask[*packet.Wares](bob, &packet.BrowseWares{Vendor: spawnSeen(bob, field.TypeUnit, sutlerSpawn).GUID})[0].Wares
		if wares[0].Entry != 2589 || wares[0].Left != 5 || len(wares) != 8 {
			t.Errorf("the sutler offers %+v", wares)
		}
		gm.run("on at:1,10.5,20.25,30 tele add Bob's \"Läger\"; --")
		gm.run("tele del coldridge")

		edited := editedParts(realm.World.Content())
		if len(untouched.CreatureSpawns) != 30 || untouched.CreatureSpawns[hareSpawn] == nil || len(untouched.OwnWares) != 0 || untouched.FindTeleport("Coldridge") == nil {
			t.Error("the edits changed a catalog that a map may still be reading")
		}
		realm.Restart()
		for part, loaded := range editedParts(realm.World.Content()) {
			if !reflect.DeepEqual(loaded, edited[part]) {
				t.Errorf("after a restart the %s are not as they were edited", part)
			}
		}
		runner{t, realm.SOAP()}.run("on Bob tele group läger", "10.50 20.25 30.00 on map 1")
	})
}

func editCreatures(gm runner, bob *realmtest.Player) {
	t, made := gm.t, func() client.Object { return spawnSeen(bob, field.TypeUnit, 31) }
	gm.run("on Bob npc spawn add 990004", "guid 31")
	expectValue(t, "the new creature's place", made().Position, bob.Self().Position)
	for _, line := range []string{"displayid 328", "emotestate 10", "standstate 8", "sheathstate 2", "wanderdistance 7.5", "respawntime 60 90"} {
		gm.run("on creature:31 npc spawn set " + line)
	}
	o := made()
	expectValue(t, "its looks", [4]uint32{o.Uint32(field.UnitDisplayID), o.Uint32(field.UnitNPCEmoteState), uint32(o.Byte(field.UnitBytes1, 0)), uint32(o.Byte(field.UnitBytes2, 0))}, [4]uint32{328, 10, 8, 2})
	spell := slices.Min(slices.Collect(maps.Keys(bob.Realm.World.Content().Spells)))
	gm.run(fmt.Sprint("on creature:31 npc spawn set auras ", spell))
	gm.run("on creature:31 npc spawn set entry 990002")
	expectValue(t, "its entry", made().Entry(), hareKind)
	gm.run("on creature:31 npc spawn addentry 990003")
	gm.run("on at:0,-8940.5,-130.25,83.5 npc spawn move 31")
	expectValue(t, "its place", made().Position, packet.Position{X: -8940.5, Y: -130.25, Z: 83.5})
	gm.run("on creature:31 npc spawn info", "[990002 990003]", "60 to 90 seconds", "distance: 7.5", fmt.Sprintf("Auras: [%d]", spell))

	gm.run("on creature:19 npc spawn set deathstate on")
	expectValue(t, "the health of a creature that is stored dead", health(spawnSeen(bob, field.TypeUnit, 19)), 0)
	gm.run("npc spawn delete 7")
	expectValue(t, "a deleted creature", spawnSeen(bob, field.TypeUnit, hareSpawn).GUID, 0)
}

func editWaypoints(gm runner, bob *realmtest.Player) {
	for _, line := range []string{
		"on at:0,-8935,-130,83.5 wp add 31", "on at:0,-8930,-130,83.5 wp add 31", "on at:0,-8925,-130,83.5 wp add 31", "on at:0,-8933,-125,83.5 wp add 31 after=1",
		"wp modify waittime 31 1 5000", "on creature:31 wp modify orientation 1 1.5", "wp modify scriptid 31 3 77", "wp modify del 31 4",
		"on at:0,-8936,-131,83.5 wp modify move 31 1", "on at:0,-6240,330,382 wp add 8 0 2",
		"on creature:31 npc spawn set movetype waypoint",
	} {
		gm.run(line)
	}
	gm.run("wp show info 31", "creature 31: 3.", "Point 1: -8936.00 -131.00 83.50, facing 1.50, wait 5000 ms", "Point 2: -8933.00 -125.00", "Point 3: -8930.00 -130.00 83.50, facing 100.00, wait 0 ms, script 77")
	passUntil(bob, "the creature sets off for its first waypoint", func() bool { return spawnSeen(bob, field.TypeUnit, 31).Position.X == -8936 })

	gm.run("on Bob wp add 13")
	gm.run("on creature:13 npc spawn set movetype random NODEL")
	gm.run("on creature:13 npc spawn set movetype idle", "1 waypoints are erased")
	expectValue(gm.t, "the count of erased waypoints", realmtest.Stored[int](bob.Realm, store.World, "SELECT COUNT(*) FROM creature_movement WHERE id = 13"), 0)
}

func editObjects(gm runner, bob *realmtest.Player) {
	gm.run("on Bob gobject add 990000 40", "guid 7")
	gm.run("on Bob gobject move 1")
	expectValue(gm.t, "the moved mailbox's X", spawnSeen(bob, field.TypeGameObject, 1).Position.X, bob.Self().Position.X)
	gm.run("gobject move 7 -8945.5 -131 84")
	gm.run("gobject turn 7 1.5")
	o := spawnSeen(bob, field.TypeGameObject, 7)
	expectValue(gm.t, "the new mailbox's place", o.Position, packet.Position{X: -8945.5, Y: -131, Z: 84, Facing: 1.5})
	expectValue(gm.t, "its rotation", fmt.Sprintf("%.3f", o.Float32(field.GameObjectRotation+2)), "0.682")
	gm.run("on object:1 gobject delete")
	expectValue(gm.t, "a deleted object", spawnSeen(bob, field.TypeGameObject, 1).GUID, 0)
}

func TestBadEditsChangeNothing(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Player("Bob")
	realm.Exec(store.World, "DELETE FROM creature WHERE guid = 2")
	before := realm.World.Content()
	expectRefusals(realm, command.NotFound, map[string]string{
		"on Bob npc spawn add 5": "entry 5", "on creature:1 npc spawn set entry 0": "entry 0", "npc spawn delete 99": "guid 99", "gobject turn 99 1": "guid 99",
		"on Bob gobject add 5": "entry 5", "on creature:25 npc additem 1": "no item 1", "on creature:25 npc delitem 2589": "does not sell", "tele del North": "whole name",
		"wp modify del 1 1": "no point 1", "on creature:1 npc spawn set auras 999999": "no spell", "on creature:2 npc spawn set wanderdistance 3": "no longer has",
	})
	expectRefusals(realm, command.BadArgument, map[string]string{
		"on Bob npc spawn move 4": "map 1", "on Bob wp add 4": "map 1", "on creature:1 npc spawn move": "needs a position", "gobject move 1 1 2": "all of X Y Z",
		"gobject move 1 99999 0 0": "no such place", "on creature:1 npc spawn set respawntime 9 5": "below the shortest", "on creature:25 npc additem 2589 5": "both",
		"on creature:25 npc delitem 117": "may share", "on Bob tele add 12": "not a number", "on Bob tele add " + strings.Repeat("x", 101): "100 characters",
		"gobject delete": "Which game object", "wp modify waittime 1 1 -5": "whole number", "on creature:1 npc spawn set movetype hop": "idle, random",
	})
	expectRefusals(realm, command.Conflict, map[string]string{
		"on Bob tele add northshire": "already", "on creature:25 npc additem 117": "already", "on creature:1 npc spawn addentry 990000": "already",
	})
	if realm.World.Content() != before {
		t.Error("a refused edit swapped the catalog")
	}
}

func TestEditsAndReloadsAtOnceLoseNothing(t *testing.T) {
	realm := realmtest.Start(t)
	bob := realm.Player("Bob")
	const adds = 12
	var all sync.WaitGroup
	for i := range adds {
		all.Go(func() {
			for _, line := range []string{"on Bob npc spawn add 990002", []string{"reload all", "on creature:1 npc info"}[min(i%4, 1)]} {
				if reply := realm.Try(line); reply.Failure != nil {
					t.Errorf("%s: %s", line, reply.Text)
				}
			}
		})
	}
	all.Wait()
	bob.Do()
	expectValue(t, "the count of spawns in the catalog", len(realm.World.Content().CreatureSpawns), 30+adds)
	expectValue(t, "the count of creatures in sight", len(bob.Objects(field.TypeUnit)), 5+adds)
}

func TestReload(t *testing.T) {
	realm := realmtest.Start(t, realmtest.ExpectErrors())
	bob, gm := realm.Player("Bob"), runner{t, realm.SOAP()}
	swaps := 0
	event.On(realm.Bus, func(world.ContentSwapped) { swaps++ })
	for _, query := range []string{
		"INSERT INTO creature (guid, id, position_x, position_y, position_z) VALUES (40, 990002, -8945, -130, 83.5), (41, 5, 0, 0, 0)",
		"INSERT INTO gameobject (guid, id, position_x, position_y, position_z) VALUES (40, 990000, -8945, -130, 83.5)",
		"DELETE FROM creature WHERE guid = 7", "UPDATE creature SET position_x = -8940 WHERE guid = 13", "UPDATE item_template SET name = 'Flax' WHERE entry = 2589",
	} {
		realm.Exec(store.World, query)
	}
	bob.Stage(func(tx *world.Tx, _ *world.Player) {
		before := tx.Content()
		tx.World().SetContent(new(*before))
		expectValue(t, "the catalog of a running job", tx.Content(), before)
	})
	gm.run("reload creature", "gone: 4.", "Rows in creature: 31.", "creature: skipped rows: 1 with no template")
	expectValue(t, "the count of swaps", swaps, 2)
	expectValue(t, "the new creature", spawnSeen(bob, field.TypeUnit, 40).Entry(), hareKind)
	expectValue(t, "the new object", spawnSeen(bob, field.TypeGameObject, 40).Entry(), mailboxKind)
	expectValue(t, "the deleted creature", spawnSeen(bob, field.TypeUnit, hareSpawn).GUID, 0)
	expectValue(t, "the moved creature's X", spawnSeen(bob, field.TypeUnit, foragerSpawn).Position.X, -8940)
	gm.run("lookup item flax", "2589")

	good := realm.World.Content()
	for _, fault := range [][3]string{
		{"ALTER TABLE creature RENAME COLUMN movement_type TO lost", "has no column movement_type", "ALTER TABLE creature RENAME COLUMN lost TO movement_type"},
		{"ALTER TABLE gameobject RENAME TO lost", "table gameobject is gone", "ALTER TABLE lost RENAME TO gameobject"},
		{"UPDATE item_template SET entry = 1 WHERE entry = 25", "lost item 25", "UPDATE item_template SET entry = 25 WHERE entry = 1"},
	} {
		realm.Exec(store.World, fault[0])
		expectRefusals(realm, command.Failed, map[string]string{"reload all": fault[1]})
		expectValue(t, "the catalog after bad data", realm.World.Content(), good)
		realm.Exec(store.World, fault[2])
	}

	realm.Exec(store.World, "INSERT INTO game_event (entry, start_time, end_time, occurence, length, description) VALUES (1, '2026-01-01 00:00:00', '2030-01-01 00:00:00', 1000000, 999999, 'Fair')") //nolint:misspell // the column's name
	realm.Exec(store.World, "INSERT INTO game_event_creature (guid, event) VALUES (40, -1)")
	gm.run("reload all")
	expectValue(t, "a creature that is away during a new event", spawnSeen(bob, field.TypeUnit, 40).GUID, 0)

	// Deleting the chosen member of a pool frees its place.
	realm.Exec(store.World, "INSERT INTO pool_template (entry, max_limit, description) VALUES (1, 1, '')")
	realm.Exec(store.World, "INSERT INTO pool_creature (guid, pool_entry, description) VALUES (1, 1, ''), (19, 1, '')")
	gm.run("reload all")
	chosen, other := uint32(1), uint32(19)
	if spawnSeen(bob, field.TypeUnit, chosen).GUID == 0 {
		chosen, other = other, chosen
	}
	expectValue(t, "the member that is not chosen", spawnSeen(bob, field.TypeUnit, other).GUID, 0)
	gm.run(fmt.Sprint("npc spawn delete ", chosen))
	expectValue(t, "the member that is left", spawnSeen(bob, field.TypeUnit, other).GUID.Low(), other)

	realm.Exec(store.Realmd, "INSERT INTO account_banned (id, bandate, unbandate, bannedby, banreason, active) SELECT id, 1, 1, '', '', 1 FROM account WHERE username = 'BOB'")
	gm.run("reload account_banned")
	bob.ExpectDisconnect()
	eve := realm.Player("Eve")
	realm.Exec(store.Realmd, "INSERT INTO ip_banned (ip, bandate, unbandate, bannedby, banreason) VALUES ('127.0.0.1', 1, 1, '', '')")
	realm.Run("reload ip_banned")
	eve.ExpectDisconnect()
}

func TestAGMEditsAPathByItsMarkers(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Exec(store.World, "INSERT INTO creature_template (entry, name, faction, unit_class, flags_extra) VALUES (1, 'Waypoint', 35, 1, 128)")
	ann, bob := realm.Player("Ann", realmtest.Staff(account.Administrator)), realm.Player("Bob")
	markers := func(p *realmtest.Player) []client.Object {
		p.Do()
		return slices.DeleteFunc(p.Objects(field.TypeUnit), func(o client.Object) bool { return o.Entry() != 1 })
	}
	ann.Do(&packet.SetSelection{Target: spawnSeen(ann, field.TypeUnit, wardenSpawn).GUID})
	for _, line := range []string{".reload creature_template", ".gm on", ".wp add", ".go forward 8", ".wp add", ".wp show first"} {
		ann.Type(line)
		ann.Do()
	}
	expectValue(t, "the count of markers that a player sees", len(markers(bob)), 0)
	ann.Do(&packet.SetSelection{Target: markers(ann)[0].GUID})
	ann.Type(".wp modify waittime 3000")
	shown := markers(ann)
	expectValue(t, "the count of markers", len(shown), 2)
	first := slices.MinFunc(shown, func(a, b client.Object) int { return int(a.Position.X - b.Position.X) })
	ann.Do(&packet.SetSelection{Target: first.GUID})
	ann.Type(".go relative -4")
	ann.Do()
	ann.Type(".wp add")
	runner{t, realm.SOAP()}.run("wp show info 1", "Point 1: -8949.95 -132.49 83.53, facing 100.00, wait 3000 ms", "Point 2: -8945.95", "Point 3: -8941.95")
	ann.Type(".wp show off 1")
	expectValue(t, "the count of markers left", len(markers(ann)), 0)
}
