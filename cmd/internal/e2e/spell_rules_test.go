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
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// foeBegins has the dummy start a cast of its own.
func (b *bout) foeBegins(id uint32) (refusal packet.CastRefusal) {
	b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) {
		foe.Magic.Global = nil
		refusal = b.Realm.Spells.Cast(tx, spell.Order{Spell: tx.Content().Spells[id], Caster: foe, Target: p.GUID})
	})
	return refusal
}

func castingTrials(t *testing.T, b *bout) {
	const fireball, fireBlast, frostbolt, missiles, counterspell, strike = 10151, 2136, 10181, 10211, 2139, 12723
	b.try(t, "Blows set a cast back by less each time", func() {
		b.begin(fireball, b.foe)
		b.wait(3 * seconds)
		var delays []uint32
		for range 6 {
			b.foeCasts(strike, b.GUID, 5)
			b.wait(seconds / 5)
		}
		for _, p := range client.Received[*packet.SpellDelayed](b.Client, b.mark) {
			delays = append(delays, p.Delay)
		}
		if want := []uint32{1000, 800, 600, 400, 200, 200}; !slices.Equal(delays, want) {
			b.fail("the delays are %v", delays)
		}
		b.wait(2400 * time.Millisecond)
		b.logs(fireball)
		b.wait(seconds / 2)
		b.logs(fireball, span{561, 715})
	})
	b.try(t, "A blow shortens a channel", func() {
		b.cast(missiles)
		b.foeCasts(strike, b.GUID, 5)
		b.wait(6 * seconds)
		b.logs(10273, times(4, 154.2)...)
	})
	b.try(t, "An interrupt locks one school", func() {
		b.begin(fireball, b.foe)
		b.foeCasts(counterspell, b.GUID)
		b.wait(9 * seconds)
		b.logs(fireball)
		b.refused(fireBlast, b.foe, packet.CastNotReady)
		b.cast(1449) // which is arcane
		b.wait(seconds)
		b.cast(fireBlast)
	})
	b.try(t, "An interrupt stops a creature, and locks nothing if it is idle", func() {
		b.cheat(world.CheatNoCooldown)
		b.cast(counterspell)
		b.is("the first answer", float64(b.foeBegins(133)), float64(packet.CastOK))
		b.cast(counterspell)
		b.is("the second answer", float64(b.foeBegins(133)), float64(packet.CastNotReady))
		b.wait(3 * seconds)
		b.logs(133)
	})
	b.try(t, "A stun stops a cast and bars the next", func() {
		b.begin(fireball, b.foe)
		b.foeCasts(853, b.GUID)
		b.refused(fireBlast, b.foe, packet.CastStunned)
		b.castSelf(1953) // Blink frees its caster
		b.bears(b.GUID, 853, false)
		b.wait(4 * seconds)
		b.logs(fireball)
		b.comeBack()
	})
	b.try(t, "Talents change time, cost, damage, range and duration", func() {
		b.learn(16766, 12519, 12953, 16758, 12571) // Improved Frostbolt, Frost Channeling, Piercing Ice, Arctic Reach, Permafrost
		b.recede(39)
		b.empower()
		b.changes(b.GUID, manaField, -260*0.85, func() {
			b.boost(b.GUID, content.AuraPowerRegenPercent, 0, -100)
			b.cast(frostbolt)
		})
		b.wait(2 * seconds)
		b.is("the cast time", float64(client.Received[*packet.SpellStart](b.Client, b.mark)[0].CastTime), 2500)
		b.logs(frostbolt, span{(440.6 + 814) * 1.06, (474.6 + 814) * 1.06})
		b.lasts(b.foe, frostbolt, 9+3)
		b.is("the snare", float64(b.aura(b.foe, frostbolt).Amounts[0]), -40-10)
	})
	b.try(t, "A modifier with a charge serves one cast that it changes", func() {
		const presenceOfMind = 12043
		b.castSelf(presenceOfMind)
		b.cast(fireBlast)
		b.bears(b.GUID, presenceOfMind, true)
		b.begin(frostbolt, b.foe)
		b.wait(seconds / 2)
		b.logs(frostbolt, span{440.6, 474.6})
		b.bears(b.GUID, presenceOfMind, false)
		b.refused(presenceOfMind, b.GUID, packet.CastNotReady)
	})
}

