package e2e

import (
	"fmt"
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
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/world"
)

const koboldVermin, defiasThug, spiritHealer = 6, 38, 6491

// TestCombatOnTheFullWorld plays the recorded fights and deaths. Dice and timing differ, so it compares
// the order in which kinds of packet come.
func TestCombatOnTheFullWorld(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	for _, part := range []struct {
		name string
		play func(*realmtest.Realm)
	}{
		{"melee_kill_loot", playKill}, {"aggro_chase_evade", playChase}, {"spirit_healer and death", playDeaths},
		{"rates", tryRates}, {"containers", tryContainers}, {"through the abbey's door", tryTheDoor}, {"patrols", tryPatrols},
	} {
		realm.Subtest(part.name, part.play)
	}
}

// kindsAmong lists, in the order of their first coming, the kinds of packet in a scene whose names hold one of some words.
func kindsAmong(scene realmtest.Scene, who string, words ...string) (kinds []string) {
	for _, name := range scene.Received(who) {
		if !slices.Contains(kinds, name) && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) }) {
			kinds = append(kinds, name)
		}
	}
	return kinds
}

func expectKinds(p *realmtest.Player, start int, recorded realmtest.Scene, words ...string) {
	p.Realm.T.Helper()
	p.Do()
	if got, want := kindsAmong(p.Realm.Scene()[start:], p.Name, words...), kindsAmong(recorded, p.Name, words...); len(want) == 0 || !slices.Equal(got, want) {
		p.Realm.T.Errorf("%s got\n  %v\nand from VMaNGOS\n  %v", p.Name, got, want)
	}
}

func at(mapID uint32, x, y, z float32) content.Location {
	return content.Location{Map: mapID, Position: content.Position{X: x, Y: y, Z: z}}
}

func nearestOf(p *realmtest.Player, entry uint32) packet.GUID {
	return realmtest.Nearest(p.Client, func(o client.Object) bool { return o.Type == field.TypeUnit && o.Entry() == entry })
}

func playKill(realm *realmtest.Realm) {
	carl := realm.Player("Carl")
	carl.GoTo(at(0, -8783, -161.5, 83))
	kobold, start := nearestOf(carl, koboldVermin), len(realm.Scene())
	goToCreature(carl, kobold)
	carl.Do(&packet.StartAttack{Victim: kobold})
	passUntil(carl, "the kobold is dead", func() bool { face(carl, kobold); return health(seen(carl, kobold)) == 0 })
	carl.Do(&packet.OpenLoot{Source: kobold}, &packet.TakeLootMoney{}, &packet.ReleaseLoot{Source: kobold})
	expectKinds(carl, start, realmtest.Recorded(realm.T, "melee_kill_loot").From("CMSG_ATTACKSWING").Before("CMSG_LOOT_RELEASE"),
		"ATTACKST", "ATTACKER", "REACTION", "KILL", "XPGAIN", "LOOT_RESPONSE", "CLEAR_MONEY")
	if money := carl.Self().Uint32(field.PlayerCoinage); money < 1 || money > realm.World.Content().CreatureTemplates[koboldVermin].MostMoney {
		realm.T.Errorf("the kobold had %d copper", money)
	}
	carl.Quit()
}

// run takes a player along the ground to a place, seven yards a second.
func run(p *realmtest.Player, to content.Location) {
	for from := world.FromWire(p.Self().Position); from.Distance(to.Position) > 0.01; {
		share := min(7/from.Distance(to.Position), 1)
		from = content.Position{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share, Z: from.Z + (to.Z-from.Z)*share, O: from.Bearing(to.Position)}
		p.Do(&packet.Move{Op: packet.MsgMoveHeartbeat, Info: packet.MoveInfo{Position: world.Wire(from)}})
		pass(p, time.Second)
	}
}

func playChase(realm *realmtest.Realm) {
	carl := realm.Player("Carl")
	realm.Run("character level Carl 10") // for the health
	carl.GoTo(at(0, -8994.6, -275, 74))
	start := len(realm.Scene())
	run(carl, at(0, -9027.79, -294.13, 75.22))
	pass(carl, 4*time.Second)
	thugs := client.Received[*packet.Reaction](carl.Client, 0)
	if len(thugs) < 2 || !fighting(carl.Self()) {
		realm.T.Fatalf("%d thugs attack", len(thugs))
	}
	run(carl, at(0, -8965, -150, 81))
	passUntil(carl, "the thugs give up", func() bool { return !fighting(carl.Self()) })
	expectKinds(carl, start, realmtest.Recorded(realm.T, "aggro_chase_evade"), "ATTACKST", "ATTACKER", "REACTION", "RUN_MODE")
	pass(carl, 30*time.Second)
	carl.Stage(func(tx *world.Tx, _ *world.Player) {
		for _, thug := range thugs {
			if c := tx.Object(thug.Creature).AsCreature(); c.Template.ID == defiasThug && (c.Mind.Evading || c.Position().Distance(c.Spawn.Position) > 30) {
				realm.T.Errorf("%v is at %v, and belongs at %v", c.GUID, c.Position(), c.Spawn.Position)
			}
		}
	})
	carl.Quit()
}

