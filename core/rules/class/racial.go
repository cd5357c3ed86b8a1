package class

import (
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spell"
)

func addRacials(e *spell.Engine) {
	const bloodFury, cannibalize, cannibalsMeal = 20572, 20577, 20578
	const berserkOnMana, berserkOnRage, berserkOnEnergy = 20554, 26296, 26297
	e.AddScript(spell.Script{Launch: goBerserk}, berserkOnMana, berserkOnRage, berserkOnEnergy)
	e.AddScript(spell.Script{Launch: boilBlood}, bloodFury)
	e.AddScript(spell.Script{Check: findMeal, Launch: func(c *spell.Cast) { c.Trigger(c.Caster, cannibalsMeal) }}, cannibalize)
	e.AddScript(spell.Script{Begin: showFeeding, End: showFeeding}, cannibalsMeal)
}

// goBerserk hastes by a tenth at full health, rising to three tenths at two fifths of it.
func goBerserk(c *spell.Cast) {
	const berserking = 26635
	now, most := healthOf(c.Caster)
	haste := float32(min(10+(100-int(100*now/most))/3, 30))
	c.Trigger(c.Caster, berserking, haste, haste, haste)
}

// boilBlood adds a share of the attack power that comes from level and attributes, at the price of healing.
func boilBlood(c *spell.Cast) {
	const lessHealing, morePower = 23230, 23234
	c.Trigger(c.Caster, lessHealing)
	c.Trigger(c.Caster, morePower, float32(c.Caster.Int(field.UnitAttackPower))*c.Amount(0, c.Caster)/100)
}

// findMeal looks for the body of a humanoid or undead that was no friend.
func findMeal(c *spell.Cast) packet.CastRefusal {
	const reach, widestUnit, humanoidOrUndead = 5, 10, 0x60
	for o := range c.Tx.ObjectsNear(c.Caster.Position(), reach+widestUnit) {
		u := o.AsUnit()
		if o.GUID.High() == packet.HighCorpse {
			u = c.Tx.Object(o.GUIDAt(field.CorpseOwner)).AsUnit()
		} else if p := o.AsPlayer(); p != nil && p.IsGhost() {
			continue
		}
		if u != nil && !u.Alive() && u.TypeBit()&humanoidOrUndead != 0 && c.Caster.Reaches(o, reach) && !combat.IsFriend(c.Tx, c.Caster, u) {
			return packet.CastOK
		}
	}
	return packet.CastNoEdibleCorpses
}

func showFeeding(b spell.Borne) {
	const cannibalizing = 398
	var state uint32
	if !b.Aura.Gone {
		state = cannibalizing
	}
	b.Bearer.SetUint(field.UnitNPCEmoteState, state)
}
