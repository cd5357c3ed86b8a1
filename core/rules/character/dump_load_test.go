package character

import (
	"database/sql"
	"errors"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// FuzzCharacterDump checks that a dump is refused as a bad one, or yields whole rows of one character's tables.
func FuzzCharacterDump(f *testing.F) {
	s := &Service{config: Config{DB: storetest.Open(f, store.SQLite, store.Characters)}}
	layouts, err := s.layouts(f.Context())
	if err != nil {
		f.Fatal(err)
	}
	row := func(table, value string) string {
		return "INSERT INTO `" + table + "` VALUES (" + strings.Repeat(value+", ", len(layouts[table])-1) + value + ");\n"
	}
	self := row("characters", "1")
	for _, seed := range []string{self, "\uFEFF" + dumpNote + " x\r\n" + self + row("mail", "'2'") + row("item_text", "NULL"), self + self,
		self + "INSERT INTO account VALUES (1);", self + "INSERT INTO item_text VALUES (1, 'a\\'b', 3)", self + "DROP TABLE mail; /* open"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, dump string) {
		rows, err := parseDump([]byte(dump), layouts)
		if err != nil && !errors.Is(err, ErrBadDump) || err == nil && len(rows["characters"]) != 1 {
			t.Errorf("%q gave %d characters and %v", dump, len(rows["characters"]), err)
		}
		for table := range rows {
			expectWholeRows(t, rows[table], layouts[table])
		}
	})
}

func expectWholeRows(t *testing.T, rows []dumpRow, columns []*sql.ColumnType) {
	for _, row := range rows {
		if len(columns) == 0 || len(row) != len(columns) {
			t.Errorf("the row %v passed for one of %d columns", row, len(columns))
		}
	}
}
