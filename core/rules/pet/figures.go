package pet

import (
	"cmp"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// A beast's least and most damage for each of its levels, with a swing every two seconds.
	beastMinDamage, beastMaxDamage, usualSwing = 1.15 * 1.05, 1.45 * 1.05, 2000
	// petXPShare divides the experience that a player needs for a level.
	petXPShare = 4
	imp        = 416
)

// setFigures gives a pet's body all that follows from its level.
func setFigures(tx *world.Tx, c *world.Creature) {
	pet, t, catalog := c.Minion.Pet, c.Template, tx.Content()
	// It starts as a wild one of its level, for what the table lacks.
	if spawn.SetLevel(tx, c, pet.Level); c.Base == nil {
		stats.Refresh(tx, &c.Unit)
	}
	base, row, armorPerAgility := c.Base, catalog.PetStats(t.ID, pet.Level), int32(1)
	if pet.Tamed {
		row, armorPerAgility = catalog.PetStats(content.TamedBeast, pet.Level), 2
	}
	if row != nil {
		base.Health, base.Mana, base.Stats = row.Health, row.Mana, [...]int32{row.Strength, row.Agility, row.Stamina, row.Intellect, row.Spirit}
		base.Resistances[content.Physical] = cmp.Or(row.Armor, base.Resistances[content.Physical]) + row.Agility*armorPerAgility
		if row.MaxDamage > 0 {
			base.Damage = [2]float32{row.MinDamage, row.MaxDamage}
		}
	}
	if base.AttackPower = base.Stats[content.Strength] - 10; t.ID != imp {
		base.AttackPower *= 2
	}
	if pet.Tamed {
		swings := float32(pet.Level) * float32(t.AttackTime) / usualSwing
		base.Mana, base.Damage, base.Mood = 0, [2]float32{beastMinDamage * swings, beastMaxDamage * swings}, moodOf(c).damage
		c.SetUint(field.UnitPower, 0)
		c.SetUint(field.UnitMaxPower, 0)
		c.SetByte(world.BytePowerType, uint8(content.Focus))
		grow(catalog, c)
		showProgress(catalog, c)
	} else if base.Mana > 0 {
		c.SetByte(world.BytePowerType, uint8(content.Mana))
	}
	c.SetInt(field.UnitBaseHealth, base.Health)
	c.SetInt(field.UnitBaseMana, base.Mana)
	stats.Refresh(tx, &c.Unit)
}

// grow gives a beast the size of its family at its level.
func grow(catalog *content.Catalog, c *world.Creature) {
	f := catalog.PetFamilyOf(c.Template)
	if f.Scales[0] <= 0 {
		return
	}
	scale := f.Scales[1]
	if level := c.Level(); level < f.Levels[1] {
		scale = f.Scales[0] + (f.Scales[1]-f.Scales[0])*float32(max(level, f.Levels[0])-f.Levels[0])/float32(f.Levels[1])
	}
	if c.Magic.OwnScale != 0 {
		c.Magic.OwnScale = scale // an aura has changed its looks
	} else {
		c.Wear(catalog.Display(c.Uint(field.UnitNativeDisplayID)), scale)
	}
}

func showProgress(catalog *content.Catalog, c *world.Creature) {
	pet := c.Minion.Pet
	c.SetUint(field.UnitPetExperience, pet.XP)
	c.SetUint(field.UnitPetNextLevelExperience, catalog.XPToLeave(pet.Level)/petXPShare)
	c.SetByte(world.ByteLoyalty, pet.Loyalty)
	// The client takes the low half from the high one.
	shown := -pet.TrainingPoints
	if pet.TrainingPoints >= 0 {
		shown--
	}
	c.SetInt(field.UnitTrainingPoints, shown)
}

// setLevel puts a pet at a level, whole again if it lives.
func (s *Service) setLevel(tx *world.Tx, c *world.Creature, level uint8) {
	c.Minion.Pet.Level = level
	setFigures(tx, c)
	if s.refit(tx, c); c.Alive() {
		c.SetHealth(math.MaxUint32)
		c.SetUint(field.UnitPower, c.Uint(field.UnitMaxPower))
	}
}

// followMaster fits a pet to its master's level and talents.
func (s *Service) followMaster(tx *world.Tx, master *world.Unit) {
	switch c := Of(master); {
	case c == nil:
	case c.Level() > master.Level() || c.Level() < master.Level() && !c.Minion.Pet.Tamed:
		s.setLevel(tx, c, master.Level())
	default:
		s.refit(tx, c)
	}
}

// passives lists the auras that a pet has for its family, its training and its master's talents.
func passives(catalog *content.Catalog, c *world.Creature) []uint32 {
	all := slices.Clone(catalog.PetFamilyOf(c.Template).Passives)
	for _, known := range c.Minion.Pet.Spells {
		if s := catalog.Spells[known.Action()]; s.Is(content.SpellPassive) && !slices.Contains(all, s.ID) {
			all = append(all, s.ID)
		}
	}
	for _, a := range c.Principal().Auras.List() {
		if id := cmp.Or(catalog.PetAuras[content.PetAuraKey{Spell: a.Spell.ID, Creature: c.Template.ID}], catalog.PetAuras[content.PetAuraKey{Spell: a.Spell.ID}]); id != 0 {
			all = append(all, id)
		}
	}
	return all
}

// refit gives a pet its passive auras anew, since its master's talents are in their amounts.
func (s *Service) refit(tx *world.Tx, c *world.Creature) {
	u, health, mana := &c.Unit, c.Uint(field.UnitHealth), c.Uint(field.UnitPower)
	for _, a := range c.Auras.List() {
		if a.Innate {
			s.spells.Remove(tx, u, a, spell.Removed)
		}
	}
	for _, id := range passives(tx.Content(), c) {
		if a := s.spells.Give(tx, u, u, id); a != nil {
			a.Innate = true
		}
	}
	c.SetHealth(health)
	c.SetUint(field.UnitPower, min(mana, c.Uint(field.UnitMaxPower)))
}
