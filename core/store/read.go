package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// Select runs a query and returns its rows. If T is a struct, columns fill the fields whose tags
// name them, in any case; other columns are ignored, and a field without its column is an error.
//
//	Entry  uint32    `db:"entry"`
//	Flags  uint32    `db:"flags,optional"`  // zero if there is no such column
//	Model  uint32    `db:"display_id|modelid"` // the first of these that exists
//	Spells [4]uint32 `db:"spell_id%d"`      // spell_id1 to spell_id4
//	Data   [24]int32 `db:"data%d,from0"`    // data0 to data23
//	Stats  [10]Stat  // Stat's own tags hold the %d
//
// Nested and embedded structs are filled by their own tags. NULL reads as zero, and an integer that
// is out of its field's range wraps. Any other T is read from the query's only column.
func Select[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	var all []T
	err := scanRows(q.QueryRow(ctx, query, args...), func(record T) bool {
		all = append(all, record)
		return true
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Get is Select for the first row alone. It returns sql.ErrNoRows if there is none.
func Get[T any](ctx context.Context, q Querier, query string, args ...any) (T, error) {
	var first T
	missing := sql.ErrNoRows
	err := scanRows(q.QueryRow(ctx, query, args...), func(record T) bool {
		first, missing = record, nil
		return false
	})
	if err != nil {
		return first, err
	}
	return first, missing
}

// scanRows passes each row of a result to yield, until that returns false.
func scanRows[T any](result Row, yield func(T) bool) error {
	if result.err != nil {
		return result.err
	}
	rows := result.rows
	defer rows.Close()
	var record T
	dest, err := result.destinations(reflect.ValueOf(&record).Elem())
	if err != nil {
		return err
	}
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		if !yield(record) {
			break
		}
	}
	return result.db.explain(rows.Err())
}

func (r Row) destinations(record reflect.Value) ([]any, error) {
	if !isRecord(record.Type()) {
		return []any{newCell(record)}, nil
	}
	columns, err := r.rows.Columns()
	if err != nil {
		return nil, err
	}
	bound, err := bind(record, r.db.fieldsOf(record.Type()), columns)
	if err != nil {
		return nil, fmt.Errorf("%s: the result read into %s %w", r.db, record.Type(), err)
	}
	dest := make([]any, len(bound))
	for i := range bound {
		dest[i] = &bound[i]
	}
	return dest, nil
}

// Each calls fn with every row of a table, in no set order, and stops at its first error. T is a
// struct tagged as for Select, and only its columns are fetched. fn may keep the pointer.
func Each[T any](ctx context.Context, db *DB, table string, fn func(*T) error) error {
	columns, err := db.Columns(ctx, table)
	if err != nil {
		return err
	}
	var record T
	value := reflect.ValueOf(&record).Elem()
	bound, err := bind(value, db.fieldsOf(value.Type()), columns)
	if err != nil {
		return db.missingColumn(table, err)
	}
	scan := tableScan{table: table}
	for i, c := range bound {
		if c != nil {
			scan.columns, scan.cells = append(scan.columns, columns[i]), append(scan.cells, c)
		}
	}
	if scan.columns == nil {
		scan.columns, scan.cells = columns[:1], []cells{nil}
	}
	var stopped error
	err = scan.run(ctx, db, func() bool {
		row := record
		stopped = fn(&row)
		return stopped == nil
	})
	if err != nil {
		return fmt.Errorf("reading table %s: %w", table, db.explain(err))
	}
	return stopped
}

// tableScan reads a whole table straight from the driver, which saves database/sql's locking and
// conversions on each of the millions of values that start-up loads.
type tableScan struct {
	table   string
	columns []string
	cells   []cells
}

// run fills the cells from each row in turn and calls yield, until that returns false.
func (s tableScan) run(ctx context.Context, db *DB, yield func() bool) error {
	conn, err := db.readers.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error {
		// Prepared, because MySQL's text protocol rounds FLOAT to six digits.
		stmt, err := raw.(driver.Conn).Prepare("SELECT " + sqltext.QuoteList(s.columns) + " FROM " + sqltext.Quote(s.table))
		if err != nil {
			return err
		}
		defer stmt.Close()
		rows, err := stmt.(driver.StmtQueryContext).QueryContext(context.WithoutCancel(ctx), nil)
		if err != nil {
			return err
		}
		defer rows.Close()
		return s.drain(ctx, rows, yield)
	})
}

func (s tableScan) drain(ctx context.Context, rows driver.Rows, yield func() bool) error {
	values := make([]driver.Value, len(s.columns))
	for ctx.Err() == nil {
		if err := rows.Next(values); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, value := range values {
			if err := s.cells[i].Scan(value); err != nil {
				return fmt.Errorf("column %s: %w", s.columns[i], err)
			}
		}
		if !yield() {
			return nil
		}
	}
	return ctx.Err()
}
