package combat

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// WeaponBonus returns the damage of an attack with a weapon, with what depends on who the victim is.
// What does not is already in the attacker's figures.
func WeaponBonus(u, victim *world.Unit, h world.Hand, amount float32) float32 {
	kind := world.Among(victim.TypeBit())
	power := u.Auras.Sum(content.AuraAttackPowerVersus, kind) + victim.Auras.Sum(content.AuraMeleePowerAgainst)
	if h == world.RangedHand {
		power = u.Auras.Sum(content.AuraRangedPowerVersus, kind) + victim.Auras.Sum(content.AuraRangedPowerAgainst)
	}
	amount += power/stats.PowerPerDPS*stats.Pace(u, h) + u.Auras.Sum(content.AuraDamageToCreatures, kind)
	return max(amount*u.Auras.Factor(content.AuraDamageVersusPercent, kind), 0)
}

// Taken returns damage as a victim's auras change it. Flat changes count by the share that is given.
func Taken(victim *world.Unit, school content.School, defence content.Defence, amount, share float32) float32 {
	auras, its := &victim.Auras, world.Among(school.Bit())
	flat, factor := auras.Sum(content.AuraDamageTaken, its), auras.Factor(content.AuraDamageTakenPercent, its)
	switch defence {
	case content.AsMelee:
		flat, factor = flat+auras.Sum(content.AuraMeleeDamageTaken), factor*auras.Factor(content.AuraMeleeDamageTakenPercent)
	case content.AsRanged:
		flat, factor = flat+auras.Sum(content.AuraRangedDamageTaken), factor*auras.Factor(content.AuraRangedDamageTakenPercent)
	}
	return max((amount+flat*share)*factor, 0)
}

// CritFactor returns what a unit's auras multiply its critical damage against a victim by.
func CritFactor(u, victim *world.Unit) float32 {
	return u.Auras.Factor(content.AuraCritDamageVersusPercent, world.Among(victim.TypeBit()))
}

// Immune reports whether damage of a school does nothing to a unit.
func Immune(u *world.Unit, school content.School) bool {
	if c := u.AsCreature(); c != nil && c.Template.ImmuneSchools&school.Bit() != 0 {
		return true
	}
	_, toSchool := u.Auras.Newest(content.AuraSchoolImmunity, world.Among(school.Bit()))
	_, toDamage := u.Auras.Newest(content.AuraDamageImmunity, world.Among(school.Bit()))
	return toSchool || toDamage
}

// Incoming is emitted before damage is dealt to a unit with shields. A listener lowers the Amount by what they take.
type Incoming struct {
	Tx               *world.Tx
	Attacker, Victim *world.Unit // the attacker may be nil
	School           content.School
	Amount           *uint32
}

// Absorb runs damage through a victim's shields, and returns how much they take.
func Absorb(tx *world.Tx, attacker, victim *world.Unit, school content.School, amount uint32) uint32 {
	left := amount
	if victim.Auras.Has(content.AuraAbsorb, content.AuraManaShield, content.AuraSplitDamage, content.AuraSplitDamageShare) {
		event.Emit(tx.Bus(), Incoming{tx, attacker, victim, school, &left})
	}
	return amount - left
}

// Threat returns an amount of threat of a school, as a unit's auras change it.
func Threat(u *world.Unit, school content.School, amount float32) float32 {
	return amount * u.Auras.Factor(content.AuraThreatPercent, world.Among(school.Bit()))
}

// Assist draws a unit into the fights of one that it has helped, and shares some threat among the foes.
func Assist(tx *world.Tx, helper, helped *world.Unit, threat float32) {
	foes := append([]world.Foe(nil), helped.Fight.Foes...)
	for _, foe := range foes {
		if enemy := tx.Object(foe.GUID).AsUnit(); enemy != nil && CanAttack(tx, enemy, helper) {
			Engage(tx, helper, enemy, threat/float32(len(foes)))
		}
	}
}
