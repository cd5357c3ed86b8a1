package content

import (
	"cmp"
	"slices"
)

// Pets holds what tamed beasts and summoned demons are made from.
type Pets struct {
	PetFamilies map[uint8]*PetFamily
	PetNames    map[uint32][2][]string // by creature: the first and the second halves
	// PetAuras gives, for an aura of a master's, the one that its pet gets. Creature zero stands for any.
	PetAuras map[PetAuraKey]uint32
	// PetLessons gives, for a beast's spell, the one with which a hunter teaches it.
	PetLessons   map[uint32]uint32
	StablePrices []uint32 // of each slot, in copper

	petStats               map[petLevel]*PetStats
	bornWith, listedSpells map[uint32][4]uint32
}

// PetAuraKey is a master's aura and its pet's creature.
type PetAuraKey struct{ Spell, Creature uint32 }

// PetFamily is a row of CreatureFamily.dbc.
type PetFamily struct {
	Name string
	// It grows from one scale to another between two levels.
	Scales   [2]float32
	Levels   [2]uint8
	Skills   [2]uint16
	Diet     uint32 // a bit for each kind of food, counted from one
	Passives []uint32
}

// CanLearn reports whether a spell belongs to one of the family's skills.
func (f *PetFamily) CanLearn(s *Spell) bool {
	return slices.ContainsFunc(s.Abilities, func(a *Ability) bool { return slices.Contains(f.Skills[:], a.Skill) })
}

// PetFamilyOf returns the family of a creature, which is blank if it has none.
func (p *Pets) PetFamilyOf(c *Creature) *PetFamily {
	return cmp.Or(p.PetFamilies[c.Family], &PetFamily{})
}

type petLevel struct {
	Entry uint32 `db:"entry"`
	Level uint8  `db:"level"`
}

// TamedBeast is the entry of pet_levelstats that all hunters' pets share.
const TamedBeast = 1

// PetStats is a row of pet_levelstats. Armour and damage may be zero, for a creature's own.
type PetStats struct {
	petLevel
	Health    int32   `db:"health"`
	Mana      int32   `db:"mana"`
	Armor     int32   `db:"armor"`
	MinDamage float32 `db:"dmg_min,optional"`
	MaxDamage float32 `db:"dmg_max,optional"`
	Strength  int32   `db:"strength"`
	Agility   int32   `db:"agility"`
	Stamina   int32   `db:"stamina"`
	Intellect int32   `db:"intellect"`
	Spirit    int32   `db:"spirit"`
}

// PetStats returns the figures of a pet at a level, or at the nearest below that the table has, or nil.
func (p *Pets) PetStats(entry uint32, level uint8) *PetStats {
	for ; level > 0; level-- {
		if stats := p.petStats[petLevel{entry, level}]; stats != nil {
			return stats
		}
	}
	return nil
}

// BornWith returns the spells that a creature knows when it becomes a pet.
func (c *Catalog) BornWith(t *Creature) (spells []*Spell) {
	ids, listed := c.listedSpells[t.PetSpells]
	if !listed {
		ids = c.bornWith[t.ID]
	}
	for _, id := range ids {
		s := c.Spells[id]
		if s != nil && (s.Effects[0].Kind == EffectLearnSpell || s.Effects[0].Kind == EffectLearnPetSpell) {
			s = c.Spells[s.Effects[0].Trigger]
		}
		if s != nil {
			spells = append(spells, s)
		}
	}
	return spells
}

func (l *loader) loadPets() {
	l.petStats = keyed(l, "pet_levelstats", func(s *PetStats) petLevel { return s.petLevel })
	l.loadPetFamilies()
	l.loadPetSpells()
	for _, r := range l.records("StableSlotPrices", 2) {
		l.StablePrices = append(l.StablePrices, r.Uint(1))
	}

	type nameRow struct {
		Word  string `db:"word"`
		Entry uint32 `db:"entry"`
		Half  uint8  `db:"half"`
	}
	l.PetNames = make(map[uint32][2][]string)
	each(l, "pet_name_generation", func(row *nameRow) {
		halves := l.PetNames[row.Entry]
		halves[min(row.Half, 1)] = append(halves[min(row.Half, 1)], row.Word)
		l.PetNames[row.Entry] = halves
	})
}

func (l *loader) loadPetFamilies() {
	const fields, name = 18, 8
	l.PetFamilies = make(map[uint8]*PetFamily)
	for _, r := range l.records("CreatureFamily", fields) {
		f := &PetFamily{
			Name: r.Translated(name), Scales: [2]float32{r.Float(1), r.Float(3)}, Levels: [2]uint8{uint8(r.Uint(2)), uint8(r.Uint(4))},
			Skills: [2]uint16{uint16(r.Uint(5)), uint16(r.Uint(6))}, Diet: r.Uint(7),
		}
		for _, id := range f.Skills {
			for _, a := range cmp.Or(l.Skills[id], &Skill{}).Abilities {
				if a.Acquired == AbilityBringsSkill && l.Spells[a.Spell].Is(SpellPassive) && !slices.Contains(f.Passives, a.Spell) {
					f.Passives = append(f.Passives, a.Spell)
				}
			}
		}
		l.PetFamilies[uint8(r.Uint(0))] = f
	}
}

func (l *loader) loadPetSpells() {
	const beastTraining = 261 // a skill
	type bornRow struct {
		PatchRange
		Entry  uint32    `db:"entry"`
		Spells [4]uint32 `db:"spell%d"`
	}
	type listRow struct {
		SinceBuild
		ID     uint32    `db:"entry"`
		Spells [4]uint32 `db:"spell_id%d"`
	}
	type auraRow struct {
		Spell    uint32 `db:"spell"`
		Creature uint32 `db:"pet"`
		Aura     uint32 `db:"aura"`
	}
	l.bornWith, l.listedSpells = make(map[uint32][4]uint32), make(map[uint32][4]uint32)
	l.PetAuras, l.PetLessons = make(map[PetAuraKey]uint32), make(map[uint32]uint32)
	each(l, "petcreateinfo_spell", func(row *bornRow) { l.bornWith[row.Entry] = row.Spells })
	for id, row := range keyed(l, "pet_spell_data", func(r *listRow) uint32 { return r.ID }) {
		l.listedSpells[id] = row.Spells
	}
	each(l, "spell_pet_auras", func(row *auraRow) { l.PetAuras[PetAuraKey{row.Spell, row.Creature}] = row.Aura })
	for _, a := range cmp.Or(l.Skills[beastTraining], &Skill{}).Abilities {
		if e := l.Spells[a.Spell].Effects[0]; e.Trigger != 0 && (e.Kind == EffectLearnSpell || e.Kind == EffectLearnPetSpell) {
			l.PetLessons[e.Trigger] = a.Spell
		}
	}
}
