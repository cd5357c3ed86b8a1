package dump_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/dump"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// tables is the least that a whole realmd dump holds. It takes two lines.
const tables = "CREATE TABLE account (id int PRIMARY KEY, username text NOT NULL, v text, s text);\n" +
	"CREATE TABLE realmlist (id int, address text);\n"

// characters is the least that a whole characters dump holds.
const characters = "CREATE TABLE characters (guid int, account int, name text);\n" +
	"CREATE TABLE character_inventory (guid int, item_guid int);\nCREATE TABLE item_instance (guid int, item_id int);\n"

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func sample(tb testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join("testdata", name))
	must(tb, err)
	return string(content)
}

// save writes files, given as names and contents in turn, and returns their folder.
func save(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		must(t, os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o600))
	}
	return dir
}

func saveOne(t *testing.T, content string) string {
	return filepath.Join(save(t, "x.sql", content), "x.sql")
}

func gzipped(t *testing.T, members ...string) string {
	var b bytes.Buffer
	for _, member := range members {
		w := gzip.NewWriter(&b)
		_, err := w.Write([]byte(member))
		must(t, errors.Join(err, w.Close()))
	}
	return b.String()
}

func zipped(t *testing.T, files ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for pair := range slices.Chunk(files, 2) {
		entry, err := w.Create(pair[0])
		must(t, err)
		_, err = entry.Write([]byte(pair[1]))
		must(t, err)
	}
	must(t, w.Close())
	return b.String()
}

// target is a database that stays open, as in a running server, while dumps are imported into it.
type target struct {
	*store.DB
	options store.Options
}

func newTarget(t *testing.T, engine store.Engine, kind store.Kind) target {
	options := storetest.Options(t, engine, kind)
	if engine == store.SQLite {
		storetest.Lay(t, options.DataDir, kind)
	}
	return target{storetest.Connect(t, kind, options), options}
}

func onRealmd(t *testing.T, test func(t *testing.T, db target)) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) { test(t, newTarget(t, engine, store.Realmd)) })
}

func (db target) load(t *testing.T, path string, options dump.Options) (dump.Summary, error) {
	return dump.Import(t.Context(), path, db.Kind(), db.options, options)
}

func (db target) replace(t *testing.T, path string) dump.Summary {
	t.Helper()
	summary, err := db.load(t, path, dump.Options{Force: true})
	must(t, err)
	must(t, db.Prepare(t.Context()))
	return summary
}

func (db target) want(t *testing.T, query string, want ...string) {
	t.Helper()
	if got, err := store.Select[string](t.Context(), db, query); err != nil || !slices.Equal(got, want) {
		t.Fatalf("%s: got %q, %v; want %q", query, got, err, want)
	}
}

func (db target) wantAccounts(t *testing.T, want ...string) {
	t.Helper()
	db.want(t, "SELECT username FROM account ORDER BY id", want...)
}

func TestEveryToolsDumpGivesTheSameRows(t *testing.T) {
	type account struct {
		ID     int       `db:"id"`
		Name   string    `db:"username"`
		V      string    `db:"v"`
		S      string    `db:"s"`
		Login  time.Time `db:"last_login"`
		Credit float32   `db:"credit"`
	}
	want := []account{
		{0, "O'NEIL", "a;\\\n-- é", "\x00A", time.Time{}, -1.5},
		{2, "BOB", "", "", time.Date(2024, 10, 16, 9, 13, 45, 0, time.UTC), 2000},
	}
	plain := sample(t, "mysqldump.sql")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	must(t, err)
	dumps := map[string]string{
		"mysqldump": plain, "HeidiSQL": sample(t, "heidisql.sql"), "Navicat": sample(t, "navicat.sql"), "phpMyAdmin": sample(t, "phpmyadmin.sql"),
		"BOM and CRLF":               "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                         strings.ReplaceAll(plain, "\n", "\r"),
		"stand-ins for broken views": plain + "CREATE TABLE `a` (\n);\nCREATE TABLE `b` \n) ENGINE=MyISAM;\nDROP TABLE IF EXISTS `a`, `b`;",
		"UTF-16":                     utf16,
		"latin1":                     strings.NewReplacer("NAMES utf8mb4", "NAMES latin1", "é", "\xe9").Replace(plain),
		"gzip members":               gzipped(t, plain[:700], plain[700:]),
		"7z":                         sample(t, "release.7z"),
		"zip": zipped(t, "db_dump/characters.sql", characters, "db_dump/logon.sql", plain, "__MACOSX/db_dump/._logon.sql", "\x00\x05",
			"db_dump/update_check_only_do_not_import/logon_db_updates.sql", "DELETE FROM account;"),
		"several databases": "USE site; CREATE TABLE account (nick text);\n" + plain + "USE chars;" + characters,
		"joined end to end": characters + sample(t, "navicat.sql"),
	}
	onRealmd(t, func(t *testing.T, db target) {
		for name, content := range dumps {
			t.Run(name, func(t *testing.T) {
				summary := db.replace(t, saveOne(t, content))
				got, err := store.Select[account](t.Context(), db, "SELECT * FROM account ORDER BY id")
				must(t, err)
				if !reflect.DeepEqual(got, want) || summary.Rows != 2 || len(summary.Tables) != 2 {
					t.Fatalf("got %+v\nand %+v", got, summary)
				}
				if _, err := db.Exec(t.Context(), "INSERT INTO account (username) VALUES ('bob')"); !store.IsDuplicate(err) {
					t.Errorf("the unique key gave %v", err)
				}
				_, err = db.Exec(t.Context(), "INSERT INTO account (username) VALUES ('NEXT')")
				must(t, err)
				db.want(t, "SELECT id >= 9 FROM account WHERE username = 'next'", "1")
				db.want(t, "SELECT COUNT(*) FROM ip_banned", "0")
			})
		}
	})
}

