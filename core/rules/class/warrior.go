package class

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	battleStance, defensiveStance, berserkerStance = 2457, 71, 2458
	tacticalMastery                                = 12295
	execute, whirlwind                             = 5308, 1680
	lastStandsHealth                               = 12976
)

func addWarrior(e *spell.Engine) {
	const bloodthirst, shieldSlam, deepWounds, sweepingStrikes, retaliation, lastStand, berserkerRage = 23881, 23922, 12834, 12292, 20230, 12975, 18499
	e.AddScript(spell.Script{Begin: keepRage}, battleStance, defensiveStance, berserkerStance)
	e.AddScript(spell.Script{ReadBy: battleStance}, tacticalMastery)
	e.AddScript(spell.Script{Hit: finishOff}, execute)
	e.AddScript(spell.Script{Amount: shareOfAttackPower}, bloodthirst)
	e.AddScript(adds(1, func(c *spell.Cast) float32 { return float32(combat.BlockValue(c.Caster)) }), shieldSlam)
	e.AddScript(spell.Script{Proc: woundDeeply}, deepWounds)
	e.AddScript(spell.Script{Proc: sweep}, sweepingStrikes)
	e.AddScript(spell.Script{Proc: retaliate}, retaliation)
	e.AddScript(spell.Script{Launch: makeLastStand}, lastStand)
	e.AddScript(spell.Script{Fade: takeLentHealth}, lastStandsHealth)
	e.AddScript(spell.Script{Proc: seethe}, berserkerRage)
}

// keepRage gives back five points a rank of the rage that a change of stance has cost.
func keepRage(b spell.Borne) {
	const perRank = 50
	if u := b.Bearer; u.InWorld() {
		combat.AddPower(u, content.Rage, min(float32(u.Magic.Shed), perRank*ranksIn(u, tacticalMastery)))
	}
}

// finishOff turns all the rage that is left into damage.
func finishOff(h *spell.Hit) {
	if h.Target != h.Caster {
		rage := powerOf(h.Caster, content.Rage)
		h.AddDamage(0, h.Amount(0, h.Target)+rage*h.Effect(0).PerJump)
		combat.AddPower(h.Caster, content.Rage, -rage)
	}
}

func shareOfAttackPower(c *spell.Cast, i int, target *world.Unit, percent float32) float32 {
	if i != 0 || target == nil {
		return percent
	}
	return (attackPower(c.Caster) + c.Caster.Auras.Sum(content.AuraAttackPowerVersus, world.Among(target.TypeBit()))) * percent / 100
}

// woundDeeply bleeds a fifth of the weapon's average damage for each rank.
func woundDeeply(p *spell.Proc) bool {
	const deepWound, perRank, ticks = 12721, 0.2, 4
	hand := world.MainHand
	if p.Strike.Hand == world.OffHand {
		hand = world.OffHand
	}
	least, most := stats.Damage(p.Tx.Content(), p.Bearer, hand, false)
	return p.Fire(deepWound, float32(int((least+most)/2*perRank*float32(rankOf(p.Aura.Spell))/ticks)))
}

// sweep repeats a blow on a second enemy. One that is too healthy for an Execute gets a plain blow instead.
func sweep(p *spell.Proc) bool {
	const sameBlow, plainBlow = 12723, 26654
	yards := float32(5)
	if isRankOf(p.Strike.Spell, whirlwind) {
		if yards = 8; p.Strike.Cast != nil && firstStruck(p.Strike.Cast) != p.Other {
			return false
		}
	}
	second := bystander(p, yards)
	if second != nil && isRankOf(p.Strike.Spell, execute) && !spell.Wounded(second) {
		return p.Trigger(p.Bearer, second, plainBlow) == packet.CastOK
	}
	return repeatBlow(p, second, sameBlow)
}

func firstStruck(c *spell.Cast) *world.Unit {
	for _, h := range c.Hits {
		if h.Miss == packet.MissNone {
			return h.Target
		}
	}
	return nil
}

func retaliate(p *spell.Proc) bool {
	const counterblow = 22858
	return p.Other != nil && !p.Bearer.Helpless() && p.Bearer.Position().Faces(p.Other.Position(), math.Pi) && p.Fire(counterblow)
}

func makeLastStand(c *spell.Cast) {
	const share = 0.3
	_, most := healthOf(c.Caster)
	c.Trigger(c.Caster, lastStandsHealth, most*share)
}

// takeLentHealth never kills.
func takeLentHealth(b spell.Borne) {
	if now, _ := healthOf(b.Bearer); b.Bearer.Alive() {
		b.Bearer.SetHealth(uint32(max(now-b.Aura.Amounts[0], 1)))
	}
}

// seethe adds three tenths to the rage that a blow gives.
func seethe(p *spell.Proc) bool {
	combat.Rankle(p.Tx, p.Bearer, 0.3*float64(p.Strike.Amount))
	return false
}
