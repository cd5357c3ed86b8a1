package pet

import (
	"cmp"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	mostActiveSpells = 4
	// lessonChance is the chance, in per cent, that a hunter learns to teach what its pet has just cast.
	lessonChance = 10
)

func (s *Service) addTraining() {
	s.spells.AddEffect(spell.Effect{
		Check: func(c *spell.Cast, i int) packet.CastRefusal { return mayLearn(c, c.Effect(i).Trigger) },
		Once:  func(c *spell.Cast, i int) { s.train(c.Tx, Of(c.Caster), c.Effect(i).Trigger) },
	}, content.EffectLearnPetSpell)
}

func (s *Service) teaching(e spell.Teaching) { *e.Refusal = mayLearn(e.Cast, e.Lesson) }

func (s *Service) taught(e spell.Taught) {
	if c := Of(e.Caster); c != nil && &c.Unit == e.Target {
		s.train(e.Tx, c, e.Lesson)
	}
}

// trainingCost returns the training points that a rank is worth, with those below it.
func trainingCost(s *content.Spell) int32 {
	if s == nil || len(s.Abilities) == 0 {
		return 0
	}
	return s.Abilities[0].TrainingPoints
}

// rankKnown returns the rank of a spell that a pet knows, or nil. The chains of pets' spells have gaps, so it goes by the name.
func rankKnown(catalog *content.Catalog, pet *world.Pet, s *content.Spell) *content.Spell {
	for _, button := range pet.Spells {
		if known := catalog.Spells[button.Action()]; known.Name == s.Name {
			return known
		}
	}
	return nil
}

func outranks(s, other *content.Spell) bool {
	return cmp.Or(cmp.Compare(s.Level, other.Level), cmp.Compare(trainingCost(s), trainingCost(other)), cmp.Compare(s.RankName, other.RankName)) > 0
}

func mayLearn(cast *spell.Cast, id uint32) packet.CastRefusal {
	catalog, c := cast.Tx.Content(), Of(cast.Caster)
	lesson := catalog.Spells[id]
	if c == nil || !c.Alive() {
		return packet.CastNoPet
	}
	if lesson == nil || !catalog.PetFamilyOf(c.Template).CanLearn(lesson) {
		return packet.CastBadTargets
	}
	pet, active := c.Minion.Pet, 0
	for _, button := range pet.Spells {
		if button.Kind() != packet.PetPlainSpell {
			active++
		}
	}
	switch old := rankKnown(catalog, pet, lesson); {
	case old != nil && !outranks(lesson, old):
		return packet.CastSpellLearned
	case old == nil && !lesson.Is(content.SpellPassive) && active >= mostActiveSpells:
		return packet.CastTooManySkills
	case cast.Spell.Level > uint32(pet.Level):
		return packet.CastLowLevel
	case trainingCost(lesson)-trainingCost(old) > max(pet.TrainingPoints, 0):
		return packet.CastTrainingPoints
	}
	return packet.CastOK
}

func (s *Service) train(tx *world.Tx, c *world.Creature, id uint32) {
	if pet, lesson := c.Minion.Pet, tx.Content().Spells[id]; lesson != nil {
		pet.TrainingPoints -= trainingCost(lesson) - trainingCost(rankKnown(tx.Content(), pet, lesson))
		s.Learn(tx, c, lesson)
	}
}

// addSpell puts a spell into a pet's book and onto its bar, in the place of any other rank.
func addSpell(catalog *content.Catalog, pet *world.Pet, s *content.Spell) {
	id := packet.PetButton(s.ID)
	if old := rankKnown(catalog, pet, s); old != nil {
		replaceButtons(pet, old.ID, pet.Spells[slices.IndexFunc(pet.Spells, isSpell(old.ID))].Kind()+id)
		return
	}
	if s.Is(content.SpellPassive) {
		pet.Spells = append(pet.Spells, packet.PetPlainSpell+id)
		return
	}
	pet.Spells = append(pet.Spells, packet.PetManualSpell+id)
	if free := slices.IndexFunc(pet.Bar[:], isSpell(0)); free >= 0 {
		pet.Bar[free] = packet.PetManualSpell + id
	}
}

// Learn gives a pet a spell for nothing, and reports whether that was new to it.
func (s *Service) Learn(tx *world.Tx, c *world.Creature, lesson *content.Spell) bool {
	if knows(c.Minion.Pet, lesson.ID) || len(c.Minion.Pet.Spells) >= mostSpells {
		return false
	}
	addSpell(tx.Content(), c.Minion.Pet, lesson)
	s.bookChanged(tx, c)
	return true
}

// mostSpells keeps a book, with the family's passives, within what the bar's packet can count.
const mostSpells = 200

// Unlearn takes a spell from a pet, and reports whether it had it.
func (s *Service) Unlearn(tx *world.Tx, c *world.Creature, id uint32) bool {
	if !knows(c.Minion.Pet, id) {
		return false
	}
	dropSpell(c.Minion.Pet, id)
	s.bookChanged(tx, c)
	return true
}

func dropSpell(pet *world.Pet, id uint32) {
	pet.Spells = slices.DeleteFunc(pet.Spells, isSpell(id))
	replaceButtons(pet, id, packet.PetManualSpell)
}

func (s *Service) bookChanged(tx *world.Tx, c *world.Creature) {
	if s.refit(tx, c); c.Minion.Pet.Tamed {
		showProgress(tx.Content(), c)
	}
	if p := playerOf(c); p != nil {
		ShowBar(tx, p, nil)
	}
}

func learnFromBeast(e spell.Completed) {
	c, lesson := e.Caster.AsCreature(), e.Tx.Content().PetLessons[e.Spell.ID]
	if lesson == 0 || c == nil || playerOf(c) == nil || beastOf(c.Master()) != c {
		return
	}
	if p := playerOf(c); !p.Knows(lesson) && spell.Chance(e.Tx, lessonChance) {
		skill.Learn(e.Tx, p, lesson)
	}
}

// untrainPrice is 10 silver, then 50, and then a gold more each time up to ten. A day's pause starts it again.
func untrainPrice(now time.Time, pet *world.Pet) uint32 {
	const silver, gold = 100, 10000
	switch last := pet.UntrainPrice; {
	case last < 10*silver || now.Sub(pet.Untrained) >= 24*time.Hour:
		return 10 * silver
	case last < 50*silver:
		return 50 * silver
	default:
		return min(last/gold+1, 10) * gold
	}
}

// Untrain has the trainer that a hunter is talking to make its pet forget all its spells, for all its training points.
func (s *Service) Untrain(tx *world.Tx, p *world.Player, req *packet.PetUnlearn) {
	c, trainer := beastOf(&p.Unit), npc.Approach(tx, p, p.Talk.With, world.ServiceTrainer)
	if c == nil || c.GUID != req.Pet || len(c.Minion.Pet.Spells) == 0 || trainer == nil || trainer.Template.TrainerKind != content.PetTrainer {
		return
	}
	pet, d := c.Minion.Pet, item.Edit(tx, p)
	price := untrainPrice(tx.Now(), pet)
	if d.Pay(uint64(price)) != nil {
		p.Send(&packet.BuyFailed{Reason: packet.BuyNotEnoughMoney})
		return
	}
	d.Apply(tx)
	for len(pet.Spells) > 0 {
		dropSpell(pet, pet.Spells[0].Action())
	}
	pet.UntrainPrice, pet.Untrained, pet.TrainingPoints = price, tx.Now(), int32(pet.Level)*(int32(pet.Loyalty)-1)
	s.bookChanged(tx, c)
}
