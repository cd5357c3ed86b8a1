package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

var errRefused = errors.New("refused")

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

// onRealmd runs a test on a fresh login database of each engine.
func onRealmd(t *testing.T, test func(t *testing.T, db *store.DB)) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) { test(t, storetest.Open(t, engine, store.Realmd)) })
}

func addAccount(name string) func(context.Context, *store.Tx) error {
	return func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, "INSERT INTO account (username) VALUES (?)", name)
		return err
	}
}

func writeAccount(ctx context.Context, db *store.DB, name string) error {
	return db.Write(ctx, func(tx *store.Tx) error { return addAccount(name)(ctx, tx) })
}

func wantAccounts(t *testing.T, db *store.DB, want ...string) {
	t.Helper()
	got, err := store.Select[string](t.Context(), db, "SELECT username FROM account ORDER BY id")
	must(t, err)
	if !slices.Equal(got, want) {
		t.Fatalf("accounts are %q, want %q", got, want)
	}
}

// holdWriter keeps the writer busy, so that the writes given before release form one group.
func holdWriter(t *testing.T, db *store.DB) (release func()) {
	started, released := make(chan struct{}), make(chan struct{})
	must(t, db.Enqueue(func(context.Context, *store.Tx) error {
		close(started)
		<-released
		return nil
	}, nil))
	<-started
	return func() { close(released) }
}

// eventually waits for something that happens on another goroutine, or in the MySQL server.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func TestFailuresInAGroupSpoilNoOtherWrite(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		var commits atomic.Int32
		options := storetest.Options(t, engine, store.Realmd)
		options.Observe = func(op string, _ time.Duration) {
			if op == "commit" {
				commits.Add(1)
			}
		}
		db := storetest.Connect(t, store.Realmd, options)
		must(t, db.Prepare(t.Context()))
		writes := []func(context.Context, *store.Tx) error{
			addAccount("FIRST"),
			func(ctx context.Context, tx *store.Tx) error {
				return errors.Join(addAccount("UNDONE")(ctx, tx), errRefused)
			},
			func(ctx context.Context, tx *store.Tx) error {
				_ = addAccount("PANICKED")(ctx, tx)
				panic(tx.QueryRow(ctx, "SELECT id FROM account")) // with its rows left open
			},
			addAccount("first"),
			addAccount("LAST"),
		}
		release := holdWriter(t, db)
		outcomes := make(chan error, len(writes))
		for _, write := range writes {
			must(t, db.Enqueue(write, func(err error) { outcomes <- err }))
		}
		if n := db.QueueLength(); n != len(writes)+1 {
			t.Errorf("queue length is %d", n)
		}
		release()
		must(t, <-outcomes)
		wantError(t, <-outcomes, errRefused)
		if err := <-outcomes; err == nil {
			t.Error("a panic was reported as success")
		}
		if err := <-outcomes; !store.IsDuplicate(err) {
			t.Errorf("a name in another case gave %v", err)
		}
		must(t, <-outcomes)
		wantAccounts(t, db, "FIRST", "LAST")
		if n := commits.Load(); n != 2 {
			t.Errorf("%d commits, want one for the holder and one for the group", n)
		}
	})
}

func TestCancellingWithdrawsOnlyAWriteNotStarted(t *testing.T) {
	onRealmd(t, func(t *testing.T, db *store.DB) {
		ctx, cancel := context.WithCancel(t.Context())
		must(t, db.Write(ctx, func(tx *store.Tx) error {
			cancel()
			return addAccount("STARTED")(ctx, tx)
		}))

		release := holdWriter(t, db)
		ctx, cancel = context.WithCancel(t.Context())
		outcome := make(chan error)
		go func() { outcome <- writeAccount(ctx, db, "WAITING") }()
		eventually(t, "the write waits", func() bool { return db.QueueLength() == 2 })
		cancel()
		wantError(t, <-outcome, context.Canceled)
		release()
		must(t, writeAccount(t.Context(), db, "NEXT"))
		wantAccounts(t, db, "STARTED", "NEXT")
	})
}