func TestBadDumpNamesFileAndLineAndChangesNothing(t *testing.T) {
	plain := sample(t, "mysqldump.sql")
	packed := gzipped(t, plain)
	cutAt := func(text string) string { return strings.Split(plain, text)[0] }
	const row = "INSERT INTO account VALUES (1, 'A', '', '')"
	cases := []struct{ content, want string }{
		{cutAt("NEIL"), "x.sql:31: the file ends inside the quoted text"},
		{cutAt("/*!40103 SET TIME_ZONE=@OLD"), "x.sql:46: the file is cut short"},
		{packed[:len(packed)-4], "cut short"},
		{zipped(t, "a.sql", plain)[:300], "x.sql: the archive is damaged or cut short"},
		{tables + row, `x.sql:3: expected ";", but the file ends`},
		{"\n<!DOCTYPE html>", `x.sql:2: expected a statement of a MySQL dump, found "<"`},
		{"", "x.sql:1: no table of a VMaNGOS realmd database"},
		{"\nCREATE TABLE wp_posts (id int);", "x.sql:2: no table of a VMaNGOS realmd database"},
		{characters, "x.sql:1: these are the tables of a characters database"},
		{"CREATE TABLE realmlist (id int);", "x.sql:1: the dump is not a whole VMaNGOS database: it has no table account"},
		{strings.Replace(tables, "v text", "verifier text", 1), "x.sql:1: table account has no column v"},
		{"USE one;" + tables + "USE two;" + tables, "x.sql:3: a second realmd database"},
		{tables + tables, "x.sql:3: table account is created twice"},
		{tables + row + ",\n(1, 'B', '', ''),\n(2, 'C', '', '');", "x.sql:4: table account:"},
		{tables + row + ",\n(2, 'B');", "x.sql:4: table account: a row has 2 values for 4 columns"},
		{tables + "INSERT INTO account VALUES ('one', 'A', '', '');", `x.sql:3: table account: column id: "one" is not a number`},
		{tables + "INSERT INTO account VALUES (1, NULL, '', '');", "x.sql:3: table account: column username: NULL is not allowed"},
		{tables + "INSERT INTO account VALUES (1, '\xe9', '', '');", "is not UTF-8"},
		{tables + "INSERT INTO account VALUES (1, UPPER('a'), '', '');", "x.sql:3: expected a constant value"},
		{tables + "INSERT INTO account (nick) VALUES (1);", "x.sql:3: table account has no column nick"},
		{tables + row + " ON DUPLICATE KEY UPDATE id = 2;", `x.sql:3: expected the end of the statement, found "ON"`},
		{tables + "INSERT INTO account SELECT * FROM other;", "x.sql:3: expected VALUES"},
		{tables + "UPDATE account SET v = (SELECT 1);", `x.sql:3: UPDATE can't be imported with "SELECT"`},
		{tables + "DROP TABLE account;", "table account is dropped and not created again"},
		{tables + "CALL add_migration();", `x.sql:3: a statement that begins with "CALL" can't be imported`},
	}
	onRealmd(t, func(t *testing.T, db target) {
		db.replace(t, saveOne(t, plain))
		before, err := db.Tables(t.Context())
		must(t, err)
		for _, c := range cases {
			if _, err := db.load(t, saveOne(t, c.content), dump.Options{Force: true}); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v\nwant %s", err, c.want)
			}
			db.wantAccounts(t, "O'NEIL", "BOB")
		}
		if after, err := db.Tables(t.Context()); !slices.Equal(after, before) {
			t.Errorf("tables were %q, and are %q (%v)", before, after, err)
		}
	})
}

