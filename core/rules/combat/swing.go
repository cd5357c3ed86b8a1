package combat

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// creatureChance is a creature's to crit, dodge, parry and block, in per cent.
	creatureChance = 5
	woundEmote     = 34
	bossRank       = 3
	// bossLead is how many levels above its opponent a boss counts as.
	bossLead = 3
)

// levelAgainst returns the level that a unit counts as against another.
func levelAgainst(u, other *world.Unit) int {
	if c := u.AsCreature(); c != nil && c.Template.Rank == bossRank {
		return int(other.Level()) + bossLead
	}
	return int(u.Level())
}

func attackerSide(u, victim *world.Unit, h hand) Side {
	s := Side{Level: levelAgainst(u, victim), TwoWeapons: twoWeapons(u)}
	if p := u.AsPlayer(); p != nil {
		s.Player, s.Skill, s.Critical = true, int(stats.WeaponSkill(p, h.slot())), float64(p.Float(field.PlayerCritPercentage))
		return s
	}
	t := u.AsCreature().Template
	s.Skill, s.Critical = s.cap(), creatureChance
	s.NeverCrushes, s.AlwaysCrushes = t.StaticFlags2&content.CreatureNeverCrushes != 0, t.ExtraFlags&content.CreatureAlwaysCrushes != 0
	return s
}

func victimSide(u, attacker *world.Unit) Side {
	s := Side{Level: levelAgainst(u, attacker), Sitting: !u.Standing(), Turned: !u.Position().Faces(attacker.Position(), math.Pi)}
	chance := func(able bool, percent float32) float64 {
		if !able || u.Has(field.UnitFlags, world.UnitStunned) {
			return 0
		}
		return float64(percent)
	}
	if p := u.AsPlayer(); p != nil {
		armed := stats.Weapon(p, world.SlotMainHand) != nil || stats.Weapon(p, world.SlotOffHand) != nil
		s.Player, s.Skill, s.Dodge = true, int(p.Skill(content.SkillDefense).Value), chance(true, p.Float(field.PlayerDodgePercentage))
		s.Parry, s.Block = chance(armed, p.Float(field.PlayerParryPercentage)), chance(shieldOf(p) > 0, p.Float(field.PlayerBlockPercentage))
		return s
	}
	flags := u.AsCreature().Template.ExtraFlags
	s.Skill, s.Dodge = s.cap(), chance(true, creatureChance)
	s.Parry, s.Block = chance(flags&content.CreatureNoParry == 0, creatureChance), chance(flags&content.CreatureNoBlock == 0, creatureChance)
	return s
}

// shieldOf returns the block value of the shield that a player has ready, or zero.
func shieldOf(p *world.Player) uint32 {
	shield := p.Goods.At(world.Own(world.SlotOffHand))
	if shield == nil || shield.Broken() || p.Byte(world.ByteSheath) != uint8(packet.SheathMelee) {
		return 0
	}
	return shield.Template.Block
}

func blockValue(u *world.Unit) uint32 {
	const strengthPerPoint = 20
	bonus := u.Uint(field.UnitStats+field.Index(content.Strength)) / strengthPerPoint
	if p := u.AsPlayer(); p != nil {
		return max(shieldOf(p)+bonus, 1) - 1
	}
	return uint32(u.Level())/2 + bonus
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
	h, damage, school := mainHand, field.UnitMinDamage, uint32(0)
	if withOffHand {
		h, damage, blow.Flags = offHand, field.UnitMinOffhandDamage, blow.Flags|packet.SwingOffHand
	}
	attacker, defender := attackerSide(u, victim, h), victimSide(victim, u)
	amount := between(tx, float64(u.Float(damage)), float64(u.Float(damage+1)))
	if c := u.AsCreature(); c != nil && c.Template.DamageSchool != 0 {
		school, defender.Block = uint32(c.Template.DamageSchool), 0
	} else {
		amount *= 1 - Mitigation(victim.Int(field.UnitResistances), u.Level())
	}
	full = max(dither(tx, amount), 1)

	table := NewTable(attacker, defender)
	switch outcome := table.Pick(between(tx, 0, 100)); {
	case victim.AsCreature() != nil && victim.AsCreature().Mind.Evading:
		blow.Flags, blow.Defence = blow.Flags|packet.SwingMissed|packet.SwingSilent, packet.Evaded
	case outcome == Glancing:
		class := u.AsPlayer().Class
		least, most := glancingShare(defender.Skill-attacker.Skill, class == content.Priest || class == content.Mage || class == content.Warlock)
		blow.Flags, blow.Damage = blow.Flags|packet.SwingGlancing, uint32(float64(full)*between(tx, least, most))
	default:
		settle(blow, outcome, full, blockValue(victim))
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
	case Critical:
		blow.Flags, blow.Damage = blow.Flags|packet.SwingCritical, 2*full
	case Crushing:
		blow.Flags, blow.Damage = blow.Flags|packet.SwingCrushing, full+full/2
	default:
		blow.Damage = full
	}
}

func swing(tx *world.Tx, u, victim *world.Unit, h hand) {
	blow, full := Roll(tx, u, victim, h == offHand)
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
		enrage(tx, victim, float64(blow.Damage)*ragePerBlowTaken)
		practise(tx, u, victim, h)
		Damage(tx, u, victim, blow.Damage)
	}
	// The client shows a death with the blow that follows it.
	tx.Broadcast(&u.Object, blow, world.Everyone)
}
