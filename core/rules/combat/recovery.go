package combat

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/world"
)

const (
	recoveryTick = 2 * time.Second
	// castingPause is how long after paying for a spell spirit gives no mana.
	castingPause = 5 * time.Second
	// Rage is kept in tenths of the points that the client shows.
	ragePerBlowDealt, ragePerBlowTaken = 75, 25
	rageLoss, energyGain               = 20, 20
	sittingBonus                       = 1.5
)

// perSpirit is an amount as a multiple of spirit, and a constant.
type perSpirit struct{ rate, base float32 }

// recovery holds the health and mana that each class regains in a tick.
var recovery = map[content.Class]struct{ health, mana perSpirit }{
	content.Warrior: {health: perSpirit{1.26, -22.6}},
	content.Paladin: {perSpirit{0.25, 0}, perSpirit{0.2, 15}},
	content.Hunter:  {perSpirit{0.43, -5.5}, perSpirit{0.2, 15}},
	content.Rogue:   {health: perSpirit{0.84, -13}},
	content.Priest:  {perSpirit{0.15, 1.4}, perSpirit{0.25, 12.5}},
	content.Shaman:  {perSpirit{0.28, -3.6}, perSpirit{0.2, 17}},
	content.Mage:    {perSpirit{0.11, 1}, perSpirit{0.25, 12.5}},
	content.Warlock: {perSpirit{0.12, 1.5}, perSpirit{0.2, 15}},
	content.Druid:   {perSpirit{0.11, 1}, perSpirit{0.2, 15}},
}

func (s perSpirit) of(u *world.Unit) float32 {
	return max(s.rate*float32(u.Int(field.UnitStats+field.Index(content.Spirit)))+s.base, 0)
}

func startRecovery(e character.Entered) {
	if p := e.Player; e.Login {
		e.Tx.Every(&p.Object, recoveryTick, func(tx *world.Tx) { recuperate(tx, p) })
	}
}

func recuperate(tx *world.Tx, p *world.Player) {
	if !p.Alive() || !p.InWorld() {
		return
	}
	rates, auras := tx.Settings(), &p.Auras
	// Auras name what they give in five seconds.
	const perFive = float32(recoveryTick) / float32(5*time.Second)
	mana := recovery[p.Class].mana.of(&p.Unit) * auras.Factor(content.AuraPowerRegenPercent, world.For(content.Mana))
	if tx.Now().Sub(p.Magic.ManaSpent) < castingPause {
		mana *= min(auras.Sum(content.AuraRegenWhileCasting), 100) / 100
	}
	AddPower(&p.Unit, content.Mana, (mana+auras.Sum(content.AuraPowerRegen, world.For(content.Mana))*perFive)*rates.RateMana)
	if p.Byte(world.BytePowerType) == uint8(content.Energy) {
		AddPower(&p.Unit, content.Energy, energyGain*auras.Factor(content.AuraPowerRegenPercent, world.For(content.Energy))*rates.RateEnergy)
	}
	gain := recovery[p.Class].health.of(&p.Unit) * rates.RateHealth
	if p.InCombat() {
		gain *= auras.Sum(content.AuraRegenInCombat) / 100
		AddPower(&p.Unit, content.Rage, auras.Sum(content.AuraPowerRegen, world.For(content.Rage))*perFive)
	} else {
		if !auras.Has(content.AuraNoRageDecay) {
			AddPower(&p.Unit, content.Rage, -rageLoss*rates.RateRageLoss)
		}
		if gain *= auras.Factor(content.AuraHealthRegenPercent); !p.Standing() {
			gain *= sittingBonus
		}
		gain += auras.Sum(content.AuraFood) * perFive
	}
	gain += auras.Sum(content.AuraHealthRegen) * perFive * rates.RateHealth
	p.Healed += gain
	whole := uint32(p.Healed)
	p.SetHealth(p.Uint(field.UnitHealth) + whole)
	p.Healed -= float32(whole)
}

// AddPower gives a unit mana, rage or energy, or takes it, within the limits.
func AddPower(u *world.Unit, power content.Power, amount float32) {
	now, limit := field.UnitPower+field.Index(power), field.UnitMaxPower+field.Index(power)
	u.SetInt(now, int32(min(max(int64(u.Int(now))+int64(amount), 0), int64(u.Int(limit)))))
}

// Rankle gives a unit the rage for some damage that it has taken.
func Rankle(tx *world.Tx, u *world.Unit, damage float64) { enrage(tx, u, damage*ragePerBlowTaken) }

// enrage gives a warrior rage. The higher its level, the more damage a point takes.
func enrage(tx *world.Tx, u *world.Unit, weighted float64) {
	if u.AsPlayer() != nil && u.Alive() && u.Byte(world.BytePowerType) == uint8(content.Rage) {
		level := float64(u.Level())
		AddPower(u, content.Rage, float32(weighted/(0.0091107836*level*level+3.225598133*level+4.2652911))*tx.Settings().RateRageIncome)
	}
}
