package store_test

import (
	"database/sql"
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func wantMessage(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func TestRowsAreReadByColumnName(t *testing.T) {
	type entry uint32
	type key struct {
		Entry entry `db:"ENTRY"`
	}
	type stat struct {
		Type  uint8 `db:"type%d"`
		Value int16 `db:"value%d"`
	}
	type thing struct {
		key
		Mask     uint32    `db:"mask"`
		Wide     uint64    `db:"wide"`
		Name     string    `db:"name|old_name"`
		Absent   int       `db:"absent,optional"`
		Null     string    `db:"empty_text"`
		Pointer  *string   `db:"empty_text"`
		On       bool      `db:"switch"`
		X        float32   `db:"x"`
		Data     [2]int32  `db:"data%d,from0"`
		At       time.Time `db:"at"`
		Bytes    []byte    `db:"bytes"`
		Stats    [2]stat
		Untagged int
	}
	at := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	want := thing{key: key{7}, Mask: math.MaxUint32, Wide: math.MaxUint64, Name: "Ünï 🙂", On: true, X: -8949.951,
		Data: [2]int32{10, 11}, At: at, Bytes: []byte{0, 0xff}, Stats: [2]stat{{1, -2}, {3, 4}}}
	onRealmd(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		wide := map[store.Engine]string{store.SQLite: "INTEGER", store.MySQL: "BIGINT UNSIGNED"}[db.Engine()]
		_, err := db.Exec(ctx, `CREATE TABLE thing (entry INT, mask INT, wide `+wide+`, Old_Name TEXT, empty_text TEXT, switch INT,
			x FLOAT, data0 INT, data1 INT, at DATETIME, bytes BLOB, type1 INT, value1 INT, type2 INT, value2 INT, extra INT)`)
		must(t, err)
		_, err = db.Exec(ctx, "INSERT INTO thing VALUES (7, -1, ?, ?, NULL, 2, ?, 10, 11, ?, ?, 1, -2, 3, 4, 99)",
			want.Wide, want.Name, want.X, at.In(time.FixedZone("east", 3600)), want.Bytes)
		must(t, err)

		got, err := store.Select[thing](ctx, db, "SELECT * FROM thing WHERE at = ?", at)
		must(t, err)
		must(t, store.Each(ctx, db, "thing", func(row *thing) error {
			got = append(got, *row)
			return nil
		}))
		if !reflect.DeepEqual(got, []thing{want, want}) {
			t.Errorf("got  %+v\nwant %+v, twice", got, want)
		}
		if latest, err := store.Get[time.Time](ctx, db, "SELECT MAX(at) FROM thing"); err != nil || latest != at {
			t.Errorf("MAX(at) is %v, %v", latest, err)
		}
		_, err = store.Get[thing](ctx, db, "SELECT * FROM thing WHERE entry = 8")
		wantError(t, err, sql.ErrNoRows)
		wantError(t, store.Each(ctx, db, "thing", func(*thing) error { return errRefused }), errRefused)
	})
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	type row struct {
		Colour int `db:"colour"`
	}
	onRealmd(t, func(t *testing.T, db *store.DB) {
		ctx, none := t.Context(), func(*row) error { return nil }
		wantMessage(t, store.Each(ctx, db, "account", none), "table account has no column colour")
		wantMessage(t, db.Require(ctx, "account", "USERNAME", "colour"), "table account has no column colour")
		wantError(t, store.Each(ctx, db, "paint", none), store.ErrNoTable)
		wantError(t, db.Require(ctx, "paint"), store.ErrNoTable)
		_, err := store.Select[row](ctx, db, "SELECT id FROM account")
		wantMessage(t, err, "no column colour")
	})
}

func TestManyDifferentQueriesAtOnce(t *testing.T) {
	onRealmd(t, func(t *testing.T, db *store.DB) {
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				for i := range 300 { // more than the statement cache holds
					if got, err := store.Get[int](t.Context(), db, fmt.Sprint("SELECT ", i)); err != nil || got != i {
						t.Errorf("SELECT %d gave %d, %v", i, got, err)
					}
				}
			})
		}
		readers.Wait()
	})
}

func BenchmarkEach(b *testing.B) {
	type spawn struct {
		GUID    uint32  `db:"guid"`
		ID      uint32  `db:"id"`
		Map     uint32  `db:"map"`
		X       float32 `db:"position_x"`
		Y       float32 `db:"position_y"`
		Z       float32 `db:"position_z"`
		Facing  float32 `db:"orientation"`
		Respawn uint32  `db:"spawntimesecsmin"`
		From    uint8   `db:"patch_min"`
		To      uint8   `db:"patch_max"`
	}
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		b.Run(engine.String(), func(b *testing.B) {
			db := storetest.OpenFullWorld(b, engine)
			for b.Loop() {
				must(b, store.Each(b.Context(), db, "creature", func(*spawn) error { return nil }))
			}
		})
	}
}
