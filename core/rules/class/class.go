// Package class holds the code of the class and racial spells and talents that the data does not describe
// in full, a file to a class. A spell is named by the id of its first rank. Its functions run in the caster's map.
package class

import (
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/world"
)

// Add attaches every script to an engine. Call it after the engine's own Listen.
func Add(bus *event.Bus, e *spell.Engine) {
	for _, add := range []func(*spell.Engine){addWarrior, addPaladin, addHunter, addRogue, addPriest, addShaman, addMage, addWarlock, addDruid, addRacials} {
		add(e)
	}
	event.On(bus, func(ev combat.Swung) { daze(e, ev) })
	event.On(bus, func(ev combat.Swung) { renewJudgements(e, ev) })
	event.On(bus, func(ev spell.Strike) { spendFearWard(e, ev) })
	event.On(bus, func(ev combat.Dying) { redeem(e, ev) })
	event.On(bus, func(ev combat.Killed) { offerReincarnation(e, ev) })
	event.On(bus, func(ev talent.Unlearned) { endUnlearned(e, ev) })
	event.On(bus, markBandaged)
}

// endUnlearned ends the auras that a player has from the talents that it has lost.
func endUnlearned(e *spell.Engine, ev talent.Unlearned) {
	lost := slices.Clone(ev.Spells)
	for _, id := range ev.Spells {
		for _, effect := range ev.Tx.Content().Spells[id].Effects {
			lost = append(lost, effect.Trigger)
		}
	}
	e.RemoveAuras(ev.Tx, &ev.Player.Unit, func(a *world.Aura) bool { return a.Caster == ev.Player.GUID && slices.Contains(lost, a.Spell.ID) })
}

// rankOf counts from one.
func rankOf(s *content.Spell) int {
	if s.Chain.Rank == 0 && s.Talent != nil {
		return slices.Index(s.Talent.Ranks[:], s.ID) + 1
	}
	return max(int(s.Chain.Rank), 1)
}

// byRank picks the one of some spells that goes with a spell's rank.
func byRank(s *content.Spell, ids ...uint32) uint32 { return ids[min(rankOf(s), len(ids))-1] }

// ranksIn returns how many ranks of a passive talent a unit has.
func ranksIn(u *world.Unit, first uint32) float32 {
	if a := u.Auras.FindRank(first); a != nil {
		return float32(rankOf(a.Spell))
	}
	return 0
}

// amountOf returns the first amount of a unit's aura of any rank of a spell, or zero.
func amountOf(u *world.Unit, first uint32) float32 {
	if a := u.Auras.FindRank(first); a != nil {
		return a.Amounts[0]
	}
	return 0
}

// isRankOf reports whether a spell, which may be nil, is a rank of another.
func isRankOf(s *content.Spell, first uint32) bool { return s != nil && s.Root() == first }

func healthOf(u *world.Unit) (now, most float32) {
	return float32(u.Uint(field.UnitHealth)), float32(u.Uint(field.UnitMaxHealth))
}

func powerOf(u *world.Unit, power content.Power) float32 {
	return float32(u.Uint(field.UnitPower + field.Index(power)))
}

func attackPower(u *world.Unit) float32 { return stats.AttackPower(u, world.MainHand) }

// adds returns a script that adds to the amount of one effect.
func adds(effect int, bonus func(c *spell.Cast) float32) spell.Script {
	return spell.Script{Amount: func(c *spell.Cast, i int, _ *world.Unit, amount float32) float32 {
		if i == effect {
			amount += bonus(c)
		}
		return amount
	}}
}

// firesByRank returns a script whose proc casts the spell that goes with its rank.
func firesByRank(ids ...uint32) spell.Script {
	return spell.Script{Proc: func(p *spell.Proc) bool { return p.Fire(byRank(p.Aura.Spell, ids...)) }}
}

// leaves returns a script that leaves another spell's aura on those whom the spell lands on.
func leaves(id uint32) spell.Script {
	return spell.Script{Landed: func(h *spell.Hit) { h.Engine.Give(h.Tx, h.Caster, h.Target, id) }}
}

