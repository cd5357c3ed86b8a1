package dump

import (
	"context"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// onConflict says what becomes of a row whose key is taken.
type onConflict uint8

const (
	refuse onConflict = iota
	ignore
	replace
)

// insertHead is an INSERT statement up to VALUES.
type insertHead struct {
	table    *table
	names    []string // nil for all columns
	conflict onConflict
}

// insert takes the rows of consecutive INSERT statements that have the same head.
type insert struct {
	insertHead
	columns []sqltext.Column // those that the dump gives, then those that must be filled in
	given   int
	row     []sqltext.Token
	sink    rowSink
}

// acceptInsertOptions reads from after INSERT or REPLACE to the table's name.
func acceptInsertOptions(c *cursor) (ignoring bool) {
	c.Accept("LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY")
	ignoring = c.Accept("IGNORE")
	c.Accept("INTO")
	return ignoring
}

func (l *loader) insertRows(ctx context.Context, c *cursor) error {
	var head insertHead
	if c.Token.Is("REPLACE") {
		head.conflict = replace
	}
	c.Advance()
	if acceptInsertOptions(c) {
		head.conflict = ignore
	}
	name := c.TableName()
	if l.plan.ignores(name) {
		c.SkipRest()
		return nil
	}
	if c.Accept("(") {
		for more := true; more; more = c.Accept(",") {
			head.names = append(head.names, c.Name())
		}
		c.Expect(")")
	}
	if !c.Accept("VALUES", "VALUE") {
		c.Unexpected("VALUES, the only form of INSERT that can be imported")
		return nil
	}
	var err error
	if head.table, err = l.target(ctx, c, name); err != nil {
		return err
	}
	if err := l.beginInsert(ctx, head); err != nil {
		return err
	}
	for more := true; more; more = c.Accept(",") {
		if err := l.insert.readRow(ctx, c, l.latin1); err != nil {
			return fmt.Errorf("table %s: %w", name, err)
		}
	}
	return nil
}

func (l *loader) beginInsert(ctx context.Context, head insertHead) error {
	if in := l.insert; in != nil && in.table == head.table && in.conflict == head.conflict && slices.Equal(in.names, head.names) {
		return nil
	}
	if err := l.endInsert(ctx); err != nil {
		return err
	}
	in := &insert{insertHead: head}
	if err := in.resolveColumns(); err != nil {
		return err
	}
	var err error
	if in.sink, err = l.stage.newSink(ctx, in); err != nil {
		return err
	}
	l.insert = in
	return nil
}

func (l *loader) endInsert(ctx context.Context) error {
	in := l.insert
	if in == nil {
		return nil
	}
	l.insert = nil
	if err := in.sink.close(ctx); err != nil {
		return fmt.Errorf("table %s: %w", in.table.Name, err)
	}
	return nil
}

// resolveColumns finds the columns that the head names. One that it leaves out, and that can be
// neither NULL nor a default, gets its type's zero, as it does in the mode in which dumps run.
func (in *insert) resolveColumns() error {
	t := in.table
	names := in.names
	if names == nil {
		names = t.ColumnNames()
	}
	named := make([]bool, len(t.Columns))
	for _, name := range names {
		i := t.Column(name)
		if i < 0 {
			return fmt.Errorf("table %s has no column %s", t.Name, name)
		}
		if named[i] {
			return fmt.Errorf("table %s: column %s is named twice", t.Name, name)
		}
		named[i], in.columns = true, append(in.columns, t.Columns[i])
	}
	in.given, in.row = len(names), make([]sqltext.Token, len(names))
	for i, column := range t.Columns {
		if !named[i] && column.NeedsValue() {
			in.columns, in.row = append(in.columns, column), append(in.row, *column.Zero())
		}
	}
	return nil
}

func (in *insert) readRow(ctx context.Context, c *cursor, latin1 bool) error {
	line := c.scanner.Line()
	c.Expect("(")
	for i := range in.given {
		if i > 0 && !c.Accept(",") {
			if c.Token.Is(")") {
				return fmt.Errorf("a row has %d values for %d columns", i, in.given)
			}
			c.Unexpected(`","`)
		}
		if c.Literal(&in.row[i]); c.Err() != nil {
			return nil
		}
		if err := fit(&in.row[i], &in.columns[i], latin1); err != nil {
			return lineError{line, fmt.Errorf("column %s: %w", in.columns[i].Name, err)}
		}
	}
	if c.Token.Is(",") {
		return fmt.Errorf("a row has more values than the %d columns", in.given)
	}
	if c.Expect(")"); c.Err() != nil {
		return nil
	}
	return in.sink.add(ctx, in.row, line)
}
