package class

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	holyLight, flashOfLight, holyShock = 635, 19750, 20473
	// flashShare is the share of healing power that Flash of Light gets. The data has it on a spell of its own.
	flashShare = 0.429
	// The librams that add to Flash of Light.
	libramOfLight, libramOfDivinity = 28851, 28853
)

func addPaladin(e *spell.Engine) {
	const (
		firstSeal, righteousness, command, crusader, justice, light, wisdom = 20154, 21084, 20375, 21082, 20164, 20165, 20166
		judgement, judgementOfLight, judgementOfWisdom                      = 20271, 20185, 20186
		divineProtection, divineShield, blessingOfProtection, forbearance   = 498, 642, 1022, 25771
		commandsBlow                                                        = 20424
		blessingOfLight, greaterBlessingOfLight                             = 19977, 25890
		divineFavor, illumination, eyeForAnEye, reckoning                   = 20216, 20210, 9799, 20177
	)
	e.AddScript(spell.Script{Begin: showSeal, End: showSeal}, firstSeal, righteousness, command, crusader, justice, light, wisdom)
	e.AddScript(spell.Script{Proc: strikeRighteously}, firstSeal, righteousness)
	e.AddScript(spell.Script{Begin: lightenBlows, End: lightenBlows}, crusader)
	e.AddScript(spell.Script{Hit: trimCommand}, commandsBlow)
	e.AddScript(spell.Script{Check: hasSeal, Hit: judge}, judgement)
	// Judgement of Command has no chain of ranks. Each of them names the spell that does its damage.
	e.AddScript(spell.Script{Hit: func(h *spell.Hit) { h.Trigger(h.Target, uint32(h.Effect(0).Value())) }}, 20425, 20961, 20962, 20967, 20968)
	e.AddScript(spell.Script{Amount: halveUnlessStunned}, 20467, 20963, 20964, 20965, 20966)
	for id, reward := range map[uint32]uint32{
		judgementOfLight: 20267, 20344: 20341, 20345: 20342, 20346: 20343, judgementOfWisdom: 20268, 20354: 20352, 20355: 20353,
	} {
		e.AddScript(rewardsAttackers(reward), id)
	}
	e.AddScript(spell.Script{Hit: flash}, flashOfLight)
	e.AddScript(spell.Script{ReadBy: flashOfLight}, libramOfLight, libramOfDivinity)
	e.AddScript(spell.Script{Takes: brighten}, blessingOfLight, greaterBlessingOfLight)
	e.AddScript(spell.Script{Check: friendOrFoe, Hit: shock}, holyShock)
	e.AddScript(leaves(forbearance), divineProtection, divineShield, blessingOfProtection)
	e.AddScript(spell.Script{Deals: favour}, divineFavor)
	e.AddScript(spell.Script{Proc: illuminate}, illumination)
	e.AddScript(spell.Script{Proc: returnHarm}, eyeForAnEye)
	e.AddScript(spell.Script{Proc: reckon}, reckoning)
}

func sealOf(u *world.Unit) *world.Aura {
	return u.Auras.FindFunc(func(a *world.Aura) bool { return spell.IsSeal(a.Spell) })
}

// showSeal has the client offer Judgement only while there is a seal.
func showSeal(b spell.Borne) {
	spell.SetState(b.Bearer, content.StateJudgement, sealOf(b.Bearer) != nil)
}

// judgementOf returns the spell that a seal, which may be nil, names in its last effect, or zero.
func judgementOf(seal *world.Aura) uint32 {
	if seal == nil || seal.Spell.Effects[2].Aura != content.AuraDummy {
		return 0
	}
	return uint32(seal.Spell.Effects[2].Value())
}

func hasSeal(c *spell.Cast) packet.CastRefusal {
	if judgementOf(sealOf(c.Caster)) == 0 {
		return packet.CastCasterAuraState
	}
	return packet.CastOK
}

func judge(h *spell.Hit) {
	seal := sealOf(h.Caster)
	h.Engine.Remove(h.Tx, h.Caster, seal, spell.Spent)
	h.Trigger(h.Target, judgementOf(seal))
}

// renewJudgements has a paladin's blows keep its judgement on their victim.
func renewJudgements(e *spell.Engine, ev combat.Swung) {
	for _, a := range ev.Victim.Auras.List() {
		if ev.Blow.Damage > 0 && a.Caster == ev.Attacker.GUID && a.Spell.Family == content.FamilyPaladin && a.Spell.Is(content.SpellAlwaysHits) {
			e.Prolong(ev.Tx, ev.Victim, a, a.Duration)
		}
	}
}

