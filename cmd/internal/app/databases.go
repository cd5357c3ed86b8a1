package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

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

// claimRealm keeps a second server from running the realm out of the same data folder. The two would
// hand out the same ids, and fork the audit's chain.
func (a *App) claimRealm(ctx context.Context) error {
	if a.Role&World == 0 {
		return nil
	}
	name := fmt.Sprintf(".realm-%d.lock", a.Settings.RealmID)
	if StoreOptions(a.Settings, a.DataDir, store.Characters, nil).Engine() == store.SQLite {
		name = ".realm.lock" // the folder has one file of characters, whatever the realm's id
	}
	unlock, err := store.Lock(ctx, filepath.Join(a.DataDir, name))
	if errors.Is(err, store.ErrLocked) {
		return fmt.Errorf("another server is running a realm from the data folder %s; stop it, or give this one its own --data", a.DataDir)
	}
	if err != nil {
		return fmt.Errorf("locking the data folder: %w", err)
	}
	a.onStop(func(context.Context) error { unlock(); return nil })
	return nil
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
