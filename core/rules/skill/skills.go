package skill

import (
	"iter"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

const (
	fluent        = 300 // the value of every language
	pointsPerStep = 75  // what each rank of a trade adds to its maximum
)

// skillsOf yields those of the player's skills that the game data knows.
func skillsOf(tx *world.Tx, p *world.Player) iter.Seq2[world.Skill, *content.Skill] {
	return func(yield func(world.Skill, *content.Skill) bool) {
		for slot := range world.SkillSlots {
			s := p.SkillAt(slot)
			if line := tx.Content().Skills[s.ID]; line != nil && !yield(s, line) {
				return
			}
		}
	}
}

// FollowLevel fits a player's skills, the spells that come with them, and its talent points to its level.
func FollowLevel(tx *world.Tx, p *world.Player) {
	for s, line := range skillsOf(tx, p) {
		if access, ok := line.Access(p.Race, p.Class); ok {
			Set(tx, p, fitted(p, s, line, access))
		}
	}
	countPoints(tx, p)
}

// fitted returns a skill with the maximum, and perhaps the value, that its kind dictates.
func fitted(p *world.Player, s world.Skill, line *content.Skill, access content.SkillAccess) world.Skill {
	switch {
	case access.Ranked:
	case line.Category == content.Languages:
		s.Value, s.Max = fluent, fluent
	case line.Category == content.ArmorSkills:
		s.Value, s.Max = 1, 1
	case access.Flags&content.SkillAlwaysAtMax != 0:
		s.Value, s.Max = p.SkillCap(), p.SkillCap()
	default:
		s.Value, s.Max = min(max(s.Value, 1), p.SkillCap()), p.SkillCap()
	}
	return s
}

// Set gives a player a skill, and the spells that come with it at that value.
func Set(tx *world.Tx, p *world.Player, s world.Skill) {
	p.PutSkill(s)
	line := tx.Content().Skills[s.ID]
	if line == nil || s.Value == 0 {
		return
	}
	for _, a := range line.Abilities {
		if a.Acquired != 0 && p.Race.In(a.Races) && p.Class.In(a.Classes) && s.Value >= a.RequiredValue {
			add(tx, p, a.Spell, true)
		}
	}
}

// bringSkills gives a player the skills that knowing a spell implies.
func bringSkills(tx *world.Tx, p *world.Player, spell *content.Spell) {
	if effect, ok := spell.Effect(content.EffectSkill); ok {
		s := p.Skill(uint16(effect.Misc))
		s.Step = max(s.Step, uint16(effect.Value()))
		s.Value, s.Max = max(s.Value, 1), max(s.Max, s.Step*pointsPerStep)
		if s.ID == content.SkillRiding {
			s.Value = s.Max
		}
		Set(tx, p, s)
		return
	}
	for _, a := range spell.Abilities {
		line := tx.Content().Skills[a.Skill]
		if line == nil || p.Skill(a.Skill).Value > 0 {
			continue
		}
		access, allowed := line.Access(p.Race, p.Class)
		classPage := access.Flags == content.SkillAlwaysAtMax|content.SkillSingleValue
		rogueCraft := (a.Skill == content.SkillPoisons || a.Skill == content.SkillLockpicking) && a.GreyAt == 0
		if allowed && (a.Acquired == content.AbilityBringsSkill || classPage || rogueCraft) {
			Set(tx, p, fitted(p, world.Skill{ID: a.Skill}, line, access))
		}
	}
}

// Maximise raises a player's skills to their limits, but for professions, secondary skills and riding. It returns how many rose.
func Maximise(tx *world.Tx, p *world.Player) (count int) {
	for s, line := range skillsOf(tx, p) {
		if line.Category != content.Professions && line.Category != content.SecondarySkills && s.Value < s.Max {
			s.Value, count = s.Max, count+1
			Set(tx, p, s)
		}
	}
	return count
}
