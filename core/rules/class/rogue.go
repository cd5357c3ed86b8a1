package class

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const stealth, sap = 1784, 6770

func addRogue(e *spell.Engine) {
	const eviscerate, rupture, garrote, vanish, preparation, bladeFlurry, improvedSap, setup = 2098, 1943, 703, 1856, 14185, 13877, 14076, 13983
	const flurrysBlow, flurrysReach = 22482, 5
	e.AddScript(perComboPoint(3, 5), eviscerate)
	e.AddScript(perComboPoint(1, 3), rupture)
	e.AddScript(adds(0, func(c *spell.Cast) float32 { return 0.03 * attackPower(c.Caster) }), garrote)
	e.AddScript(spell.Script{Hit: slipAway}, vanish)
	e.AddScript(readies(content.FamilyRogue, anySpell), preparation)
	e.AddScript(spell.Script{Proc: func(p *spell.Proc) bool { return repeatBlow(p, bystander(p, flurrysReach), flurrysBlow) }}, bladeFlurry)
	e.AddScript(spell.Script{Proc: stayHidden}, improvedSap)
	e.AddScript(spell.Script{Proc: setUp}, setup)
}

// hide puts a rogue in the best stealth that it knows, whether or not that is ready.
func hide(e *spell.Engine, tx *world.Tx, u *world.Unit) bool {
	p, best := u.AsPlayer(), tx.Content().Spells[stealth]
	if p == nil || best == nil {
		return false
	}
	for id := range p.Spells {
		if s := tx.Content().Spells[id]; p.Knows(id) && isRankOf(s, stealth) && rankOf(s) > rankOf(best) {
			best = s
		}
	}
	spell.ClearCooldowns(tx, u, func(s *content.Spell) bool { return isRankOf(s, stealth) })
	return e.Trigger(tx, u, u, best.ID) == packet.CastOK
}

func slipAway(h *spell.Hit) {
	h.Engine.RemoveAuras(h.Tx, h.Caster, func(a *world.Aura) bool {
		return spell.Harms(a) && a.Spell.HasAura(content.AuraRoot, content.AuraSlow, content.AuraStalked)
	})
	if h.Caster.Auras.FindRank(stealth) == nil {
		hide(h.Engine, h.Tx, h.Caster)
	}
}

func stayHidden(p *spell.Proc) bool {
	return isRankOf(p.Strike.Spell, sap) && hide(p.Engine, p.Tx, p.Bearer)
}

// setUp gives no point on an attacker that the rogue is not fighting, since it would lose those that it has.
func setUp(p *spell.Proc) bool {
	return p.Other != nil && p.Other.GUID == p.Bearer.Fight.Victim && p.Fire(p.Aura.Spell.Effects[0].Trigger)
}
