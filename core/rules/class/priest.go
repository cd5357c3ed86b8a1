package class

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
)

const fearWard, spiritOfRedemption, spiritForm = 6346, 20711, 27827

func addPriest(e *spell.Engine) {
	const shield, weakenedSoul, holyNova, vampiricEmbrace, shadowguard, touchOfWeakness, blessedRecovery, starshards = 17, 6788, 15237, 15286, 18137, 2652, 27811, 10797
	e.AddScript(leaves(weakenedSoul), shield)
	e.AddScript(adds(0, func(c *spell.Cast) float32 { return absorbBonus(c.Spell, stats.HealingPower(c.Caster)) }), shield)
	e.AddScript(spell.Script{Launch: func(c *spell.Cast) { c.Trigger(c.Caster, byRank(c.Spell, 23455, 23458, 23459, 27803, 27804, 27805)) }}, holyNova)
	e.AddScript(spell.Script{Proc: feedParty}, vampiricEmbrace)
	e.AddScript(firesByRank(28377, 28378, 28379, 28380, 28381, 28382), shadowguard)
	e.AddScript(firesByRank(2943, 19249, 19251, 19252, 19253, 19254), touchOfWeakness)
	e.AddScript(spell.Script{Proc: recoverBlessedly}, blessedRecovery)
	e.AddScript(ramps(2, 1.0/3), starshards)
	// The data would have any spell use Fear Ward up.
	e.AddScript(spell.Script{Proc: func(*spell.Proc) bool { return false }}, fearWard)
	e.AddScript(spell.Script{ReadBy: spiritForm}, spiritOfRedemption)
	e.AddScript(spell.Script{End: passOn}, spiritForm)
}

// feedParty heals by a share of the priest's own shadow damage.
func feedParty(p *spell.Proc) bool {
	const embracesHeal = 15290
	return p.Other != nil && p.Other.GUID == p.Aura.Caster && p.Strike.Amount > 0 &&
		p.Trigger(p.Other, p.Other, embracesHeal, max(float32(p.Strike.Amount)*p.Aura.Amounts[0]/100, 1)) == packet.CastOK
}

func recoverBlessedly(p *spell.Proc) bool {
	const ticks = 3
	return p.Fire(byRank(p.Aura.Spell, 27813, 27817, 27818), float32(p.Strike.Amount)*p.Aura.Amounts[0]/100/ticks)
}

func spendFearWard(e *spell.Engine, s spell.Strike) {
	if s.Spell != nil && s.Victim != nil && s.Spell.Mechanics()&content.MechanicFear.Bit() != 0 && (s.Landed() || s.Outcome == content.OutcomeImmune) {
		e.Remove(s.Tx, s.Victim, s.Victim.Auras.Find(fearWard), spell.Spent)
	}
}

// redeem turns a dying priest into a spirit, which nothing can kill before its time.
func redeem(e *spell.Engine, ev combat.Dying) {
	tx, u := ev.Tx, ev.Victim
	if *ev.Spared || u.AsPlayer() == nil || u.Auras.Find(spiritOfRedemption) == nil || tx.Content().Spells[spiritForm] == nil {
		return
	}
	if *ev.Spared = true; u.Auras.Find(spiritForm) == nil {
		e.Strip(tx, u, spell.Died)
		e.Give(tx, u, u, spiritForm)
		stats.Refill(u.AsPlayer())
	}
}

func passOn(b spell.Borne) {
	if u := b.Bearer; u.Alive() && u.InWorld() {
		combat.Kill(b.Tx, nil, u)
	}
}
