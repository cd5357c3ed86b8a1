package e2e

import (
	"errors"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
)

func TestAHundredPlayersOutlastMariaDBsAbsence(t *testing.T) {
	const players, absence = 100, 30 * time.Second
	testenv.MySQL(t) // which switches on the tests that need MariaDB; this one runs its own
	t.Parallel()
	db := realmtest.StartMariaDB(t)
	c := gather(t, players, "LoginDatabase.Info="+db.Info(store.Realmd), "CharacterDatabase.Info="+db.Info(store.Characters), "LogsDatabase.Info="+db.Info(store.Logs))
	c.SOAP().Run("account create Leaver " + realmtest.Password)
	leaver := arrive(t, c.Process, c.Process, "Leaver")
	if !c.goesWell() {
		t.Fatal("something was refused before the outage")
	}

	// The database goes while letters are being committed. Those whose commit it cuts off are answered when it is back.
	busy := make(chan struct{})
	go func() {
		defer close(busy)
		for c.goesWell() {
		}
	}()
	defer func() { <-busy }()
	time.Sleep(20 * time.Millisecond)
	db.Stop()
	stopped := time.Now()

	demand(t, errors.Join(leaver.play(t.Context()), leaver.Close()))
	_, err := client.Logon(t.Context(), c.Address(app.LogonPort), "Leaver", realmtest.Password, client.LogonOptions{})
	if refusal, ok := errors.AsType[*client.LogonError](err); !ok || refusal.Result != logon.Busy {
		t.Errorf("a logon during the outage: %v", err)
	}
	for time.Since(stopped) < absence {
		time.Sleep(absence / 5)
		if accepted, refused := c.round(); accepted > 0 || refused == 0 {
			t.Errorf("%d were accepted during the outage, and %d refused", accepted, refused)
		}
	}
	db.Start()
	<-busy

	login := c.Database(store.Realmd)
	inTime(t, "the one who left is no longer online", func() bool {
		online, err := store.Get[int](t.Context(), login, "SELECT COUNT(*) FROM account WHERE online = 1")
		return err == nil && online == players
	})
	inTime(t, "the realm is listed as online", func() bool { return !listedTo(t, c.Process, "Leaver")[0].Offline() })
	if back := arrive(t, c.Process, c.Process, "Leaver"); back.at != leaver.at {
		t.Errorf("who left at %v during the outage came back at %v", leaver.at, back.at)
	}
	c.expectNothingLost()
}
