package class

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
)

const improvedScorpidSting, scorpidsStamina = 19491, 19486

func addHunter(e *spell.Engine) {
	const wyvernSting, scorpidSting, cheetah, pack, readiness = 19386, 3043, 5118, 13159, 23989
	e.AddScript(spell.Script{End: envenom}, wyvernSting)
	e.AddScript(spell.Script{Begin: sapStamina, End: restoreStamina}, scorpidSting)
	e.AddScript(spell.Script{ReadBy: scorpidSting}, improvedScorpidSting)
	e.AddScript(spell.Script{Proc: trip}, cheetah, pack)
	e.AddScript(readies(content.FamilyHunter, anySpell), readiness)
}

// envenom poisons the sleeper as it wakes.
func envenom(b spell.Borne) {
	if hunter := b.Caster(); hunter != nil && b.Why != spell.Replaced && combat.CanAttack(b.Tx, hunter, b.Bearer) {
		b.Trigger(hunter, b.Bearer, byRank(b.Aura.Spell, 24131, 24134, 24135))
	}
}

// sapStamina takes a tenth as much stamina as strength for each rank of the talent.
func sapStamina(b spell.Borne) {
	if hunter := b.Caster(); hunter != nil && ranksIn(hunter, improvedScorpidSting) > 0 {
		b.Engine.Give(b.Tx, hunter, b.Bearer, scorpidsStamina, b.Aura.Amounts[0]*ranksIn(hunter, improvedScorpidSting)/10)
	}
}

func restoreStamina(b spell.Borne) { b.Engine.RemoveSpell(b.Tx, b.Bearer, scorpidsStamina) }

// trip dazes a runner that is hurt, but not one that is only hindered.
func trip(p *spell.Proc) bool { return p.Strike.Amount > 0 && p.Fire(p.Aura.Spell.Effects[1].Trigger) }
