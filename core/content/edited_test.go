package content_test

import (
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

// BenchmarkSwap measures what an edit and a reload cost beside the database's write, on the full world.
func BenchmarkSwap(b *testing.B) {
	log, _ := test.NewNullLogger()
	source := content.Source{World: storetest.OpenFullWorld(b, store.SQLite), DataDir: testenv.Shared(b, "gamedata"), Patch: 10, Log: log}
	var catalog *content.Catalog
	load := func(b *testing.B) {
		b.Helper()
		var err error
		if catalog, err = content.Load(b.Context(), source); err != nil {
			b.Fatal(err)
		}
	}
	load(b)
	b.Run("edit", func(b *testing.B) {
		s := new(content.CreatureSpawn)
		for b.Loop() {
			catalog.WithCreatureSpawn(s.GUID, s)
		}
		b.ReportMetric(float64(len(catalog.CreatureSpawns)), "spawns")
	})
	b.Run("reload", func(b *testing.B) {
		for b.Loop() {
			load(b)
		}
	})
}
