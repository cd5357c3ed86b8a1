// Package training owns what trainers teach, to whom, and for how much. Its functions run in the
// player's map.
package training

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/world"
)

const (
	defaultGreeting = "What would you like to learn?"
	// selfTaught is the visual of the lessons that the pupil casts on itself.
	selfTaught = 222
)

// Accepts reports whether a creature takes a player as a pupil.
func Accepts(tx *world.Tx, p *world.Player, trainer *world.Creature) bool {
	t := trainer.Template
	switch {
	case !t.TrainsClass(p.Class) || len(tx.Content().LessonsOf(t)) == 0:
		return false
	case t.TrainerKind == content.RidingTrainer:
		return t.PupilRace == 0 || t.PupilRace == p.Race || reputation.RankWith(tx, p, npc.FactionOf(tx, trainer)) == reputation.Exalted
	case t.TrainerKind == content.TradeTrainer:
		return t.PupilSpell == 0 || p.Knows(t.PupilSpell)
	}
	return true
}

// lessonsFor returns a trainer within reach that accepts the player, and its lessons for the player's race and class.
func lessonsFor(tx *world.Tx, p *world.Player, guid packet.GUID) (*world.Creature, []*content.Lesson) {
	trainer := npc.Approach(tx, p, guid, world.ServiceTrainer)
	if trainer == nil || !Accepts(tx, p, trainer) {
		return nil, nil
	}
	return trainer, slices.DeleteFunc(tx.Content().LessonsOf(trainer.Template), func(l *content.Lesson) bool { return !suits(tx, p, l.Taught) })
}

func suits(tx *world.Tx, p *world.Player, spell *content.Spell) bool {
	for _, a := range spell.Abilities {
		if !p.Race.In(a.Races) || !p.Class.In(a.Classes) {
			continue
		}
		var access content.SkillAccess
		if line := tx.Content().Skills[a.Skill]; line != nil {
			access, _ = line.Access(p.Race, p.Class)
		}
		return access.Flags&content.SkillUntrainable == 0 && p.Level() >= access.MinLevel
	}
	return len(spell.Abilities) == 0
}

// Browse opens a trainer's window.
func Browse(tx *world.Tx, p *world.Player, req *packet.BrowseLessons) {
	trainer, lessons := lessonsFor(tx, p, req.Trainer)
	if trainer == nil {
		return
	}
	window := &packet.Lessons{Trainer: trainer.GUID, Greeting: cmp.Or(tx.Content().TrainerGreetings[trainer.Template.ID], defaultGreeting)}
	for _, lesson := range lessons {
		if trade := tradeOf(tx, lesson.Taught); trade != nil && trade.ID != content.SkillRiding {
			window.Window = packet.TradeWindow
		}
		window.Lessons = append(window.Lessons, describe(tx, p, trainer, lesson))
	}
	p.Send(window)
}

// tradeOf returns the profession or secondary skill that a spell is a rank of, or nil.
func tradeOf(tx *world.Tx, spell *content.Spell) *content.Skill {
	effect, ranked := spell.Effect(content.EffectSkill)
	line := tx.Content().Skills[uint16(effect.Misc)]
	if !ranked || line == nil || line.Category != content.Professions && line.Category != content.SecondarySkills {
		return nil
	}
	return line
}

func describe(tx *world.Tx, p *world.Player, trainer *world.Creature, lesson *content.Lesson) packet.Lesson {
	l := packet.Lesson{
		Spell: lesson.ID, Price: uint32(npc.Price(tx, p, trainer, uint64(lesson.Price))),
		Level: lesson.Level, Skill: uint32(lesson.Skill), SkillValue: uint32(lesson.SkillValue),
	}
	chain := lesson.Taught.Chain
	required := slices.DeleteFunc([]uint32{chain.Requires, chain.Previous}, func(id uint32) bool { return id == 0 })
	copy(l.Requires[:], required)
	if trade := tradeOf(tx, lesson.Taught); trade != nil && trade.Category == content.Professions && chain.Previous == 0 {
		l.StartsProfession, l.ProfessionAllowed = true, p.Int(field.PlayerProfessionPoints) > 0
	}
	switch {
	case p.Knows(lesson.Taught.ID):
		l.State = packet.LessonKnown
	case p.Level() < lesson.Level, lesson.Skill != 0 && p.Skill(lesson.Skill).Value < lesson.SkillValue,
		slices.ContainsFunc(required, func(id uint32) bool { return !p.Knows(id) }):
		l.State = packet.LessonUnavailable
	}
	return l
}

// Buy has a trainer teach the player.
func Buy(tx *world.Tx, p *world.Player, req *packet.BuyLesson) {
	refuse := func(reason packet.LessonRefusal) {
		p.Send(&packet.LessonRefused{Trainer: req.Trainer, Spell: req.Spell, Reason: reason})
	}
	trainer, lessons := lessonsFor(tx, p, req.Trainer)
	index := slices.IndexFunc(lessons, func(l *content.Lesson) bool { return l.ID == req.Spell })
	if index < 0 {
		refuse(packet.LessonNotOffered)
		return
	}
	offer, d := describe(tx, p, trainer, lessons[index]), item.Edit(tx, p)
	switch {
	case offer.State != packet.LessonAvailable || offer.StartsProfession && !offer.ProfessionAllowed:
		refuse(packet.LessonNotQualified)
	case d.Pay(uint64(offer.Price)) != nil:
		refuse(packet.LessonNotEnoughMoney)
	default:
		d.Apply(tx)
		teach(tx, p, &trainer.Unit, lessons[index].Teaching)
		p.Send(&packet.LessonBought{Trainer: req.Trainer, Spell: req.Spell})
	}
}

func teach(tx *world.Tx, p *world.Player, caster *world.Unit, spell *content.Spell) {
	if spell.Visual == selfTaught {
		caster = &p.Unit
	}
	tx.Broadcast(&caster.Object, &packet.SpellStart{
		Source: caster.GUID, Caster: caster.GUID, Spell: spell.ID, Flags: packet.CastStarting,
		Targets: packet.SpellTargets{Flags: packet.TargetUnit, Object: p.GUID},
	}, world.Everyone)
	npc.ShowSpell(tx, caster, p.GUID, spell.ID)
	for _, effect := range spell.Effects {
		if effect.Kind == content.EffectLearnSpell {
			skill.Learn(tx, p, effect.Trigger)
		}
	}
}
