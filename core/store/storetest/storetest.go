// Package storetest gives tests fresh databases on both engines. Only tests import it.
package storetest

import (
	"context"
	"crypto/rand"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
)

const closeTimeout = 10 * time.Second

// Engines runs fn as a subtest for each engine. MySQL's is skipped where there is no server.
func Engines(t *testing.T, fn func(t *testing.T, engine store.Engine)) {
	t.Helper()
	t.Run(store.SQLite.String(), func(t *testing.T) { fn(t, store.SQLite) })
	t.Run(store.MySQL.String(), func(t *testing.T) {
		testenv.MySQL(t)
		fn(t, store.MySQL)
	})
}

// Open returns a fresh, migrated database, which is closed and removed when the test ends.
func Open(tb testing.TB, engine store.Engine, kind store.Kind) *store.DB {
	tb.Helper()
	options := Options(tb, engine, kind)
	if engine == store.SQLite {
		Lay(tb, options.DataDir, kind)
	}
	db := Connect(tb, kind, options)
	check(tb, db.Prepare(context.Background()))
	return db
}

// Connect opens a database as it is, and closes it when the test ends.
func Connect(tb testing.TB, kind store.Kind, options store.Options) *store.DB {
	tb.Helper()
	db, err := store.Open(context.Background(), kind, options)
	check(tb, err)
	tb.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
		defer cancel()
		if err := db.Close(ctx); err != nil {
			tb.Error(err)
		}
	})
	return db
}

// Options returns the options of an empty database, with a data folder of its own.
func Options(tb testing.TB, engine store.Engine, kind store.Kind) store.Options {
	tb.Helper()
	return store.Options{Database: Database(tb, engine, kind), DataDir: tb.TempDir()}
}

// Database returns the settings of an empty database, which is dropped when the test ends. For
// SQLite they name nothing, which means a file in the data folder.
func Database(tb testing.TB, engine store.Engine, kind store.Kind) conf.Database {
	tb.Helper()
	settings := smallPool()
	if engine == store.SQLite {
		return settings
	}
	name := "castellan_test_" + kind.String() + "_" + strings.ToLower(rand.Text()[:12])
	settings.Info = testenv.MySQL(tb) + ";" + name
	db, err := store.Open(context.Background(), kind, store.Options{Database: settings})
	check(tb, err)
	check(tb, db.Close(context.Background()))
	tb.Cleanup(func() {
		pool, err := db.Maintenance()
		check(tb, err)
		defer pool.Close()
		_, err = pool.Exec("DROP DATABASE " + name)
		check(tb, err)
	})
	return settings
}

// Lay puts migrated, empty SQLite files of the given kinds, or of all four, into a data folder.
// They are copies of files made once, which is far quicker than migrating each.
func Lay(tb testing.TB, dataDir string, kinds ...store.Kind) {
	tb.Helper()
	if len(kinds) == 0 {
		kinds = store.Kinds()
	}
	check(tb, os.MkdirAll(dataDir, 0o700))
	for _, kind := range kinds {
		template := cached(tb, kind, fingerprint(tb, kind), func(options store.Options) {
			db, err := store.Open(context.Background(), kind, options)
			check(tb, err)
			check(tb, db.Migrate(context.Background()))
			check(tb, db.Close(context.Background()))
		})
		copyFile(tb, template, kind.File(dataDir))
	}
}

// smallPool keeps parallel tests within the MySQL server's limit on connections.
func smallPool() conf.Database { return conf.Database{Connections: 4, WorkerThreads: 1} }

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
