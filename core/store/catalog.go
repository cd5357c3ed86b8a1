package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// Tables lists the database's tables by name.
func (db *DB) Tables(ctx context.Context) ([]string, error) {
	if db.Engine() == SQLite {
		return Select[string](ctx, db, `SELECT name FROM sqlite_schema
			WHERE type = 'table' AND substr(name, 1, 7) <> 'sqlite_' ORDER BY 1`)
	}
	return Select[string](ctx, db, `SELECT table_name FROM information_schema.tables
		WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' ORDER BY 1`)
}

// Columns lists a table's columns in order. The error for a missing table wraps ErrNoTable.
func (db *DB) Columns(ctx context.Context, table string) ([]string, error) {
	// Not through the cache: a prepared statement would keep the columns that it first saw.
	query := "SELECT * FROM " + sqltext.Quote(table) + " LIMIT 0"
	rows, err := db.readers.QueryContext(ctx, query)
	if err != nil {
		if mysqlCode(err) == codeNoTable || sqliteCode(err) != 0 && strings.Contains(err.Error(), "no such table") {
			return nil, fmt.Errorf("%s: %w: %s", db, ErrNoTable, table)
		}
		return nil, db.explain(err)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	return columns, db.explain(rows.Err())
}

// Require returns an error that names the table, or the first of the columns, that is missing.
func (db *DB) Require(ctx context.Context, table string, columns ...string) error {
	present, err := db.Columns(ctx, table)
	if err != nil {
		return err
	}
	for _, column := range columns {
		if (field{names: strings.Split(column, "|")}).position(present) < 0 {
			return db.missingColumn(table, fmt.Errorf("has no column %s", column))
		}
	}
	return nil
}

func (db *DB) missingColumn(table string, lack error) error {
	return fmt.Errorf("%s: table %s %w; Castellan needs VMaNGOS's schema of October 2024 or later", db, table, lack)
}
