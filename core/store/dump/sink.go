package dump

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
)

// batchBytes is the size at which a batch is sent, well under the least max_allowed_packet in use.
const batchBytes = 512 << 10

// rowSink stores the rows of an insert. Its errors are lineErrors of the row at fault.
type rowSink interface {
	add(ctx context.Context, row []sqltext.Token, line int) error
	close(ctx context.Context) error
}

func (s *stage) newSink(ctx context.Context, in *insert) (rowSink, error) {
	names := (&sqltext.Table{Columns: in.columns}).ColumnNames()
	into := " INTO " + in.table.sql() + " (" + sqltext.QuoteList(names) + ") VALUES "
	if s.dialect == sqltext.MySQL {
		head := [...]string{refuse: "INSERT", ignore: "INSERT IGNORE", replace: "REPLACE"}[in.conflict] + into
		return &batchSink{stage: s, head: head, text: []byte(head)}, nil
	}
	head := [...]string{refuse: "INSERT", ignore: "INSERT OR IGNORE", replace: "REPLACE"}[in.conflict] + into
	statement, err := s.conn.PrepareContext(ctx, head+"("+store.Placeholders(len(names))+")")
	if err != nil {
		return nil, err
	}
	return &boundSink{statement: statement, columns: in.columns, values: make([]any, len(names))}, nil
}

// boundSink runs a prepared statement for each row, which in SQLite is faster than parsing them again.
type boundSink struct {
	statement *sql.Stmt
	columns   []sqltext.Column
	values    []any
}

func (s *boundSink) add(_ context.Context, row []sqltext.Token, line int) (err error) {
	for i := range row {
		if s.values[i], err = sqliteValue(&row[i], s.columns[i].Class); err != nil {
			return lineError{line, fmt.Errorf("column %s: %w", s.columns[i].Name, err)}
		}
	}
	// Without the context, which would cost a goroutine for each row. The file's reader watches it.
	if _, err := s.statement.Exec(s.values...); err != nil {
		return lineError{line, err}
	}
	return nil
}

func (s *boundSink) close(context.Context) error { return s.statement.Close() }

// batchSink sends MySQL many rows to a statement.
type batchSink struct {
	stage *stage
	head  string
	text  []byte // head, then the rows
	rows  []batchedRow
}

type batchedRow struct{ line, start, end int }

func (s *batchSink) add(ctx context.Context, row []sqltext.Token, line int) error {
	if len(s.rows) > 0 {
		s.text = append(s.text, ',')
	}
	start, separator := len(s.text), byte('(')
	for _, value := range row {
		s.text = value.Append(append(s.text, separator), sqltext.MySQL)
		separator = ','
	}
	s.text = append(s.text, ')')
	s.rows = append(s.rows, batchedRow{line, start, len(s.text)})
	if len(s.text) < batchBytes {
		return nil
	}
	return s.flush(ctx)
}

func (s *batchSink) close(ctx context.Context) error { return s.flush(ctx) }

func (s *batchSink) flush(ctx context.Context) error {
	text, rows := s.text, s.rows
	s.text, s.rows = s.text[:len(s.head)], s.rows[:0]
	if len(rows) == 0 || s.stage.exec(ctx, string(text)) == nil {
		return nil
	}
	// The statement has stored nothing. One row at a time shows which is at fault.
	for _, row := range rows {
		if err := s.stage.exec(ctx, s.head+string(text[row.start:row.end])); err != nil {
			return lineError{row.line, err}
		}
	}
	return nil
}
