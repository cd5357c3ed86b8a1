package dump_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

func TestWhatMariaDBDumpReallyWrites(t *testing.T) {
	program, options := testenv.Program(t, "mariadb-dump"), storetest.Options(t, store.MySQL, store.Realmd)
	pool, err := storetest.Connect(t, store.Realmd, options).Maintenance()
	must(t, err)
	defer pool.Close()
	for statement := range strings.Lines(tables + `INSERT INTO account VALUES (1, 'O''NEIL \\ Grüße;', NULL, '')
		CREATE TABLE site (id int PRIMARY KEY, j json, b bit(3) DEFAULT b'1', raw blob, n varchar(9) CHARSET latin1, FULLTEXT (n), CHECK (id > 0), ` +
		`made int DEFAULT unix_timestamp(), next int DEFAULT (id + 1), twice int AS (id * 2), hidden int INVISIBLE DEFAULT 3, ip inet6, at datetime(6) DEFAULT now(6))
		INSERT INTO site (id, j, b, raw, n, ip) VALUES (4, '{"a":"\\""}', 5, x'00ff27', 'Grüße', '::1')
		CREATE VIEW names AS SELECT username FROM account
		CREATE TRIGGER fix BEFORE INSERT ON site FOR EACH ROW SET NEW.b = 1
		CREATE PROCEDURE two() BEGIN SELECT 1; SELECT 'a;b'; END
		CREATE EVENT tidy ON SCHEDULE EVERY 1 DAY DISABLE DO DELETE FROM site`) {
		_, err := pool.Exec(statement)
		must(t, err)
	}
	info := strings.Split(options.Database.Info, ";")
	onRealmd(t, func(t *testing.T, db target) {
		for _, flags := range []string{
			"", "--compact --skip-extended-insert --complete-insert --hex-blob", "--compatible=ansi --default-character-set=utf8mb4 --no-autocommit --replace",
			"--routines --events --add-drop-trigger --default-character-set=latin1 --add-drop-database --databases", "--skip-opt --skip-quote-names --insert-ignore",
		} {
			args := append([]string{"--no-defaults", "-h" + info[0], "-P" + info[1], "-u" + info[2], "-p" + info[3]}, strings.Fields(flags)...)
			text, err := exec.Command(program, append(args, info[4])...).Output()
			must(t, err)
			summary := db.replace(t, saveOne(t, string(text)))
			db.wantAccounts(t, `O'NEIL \ Grüße;`)
			db.want(t, `SELECT n FROM site WHERE b + 0 = 5 AND HEX(raw) = '00FF27' AND LENGTH(j) = 10 AND next = 5 AND twice = 8 AND hidden = 3 AND ip = '::1'`, "Grüße")
			if left := strings.Join(summary.Skipped, "\n"); !strings.Contains(left, "view") || !strings.Contains(left, "trigger") || !strings.Contains(left, "site.made") {
				t.Errorf("with %q it says that it left out:\n%s", flags, left)
			}
		}
	})
}
