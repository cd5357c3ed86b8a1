package e2e

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// wounded leaves the character a point of health, and room for any healing.
func (b *bout) wounded() {
	b.boost(b.GUID, content.AuraHealth, 0, 20000)
	b.set(b.GUID, field.UnitHealth, 1)
}

func (b *bout) die() {
	b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) { combat.Damage(tx, foe, &p.Unit, dummyHealth) })
}

// empowered adds a trial of a spell's whole log, with 1000 spell power.
func (b *bout) empowered(t *testing.T, id uint32, want ...span) {
	t.Helper()
	s := b.Realm.World.Content().Spells[id]
	b.try(t, s.Name, func() {
		b.empower()
		if b.wounded(); s.Harmful() {
			b.cast(id)
		} else {
			b.castSelf(id)
		}
		b.wait(time.Duration(max(s.Duration, 0))*time.Millisecond + seconds)
		b.logs(id, want...)
	})
}

func priestTrials(t *testing.T, b *bout) {
	b.empowered(t, 10894, times(6, 142+167)...)
	b.empowered(t, 10947, span{508.2 + 429, 536.2 + 429})
	b.empowered(t, 10929, times(5, 162+200)...)
	b.empowered(t, 10917, span{828.8 + 429, 974.8 + 429})
	b.empowered(t, 18807, times(3, 142+150)...)
	b.empowered(t, 19305, slices.Concat(times(2, 104+167), times(2, 156+167), times(2, 208+167))...)
	b.try(t, "Power Word: Shield", func() {
		b.empower()
		b.castSelf(10901)
		b.lasts(b.GUID, 6788, 15)
		b.changes(b.GUID, field.UnitHealth, -(1200 - 942 - 100), func() { b.foeCasts(2136, b.GUID, 1200) })
		b.bears(b.GUID, 10901, false)
		b.wait(5 * seconds)
		b.refused(10901, b.GUID, packet.CastTargetAuraState)
	})
	b.try(t, "Holy Nova", func() {
		b.castSelf(27801)
		b.logs(27801, span{181, 209})
		b.logs(27805, span{302, 350})
	})
	b.try(t, "Vampiric Embrace", func() {
		b.cast(15286)
		b.cast(10894)
		b.wait(7 * seconds)
		b.logs(15290, times(2, 142*0.2)...)
	})
	b.try(t, "Shadowguard", func() {
		b.castSelf(19312)
		b.swing(b.foe, b.GUID)
		b.wait(seconds)
		b.logs(28382, just(116))
	})
	b.try(t, "Blessed Recovery and Touch of Weakness", func() {
		b.learn(27816)
		b.wounded()
		b.set(b.GUID, field.UnitHealth, 5000)
		b.on(b.foe, func(tx *world.Tx, u *world.Unit) { b.lend(tx, u, content.AuraCrit, 0, 300) })
		b.swing(b.foe, b.GUID)
		var blow uint32
		for _, swing := range client.Received[*packet.Swing](b.Client, b.mark) {
			blow = swing.Damage
		}
		b.wait(7 * seconds)
		b.logs(27818, times(3, float64(blow)/4/3)...)
		b.castSelf(2652)
		b.swing(b.foe, b.GUID)
		b.wait(seconds)
		b.logs(2943, just(8))
	})
	b.try(t, "Fear Ward", func() {
		b.castSelf(6346)
		b.foeCasts(2136, b.GUID)
		b.bears(b.GUID, 6346, true)
		b.foeCasts(5782, b.GUID)
		b.bears(b.GUID, 5782, false)
		b.bears(b.GUID, 6346, false)
	})
	b.try(t, "Spirit of Redemption", func() {
		b.learn(20711)
		b.die()
		b.lasts(b.GUID, 27827, 10)
		b.changes(b.GUID, manaField, 0, func() { b.castSelf(10929) })
		b.die()
		b.is("health as a spirit", b.get(b.GUID, field.UnitHealth), b.get(b.GUID, field.UnitMaxHealth))
		b.wait(11 * seconds)
		b.is("health", b.get(b.GUID, field.UnitHealth), 0)
	})
}

