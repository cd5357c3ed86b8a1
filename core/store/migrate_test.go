package store_test

import (
	"compress/gzip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
	schema "github.com/castellan-server/castellan/sql"
)

func TestDaemonsThatStartAtOnceMigrateOnce(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		options := storetest.Options(t, engine, store.Realmd)
		options.DataDir = filepath.Join(options.DataDir, "a folder #1 ?%")
		const daemons = 4
		outcomes := make(chan error)
		for range daemons {
			go func() {
				db, err := store.Open(t.Context(), store.Realmd, options)
				if err == nil {
					err = db.Prepare(t.Context())
					db.Close(context.Background())
				}
				outcomes <- err
			}()
		}
		for range daemons {
			must(t, <-outcomes)
		}
		db := storetest.Connect(t, store.Realmd, options)
		if n, err := store.Get[int](t.Context(), db, "SELECT COUNT(*) FROM castellan_migrations WHERE version_id = 1"); n != 1 {
			t.Errorf("the first migration was recorded %d times (%v)", n, err)
		}
	})
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	onRealmd(t, func(t *testing.T, db *store.DB) {
		_, err := db.Exec(t.Context(), "INSERT INTO castellan_migrations (version_id, is_applied) VALUES (99999, 1)")
		must(t, err)
		wantMessage(t, db.Prepare(t.Context()), "newer than this program", "99999")
		wantMessage(t, db.Migrate(t.Context()), "newer than this program")
	})
}

// mariadb returns the real client, ready to run a script in a database.
func mariadb(t *testing.T, database conf.Database) *exec.Cmd {
	info := strings.Split(database.Info, ";")
	client := exec.Command(testenv.Program(t, "mariadb"), "--no-defaults", "--default-character-set=utf8mb4",
		"--host="+info[0], "--port="+info[1], "--user="+info[2], "--password="+info[3], info[4])
	client.Stderr = t.Output()
	return client
}

func TestVMaNGOSDatabaseIsAdopted(t *testing.T) {
	options := storetest.Options(t, store.MySQL, store.Realmd)
	file, err := os.Open(testenv.Shared(t, "vmangos", "played-realm", "realmd.sql.gz"))
	must(t, err)
	defer file.Close()
	client := mariadb(t, options.Database)
	client.Stdin, err = gzip.NewReader(file)
	must(t, err)
	must(t, client.Run())

	ctx, db := t.Context(), storetest.Connect(t, store.Realmd, options)
	wantMessage(t, db.Prepare(ctx), "castellan db migrate")
	must(t, db.Migrate(ctx))
	must(t, db.Prepare(ctx))
	left, err := store.Select[string](ctx, db, "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND engine <> 'InnoDB'")
	if err != nil || len(left) > 0 {
		t.Errorf("not InnoDB: %q, %v", left, err)
	}
	if name, err := store.Get[string](ctx, db, "SELECT name FROM realmlist"); name != "Test" {
		t.Errorf("the realm is now %q, %v", name, err)
	}
	must(t, writeAccount(ctx, db, "NEW")) // which gets VMaNGOS's default, the zero date
	if at, err := store.Get[time.Time](ctx, db, "SELECT last_login FROM account WHERE username = 'new'"); err != nil || !at.IsZero() {
		t.Errorf("a zero date reads as %v, %v", at, err)
	}
}

