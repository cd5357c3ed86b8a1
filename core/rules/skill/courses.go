package skill

import (
	"cmp"
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// LearnAll is Learn for many spells, lowest level first. It returns how many were new.
func LearnAll(tx *world.Tx, p *world.Player, spells []*content.Spell) (count int) {
	slices.SortFunc(spells, func(a, b *content.Spell) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), cmp.Compare(a.Chain.Rank, b.Chain.Rank), cmp.Compare(a.ID, b.ID))
	})
	for _, s := range spells {
		if add(tx, p, s.ID, false) {
			count++
		}
	}
	settle(tx, p)
	return count
}

// Open reports whether a spell is for a player's race and class, as far as the skills that it belongs to say.
func Open(catalog *content.Catalog, p *world.Player, s *content.Spell) bool {
	return len(s.Abilities) == 0 || slices.ContainsFunc(s.Abilities, func(a *content.Ability) bool {
		line := catalog.Skills[a.Skill]
		if line == nil {
			return false
		}
		_, allowed := line.Access(p.Race, p.Class)
		return allowed && p.Race.In(a.Races) && p.Class.In(a.Classes)
	})
}

// Lessons returns what all the trainers that pass a test teach, and a player could learn.
func Lessons(catalog *content.Catalog, p *world.Player, teaches func(*content.Creature) bool) []*content.Spell {
	found := make(map[*content.Spell]bool)
	for _, trainer := range catalog.CreatureTemplates {
		if trainer.TrainerKind == content.PetTrainer || !trainer.TrainsClass(p.Class) || !teaches(trainer) {
			continue
		}
		for _, lesson := range catalog.LessonsOf(trainer) {
			// The later ranks of a talent would bring the talent with them.
			if first := catalog.Spells[lesson.Taught.Root()]; Open(catalog, p, lesson.Taught) && (first == nil || first.Talent == nil || p.Knows(first.ID)) {
				found[lesson.Taught] = true
			}
		}
	}
	return slices.Collect(maps.Keys(found))
}

// Crafts returns the professions, by id.
func Crafts(catalog *content.Catalog) (lines []*content.Skill) {
	for _, id := range slices.Sorted(maps.Keys(catalog.Skills)) {
		line := catalog.Skills[id]
		trains := slices.ContainsFunc(line.Abilities, func(a *content.Ability) bool { return a.GreyAt > 0 })
		if line.Category == content.Professions || line.Category == content.SecondarySkills && (trains || id == content.SkillFishing) {
			lines = append(lines, line)
		}
	}
	return lines
}

// Recipes returns all the spells of a skill, its ranks too.
func Recipes(catalog *content.Catalog, line *content.Skill) (spells []*content.Spell) {
	for _, a := range line.Abilities {
		if s := catalog.Spells[a.Spell]; s != nil && a.Classes == 0 && a.Races == 0 {
			spells = append(spells, s)
		}
	}
	return spells
}

// StartOver takes all of a player's spells but those that its race and class begin with, and returns how many that were.
func StartOver(tx *world.Tx, p *world.Player) int {
	had := len(p.Spells)
	Forget(tx, p, slices.DeleteFunc(slices.Sorted(maps.Keys(p.Spells)), func(id uint32) bool { return p.Spells[id].Derived })...)
	Prepare(tx, p)
	settle(tx, p)
	return had - len(p.Spells)
}
