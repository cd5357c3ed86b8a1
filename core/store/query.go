package store

import (
	"context"
	"database/sql"
	"fmt"
	"reflect"
)

// Querier reads: a *DB from its pool, which sees what is committed, or a *Tx within its transaction.
type Querier interface {
	Query(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRow(ctx context.Context, query string, args ...any) Row
}

// Query runs a query on the read pool. The caller closes the rows.
func (db *DB) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	defer db.observe("query", db.options.Clock.Now())
	s, err := db.statements.acquire(ctx, query)
	if err != nil {
		return nil, db.explain(err)
	}
	defer db.statements.release(s) // database/sql keeps a statement for as long as its rows
	rows, err := s.QueryContext(ctx, db.Engine().arguments(args)...)
	return rows, db.explain(err)
}

// QueryRow runs a query for one row on the read pool. The caller must Scan the result.
func (db *DB) QueryRow(ctx context.Context, query string, args ...any) Row {
	rows, err := db.Query(ctx, query, args...) //nolint:rowserrcheck // Scan checks
	return Row{db: db, rows: rows, err: err}
}

// Row is the first row of a query's result.
type Row struct {
	db   *DB
	rows *sql.Rows
	err  error
}

// Scan copies the columns to the variables that dest points to, or returns sql.ErrNoRows. Values
// convert as they do for Select: NULL reads as zero, and integers wrap.
func (r Row) Scan(dest ...any) error {
	if r.err != nil {
		return r.err
	}
	defer r.rows.Close()
	if !r.rows.Next() {
		if err := r.rows.Err(); err != nil {
			return r.db.explain(err)
		}
		return sql.ErrNoRows
	}
	cells := make([]any, len(dest))
	for i, pointer := range dest {
		v := reflect.ValueOf(pointer)
		if v.Kind() != reflect.Pointer || v.IsNil() {
			return fmt.Errorf("store: Scan needs pointers, but argument %d is %T", i+1, pointer)
		}
		cells[i] = newCell(v.Elem())
	}
	if err := r.rows.Scan(cells...); err != nil {
		return err
	}
	return r.db.explain(r.rows.Close())
}
