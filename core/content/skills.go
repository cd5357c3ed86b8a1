package content

// Skills that rules name.
const (
	SkillPoisons     uint16 = 40
	SkillDefense     uint16 = 95
	SkillUnarmed     uint16 = 162
	SkillHerbalism   uint16 = 182
	SkillMining      uint16 = 186
	SkillFishing     uint16 = 356
	SkillSkinning    uint16 = 393
	SkillFistWeapons uint16 = 473
	SkillLockpicking uint16 = 633
	SkillRiding      uint16 = 762
)

// SkillCategory is the heading that the client lists a skill under.
type SkillCategory int32

// The categories that rules name.
const (
	WeaponSkills    SkillCategory = 6
	ClassSkills     SkillCategory = 7
	ArmorSkills     SkillCategory = 8
	SecondarySkills SkillCategory = 9
	Languages       SkillCategory = 10
	Professions     SkillCategory = 11
)

// Flags of a SkillAccess.
const (
	SkillAlwaysAtMax = 0x10
	SkillUnlearnable = 0x20
	SkillUntrainable = 0x100
	SkillSingleValue = 0x400
)

// Skill is a row of SkillLine.dbc.
type Skill struct {
	ID        uint16
	Category  SkillCategory
	Name      string
	Abilities []*Ability
	access    []SkillAccess
}

// SkillAccess is a row of SkillRaceClassInfo.dbc: who may have a skill, and how it grows for them.
type SkillAccess struct {
	Races, Classes, Flags uint32
	MinLevel              uint8
	Ranked                bool // its maximum comes from training, not from level
}

// Access returns the terms on which a race and class may have the skill, if they may.
func (s *Skill) Access(race Race, class Class) (SkillAccess, bool) {
	for _, a := range s.access {
		if race.In(a.Races) && class.In(a.Classes) {
			return a, true
		}
	}
	return SkillAccess{}, false
}

// How an Ability is acquired, if not from a trainer.
const (
	AbilityComesWithSkill = 1
	AbilityBringsSkill    = 2 // and comes with it too
)

// Ability is a row of skill_line_ability: it puts a spell under a skill.
type Ability struct {
	SinceBuild
	Skill          uint16 `db:"skill_id"`
	Spell          uint32 `db:"spell_id"`
	Races          uint32 `db:"race_mask"`
	Classes        uint32 `db:"class_mask"`
	RequiredValue  uint16 `db:"req_skill_value"`
	Successor      uint32 `db:"superseded_by_spell"`
	Acquired       uint8  `db:"learn_on_get_skill"`
	YellowAt       uint16 `db:"min_value"`
	GreyAt         uint16 `db:"max_value"`
	TrainingPoints int32  `db:"req_train_points"` // that it costs a pet
}

func (l *loader) loadSkills() {
	const lineFields, accessFields = 22, 8
	l.Skills = make(map[uint16]*Skill)
	for _, r := range l.records("SkillLine", lineFields) {
		l.Skills[uint16(r.Uint(0))] = &Skill{ID: uint16(r.Uint(0)), Category: SkillCategory(r.Int(1)), Name: r.Translated(3)}
	}
	for _, r := range l.records("SkillRaceClassInfo", accessFields) {
		if s := l.Skills[uint16(r.Uint(1))]; s != nil {
			s.access = append(s.access, SkillAccess{r.Uint(2), r.Uint(3), r.Uint(4), uint8(r.Uint(5)), r.Uint(6) != 0})
		}
	}
	if !l.HasClientData {
		l.assumeSkills()
	}
	each(l, "skill_line_ability", func(a *Ability) {
		// This table holds a whole list for each build.
		spell := l.Spells[a.Spell]
		if a.Build != Build && a.Build != 0 || !l.has(spell != nil, "skill_line_ability", "spell") {
			return
		}
		spell.Abilities = append(spell.Abilities, a)
		if skill := l.Skills[a.Skill]; skill != nil {
			skill.Abilities = append(skill.Abilities, a)
		}
		if next := l.Spells[a.Successor]; next != nil {
			spell.Chain.Successor = next.ID
			if next.Chain.Previous == 0 {
				next.Chain.Previous = spell.ID
			}
		}
	})
}

// assumeSkills stands in for the client's data, with the skills needed to talk and to wear things.
func (l *loader) assumeSkills() {
	for category, ids := range map[SkillCategory][]uint16{
		Languages:    {98, 109, 111, 113, 115, 313, 315, 673},
		ArmorSkills:  {293, 413, 414, 415, 433},
		WeaponSkills: {43, 44, 45, 46, 54, 55, SkillDefense, 136, 160, SkillUnarmed, 172, 173, 176, 226, 228, 229, SkillFistWeapons},
	} {
		for _, id := range ids {
			l.Skills[id] = &Skill{ID: id, Category: category, access: []SkillAccess{{}}}
		}
	}
}
