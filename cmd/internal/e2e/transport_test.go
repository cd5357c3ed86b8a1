package e2e

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// TestGettingAboutTheFullWorld shares one realm between all that needs the real ground, ways and objects.
func TestGettingAboutTheFullWorld(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	realm.Subtest("timetables", tryTimetables)
	realm.Subtest("a voyage", tryVoyage)
	realm.Subtest("a lift", tryLift)
	realm.Subtest("gameobject", playObjects)
	realm.Subtest("drowning, fatigue and lava", tryHazards)
	realm.Subtest("a corpse in a dungeon", tryDungeonCorpse)
	realm.Subtest("dual wield", tryDualWield)
	realm.Subtest("the bot reaches level 3", func(realm *realmtest.Realm) { playBot(realm, 3) })
}

// carrierUpdates returns the blocks of each update that showed transports to a client, or hid them.
func carrierUpdates(t *testing.T, scene realmtest.Scene, who string) (updates [][]packet.Block) {
	for _, line := range scene {
		if line.Who == who && strings.HasSuffix(line.Name, "UPDATE_OBJECT") {
			if update := realmtest.Decode(t, line).(*packet.UpdateObject); update.HasTransport {
				updates = append(updates, update.Blocks)
			}
		}
	}
	return updates
}

// compareCarriers checks the transports of a login against the recorded ones, which were sent at another time.
func compareCarriers(realm *realmtest.Realm, ours, recorded realmtest.Scene) {
	t := realm.T
	got, want := carrierUpdates(t, ours, "Alice")[0], carrierUpdates(t, recorded, "Alice")[0]
	for guid := range createdIn(t, ours.Before("SMSG_INIT_WORLD_STATES").From("SMSG_COMPRESSED_UPDATE_OBJECT")[:1]) {
		if guid.High() != packet.HighTransport && guid.High() != packet.HighMovingTransport {
			t.Errorf("%v comes in the first update, which is for transports", guid)
		}
	}
	if len(got) != len(want) {
		t.Errorf("%d transports are sent, not %d", len(got), len(want))
	}
	for _, w := range want {
		at := slices.IndexFunc(got, func(b packet.Block) bool { return b.GUID == w.GUID })
		if at < 0 {
			t.Errorf("transport %v is not sent", w.GUID)
			continue
		}
		g, differences := got[at].Movement, differingFields(got[at], w, func(field.Index) bool { return false })
		if len(differences) > 0 || g.Flags != w.Movement.Flags || world.FromWire(g.Info.Position).Distance(world.FromWire(w.Movement.Info.Position)) > 0.01 {
			t.Errorf("transport %v differs: %v; %+v", w.GUID, differences, g)
		}
	}
}

func tryTimetables(realm *realmtest.Realm) {
	t, carriers := realm.T, realm.World.Content().CarriersByID
	// The recordings give each ship's map and heading at many moments, as VMaNGOS has them.
	sightings, worst := 0, 0.0
	for _, scene := range []string{"first_login_human", "first_login_orc", "gameobject", "teleport", "taxi", "quest", "mail", "party", "vendor", "guild"} {
		recorded := realmtest.Recorded(t, scene)
		for _, b := range slices.Concat(carrierUpdates(t, recorded, recorded[0].Who)...) {
			if b.GUID.High() == packet.HighMovingTransport {
				off := math.Abs(math.Remainder(float64(carriers[b.GUID.Low()].At(b.Movement.PathProgress).O-b.Movement.Info.Position.Facing), 2*math.Pi))
				if sightings, worst = sightings+1, max(worst, off); off > 0.02 {
					t.Errorf("%s: ship %d heads %.3f radians off at %d ms", scene, b.GUID.Low(), off, b.Movement.PathProgress)
				}
			}
		}
	}
	if t.Logf("%d sightings, at worst %.4f radians off", sightings, worst); sightings < 40 {
		t.Errorf("only %d ships were sighted", sightings)
	}
	for _, c := range carriers {
		if c.Shaft == nil && (c.Voyage.Length()-time.Duration(c.Period)*time.Millisecond).Abs() > 5*time.Second {
			t.Errorf("%s takes %v, and on the client %d ms", c.Template.Name, c.Voyage.Length(), c.Period)
		}
	}
	const tram = 18802
	southmost := carriers[tram].Shaft.Location
	for millis := uint32(0); millis < carriers[tram].Period; millis += 1000 {
		if at := carriers[tram].At(millis); at.Y < southmost.Y {
			southmost = at
		}
	}
	if !southmost.Near(content.Position{X: -45, Y: 0}, 30) {
		t.Errorf("the tram from Stormwind gets as far as %v", southmost)
	}
}

func realLocation(p *realmtest.Player) (at content.Location) {
	p.Stage(func(_ *world.Tx, p *world.Player) { at = p.Location() })
	return at
}

var onDeck = packet.Position{X: 2, Y: 1, Z: 6}

// stepAboard has a player step onto a carrier, wherever that is.
func stepAboard(p *realmtest.Player, c *content.Carrier) {
	deck := c.At(p.Realm.World.Millis()).Outward(world.FromWire(onDeck))
	p.Do(&packet.Move{Op: packet.MsgMoveHeartbeat, Info: packet.MoveInfo{
		Flags: packet.MoveOnTransport, Position: world.Wire(deck), Transport: world.CarrierGUID(c), TransportOffset: onDeck,
	}})
}

