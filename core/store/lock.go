package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
)

// ErrLocked means that somebody else holds the lock on a file.
var ErrLocked = errors.New("it is locked")

// Lock takes the lock on a file, which it makes if need be, or fails with ErrLocked after a second.
// The lock is a write transaction on an empty database, which works on every system and ends with
// its process.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	pool, err := openSQLite(path, maintaining)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1) // so that the timeout is that of the transaction's connection
	if _, err := pool.ExecContext(ctx, "PRAGMA busy_timeout = 1000"); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	tx, err := pool.BeginTx(context.WithoutCancel(ctx), nil) // only unlock ends it
	if isBusy(err) {
		err = ErrLocked
	}
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return func() { _, _ = tx.Rollback(), pool.Close() }, nil
}

// lockFile waits until no other process is setting up or migrating the SQLite file.
func (db *DB) lockFile(ctx context.Context) (unlock func(), err error) {
	for {
		unlock, err := Lock(ctx, filepath.Join(filepath.Dir(db.place), "."+db.kind.String()+".lock"))
		if err == nil {
			return unlock, nil
		}
		if !errors.Is(err, ErrLocked) {
			return nil, fmt.Errorf("%s: locking: %w", db, err)
		}
	}
}
