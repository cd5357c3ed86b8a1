package backup_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/backup"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRealm(t *testing.T, engine store.Engine, kinds ...store.Kind) backup.Realm {
	r := backup.Realm{DataDir: t.TempDir(), Databases: map[store.Kind]store.Options{}, Keys: []backup.Keys{{Pattern: "keys/*.head", Of: store.Logs, Trails: true}}}
	for _, kind := range kinds {
		r.Databases[kind] = store.Options{Database: storetest.Database(t, engine, kind), DataDir: r.DataDir}
	}
	return r
}

// run sends statements to a database, and returns the one value of the last, if that is a query.
func run(t *testing.T, r backup.Realm, kind store.Kind, statements ...string) (value string) {
	t.Helper()
	db, err := store.Open(t.Context(), kind, r.Databases[kind])
	must(t, err)
	must(t, db.Close(t.Context()))
	pool, err := db.Maintenance()
	must(t, err)
	defer pool.Close()
	for _, statement := range statements {
		if strings.HasPrefix(statement, "SELECT") {
			err = pool.QueryRow(statement).Scan(&value)
		} else {
			_, err = pool.Exec(statement)
		}
		must(t, err)
	}
	return value
}

func take(t *testing.T, r backup.Realm) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "b.zip")
	_, err := backup.Take(t.Context(), r, path, backup.Manifest{Program: "v9"})
	must(t, err)
	return path
}

func restore(r backup.Realm, path string) error {
	_, err := backup.Restore(context.Background(), r, path, func(backup.Realm) error { return nil })
	return err
}

func TestAllDatabasesAreOfOneInstant(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		live, copied := newRealm(t, engine, store.Characters, store.Logs), newRealm(t, engine, store.Characters, store.Logs)
		var steps []func() error
		for _, kind := range []store.Kind{store.Logs, store.Characters} {
			run(t, live, kind, "CREATE TABLE turn (n int)", "INSERT INTO turn VALUES (0)")
			pool, err := storetest.Connect(t, kind, live.Databases[kind]).Maintenance()
			must(t, err)
			defer pool.Close()
			steps = append(steps, func() error { _, err := pool.Exec("UPDATE turn SET n = n + 1"); return err })
		}
		ctx, stop := context.WithCancel(t.Context())
		var counting sync.WaitGroup
		defer counting.Wait()
		defer stop()
		counting.Go(func() {
			for i := 0; ctx.Err() == nil; i++ {
				if err := steps[i%2](); err != nil {
					t.Error(err)
					return
				}
			}
		})
		for range 8 {
			must(t, restore(copied, take(t, live)))
			var logs, characters int
			_, err := fmt.Sscan(run(t, copied, store.Logs, "SELECT n FROM turn")+" "+run(t, copied, store.Characters, "SELECT n FROM turn"), &logs, &characters)
			if err != nil || logs != characters && logs != characters+1 {
				t.Fatalf("the logs are of turn %d, and the characters of turn %d (%v)", logs, characters, err)
			}
		}
	})
}

func TestMariaDBValuesComeBackExactly(t *testing.T) {
	r := newRealm(t, store.MySQL, store.Logs)
	run(t, r, store.Logs,
		"CREATE TABLE `odd ``one` (id int AUTO_INCREMENT PRIMARY KEY, big bigint unsigned, f float, d double, m decimal(30,5), bits bit(9), b blob, "+
			"s text COMMENT 'two\\nlines;', old varchar(9) CHARACTER SET latin1, at timestamp NULL, day date, e enum('a','b'), twice int AS (id * 2))",
		"INSERT INTO `odd ``one` (big, f, d, m, bits, b, s, old, at, day, e) VALUES "+
			`(18446744073709551615, -8949.9532, 0.1e-300, 1234567890123456789012345.12345, 257, x'00ff0a27', 'O''N\\;\n\r\0😀', 'Grüße', '0000-00-00', '2020-00-00', 'b'),`+
			`(0, 3.402823466e38, 0, 0, 0, '', REPEAT('x\n', 30000), '', '2024-10-16 09:13:45', NULL, NULL)`,
		"INSERT INTO `odd ``one` (s) SELECT REPEAT('y', 60000) FROM seq_1_to_12", // more than one INSERT takes
		"UPDATE `odd ``one` SET id = 0 WHERE id = 1",
		"CREATE TABLE a_child (id int, FOREIGN KEY (id) REFERENCES `odd ``one` (id))", "INSERT INTO a_child VALUES (2)",
		"CREATE TRIGGER fix BEFORE INSERT ON a_child FOR EACH ROW BEGIN\n-- any row\nSET NEW.id = 0;\nEND")
	const summary = "SELECT CONCAT(COUNT(*), ' ', SUM(CRC32(CONCAT_WS('|', id, big, f * 1e0, d, m, HEX(bits), HEX(b), HEX(s), HEX(old), at, day, e, twice)))) FROM `odd ``one`"
	want, path := run(t, r, store.Logs, summary), take(t, r)
	run(t, r, store.Logs, "DROP TABLE a_child", "DELETE FROM `odd ``one`", "CREATE TABLE later (id int)")
	must(t, restore(r, path))
	if got := run(t, r, store.Logs, summary); got != want {
		t.Errorf("the rows sum up to %s, and did to %s", got, want)
	}
	if got := run(t, r, store.Logs, "CREATE TABLE later (id int)", "INSERT INTO a_child VALUES (77)", "SELECT GROUP_CONCAT(id ORDER BY id) FROM a_child"); got != "0,2" {
		t.Errorf("with its trigger, a_child holds %s", got)
	}
	must(t, storetest.Connect(t, store.Logs, r.Databases[store.Logs]).Ping(t.Context()))
	if err := restore(r, path); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("beside another connection: %v", err)
	}
}

