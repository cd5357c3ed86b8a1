package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/backup"
)

// ErrFolderInUse is wrapped when a daemon is running from a data folder.
var ErrFolderInUse = errors.New("another server is running")

// daemons gives the file in the data folder that each kind of daemon keeps locked.
var daemons = []struct {
	role       Role
	what, lock string
}{{World, "a realm", ".realm.lock"}, {Logon, "the logon service", ".logon.lock"}}

// Running returns the daemons that are running from a data folder, and makes no file there.
func Running(ctx context.Context, dataDir string) (running Role) {
	for _, daemon := range daemons {
		path := filepath.Join(dataDir, daemon.lock)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if unlock, err := store.Lock(ctx, path); err == nil {
			unlock()
		} else if errors.Is(err, store.ErrLocked) {
			running |= daemon.role
		}
	}
	return running
}

// Claim keeps daemons of a role out of a data folder, which it makes if need be, until release is
// called or the process ends. Two of a kind would share a log; two realms would also hand out the
// same ids, and fork the audit's chain.
func Claim(ctx context.Context, dataDir string, role Role) (release func(), err error) {
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	var held []func()
	release = func() {
		for _, unlock := range held {
			unlock()
		}
	}
	for _, daemon := range daemons {
		if role&daemon.role == 0 {
			continue
		}
		unlock, err := store.Lock(ctx, filepath.Join(dataDir, daemon.lock))
		if err != nil {
			release()
			if errors.Is(err, store.ErrLocked) {
				return nil, fmt.Errorf("%w %s from the data folder %s", ErrFolderInUse, daemon.what, dataDir)
			}
			return nil, fmt.Errorf("locking the data folder %s, in which this user must be able to write: %w", dataDir, err)
		}
		held = append(held, unlock)
	}
	return release, nil
}

// openDataFolder claims the folder, closes it to others, and opens the log.
func (a *App) openDataFolder(ctx context.Context) error {
	release, err := Claim(ctx, a.DataDir, a.Role)
	if errors.Is(err, ErrFolderInUse) {
		return fmt.Errorf("%w; stop it, or give this one its own --data", err)
	}
	if err != nil {
		return err
	}
	a.onStop(func(context.Context) error { release(); return nil })
	if err := backup.CheckFinished(a.DataDir); err != nil {
		return err
	}
	if a.logs, err = openLogs(a.Options); err != nil {
		return err
	}
	a.onStop(a.logs.close)
	if err := MakePrivate(a.DataDir); err != nil {
		a.logs.WithError(err).Warn("others can look into the data folder; give --data a folder that this user owns")
	}
	for _, warning := range a.Warnings {
		a.logs.Warn(warning)
	}
	return nil
}