func TestRiderCommitsWithTheFirstWriteThatSucceeds(t *testing.T) {
	onRealmd(t, func(t *testing.T, db *store.DB) {
		ctx := store.WithRider(t.Context(), store.Realmd, addAccount("RIDER"))
		ctx = store.WithRider(ctx, store.Logs, addAccount("OTHER KIND"))
		wantError(t, db.Write(ctx, func(*store.Tx) error { return errRefused }), errRefused)
		must(t, writeAccount(ctx, db, "ONE"))
		must(t, writeAccount(ctx, db, "TWO"))

		ctx = store.WithRider(t.Context(), store.Realmd, func(context.Context, *store.Tx) error { return errRefused })
		wantError(t, writeAccount(ctx, db, "THREE"), errRefused)
		wantError(t, writeAccount(ctx, db, "THREE"), errRefused)
		wantAccounts(t, db, "ONE", "RIDER", "TWO")
	})
}

func TestCloseDrainsTheQueueInOrder(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		options := storetest.Options(t, engine, store.Realmd)
		db := storetest.Connect(t, store.Realmd, options)
		must(t, db.Prepare(t.Context()))
		var names, reported []string
		for i := range 600 {
			name := fmt.Sprint("A", i)
			names = append(names, name)
			must(t, db.Enqueue(addAccount(name), func(error) { reported = append(reported, name) }))
		}
		must(t, db.Close(t.Context()))
		if !slices.Equal(reported, names) {
			t.Errorf("done was called for %d of %d writes, or out of order", len(reported), len(names))
		}
		wantError(t, db.Enqueue(addAccount("LATE"), nil), store.ErrClosed)
		wantAccounts(t, storetest.Connect(t, store.Realmd, options), names...)
	})
}

func TestQueueIsBounded(t *testing.T) {
	db := storetest.Open(t, store.SQLite, store.Realmd)
	defer holdWriter(t, db)()
	nothing := func(context.Context, *store.Tx) error { return nil }
	for range store.MaxQueued - 1 {
		must(t, db.Enqueue(nothing, nil))
	}
	wantError(t, db.Enqueue(nothing, nil), store.ErrQueueFull)
}

func TestUpsertKeepsOtherColumns(t *testing.T) {
	onRealmd(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		must(t, db.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(
				tx.Upsert(ctx, "realmlist", []string{"id"}, []string{"name", "port"}, 1, "Old", 9000),
				tx.Upsert(ctx, "realmlist", []string{"id"}, []string{"name"}, 1, "New"))
		}))
		var name string
		var port int
		must(t, db.QueryRow(ctx, "SELECT name, port FROM realmlist").Scan(&name, &port))
		if name != "New" || port != 9000 {
			t.Errorf("got %s on port %d", name, port)
		}
		result, err := db.Exec(ctx, "UPDATE realmlist SET port = 9000")
		must(t, err)
		if n, _ := result.RowsAffected(); n != 1 {
			t.Errorf("an UPDATE that changed nothing matched %d rows", n)
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	for _, engine := range []store.Engine{store.SQLite, store.MySQL} {
		for _, callers := range []int{1, 32} {
			b.Run(fmt.Sprintf("%s/%d", engine, callers), func(b *testing.B) {
				db := storetest.Open(b, engine, store.Realmd)
				var next atomic.Int64
				outcomes := make(chan error)
				b.ResetTimer()
				for range callers {
					go func() {
						var err error
						for n := next.Add(1); n <= int64(b.N) && err == nil; n = next.Add(1) {
							err = writeAccount(b.Context(), db, fmt.Sprint("A", n))
						}
						outcomes <- err
					}()
				}
				for range callers {
					must(b, <-outcomes)
				}
			})
		}
	}
}

func TestEmojiForOneOfVMaNGOSTablesGetsAdvice(t *testing.T) {
	db := storetest.Open(t, store.MySQL, store.Realmd)
	_, err := db.Exec(t.Context(), "ALTER TABLE account CONVERT TO CHARACTER SET utf8mb3")
	must(t, err)
	_, err = db.Exec(t.Context(), "INSERT INTO account (username) VALUES (?)", "😀")
	wantError(t, err, store.ErrCharacter)
	_, err = store.Select[int](t.Context(), db, "SELECT id FROM account WHERE username LIKE ?", "😀")
	wantError(t, err, store.ErrCharacter)
}
