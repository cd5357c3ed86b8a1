package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// Tx is one write's part of a transaction. Its statements are not cancelled with their context,
// since that would cost the other writes in the same commit their connection.
type Tx struct {
	db         *DB
	statements *statementCache
	open       []openQuery
	after      []func()
	// broken is why the transaction is gone. It stops a function that ignores the error from
	// running further statements outside any transaction.
	broken error
}

type openQuery struct {
	rows      *sql.Rows
	statement *statement
}

// Engine says what the database runs on.
func (tx *Tx) Engine() Engine { return tx.db.Engine() }

// AfterCommit has f run if and when the write is committed, before its caller hears of that. Such
// functions run on the writer's goroutine in the order of the writes, so they must not block.
func (tx *Tx) AfterCommit(f func()) { tx.after = append(tx.after, f) }

// Exec runs a statement. RowsAffected counts the rows that an UPDATE matched, changed or not.
func (tx *Tx) Exec(_ context.Context, query string, args ...any) (sql.Result, error) {
	s, err := tx.prepare(query)
	if err != nil {
		return nil, err
	}
	defer tx.statements.release(s)
	result, err := s.Exec(tx.Engine().arguments(args)...)
	return result, tx.check(err)
}

// Query runs a query that sees the transaction's changes. Close the rows before the next statement.
func (tx *Tx) Query(_ context.Context, query string, args ...any) (*sql.Rows, error) {
	s, err := tx.prepare(query)
	if err != nil {
		return nil, err
	}
	rows, err := s.Query(tx.Engine().arguments(args)...)
	if err != nil {
		tx.statements.release(s)
		return nil, tx.check(err)
	}
	tx.open = append(tx.open, openQuery{rows, s})
	return rows, nil
}

// QueryRow runs a query for one row. Scan the result before the next statement.
func (tx *Tx) QueryRow(ctx context.Context, query string, args ...any) Row {
	rows, err := tx.Query(ctx, query, args...) //nolint:rowserrcheck // Scan checks
	return Row{db: tx.db, rows: rows, err: err}
}

// Upsert inserts a row, or updates the one that has the same key. Unlike REPLACE, which both engines
// have too, it leaves the columns that are not named as they are. values are those of key, which
// lists the columns of the primary or a unique key, and then those of columns.
func (tx *Tx) Upsert(ctx context.Context, table string, key, columns []string, values ...any) error {
	all := slices.Concat(key, columns)
	if len(key) == 0 || len(values) != len(all) {
		return fmt.Errorf("store: upsert into %s has %d key columns, %d others and %d values", table, len(key), len(columns), len(values))
	}
	conflict, assignment := "ON DUPLICATE KEY UPDATE", "%[1]s = VALUES(%[1]s)"
	if tx.Engine() == SQLite {
		conflict, assignment = "ON CONFLICT ("+sqltext.QuoteList(key)+") DO UPDATE SET", "%[1]s = excluded.%[1]s"
	}
	if len(columns) == 0 {
		columns = key[:1] // the clause needs something to assign
	}
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = fmt.Sprintf(assignment, sqltext.Quote(column))
	}
	_, err := tx.Exec(ctx, fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s) %s %s", sqltext.Quote(table),
		sqltext.QuoteList(all), Placeholders(len(all)), conflict, strings.Join(assignments, ", ")), values...)
	return err
}

// Placeholders returns n question marks with commas between them.
func Placeholders(n int) string { return strings.TrimPrefix(strings.Repeat(", ?", n), ", ") }

func (tx *Tx) prepare(query string) (*statement, error) {
	if n := len(tx.open); n > 0 {
		_ = tx.check(tx.open[n-1].rows.Err()) // reading rows may have ended the transaction
	}
	if tx.broken != nil {
		return nil, tx.broken
	}
	s, err := tx.statements.acquire(context.Background(), query)
	return s, tx.check(err)
}

// check notes an error that has cost the whole transaction.
func (tx *Tx) check(err error) error {
	err = tx.db.explain(err)
	if tx.broken == nil && (errors.Is(err, ErrUnavailable) || mysqlCode(err) == codeDeadlock) {
		tx.broken = err
	}
	return err
}

// finish closes what the write left open and makes tx useless. It returns why the transaction is
// gone, if it is.
func (tx *Tx) finish() error {
	for _, query := range tx.open {
		query.rows.Close()
		_ = tx.check(query.rows.Err())
		tx.statements.release(query.statement)
	}
	broken := tx.broken
	tx.open, tx.broken = nil, sql.ErrTxDone
	return broken
}
