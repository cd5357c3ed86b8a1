package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/go-sql-driver/mysql"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var (
	// ErrUnavailable is wrapped when the database can't be reached, or its disk is full or failing.
	// A write that fails with it has changed nothing.
	ErrUnavailable = errors.New("the database is unavailable")
	// ErrQueueFull means that MaxQueued writes are waiting already.
	ErrQueueFull = errors.New("too many writes are waiting for the database")
	// ErrClosed means that the DB was closed before the write could run.
	ErrClosed = errors.New("the database is closed")
	// ErrUncertain means that the answer to a commit was lost and Close gave up waiting for the
	// server, which alone knows whether it landed.
	ErrUncertain = errors.New("the database went away during a commit, whose outcome is unknown")
	// ErrCharacter is wrapped when a column's character set lacks a character, as VMaNGOS's lack emoji.
	ErrCharacter = errors.New("the text has a character, such as an emoji, that the table can't hold; leave it out, or convert the table to utf8mb4")
	// ErrNoTable is wrapped when a table that is read by name does not exist.
	ErrNoTable = errors.New("no such table")
)

// MySQL's error numbers.
const (
	codeDiskFull           = 1021
	codeStorageEngine      = 1030
	codeTooManyConnections = 1040
	codeNoDatabase         = 1049
	codeTableExists        = 1050
	codeShuttingDown       = 1053
	codeDuplicateColumn    = 1060
	codeDuplicateKeyName   = 1061
	codeDuplicateEntry     = 1062
	codeNothingToDrop      = 1091
	codeTableFull          = 1114
	codeNoTable            = 1146
	codeDeadlock           = 1213
	codeCollationMix       = 1267
	codeReadOnly           = 1290
	codeInterrupted        = 1317
	codeIncorrectValue     = 1366
	codeConnectionKilled   = 1927
	codeIdleTimeout        = 4031
)

// IsDuplicate reports whether err is the refusal of a row by a primary or unique key.
func IsDuplicate(err error) bool {
	code := sqliteCode(err)
	return mysqlCode(err) == codeDuplicateEntry ||
		code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY || code == sqlite3.SQLITE_CONSTRAINT_UNIQUE
}

func mysqlCode(err error) uint16 {
	if e, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return e.Number
	}
	return 0
}

func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code()
	}
	return 0
}

// primaryCodeMask turns one of SQLite's extended result codes into the general one.
const primaryCodeMask = 0xff

func isBusy(err error) bool { return sqliteCode(err)&primaryCodeMask == sqlite3.SQLITE_BUSY }

// isOutage reports whether err is about the database as a whole rather than one statement.
func isOutage(err error) bool {
	if err == nil || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		_, dialing := errors.AsType[*net.OpError](err)
		return dialing && !errors.Is(err, context.Canceled)
	}
	switch mysqlCode(err) {
	case codeDiskFull, codeStorageEngine, codeTooManyConnections, codeShuttingDown, codeTableFull,
		codeReadOnly, codeInterrupted, codeConnectionKilled, codeIdleTimeout:
		return true
	}
	switch sqliteCode(err) & primaryCodeMask {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOMEM:
		return true
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, mysql.ErrInvalidConn) ||
		errors.Is(err, sql.ErrConnDone) || errors.Is(err, io.ErrUnexpectedEOF)
}

// isForeignCharacter reports whether MySQL could not store or compare a text in a column's character set.
func isForeignCharacter(err error) bool {
	code := mysqlCode(err)
	return code == codeCollationMix && strings.Contains(err.Error(), "COERCIBLE") || // one side is an argument
		code == codeIncorrectValue && strings.Contains(err.Error(), "string value")
}

// explain marks an error that is ErrUnavailable or ErrCharacter as such, and returns any other as it is.
func (db *DB) explain(err error) error {
	switch {
	case isOutage(err):
		return db.unavailable(err)
	case isForeignCharacter(err) && !errors.Is(err, ErrCharacter):
		return fmt.Errorf("%w (%w)", ErrCharacter, err)
	}
	return err
}

func (db *DB) unavailable(cause error) error {
	if errors.Is(cause, ErrUnavailable) {
		return cause
	}
	return fmt.Errorf("%w: %s: %w", ErrUnavailable, db, cause)
}