func playDeaths(realm *realmtest.Realm) {
	words := []string{"FORCE_", "MOVE_WATER", "MOVE_LAND", "RECLAIM", "TELEPORT_ACK", "GOSSIP", "HEALER", "CORPSE_QUERY"}
	t, zula := realm.T, realm.Player("Zula", realmtest.As(content.Troll, content.Priest))
	recorded := realmtest.Recorded(t, "spirit_healer").From("CMSG_SET_SELECTION")
	zula.GoTo(at(1, -679.16, -4317.54, 47.15))
	start := len(realm.Scene())
	realm.Run("on Zula die")
	zula.Do(&packet.ReleaseSpirit{})
	zula.Do()
	yard := realmtest.Decode(t, recorded.From("MSG_MOVE_TELEPORT_ACK")[0]).(*packet.Teleport).Info.Position
	if got := zula.Self().Position; got != yard {
		t.Errorf("the graveyard is at %v, not %v", got, yard)
	}
	healer := nearestOf(zula, spiritHealer)
	goToCreature(zula, healer)
	zula.Do(&packet.GossipHello{Speaker: healer}, &packet.GossipSelect{Speaker: healer}, &packet.AcceptHealer{Healer: healer})
	expectKinds(zula, start, recorded, words...)
	if mace := shownAt(zula, own(world.SlotMainHand)); isGhost(zula.Self()) || mace.Uint32(field.ItemDurability) != 15 || seen(zula, healer).GUID != 0 {
		t.Errorf("her mace has %d durability, or she is still among the dead", mace.Uint32(field.ItemDurability))
	}

	recorded = realmtest.Recorded(t, "death").From("SMSG_FORCE_MOVE_ROOT").Before("CMSG_RECLAIM_CORPSE")
	lair := at(1, -153.77, -3908.99, 45.88)
	zula.GoTo(lair)
	start = len(realm.Scene())
	passUntil(zula, "she is dead", func() bool { return health(zula.Self()) == 0 })
	start += len(realm.Scene()[start:].Before("SMSG_FORCE_MOVE_ROOT")) // she may have been dazed first
	expectAnswer(zula, &packet.ReleaseSpirit{}, packet.ReclaimDelay{Millis: 60_000})
	expectAnswer(zula, &packet.CorpseQuery{}, *realmtest.Decode(t, recorded.From("MSG_CORPSE_QUERY")[1]).(*packet.CorpseLocation))
	expectKinds(zula, start, recorded, append(words, "DURABILITY")...)
	pass(zula, time.Minute)
	if zula.Do(&packet.ReclaimCorpse{}); !isGhost(zula.Self()) {
		t.Error("she came back to life at the graveyard")
	}
	zula.GoTo(lair)
	if zula.Do(&packet.ReclaimCorpse{}); isGhost(zula.Self()) {
		t.Error("she is still a ghost at her corpse")
	}
	zula.Quit()
}

func tryRates(realm *realmtest.Realm) {
	const rolls = 100_000
	t, dan := realm.T, realm.Player("Dan")
	expect := func(what string, count int, percent float64) {
		// Four standard deviations.
		if got := float64(count) * 100 / rolls; math.Abs(got-percent) > 4*math.Sqrt(percent*(100-percent)/rolls)+1e-9 {
			t.Errorf("%s came up %.3f%%, not %.3f%%", what, got, percent)
		}
	}
	kobold := visit(dan, koboldVermin)
	dan.Stage(func(tx *world.Tx, p *world.Player) {
		c := tx.Object(kobold).AsCreature()
		counts := make(map[packet.SwingFlags]int)
		for range rolls {
			blow, _ := combat.Roll(tx, &p.Unit, &c.Unit, false)
			counts[blow.Flags&^packet.SwingAffects]++
		}
		// Its defence, less a new warrior's skill. A human's five more with swords do not count above the level's cap.
		gap, capped := float64(5*c.Level())-6, float64(5*c.Level())-5
		expect("a miss", counts[packet.SwingMissed], (5+gap/10)*float64(c.Level())/10)
		expect("a glancing blow", counts[packet.SwingGlancing], 10+2*capped)
		expect("a crit", counts[packet.SwingCritical], float64(p.Float(field.PlayerCritPercentage))-capped/5)

		const baron, hammersmith = 10440, 11120 // whose tables refer to others, with groups
		for _, id := range []uint32{defiasThug, baron, hammersmith} {
			table, drops, want := tx.Content().CreatureLoot[id], make(map[uint32]int), make(map[uint32]float64)
			for range rolls {
				for _, it := range loot.Roll(tx, p, &c.Object, table, loot.Purse{}).Items {
					drops[it.Template.ID]++
				}
			}
			if addChances(tx.Content(), table, 1, want); len(want) < 10 {
				t.Errorf("table %d has only %d items", id, len(want))
			}
			for entry, percent := range want {
				expect(fmt.Sprint("item ", entry, " of table ", id), drops[entry], percent)
			}
		}
	})
	dan.Quit()
}

