package doctor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/content"
)

// Trades stands for no class, in the place of the trainers of professions, weapons and riding.
const Trades content.Class = 0

// Taught returns the spells that trainers teach or talents grant, by class and in the order of their ids.
func Taught(catalog *content.Catalog) map[content.Class][]*content.Spell {
	taught := make(map[content.Class][]*content.Spell)
	add := func(class content.Class, id uint32) {
		if s := catalog.Spells[id]; s != nil {
			taught[class] = append(taught[class], s)
		}
	}
	for _, t := range catalog.CreatureTemplates {
		class := Trades
		switch t.TrainerKind {
		case content.ClassTrainer:
			class = t.PupilClass
		case content.PetTrainer:
			class = content.Hunter
		default:
		}
		for _, lesson := range catalog.LessonsOf(t) {
			for _, effect := range lesson.Teaching.Effects {
				if effect.Kind == content.EffectLearnSpell {
					add(class, effect.Trigger)
				}
			}
		}
	}
	for _, t := range catalog.Talents {
		for _, id := range t.Ranks {
			add(content.Class(bits.Len32(t.Classes)), id)
		}
	}
	for class, spells := range taught {
		taught[class] = distinct(spells)
	}
	return taught
}

func distinct(spells []*content.Spell) []*content.Spell {
	slices.SortFunc(spells, func(a, b *content.Spell) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(spells)
}

func checkSpells(_ context.Context, e *exam) {
	engine, taught := app.SpellEngine(e.Settings), Taught(e.catalog)
	if len(taught) == 0 {
		e.say("no trainer teaches any, and there are no talents")
		return
	}
	// tally writes a line of figures, and returns a line for each spell with gaps.
	tally := func(name string, spells []*content.Spell) (lines []string) {
		for _, s := range spells {
			if gaps := engine.Gaps(e.catalog, s); len(gaps) > 0 {
				lines = append(lines, fmt.Sprintf("%d %s lacks %s", s.ID, strings.TrimSpace(s.Name+" "+s.RankName), strings.Join(gaps, ", ")))
			}
		}
		handled := len(spells) - len(lines)
		e.say("%s: %d of %d handled (%.1f%%)", name, handled, len(spells), 100*float64(handled)/float64(len(spells)))
		return lines
	}
	var all []*content.Spell
	for _, class := range slices.Sorted(maps.Keys(taught)) {
		name := class.String()
		if class == Trades {
			name = "Trades"
		}
		for _, line := range tally(name, taught[class]) {
			e.say("  %s", line)
		}
		all = append(all, taught[class]...)
	}
	tally("Overall", distinct(all))
}
