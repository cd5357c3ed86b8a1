package store

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the "sqlite" driver
)

// sqliteTime sorts as text, and matches what CURRENT_TIMESTAMP gives.
const sqliteTime = "2006-01-02 15:04:05.999999"

func openSQLite(path string, r role) (*sql.DB, error) {
	settings := url.Values{"_pragma": {"busy_timeout(5000)", "synchronous(FULL)"}}
	if r == reading {
		settings.Add("_pragma", "query_only(1)")
	} else {
		settings.Set("_txlock", "immediate")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	return sql.Open("sqlite", address.String())
}

// ensureFile makes the SQLite file, private to its owner, and puts it in WAL mode, which lasts.
func (db *DB) ensureFile(ctx context.Context) error {
	var err error
	if db.place, err = filepath.Abs(db.kind.File(db.options.DataDir)); err != nil {
		return err
	}
	if _, err := os.Stat(db.place); db.options.MustExist && os.IsNotExist(err) {
		return fmt.Errorf("%s %w", db, ErrNoDatabase)
	}
	if err := os.MkdirAll(filepath.Dir(db.place), 0o700); err != nil {
		return fmt.Errorf("%s: %w", db, err)
	}
	unlock, err := db.lockFile(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	// Closing a file drops the locks that the process holds on it, so one that exists is not opened.
	if file, err := os.OpenFile(db.place, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		file.Close()
	}
	pool, err := openSQLite(db.place, maintaining)
	if err != nil {
		return err
	}
	defer pool.Close()
	if _, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return fmt.Errorf("%s: %w", db, err)
	}
	return nil
}

// arguments converts the values that SQLite's driver would refuse or store unlike MySQL's.
func (e Engine) arguments(args []any) []any {
	if e != SQLite {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		switch value := arg.(type) {
		case time.Time:
			args[i] = value.UTC().Format(sqliteTime)
		case sql.NullTime:
			if value.Valid {
				args[i] = value.Time.UTC().Format(sqliteTime)
			}
		case *time.Time:
			if value != nil {
				args[i] = value.UTC().Format(sqliteTime)
			}
		default:
			if v := reflect.ValueOf(arg); v.CanUint() && int64(v.Uint()) < 0 {
				args[i] = int64(v.Uint()) // reading wraps it back
			}
		}
	}
	return args
}
