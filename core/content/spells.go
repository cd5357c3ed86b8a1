package content

import "slices"

// Spellbook holds spells, skills and the ties between them.
type Spellbook struct {
	Spells  map[uint32]*Spell
	Skills  map[uint16]*Skill
	Talents map[uint32]*Talent
}

// Spell is a row of spell_template, with what other tables say about it. Times are in milliseconds.
type Spell struct {
	SinceBuild
	ID          uint32   `db:"entry"`
	Name        string   `db:"name"`
	RankName    string   `db:"nameSubtext"`
	Attributes  uint32   `db:"attributes"`
	Attributes1 uint32   `db:"attributesEx"`
	Attributes2 uint32   `db:"attributesEx2"`
	Attributes3 uint32   `db:"attributesEx3"`
	Attributes4 uint32   `db:"attributesEx4"`
	Custom      uint32   `db:"customFlags,optional"`
	School      School   `db:"school"`
	Dispel      uint8    `db:"dispel"`
	Mechanic    Mechanic `db:"mechanic"`
	Defence     Defence  `db:"dmgClass"`
	StoppedBy   uint8    `db:"preventionType"`
	Family      Family   `db:"spellFamilyName"`
	FamilyFlags uint64   `db:"spellFamilyFlags"`
	Icon        uint32   `db:"spellIconId"`
	ActiveIcon  uint32   `db:"activeIconId"`
	Visual      uint32   `db:"spellVisual1"`

	Level     uint32 `db:"spellLevel"`
	BaseLevel uint32 `db:"baseLevel"`
	MaxLevel  uint32 `db:"maxLevel"` // where its amounts stop growing; zero for nowhere

	Forms          uint32    `db:"stances"`
	NotInForms     uint32    `db:"stancesNot"`
	Needs          uint16    `db:"targets"` // the packet.TargetFlags that a client must send
	CreatureTypes  uint32    `db:"targetCreatureType"`
	MaxTargetLevel uint32    `db:"maxTargetLevel"`
	MaxTargets     uint32    `db:"maxAffectedTargets"`
	Focus          uint32    `db:"requiresSpellFocus"`
	CasterState    uint8     `db:"casterAuraState"`
	TargetState    uint8     `db:"targetAuraState"`
	ItemClass      int32     `db:"equippedItemClass"` // negative for none
	ItemSubclasses uint32    `db:"equippedItemSubClassMask"`
	ItemSlots      uint32    `db:"equippedItemInventoryTypeMask"`
	Tools          [2]uint32 `db:"totem%d"`
	Reagents       [8]Reagent

	PowerType     int32 `db:"powerType"` // a Power, or PaidInHealth
	Cost          int32 `db:"manaCost"`
	CostPerLevel  int32 `db:"manCostPerLevel"`
	CostPercent   int32 `db:"manaCostPercentage"`
	CostPerSecond int32 `db:"manaPerSecond"`

	Category         uint32  `db:"category"`
	Cooldown         int32   `db:"recoveryTime"`
	CategoryCooldown int32   `db:"categoryRecoveryTime"`
	GlobalCategory   uint32  `db:"startRecoveryCategory"`
	GlobalCooldown   int32   `db:"startRecoveryTime"`
	Speed            float32 `db:"speed"` // of its missile, in yards a second
	CastTimeIndex    uint32  `db:"castingTimeIndex"`
	DurationIndex    uint32  `db:"durationIndex"`
	RangeIndex       uint32  `db:"rangeIndex"`

	BrokenBy    uint32 `db:"interruptFlags"`
	AuraEnds    uint32 `db:"auraInterruptFlags"`
	ChannelEnds uint32 `db:"channelInterruptFlags"`
	Procs       uint32 `db:"procFlags"`
	ProcChance  uint32 `db:"procChance"`
	Charges     uint32 `db:"procCharges"`
	MaxStacks   uint32 `db:"stackAmount"`
	Effects     [3]Effect

	Measures  `db:"-"`
	Lore      `db:"-"`
	Chain     SpellChain `db:"-"`
	Abilities []*Ability `db:"-"` // the skills that it belongs to
	Brings    []uint32   `db:"-"` // spells that come and go with it
	Talent    *Talent    `db:"-"` // if it is a rank of one
}

// PaidInHealth is the PowerType of a spell that costs health.
const PaidInHealth = -2

// Reagent is something that a cast uses up.
type Reagent struct {
	Item  int32  `db:"reagent%d"` // none unless positive
	Count uint32 `db:"reagentCount%d"`
}