// strikeRighteously adds holy damage that grows with the weapon's slowness: from an 87th of the seal's
// amount at a second and a half, to a 25th at four.
func strikeRighteously(p *spell.Proc) bool {
	const fastest, slowest, improvedSeal = 1.5, 4, 20224
	least, most := p.Aura.Amounts[0]/87, p.Aura.Amounts[0]/25
	amount := least + (most-least)*(stats.Pace(p.Bearer, world.MainHand)-fastest)/(slowest-fastest)
	amount *= 1 + amountOf(p.Bearer, improvedSeal)/100 // the data has that talent improve only the judgement
	strike := p.Tx.Content().Spells[byRank(p.Aura.Spell, 25742, 25740, 25739, 25738, 25737, 25736, 25735, 25713)]
	if strike == nil {
		return false
	}
	// Only its first ranks have a share of spell power in the data.
	share := float32(0.1)
	if weapon := stats.WeaponOf(p.Bearer, world.MainHand); weapon != nil && weapon.Template.Worn == content.WornTwoHands {
		share = 0.125
	}
	return p.Fire(strike.ID, amount+stats.SpellPower(p.Bearer, content.Holy)*(share-spell.Coefficient(strike, &strike.Effects[0])))
}

// lightenBlows takes as much off each blow as Seal of the Crusader adds in speed.
func lightenBlows(b spell.Borne) {
	b.Bearer.Magic.Hurried = 0
	if !b.Aura.Gone {
		b.Bearer.Magic.Hurried = b.Aura.Amounts[1] / 100
	}
	b.Engine.Refresh(b.Tx, b.Bearer, spell.Figures)
}

// trimCommand leaves Seal of Command a fifth of the paladin's spell power. The share in the data is that of what its victim's auras add.
func trimCommand(h *spell.Hit) {
	if share := spell.Coefficient(h.Spell, h.Effect(0)); share > 0 {
		h.Damage -= h.DamageDone(0, h.Target, 0) * (1 - 0.2/share)
	}
}

func halveUnlessStunned(_ *spell.Cast, _ int, target *world.Unit, amount float32) float32 {
	if target != nil && target.Auras.Has(content.AuraStun) {
		return amount
	}
	return amount / 2
}

// rewardsAttackers returns the script of one rank of a judgement, which has those who hit its bearer cast a spell on themselves.
func rewardsAttackers(reward uint32) spell.Script {
	return spell.Script{Proc: func(p *spell.Proc) bool {
		return p.Other != nil && p.Trigger(p.Other, p.Other, reward) == packet.CastOK
	}}
}

func flash(h *spell.Hit) {
	librams := amountOf(h.Caster, libramOfLight) + amountOf(h.Caster, libramOfDivinity)
	h.AddHealing(0, h.Amount(0, h.Target)+librams+stats.HealingPower(h.Caster)*flashShare)
}

// brighten counts Blessing of Light as healing power would.
func brighten(b spell.Borne, h *spell.Hit) {
	switch h.Spell.Root() {
	case holyLight:
		h.Healing += b.Aura.Amounts[0] * spell.Coefficient(h.Spell, h.Effect(0))
	case flashOfLight:
		h.Healing += b.Aura.Amounts[1] * flashShare
	}
}

func friendOrFoe(c *spell.Cast) packet.CastRefusal {
	if u := c.Unit(); u == nil || !combat.IsFriend(c.Tx, c.Caster, u) && !combat.CanAttack(c.Tx, c.Caster, u) {
		return packet.CastBadTargets
	}
	return packet.CastOK
}

// shocks holds, by rank, the spells with which Holy Shock harms and heals.
var shocks = []struct{ cast, harm, heal uint32 }{{holyShock, 25912, 25914}, {20929, 25911, 25913}, {20930, 25902, 25903}}

func shock(h *spell.Hit) {
	if rank := shocks[min(rankOf(h.Spell), len(shocks))-1]; combat.IsFriend(h.Tx, h.Caster, h.Target) {
		h.Trigger(h.Target, rank.heal)
	} else {
		h.Trigger(h.Target, rank.harm)
	}
}

// favour extends Divine Favor to the two Lights, whose flags its modifier does not name.
func favour(b spell.Borne, h *spell.Hit) {
	if isRankOf(h.Spell, holyLight) || isRankOf(h.Spell, flashOfLight) {
		h.CritBonus += b.Aura.Amounts[0]
		b.Engine.UseCharge(b.Tx, b.Bearer, b.Aura)
	}
}

// illuminate gives back the base cost of a critical heal.
func illuminate(p *spell.Proc) bool {
	const refund = 20272
	heal := p.Strike.Spell
	for _, rank := range shocks {
		if heal != nil && heal.ID == rank.heal {
			heal = p.Tx.Content().Spells[rank.cast]
		}
	}
	return heal != nil && p.Fire(refund, float32(heal.Cost))
}

// returnHarm gives back a share of a critical spell's damage, up to half of the paladin's health.
func returnHarm(p *spell.Proc) bool {
	const retort = 25997
	_, most := healthOf(p.Bearer)
	return p.Strike.Outcome&content.OutcomeCritical != 0 && p.Fire(retort, min(float32(p.Strike.Amount)*p.Aura.Amounts[0]/100, most/2))
}

// reckon lets Reckoning's extra swings, unlike others, add up.
func reckon(p *spell.Proc) bool {
	const most = 4
	if owed := &p.Bearer.Fight.Extra; *owed > 0 {
		*owed = min(*owed+1, most)
		return true
	}
	return p.Fire(p.Aura.Spell.Effects[0].Trigger)
}