// readies returns a script that ends the cooldowns of the other spells of a family that match.
func readies(family content.Family, match func(*content.Spell) bool) spell.Script {
	return spell.Script{Launch: func(c *spell.Cast) {
		spell.ClearCooldowns(c.Tx, c.Caster, func(s *content.Spell) bool { return s.ID != c.Spell.ID && s.Family == family && match(s) })
	}}
}

func anySpell(*content.Spell) bool { return true }

// perComboPoint returns a script that adds a hundredth of attack power, times a rate, for each of the first few points.
func perComboPoint(rate float32, most uint8) spell.Script {
	return adds(0, func(c *spell.Cast) float32 { return attackPower(c.Caster) * rate * float32(min(c.Combo, most)) / 100 })
}

// ramps returns a script for damage over time that comes in three stages of some ticks each: the first
// less a share of the spell's plain amount, and the last that much more.
func ramps(ticks int, share float32) spell.Script {
	return spell.Script{Tick: func(b spell.Borne, e world.AuraEffect) bool {
		stage := min((b.Aura.Ticks-1)/ticks, 2) - 1
		b.Hurt(e, e.Amount()+float32(stage)*share*float32(e.Value()))
		return true
	}}
}

// absorbBonus returns the part of some spell power that a shield gets: a tenth, and less for the spells of the first 20 levels.
func absorbBonus(s *content.Spell, power float32) float32 {
	return power / 10 * (1 - float32(20-min(s.Level, 20))*0.0375)
}

func wardBonus(c *spell.Cast) float32 {
	return absorbBonus(c.Spell, stats.SpellPower(c.Caster, c.Spell.School))
}

// bystander picks an enemy within some yards of a proc's bearer, other than the one that it has struck, or nil.
func bystander(p *spell.Proc, yards float32) *world.Unit {
	const widestUnit = 10
	var near []*world.Unit
	for o := range p.Tx.ObjectsNear(p.Bearer.Position(), yards+widestUnit) {
		if u := o.AsUnit(); u != nil && u != p.Other && p.Bearer.Reaches(o, yards) && combat.IsEnemy(p.Tx, p.Bearer, u) && p.Bearer.Detects(u) {
			near = append(near, u)
		}
	}
	if len(near) == 0 {
		return nil
	}
	return near[p.Tx.Dice().IntN(len(near))]
}

// repeatBlow deals the blow that set off a proc to another enemy, as it was before armour, and reports whether it could.
func repeatBlow(p *spell.Proc, to *world.Unit, as uint32) bool {
	s := p.Tx.Content().Spells[as]
	if s == nil || to == nil || p.Other == nil || p.Strike.Amount == 0 {
		return false
	}
	spell.Harm(p.Tx, p.Bearer, to, s, float32(p.Strike.Amount)/float32(combat.Armored(p.Bearer, p.Other, 1)))
	return true
}

// markBandaged keeps a unit from being bandaged again for a minute.
func markBandaged(ev spell.Landed) {
	const recentlyBandaged = 11196
	if ev.Spell.Mechanic == content.MechanicBandage && ev.Spell.ID != recentlyBandaged {
		ev.Engine.Give(ev.Tx, ev.Caster, ev.Target, recentlyBandaged)
	}
}

// daze gives a wild creature's blow from behind a chance to slow its victim: a fifth between equals, and less below level 30.
func daze(e *spell.Engine, ev combat.Swung) {
	const dazed, perLevel, perSkillPoint, likeliest = 1604, 5, 0.2, 40
	u, victim := ev.Attacker, ev.Victim
	if u.Principal().AsPlayer() != nil || ev.Blow.Damage == 0 || !victim.Alive() || ev.Tx.Content().Spells[dazed] == nil || victim.Position().Faces(u.Position(), math.Pi) {
		return
	}
	defense := perLevel * combat.LevelAgainst(victim, u)
	if p := victim.AsPlayer(); p != nil && p.Cheats.Has(world.CheatGod) {
		return
	} else if p != nil {
		defense = int(p.SkillValue(content.SkillDefense))
	}
	chance := min(0.65*float32(victim.Level())+0.5, 20) + float32(perLevel*combat.LevelAgainst(u, victim)-defense)*perSkillPoint
	if spell.Chance(ev.Tx, min(chance, likeliest)) {
		e.Trigger(ev.Tx, u, victim, dazed)
	}
}
