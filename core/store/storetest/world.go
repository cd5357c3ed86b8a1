package storetest

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/dump"
	"github.com/castellan-server/castellan/core/testenv"
)

// FullWorld gives access to the world of the shared test material, which is imported once and then
// kept for all test processes. It returns the path of the SQLite file, or the Info string of the
// MySQL database. Tests must not change either; most want LayFullWorld or OpenFullWorld.
func FullWorld(tb testing.TB, engine store.Engine) string {
	tb.Helper()
	path := testenv.Shared(tb, "gamedata", "world.sql.gz")
	content, err := os.ReadFile(path)
	check(tb, err)
	key := fingerprint(tb, store.World, content)
	build := func(options store.Options) {
		_, err := dump.Import(context.Background(), path, store.World, options, dump.Options{})
		check(tb, err)
	}
	if engine == store.SQLite {
		return cached(tb, store.World, key, build)
	}

	options := store.Options{Database: conf.Database{Info: fmt.Sprintf("%s;castellan_test_world_%s", testenv.MySQL(tb), key)}}
	defer lockCache(tb, store.World)()
	db, err := store.Open(context.Background(), store.World, options)
	check(tb, err)
	defer db.Close(context.Background())
	// An import appears all at once, so one row stands for all.
	if _, err := store.Get[int](context.Background(), db, "SELECT 1 FROM creature LIMIT 1"); err != nil {
		build(options)
	}
	return options.Database.Info
}

// LayFullWorld makes the full world the world of a server whose data folder is dataDir, and returns
// the settings for its WorldDatabase. SQLite's is a copy. MySQL's is shared, and must not be changed.
func LayFullWorld(tb testing.TB, engine store.Engine, dataDir string) conf.Database {
	tb.Helper()
	settings := smallPool()
	if engine == store.MySQL {
		settings.Info = FullWorld(tb, engine)
		return settings
	}
	check(tb, os.MkdirAll(dataDir, 0o700))
	copyFile(tb, FullWorld(tb, engine), store.World.File(dataDir))
	return settings
}

// OpenFullWorld opens the full world, as LayFullWorld gives it, until the test ends.
func OpenFullWorld(tb testing.TB, engine store.Engine) *store.DB {
	tb.Helper()
	dataDir := tb.TempDir()
	return Connect(tb, store.World, store.Options{Database: LayFullWorld(tb, engine, dataDir), DataDir: dataDir})
}
