package content

import (
	"cmp"
	"slices"
)

// Measures are the figures that a spell's indexes stand for in the client's files.
type Measures struct {
	CastTime              int32
	Duration, MaxDuration int32 // Endless for ever; the second is with five combo points
	MinRange, Range       float32
	// Unmeasured is set if the files that hold these figures are missing.
	Unmeasured bool
}

// Endless is the Duration of what lasts until something ends it.
const Endless = -1

// The indexes of ranges that are not distances.
const (
	RangeSelf  = 1
	RangeMelee = 2
)

// Lore is what VMaNGOS's other spell tables add to a spell.
type Lore struct {
	Proc     *ProcRule
	Threat   *SpellThreat
	Place    *Location      // where it teleports to
	Listed   []ListedTarget // all that its Listed aims may pick
	Areas    []*SpellArea   // if any, the only places where it works
	Groups   []SpellGroup
	Elixir   uint8 // spell_elixir's mask
	Disabled bool
	// EnchantCharges are those of the enchantment that it gives. EnchantPerMinute is how often an enchantment casts it.
	EnchantCharges   uint32
	EnchantPerMinute float32
}

// ProcRule is a row of spell_proc_event: what narrows or replaces a spell's own conditions to proc.
type ProcRule struct {
	BuildRange
	Spell       uint32    `db:"entry"`
	Schools     int32     `db:"SchoolMask"`
	Family      Family    `db:"SpellFamilyName"`
	FamilyFlags [3]uint64 `db:"SpellFamilyMask%d,from0"` // by effect
	Procs       uint32    `db:"procFlags"`
	Outcomes    uint32    `db:"procEx"`
	PerMinute   float32   `db:"ppmRate"`
	Chance      float32   `db:"CustomChance"`
	Cooldown    uint32    `db:"Cooldown"`
}

// SpellThreat is a row of spell_threat.
type SpellThreat struct {
	BuildRange
	Spell          uint32  `db:"entry"`
	Flat           float32 `db:"Threat"`
	Multiplier     float32 `db:"multiplier"`
	PerAttackPower float32 `db:"ap_bonus"`
}

// The kinds of ListedTarget.
const (
	ListedObject = iota
	ListedCreature
	ListedCorpse
	ListedPlayer
)

// ListedTarget is a row of spell_script_target.
type ListedTarget struct {
	BuildRange
	Spell      uint32 `db:"entry"`
	Kind       uint8  `db:"type"`
	Entry      uint32 `db:"targetEntry"`
	NotEffects uint8  `db:"inverseEffectMask,optional"`
}

// SpellArea is a row of spell_area.
type SpellArea struct {
	Spell      uint32 `db:"spell"`
	Area       uint32 `db:"area"`
	AfterQuest uint32 `db:"quest_start"`
	Aura       int32  `db:"aura_spell"` // that the player must have or, if negative, lack
	Races      uint32 `db:"racemask"`
	Automatic  bool   `db:"autocast"`
}

// SpellGroup is a spell's place among others that do not stack with it.
type SpellGroup struct {
	ID uint32
	// Strength orders a group in which a weaker spell can't replace a stronger. It is zero in other groups.
	Strength int
}

// loreOf visits the rows of a table that name a spell which exists.
func loreOf[T any](l *loader, table string, id func(*T) uint32, visit func(*Spell, *T)) {
	each(l, table, func(row *T) {
		if s := l.Spells[id(row)]; l.has(s != nil, table, "spell") {
			visit(s, row)
		}
	})
}

func (l *loader) loadSpellLore() {
	loreOf(l, "spell_proc_event", func(r *ProcRule) uint32 { return r.Spell }, func(s *Spell, r *ProcRule) { s.Proc = r })
	loreOf(l, "spell_threat", func(r *SpellThreat) uint32 { return r.Spell }, func(s *Spell, r *SpellThreat) { s.Threat = r })
	loreOf(l, "spell_area", func(r *SpellArea) uint32 { return r.Spell }, func(s *Spell, r *SpellArea) { s.Areas = append(s.Areas, r) })
	loreOf(l, "spell_script_target", func(r *ListedTarget) uint32 { return r.Spell }, func(s *Spell, r *ListedTarget) { s.Listed = append(s.Listed, *r) })

	type placeRow struct {
		BuildRange
		Spell uint32  `db:"id"`
		Map   uint32  `db:"target_map"`
		X     float32 `db:"target_position_x"`
		Y     float32 `db:"target_position_y"`
		Z     float32 `db:"target_position_z"`
		O     float32 `db:"target_orientation"`
	}
	loreOf(l, "spell_target_position", func(r *placeRow) uint32 { return r.Spell }, func(s *Spell, r *placeRow) {
		s.Place = &Location{Map: r.Map, Position: Position{X: r.X, Y: r.Y, Z: r.Z, O: r.O}}
	})
	type elixirRow struct {
		BuildRange
		Spell uint32 `db:"entry"`
		Mask  uint8  `db:"mask"`
	}
	loreOf(l, "spell_elixir", func(r *elixirRow) uint32 { return r.Spell }, func(s *Spell, r *elixirRow) { s.Elixir = r.Mask })
	type chargesRow struct {
		Spell   uint32 `db:"entry"`
		Charges uint32 `db:"charges"`
	}
	loreOf(l, "spell_enchant_charges", func(r *chargesRow) uint32 { return r.Spell }, func(s *Spell, r *chargesRow) { s.EnchantCharges = r.Charges })
	type rateRow struct {
		Spell uint32  `db:"entry"`
		Rate  float32 `db:"ppmRate"`
	}
	loreOf(l, "spell_proc_item_enchant", func(r *rateRow) uint32 { return r.Spell }, func(s *Spell, r *rateRow) { s.EnchantPerMinute = r.Rate })
	type disabledRow struct {
		Spell uint32 `db:"entry"`
	}
	loreOf(l, "spell_disabled", func(r *disabledRow) uint32 { return r.Spell }, func(s *Spell, _ *disabledRow) { s.Disabled = true })
	l.loadSpellGroups()
}

