package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// The templates of a paddock: creatures that fight only when attacked and drop nothing, and a game object.
const (
	ram, ewe, trough = 7001, 7002, 7003
	// paddockRespawn is how long each of them is away.
	paddockRespawn = time.Minute
)

// paddock starts the starter world with creatures and game objects of the guids 101 to 100+n beside the
// humans' start, two yards apart, and then runs statements on the world database.
func paddock(t *testing.T, engine store.Engine, n int, statements ...string) *realmtest.Realm {
	t.Helper()
	realm := realmtest.Start(t, realmtest.On(engine))
	rows := []string{
		`INSERT INTO creature_template (entry, name, faction, level_min, level_max, unit_class, display_id1, type, auras)
			VALUES (7001, 'Ram', 7, 1, 1, 1, 447, 1, '11 12'), (7002, 'Ewe', 7, 5, 5, 1, 503, 1, NULL)`,
		`INSERT INTO gameobject_template (entry, type, displayId, name, size) VALUES (7003, 5, 1907, 'Trough', 1)`,
	}
	for table, entry := range map[string]int{"creature": ram, "gameobject": trough} {
		var values []string
		for i := 1; i <= n; i++ {
			values = append(values, fmt.Sprintf("(%d, %d, -8945, %d, 83.5, 60, 60)", 100+i, entry, -134+2*i))
		}
		rows = append(rows, "INSERT INTO "+table+" (guid, id, position_x, position_y, position_z, spawntimesecsmin, spawntimesecsmax) VALUES "+strings.Join(values, ", "))
	}
	for _, statement := range append(rows, statements...) {
		realm.Exec(store.World, statement)
	}
	realm.Restart()
	return realm
}

// inPaddock lists the guids of a paddock's living creatures, or of its game objects, that a player sees.
func inPaddock(p *realmtest.Player, kind field.Type) (guids []uint32) {
	p.Do()
	for _, o := range p.Objects(kind) {
		if o.Entry() >= ram && o.Entry() <= trough && (kind != field.TypeUnit || health(o) > 0) {
			guids = append(guids, o.GUID.Low())
		}
	}
	slices.Sort(guids)
	return guids
}

func expectInPaddock(p *realmtest.Player, kind field.Type, when string, want ...uint32) {
	p.Realm.T.Helper()
	if got := inPaddock(p, kind); !slices.Equal(got, want) {
		p.Realm.T.Fatalf("%s there are %v, not %v", when, got, want)
	}
}

func slay(realm *realmtest.Realm, guids ...uint32) {
	realm.T.Helper()
	for _, guid := range guids {
		realm.Run(fmt.Sprintf("on creature:%d die", guid))
	}
}

func useUp(p *realmtest.Player, guid uint32) {
	p.Stage(func(tx *world.Tx, _ *world.Player) { spawn.DespawnObject(tx, spawn.FindObject(tx, guid), 0) })
}

func TestRespawnTimesSurviveARestart(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := paddock(t, engine, 3)
		ann := realm.Player("Ann")
		slay(realm, 101, 102)
		useUp(ann, 101)
		useUp(ann, 102)
		due := realm.Clock.Now().Add(paddockRespawn).Unix()
		realm.Run("on creature:102 respawn")
		realm.Run("on object:102 respawn")
		for _, table := range []string{"creature_respawn", "gameobject_respawn"} {
			if sum := realmtest.Stored[int64](realm, store.Characters, "SELECT SUM(respawn_time) FROM "+table); sum != due {
				t.Errorf("%s holds %d, not one row with %d", table, sum, due)
			}
		}
		pass(ann, 20*time.Second)
		realm.Restart()
		ann = realm.Player("Ann")
		pass(ann, 39*time.Second)
		for _, kind := range []field.Type{field.TypeUnit, field.TypeGameObject} {
			expectInPaddock(ann, kind, "a second early", 102, 103)
		}
		pass(ann, 2*time.Second)
		for _, kind := range []field.Type{field.TypeUnit, field.TypeGameObject} {
			expectInPaddock(ann, kind, "a second late", 101, 102, 103)
		}

		slay(realm, 101, 103)
		useUp(ann, 103)
		if far, near := realm.Run("on at:0,0,0,0 respawn"), realm.Run("on Ann respawn"); far != "Respawned: creatures 0, game objects 0." || near != "Respawned: creatures 2, game objects 1." {
			t.Errorf("far away %q, and nearby %q", far, near)
		}
		expectInPaddock(ann, field.TypeUnit, "after the command", 101, 102, 103)
	})
}