func TestSchemasRunInTheClientAndHoldAllOfVMaNGOS(t *testing.T) {
	describe := func(t *testing.T, kind store.Kind, script string) []string {
		options := storetest.Options(t, store.MySQL, kind)
		client := mariadb(t, options.Database)
		client.Stdin = strings.NewReader(script)
		must(t, client.Run())
		// Widths of integers, which mean nothing, and zero dates, which strict mode forbids, may differ.
		facts, err := store.Select[string](t.Context(), storetest.Connect(t, kind, options), `
			SELECT CONCAT_WS(' ', table_name, column_name, data_type, column_type LIKE '%unsigned', extra,
				IF(data_type = 'timestamp', '', CONCAT_WS(' ', is_nullable, column_default)))
			FROM information_schema.columns WHERE table_schema = DATABASE()
			UNION SELECT CONCAT_WS(' ', table_name, index_name, non_unique, seq_in_index, column_name)
			FROM information_schema.statistics WHERE table_schema = DATABASE()`)
		must(t, err)
		return facts
	}
	for _, kind := range store.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			theirs, err := os.ReadFile(testenv.Shared(t, "vmangos", "schema", kind.String()+".sql"))
			must(t, err)
			script := "SET sql_mode = 'TRADITIONAL';\n"
			files, err := fs.Glob(schema.Migrations, kind.String()+"/*")
			must(t, err)
			for _, name := range files {
				text, err := schema.Migrations.ReadFile(name)
				must(t, err)
				script += string(text)
			}
			ours := describe(t, kind, script)
			for _, fact := range describe(t, kind, string(theirs)) {
				if !slices.Contains(ours, fact) {
					t.Errorf("our schema lacks: %s", fact)
				}
			}
		})
	}
}

func TestErrorsNeverShowThePassword(t *testing.T) {
	open := func(t *testing.T, info, want string) {
		_, err := store.Open(t.Context(), store.World, store.Options{Database: conf.Database{Info: info}})
		wantMessage(t, err, "WorldDatabase.Info", want)
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password is in %q", err)
		}
	}
	open(t, "localhost;mangos;hunter2;mangos", "host;port;user;password;database")
	open(t, "localhost;hunter2;mangos;3306;mangos", "port number")
	open(t, fmt.Sprintf(".;%s;mangos;hunter2;mangos", filepath.Join(t.TempDir(), "none")), "unavailable")
	t.Run("wrong password", func(t *testing.T) {
		info := strings.Split(testenv.MySQL(t), ";")
		open(t, strings.Join(info[:3], ";")+";hunter2;mangos", "Access denied")
	})
}

func BenchmarkFreshDatabases(b *testing.B) {
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		b.Run(engine.String(), func(b *testing.B) {
			for b.Loop() {
				for _, kind := range store.Kinds() {
					db := storetest.Connect(b, kind, storetest.Options(b, engine, kind))
					must(b, db.Prepare(b.Context()))
					must(b, db.Close(b.Context()))
				}
			}
		})
	}
}

func TestAnAuditWithTheNarrowerIndexOfTargetsIsMigratedWhole(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		db := storetest.Open(t, engine, store.Logs)
		back := []string{"DROP INDEX audit_by_target_and_more ON admin_audit", "CREATE INDEX audit_by_target ON admin_audit (target, interface, outcome, id)"}
		indexes := "SELECT DISTINCT index_name FROM information_schema.statistics WHERE table_schema = DATABASE() AND index_name LIKE 'audit_by_target%'"
		if engine == store.SQLite {
			back = []string{"DROP INDEX `admin_audit/audit_by_target_and_more`", "CREATE INDEX `admin_audit/audit_by_target` ON admin_audit (target, interface, outcome, id)"}
			indexes = "SELECT SUBSTR(name, 13) FROM sqlite_master WHERE name LIKE '%audit_by_target%'"
		}
		pool, err := db.Maintenance()
		must(t, err)
		defer pool.Close()
		const entry = "INSERT INTO admin_audit (id, time, realm_id, interface, line, target, outcome, message) VALUES (1, '2026-01-01 00:00:00', 1, 'ra', 'kick Bob', 'Bob', 'ok', '')"
		// The second time is as after a migration that was cut off before it was recorded.
		for _, statements := range [][]string{append(back, entry), nil} {
			for _, statement := range append(statements, "DELETE FROM castellan_migrations WHERE version_id >= 4") {
				_, err := pool.ExecContext(t.Context(), statement)
				must(t, err)
			}
			must(t, db.Migrate(t.Context()))
			found, err := store.Select[string](t.Context(), db, indexes+" UNION ALL SELECT line FROM admin_audit WHERE target = 'Bob'")
			if must(t, err); !slices.Equal(found, []string{"audit_by_target_and_more", "kick Bob"}) {
				t.Errorf("found %q", found)
			}
		}
	})
}
