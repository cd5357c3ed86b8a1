package gm_test

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

var (
	killRounds  = flag.Int("kills", 5, "rounds of TestKillsLoseNothingAcknowledged")
	victimDir   = flag.String("victim", "", "data folder of the process that is to be killed")
	victimRound = flag.Int("round", 0, "which of those processes this is")
)

const (
	victimCallers = 32
	victimOrders  = 6 // for each caller
)

func planeIn(t *testing.T, dir string) *admintest.Plane {
	databases := map[store.Kind]*store.DB{}
	for _, kind := range []store.Kind{store.Realmd, store.Logs} {
		databases[kind] = storetest.Connect(t, kind, store.Options{DataDir: dir})
	}
	return admintest.On(t, dir, databases, declareWithoutGame)
}

// createOnce creates an account, with its name as the idempotency key.
func createOnce(p *admintest.Plane, round, caller, order int) (name string, reply admintest.Reply) {
	name = fmt.Sprintf("R%dC%dN%d", round, caller, order)
	return name, p.Do(command.Request{Door: command.SOAP, Caller: command.Operator(), Line: "account create " + name + " pw", IdempotencyKey: name})
}

// beVictim creates accounts and prints each that is acknowledged, and then waits to be killed.
func beVictim(t *testing.T) {
	p := planeIn(t, *victimDir)
	for caller := range victimCallers {
		go func() {
			for order := range victimOrders {
				name, reply := createOnce(p, *victimRound, caller, order)
				fmt.Println(name, reply.Failure == nil)
				p.Console("account")
			}
		}()
	}
	_, _ = os.Stdin.Read(make([]byte, 1))
}

// killVictim returns the names that were acknowledged, which are at least as many as asked for.
func killVictim(t *testing.T, dir string, round, after int) (names []string) {
	victim := exec.Command(os.Args[0], "-test.run=^TestKillsLoseNothingAcknowledged$", "-victim="+dir, fmt.Sprint("-round=", round))
	sure(victim.StdinPipe())
	output := bufio.NewScanner(sure(victim.StdoutPipe()))
	sure(0, victim.Start())
	for output.Scan() {
		name, ok := strings.CutSuffix(output.Text(), " true")
		if !ok {
			t.Errorf("the victim says: %s", output.Text())
		}
		if names = append(names, name); len(names) == after {
			sure(0, victim.Process.Kill())
		}
	}
	_ = victim.Wait() // it was killed
	return names
}

func TestKillsLoseNothingAcknowledged(t *testing.T) {
	if *victimDir != "" {
		beVictim(t)
		return
	}
	t.Parallel()
	dir, dice := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	storetest.Lay(t, dir, store.Realmd, store.Logs)
	var acknowledged []string
	for round := range *killRounds {
		acknowledged = append(acknowledged, killVictim(t, dir, round, 1+dice.IntN(victimCallers*victimOrders/2))...)
	}
	p := planeIn(t, dir)
	p.Console("audit verify").OK("intact")
	for _, name := range acknowledged {
		sure(p.Accounts.Find(t.Context(), account.Name(name)))
		admintest.Equal(t, "entries of "+name, len(p.Entries(audit.Filter{Target: name, Outcome: audit.OK})), 1)
	}
	cutOff := p.Entries(audit.Filter{Outcome: audit.Interrupted, Limit: audit.MaxLimit})
	t.Logf("%d acknowledged; retrying %d that were interrupted", len(acknowledged), len(cutOff))
	for _, entry := range cutOff { // a second effect would be refused as a name that is taken
		var round, caller, order int
		sure(fmt.Sscanf(entry.Target, "R%dC%dN%d", &round, &caller, &order))
		name, reply := createOnce(p, round, caller, order)
		reply.OK()
		sure(p.Accounts.Find(t.Context(), account.Name(name)))
	}
}