// edited copies a backup, with some text in one of its entries replaced.
func edited(t *testing.T, path, name, old, replacement string) []byte {
	in, err := zip.OpenReader(path)
	must(t, err)
	defer in.Close()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range in.File {
		content, err := fs.ReadFile(in, f.Name)
		must(t, err)
		if f.Name == name {
			content = bytes.Replace(content, []byte(old), []byte(replacement), 1)
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name})
		must(t, err)
		_, err = entry.Write(content)
		must(t, err)
	}
	must(t, archive.Close())
	return out.Bytes()
}

func TestBadBackupChangesNothing(t *testing.T) {
	r := newRealm(t, store.SQLite, store.Logs)
	run(t, r, store.Logs, "CREATE TABLE turn (n text)", "INSERT INTO turn VALUES ('the old one')")
	path := take(t, r)
	run(t, r, store.Logs, "UPDATE turn SET n = 'kept'")
	whole := edited(t, path, "", "", "")
	for want, content := range map[string][]byte{
		"is cut short":                        whole[:len(whole)/2],
		"use `castellan db import`":           []byte("CREATE TABLE account (id int);"),
		"is damaged in logs.db":               bytes.Replace(whole, []byte("the old one"), []byte("the odd one"), 1),
		"Castellan v9, which is newer":        edited(t, path, "manifest.json", `"migrations": null`, `"migrations": [1, 9999]`),
		"newer than this program":             edited(t, path, "manifest.json", `"format": 1`, `"format": 2`),
		"but the settings name a sqlite one":  edited(t, path, "manifest.json", "sqlite", "mysql"),
		"none of the databases asked for, bu": edited(t, path, "manifest.json", "logs", "world"),
	} {
		bad := filepath.Join(t.TempDir(), "bad.zip")
		must(t, os.WriteFile(bad, content, 0o600))
		if err := restore(r, bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := backup.Take(t.Context(), r, path, backup.Manifest{}); err == nil {
		t.Error("a backup was overwritten")
	}
	if _, err := backup.Take(t.Context(), newRealm(t, store.SQLite, store.Logs), path+"2", backup.Manifest{}); !errors.Is(err, backup.ErrNothing) {
		t.Errorf("of an empty folder: %v", err)
	}
	if got := run(t, r, store.Logs, "SELECT n FROM turn"); got != "kept" || backup.CheckFinished(r.DataDir) != nil {
		t.Errorf("the database holds %q", got)
	}
}

func TestRestoreThatFailsHalfWayIsRemembered(t *testing.T) {
	r := newRealm(t, store.SQLite, store.Logs)
	run(t, r, store.Logs, "CREATE TABLE turn (n int)")
	path, obstacle := take(t, r), filepath.Join(r.DataDir, "keys", "1.head")
	must(t, os.MkdirAll(filepath.Join(obstacle, "full"), 0o700))
	if restore(r, path) == nil || backup.CheckFinished(r.DataDir) == nil {
		t.Fatal("the failure went unnoticed")
	}
	must(t, os.Remove(filepath.Join(obstacle, "full")))
	must(t, errors.Join(restore(r, path), backup.CheckFinished(r.DataDir)))
	if _, err := os.Stat(obstacle); err == nil {
		t.Error("a head that is newer than its database stayed")
	}
}
