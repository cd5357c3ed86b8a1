package combat

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// CreatureChance is a creature's to crit, dodge, parry and block, in per cent.
const CreatureChance = 5

const (
	woundEmote = 34
	bossRank   = 3
	// bossLead is how many levels above its opponent a boss counts as.
	bossLead = 3
)

// LevelAgainst returns the level that a unit counts as against another.
func LevelAgainst(u, other *world.Unit) int {
	if c := u.AsCreature(); c != nil && c.Template.Rank == bossRank {
		return int(other.Level()) + bossLead
	}
	return int(u.Level())
}

func attackerSide(u, victim *world.Unit, h world.Hand) Side {
	s := Side{Level: LevelAgainst(u, victim), TwoWeapons: twoWeapons(u)}
	hitTaken, critTaken, crit := content.AuraMeleeHitTaken, content.AuraMeleeCritTaken, field.PlayerCritPercentage
	if h == world.RangedHand {
		hitTaken, critTaken, crit = content.AuraRangedHitTaken, content.AuraRangedCritTaken, field.PlayerRangedCritPercentage
	}
	s.Accuracy = float64(u.Auras.Sum(content.AuraHit, stats.With(stats.WeaponOf(u, h))) + victim.Auras.Sum(hitTaken))
	s.Critical = float64(victim.Auras.Sum(critTaken))
	if p := u.AsPlayer(); p != nil {
		s.Player, s.Skill, s.Critical = true, int(stats.WeaponSkill(p, h.Slot())), s.Critical+float64(p.Float(crit))
		if p.Cheats.Has(world.CheatAlwaysCrit) {
			s.Critical = 100
		}
		return s
	}
	t := u.AsCreature().Template
	s.Skill, s.Critical = s.cap(), s.Critical+float64(CreatureChance+u.Auras.Sum(content.AuraCrit))
	s.NeverCrushes, s.AlwaysCrushes = t.StaticFlags2&content.CreatureNeverCrushes != 0, t.ExtraFlags&content.CreatureAlwaysCrushes != 0
	return s
}

func victimSide(u, attacker *world.Unit) Side {
	s := Side{Level: LevelAgainst(u, attacker), Sitting: !u.Standing(), Turned: !u.Position().Faces(attacker.Position(), math.Pi)}
	chance := func(able bool, percent float32) float64 {
		if !able || u.Helpless() || u.Magic.Casting != nil {
			return 0
		}
		return float64(percent)
	}
	if p := u.AsPlayer(); p != nil {
		armed := stats.Weapon(p, world.SlotMainHand) != nil || stats.Weapon(p, world.SlotOffHand) != nil
		s.Player, s.Skill, s.Dodge = true, int(p.SkillValue(content.SkillDefense)), chance(true, p.Float(field.PlayerDodgePercentage))
		s.Parry, s.Block = chance(armed, p.Float(field.PlayerParryPercentage)), chance(shieldOf(p) > 0, p.Float(field.PlayerBlockPercentage))
		return s
	}
	flags := u.AsCreature().Template.ExtraFlags
	s.Skill, s.Dodge = s.cap(), chance(true, CreatureChance+u.Auras.Sum(content.AuraDodge))
	s.Parry, s.Block = chance(flags&content.CreatureNoParry == 0, CreatureChance+u.Auras.Sum(content.AuraParry)), chance(flags&content.CreatureNoBlock == 0, CreatureChance+u.Auras.Sum(content.AuraBlock))
	return s
}

// shieldOf returns the block value of the shield that a player has ready, or zero.
func shieldOf(p *world.Player) uint32 {
	shield := p.Goods.At(world.Own(world.SlotOffHand))
	if shield == nil || shield.Broken() || p.Form().Feral() || p.Byte(world.ByteSheath) != uint8(packet.SheathMelee) {
		return 0
	}
	return shield.Template.Block
}

// BlockValue returns how much damage a unit's block stops.
func BlockValue(u *world.Unit) uint32 {
	const strengthPerPoint = 20
	bonus := u.Uint(field.UnitStats+field.Index(content.Strength)) / strengthPerPoint
	if p := u.AsPlayer(); p != nil {
		return uint32(max(float32(shieldOf(p)+bonus)-1+p.Auras.Sum(content.AuraBlockValue), 0) * p.Auras.Factor(content.AuraBlockValuePercent))
	}
	return uint32(u.Level())/2 + bonus
}

// AbilityTable returns the chances of an ability that is used with a hand. Such a blow never glances or
// crushes, and has no penalty for a second weapon. Critical is the chance of a second roll, for a blow that lands.
// Unless skilled is set, the attacker counts as fully trained.
func AbilityTable(u, victim *world.Unit, h world.Hand, skilled bool, accuracy float32) Table {
	attacker, defender := attackerSide(u, victim, h), victimSide(victim, u)
	attacker.TwoWeapons, attacker.Special, attacker.Accuracy = false, true, attacker.Accuracy+float64(accuracy)
	if !skilled {
		attacker.Skill = attacker.cap()
	}
	return NewTable(attacker, defender)
}

// Armored returns physical damage less what a victim's armour takes off.
func Armored(u, victim *world.Unit, amount float64) float64 {
	armor := victim.Int(field.UnitResistances) + int32(u.Auras.Sum(content.AuraPenetration, world.Among(content.Physical.Bit())))
	return amount * (1 - Mitigation(armor, u.Level()))
}

