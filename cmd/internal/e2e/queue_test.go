package e2e

import (
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

// queuer is a client at the realm's door, and the places that it is told. Place 0 is inside.
type queuer struct {
	realm  *realmtest.Realm
	name   string
	places chan uint32
}

func knock(realm *realmtest.Realm, name string) queuer {
	realm.Account(name, 0)
	q, ctx := queuer{realm, name, make(chan uint32, 16)}, realm.Context()
	session, err := client.Logon(ctx, realm.Address(app.LogonPort), name, realmtest.Password, client.LogonOptions{})
	realm.Must(err)
	go func() {
		// The server's stop ends the connection.
		_, _ = client.Connect(ctx, realm.Address(app.WorldPort), session, client.Options{OnPacket: func(p packet.Packet) {
			if verdict, ok := p.(*packet.AuthResponse); ok {
				q.places <- verdict.QueuePosition
			}
		}})
	}()
	return q
}

func (q queuer) isTold(want uint32) queuer {
	q.realm.T.Helper()
	select {
	case place := <-q.places:
		if place != want {
			q.realm.T.Fatalf("%s is told place %d, not %d", q.name, place, want)
		}
	case <-q.realm.Context().Done():
		q.realm.T.Fatalf("%s is not told place %d", q.name, want)
	}
	return q
}

func TestQueueKeepsItsOrderAndTheRealmListKnowsHowFull(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("PlayerLimit=2", "LoginQueue.GracePeriodSecs=60", "RealmZone=8"))
	population := func(want float32) {
		realm.Eventually("the population is right", func() bool {
			return realmtest.Stored[float32](realm, store.Realmd, "SELECT population FROM realmlist WHERE timezone = 8") == want
		})
	}
	alice := realm.Player("Alice")
	population(1)
	realm.Player("Bob")
	population(2)
	carl, _, eve := knock(realm, "Carl").isTold(1), knock(realm, "Dara").isTold(2), knock(realm, "Eve").isTold(3)

	// A client that has crashed and connects again keeps its seat, or its place.
	bob := realm.Player("Bob")
	dara := knock(realm, "Dara").isTold(2)

	alice.Quit()
	carl.isTold(0)
	dara.isTold(1)
	eve.isTold(2)
	alice = realm.Player("Alice") // within the grace period, and so over the limit
	bob.Quit()
	realm.Clock.Advance(time.Minute)
	late := knock(realm, "Bob").isTold(3)
	alice.Quit()
	dara.isTold(0)
	eve.isTold(1)
	late.isTold(2)

	realm.Run("server plimit 8")
	eve.isTold(0)
	late.isTold(0)
	population(1)
	realm.Clock.Advance(9 * time.Minute)
	if rows := realmtest.Stored[int](realm, store.Realmd, "SELECT COUNT(*) FROM uptime WHERE uptime = 600 AND onlineplayers = 4 AND maxplayers = 4"); rows != 1 {
		t.Errorf("%d rows of uptime describe this run", rows)
	}
}
