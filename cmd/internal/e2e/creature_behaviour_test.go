package e2e

import (
	"slices"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// summonBeside puts a creature some yards south of a player, on the ground, until the test ends.
func summonBeside(t *testing.T, p *realmtest.Player, entry uint32, yards float32) (guid packet.GUID) {
	p.Stage(func(tx *world.Tx, player *world.Player) {
		at := player.Position()
		at.X -= yards
		at.Z, _ = tx.Terrain().Floor(tx.MapID(), at.Point().Raise(5))
		guid = spawn.Summon(tx, tx.Content().CreatureTemplates[entry], at, spawn.Terms{}).GUID
	})
	m := p.Realm.World.Map(p.Map())
	t.Cleanup(func() {
		m.Post(func(tx *world.Tx) {
			if c := tx.Object(guid).AsCreature(); c != nil {
				spawn.Despawn(tx, c, 0)
			}
		})
	})
	return guid
}

// woundTo has a player bring a creature down to a share of its health.
func woundTo(p *realmtest.Player, guid packet.GUID, percent uint32) {
	p.Stage(func(tx *world.Tx, player *world.Player) {
		u := tx.Object(guid).AsUnit()
		combat.Damage(tx, &player.Unit, u, u.Uint(field.UnitHealth)-u.Uint(field.UnitMaxHealth)*percent/100)
	})
}

func TestCreaturesOfTheFullWorld(t *testing.T) {
	const (
		koboldVermin, defiasThug, goldtooth, hogger = 6, 38, 327, 448
		northshireGuard, bloodsailRaider            = 1642, 1561
		bootyBay, bloodsail                         = 21, 87
	)
	realm := realmtest.Start(t, realmtest.FullWorld())
	ann, catalog := realm.Player("Ann", realmtest.Staff(account.GameMaster)), realm.World.Content()
	realm.Run("character level Ann 40")
	meadow := content.Location{Position: content.Position{X: -8975, Y: -132.5, Z: 84}}
	ann.GoTo(meadow)
	distance := func(guid packet.GUID) float32 { return meadow.Distance(creatureAt(ann, guid.Low())) }

	t.Run("a coward flees once, and comes back", func(t *testing.T) {
		coward := summonBeside(t, ann, goldtooth, 2)
		woundTo(ann, coward, 25)
		if pass(ann, 2*time.Second); ann.Hears("run away") || distance(coward) > 5 {
			t.Fatal("it flees too soon")
		}
		woundTo(ann, coward, 15)
		if pass(ann, 5*time.Second); distance(coward) < 8 || !fighting(ann.Self()) {
			t.Errorf("five seconds after its fright it is %g yards off", distance(coward))
		}
		pass(ann, 8*time.Second)
		emotes := slices.DeleteFunc(ann.Heard(), func(c *packet.Chat) bool { return c.Type != packet.ChatMonsterEmote })
		want := packet.Chat{Type: packet.ChatMonsterEmote, SenderName: "Goldtooth", Target: ann.GUID, Text: "%s attempts to run away in fear!"}
		if len(emotes) != 1 || *emotes[0] != want || distance(coward) > 5 {
			t.Errorf("it ends %g yards off, and she has seen %+v", distance(coward), emotes)
		}
	})

	t.Run("a call for help reaches comrades nearby", func(t *testing.T) {
		caller, near, far := summonBeside(t, ann, defiasThug, 7), summonBeside(t, ann, defiasThug, 15), summonBeside(t, ann, defiasThug, 23)
		stranger := summonBeside(t, ann, goldtooth, 9)
		woundTo(ann, caller, 90)
		if pass(ann, time.Second); fighting(seen(ann, near)) {
			t.Error("the help sets off at once")
		}
		if pass(ann, 4*time.Second); !fighting(seen(ann, near)) || fighting(seen(ann, far)) || fighting(seen(ann, stranger)) {
			t.Errorf("fighting: near %v, far %v, stranger %v", fighting(seen(ann, near)), fighting(seen(ann, far)), fighting(seen(ann, stranger)))
		}
	})

	t.Run("the faction says whether its members help", func(t *testing.T) {
		const helpfulNeutral, aloofHostile = 15, 14
		for faction, helps := range map[uint32]bool{helpfulNeutral: true, aloofHostile: false} {
			caller, other := summonBeside(t, ann, koboldVermin, 7), summonBeside(t, ann, koboldVermin, 12)
			ann.Stage(func(tx *world.Tx, _ *world.Player) {
				tx.Object(caller).SetUint(field.UnitFactionTemplate, faction)
				tx.Object(other).SetUint(field.UnitFactionTemplate, faction)
			})
			woundTo(ann, caller, 90)
			if pass(ann, 3*time.Second); fighting(seen(ann, other)) != helps {
				t.Errorf("in faction %d, helping is %v", faction, !helps)
			}
		}
	})

	t.Run("a guard kills what attacks a player, who gets no loot", func(t *testing.T) {
		guard := summonBeside(t, ann, northshireGuard, 20)
		post := creatureAt(ann, guard.Low())
		if pass(ann, 2*time.Second); fighting(seen(ann, guard)) {
			t.Fatal("it attacks a friend")
		}
		thug := summonBeside(t, ann, defiasThug, 2)
		passUntil(ann, "the thug is dead", func() bool { return health(seen(ann, thug)) == 0 })
		pass(ann, 5*time.Second)
		if fighting(ann.Self()) || seen(ann, thug).Uint32(field.UnitDynamicFlags)&sparkles != 0 || creatureAt(ann, guard.Low()) != post {
			t.Errorf("she has flags %#x, and the guard is at %v, not %v", ann.Self().Uint32(field.UnitFlags), creatureAt(ann, guard.Low()), post)
		}
	})

	t.Run("a guard kills an enemy player", func(t *testing.T) {
		summonBeside(t, ann, northshireGuard, 20)
		orc := realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
		orc.GoTo(meadow)
		passUntil(orc, "he is dead", func() bool { return health(orc.Self()) == 0 })
		orc.Quit()
	})

	t.Run("kills change reputation", func(t *testing.T) {
		standings := func() map[uint32]int32 {
			mark, got := ann.Mark(), make(map[uint32]int32)
			woundTo(ann, summonBeside(t, ann, bloodsailRaider, 2), 0)
			for _, p := range client.Received[*packet.SetFactionStanding](ann.Client, mark) {
				for _, s := range p.Standings {
					got[catalog.Reputations[s.Index].ID] = s.Standing
				}
			}
			return got
		}
		if got := standings(); got[bootyBay] != 6 || got[bloodsail] != -25 { // 5, and a tenth for a human's Diplomacy
			t.Errorf("a kill gives %v", got)
		}
		realm.Run("character level Ann 60")
		if got := standings(); got[bootyBay] != 7 || got[bloodsail] != -30 {
			t.Errorf("a grey kill, worth a fifth, brings it to %v", got)
		}
	})

	t.Run("no pool passes its limit, and one Hogger is there", func(t *testing.T) {
		ann.Stage(func(tx *world.Tx, _ *world.Player) {
			for _, pool := range catalog.PoolsByID {
				chosen := slices.DeleteFunc(slices.Clone(pool.Members), func(m content.PoolMember) bool { return !spawn.Chosen(tx, pool.ID, m) })
				if len(chosen) > int(pool.Limit) || pool.ID == catalog.PoolOf[content.SpawnID{GUID: 80731}] && len(chosen) != 1 {
					t.Errorf("pool %d has chosen %v", pool.ID, chosen)
				}
			}
		})
		ann.GoTo(content.Location{Position: content.Position{X: -10030, Y: 620, Z: 39}})
		if found := slices.DeleteFunc(ann.Objects(field.TypeUnit), func(o client.Object) bool { return o.Entry() != hogger }); len(found) != 1 {
			t.Errorf("she sees %d of him", len(found))
		}
	})

	t.Run("a patrol keeps its formation", func(t *testing.T) {
		const leader = 18377
		realm.Run("on Ann gm on")
		ann.GoTo(catalog.CreatureSpawns[leader].Location)
		var farthest float32
		for range 20 {
			pass(ann, 2*time.Second)
			at := creatureAt(ann, leader)
			farthest = max(farthest, at.Distance(catalog.CreatureSpawns[leader].Position))
			for _, m := range catalog.GroupOf[leader].Members {
				if gap := at.Distance(creatureAt(ann, m.GUID)); gap > m.Yards+4 {
					t.Fatalf("member %d is %g yards from its leader", m.GUID, gap)
				}
			}
		}
		if farthest < 20 {
			t.Errorf("the leader got %g yards", farthest)
		}
	})
}
