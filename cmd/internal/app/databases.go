package app

import (
	"context"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
)

// StoreOptions says where the settings put one of the databases.
func StoreOptions(s *conf.Settings, dataDir string, kind store.Kind, log logrus.FieldLogger) store.Options {
	return store.Options{DataDir: dataDir, Log: log, Database: map[store.Kind]conf.Database{
		store.Realmd: s.LoginDatabase, store.World: s.WorldDatabase, store.Characters: s.CharacterDatabase, store.Logs: s.LogsDatabase,
	}[kind]}
}

func (a *App) openDatabases(ctx context.Context, kinds ...store.Kind) error {
	for _, kind := range kinds {
		options := StoreOptions(a.Settings, a.DataDir, kind, a.logs.part("store"))
		options.Observe = a.Metrics.DatabaseObserver(kind)
		db, err := store.Open(ctx, kind, options)
		if err != nil {
			return err
		}
		a.onStop(db.Close)
		if err := db.Prepare(ctx); err != nil {
			return err
		}
		a.Databases[kind] = db
	}
	return nil
}
