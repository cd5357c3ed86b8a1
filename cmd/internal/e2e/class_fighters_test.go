package e2e

import (
	"math"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// The figures in these trials are the game data's at level 60, put through VMaNGOS's formulas.

const seconds = time.Second

// The starting sword does 1 to 3 every 1.9 s.
func warriorTrials(t *testing.T, b *bout) {
	enraged := func(id uint32) {
		b.set(b.GUID, rageField, 1000)
		b.cast(id)
	}
	b.try(t, "Execute", func() {
		b.castSelf(2457)
		b.set(b.GUID, rageField, 500)
		b.refused(20662, b.foe, packet.CastTargetAuraState)
		b.set(b.foe, field.UnitHealth, dummyHealth/5)
		b.cast(20662)
		b.logs(20662, just(600+35*15))
		b.is("rage", b.get(b.GUID, rageField), 0)
	})
	b.try(t, "Bloodthirst", func() {
		b.strengthen()
		enraged(23894)
		b.logs(23894, just(0.45*1400))
		b.is("rage", b.get(b.GUID, rageField), 700)
	})
	b.try(t, "Shield Slam", func() {
		b.Do(&packet.SetSheathed{State: packet.SheathMelee})
		b.boost(b.GUID, content.AuraBlockValue, 0, 100)
		block := 100 + math.Floor(b.get(b.GUID, field.UnitStats)/20) // the shield's one point makes up for the one taken off
		enraged(23925)
		b.logs(23925, span{342 + block, 358 + block})
	})
	b.try(t, "Mortal Strike", func() {
		b.strengthen()
		enraged(21553)
		b.logs(21553, span{1 + 240 + 160, 3 + 240 + 160})
		b.foeCasts(23880, b.foe, 100)
		b.logs(23880, just(50))
	})
	b.try(t, "Heroic Strike", func() {
		b.strengthen()
		enraged(11567)
		b.logs(11567)
		b.swing(b.GUID, b.foe)
		b.logs(11567, span{1 + 190 + 138, 3 + 190 + 138})
	})
	b.try(t, "Rend", func() {
		b.castSelf(2457)
		enraged(11574)
		b.wait(22 * seconds)
		b.logs(11574, times(7, 21)...)
	})
	b.try(t, "Sunder Armor", func() {
		b.boost(b.foe, content.AuraResistance, 1, 3000)
		for range 6 {
			enraged(11597)
		}
		b.is("armour", b.get(b.foe, field.UnitResistances), 3000-5*450)
	})
	b.try(t, "Battle Shout", func() {
		b.strengthen()
		enraged(11551)
		b.is("attack power", b.attackPower(), 1400+193)
	})
	b.try(t, "Deep Wounds", func() {
		b.learn(12867)
		b.strengthen()
		b.cheat(world.CheatAlwaysCrit)
		b.swing(b.GUID, b.foe)
		b.wait(13 * seconds)
		b.logs(12721, times(4, 28)...) // 60% of 192, in four
	})
	b.try(t, "Sweeping Strikes", func() {
		b.castSelf(2457)
		b.with(func(tx *world.Tx, p *world.Player, _ *world.Unit) { b.dummy(tx, p, 2) })
		b.strengthen()
		enraged(12292)
		enraged(23894)
		b.logs(12723, just(630))
		b.is("charges", float64(b.aura(b.GUID, 12292).Charges), 4)
	})
	b.try(t, "Retaliation", func() {
		b.castSelf(2457)
		b.strengthen()
		b.castSelf(20230)
		b.swing(b.foe, b.GUID)
		b.logs(22858, span{191, 193})
	})
	b.try(t, "Tactical Mastery", func() {
		b.learn(12679)
		b.set(b.GUID, rageField, 800)
		b.castSelf(71)
		b.is("rage", b.get(b.GUID, rageField), 250)
	})
	b.try(t, "Berserker Rage", func() {
		b.castSelf(2458)
		b.castSelf(18499)
		// A point of rage takes 230.6 damage dealt at level 60, by 2.5 for what is taken. The field holds tenths.
		b.changes(b.GUID, rageField, 1.3*1000*25/230.6, func() { b.foeCasts(2136, b.GUID, 1000/1.1) })
	})
	b.try(t, "Last Stand", func() {
		most := b.get(b.GUID, field.UnitMaxHealth)
		b.changes(b.GUID, field.UnitHealth, 0.3*most, func() { b.castSelf(12975) })
		b.set(b.GUID, field.UnitHealth, 200)
		b.Do(&packet.CancelAura{Spell: 12976})
		b.is("health", b.get(b.GUID, field.UnitHealth), 1)
		b.is("the most health", b.get(b.GUID, field.UnitMaxHealth), most)
	})
}

// The starting hammer swings every 2.9 s.
func paladinTrials(t *testing.T, b *bout) {
	const judgement = 20271
	b.try(t, "Holy Light and Flash of Light with Blessing of Light", func() {
		b.empower()
		b.castSelf(19979)
		b.castSelf(10329)
		b.logs(10329, span{1272 + 1400*0.714, 1414 + 1400*0.714})
		b.castSelf(19943)
		b.logs(19943, span{348.2 + 1115*0.429, 388.2 + 1115*0.429})
	})
	b.try(t, "Seal and Judgement of Righteousness", func() {
		b.refused(judgement, b.foe, packet.CastCasterAuraState)
		b.castSelf(20293)
		b.empower()
		b.swing(b.GUID, b.foe)
		b.logs(25713, just(1880.0/87+(1880.0/25-1880.0/87)*1.4/2.5+125))
		b.cast(judgement)
		b.logs(20286, span{170.2 + 500, 186.2 + 500})
		b.bears(b.GUID, 20293, false)
	})
	b.try(t, "Seal and Judgement of Command", func() {
		b.strengthen()
		b.empower()
		b.cheat(world.CheatAlwaysProc | world.CheatNoCooldown)
		b.castSelf(20920)
		b.swing(b.GUID, b.foe)
		b.logs(20424, span{0.7*293 + 200, 0.7*295 + 200})
		b.cast(judgement)
		b.cast(853)
		b.castSelf(20920)
		b.cast(judgement)
		b.logs(20966, span{339.0/2 + 429, 373.0/2 + 429}, span{339 + 429, 373 + 429})
	})
	b.try(t, "Seal and Judgement of the Crusader", func() {
		b.strengthen()
		b.castSelf(20308)
		b.is("the time between swings", b.get(b.GUID, field.UnitBaseAttackTime), 2900/1.4)
		b.is("the least damage", math.Round(float64(b.Self().Float32(field.UnitMinDamage))), (3+(1400+325)/14.0*2.9)/1.4)
		b.cast(judgement)
		b.wait(8 * seconds)
		b.swing(b.GUID, b.foe) // which renews it
		b.wait(8 * seconds)
		b.cast(20930)
		b.logs(25902, span{365 + 140*0.429, 395 + 140*0.429})
	})
	b.try(t, "Judgement of Light", func() {
		b.castSelf(20349)
		b.cast(judgement)
		for i := 0; i < 20 && b.logged(20343) == nil; i++ {
			b.swing(b.GUID, b.foe)
		}
		b.logs(20343, just(61))
	})
	b.try(t, "Holy Shock with Divine Favor and Illumination", func() {
		b.learn(20215)
		b.boost(b.GUID, content.AuraSpellCrit, 0, 100)
		b.castSelf(20216)
		b.castSelf(20930)
		b.logs(25903, span{365 * 1.5, 395 * 1.5})
		b.logs(20272, just(325))
		b.bears(b.GUID, 20216, false)
	})
	b.try(t, "Flash of Light with Divine Favor and Illumination", func() {
		b.learn(20215)
		b.boost(b.GUID, content.AuraSpellCrit, 0, 100)
		b.castSelf(20216)
		b.castSelf(19943)
		b.logs(19943, span{348.2 * 1.5, 388.2 * 1.5})
		b.logs(20272, just(140))
		b.bears(b.GUID, 20216, false)
	})
	b.try(t, "Consecration", func() {
		b.empower()
		b.castSelf(20924)
		b.wait(10 * seconds)
		b.logs(20924, times(8, 48+42)...)
	})
	b.try(t, "Divine Shield and Forbearance", func() {
		b.castSelf(642)
		b.lasts(b.GUID, 642, 10)
		b.lasts(b.GUID, 25771, 60)
		b.changes(b.GUID, field.UnitHealth, 0, func() { b.swing(b.foe, b.GUID) })
		b.wait(11 * seconds)
		b.refused(1022, b.GUID, packet.CastTargetAuraState)
	})
	b.try(t, "Reckoning", func() {
		b.learn(20182)
		b.boost(b.foe, content.AuraCrit, 0, 300)
		for range 6 {
			b.swing(b.foe, b.GUID)
		}
		b.on(b.GUID, func(_ *world.Tx, u *world.Unit) { b.is("the swings owed", float64(u.Fight.Extra), 4) })
	})
	b.try(t, "Lay on Hands", func() {
		b.learn(20235)
		b.castSelf(633)
		b.logs(633, just(b.get(b.GUID, field.UnitMaxHealth)))
		b.is("mana", b.get(b.GUID, manaField), 0)
		b.bears(b.GUID, 20236, true)
	})
}

// The starting bow does 2 to 5 every 2.3 s, and its arrows add 1.5 a second.
func hunterTrials(t *testing.T, b *bout) {
	shoot := func(id uint32) {
		b.recede(15)
		b.cast(id)
	}
	b.try(t, "Arcane Shot", func() {
		b.empower()
		shoot(14287)
		b.logs(14287, just(183+429))
	})
	b.try(t, "Aimed Shot", func() {
		b.strengthen()
		shoot(20904)
		b.logs(20904, span{2 + 101.5*2.8 + 600, 5 + 101.5*2.8 + 600})
	})
	b.try(t, "Hunter's Mark and Auto Shot", func() {
		b.strengthen()
		shoot(14325)
		b.begin(75, b.foe)
		b.wait(2 * seconds)
		b.logs(75, span{2 + (101.5+110.0/14)*2.3, 5 + (101.5+110.0/14)*2.3})
	})
	b.try(t, "Serpent Sting", func() {
		shoot(13555)
		b.wait(16 * seconds)
		b.logs(13555, times(5, 98)...)
	})
	b.try(t, "Viper Sting", func() {
		shoot(14280)
		b.wait(9 * seconds)
		b.logs(14280, times(4, 277)...)
	})
	b.try(t, "Scorpid Sting, improved", func() {
		b.learn(19494)
		shoot(14277)
		b.is("the loss of stamina", float64(b.aura(b.foe, 19486).Amounts[0]), -20)
		b.is("the loss of strength", float64(b.aura(b.foe, 14277).Amounts[0]), -68)
	})
	b.try(t, "Wyvern Sting", func() {
		shoot(24133)
		b.lasts(b.foe, 24133, 12)
		b.wait(25 * seconds)
		b.logs(24135, times(6, 100)...)
	})
	b.try(t, "Aspects", func() {
		b.changes(b.GUID, field.UnitRangedAttackPower+1, 110, func() { b.castSelf(14322) })
		b.castSelf(5118)
		b.bears(b.GUID, 14322, false)
		b.swing(b.foe, b.GUID)
		b.lasts(b.GUID, 15571, 4)
	})
	b.try(t, "Rapid Fire", func() {
		before := b.get(b.GUID, field.UnitRangedAttackTime)
		b.castSelf(3045)
		b.is("the time between shots", b.get(b.GUID, field.UnitRangedAttackTime), before/1.4)
	})
	b.try(t, "Mongoose Bite", func() {
		b.refused(14271, b.foe, packet.CastCasterAuraState)
		b.boost(b.GUID, content.AuraDodge, 0, 200)
		b.swing(b.foe, b.GUID)
		b.cast(14271)
		b.logs(14271, just(115))
	})
}

// The starting dagger does 1 to 2.
func rogueTrials(t *testing.T, b *bout) {
	points := func() float64 { return float64(uint8(b.Self().Uint32(field.PlayerFieldBytes) >> 8)) }
	b.try(t, "Sinister Strike", func() {
		b.strengthen()
		b.changes(b.GUID, energyField, -45, func() { b.cast(11294) })
		b.logs(11294, span{1 + 170 + 68, 2 + 170 + 68})
		b.is("combo points", points(), 1)
	})
	b.try(t, "Backstab", func() {
		b.strengthen()
		b.refused(11281, b.foe, packet.CastNotBehind)
		b.turnAway(b.foe)
		b.cast(11281)
		b.logs(11281, span{(171 + 140) * 1.5, (172 + 140) * 1.5})
	})
	b.try(t, "Eviscerate with Relentless Strikes", func() {
		b.learn(14179)
		b.strengthen()
		b.refused(11300, b.foe, packet.CastNoComboPoints)
		b.combo(5)
		b.cast(11300)
		b.logs(11300, span{48 + 5*151 + 210, 144 + 5*151 + 210})
		b.logs(14181, just(25))
		b.is("combo points", points(), 0)
	})
	b.try(t, "Rupture", func() {
		b.strengthen()
		b.combo(5)
		b.cast(11275)
		b.wait(17 * seconds)
		b.logs(11275, times(8, 60+5*8+42)...)
	})
	b.try(t, "Garrote", func() {
		b.strengthen()
		b.turnAway(b.foe)
		b.castSelf(1787)
		b.cast(11290)
		b.bears(b.GUID, 1787, false)
		b.wait(19 * seconds)
		b.logs(11290, times(6, 92+42)...)
	})
	b.try(t, "Slice and Dice", func() {
		b.combo(3)
		b.cast(6774)
		b.lasts(b.GUID, 6774, 15)
		b.is("the time between swings", b.get(b.GUID, field.UnitBaseAttackTime), 1600/1.3)
	})
	b.try(t, "Kidney Shot", func() {
		b.combo(4)
		b.cast(8643)
		b.lasts(b.foe, 8643, 5)
	})
	b.try(t, "Expose Armor", func() {
		b.boost(b.foe, content.AuraResistance, 1, 3000)
		b.combo(5)
		b.changes(b.foe, field.UnitResistances, -1700, func() { b.cast(11198) })
	})
	b.try(t, "Blade Flurry", func() {
		b.with(func(tx *world.Tx, p *world.Player, _ *world.Unit) { b.dummy(tx, p, 2) })
		b.strengthen()
		b.castSelf(13877)
		b.cast(11294)
		b.logs(22482, span{239, 240})
	})
	b.try(t, "Vanish and Preparation", func() {
		const flashPowder = 5140
		b.learn(1787)
		b.carry(flashPowder, 2)
		b.cast(11294)
		b.foeCasts(122, b.GUID)
		b.castSelf(1856)
		b.bears(b.GUID, 122, false)
		b.bears(b.GUID, 1787, true)
		b.lasts(b.GUID, 11327, 10)
		if fighting(b.Self()) {
			b.fail("the rogue is still in combat")
		}
		b.refused(1856, b.GUID, packet.CastNotReady)
		b.castSelf(14185)
		b.castSelf(1856)
		b.refused(14185, b.GUID, packet.CastNotReady)
	})
	b.try(t, "Improved Sap", func() {
		b.learn(14095)
		b.cheat(world.CheatAlwaysProc)
		b.turnAway(b.foe)
		b.castSelf(1787)
		b.cast(6770)
		b.lasts(b.foe, 6770, 25)
		b.bears(b.GUID, 1787, true)
	})
	b.try(t, "Deadly Poison", func() {
		for range 6 {
			b.with(func(tx *world.Tx, p *world.Player, foe *world.Unit) { b.Realm.Spells.Trigger(tx, &p.Unit, foe, 2818) })
		}
		b.wait(13 * seconds)
		b.logs(2818, times(4, 5*9)...)
	})
}