func TestSummonsKeepTheirTerms(t *testing.T) {
	realm := paddock(t, store.SQLite, 1, `UPDATE creature SET spawn_flags = 128 WHERE guid = 101`,
		`INSERT INTO creature_addon (guid, auras) VALUES (101, '13')`)
	auras := make(map[packet.GUID][]uint32)
	event.On(realm.Bus, func(e spawn.Appearing) { auras[e.Creature.GUID] = spawn.Auras(e.Creature) })
	ann := realm.Player("Ann")
	realm.Run("levelup Ann 20")
	var timed, busy, brief, changed, thing packet.GUID
	ann.Stage(func(tx *world.Tx, p *world.Player) {
		kinds := tx.Content().CreatureTemplates
		summon := func(terms spawn.Terms) packet.GUID { return spawn.Summon(tx, kinds[ram], p.Position(), terms).GUID }
		timed = summon(spawn.Terms{Lifetime: 5 * time.Second})
		busy = summon(spawn.Terms{Lifetime: 5 * time.Second, OutOfCombat: true})
		brief = summon(spawn.Terms{GoesOnDeath: true})
		changed = summon(spawn.Terms{Adjust: func(c *world.Creature) { c.SetHealth(c.Uint(field.UnitMaxHealth) / 2) }})
		thing = spawn.SummonObject(tx, tx.Content().ObjectTemplates[trough], p.Position(), 5*time.Second, nil).GUID
		combat.Engage(tx, &p.Unit, tx.Object(busy).AsUnit(), 1)
		combat.Kill(tx, nil, tx.Object(brief).AsUnit())
		spawn.SetEntry(tx, tx.Object(changed).AsCreature(), kinds[ewe])
	})
	expect := func(when string, want ...packet.GUID) {
		t.Helper()
		got := slices.DeleteFunc([]packet.GUID{timed, busy, brief, changed, thing}, func(guid packet.GUID) bool { return seen(ann, guid).GUID == 0 })
		if !slices.Equal(got, want) {
			t.Errorf("%s she sees %v, not %v", when, got, want)
		}
	}
	pass(ann, 4*time.Second)
	expect("after four seconds", timed, busy, changed, thing)
	if o := seen(ann, changed); o.Entry() != ewe || o.Uint32(field.UnitLevel) != 5 || o.Uint32(field.UnitDisplayID) != 503 || health(o) != 50 {
		t.Errorf("the changed one has entry %d, level %d and %d%% health", o.Entry(), o.Uint32(field.UnitLevel), health(o))
	}
	pass(ann, 6*time.Second)
	expect("after ten", busy, changed)
	ann.Stage(func(tx *world.Tx, p *world.Player) {
		combat.Disengage(tx, &p.Unit)
		spawn.Despawn(tx, tx.Object(changed).AsCreature(), 0)
	})
	pass(ann, 4*time.Second)
	expect("four seconds after the fight", busy)
	pass(ann, 2*paddockRespawn)
	expect("in the end")

	corpse := packet.CreatureGUID(ram, 101)
	if o := seen(ann, corpse); o.GUID == 0 || health(o) != 0 || !slices.Equal(auras[corpse], []uint32{13}) || !slices.Equal(auras[timed], []uint32{11, 12}) {
		t.Errorf("the spawn that lies dead is %v with %d health, and the auras are %v", o.GUID, health(o), auras)
	}
}