// Root returns the id that all the ranks of a spell share: that of the first.
func (s *Spell) Root() uint32 {
	switch {
	case s.Chain.First != 0:
		return s.Chain.First
	case s.Talent != nil:
		return s.Talent.Ranks[0]
	}
	return s.ID
}

// In reports whether the spell is of a family and has any of the flags.
func (s *Spell) In(family Family, flags uint64) bool {
	return s.Family == family && s.FamilyFlags&flags != 0
}

// Harmful reports whether any of the spell's effects does its target ill.
func (s *Spell) Harmful() bool {
	return s.Effects[0].Harmful || s.Effects[1].Harmful || s.Effects[2].Harmful
}

// Channels reports whether the spell lasts only while its caster keeps at it.
func (s *Spell) Channels() bool { return s.Is(SpellChannelled, SpellSelfChannelled) }

// HasAura reports whether any of the spell's effects is an aura of one of the kinds.
func (s *Spell) HasAura(kinds ...AuraKind) bool {
	for i := range s.Effects {
		if e := &s.Effects[i]; e.Kind != 0 && slices.Contains(kinds, e.Aura) {
			return true
		}
	}
	return false
}

// Mechanics returns a mask of the mechanics of the spell and its effects.
func (s *Spell) Mechanics() uint32 {
	return s.Mechanic.Bit() | s.Effects[0].Mechanic.Bit() | s.Effects[1].Mechanic.Bit() | s.Effects[2].Mechanic.Bit()
}

// Suits reports whether an item is of the class, subclass and slot that the spell asks for, if it asks.
func (s *Spell) Suits(item *Item) bool {
	return s.ItemClass < 0 || item != nil && int32(item.Class) == s.ItemClass &&
		(s.ItemSubclasses == 0 || s.ItemSubclasses>>item.Subclass&1 != 0) && (s.ItemSlots == 0 || s.ItemSlots>>item.Worn&1 != 0)
}

// Effect returns the spell's first effect of a kind.
func (s *Spell) Effect(kind EffectKind) (Effect, bool) {
	for _, e := range s.Effects {
		if e.Kind == kind {
			return e, true
		}
	}
	return Effect{}, false
}

// SpellChain is a spell's place among its ranks. It is zero for a spell that has none.
type SpellChain struct {
	Previous uint32 `db:"prev_spell"`
	First    uint32 `db:"first_spell"`
	Rank     uint8  `db:"rank"`
	Requires uint32 `db:"req_spell"`
	// Successor is the rank that takes this one's place in the spell book, if any does.
	Successor uint32 `db:"-"`
}

func (l *loader) loadSpellbook() {
	l.Spells = keyed(l, "spell_template", func(s *Spell) uint32 { return s.ID })
	l.amendSpells()
	l.measureSpells()
	l.loadSpellLore()
	l.loadSpellChains()
	l.loadTalents()
	l.loadSkills()
	l.numberRanks()
	l.passLoreToRanks()

	type learnRow struct {
		BuildRange
		Spell  uint32 `db:"entry"`
		Brings uint32 `db:"SpellID"`
	}
	each(l, "spell_learn_spell", func(row *learnRow) {
		if s := l.Spells[row.Spell]; l.has(s != nil && l.Spells[row.Brings] != nil, "spell_learn_spell", "spell") {
			s.Brings = append(s.Brings, row.Brings)
		}
	})
}

func (l *loader) loadSpellChains() {
	type chainRow struct {
		BuildRange
		SpellChain
		Spell uint32 `db:"spell_id"`
	}
	each(l, "spell_chain", func(row *chainRow) {
		if s := l.Spells[row.Spell]; l.has(s != nil, "spell_chain", "spell") {
			s.Chain = row.SpellChain
		}
	})
}

// numberRanks fills in the chains that spell_chain leaves out because skill_line_ability links them: those whose ranks replace each other.
func (l *loader) numberRanks() {
	const longest = 30 // so that a ring of ranks ends
	for _, s := range l.Spells {
		if s.Chain.Previous == 0 && s.Chain.Successor == 0 {
			continue
		}
		first, rank := s, uint8(1)
		for ; l.Spells[first.Chain.Previous] != nil && rank < longest; rank++ {
			first = l.Spells[first.Chain.Previous]
		}
		s.Chain.First, s.Chain.Rank = first.ID, rank
	}
}
