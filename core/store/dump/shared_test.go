package dump_test

import (
	"errors"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/dump"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

func TestPlayedRealmImports(t *testing.T) {
	folder := testenv.Shared(t, "vmangos", "played-realm") // which holds both dumps
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realmd := newTarget(t, engine, store.Realmd)
		realmd.replace(t, folder)
		realmd.want(t, "SELECT a.username FROM account a JOIN account_access g ON g.id = a.id WHERE g.gmlevel = 6 AND a.username = 'alice'", "ALICE")
		realmd.want(t, "SELECT name FROM realmlist", "Test")

		characters := newTarget(t, engine, store.Characters)
		characters.replace(t, folder)
		characters.want(t, "SELECT name FROM characters ORDER BY name", "Alice", "Bob", "Carl", "Dara", "Fay", "Grok", "Thrax", "Zula")
		characters.want(t, "SELECT money FROM characters WHERE guid = 1", "128423")
		characters.want(t, "SELECT data FROM account_data", "SET test \"1\"\n")
	})
}

func TestFullWorldKeepsEveryRow(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		world := target{DB: storetest.OpenFullWorld(t, engine)}
		must(t, world.Prepare(t.Context()))
		for table, rows := range map[string]string{
			"creature": "65903", "gameobject": "53864", "item_template": "17718", "spell_template": "22357",
			"creature_loot_template": "199451", "creature_movement": "69470", "game_tele": "995",
		} {
			world.want(t, "SELECT COUNT(*) FROM "+table, rows)
		}
	})
}

func TestPartialWorldNeedsOverlay(t *testing.T) {
	if testenv.Race {
		t.Skip("an import of this size takes minutes under the race detector, and runs on one goroutine")
	}
	path := testenv.Shared(t, "gamedata", "world-2026-partial.sql.gz")
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		world := newTarget(t, engine, store.World)
		must(t, world.Prepare(t.Context()))
		_, err := world.Exec(t.Context(), "INSERT INTO creature (guid, id) VALUES (1, 2)")
		must(t, err)
		if _, err := world.load(t, path, dump.Options{}); !errors.Is(err, dump.ErrPartial) {
			t.Fatalf("without Overlay: %v", err)
		}
		summary, err := world.load(t, path, dump.Options{Overlay: true})
		must(t, err)
		if len(summary.Tables) != 150 {
			t.Errorf("%d tables came", len(summary.Tables))
		}
		world.want(t, "SELECT id FROM creature", "2")
		world.want(t, "SELECT name FROM area_template WHERE entry = 19", "Zul'Gurub")
		must(t, world.Require(t.Context(), "areatrigger_scripts"))
	})
}

func BenchmarkImport(b *testing.B) {
	path := testenv.Shared(b, "gamedata", "world.sql.gz")
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		b.Run(engine.String(), func(b *testing.B) {
			for b.Loop() {
				_, err := dump.Import(b.Context(), path, store.World, storetest.Options(b, engine, store.World), dump.Options{})
				must(b, err)
			}
		})
	}
}
