package e2e

import (
	"context"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

// tool runs castellan with a realm's settings and data folder, and demands an exit status and some words.
func tool(realm *realmtest.Realm, status int, args []string, words ...string) {
	realm.T.Helper()
	for _, setting := range realm.Overrides() {
		args = append(args, "--set", setting)
	}
	code, output := castellan(realm.T, realm.DataDir, args...)
	if code != status {
		realm.T.Fatalf("castellan %s ended with %d:\n%s", strings.Join(args[:2], " "), code, output)
	}
	expectInOrder(realm.T, output, words...)
}

func TestBackupUnderLoadRestoresWithOneOwnerForEachItem(t *testing.T) {
	if testenv.Race {
		t.Skip("a backup shares no memory with the server")
	}
	t.Parallel() // on MariaDB, the restored realm waits for the lease of the one that was backed up
	const backups, actionsBetween, dealerCount = 3, 60, 3
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		options := []realmtest.Option{realmtest.On(engine), realmtest.Set("MailDeliveryDelay=0")}
		live, folder := realmtest.Start(t, options...), t.TempDir()
		b := newBazaar(t, func() string { return live.Address(app.LogonPort) }, live.SOAP)
		before := takeStock(t, live.Databases[store.Characters]).total
		b.books = tally{}
		access, _ := loginPair(live)

		ctx, stop := context.WithCancel(live.Context())
		var dealers sync.WaitGroup
		var actions atomic.Int32
		for i := range uint64(dealerCount) {
			dealers.Go(func() {
				for d := (dealer{b, live.Context(), rand.New(rand.NewPCG(12, i))}); ctx.Err() == nil && d.act(); {
					actions.Add(1)
				}
			})
		}
		for range backups {
			due := actions.Load() + actionsBetween
			live.Eventually("the traders have dealt", func() bool { return actions.Load() >= due })
			tool(live, 0, []string{"db", "backup", folder}, "characters, logs, realmd, world", "realm-1.head", token.KeyFile, "realm-1.key")
		}
		stop()
		dealers.Wait()
		live.Must(b.failures())
		t.Logf("%d actions; acknowledged: %v", actions.Load(), b.done)
		after := takeStock(t, live.Databases[store.Characters]).total

		files, err := filepath.Glob(filepath.Join(folder, "*"))
		if err != nil || len(files) != backups {
			t.Fatal(files, err)
		}
		other := realmtest.Start(t, options...) // with databases and keys of its own
		for _, file := range files {
			other.Stop()
			tool(other, 0, []string{"db", "restore", "--discard", file}, "Restored")
			other.Restart()
			for entry, count := range takeStock(t, other.Databases[store.Characters]).total {
				if entry != coins && (count < before[entry] || count > after[entry]) { // only the shop adds any
					t.Errorf("there are %d of item %d, and the realm had %d to %d", count, entry, before[entry], after[entry])
				}
			}
			other.Run("audit verify")
			tryToken(other, access).Expect(http.StatusOK)
		}
		alice := other.Connect("Alice")
		other.Must(alice.Enter(other.Context(), b.traders[0].guid))
	})
}

func TestRestoreLosesNothingUnasked(t *testing.T) {
	realm := realmtest.Start(t)
	file := filepath.Join(t.TempDir(), "monday.zip")
	tool(realm, 0, []string{"db", "backup", file}, file)
	realm.Account("Later", 0)
	tool(realm, 1, []string{"db", "restore", "--force", file}, "another server is running", "stop it first")
	realm.Stop()
	tool(realm, 1, []string{"db", "restore", file}, "--force")
	tool(realm, 1, []string{"db", "restore", "--only", "charcters", file}, `"charcters" is not`)
	accounts := func() int {
		realm.Restart()
		defer realm.Stop()
		realm.Run("audit verify")
		return realmtest.Stored[int](realm, store.Realmd, `SELECT COUNT(*) FROM account`)
	}
	tool(realm, 0, []string{"db", "restore", "--force", "--only", "characters,logs", file}, "Restored characters, logs, audit/")
	expectValue(t, "accounts, which were left alone", accounts(), 2)
	tool(realm, 0, []string{"db", "restore", "--force", "--only", "realmd", file}, "Backed up realmd", "before-restore", "Restored realmd")
	expectValue(t, "accounts of the backup", accounts(), 1)

	realm.Must(os.WriteFile(store.Realmd.File(realm.DataDir), []byte(strings.Repeat("not a database ", 100)), 0o600))
	tool(realm, 1, []string{"db", "restore", "--force", file}, "so nothing was; --discard")
	kept, _ := filepath.Glob(filepath.Join(realm.DataDir, "backups", "before-restore-*.zip"))
	for _, undo := range kept {
		tool(realm, 0, []string{"db", "restore", "--discard", undo})
	}
	expectValue(t, "accounts after the restores were undone", accounts(), 2)
}