func TestACutAnywhereBeforeTheFooterIsNoticed(t *testing.T) {
	db := newTarget(t, store.SQLite, store.Realmd)
	for name, footer := range map[string]string{
		"mysqldump.sql": "/*!40103 SET TIME_ZONE=@OLD", "heidisql.sql": "/*!40101 SET SQL_MODE=IF",
		"navicat.sql": "SET FOREIGN_KEY_CHECKS = 1", "phpmyadmin.sql": "/*!40101 SET CHARACTER_SET_CLIENT=",
	} {
		whole := sample(t, name)
		for cut := strings.Index(whole, footer); cut > 0; cut = strings.LastIndex(whole[:cut-1], ";") + 1 {
			if _, err := db.load(t, saveOne(t, whole[:cut]), dump.Options{Force: true, Overlay: true}); err == nil {
				t.Errorf("%s cut after %d bytes was imported", name, cut)
			}
		}
	}
}

func TestFolderIsAppliedInNameOrder(t *testing.T) {
	onRealmd(t, func(t *testing.T, db target) {
		dir := save(t,
			"1_base.sql.gz", gzipped(t, tables+"INSERT INTO account (id) VALUES (1), (2), (3);"),
			"2_fixes.SQL", "UPDATE `account` SET username = 'ONE' WHERE id IN (1, 3); DELETE FROM account WHERE id > 2;"+
				"INSERT IGNORE INTO account (id, username) VALUES (1, 'NO'), (4, 'FOUR');",
			"3_shop.sql", "CREATE TABLE shop (id int); INSERT INTO shop VALUES (5);",
			"README.md", "# not SQL")
		var last, total int64
		summary, err := db.load(t, dir, dump.Options{Progress: func(done, of int64) {
			if done < last {
				t.Errorf("progress fell from %d to %d", last, done)
			}
			last, total = done, of
		}})
		must(t, err)
		if len(summary.Files) != 3 || last != total || total == 0 {
			t.Errorf("applied %q; progress ended at %d of %d", summary.Files, last, total)
		}
		db.wantAccounts(t, "ONE", "", "FOUR")
		db.want(t, "SELECT id FROM shop", "5")
	})
}

func TestWhatAnImportKeeps(t *testing.T) {
	onRealmd(t, func(t *testing.T, db target) {
		ctx := t.Context()
		db.replace(t, saveOne(t, tables+"INSERT INTO account (id, username) VALUES (1, 'OLD'); CREATE TABLE brought (id int);"+
			"INSERT INTO ip_banned (ip) VALUES ('192.0.2.1');"))
		_, err := db.Exec(ctx, "CREATE TABLE owners_own (id int)")
		must(t, err)
		if _, err := db.load(t, saveOne(t, tables), dump.Options{}); !errors.Is(err, dump.ErrOccupied) {
			t.Fatalf("importing over accounts gave %v", err)
		}

		_, err = db.load(t, saveOne(t, "CREATE TABLE realmlist (id int, address text); INSERT INTO realmlist VALUES (1, 'here');"), dump.Options{Overlay: true})
		must(t, err)
		db.wantAccounts(t, "OLD")
		db.want(t, "SELECT address FROM realmlist", "here")
		must(t, db.Require(ctx, "brought"))

		db.replace(t, saveOne(t, tables+"DROP TABLE owners_own; CREATE TABLE castellan_migrations (version_id int);"))
		db.wantAccounts(t)
		db.want(t, "SELECT ip FROM ip_banned")
		must(t, db.Require(ctx, "owners_own"))
		if err := db.Require(ctx, "brought"); !errors.Is(err, store.ErrNoTable) {
			t.Errorf("a table of the earlier dump is still there: %v", err)
		}
	})
}

func TestCancelledImportChangesNothing(t *testing.T) {
	onRealmd(t, func(t *testing.T, db target) {
		db.replace(t, filepath.Join("testdata", "navicat.sql"))
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		path := saveOne(t, tables+strings.Repeat("INSERT INTO realmlist VALUES (1, 'somewhere');\n", 5000))
		_, err := dump.Import(ctx, path, store.Realmd, db.options, dump.Options{Force: true, Progress: func(done, total int64) {
			if done > total/2 {
				cancel()
			}
		}})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		db.wantAccounts(t, "O'NEIL", "BOB")
	})
}

// FuzzImport checks that any file either imports or is refused with the old rows in place.
func FuzzImport(f *testing.F) {
	for _, name := range []string{"mysqldump.sql", "heidisql.sql", "navicat.sql", "phpmyadmin.sql"} {
		f.Add(sample(f, name))
	}
	f.Add(tables + "INSERT account (id) VALUE (b'1'), (TRUE + 1); UPDATE account SET v = 'x' WHERE id & 1; CREATE INDEX i ON account (v(3));")
	f.Fuzz(func(t *testing.T, content string) {
		db := newTarget(t, store.SQLite, store.Realmd)
		_, err := db.Exec(t.Context(), "INSERT INTO account (username) VALUES ('OLD')")
		must(t, err)
		if _, err := db.load(t, saveOne(t, content), dump.Options{Force: true}); err == nil {
			must(t, db.Prepare(t.Context()))
			must(t, db.Require(t.Context(), "account", "username"))
		} else {
			db.wantAccounts(t, "OLD")
		}
	})
}
