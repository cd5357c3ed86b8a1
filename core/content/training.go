package content

import (
	"cmp"
	"slices"
)

// Training holds what trainers teach.
type Training struct {
	TrainerGreetings map[uint32]string // by creature

	ownLessons, sharedLessons map[uint32][]*Lesson
}

// TrainerKind says what a trainer asks of its pupils.
type TrainerKind uint8

// The kinds of trainer.
const (
	ClassTrainer TrainerKind = iota
	RidingTrainer
	TradeTrainer
	PetTrainer
)

// Trainer is the part of a creature's template that says whom it teaches, and what.
type Trainer struct {
	TrainerKind TrainerKind `db:"trainer_type"`
	PupilClass  Class       `db:"trainer_class"`
	PupilRace   Race        `db:"trainer_race"`
	PupilSpell  uint32      `db:"trainer_spell"` // one that a pupil must know
	LessonList  uint32      `db:"trainer_id"`
}

// TrainsClass reports whether a pupil's class is no bar.
func (t *Trainer) TrainsClass(class Class) bool {
	return (t.TrainerKind != ClassTrainer || class == t.PupilClass) && (t.TrainerKind != PetTrainer || class == Hunter)
}

// Lesson is a row of npc_trainer or npc_trainer_template.
type Lesson struct {
	BuildRange
	List       uint32 `db:"entry"`
	ID         uint32 `db:"spell"`
	Price      uint32 `db:"spellcost"`
	Skill      uint16 `db:"reqskill"`
	SkillValue uint16 `db:"reqskillvalue"`
	Level      uint8  `db:"reqlevel"` // the taught spell's own, if the row gives none

	Teaching *Spell `db:"-"` // what the trainer casts
	Taught   *Spell `db:"-"`
}

// LessonsOf returns all that a creature teaches.
func (t *Training) LessonsOf(c *Creature) []*Lesson {
	return slices.Concat(t.ownLessons[c.ID], t.sharedLessons[c.LessonList])
}

func (l *loader) loadTraining() {
	l.ownLessons, l.sharedLessons = l.lessons("npc_trainer"), l.lessons("npc_trainer_template")
	type greetingRow struct {
		Creature uint32 `db:"entry"`
		Text     string `db:"content_default"`
	}
	l.TrainerGreetings = make(map[uint32]string)
	each(l, "npc_trainer_greeting", func(row *greetingRow) { l.TrainerGreetings[row.Creature] = row.Text })
}

func (l *loader) lessons(table string) map[uint32][]*Lesson {
	lists := make(map[uint32][]*Lesson)
	each(l, table, func(lesson *Lesson) {
		if lesson.Teaching = l.Spells[lesson.ID]; lesson.Teaching != nil && lesson.Teaching.Effects[0].Kind == EffectLearnSpell {
			lesson.Taught = l.Spells[lesson.Teaching.Effects[0].Trigger]
		}
		if l.has(lesson.Taught != nil, table, "spell to teach") {
			lesson.Level = cmp.Or(lesson.Level, uint8(lesson.Taught.Level))
			lists[lesson.List] = append(lists[lesson.List], lesson)
		}
	})
	for _, list := range lists {
		slices.SortFunc(list, func(a, b *Lesson) int { return cmp.Compare(a.ID, b.ID) })
	}
	return lists
}