// passLoreToRanks gives each rank the rules of its first, for which alone the tables have rows.
func (l *loader) passLoreToRanks() {
	for _, s := range l.Spells {
		first := l.Spells[s.Root()]
		if first == nil || first == s {
			continue
		}
		if s.Proc == nil {
			s.Proc = first.Proc
		}
		s.EnchantPerMinute = cmp.Or(s.EnchantPerMinute, first.EnchantPerMinute)
		if s.Threat == nil {
			s.Threat = first.Threat
		}
		if s.Groups == nil {
			s.Groups = slices.DeleteFunc(slices.Clone(first.Groups), func(g SpellGroup) bool { return g.Strength > 0 })
		}
	}
}

func (l *loader) loadSpellGroups() {
	const exclusive, byStrength = 1, 3
	type ruleRow struct {
		SinceBuild
		Group uint32 `db:"group_id"`
		Rule  uint8  `db:"stack_rule"`
	}
	type memberRow struct {
		BuildRange
		Group uint32 `db:"group_id"`
		Order int    `db:"group_spell_id"`
		Spell int32  `db:"spell_id"` // or, if negative, another group
	}
	members := make(map[uint32][]*memberRow)
	each(l, "spell_group", func(row *memberRow) { members[row.Group] = append(members[row.Group], row) })
	var join func(group SpellGroup, from uint32, depth int)
	join = func(group SpellGroup, from uint32, depth int) {
		const deepest = 4
		for _, row := range members[from] {
			if group.Strength > 0 && depth == 0 {
				group.Strength = row.Order + 1
			}
			if s := l.Spells[uint32(row.Spell)]; s != nil {
				s.Groups = append(s.Groups, group)
			} else if row.Spell < 0 && depth < deepest {
				join(group, uint32(-row.Spell), depth+1)
			}
		}
	}
	for id, row := range keyed(l, "spell_group_stack_rules", func(r *ruleRow) uint32 { return r.Group }) {
		switch row.Rule {
		case exclusive:
			join(SpellGroup{ID: id}, id, 0)
		case byStrength:
			join(SpellGroup{ID: id, Strength: 1}, id, 0)
		}
	}
}

func (l *loader) measureSpells() {
	const instantIndex, endlessIndex = 1, 21
	castTimes, durations := make(map[uint32]int32), map[uint32][2]int32{endlessIndex: {Endless, Endless}}
	ranges, radii := make(map[uint32][2]float32), make(map[uint8]float32)
	for _, r := range l.records("SpellCastTimes", 4) {
		castTimes[r.Uint(0)] = max(r.Int(1), r.Int(3), 0)
	}
	for _, r := range l.records("SpellDuration", 4) {
		durations[r.Uint(0)] = [2]int32{max(r.Int(1), Endless), max(r.Int(3), Endless)}
	}
	for _, r := range l.records("SpellRange", 22) {
		ranges[r.Uint(0)] = [2]float32{r.Float(1), r.Float(2)}
	}
	for _, r := range l.records("SpellRadius", 4) {
		radii[uint8(r.Uint(0))] = r.Float(1)
	}
	for _, s := range l.Spells {
		duration, timed := durations[s.DurationIndex]
		s.Measures = Measures{
			CastTime: castTimes[s.CastTimeIndex], Duration: duration[0], MaxDuration: duration[1],
			MinRange: ranges[s.RangeIndex][0], Range: ranges[s.RangeIndex][1],
			Unmeasured: !l.HasClientData && (s.CastTimeIndex > instantIndex || s.RangeIndex > RangeMelee || s.DurationIndex != 0 && !timed),
		}
		s.School = min(s.School, SchoolCount-1)
		for i := range s.Effects {
			e := &s.Effects[i]
			e.Radius, e.Harmful = radii[e.RadiusIndex], s.harms(e)
		}
	}
}