func TestPoolsKeepTheirLimitsAndChances(t *testing.T) {
	realm := paddock(t, store.SQLite, 6,
		`INSERT INTO pool_template (entry, max_limit, description) VALUES (1, 1, 'Rams'), (2, 2, 'Troughs'), (3, 1, 'A'), (4, 1, 'B'), (5, 1, 'C')`,
		`INSERT INTO pool_creature_template (id, pool_entry, description) VALUES (7001, 1, '')`,
		`INSERT INTO pool_creature (guid, pool_entry, chance, description) VALUES (101, 1, 75, '')`,
		`INSERT INTO pool_gameobject (guid, pool_entry, description) VALUES (101, 3, ''), (102, 3, ''), (103, 4, ''), (104, 4, ''), (105, 5, ''), (106, 5, '')`,
		`INSERT INTO pool_pool (pool_id, mother_pool, description) VALUES (3, 2, ''), (4, 2, ''), (5, 2, '')`)
	ann := realm.Player("Ann")
	const rounds = 200
	rams, troughs := make(map[uint32]int), make(map[uint32]int)
	for range rounds {
		alive, standing := inPaddock(ann, field.TypeUnit), inPaddock(ann, field.TypeGameObject)
		if len(alive) != 1 || len(standing) != 2 || (standing[0]+1)/2 == (standing[1]+1)/2 {
			t.Fatalf("there are the creatures %v and the objects %v", alive, standing)
		}
		rams[alive[0]]++
		troughs[standing[0]]++
		troughs[standing[1]]++
		ann.Stage(func(tx *world.Tx, _ *world.Player) {
			spawn.Despawn(tx, spawn.Find(tx, alive[0]), time.Second/2)
			spawn.DespawnObject(tx, spawn.FindObject(tx, standing[tx.Dice().IntN(2)]), time.Second/2)
		})
		pass(ann, time.Second)
	}
	if len(rams) != 6 || len(troughs) != 6 || rams[101] < 130 || rams[101] > 170 {
		t.Errorf("in %d rounds the creatures were %v, and the objects %v", rounds, rams, troughs)
	}

	alive, standing := inPaddock(ann, field.TypeUnit), inPaddock(ann, field.TypeGameObject)
	for line, want := range map[string]string{
		"pool 1":               "Pool 1 - Rams: 1 of 6\ncreature:101 - Ram at ",
		"pool update 2":        "pool:3 - A",
		"on Ann pool list":     "Pool 5 - C: 1 of 2, within pool 2",
		"on Ann pool spawns 2": fmt.Sprintf("object:%d - Trough", standing[1]),
		"on Ann pool spawns":   fmt.Sprintf("creature:%d - Ram", alive[0]),
		"pool 9":               "There is no pool 9",
	} {
		if got := realm.Try(line).Text; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if listing := realm.Run("pool 2"); strings.Count(listing, "[chosen]") != 2 {
		t.Errorf("the mother pool is shown as %q", listing)
	}

	// A restart does not refill a pool that has just been emptied.
	slay(realm, alive[0])
	useUp(ann, standing[0])
	useUp(ann, standing[1])
	realm.Restart()
	ann = realm.Player("Ann")
	expectInPaddock(ann, field.TypeUnit, "after a restart")
	expectInPaddock(ann, field.TypeGameObject, "after a restart")
	if pass(ann, paddockRespawn+time.Second); len(inPaddock(ann, field.TypeUnit)) != 1 || len(inPaddock(ann, field.TypeGameObject)) != 2 {
		t.Error("the pools are not refilled on time")
	}
}

func creatureAt(p *realmtest.Player, guid uint32) (at content.Position) {
	p.Stage(func(tx *world.Tx, _ *world.Player) {
		c := spawn.Find(tx, guid)
		if at = c.Position(); c.Path != nil {
			at, _ = c.Path.At(tx.Now())
		}
	})
	return at
}
