package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func TestFromAWebSitesAccountToNorthshireAndBack(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.FullWorld())
		realm.SOAP().Run("account create Alice " + realmtest.Password)
		alice, bob := realm.Player("Alice"), realm.Player("Bob")

		const deputyWillem = 823
		described, err := alice.QueryCreature(realm.Context(), deputyWillem)
		realm.Must(err)
		if creatures := alice.Objects(field.TypeUnit); len(creatures) < 30 || described.Name != "Deputy Willem" ||
			!slices.ContainsFunc(creatures, func(o client.Object) bool { return o.Entry() == deputyWillem }) {
			t.Errorf("Alice sees %d creatures, and is told %+v", len(creatures), described)
		}
		object, err := alice.QueryGameObject(realm.Context(), alice.Objects(field.TypeGameObject)[0].Entry())
		if err != nil || object.Name == "" {
			t.Errorf("a game object is described as %+v, %v", object, err)
		}

		walk(bob, north(-7))
		say(bob, packet.ChatSay, "Hello, Alice")
		realmtest.Expect(alice, func(m *packet.MoveRelay) bool { return m.Op == packet.MsgMoveStop && m.Info.Position.X == north(-7).X })
		realmtest.Expect(alice, func(c *packet.Chat) bool { return c.Sender == bob.GUID && c.Text == "Hello, Alice" })

		walk(alice, north(-12))
		if reply := realm.RA().Run("kick Alice"); !strings.Contains(reply, "Player Alice kicked.") {
			t.Error(reply)
		}
		alice.ExpectDisconnect()
		realm.Restart()
		if at := realm.Player("Alice").Self().Position; at.Point() != north(-12) {
			t.Errorf("Alice came back at %+v", at)
		}
	})
}

func TestSeparateDaemonsSaveEveryoneOnASignal(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"SIGINT": syscall.SIGINT, "SIGTERM": syscall.SIGTERM} {
		t.Run(name, func(t *testing.T) {
			databases := realmtest.NewProcess(t, realmtest.On(store.MySQL))
			realmd, mangosd := databases.Daemon(app.Logon), databases.Daemon(app.World)
			realmd.Start()
			mangosd.Start()
			mangosd.SOAP().Run("account create Bob " + realmtest.Password)

			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			session, err := client.Logon(t.Context(), realmd.Address(app.LogonPort), "Bob", realmtest.Password, client.LogonOptions{})
			must(err)
			bob, err := client.Connect(t.Context(), session.Realms[0].Address, session, client.Options{})
			must(err)
			defer bob.Close()
			made, err := bob.Create(t.Context(), packet.CharCreate{Name: "Bob", Race: 1, Class: 1})
			must(err)
			must(bob.Enter(t.Context(), made.GUID))
			must(bob.WalkTo(north(5)))
			must(bob.Sync(t.Context()))

			mangosd.Signal(signal)
			if code := mangosd.Wait(); code != 0 {
				t.Errorf("mangosd exited with %d", code)
			}
			x, err := store.Get[float32](t.Context(), databases.Database(store.Characters), `SELECT position_x FROM characters WHERE online = 0`)
			if err != nil || x != north(5).X {
				t.Errorf("Bob was saved at %v, %v", x, err)
			}
			must(session.Reconnect(t.Context(), realmd.Address(app.LogonPort)))
			if session.Realms[0].Flags == 0 {
				t.Errorf("the realm is still listed as online: %+v", session.Realms[0])
			}
			if realmd.Signal(signal); realmd.Wait() != 0 {
				t.Error("realmd did not stop cleanly")
			}
		})
	}
}
