package backup

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// order is that in which databases are frozen where that can't be done at one instant. Then each
// character still has its account, and each effect of a command its audit entry.
var order = []store.Kind{store.Characters, store.World, store.Realmd, store.Logs}

// source is a connection to one database.
type source struct {
	kind   store.Kind
	engine store.Engine
	name   string // for messages
	schema string // its name in MySQL
	login  string // databases of one login share their connection, and so their snapshot
	pool   *sql.DB
	conn   *sql.Conn
}

type sources []*source

// connect opens a database. Of the store's connections only this one stays.
func connect(ctx context.Context, kind store.Kind, options store.Options) (*source, error) {
	db, err := store.Open(ctx, kind, options)
	if err != nil {
		return nil, err
	}
	s := &source{kind: kind, engine: db.Engine(), name: db.String()}
	if err := db.Close(ctx); err != nil {
		return nil, err
	}
	if s.pool, err = db.Maintenance(); err != nil {
		return nil, err
	}
	if s.conn, err = s.pool.Conn(ctx); err == nil && s.engine == store.MySQL {
		info := options.Database.Info
		s.login = info[:strings.LastIndex(info, ";")]
		err = s.conn.QueryRowContext(ctx, "SELECT DATABASE()").Scan(&s.schema)
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return s, nil
}

func (s *source) close() {
	if s.conn != nil {
		s.conn.Close()
	}
	s.pool.Close()
}

func (s *source) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := s.conn.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (all sources) close() {
	for _, s := range all {
		s.close()
	}
}

// openSources connects to the databases that exist. The caller closes them, also after an error.
func openSources(ctx context.Context, realm Realm) (all sources, err error) {
	for _, kind := range order {
		options, wanted := realm.Databases[kind]
		if !wanted {
			continue
		}
		options.MustExist = true
		s, err := connect(ctx, kind, options)
		if errors.Is(err, store.ErrNoDatabase) {
			continue
		} else if err != nil {
			return all, err
		}
		if at := slices.IndexFunc(all, func(other *source) bool { return s.login != "" && other.login == s.login }); at >= 0 {
			s.close()
			s.pool, s.conn = all[at].pool, all[at].conn
		}
		all = append(all, s)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%w in %s; give the --data and -c that the server runs with", ErrNothing, realm.DataDir)
	}
	return all, nil
}

// freeze starts a reading transaction on each database, which holds no writer up. SQLite has none that
// spans files, so it starts them again until no file but the last has had a commit meanwhile: they are then
// all as they were at one instant.
func (all sources) freeze(ctx context.Context) error {
	const tries = 1000 // after which the order has to do
	for try := 1; ; try++ {
		before, err := all.commitCounts(ctx)
		if err != nil {
			return err
		}
		for i, s := range all {
			if slices.IndexFunc(all, func(other *source) bool { return other.conn == s.conn }) < i {
				continue
			}
			if err := s.begin(ctx); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
		after, err := all.commitCounts(ctx)
		if err != nil || slices.Equal(before, after) || try == tries {
			return err
		}
		for _, s := range all {
			if err := s.exec(ctx, "ROLLBACK"); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
		time.Sleep(time.Millisecond)
	}
}

func (s *source) begin(ctx context.Context) error {
	if s.engine == store.SQLite {
		return s.exec(ctx, "BEGIN", "SELECT 1 FROM sqlite_schema LIMIT 1")
	}
	return s.exec(ctx, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ", "SET SESSION net_write_timeout = 3600",
		"START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT")
}

// commitCounts returns, for each file but the last, a number that changes with every commit. It is
// asked of the pool's one idle connection, since conn sees no commits within its transaction.
func (all sources) commitCounts(ctx context.Context) ([]int64, error) {
	counts := make([]int64, len(all)-1)
	for i, s := range all[:len(counts)] {
		if s.engine != store.SQLite {
			continue
		}
		if err := s.pool.QueryRowContext(ctx, "PRAGMA data_version").Scan(&counts[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return counts, nil
}

// list returns the first column of a query's rows.
func list[T any](ctx context.Context, conn *sql.Conn, query string, args ...any) (all []T, err error) {
	rows, err := conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var value T
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

// readMigrations notes which migrations a database with those tables has had. VMaNGOS's own has had none.
func (d *Database) readMigrations(ctx context.Context, conn *sql.Conn, tables []string) (err error) {
	if slices.Contains(tables, store.VersionTable) {
		d.Migrations, err = list[int64](ctx, conn, "SELECT DISTINCT version_id FROM "+store.VersionTable+" WHERE version_id > 0 ORDER BY 1")
	}
	return err
}
