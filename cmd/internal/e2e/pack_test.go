package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// veteran returns a player whom a paddock's creatures can't kill.
func veteran(realm *realmtest.Realm) *realmtest.Player {
	ann := realm.Player("Ann")
	realm.Run("character level Ann 60")
	return ann
}

func poke(p *realmtest.Player, guid uint32) {
	p.Stage(func(tx *world.Tx, player *world.Player) {
		combat.Damage(tx, &player.Unit, &spawn.Find(tx, guid).Unit, 1)
	})
}

func giveUp(p *realmtest.Player, guid uint32) {
	p.Stage(func(tx *world.Tx, _ *world.Player) { ai.Evade(tx, spawn.Find(tx, guid)) })
	pass(p, 3*time.Second)
}

func expectFighting(p *realmtest.Player, when string, want ...uint32) {
	p.Realm.T.Helper()
	got := slices.DeleteFunc(inPaddock(p, field.TypeUnit), func(guid uint32) bool { return !fighting(seen(p, packet.CreatureGUID(ram, guid))) })
	if !slices.Equal(got, want) {
		p.Realm.T.Fatalf("%s %v are fighting, not %v", when, got, want)
	}
}

func TestAGroupFightsEvadesAndRespawnsTogether(t *testing.T) {
	realm := paddock(t, store.SQLite, 4, `INSERT INTO creature_groups VALUES (101, 101, 0, 0, 0), (101, 102, 0, 0, 14), (101, 103, 0, 0, 32)`)
	ann := veteran(realm)
	poke(ann, 103)
	expectFighting(ann, "when one is attacked", 101, 102, 103)
	slay(realm, 101)
	giveUp(ann, 102)
	expectFighting(ann, "when one has given up")
	expectInPaddock(ann, field.TypeUnit, "when one has given up", 101, 102, 103, 104)

	slay(realm, 102)
	pass(ann, paddockRespawn/2)
	slay(realm, 101, 103, 104)
	pass(ann, paddockRespawn/2+time.Second)
	expectInPaddock(ann, field.TypeUnit, "when the first is due", 101, 102, 103)
}

func TestAGroupKeepsItsQuotas(t *testing.T) {
	realm := paddock(t, store.SQLite, 4, `UPDATE creature SET id2 = 7002 WHERE id = 7001`,
		`INSERT INTO creature_groups VALUES (101, 102, 0, 0, 2), (101, 103, 0, 0, 2), (101, 104, 0, 0, 2)`,
		`INSERT INTO creature_groups_entry_limit VALUES (101, 7002, 1, 1)`)
	ann := realm.Player("Ann")
	for range 30 {
		all := inPaddock(ann, field.TypeUnit)
		ewes := slices.DeleteFunc(slices.Clone(all), func(guid uint32) bool { return seen(ann, packet.CreatureGUID(ram, guid)).Entry() != ewe })
		if len(all) != 4 || len(ewes) != 1 {
			t.Fatalf("of %v, %v are of the limited kind", all, ewes)
		}
		ann.Stage(func(tx *world.Tx, _ *world.Player) {
			for _, guid := range all {
				spawn.Despawn(tx, spawn.Find(tx, guid), time.Second/2)
			}
		})
		pass(ann, time.Second)
	}
}

func TestLinksTieMinionsToTheirMaster(t *testing.T) {
	realm := paddock(t, store.SQLite, 6, `UPDATE creature SET spawntimesecsmin = 120 WHERE guid = 101`,
		// 102 fights with it; 103 needs it alive; 104 needs it dead; 105 dies and comes back with it; 106 comes back when it evades.
		`INSERT INTO creature_linking VALUES (102, 101, 3), (103, 101, 1024), (104, 101, 2304), (105, 101, 160), (106, 101, 4)`)
	ann := veteran(realm)
	slay(realm, 106)
	expectInPaddock(ann, field.TypeUnit, "at first", 101, 102, 103, 105)
	poke(ann, 102)
	expectFighting(ann, "when a minion is attacked", 101, 102)
	giveUp(ann, 101)
	expectInPaddock(ann, field.TypeUnit, "when the master has given up", 101, 102, 103, 105, 106)
	slay(realm, 101, 103)
	expectInPaddock(ann, field.TypeUnit, "when it is dead", 102, 104, 106)
	pass(ann, paddockRespawn+time.Second)
	expectInPaddock(ann, field.TypeUnit, "while it is dead", 102, 104, 105, 106)
	slay(realm, 105)
	pass(ann, paddockRespawn)
	expectInPaddock(ann, field.TypeUnit, "when it is back", 101, 102, 103, 105, 106)
}

