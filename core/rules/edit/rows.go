package edit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
)

// row holds values by column. The names of tables and columns are constants, never users' text.
type row map[string]any

func (r row) split() (columns []string, values []any) {
	columns = slices.Sorted(maps.Keys(r))
	for _, column := range columns {
		values = append(values, r[column])
	}
	return columns, values
}

// terms returns "column = ?" for each column, with a separator between them.
func (r row) terms(separator string) (string, []any) {
	columns, values := r.split()
	for i, column := range columns {
		columns[i] = sqltext.Quote(column) + " = ?"
	}
	return strings.Join(columns, separator), values
}

func (r row) with(more row) row {
	maps.Copy(r, more)
	return r
}

// since drops the columns that are as they were, so that those which the database lacks or holds more exactly are left alone.
func (r row) since(old row) row {
	maps.DeleteFunc(r, func(column string, value any) bool { return old[column] == value })
	return r
}

func positionRow(p content.Position) row {
	return row{"position_x": p.X, "position_y": p.Y, "position_z": p.Z, "orientation": p.O}
}

func insert(ctx context.Context, tx *store.Tx, table string, r row) error {
	columns, values := r.split()
	_, err := tx.Exec(ctx, fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, sqltext.QuoteList(columns), store.Placeholders(len(values))), values...)
	return clash(err, table)
}

func clash(err error, table string) error {
	if store.IsDuplicate(err) {
		return refuse(Exists, "Table %s has that row already, though it is not loaded. Try: reload all", table)
	}
	return err
}

func update(ctx context.Context, tx *store.Tx, table string, key, changes row) error {
	if len(changes) == 0 {
		return nil
	}
	set, values := changes.terms(", ")
	where, keys := key.terms(" AND ")
	result, err := tx.Exec(ctx, fmt.Sprintf("UPDATE %s SET %s WHERE %s", table, set, where), append(values, keys...)...)
	if err != nil {
		return clash(err, table)
	}
	matched, err := result.RowsAffected()
	if err == nil && matched == 0 {
		return refuse(Missing, "Table %s no longer has that row. Try: reload all", table)
	}
	return err
}

func erase(ctx context.Context, tx *store.Tx, table string, key row) (rows int64, err error) {
	where, keys := key.terms(" AND ")
	result, err := tx.Exec(ctx, fmt.Sprintf("DELETE FROM %s WHERE %s", table, where), keys...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// column names a column of a table.
type column struct{ table, name string }

// present leaves out the columns whose tables the database lacks.
func (e *Editor) present(ctx context.Context, columns []column) ([]column, error) {
	tables, err := e.source.World.Tables(ctx)
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !slices.Contains(tables, c.table) }), err
}

// nextNumber returns a number above all in some columns, in rows of any patch.
func (e *Editor) nextNumber(ctx context.Context, columns []column, limit uint32) (uint32, error) {
	columns, err := e.present(ctx, columns)
	if err != nil {
		return 0, err
	}
	var highest uint32
	for _, c := range columns {
		most, err := store.Get[uint32](ctx, e.source.World, fmt.Sprintf("SELECT COALESCE(MAX(%s), 0) FROM %s", c.name, c.table))
		if err != nil {
			return 0, err
		}
		if highest = max(highest, most); highest >= limit {
			return 0, refuse(Invalid, "No number is free: %s.%s reaches %d, and the limit is %d.", c.table, c.name, most, limit)
		}
	}
	return highest + 1, nil
}
