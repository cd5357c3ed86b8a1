package e2e

import (
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

const ragefireChasm = 389

// harmIn lets time pass, and returns the damage of each harm of a kind that came meanwhile.
func harmIn(p *realmtest.Player, d time.Duration, kind packet.Harm) (damage []uint32) {
	mark := p.Mark()
	pass(p, d)
	for _, harm := range client.Received[*packet.HarmLog](p.Client, mark) {
		if harm.Kind != kind {
			p.Realm.T.Errorf("%s suffers %+v", p.Name, harm)
		}
		damage = append(damage, harm.Damage)
	}
	return damage
}

// lavaInRagefire returns a place just under the surface of the lava.
func lavaInRagefire(realm *realmtest.Realm) content.Location {
	for i := range 100 * 100 {
		place := at(ragefireChasm, float32(i/100*5-450), float32(i%100*5-200), -20)
		if lava, found := realm.Terrain.Liquid(place.Map, place.Point()); found && lava.Kind&terrain.Magma != 0 && lava.Surface > lava.Bottom+1 {
			place.Z = lava.Surface - 0.5
			return place
		}
	}
	realm.T.Fatal("Ragefire Chasm has no lava")
	return content.Location{}
}

func tryHazards(realm *realmtest.Realm) {
	t, dan := realm.T, realm.Player("Dan")
	realm.Run("character level Dan 60")
	fifth := seen(dan, dan.GUID).Uint32(field.UnitMaxHealth) / 5
	for _, water := range []struct {
		at    content.Location
		gauge packet.Gauge
		harm  packet.Harm
	}{{at(0, -9480, -320, 52), packet.GaugeBreath, packet.HarmDrowning}, {at(1, -1560, -4720, -1), packet.GaugeFatigue, packet.HarmFatigue}} {
		dan.Drain()
		dan.GoTo(water.at)
		if early := harmIn(dan, 58*time.Second, water.harm); len(early) > 0 {
			t.Errorf("gauge %d: he is harmed within a minute", water.gauge)
		}
		if shown := realmtest.Expect[*packet.StartGauge](dan); *shown != (packet.StartGauge{Gauge: water.gauge, Left: 60_000, Whole: 60_000, Rate: -1}) {
			t.Errorf("he is shown %+v", shown)
		}
		if harm := harmIn(dan, 5*time.Second, water.harm); len(harm) == 0 || harm[0] < fifth || harm[0] >= fifth+60 {
			t.Errorf("gauge %d: he takes %v, and a fifth of his health is %d", water.gauge, harm, fifth)
		}
		dan.GoTo(northshire)
		pass(dan, 10*time.Second)
		realmtest.Expect(dan, func(g *packet.StartGauge) bool { return g.Rate == 10 })
		realmtest.Expect(dan, func(g *packet.StopGauge) bool { return g.Gauge == water.gauge })
	}

	dan.GoTo(lavaInRagefire(realm))
	if harm := harmIn(dan, 2*time.Second, packet.HarmLava); len(harm) == 0 || len(harm) > 2 || harm[0] < 605 || harm[0] > 610 {
		t.Errorf("lava burns for %v", harm)
	}
	if harmIn(dan, 20*time.Second, packet.HarmLava); health(dan.Self()) != 0 || len(harmIn(dan, 4*time.Second, packet.HarmLava)) > 0 {
		t.Errorf("he has %d health, or burns on after death", health(dan.Self()))
	}
	dan.Quit()
}

func tryDungeonCorpse(realm *realmtest.Realm) {
	gil := realm.Player("Gil", realmtest.As(content.Orc, content.Warrior))
	gil.GoTo(at(ragefireChasm, 3.8, -14.8, -17.8))
	realm.Run("on Gil die")
	gil.Do(&packet.ReleaseSpirit{})
	found := realmtest.Ask[*packet.CorpseLocation](gil, &packet.CorpseQuery{})[0]
	entrance := content.Position{X: found.Position.X, Y: found.Position.Y}
	if gil.Map() != 1 || found.Map != 1 || found.CorpseMap != ragefireChasm || !entrance.Near(content.Position{X: 1817, Y: -4423}, 1) {
		realm.T.Errorf("he is on map %d, and is sent to %+v", gil.Map(), found)
	}
	gil.Quit()
}

func tryDualWield(realm *realmtest.Realm) {
	const dualWield, wornDagger, daggers = 674, 2092, 173
	t, rae := realm.T, realm.Player("Rae", realmtest.As(content.Human, content.Rogue))
	realm.Run("character level Rae 10")
	rae.Endow(0, wornDagger, 1)
	rae.Stage(func(tx *world.Tx, p *world.Player) {
		skill.Learn(tx, p, dualWield)
		p.PutSkill(world.Skill{ID: daggers, Value: p.SkillCap(), Max: p.SkillCap()})
	})
	rae.Do(&packet.SwapOwnSlots{From: rae.StackOf(wornDagger).At.Slot, To: world.SlotOffHand})
	rae.GoTo(at(0, -8783, -161.5, 83))
	kobold := nearestOf(rae, koboldVermin)
	goToCreature(rae, kobold)
	rae.Stage(func(tx *world.Tx, _ *world.Player) {
		sturdy := tx.Object(kobold).AsUnit()
		sturdy.SetUint(field.UnitLevel, 10) // lower levels are hardly ever missed
		sturdy.SetUint(field.UnitMaxHealth, 1e6)
		sturdy.SetHealth(1e6)
		sturdy.SetFloat(field.UnitMinDamage, 0)
		sturdy.SetFloat(field.UnitMaxDamage, 0)
	})
	rae.Do(&packet.StartAttack{Victim: kobold})
	passUntil(rae, "they fight", func() bool { face(rae, kobold); return fighting(rae.Self()) })
	pass(rae, 2*time.Second)
	face(rae, kobold)
	mark := rae.Mark()
	pass(rae, 160*time.Second) // a hundred swings of each dagger
	var swings, hits, damage [2]float32
	for _, s := range client.Received(rae.Client, mark, func(s *packet.Swing) bool { return s.Attacker == rae.GUID }) {
		hand := min(s.Flags&packet.SwingOffHand, 1)
		if swings[hand]++; s.Damage > 0 {
			hits[hand], damage[hand] = hits[hand]+1, damage[hand]+float32(s.Damage)
		}
	}
	share, landed := damage[1]/hits[1]/(damage[0]/hits[0]), (hits[0]+hits[1])/(swings[0]+swings[1])
	// Two weapons miss 19 times in a hundred more often than one, and the second does half the damage.
	if swings != [2]float32{100, 100} || share < 0.4 || share > 0.6 || landed < 0.55 || landed > 0.8 {
		t.Errorf("her hands swing %v times and land %v, for %v", swings, hits, damage)
	}
	rae.Quit()
}
