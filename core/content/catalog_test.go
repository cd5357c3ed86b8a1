package content_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/content/dbc"
	"github.com/castellan-server/castellan/core/content/starter"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

func starterWorld(t *testing.T, engine store.Engine, statements ...string) content.Source {
	t.Helper()
	db := storetest.Open(t, engine, store.World)
	for _, want := range []bool{true, false} {
		if installed, err := starter.Install(t.Context(), db); err != nil || installed != want {
			t.Fatalf("installed = %v, %v; want %v", installed, err, want)
		}
	}
	for _, statement := range statements {
		if _, err := db.Exec(t.Context(), statement); err != nil {
			t.Fatal(err)
		}
	}
	log, _ := test.NewNullLogger()
	return content.Source{World: db, Patch: 10, Log: log}
}

func TestRowsOfOtherPatchesAndOrphansAreLeftOut(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		source := starterWorld(t, engine,
			`INSERT INTO creature_template (entry, patch, name) VALUES (5, 0, 'Old'), (5, 6, 'Current'), (5, 3, 'Older'), (5, 9, 'Future')`,
			`INSERT INTO creature (guid, id, map, patch_min, patch_max) VALUES
				(901, 5, 0, 0, 10), (902, 5, 0, 8, 10), (903, 6, 0, 0, 10), (904, 7, 0, 0, 10), (905, 5, 99, 0, 10)`,
			`INSERT INTO gameobject_template (entry, type) VALUES (8, 31)`)
		source.Patch = 7
		catalog, err := content.Load(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		if name := catalog.CreatureTemplates[5].Name; name != "Current" {
			t.Errorf("patch 7 has the template named %s", name)
		}
		if catalog.CreatureSpawns[901] == nil || catalog.CreatureSpawns[902] != nil || len(catalog.Starts) != 40 {
			t.Errorf("spawns %v, %d starts", catalog.CreatureSpawns, len(catalog.Starts))
		}
		want := []string{
			"creature: skipped rows: 1 with no map, 2 with no template",
			"gameobject_template: skipped rows: 1 with no type that the client knows",
		}
		if !slices.Equal(catalog.Skipped, want) {
			t.Errorf("skipped %q", catalog.Skipped)
		}
	})
}

func TestMissingColumnOrFolderIsNamed(t *testing.T) {
	source := starterWorld(t, store.SQLite, `ALTER TABLE creature_template DROP COLUMN level_min`)
	if _, err := content.Load(t.Context(), source); err == nil ||
		!strings.Contains(err.Error(), "creature_template") || !strings.Contains(err.Error(), "level_min") {
		t.Errorf("got %v", err)
	}
	source.DataDir = t.TempDir()
	if _, err := content.Load(t.Context(), source); err == nil || !strings.Contains(err.Error(), "DataDir has no DBC files") {
		t.Errorf("got %v", err)
	}
}

func TestBuiltInRacesEqualTheClients(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "gamedata", "5875", "dbc", "ChrRaces.dbc"))
	if err != nil {
		t.Fatal(err)
	}
	records, err := dbc.Parse(data, 29)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range records[:content.Troll] {
		got := content.Race(r.Uint(0)).Info()
		want := content.RaceInfo{
			Name: r.Translated(17), Team: map[uint32]content.Team{7: content.Alliance, 1: content.Horde}[r.Uint(8)],
			Faction: r.Uint(2), Display: [2]uint32{r.Uint(4), r.Uint(5)}, Scale: got.Scale, TaxiNodes: r.Uint(14), Cinematic: r.Uint(16),
		}
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
