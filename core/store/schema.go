package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"path"

	"github.com/pressly/goose/v3"

	"github.com/castellan-server/castellan/core/store/sqltext"
	schema "github.com/castellan-server/castellan/sql"
)

// migration is one file of a database's schema.
type migration struct {
	file    string
	version int64
}

func (k Kind) migrations() ([]migration, error) {
	entries, err := fs.ReadDir(schema.Migrations, k.String())
	if err != nil {
		return nil, err
	}
	all := make([]migration, len(entries))
	for i, entry := range entries {
		all[i].file = path.Join(k.String(), entry.Name())
		if all[i].version, err = goose.NumericComponent(entry.Name()); err != nil {
			return nil, fmt.Errorf("sql/%s: %w", all[i].file, err)
		}
	}
	return all, nil
}

func (m migration) read() ([]sqltext.Statement, error) {
	file, err := schema.Migrations.Open(m.file)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return sqltext.ReadScript("sql/"+m.file, file)
}

// Schema returns the statements of each of the kind's migrations. The first has VMaNGOS's tables.
func (k Kind) Schema() ([][]sqltext.Statement, error) {
	all, err := k.migrations()
	if err != nil {
		return nil, err
	}
	scripts := make([][]sqltext.Statement, len(all))
	for i, m := range all {
		if scripts[i], err = m.read(); err != nil {
			return nil, err
		}
	}
	return scripts, nil
}

// gooseMigration returns m in the form that goose runs: one transaction in SQLite, and single
// statements in MySQL, where each change of the schema commits by itself.
func (m migration) gooseMigration(engine Engine) *goose.Migration {
	up := &goose.GoFunc{}
	if engine == SQLite {
		up.RunTx = func(ctx context.Context, tx *sql.Tx) error {
			return m.each(func(s sqltext.Statement) error { return applySQLite(ctx, tx, s) })
		}
	} else {
		up.RunDB = func(ctx context.Context, pool *sql.DB) error {
			return m.each(func(s sqltext.Statement) error { return applyMySQL(ctx, pool, s) })
		}
	}
	return goose.NewGoMigration(m.version, up, nil)
}

func (m migration) each(apply func(sqltext.Statement) error) error {
	script, err := m.read()
	if err != nil {
		return err
	}
	for _, s := range script {
		if err := apply(s); err != nil {
			return fmt.Errorf("sql/%s:%d: %w", m.file, s.Line, err)
		}
	}
	return nil
}

// applyMySQL runs a statement as it was written. A table, column or index that is there already is
// left alone, so that VMaNGOS's are adopted and a migration cut off half way can be run again.
func applyMySQL(ctx context.Context, pool *sql.DB, s sqltext.Statement) error {
	_, err := pool.ExecContext(ctx, sqltext.Join(s.Tokens, sqltext.MySQL))
	switch mysqlCode(err) {
	case codeTableExists, codeNothingToDrop:
		return nil
	case codeDuplicateColumn, codeDuplicateKeyName:
		if s.Alteration != nil {
			return nil
		}
	}
	return err
}

// applySQLite runs a statement in translation, and likewise leaves alone what is there already.
func applySQLite(ctx context.Context, tx *sql.Tx, s sqltext.Statement) error {
	statements, err := translate(ctx, tx, s)
	if err != nil {
		return err
	}
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func translate(ctx context.Context, tx *sql.Tx, s sqltext.Statement) (statements []string, err error) {
	var exists bool
	if s.Table != nil {
		err := tx.QueryRowContext(ctx, "SELECT COUNT(*) > 0 FROM pragma_table_info(?)", s.Table.Name).Scan(&exists)
		if err != nil || exists {
			return nil, err
		}
		return s.Table.Create(sqltext.SQLite), nil
	}
	if t := s.Tokens; len(t) == 5 && t[0].Is("DROP") && t[1].Is("INDEX") && t[3].Is("ON") {
		return []string{sqltext.Key{Name: string(t[2].Text)}.DropSQLite(string(t[4].Text))}, nil
	}
	if s.Alteration == nil {
		return []string{sqltext.Join(s.Tokens, sqltext.SQLite)}, nil
	}
	// MODIFY needs nothing: SQLite's columns have no sizes to widen.
	table := s.Alteration.Table
	for _, column := range s.Alteration.Added {
		err := tx.QueryRowContext(ctx, "SELECT COUNT(*) FROM pragma_table_info(?) WHERE name = ? COLLATE NOCASE",
			table, column.Name).Scan(&exists)
		if err != nil {
			return nil, err
		}
		if !exists {
			statements = append(statements, column.AddSQLite(table))
		}
	}
	for _, key := range s.Alteration.Keys {
		statements = append(statements, key.CreateSQLite(table))
	}
	return statements, nil
}
