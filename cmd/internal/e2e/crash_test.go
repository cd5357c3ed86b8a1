package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

const concurrentCallers = 32

// createUntilKilled has many callers create accounts, kills the server on a given reply, and returns
// the names of all the accounts that it acknowledged.
func createUntilKilled(server *realmtest.Process, round, fatalReply int) (acknowledged []string) {
	var (
		callers sync.WaitGroup
		mu      sync.Mutex
		site    = server.SOAP()
	)
	for caller := range concurrentCallers {
		callers.Go(func() {
			for n := 0; ; n++ {
				name := fmt.Sprintf("R%dC%dN%d", round, caller, n)
				reply, err := site.Call("account create " + name + " " + realmtest.Password)
				if err != nil {
					return
				}
				if reply.Failed {
					server.T.Errorf("%s: %s", name, reply.Text)
					return
				}
				mu.Lock()
				acknowledged = append(acknowledged, name)
				fatal := len(acknowledged) == fatalReply
				mu.Unlock()
				if fatal {
					server.Kill()
				}
			}
		})
	}
	callers.Wait()
	if len(acknowledged) < fatalReply {
		server.T.Fatalf("round %d: the server stopped answering before it was killed", round)
	}
	return acknowledged
}

func namesIn(t *testing.T, db *store.DB, query string, args ...any) map[string]int {
	t.Helper()
	names, err := store.Select[string](t.Context(), db, query, args...)
	if err != nil {
		t.Fatal(err)
	}
	counts := make(map[string]int)
	for _, name := range names {
		counts[name]++
	}
	return counts
}

func TestKillsLoseNoAcknowledgedAccount(t *testing.T) {
	rounds := 3
	if testenv.Long() {
		rounds = 100
	}
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		server, dice := realmtest.NewProcess(t, realmtest.On(engine)), rand.New(rand.NewPCG(1, 2))
		var acknowledged []string
		server.Start()
		for round := range rounds {
			acknowledged = append(acknowledged, createUntilKilled(server, round, 1+dice.IntN(3*concurrentCallers))...)
			server.Start()
			server.SOAP().Run("audit verify")
		}
		server.Kill()

		const entries = "SELECT UPPER(target) FROM admin_audit WHERE command = 'account create' AND outcome = ?"
		logs := server.Database(store.Logs)
		stored := namesIn(t, server.Database(store.Realmd), "SELECT username FROM account")
		done, cut := namesIn(t, logs, entries, audit.OK), namesIn(t, logs, entries, audit.Interrupted)
		for _, name := range acknowledged {
			if stored[name] != 1 || done[name] != 1 {
				t.Errorf("%s was acknowledged, and has %d rows and %d entries", name, stored[name], done[name])
			}
		}
		for name := range stored {
			if strings.HasPrefix(name, "R") && done[name]+cut[name] != 1 {
				t.Errorf("%s exists, with %d finished and %d interrupted entries", name, done[name], cut[name])
			}
		}
		t.Logf("%d kills: %d accounts acknowledged, %d stored, %d calls interrupted", rounds, len(acknowledged), len(stored)-1, len(cut))
	})
}
