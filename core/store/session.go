package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
)

// session is the writer's connection. In MySQL each of its transactions also stores a sequence
// number in the writer's row of castellan_writer, so that the fate of a commit can be looked up.
type session struct {
	db         *DB
	pool       *sql.DB
	conn       *sql.Conn // nil while disconnected
	statements *statementCache
	id         int64
	sequence   int64
}

func newSession(db *DB, pool *sql.DB) *session {
	pool.SetMaxIdleConns(0) // so that giving a connection back closes it, and rolls its work back
	return &session{db: db, pool: pool, id: rand.Int64()}
}

func (s *session) connect() (err error) {
	if s.conn, err = s.pool.Conn(context.Background()); err != nil {
		return err
	}
	s.statements = newStatementCache(s.conn)
	if s.db.Engine() == MySQL {
		// Each write of a group sees what others have committed by then, and no gaps are locked.
		return s.exec("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED")
	}
	return nil
}

func (s *session) disconnect() {
	if s.conn != nil {
		s.statements.close()
		s.conn.Close()
		s.conn = nil
	}
}

func (s *session) close() {
	if s.conn != nil && s.sequence > 0 {
		_ = s.exec(fmt.Sprintf("DELETE FROM castellan_writer WHERE id = %d", s.id)) // a row left over does no harm
	}
	s.disconnect()
	s.pool.Close()
}

func (s *session) exec(statement string) error {
	_, err := s.conn.ExecContext(context.Background(), statement)
	return err
}

// mark is exec for the statements of savepoints, which SQLite would spend longer parsing than running.
func (s *session) mark(statement string) error {
	if s.db.Engine() != SQLite {
		return s.exec(statement)
	}
	prepared, err := s.statements.acquire(context.Background(), statement)
	if err != nil {
		return err
	}
	defer s.statements.release(prepared)
	_, err = prepared.Exec()
	return err
}

// begin starts a transaction, on a new connection if the server has dropped the old one.
func (s *session) begin() error {
	statement := "BEGIN"
	if s.db.Engine() == SQLite {
		statement = "BEGIN IMMEDIATE"
	}
	if s.conn != nil {
		if err := s.exec(statement); err == nil || isBusy(err) {
			return err
		}
		s.disconnect()
	}
	if err := s.connect(); err != nil {
		return err
	}
	return s.exec(statement)
}

// commit ends the transaction. If its error wraps ErrUncertain, landed tells what became of it.
func (s *session) commit() error {
	if s.db.Engine() == SQLite {
		return s.exec("COMMIT")
	}
	s.sequence++
	err := s.exec(fmt.Sprintf("INSERT INTO castellan_writer (id, `sequence`) VALUES (%d, %d) "+
		"ON DUPLICATE KEY UPDATE `sequence` = %[2]d", s.id, s.sequence))
	if err != nil {
		return err
	}
	if err := s.exec("COMMIT"); err != nil {
		return fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return nil
}

// probe ends an empty transaction with a write that changes nothing, since a full disk shows only to a write.
func (s *session) probe() error {
	if s.db.Engine() == MySQL {
		return s.commit() // which writes the sequence number
	}
	var version int32
	if err := s.conn.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if err := s.exec(fmt.Sprint("PRAGMA user_version = ", version)); err != nil {
		return err
	}
	return s.commit()
}

// landed reports whether the last commit took effect. Its locking read waits for that transaction,
// should the server still be working on it.
func (s *session) landed() (bool, error) {
	s.disconnect()
	if err := s.connect(); err != nil {
		return false, err
	}
	var stored int64
	err := s.conn.QueryRowContext(context.Background(),
		"SELECT `sequence` FROM castellan_writer WHERE id = ? FOR UPDATE", s.id).Scan(&stored)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return stored == s.sequence, err
}
