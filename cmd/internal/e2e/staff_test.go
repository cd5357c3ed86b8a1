package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

func TestTheWorldsCommandsHaveVMaNGOSsLevels(t *testing.T) {
	table, err := os.ReadFile(testenv.Shared(t, "vmangos/commands.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	levels := make(map[string]string)
	for _, c := range realmtest.Start(t).Dispatcher.Registry().All() {
		levels[c.Path] = fmt.Sprint(uint8(c.Level))
	}
	wanted := regexp.MustCompile(`(?m)^((?:go|tele|npc|gobject|wp|trigger|mmap|cheat|reload)(?: [^\t]*)?)\t(\d)\t\w+\tyes\r?$`)
	elsewhere := regexp.MustCompile(`^(npc group|npc tame|reload config)`)
	rows := wanted.FindAllStringSubmatch(string(table), -1)
	for _, row := range rows {
		if !elsewhere.MatchString(row[1]) && levels[row[1]] != row[2] {
			t.Errorf("%s has level %q, not %s", row[1], levels[row[1]], row[2])
		}
	}
	if len(rows) < 200 {
		t.Errorf("only %d rows were checked", len(rows))
	}
}

// guidIn returns the guid that a reply names.
func guidIn(reply string) (guid uint32) {
	_, rest, _ := strings.Cut(reply, "(guid ")
	_, _ = fmt.Sscanf(rest, "%d", &guid) // zero fails the test that uses it
	return guid
}

func TestCommandsOnALivingCreature(t *testing.T) {
	realm := realmtest.Start(t)
	bob, gm := realm.Player("Bob"), runner{t, realm.SOAP()}
	stored := realm.World.Content()
	gm.run("on creature:4 npc info", "Camp Warden", "map 1", "Level: 10") // where no player has been

	guid := guidIn(gm.run("on Bob npc summon 990004"))
	on, beast := fmt.Sprintf("on creature:%d npc ", guid), func() client.Object { return spawnSeen(bob, field.TypeUnit, guid) }
	for verb, kind := range map[string]packet.ChatType{"say": packet.ChatMonsterSay, "yell": packet.ChatMonsterYell, "textemote": packet.ChatMonsterEmote, "whisper Bob": packet.ChatMonsterWhisper} {
		gm.run(on + verb + " Grr, grr")
		realmtest.Expect(bob, func(c *packet.Chat) bool {
			return c.Type == kind && c.SenderName == "Stray Forager" && c.Text == "Grr, grr"
		})
	}
	gm.run(on + "playemote 3")
	realmtest.Expect(bob, func(e *packet.Emote) bool { return e.Emote == 3 && e.Unit.Low() == guid })
	gm.run(on + "set reactstate 0")
	for _, set := range []struct {
		line  string
		field field.Index
		want  uint32
	}{
		{"set entry 990005", field.ObjectEntry, 990005}, {"set level 5", field.UnitLevel, 5}, {"set flag 5", field.UnitNPCFlags, 5},
		{"set displayid 328", field.UnitDisplayID, 328}, {"set faction 2", field.UnitFactionTemplate, 2}, {"addweapon 25 1", field.UnitVirtualItemDisplay + 1, stored.ItemTemplates[25].Display},
	} {
		gm.run(on + set.line)
		expectValue(t, "after "+set.line+" the field", beast().Uint32(set.field), set.want)
	}
	pass(bob, 3*time.Second)
	expectValue(t, "a passive enemy's being in combat", fighting(beast()), false)

	gm.run(on + "follow Bob")
	gm.run("on Bob go forward 20")
	passUntil(bob, "it has caught up", func() bool { return beast().Position.X > -8931 })
	gm.run(on+"aiinfo", "following Bob", "passive")
	gm.run(on + "unfollow")
	passUntil(bob, "it has gone home", func() bool { return strings.Contains(gm.run(on+"aiinfo"), "at peace") && beast().Position.X < -8949 })

	gm.run(fmt.Sprint("on at:0,-8938,-132.5,83.5 npc move ", guid))
	expectValue(t, "its X", beast().Position.X, -8938)
	for _, line := range []string{"allowmove off", "allowattack off", "set reactstate 2"} {
		gm.run(on + line)
	}
	passUntil(bob, "it attacks on sight", func() bool { return fighting(beast()) })
	pass(bob, 3*time.Second)
	expectValue(t, "the X of one that may not move", beast().Position.X, -8938)
	gm.run(on + "allowmove on")
	pass(bob, 5*time.Second)
	if whole := bob.Self().Uint32(field.UnitMaxHealth); beast().Position.X == -8938 || health(bob.Self()) != whole {
		t.Errorf("free to move but not to strike, it is at %v and he has %d of %d health", beast().Position, health(bob.Self()), whole)
	}
	gm.run(on + "allowattack on")
	passUntil(bob, "it strikes", func() bool { return health(bob.Self()) < bob.Self().Uint32(field.UnitMaxHealth) })
	gm.run(on + "evade")
	expectValue(t, "an evading creature's being in combat", fighting(beast()), false)
	gm.run(on + "despawn")
	expectRefusals(realm, command.NotFound, map[string]string{on + "info": "No creature"})

	home := spawnSeen(bob, field.TypeUnit, hareSpawn).Position
	gm.run("on creature:7 npc set wanderdistance 6")
	passUntil(bob, "the hare wanders", func() bool { return spawnSeen(bob, field.TypeUnit, hareSpawn).Position.X != home.X })
	gm.run("on creature:7 npc set movetype idle")
	passUntil(bob, "the hare is back", func() bool { return spawnSeen(bob, field.TypeUnit, hareSpawn).Position.X == home.X })
	gm.run("on creature:7 npc set respawntime 3")
	gm.run("on creature:7 npc despawn", "gone for 3s")
	pass(bob, 4*time.Second)
	expectValue(t, "the respawned hare", spawnSeen(bob, field.TypeUnit, hareSpawn).Entry(), hareKind)
	expectValue(t, "the catalog", realm.World.Content(), stored)
}

func TestCommandsOnGameObjects(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Exec(store.World, "INSERT INTO gameobject_template (entry, type, displayId, name, size) VALUES (7, 0, 1, 'Gate', 1)")
	ann, gm := realm.Player("Ann", realmtest.Staff(account.GameMaster)), runner{t, realm.SOAP()}
	gm.run("reload gameobject_template")
	guid := guidIn(gm.run("on Ann gobject add 7"))
	gate := func() client.Object { return spawnSeen(ann, field.TypeGameObject, guid) }
	expectValue(t, "the selection", guidIn(ann.Type(".gobject select")), guid)
	for _, step := range []struct {
		line  string
		state uint32
	}{{"toggle", 0}, {"toggle", 1}, {"use", 0}, {"reset", 1}, {"setlootstate 2", 0}, {"setlootstate 1", 1}, {"setgostate 2", 2}} {
		reply := ann.Type(".gobject " + step.line)
		expectValue(t, "after "+step.line+" ("+reply+") the state", gate().Uint32(field.GameObjectState), step.state)
	}
	gm.run("gobject customanim 7 2")
	realmtest.Expect(ann, func(p *packet.ObjectAnimation) bool { return p.Object.Low() == guid && p.Animation == 2 })
	gm.run("on object:7 gobject spawnanim")
	realmtest.Expect[*packet.ObjectAppears](ann)
	gm.run("on Ann gobject despawnanim")
	realmtest.Expect[*packet.ObjectFades](ann)
	gm.run("gobject ufinfo 7", "14 state: 2", "15 x: -8949.95")
	gm.run("gobject despawn 7")
	gm.run("gobject info 7", "Gate", "respawns in 25 seconds")
	expectValue(t, "the despawned gate", gate().GUID, 0)
	gm.run("gobject respawn 7")
	expectValue(t, "the respawned gate's state", gate().Uint32(field.GameObjectState), 1)
	gm.run("on Ann gobject near 10 limit=1", "Gate (guid 7", "1 of 2")
	gm.run("on Ann gobject target mail", "Mailbox (guid 1")

	guid = guidIn(gm.run("on Ann gobject tmpadd 7 5"))
	expectValue(t, "the temporary gate", gate().Entry(), 7)
	pass(ann, 6*time.Second)
	expectValue(t, "the temporary gate when its time is up", gate().GUID, 0)
}

func TestCheats(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Exec(store.World, "INSERT INTO areatrigger_template (id, build, map_id, x, y, z, radius) VALUES (1, 5875, 0, -8950, -132, 83, 5)")
	realm.Exec(store.World, "INSERT INTO areatrigger_teleport (id, required_level, target_map, target_position_x) VALUES (1, 10, 0, 500)")
	ann, bob, gm := realm.Player("Ann", realmtest.Staff(account.GameMaster)), realm.Player("Bob"), runner{t, realm.SOAP()}
	gm.run("reload areatrigger_teleport")
	for word, flag := range map[string]packet.MoveFlags{"fly": packet.MoveFlying, "fixedz": packet.MoveFixedZ, "waterwalk": packet.MoveWaterWalking} {
		for _, on := range []command.Switch{true, false} {
			gm.run(fmt.Sprintf("cheat %s %s Bob", word, on))
			expectValue(t, word, seen(bob, bob.GUID).MoveFlags&flag != 0, bool(on))
		}
	}
	ann.Do(&packet.SetSelection{Target: bob.GUID})
	for word, flag := range map[string]uint32{"immunepc": 0x100, "immunenpc": 0x200, "untargetable": 0x2000000, "wallclimb": 0x1} {
		for _, on := range []command.Switch{true, false} {
			ann.Type(fmt.Sprintf(".cheat %s %s", word, on))
			expectValue(t, word, seen(bob, bob.GUID).Uint32(field.UnitFlags)&flag != 0, bool(on))
		}
	}
	gm.run("cheat status Bob", "No cheats")
	words := []string{"god", "cooldown", "casttime", "powercost", "debuffs", "criticals", "castchecks", "procs", "triggerpass", "ignoretriggers"}
	for _, word := range words {
		gm.run("on Bob cheat " + word + " on")
	}
	gm.run("cheat status Bob", strings.Join(words, ", "))
	gm.run("on Bob damage 100000", "has 1 health")

	bob.Do(&packet.AreaTrigger{Trigger: 1})
	expectValue(t, "his being where he was, while he ignores triggers", bob.Self().Position.X < 0, true)
	gm.run("cheat ignoretriggers off Bob")
	bob.Do(&packet.AreaTrigger{Trigger: 1})
	expectValue(t, "his X beyond a portal for level 10", seen(bob, bob.GUID).Position.X, 500)
	bob.Quit()
	realm.Player("Bob").Stage(func(_ *world.Tx, p *world.Player) { expectValue(t, "his cheats at the next login", p.Cheats, 0) })
}

func TestGoingPlacesInTheFullWorld(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	bob, gm := realm.Player("Bob"), runner{t, realm.SOAP()}
	for _, trip := range [][2]string{
		{"go xy -8949.95 -132.49", "-8949.95 -132.49 83.5"}, {"go xyzo -8950 -130 90 1.5707964", "-8950.00 -130.00 90.00"}, {"go forward", "-8950.00 -120.00 90.00"},
		{"go up -5", "-120.00 85.00"}, {"go relative 1 2 3", "-8952.00 -119.00 88.00"}, {"go zonexy 48.92 41.61 9", "-8902."}, {"go grid 15 31", "-8800.00 -266.67"},
		{"go creature id 197", "Marshal McBride"}, {"go creature hogger", "Hogger"}, {"go object 26743", "-8896.91 -173.60 140.6"}, {"go graveyard 105", "graveyard 105, -89"},
		{"go taxinode 2", "Stormwind"}, {"go |cffffffff|Hcreature_entry:197|h[McBride]|h|r", "Marshal McBride"}, {"go -8950 -130 90 0", "-8950.00 -130.00 90.00"},
		{"go trigger 78 target", "on map 36"}, {"go trigger 78", "-11208.50 1685.34"},
	} {
		gm.run("on Bob "+trip[0], trip[1])
		bob.Do()
	}
	expectValue(t, "his X", seen(bob, bob.GUID).Position.X, -11208.5)
	gm.run("on Bob trigger active", "Trigger 78 ", "on map 36 from level 10", "1 of 1")
	gm.run("on Bob trigger", "Trigger 78 ")
	gm.run("on at:36,-14,-385,62 trigger near 5", "Trigger 78 ")
	gm.run("trigger 71", "an inn")

	gm.run("on Bob tele Northshire")
	bob.Do()
	bob.Do()
	prey := slices.MinFunc(bob.Objects(field.TypeUnit), func(a, b client.Object) int { return int(a.GUID.Low()) - int(b.GUID.Low()) })
	bob.Do(&packet.SetSelection{Target: prey.GUID})
	gm.run("on Bob go target", fmt.Sprintf("%.2f %.2f", prey.Position.X, prey.Position.Y))
	gm.run(fmt.Sprintf("on creature:%d npc playemote 10", prey.GUID.Low()), "emote state 10")
	expectRefusals(realm, command.NotFound, map[string]string{
		"on Bob go xy 16000 16000": "no ground", "on Bob go creature no such beast": "no creature", "on Bob go trigger 71 target": "nowhere",
		fmt.Sprintf("on creature:%d npc set displayid 65000", prey.GUID.Low()): "no row 65000",
	})
	lift := realmtest.Stored[int](realm, store.World, "SELECT MIN(guid) FROM gameobject JOIN gameobject_template ON entry = id WHERE type = 11")
	expectRefusals(realm, command.BadArgument, map[string]string{fmt.Sprint("gobject delete ", lift): "a lift", fmt.Sprint("gobject turn ", lift, " 1"): "a lift"})
	gm.run("reload all", "gone: 0.")
}
