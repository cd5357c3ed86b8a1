package class

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const reincarnation, reincarnate, healingWave = 20608, 21169, 331

func addShaman(e *spell.Engine) {
	const lightningShield, healingWay, ghostWolf, waterWalking = 324, 29203, 2645, 546
	e.AddScript(firesByRank(26364, 26365, 26366, 26367, 26369, 26370, 26363), lightningShield)
	e.AddScript(spell.Script{ReadBy: reincarnate}, reincarnation)
	e.AddScript(spell.Script{Takes: swellWave}, healingWay)
	e.AddScript(spell.Script{Begin: func(b spell.Borne) { b.Engine.RemoveSpell(b.Tx, b.Bearer, waterWalking) }}, ghostWolf)
	// What each rank of Flametongue Weapon, Flametongue Totem and Rockbiter Weapon casts on a hit.
	e.AddScript(spell.Script{Hit: lickWithFlame}, 8026, 8028, 8029, 10445, 16343, 16344, 8253, 8248, 10523, 16389)
	e.AddScript(spell.Script{Hit: biteLikeRock}, 20860, 20865, 20866, 20867, 20868, 20870, 20871)
}

// offerReincarnation gives way to a soulstone, which costs nothing.
func offerReincarnation(e *spell.Engine, ev combat.Killed) {
	p, s := ev.Victim.AsPlayer(), ev.Tx.Content().Spells[reincarnate]
	if p != nil && s != nil && p.Knows(reincarnation) && p.Uint(field.PlayerSelfResurrectSpell) == 0 && e.Able(ev.Tx, spell.Order{Spell: s, Caster: &p.Unit}) == packet.CastOK {
		p.SetUint(field.PlayerSelfResurrectSpell, reincarnate)
	}
}

func swellWave(b spell.Borne, h *spell.Hit) {
	if isRankOf(h.Spell, healingWave) {
		h.Healing *= 1 + b.Aura.Amounts[0]*float32(b.Aura.Stacks)/100
	}
}

// lickWithFlame burns for a hundredth of its amount for each second of the weapon's speed.
func lickWithFlame(h *spell.Hit) {
	const flametongueAttack, powerShare = 10444, 3.85
	pace := stats.Pace(h.Caster, world.MainHand)
	if p := h.Player(); p != nil && p.Goods.ByGUID(h.Item) != nil {
		pace = float32(p.Goods.ByGUID(h.Item).Template.Delay) / 1000
	}
	h.Trigger(h.Target, flametongueAttack, (h.Amount(0, h.Target)+powerShare*stats.SpellPower(h.Caster, content.Fire))*pace/100)
}

// biteLikeRock adds its amount in threat for each second of the weapon's speed.
func biteLikeRock(h *spell.Hit) {
	if foe := h.Target.Fight.With(h.Caster.GUID); foe != nil {
		foe.Threat += h.Amount(0, h.Target) * stats.Pace(h.Caster, world.MainHand)
	}
}
