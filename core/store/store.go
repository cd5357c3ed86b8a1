// Package store owns the four databases, on either engine: connections, migrations, the write
// queue, and reading rows into structs by column name.
//
// A DB may be used from any goroutine, but all except Enqueue and QueueLength wait for the database,
// so a map's goroutine calls only those. A Tx belongs to the function that it was given to.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
)

// Kind is one of the four databases.
type Kind uint8

// The four databases.
const (
	Realmd Kind = iota
	World
	Characters
	Logs
)

// Kinds lists the four databases.
func Kinds() []Kind { return []Kind{Realmd, World, Characters, Logs} }

// String returns the name used for the kind's file and its folder of migrations.
func (k Kind) String() string { return [...]string{"realmd", "world", "characters", "logs"}[k] }

// File returns the path of the kind's SQLite file in a data folder.
func (k Kind) File(dataDir string) string { return filepath.Join(dataDir, k.String()+".db") }

func (k Kind) setting() string {
	return [...]string{"LoginDatabase", "WorldDatabase", "CharacterDatabase", "LogsDatabase"}[k] + ".Info"
}

// Engine is a kind of database server.
type Engine uint8

// The engines. MySQL stands for MariaDB too.
const (
	SQLite Engine = iota
	MySQL
)

// String returns "sqlite" or "mysql".
func (e Engine) String() string { return [...]string{"sqlite", "mysql"}[e] }

// Options says where a database is and how to report on it.
type Options struct {
	// Database names a MySQL database. If its Info is empty, the database is a file in DataDir.
	Database conf.Database
	// DataDir is the --data folder.
	DataDir string
	// MustExist makes Open fail with ErrNoDatabase where it would make an empty one.
	MustExist bool
	// Clock times operations for Observe; the default is the system's.
	Clock clock.Clock
	// Log hears of migrations and outages; by default nothing is logged.
	Log logrus.FieldLogger
	// Observe, if set, is told how long each "query" and each "commit" of a group of writes took.
	Observe func(op string, d time.Duration)
}

// ErrNoDatabase is wrapped when a database that must exist does not.
var ErrNoDatabase = errors.New("does not exist yet")

// Engine returns the engine that the options choose.
func (o Options) Engine() Engine {
	if o.Database.Info == "" {
		return SQLite
	}
	return MySQL
}

const defaultConnections = 8

func (o Options) withDefaults(kind Kind) Options {
	if o.Clock == nil {
		o.Clock = clock.System{}
	}
	if o.Log == nil {
		silent := logrus.New()
		silent.SetOutput(io.Discard)
		o.Log = silent
	}
	o.Log = o.Log.WithField("database", kind.String())
	if o.Database.Connections <= 0 {
		o.Database.Connections = defaultConnections
	}
	return o
}

// role is what a connection is for, which decides its limits.
type role uint8

const (
	reading role = iota
	writing
	maintaining // migrations and imports, whose statements may run for minutes
)

// DB is one open database: a pool of connections for reading, and one writer.
type DB struct {
	kind       Kind
	options    Options
	place      string // where it is, without the password
	readers    *sql.DB
	statements *statementCache
	layouts    sync.Map // reflect.Type to []field
	queue      *queue
	writer     *writer
}

// Open connects to a database, making an empty one if there is none. Call Prepare or Migrate next.
func Open(ctx context.Context, kind Kind, options Options) (*DB, error) {
	db := &DB{kind: kind, options: options.withDefaults(kind)}
	var err error
	if db.Engine() == SQLite {
		err = db.ensureFile(ctx)
	} else {
		err = db.ensureDatabase(ctx)
	}
	if err != nil {
		return nil, err
	}
	if db.readers, err = db.connect(reading); err != nil {
		return nil, err
	}
	db.readers.SetMaxOpenConns(db.options.Database.Connections)
	db.readers.SetMaxIdleConns(db.options.Database.Connections)
	db.statements = newStatementCache(db.readers)
	pool, err := db.connect(writing)
	if err != nil {
		return nil, errors.Join(err, db.readers.Close())
	}
	db.queue = newQueue()
	db.writer = startWriter(db, pool)
	return db, nil
}

func (db *DB) connect(r role) (*sql.DB, error) {
	if db.Engine() == SQLite {
		return openSQLite(db.place, r)
	}
	config, err := db.mysqlConfig(r)
	if err != nil {
		return nil, err
	}
	return openMySQL(config)
}

// Maintenance opens connections that bypass the write queue and have no time limit, for work on the
// database as a whole, such as an import. In MySQL they accept zero dates. The caller closes them.
func (db *DB) Maintenance() (*sql.DB, error) { return db.connect(maintaining) }

// Kind says which of the four databases this is.
func (db *DB) Kind() Kind { return db.kind }

// Engine says what the database runs on.
func (db *DB) Engine() Engine { return db.options.Engine() }

// String names the database and where it is, without any password.
func (db *DB) String() string { return fmt.Sprintf("%s database (%s)", db.kind, db.place) }

// Ping returns nil if the database can be read and the writer is not waiting out an outage.
func (db *DB) Ping(ctx context.Context) error {
	if err := db.queue.outage(); err != nil {
		return err
	}
	return db.explain(db.readers.PingContext(ctx))
}

// Close commits the queued writes and disconnects. If the database is down it keeps trying until
// ctx ends; the writes still queued then fail, and Close says how many they were.
func (db *DB) Close(ctx context.Context) error {
	db.queue.close()
	err := db.writer.stop(ctx)
	return errors.Join(err, db.readers.Close())
}

// Rest closes the reading connections that are idle, and so gives up the pages that they have cached.
func (db *DB) Rest() {
	db.readers.SetMaxIdleConns(0)
	db.readers.SetMaxIdleConns(db.options.Database.Connections)
}

// observe reports the time since start, as in: defer db.observe("query", clock.Now()).
func (db *DB) observe(op string, start time.Time) {
	if db.options.Observe != nil {
		db.options.Observe(op, db.options.Clock.Now().Sub(start))
	}
}