func shamanTrials(t *testing.T, b *bout) {
	b.empowered(t, 15208, span{428.6 + 857, 476.6 + 857})
	b.empowered(t, 10414, span{517 + 386, 545 + 386})
	b.empowered(t, 10473, span{492 + 386, 520 + 386})
	b.empowered(t, 29228, append(times(1, 292+214), times(4, 80+100)...)...)
	b.try(t, "Chain Lightning", func() {
		b.with(func(tx *world.Tx, p *world.Player, _ *world.Unit) {
			for _, yards := range []float32{8, 13, 18} {
				b.dummy(tx, p, yards)
			}
		})
		b.cast(10605)
		b.logs(10605, span{505.4, 563.4}, span{505.4 * 0.7, 563.4 * 0.7}, span{505.4 * 0.49, 563.4 * 0.49})
	})
	b.try(t, "Healing Wave with Healing Way", func() {
		b.learn(29202)
		b.cheat(world.CheatNoPowerCost)
		b.empower()
		var want []span
		for _, factor := range []float64{1, 1.06, 1.12, 1.18, 1.18} {
			b.castSelf(10396)
			want = append(want, span{(1389 + 857) * factor, (1583 + 857) * factor})
		}
		b.logs(10396, want...)
	})
	b.try(t, "Lightning Shield", func() {
		b.empower()
		b.castSelf(10432)
		for range 4 {
			b.swing(b.foe, b.GUID)
			b.swing(b.foe, b.GUID) // too soon for another charge
			b.wait(4 * seconds)
		}
		b.logs(26363, times(3, 198+267)...)
		b.bears(b.GUID, 10432, false)
	})
	b.try(t, "Flametongue Weapon's blow", func() {
		b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) { b.Realm.Spells.Trigger(tx, &p.Unit, foe, 16344) })
		b.logs(10444, just(28.1*1.9))
	})
	b.try(t, "Stormstrike", func() {
		b.cast(17364)
		for range 3 {
			b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) {
				b.Realm.Spells.Trigger(tx, &p.Unit, foe, 8042, 100)
			})
		}
		b.logs(8042, just(120), just(120), just(100))
	})
	b.try(t, "Reincarnation", func() {
		const ankh = 17030
		b.learn(20608)
		b.carry(ankh, 2)
		b.die()
		b.Do(&packet.RaiseSelf{})
		b.is("health", b.get(b.GUID, field.UnitHealth), b.get(b.GUID, field.UnitMaxHealth)/5)
		b.Stage(func(_ *world.Tx, p *world.Player) { b.is("ankhs", float64(p.Goods.Count(ankh, false)), 1) })
		b.die()
		b.is("the spell on offer within the hour", b.get(b.GUID, field.PlayerSelfResurrectSpell), 0)
	})
}

func mageTrials(t *testing.T, b *bout) {
	burn := func() {
		b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) {
			b.Realm.Spells.Trigger(tx, &p.Unit, foe, 2136, 1000)
		})
	}
	b.empowered(t, 10181, span{440.6 + 814, 474.6 + 814})
	b.empowered(t, 10151, append([]span{{561 + 1000, 715 + 1000}}, times(4, 18)...)...)
	b.empowered(t, 10199, span{446 + 429, 524 + 429})
	b.empowered(t, 10202, span{249.5 + 143, 269.5 + 143})
	b.try(t, "Blizzard, improved", func() {
		b.learn(10187, 12488)
		at := ringSpot.Ahead(0, 3)
		b.Do(&packet.CastSpell{Spell: 10187, Aim: packet.Aim{Flags: packet.TargetDestination, Destination: world.Wire(at).Point()}})
		b.wait(8500 * time.Millisecond)
		b.logs(10187, times(8, 149)...)
		b.bears(b.foe, 12486, true)
	})
	b.try(t, "Arcane Missiles", func() {
		b.cast(10211)
		b.wait(6 * seconds)
		b.logs(10273, times(5, 154.2)...)
	})
	b.try(t, "Ignite and Master of Elements", func() {
		b.learn(12848, 29076)
		b.cheat(world.CheatAlwaysCrit)
		burn()
		b.logs(29077, just(0.3*40))
		burn()
		b.wait(5 * seconds)
		b.logs(12654, times(2, 2*0.2*1500)...)
	})
	b.try(t, "Combustion", func() {
		b.castSelf(11129)
		burn()
		burn()
		b.is("stacks", float64(b.aura(b.GUID, 28682).Stacks), 3)
		b.cheat(world.CheatAlwaysCrit)
		for range 3 {
			b.bears(b.GUID, 11129, true)
			burn()
		}
		b.bears(b.GUID, 11129, false)
		b.bears(b.GUID, 28682, false)
		b.refused(11129, b.GUID, packet.CastNotReady)
	})
	b.try(t, "Shatter and Cold Snap", func() {
		b.learn(12985)
		b.castSelf(122)
		b.refused(122, b.GUID, packet.CastNotReady)
		b.castSelf(12472)
		b.castSelf(122)
		b.on(b.GUID, func(tx *world.Tx, u *world.Unit) {
			b.lend(tx, u, content.AuraSpellCrit, 0, 50-stats.SpellCrit(u, content.Fire))
		})
		for range 8 {
			b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) { b.Realm.Spells.Give(tx, &p.Unit, foe, 122) })
			burn()
		}
		b.logs(2136, times(8, 1500)...)
	})
	b.try(t, "Polymorph", func() {
		b.set(b.foe, field.UnitHealth, 1)
		b.cast(118)
		b.changes(b.foe, field.UnitHealth, dummyHealth/3, func() { b.wait(6 * seconds) })
		burn()
		b.bears(b.foe, 118, false)
	})
	b.try(t, "Fire Ward, improved", func() {
		b.learn(13043)
		b.empower()
		b.castSelf(10225)
		amounts := b.aura(b.GUID, 10225).Amounts
		b.is("the shield", float64(amounts[0]), 920+100)
		b.is("the chance to reflect", float64(amounts[1]), 20)
	})
	b.try(t, "Magic Absorption", func() {
		b.learn(29447)
		b.boost(b.foe, content.AuraSpellHit, 0, -1000)
		b.foeCasts(2136, b.GUID)
		b.logs(29442, just(0.05*b.get(b.GUID, field.UnitMaxPower)))
	})
	b.try(t, "Mana Shield", func() {
		b.castSelf(10193)
		b.changes(b.GUID, manaField, -2*570, func() { b.foeCasts(12723, b.GUID, 700) })
	})
}

