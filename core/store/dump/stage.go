package dump

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/sqltext"
)

// scratchPrefix begins the names of tables on their way in or out.
const scratchPrefix = "castellan_import_"

func isScratch(table string) bool { return strings.HasPrefix(table, scratchPrefix) }

// stage holds new tables where the database's users don't see them, until publish. In SQLite that is
// one transaction, which a server that has the file open survives. In MySQL, which can't roll back a
// change of schema, the tables have scratch names in the same database, so rights on that are enough.
type stage struct {
	db      *store.DB
	dialect sqltext.Dialect
	pool    *sql.DB
	conn    *sql.Conn
	tables  map[string]*table // by name in small letters
	serial  int               // of the latest scratch name
}

// table is a staged table.
type table struct {
	*sqltext.Table
	stored string // its name while it is staged
	origin string // the file and line that created it
}

func (t *table) sql() string { return sqltext.Quote(t.stored) }

// openStage needs the database's lock to be held, since it removes what a killed import has left.
func openStage(ctx context.Context, db *store.DB) (*stage, error) {
	pool, err := db.Maintenance()
	if err != nil {
		return nil, err
	}
	s := &stage{db: db, pool: pool, tables: map[string]*table{}}
	if s.conn, err = pool.Conn(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	if db.Engine() == store.SQLite {
		err = s.exec(ctx, "BEGIN IMMEDIATE")
	} else if err = s.dropScratch(ctx); err == nil {
		s.dialect = sqltext.MySQL
		err = s.exec(ctx, "SET sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')")
	}
	if err != nil {
		s.close(ctx)
		return nil, err
	}
	return s, nil
}

// close discards what was not published, and in MySQL the tables that were replaced.
func (s *stage) close(ctx context.Context) {
	s.conn.Close()
	if s.dialect == sqltext.MySQL {
		_ = s.dropScratch(ctx) // the next import tries again, and reports the error
	}
	s.pool.Close() // rolls SQLite's transaction back
}

func (s *stage) dropScratch(ctx context.Context) error {
	tables, err := s.db.Tables(ctx)
	if err != nil {
		return err
	}
	if tables = slices.DeleteFunc(tables, func(name string) bool { return !isScratch(name) }); len(tables) > 0 {
		_, err = s.pool.ExecContext(ctx, "DROP TABLE "+sqltext.QuoteList(tables))
	}
	return err
}

func (s *stage) exec(ctx context.Context, statement string, args ...any) error {
	_, err := s.conn.ExecContext(ctx, statement, args...)
	return err
}

func (s *stage) scratchName() string {
	s.serial++
	return fmt.Sprint(scratchPrefix, s.serial)
}

// table returns the staged table of that name, or nil.
func (s *stage) table(name string) *table { return s.tables[strings.ToLower(name)] }

func (s *stage) sorted() []*table {
	return slices.SortedFunc(maps.Values(s.tables), func(a, b *table) int { return strings.Compare(a.Name, b.Name) })
}

func (s *stage) count(ctx context.Context, t *table) (rows int64, err error) {
	err = s.conn.QueryRowContext(ctx, "SELECT COUNT(*) FROM "+t.sql()).Scan(&rows)
	return rows, err
}

// create stages an empty table, in place of any of that name.
func (s *stage) create(ctx context.Context, definition *sqltext.Table, origin string) (*table, error) {
	t := &table{Table: definition, stored: definition.Name, origin: origin}
	var statements []string
	if s.dialect == sqltext.MySQL {
		t.stored = s.scratchName()
	} else {
		statements = []string{"DROP TABLE IF EXISTS " + t.sql()}
	}
	renamed := *definition
	renamed.Name = t.stored
	for _, statement := range append(statements, renamed.Create(s.dialect)...) {
		if err := s.exec(ctx, statement); err != nil {
			return nil, err
		}
	}
	s.tables[strings.ToLower(t.Name)] = t
	return t, nil
}

// drop removes a table from the stage, if it is there.
func (s *stage) drop(ctx context.Context, name string) error {
	t := s.table(name)
	if t == nil {
		return nil
	}
	delete(s.tables, strings.ToLower(name))
	return s.exec(ctx, "DROP TABLE "+t.sql())
}

// alter builds a table again under its new definition, since SQLite can't add a primary key.
func (s *stage) alter(ctx context.Context, t *table, a *sqltext.Alteration) error {
	definition, changed, err := t.Altered(a)
	if err != nil || !changed {
		return err
	}
	old := t.sql()
	if s.dialect == sqltext.SQLite {
		old = s.scratchName()
		if err := s.exec(ctx, "CREATE TABLE "+old+" AS SELECT * FROM "+t.sql()); err != nil {
			return err
		}
	}
	rebuilt, err := s.create(ctx, definition, t.origin)
	if err != nil {
		return err
	}
	names, values := t.ColumnNames(), sqltext.QuoteList(t.ColumnNames())
	for _, added := range definition.Columns[len(t.Columns):] {
		if added.NeedsValue() {
			names, values = append(names, added.Name), values+", "+string(added.Zero().Append(nil, s.dialect))
		}
	}
	err = s.exec(ctx, fmt.Sprintf("INSERT INTO %s (%s) SELECT %s FROM %s", rebuilt.sql(), sqltext.QuoteList(names), values, old))
	if err != nil {
		return fmt.Errorf("table %s: %w", t.Name, err)
	}
	return s.exec(ctx, "DROP TABLE "+old)
}

// publish puts the staged tables in place of the old ones, and removes the stale, all at once.
func (s *stage) publish(ctx context.Context, stale []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // from here on, a cancelled import could not say what it had done
	if s.dialect == sqltext.SQLite {
		for _, name := range stale {
			if err := s.exec(ctx, "DROP TABLE IF EXISTS "+sqltext.Quote(name)); err != nil {
				return err
			}
		}
		return s.exec(ctx, "COMMIT")
	}
	existing, err := s.db.Tables(ctx)
	if err != nil {
		return err
	}
	var renames []string
	for _, name := range existing {
		if s.table(name) != nil || slices.Contains(stale, name) {
			renames = append(renames, sqltext.Quote(name)+" TO "+s.scratchName())
		}
	}
	for _, t := range s.sorted() {
		renames = append(renames, t.sql()+" TO "+sqltext.Quote(t.Name))
	}
	return s.exec(ctx, "RENAME TABLE "+strings.Join(renames, ", "))
}
