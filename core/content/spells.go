package content

// Spellbook holds spells, skills and the ties between them.
type Spellbook struct {
	Spells map[uint32]*Spell
	Skills map[uint16]*Skill
}

// EffectKind says what one effect of a spell does.
type EffectKind uint32

// The effects that shape a character by being known.
const (
	EffectParry       EffectKind = 22
	EffectBlock       EffectKind = 23
	EffectLearnSpell  EffectKind = 36
	EffectLanguage    EffectKind = 39
	EffectDualWield   EffectKind = 40
	EffectSkillStep   EffectKind = 44
	EffectProficiency EffectKind = 60
	EffectSkill       EffectKind = 118
)

// SpellPassive marks a spell that works by being known.
const SpellPassive = 0x40

// Spell is a row of spell_template, with what other tables say about it.
type Spell struct {
	SinceBuild
	ID               uint32 `db:"entry"`
	Name             string `db:"name"`
	RankName         string `db:"nameSubtext"`
	Attributes       uint32 `db:"attributes"`
	Category         uint32 `db:"category"`
	Cooldown         int32  `db:"recoveryTime"` // milliseconds
	CategoryCooldown int32  `db:"categoryRecoveryTime"`
	Level            uint32 `db:"spellLevel"`
	Visual           uint32 `db:"spellVisual1"`
	ItemClass        int32  `db:"equippedItemClass"` // negative for none
	ItemSubclasses   uint32 `db:"equippedItemSubClassMask"`
	Effects          [3]Effect

	Chain     SpellChain `db:"-"`
	Abilities []*Ability `db:"-"` // the skills that it belongs to
	Brings    []uint32   `db:"-"` // spells that come and go with it
	Talent    *Talent    `db:"-"` // if it is a rank of one
}

// Effect is one of a spell's three.
type Effect struct {
	Kind       EffectKind `db:"effect%d"`
	BasePoints int32      `db:"effectBasePoints%d"`
	BaseDice   int32      `db:"effectBaseDice%d"`
	Misc       int32      `db:"effectMiscValue%d"`
	Trigger    uint32     `db:"effectTriggerSpell%d"`
}

// Value is the effect's amount before any roll or scaling.
func (e Effect) Value() int32 { return e.BasePoints + e.BaseDice }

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

// Talent is a row of Talent.dbc.
type Talent struct {
	ID    uint32
	Ranks [5]uint32 // spells; zero past the last
}

func (l *loader) loadSpellbook() {
	l.Spells = keyed(l, "spell_template", func(s *Spell) uint32 { return s.ID })
	l.loadSpellChains()
	l.loadTalents()
	l.loadSkills()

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

func (l *loader) loadTalents() {
	const fields, firstRank = 21, 4
	for _, r := range l.records("Talent", fields) {
		talent := &Talent{ID: r.Uint(0)}
		for rank := range talent.Ranks {
			talent.Ranks[rank] = r.Uint(firstRank + rank)
			if s := l.Spells[talent.Ranks[rank]]; s != nil {
				s.Talent = talent
			}
		}
	}
}