func warlockTrials(t *testing.T, b *bout) {
	const soulShard = 6265
	b.empowered(t, 11661, span{455 + 857, 507 + 857})
	b.empowered(t, 11672, times(6, 111+167)...)
	b.empowered(t, 11713, slices.Concat(times(4, 43.5+83), times(4, 87+83), times(4, 130.5+83))...)
	b.empowered(t, 11668, append(times(1, 258+200), times(5, 97+130)...)...)
	b.empowered(t, 11700, times(2*5, 71+100)...) // each tick's damage, and its healing
	b.empowered(t, 17926, times(2, 476+214)...)
	b.try(t, "Life Tap, improved", func() {
		b.learn(18183)
		b.empower()
		b.changes(b.GUID, field.UnitHealth, -(424 + 800), func() { b.castSelf(11689) })
		b.logs(31818, just(1468))
		b.set(b.GUID, field.UnitHealth, 1224)
		b.refused(11689, b.GUID, packet.CastFizzle)
	})
	b.try(t, "Conflagrate", func() {
		b.refused(18932, b.foe, packet.CastTargetAuraState)
		b.cast(11668)
		b.cast(18932)
		b.logs(18932, span{447, 557})
		b.bears(b.foe, 11668, false)
	})
	b.try(t, "Nightfall", func() {
		b.learn(18095)
		b.cheat(world.CheatAlwaysProc)
		b.cast(11672)
		b.wait(3500 * time.Millisecond)
		b.begin(11661, b.foe)
		b.wait(seconds / 2)
		b.logs(11661, span{455, 507})
		b.bears(b.GUID, 17941, false)
	})
	b.try(t, "Drain Soul and an improved healthstone", func() {
		b.learn(18693)
		b.set(b.foe, field.UnitHealth, 5)
		b.cast(1120)
		b.wait(4 * seconds)
		b.castSelf(11730)
		b.Stage(func(_ *world.Tx, p *world.Player) {
			b.is("shards", float64(p.Goods.Count(soulShard, false)), 0)
			b.is("stones", float64(p.Goods.Count(19013, false)), 1)
		})
	})
	b.try(t, "Drain Mana, improved", func() {
		b.learn(18393)
		b.cast(11704)
		b.changes(b.foe, field.UnitHealth, -0.3*139, func() { b.wait(1100 * time.Millisecond) })
	})
	b.try(t, "Pyroclasm", func() {
		b.learn(18073)
		for i := 0; i < 40 && b.aura(b.foe, 18093).Spell == nil; i++ {
			b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) { b.Realm.Spells.Trigger(tx, &p.Unit, foe, 6353) })
			b.wait(seconds / 2)
		}
		b.lasts(b.foe, 18093, 3)
	})
	b.try(t, "Soulstone", func() {
		b.castSelf(20707)
		b.die()
		b.Do(&packet.RaiseSelf{})
		b.is("health", b.get(b.GUID, field.UnitHealth), 400)
	})
}