// addChances works out from a table, with no dice, the chance in per cent of each of its items.
func addChances(catalog *content.Catalog, table *content.LootTable, share float64, chances map[uint32]float64) {
	for _, d := range table.Singles {
		if d.Item == nil {
			addChances(catalog, catalog.SharedLoot[uint32(-d.Least)], share*float64(d.Chance)/100*float64(d.Most), chances)
		} else if d.Condition == 0 {
			chances[d.Entry] += share * max(float64(d.Chance), 0)
		}
	}
	for _, group := range table.Groups {
		rest, equals := 100.0, 0.0
		for _, d := range group {
			if rest -= math.Abs(float64(d.Chance)); d.Chance == 0 {
				equals++
			}
		}
		for _, d := range group {
			if chances[d.Entry] += share * max(float64(d.Chance), 0); d.Chance == 0 {
				chances[d.Entry] += share * rest / equals
			}
		}
	}
}

func tryContainers(realm *realmtest.Realm) {
	const clam, clamMeat = 7973, 7974
	t, eve := realm.T, realm.Player("Eve")
	slot := give(eve, clam, 1)
	first := realmtest.Ask[*packet.LootWindow](eve, &packet.OpenItem{At: slot})[0]
	eve.Quit()
	eve = realm.Player("Eve")
	again := realmtest.Ask[*packet.LootWindow](eve, &packet.OpenItem{At: slot})[0]
	if len(first.Items) == 0 || len(again.Items) != len(first.Items) {
		t.Fatalf("the clam held %+v, and after a new login %+v", first.Items, again.Items)
	}
	for _, it := range again.Items {
		eve.Do(&packet.TakeLoot{Slot: it.Slot})
	}
	eve.Do(&packet.ReleaseLoot{Source: again.Source})
	eve.Quit()
	eve = realm.Player("Eve")
	eve.ExpectOwns(0, clam, 0)
	eve.ExpectOwns(0, clamMeat, 1)
	eve.Quit()
}

func tryTheDoor(realm *realmtest.Realm) {
	const youngWolf = 299
	t, fay := realm.T, realm.Player("Fay")
	inside := at(0, -8902.59, -162.6, 81.94)
	fay.GoTo(inside)
	wolf := nearestOf(fay, youngWolf)
	realm.Run("character level Fay 10")
	var walked []content.Position
	fay.Stage(func(tx *world.Tx, p *world.Player) { combat.Engage(tx, &p.Unit, tx.Object(wolf).AsUnit(), 1) })
	for arrived := false; !arrived; {
		if realm.Clock.Advance(200 * time.Millisecond); len(walked) > 300 {
			t.Fatalf("the wolf has not come; it is at %v", walked[len(walked)-1])
		}
		fay.Stage(func(tx *world.Tx, p *world.Player) {
			c := tx.Object(wolf).AsCreature()
			c.Mind.Tethered = tx.Now() // as if she kept shooting
			walked, arrived = append(walked, c.Position()), c.Path == nil && combat.InReach(&c.Unit, &p.Unit)
		})
	}
	fay.Stage(func(tx *world.Tx, _ *world.Player) {
		if ground := tx.Terrain(); ground.Indoors(0, walked[0].Point()) || !ground.Indoors(0, walked[len(walked)-1].Point()) || ground.InSight(0, walked[0].Point(), inside.Point()) {
			t.Errorf("the wolf went from %v to %v, which is not round a wall and into the abbey", walked[0], walked[len(walked)-1])
		}
		for i := range len(walked) - 1 {
			if !tx.Terrain().InSight(0, walked[i].Point(), walked[i+1].Point()) {
				t.Errorf("it went through a wall between %v and %v", walked[i], walked[i+1])
			}
		}
	})
	fay.Quit()
}

func tryPatrols(realm *realmtest.Realm) {
	gus := realm.Player("Gus")
	gus.GoTo(at(0, -9073.3, 427.18, 93.06))
	mark := gus.Mark()
	pass(gus, 20*time.Second)
	legs := 0
	for _, move := range client.Received[*packet.MonsterMove](gus.Client, mark) {
		spawn := realm.World.Content().CreatureSpawns[move.Mover.Low()]
		if spawn.Roaming != content.Patrols {
			continue
		}
		if legs++; !slices.ContainsFunc(realm.World.Content().PatrolOf(spawn), func(w content.Waypoint) bool { return world.Wire(w.Position).Point() == move.Points[0] }) {
			realm.T.Errorf("%v heads for %v, which is not on its route", move.Mover, move.Points[0])
		}
	}
	if legs == 0 {
		realm.T.Error("nobody at Stormwind's gate is on patrol")
	}
	gus.Quit()
}