func expectAboard(p *realmtest.Player, c *content.Carrier) {
	p.Realm.T.Helper()
	const halfASecond = 25 // yards, with the length of the deck
	at, want := realLocation(p), c.At(p.Realm.World.Millis())
	if self := p.Self(); at.Map != want.Map || p.Map() != want.Map || at.Distance(want.Position) > halfASecond ||
		self.Carrier != world.CarrierGUID(c) || self.Berth != onDeck || seen(p, self.Carrier).GUID == 0 {
		p.Realm.T.Fatalf("%s is at %v on %v, and the carrier at %v", p.Name, at, self.Carrier, want)
	}
}

func tryVoyage(realm *realmtest.Realm) {
	const ratchetToBootyBay = 20808
	t, ship := realm.T, realm.World.Content().CarriersByID[ratchetToBootyBay]
	where := func() content.Location { return ship.At(realm.World.Millis()) }
	for where().Map != 0 || where() != ship.At(realm.World.Millis()+5000) { // until it lies at Booty Bay
		realm.Clock.Advance(time.Second)
	}
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	if stepAboard(ann, ship); ann.Self().Carrier != 0 || realLocation(ann).Distance(northshire.Position) > 1 {
		t.Error("she has boarded from Northshire")
	}
	realm.Run("character level Ann 60")
	ann.GoTo(where())
	stepAboard(ann, ship)
	start, shown := len(realm.Scene()), ann.Mark()
	ann.Do(&packet.MoveTimeSkipped{Mover: ann.GUID, Skipped: 300})
	if again := client.Received(ann.Client, shown, func(u *packet.UpdateObject) bool { return u.HasTransport }); len(again) != 2 {
		t.Errorf("a client that stalls on boarding gets %d updates of its ship", len(again))
	}
	for where().Map == 0 {
		expectAboard(ann, ship)
		pass(ann, 10*time.Second)
	}
	pass(ann, time.Second)
	realmtest.Expect(ann, func(p *packet.TransferPending) bool {
		return *p == packet.TransferPending{Map: 1, Transport: ratchetToBootyBay}
	})
	realmtest.Expect(ann, func(p *packet.NewWorld) bool { return p.Position == onDeck })
	expectAboard(ann, ship)
	updates := carrierUpdates(t, realm.Scene()[start:].From("SMSG_NEW_WORLD"), "Ann")
	if own := updates[1]; own[0].GUID != world.CarrierGUID(ship) || own[len(own)-1].GUID != ann.GUID {
		t.Errorf("she comes in an update that starts with %v", own[0].GUID)
	}
	if seen(bob, world.CarrierGUID(ship)).GUID != 0 {
		t.Error("those who stay behind still have the ship")
	}

	ann.Quit()
	if stored := realmtest.Stored[uint32](realm, store.Characters, `SELECT transport_guid FROM characters WHERE name = 'Ann'`); stored != ratchetToBootyBay {
		t.Errorf("she is stored on transport %d", stored)
	}
	for where().Map == 1 {
		pass(bob, 10*time.Second)
	}
	if seen(bob, world.CarrierGUID(ship)).GUID == 0 {
		t.Error("the ship comes back unseen")
	}
	ann = realm.Player("Ann")
	realmtest.Expect(ann, func(p *packet.LoginVerifyWorld) bool { return *p == packet.LoginVerifyWorld{Position: onDeck} })
	expectAboard(ann, ship)

	overboard := world.Wire(where().Ahead(0, 40))
	ann.Do(&packet.Move{Op: packet.MsgMoveStartSwim, Info: packet.MoveInfo{Position: overboard}})
	if pass(ann, 5*time.Second); world.Wire(realLocation(ann).Position) != overboard {
		t.Errorf("she jumps off at %v and is at %v", overboard, realLocation(ann))
	}
	ann.Quit()
	bob.Quit()
}

func tryLift(realm *realmtest.Realm) {
	const undervator = 44892
	lift, uma := realm.World.Content().CarriersByID[undervator], realm.Player("Uma", realmtest.As(content.Undead, content.Warrior))
	uma.GoTo(lift.At(realm.World.Millis()))
	stepAboard(uma, lift)
	var heights []float32
	for range lift.Period/1000 + 1 {
		pass(uma, time.Second)
		expectAboard(uma, lift)
		heights = append(heights, realLocation(uma).Z-onDeck.Z)
	}
	// Its doors stand at these heights.
	if low, high := slices.Min(heights), slices.Max(heights); math.Abs(float64(low+40.7)) > 1 || math.Abs(float64(high-55.4)) > 1 {
		realm.T.Errorf("it runs between %.1f and %.1f", low, high)
	}
	uma.Quit()
	realm.Run("tele name Uma Stormwind")
	if uma = realm.Player("Uma"); uma.Self().Carrier != 0 {
		realm.T.Error("she is sent elsewhere while away, and is still on the lift")
	}
	uma.Quit()
}