func druidTrials(t *testing.T, b *bout) {
	const cat, direBear = 768, 9634
	b.empowered(t, 9889, span{1916.4 + 1000, 2256.4 + 1000})
	b.empowered(t, 9841, times(4, 189+200)...)
	b.empowered(t, 9858, append([]span{{1003 + 286, 1119 + 286}}, times(7, 152+71)...)...)
	b.empowered(t, 9835, append([]span{{195.6 + 150, 227.6 + 150}}, times(4, 96+130)...)...)
	b.try(t, "Swiftmend", func() {
		b.refused(18562, b.GUID, packet.CastTargetAuraState)
		b.castSelf(9841)
		b.castSelf(18562)
		b.logs(18562, just(1+4*189))
		b.bears(b.GUID, 9841, false)
	})
	b.try(t, "Cat Form with its talents", func() {
		strength, agility := b.get(b.GUID, field.UnitStats), b.get(b.GUID, field.UnitStats+1)
		b.learn(16975, 24894, 17061, 17007)
		b.castSelf(cat)
		b.is("energy", b.get(b.GUID, energyField), 40)
		b.is("attack power", b.attackPower(), 2*math.Floor(strength*1.2)+agility-20+120+90)
		b.bears(b.GUID, 24932, true)
		b.Do(&packet.CancelAura{Spell: cat})
		b.is("attack power afterwards", b.attackPower(), 2*strength-20)
		b.bears(b.GUID, 24932, false)
	})
	b.try(t, "Rip and Ferocious Bite", func() {
		b.castSelf(cat)
		b.strengthen()
		b.combo(5)
		b.set(b.GUID, energyField, 100)
		b.cast(9896)
		b.combo(5)
		b.cast(22829)
		b.logs(22829, span{45 + 640 + 210 + 35*2.5, 95 + 640 + 210 + 35*2.5})
		b.is("energy", b.get(b.GUID, energyField), 0)
		b.wait(13 * seconds)
		b.logs(9896, times(6, 17+5*28+56)...)
	})
	b.try(t, "Enrage and Frenzied Regeneration", func() {
		b.castSelf(direBear)
		b.changes(b.GUID, field.UnitResistances, -0.16*b.get(b.GUID, field.UnitResistances), func() { b.castSelf(5229) })
		b.wait(11 * seconds)
		b.logs(5229, times(10, 20)...)
		b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) { combat.Engage(tx, &p.Unit, foe, 0) })
		b.set(b.GUID, rageField, 250)
		b.castSelf(22896)
		b.wait(11 * seconds)
		b.logs(22845, just(200), just(200), just(100))
	})
	b.try(t, "Barkskin", func() {
		b.castSelf(22812)
		b.lasts(b.GUID, 22839, 15)
		b.Do(&packet.CancelAura{Spell: 22812})
		b.bears(b.GUID, 22839, false)
	})
}

func racialTrials(t *testing.T, b *bout) {
	b.try(t, "Berserking", func() {
		for percent, haste := range map[float64]float64{100: 10, 70.5: 20, 30: 30} {
			b.cheat(world.CheatNoCooldown | world.CheatNoPowerCost)
			b.set(b.GUID, field.UnitHealth, uint32(b.get(b.GUID, field.UnitMaxHealth)*percent/100))
			b.castSelf(26296)
			b.is("the time between swings", b.get(b.GUID, field.UnitBaseAttackTime), 1900/(1+haste/100))
		}
	})
	b.try(t, "Blood Fury", func() {
		before := b.attackPower()
		b.castSelf(20572)
		b.is("attack power", b.attackPower(), before*1.25)
		b.lasts(b.GUID, 23230, 25)
	})
	b.try(t, "Cannibalize", func() {
		b.refused(20577, b.GUID, packet.CastNoEdibleCorpses)
		b.with(func(tx *world.Tx, _ *world.Player, foe *world.Unit) { combat.Kill(tx, nil, foe) })
		b.set(b.GUID, field.UnitHealth, 1)
		b.castSelf(20577)
		b.wait(11 * seconds)
		b.logs(20578, times(5, 0.07*b.get(b.GUID, field.UnitMaxHealth))...)
	})
	b.try(t, "Shadowmeld", func() {
		b.castSelf(20580)
		b.bears(b.GUID, 20580, true)
		b.swing(b.GUID, b.foe)
		b.bears(b.GUID, 20580, false)
	})
	b.try(t, "A bandage", func() {
		b.wounded()
		b.castSelf(18610)
		b.wait(9 * seconds)
		b.logs(18610, times(8, 250)...)
		b.refused(18610, b.GUID, packet.CastTargetAuraState)
	})
	b.try(t, "Blows from behind daze", func() {
		b.boost(b.GUID, content.AuraHealth, 0, 20000)
		for range 30 {
			b.swing(b.foe, b.GUID)
			b.bears(b.GUID, 1604, false)
		}
		b.turnAway(b.GUID)
		for i := 0; i < 60 && b.aura(b.GUID, 1604).Spell == nil; i++ {
			b.swing(b.foe, b.GUID)
		}
		b.lasts(b.GUID, 1604, 4)
		b.turnAway(b.GUID)
	})
}