func auraTrials(t *testing.T, b *bout) {
	give := func(caster, target packet.GUID, id uint32) {
		b.on(caster, func(tx *world.Tx, u *world.Unit) { b.Realm.Spells.Give(tx, u, tx.Object(target).AsUnit(), id) })
	}
	b.try(t, "Stuns diminish, and are forgotten", func() {
		const hammer = 10308
		b.cheat(world.CheatNoCooldown)
		for _, want := range []float64{6, 3, 1.5, 0} {
			b.cast(hammer)
			b.lasts(b.foe, hammer, want)
			b.wait(7 * seconds)
		}
		b.wait(5 * seconds)
		b.cast(hammer)
		b.lasts(b.foe, hammer, 6)
	})
	b.try(t, "Other control does not diminish on creatures", func() {
		for range 4 {
			b.cast(118)
			b.lasts(b.foe, 118, 20)
		}
	})
	b.try(t, "A higher rank replaces a lower, and bars it", func() {
		const stamina = field.UnitStats + field.Index(content.Stamina)
		b.changes(b.GUID, stamina, 54, func() {
			b.castSelf(1243)
			b.castSelf(10938)
			b.refused(1243, b.GUID, packet.CastAuraBounced)
		})
		// These ranks are linked only by the spell book's table.
		give(b.GUID, b.GUID, 6673)
		give(b.GUID, b.GUID, 11551)
		b.bears(b.GUID, 6673, false)
	})
	b.try(t, "Casters keep their own damage over time and curses, and share a stack", func() {
		var other packet.GUID
		b.with(func(tx *world.Tx, p *world.Player, _ *world.Unit) { other = b.dummy(tx, p, 4).GUID })
		for _, caster := range []packet.GUID{b.foe, other} {
			give(caster, b.GUID, 589)
			give(caster, b.GUID, 2818)
		}
		give(b.foe, b.GUID, 702)
		give(other, b.GUID, 704)
		give(b.foe, b.GUID, 1714)
		b.wait(3500 * time.Millisecond)
		b.logs(589, times(2, 5)...)
		b.logs(2818, just(2*9))
		b.bears(b.GUID, 702, false)
		b.bears(b.GUID, 704, true)
	})
	b.try(t, "A dispel takes its own kind from the right side", func() {
		const dispelMagic, pain, curse, fortitude = 988, 589, 702, 1243
		b.refused(dispelMagic, b.GUID, packet.CastNothingToDispel)
		for _, target := range []packet.GUID{b.GUID, b.foe} {
			for _, id := range []uint32{pain, curse, fortitude} {
				give(b.foe, target, id)
			}
			b.castOn(target, dispelMagic)
			b.bears(target, pain, target == b.foe)
			b.bears(target, fortitude, target == b.GUID)
			b.bears(target, curse, true)
		}
	})
	b.try(t, "Stealth hides but from close by, and ends with a blow", func() {
		const stealth = 1787
		hidden := func(want bool) {
			b.wait(2 * seconds)
			if _, shown := b.Object(b.foe); shown == want {
				b.fail("that the client shows the dummy is %v", shown)
			}
		}
		b.recede(28)
		give(b.foe, b.foe, stealth)
		hidden(true)
		b.refused(2136, b.foe, packet.CastBadTargets)
		b.recede(5)
		give(b.foe, b.foe, stealth)
		hidden(false)
		b.cast(2136)
		b.bears(b.foe, stealth, false)
	})
	b.try(t, "Procs use up charges", func() {
		const innerFire, flurry = 588, 12970
		b.castSelf(innerFire)
		for range 3 {
			b.swing(b.foe, b.GUID)
		}
		b.is("Inner Fire's charges", float64(b.aura(b.GUID, innerFire).Charges), 17)
		give(b.GUID, b.GUID, flurry)
		for range 3 {
			b.bears(b.GUID, flurry, true)
			b.swing(b.GUID, b.foe)
		}
		b.bears(b.GUID, flurry, false)
	})
}

// The chance to hit is 96% against an equal, 94% two levels up and 83% three up. Resistance takes off three
// quarters at five points a level, and in proportion below that.
func resistanceTrials(t *testing.T, b *bout) {
	const casts, fireBlast, frostNova = 4000, 2136, 122
	for _, c := range []struct {
		spell             uint32
		level, resistance uint32
		hits, share       float64
	}{
		{fireBlast, 60, 0, 0.96, 1}, {fireBlast, 62, 0, 0.94, 1 - 15*0.0025}, {fireBlast, 63, 0, 0.83, 1 - 22*0.0025},
		{fireBlast, 60, 100, 0.96, 0.75}, {fireBlast, 60, 200, 0.96, 0.5}, {frostNova, 60, 200, 0.48, 1},
	} {
		b.reset()
		var hits, dealt float64
		b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) {
			b.lend(tx, &p.Unit, content.AuraSpellHit, 0, -100)
			b.lend(tx, foe, content.AuraResistance, content.Fire.Bit()|content.Frost.Bit(), float32(c.resistance))
			foe.SetUint(field.UnitLevel, c.level)
			for range casts {
				foe.SetHealth(dummyHealth)
				b.Realm.Spells.Trigger(tx, &p.Unit, foe, c.spell, 100)
				if lost := dummyHealth - foe.Uint(field.UnitHealth); lost > 0 {
					hits, dealt = hits+1, dealt+float64(lost)
				}
			}
		})
		if rate, share := hits/casts, dealt/hits/100; math.Abs(rate-c.hits) > 0.025 || math.Abs(share-c.share) > 0.025 {
			t.Errorf("%+v: %.3f hit, for %.3f of the damage", c, rate, share)
		}
	}
}
