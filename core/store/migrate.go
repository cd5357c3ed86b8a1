package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// VersionTable records the migrations that a database has had. VMaNGOS's own `migrations` is left alone.
const VersionTable = "castellan_migrations"

// Prepare makes the database ready at start-up. It migrates one that is empty or that Castellan has
// migrated before, and refuses one that is still VMaNGOS's alone, or newer than this program.
func (db *DB) Prepare(ctx context.Context) error {
	if current, err := db.Current(ctx); current || err != nil {
		return err
	}
	return db.Migrate(ctx)
}

// Current reports whether the database has this program's schema. The error says why Prepare would refuse it.
func (db *DB) Current(ctx context.Context) (bool, error) {
	tables, err := db.Tables(ctx)
	if err != nil {
		return false, err
	}
	if slices.Contains(tables, VersionTable) {
		return db.isCurrent(ctx)
	}
	// A web site may have put its tables there first; only ours count.
	foreign, err := db.schemaTablesAmong(tables)
	if err == nil && len(foreign) > 0 {
		err = fmt.Errorf("%s holds VMaNGOS's tables but not yet Castellan's: back it up, then run `castellan db migrate` with the same settings", db)
	}
	return false, err
}

// Migrate brings the database up to this program's schema. It adopts a VMaNGOS database without
// changing its rows, and turns its tables that need transactions into InnoDB. Processes that call it
// at the same time take turns.
func (db *DB) Migrate(ctx context.Context) error {
	pool, err := db.Maintenance()
	if err != nil {
		return err
	}
	defer pool.Close()
	unlock, err := db.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	tables, err := db.Tables(ctx)
	if err != nil {
		return err
	}
	if slices.Contains(tables, VersionTable) {
		if _, err := db.isCurrent(ctx); err != nil {
			return err
		}
	}
	if err := db.makeTransactional(ctx, pool); err != nil {
		return err
	}
	if err := db.runMigrations(ctx, pool); err != nil {
		return fmt.Errorf("migrating the %s: %w", db, db.explain(err))
	}
	return nil
}

func (db *DB) runMigrations(ctx context.Context, pool *sql.DB) error {
	all, err := db.kind.migrations()
	if err != nil {
		return err
	}
	steps := make([]*goose.Migration, len(all))
	for i, m := range all {
		steps[i] = m.gooseMigration(db.Engine())
	}
	dialect := goose.DialectSQLite3
	if db.Engine() == MySQL {
		dialect = goose.DialectMySQL
	}
	provider, err := goose.NewProvider(dialect, pool, nil, goose.WithGoMigrations(steps...),
		goose.WithTableName(VersionTable), goose.WithDisableGlobalRegistry(true), goose.WithAllowOutofOrder(true))
	if err != nil {
		return err
	}
	applied, err := provider.Up(ctx)
	if len(applied) > 0 {
		db.options.Log.Debugf("applied %d migrations", len(applied))
	}
	return err
}

// isCurrent reports whether the database has had every migration. One that has had more is an error.
func (db *DB) isCurrent(ctx context.Context) (bool, error) {
	known, err := db.kind.migrations()
	if err != nil {
		return false, err
	}
	applied, err := Select[int64](ctx, db, "SELECT DISTINCT version_id FROM "+VersionTable+" WHERE version_id > 0")
	if err != nil {
		return false, err
	}
	for _, version := range applied {
		if !slices.ContainsFunc(known, func(m migration) bool { return m.version == version }) {
			return false, fmt.Errorf("%s is newer than this program, which does not know its migration %d: "+
				"run the newer Castellan, or restore a backup", db, version)
		}
	}
	return len(applied) == len(known), nil
}

// schemaTablesAmong returns those of tables that the migrations define.
func (db *DB) schemaTablesAmong(tables []string) ([]string, error) {
	if len(tables) == 0 {
		return nil, nil
	}
	scripts, err := db.kind.Schema()
	if err != nil {
		return nil, err
	}
	statements := slices.Concat(scripts...)
	return slices.DeleteFunc(slices.Clone(tables), func(table string) bool {
		return !slices.ContainsFunc(statements, func(s sqltext.Statement) bool {
			return s.Table != nil && strings.EqualFold(s.Table.Name, table)
		})
	}), nil
}

// makeTransactional converts our MyISAM and Aria tables. The world's stay: play does not write there.
func (db *DB) makeTransactional(ctx context.Context, pool *sql.DB) error {
	if db.Engine() != MySQL || db.kind == World {
		return nil
	}
	tables, err := Select[string](ctx, db, `SELECT table_name FROM information_schema.tables
		WHERE table_schema = DATABASE() AND engine IN ('MyISAM', 'Aria')`)
	if err != nil {
		return err
	}
	if tables, err = db.schemaTablesAmong(tables); err != nil {
		return err
	}
	for _, table := range tables {
		db.options.Log.Infof("turning table %s into InnoDB", table)
		if _, err := pool.ExecContext(ctx, "ALTER TABLE "+sqltext.Quote(table)+" ENGINE=InnoDB ROW_FORMAT=DYNAMIC"); err != nil {
			return fmt.Errorf("%s: turning table %s into InnoDB: %w", db, table, db.explain(err))
		}
	}
	return nil
}

// Lock waits until no other process or DB is changing the schema, and keeps them out until unlock is
// called. Migrate takes it itself.
func (db *DB) Lock(ctx context.Context) (unlock func(), err error) {
	if db.Engine() == SQLite {
		return db.lockFile(ctx)
	}
	pool, err := db.Maintenance()
	if err != nil {
		return nil, err
	}
	// The lock lives as long as the pool's one connection. Its name is hashed to fit 64 characters.
	for held := false; !held; {
		err := pool.QueryRowContext(ctx, "SELECT GET_LOCK(CONCAT('castellan ', HEX(CRC32(DATABASE()))), 5)").Scan(&held)
		if err != nil {
			pool.Close()
			return nil, fmt.Errorf("%s: locking: %w", db, db.explain(err))
		}
	}
	return func() { pool.Close() }, nil
}