func TestLinksByKindReachAsFarAsTheirRange(t *testing.T) {
	realm := paddock(t, store.SQLite, 4, `UPDATE creature SET id = 7002 WHERE guid = 101`, `INSERT INTO creature_linking_template VALUES (7001, 0, 7002, 1, 5)`)
	ann := veteran(realm)
	poke(ann, 101)
	expectFighting(ann, "when the master is attacked", 102, 103)
}

func TestAFormationMarchesOnWithoutItsLeader(t *testing.T) {
	realm := paddock(t, store.SQLite, 3, `UPDATE creature SET movement_type = 2 WHERE guid = 101`,
		`INSERT INTO creature_movement (id, point, position_x, position_y, position_z, waittime)
			VALUES (101, 1, -8905, -132, 83.5, 2000), (101, 2, -8905, -92, 83.5, 2000)`,
		`INSERT INTO creature_groups VALUES (101, 102, 3, 1.5708, 1), (101, 103, 4, 3.1416, 1)`)
	ann := realm.Player("Ann")
	expectAt := func(guid uint32, x, y float32) {
		t.Helper()
		if at := creatureAt(ann, guid); !at.Near(content.Position{X: x, Y: y}, 0.1) {
			t.Errorf("creature %d is at %v, not at %g %g", guid, at, x, y)
		}
	}
	reach := func(guid uint32, y float32) {
		t.Helper()
		passUntil(ann, "the head is at a waypoint", func() bool { return creatureAt(ann, guid).Near(content.Position{X: -8905, Y: y}, 0.01) })
	}
	reach(101, -132)
	expectAt(102, -8905, -129)
	expectAt(103, -8909, -132)
	slay(realm, 101)
	reach(102, -92)
	expectAt(103, -8905, -96)
	realm.Run("on creature:101 respawn")
	reach(101, -132)
	if a, b := creatureAt(ann, 102), creatureAt(ann, 103); !a.Near(content.Position{X: -8905, Y: -129}, 0.1) || !b.Near(content.Position{X: -8909, Y: -132}, 0.1) {
		t.Errorf("when the leader is back, the others are at %v and %v", a, b)
	}
}

func TestGroupsAndLinksAreEditedByCommand(t *testing.T) {
	realm := paddock(t, store.SQLite, 4)
	ann := veteran(realm)
	if got, want := realm.Run("on creature:102 npc group addrel 101"), "Creature 102 is in the group of 101, 2.0 yards off at an angle of 1.57, with flags 15."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	realm.Run("on creature:103 npc group add 101 2")
	realm.Run("on creature:104 npc group link 103 1")
	for line, want := range map[string]string{
		"on creature:102 npc group add 104":  "already in the group of 101",
		"on creature:104 npc group add 102":  "can't lead",
		"on creature:104 npc group add 104":  "Name another creature",
		"on creature:104 npc group link 999": "No creature has the guid 999",
		"on creature:104 npc group del":      "is in no group",
	} {
		if reply := realm.Try(line); reply.Failure == nil || !strings.Contains(reply.Text, want) {
			t.Errorf("%s: got %q, want %q", line, reply.Text, want)
		}
	}
	poke(ann, 102)
	expectFighting(ann, "at once", 101, 102, 103, 104)
	realm.Run("on creature:102 npc group del")
	realm.Restart()
	ann = realm.Player("Ann")
	poke(ann, 101)
	expectFighting(ann, "after one has left, and a restart,", 101, 103, 104)

	realm.Run("on creature:101 npc group del")
	giveUp(ann, 101)
	giveUp(ann, 103)
	giveUp(ann, 104)
	poke(ann, 101)
	if expectFighting(ann, "when the group is disbanded", 101); realmtest.Stored[int](realm, store.World, "SELECT COUNT(*) FROM creature_groups") != 0 {
		t.Error("its rows are left")
	}
}
