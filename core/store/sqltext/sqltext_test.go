package sqltext_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

func TestScannerReadsAsTheClientAndServerDo(t *testing.T) {
	for input, want := range map[string][]string{
		`'a\'b''c' "d\"e""f" 'g;h'`:              {"a'b'c", `d"e"f`, "g;h"},
		`'\0\b\n\r\t\Z\\\q\%\_'`:                 {"\x00\b\n\r\t\x1a\\q\\%\\_"},
		"`a``b\\` 2nd 0x4142 X'43' 1.5e-3 .5 7":  {"a`b\\", "2nd", "AB", "C", "1.5e-3", ".5", "7"},
		"a -- b\n# c\n/* d */ 1--2":              {"a", "1", "-", "-", "2"},
		"/*M!999999\\- sandbox */ /*!40101 a */": {"a"},
		"DELIMITER $$\r\nBEGIN a; END$$b":        {"BEGIN", "a", ";", "END", "", "b"},
	} {
		scanner := sqltext.NewScanner(iotest.OneByteReader(strings.NewReader(input)))
		var got []string
		for token := scanner.Next(); token.Kind != sqltext.EOF; token = scanner.Next() {
			got = append(got, string(token.Text))
		}
		if scanner.Err() != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", input, got, scanner.Err(), want)
		}
	}
}

func TestScriptErrorsNameFileAndLine(t *testing.T) {
	for input, want := range map[string]string{
		"\nCREATE TABLE t (a geometry);":                     "x.sql:2: expected a supported type for column a",
		"ALTER TABLE t\n\nDROP COLUMN a;":                    "x.sql:3: expected ADD, MODIFY",
		"SELECT 'a\nb":                                       "x.sql:2: the file ends inside the quoted text that began on line 1",
		"SELECT '" + strings.Repeat("a", sqltext.MaxToken+1): "x.sql:1: a value or comment is longer than the limit of 16 MiB",
	} {
		if _, err := sqltext.ReadScript("x.sql", strings.NewReader(input)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", input, err, want)
		}
	}
}

func TestTableIsTranslatedForSQLite(t *testing.T) {
	script, err := sqltext.ReadScript("x.sql", strings.NewReader(`CREATE TABLE ban (
		serial bigint(20) NOT NULL AUTO_INCREMENT COMMENT 'a, b',
		id int unsigned NOT NULL DEFAULT -1,
		name varchar(9) DEFAULT 'it\'s',
		hash char(40) CHARACTER SET latin1 COLLATE latin1_bin,
		at timestamp NOT NULL DEFAULT '0000-00-00 00:00:00' ON UPDATE current_timestamp(),
		PRIMARY KEY (id, at), UNIQUE KEY serial (serial), KEY by_name (name(4)) USING BTREE
	) ENGINE=MyISAM AUTO_INCREMENT=12 COMMENT='bans';`))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"CREATE TABLE `ban` (`serial` INTEGER PRIMARY KEY AUTOINCREMENT, `id` INTEGER NOT NULL DEFAULT -1, " +
			"`name` TEXT COLLATE NOCASE DEFAULT 'it''s', `hash` TEXT, `at` DATETIME NOT NULL DEFAULT '0001-01-01 00:00:00')",
		"CREATE UNIQUE INDEX IF NOT EXISTS `ban/id,at` ON `ban` (`id`, `at`)",
		"CREATE INDEX IF NOT EXISTS `ban/by_name` ON `ban` (`name`)",
		"INSERT INTO sqlite_sequence (name, seq) VALUES ('ban', 11)",
	}
	if got := script[0].Table.Create(sqltext.SQLite); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// FuzzReadScript checks that whatever is read can be written for both engines, and that its text for
// MySQL reads back to the same values.
func FuzzReadScript(f *testing.F) {
	f.Add("CREATE TABLE t (a int DEFAULT -1, b enum('x','y') NOT NULL, KEY (b(2))) COLLATE=latin1_bin; /*!40000 ALTER TABLE t ADD c blob */;")
	f.Add("DELIMITER $$\nINSERT INTO `t` VALUES (1e3, _binary 'a\\'\\0', 0xABC)$$ CREATE UNIQUE INDEX i ON t (a)")
	f.Fuzz(func(t *testing.T, text string) {
		script, _ := sqltext.ReadScript("x.sql", strings.NewReader(text))
		for _, s := range script {
			if s.Table != nil && (len(s.Table.Create(sqltext.SQLite)) == 0 || len(s.Table.Create(sqltext.MySQL)) != 1) {
				t.Errorf("table %s was not written", s.Table.Name)
			}
			for _, token := range s.Tokens {
				if token.Kind != sqltext.String && token.Kind != sqltext.Name && token.Kind != sqltext.Blob {
					continue
				}
				again := sqltext.NewScanner(bytes.NewReader(token.Append(nil, sqltext.MySQL))).Next()
				if again.Kind != token.Kind || !bytes.Equal(again.Text, token.Text) {
					t.Errorf("%s reads back as %s", token, again)
				}
			}
		}
	})
}
