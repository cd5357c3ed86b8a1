package e2e

import (
	"math"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func TestTheClientsGMRequestsRunAsCommands(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t, realmtest.Untraced()) // the independent decoder lacks MSG_MOVE_TELEPORT_CHEAT
	gina, bob := realm.Player("Gina", realmtest.Staff(account.GameMaster)), realm.Player("Bob")
	expectPlace := func(p *realmtest.Player, mapID uint32, x float32) {
		t.Helper()
		if at := p.Self().Position; p.Map() != mapID || math.Abs(float64(at.X-x)) > 5 {
			t.Errorf("%s is at %v in map %d, not at %v in %d", p.Name, at, p.Map(), x, mapID)
		}
	}
	for _, c := range []struct {
		request packet.Packet
		mapID   uint32
		x       float32
	}{
		{&packet.WorldTeleport{Map: 1, X: -600, Y: -4200, Z: 40}, 1, -600},
		{&packet.SetRawPosition{Op: packet.CMsgMoveSetRawPosition, To: packet.Position{X: 100, Y: 1e-7}}, 1, 100},
		{&packet.SetRawPosition{Op: packet.MsgMoveTeleportCheat, To: packet.Position{X: 200}}, 1, 200},
		{&packet.WorldTeleport{X: float32(math.NaN())}, 1, 200},
		{&packet.TeleportToPlayer{Name: "Bob"}, 0, northshire.X},
	} {
		bob.Do(c.request)
		expectPlace(bob, 0, northshire.X)
		gina.Do(c.request)
		expectPlace(gina, c.mapID, c.x)
	}
	gina.Do(&packet.Whois{Name: "Bob"})
	bob.Do(&packet.Whois{Name: "Gina"})
	expectValue(t, "who learns of an account", [2]bool{gina.Hears("Account: BOB"), bob.Hears("GINA")}, [2]bool{true, false})
	expectValue(t, "Bob's valid requests, audited as denied", realmtest.Stored[int](realm, store.Logs, "SELECT COUNT(*) FROM admin_audit WHERE account = 'BOB' AND outcome = 'denied'"), 5)
}

func TestOthersSeeAMountRear(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	alice.Do(&packet.RearMount{}) // on foot
	alice.Stage(func(_ *world.Tx, p *world.Player) { p.SetUint(field.UnitMountDisplayID, 2404) })
	expectValue(t, "what the rider is told", len(realmtest.Ask[*packet.MountReared](alice, &packet.RearMount{})), 0)
	bob.Do()
	if got := client.Received[*packet.MountReared](bob.Client, 0); len(got) != 1 || got[0].Rider != alice.GUID {
		t.Errorf("Bob saw %+v", got)
	}
}

func TestAForcedMoveIsConfirmedOnlyOnce(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	alice.Stage(func(_ *world.Tx, p *world.Player) { move.KnockBack(p, 0, 10, 5) })
	ack := &packet.KnockBackAck{Mover: alice.GUID, Counter: latest[*packet.KnockBack](alice).Counter, Info: packet.MoveInfo{Position: alice.Self().Position}}
	alice.Do(&packet.RootAck{Op: packet.CMsgForceMoveRootAck, Mover: ack.Mover, Counter: ack.Counter, Info: ack.Info}, ack, ack)
	bob.Do()
	expectValue(t, "the flights and roots that Bob saw",
		[2]int{len(client.Received[*packet.KnockBackRelay](bob.Client, 0)), len(client.Received[*packet.MoveRelay](bob.Client, 0))}, [2]int{1, 0})
}