// between returns a random amount in a range.
func between(tx *world.Tx, least, most float64) float64 {
	return least + (most-least)*tx.Dice().Float64()
}

// dither rounds up or down by chance, so that small amounts keep their average.
func dither(tx *world.Tx, amount float64) uint32 { return uint32(amount + tx.Dice().Float64()) }

// Roll works out a swing with the main hand or the off hand, and changes nothing.
// full is what a plain hit would have done.
func Roll(tx *world.Tx, u, victim *world.Unit, withOffHand bool) (blow *packet.Swing, full uint32) {
	blow = &packet.Swing{Flags: packet.SwingAffects, Attacker: u.GUID, Victim: victim.GUID, Defence: packet.Struck}
	h, damage, school := world.MainHand, field.UnitMinDamage, uint32(0)
	if withOffHand {
		h, damage, blow.Flags = world.OffHand, field.UnitMinOffhandDamage, blow.Flags|packet.SwingOffHand
	}
	attacker, defender := attackerSide(u, victim, h), victimSide(victim, u)
	amount := between(tx, float64(u.Float(damage)), float64(u.Float(damage+1)))
	if c := u.AsCreature(); c != nil && c.Template.DamageSchool != 0 {
		school, defender.Block = uint32(c.Template.DamageSchool), 0
	}
	amount = float64(Taken(victim, content.School(school), content.AsMelee, WeaponBonus(u, victim, h, float32(amount)), 1))
	if school == 0 {
		amount = Armored(u, victim, amount)
	}
	full = max(dither(tx, amount), 1)

	table := NewTable(attacker, defender)
	switch outcome := table.Pick(between(tx, 0, 100)); {
	case victim.AsCreature() != nil && victim.AsCreature().Mind.Evading:
		blow.Flags, blow.Defence = blow.Flags|packet.SwingMissed|packet.SwingSilent, packet.Evaded
	case Immune(victim, content.School(school)):
		blow.Defence = packet.Immune
	case outcome == Critical:
		blow.Flags, blow.Damage = blow.Flags|packet.SwingCritical, uint32(float32(2*full)*CritFactor(u, victim))
	case outcome == Glancing:
		class := u.AsPlayer().Class
		least, most := glancingShare(defender.Skill-attacker.Skill, class == content.Priest || class == content.Mage || class == content.Warlock)
		blow.Flags, blow.Damage = blow.Flags|packet.SwingGlancing, uint32(float64(full)*between(tx, least, most))
	default:
		settle(blow, outcome, full, BlockValue(victim))
	}
	blow.Parts = []packet.Hurt{{School: school, Exact: float32(blow.Damage), Amount: blow.Damage}}
	return blow, full
}

func settle(blow *packet.Swing, outcome Outcome, full, block uint32) {
	switch outcome {
	case Miss:
		blow.Flags, blow.Defence = blow.Flags&^packet.SwingAffects|packet.SwingMissed, packet.Untouched
	case Dodge:
		blow.Defence = packet.Dodged
	case Parry:
		blow.Defence = packet.Parried
	case Block:
		blow.Blocked = min(block, full)
		if blow.Damage = full - blow.Blocked; blow.Damage == 0 {
			blow.Defence = packet.Blocked
		}
	case Crushing:
		blow.Flags, blow.Damage = blow.Flags|packet.SwingCrushing, full+full/2
	default:
		blow.Damage = full
	}
}

// Swung is emitted after a plain swing, whether it hit or not.
type Swung struct {
	Tx               *world.Tx
	Attacker, Victim *world.Unit
	Hand             world.Hand
	Blow             *packet.Swing
	Extra            bool // it was granted by another
}

func swing(tx *world.Tx, u, victim *world.Unit, h world.Hand, extra bool) {
	blow, full := Roll(tx, u, victim, h == world.OffHand)
	if part := &blow.Parts[0]; blow.Damage > 0 {
		if part.Absorbed = Absorb(tx, u, victim, content.School(part.School), blow.Damage); part.Absorbed > 0 {
			blow.Flags, blow.Damage = blow.Flags|packet.SwingAbsorbed, blow.Damage-part.Absorbed
			part.Exact, part.Amount = float32(blow.Damage), blow.Damage
		}
	}
	Engage(tx, u, victim, 0)
	if c := victim.AsCreature(); blow.Flags&packet.SwingCritical != 0 && (c == nil || c.Template.StaticFlags&content.CreatureNoWoundAnim == 0) {
		tx.Broadcast(&victim.Object, &packet.Emote{Emote: woundEmote, Unit: victim.GUID}, world.Everyone)
	}
	if blow.Defence != packet.Evaded {
		earned := float64(blow.Damage)
		if blow.Defence == packet.Dodged || blow.Defence == packet.Parried {
			earned = float64(full) * 0.75
		}
		if blow.Defence == packet.Parried {
			riposte(tx, victim)
		}
		enrage(tx, u, earned*ragePerBlowDealt)
		Practise(tx, u, victim, h)
		Damage(tx, u, victim, blow.Damage)
	}
	// The client shows a death with the blow that follows it.
	tx.Broadcast(&u.Object, blow, world.Everyone)
	event.Emit(tx.Bus(), Swung{tx, u, victim, h, blow, extra})
}
