package content

// Talent is a row of Talent.dbc.
type Talent struct {
	ID      uint32
	Tree    uint32
	Classes uint32    // a mask, from its tree's row of TalentTab.dbc
	Tier    int       // from zero
	Ranks   [5]uint32 // spells; zero past the last
	// After is a talent of which AfterRanks must be learned first, and Needs a spell that must be known. Each may be zero.
	After      uint32
	AfterRanks int
	Needs      uint32
}

func (l *loader) loadTalents() {
	const treeFields, treeClasses = 15, 12
	const fields, tree, tier, firstRank, after, afterRank, needs = 21, 1, 2, 4, 13, 16, 20
	classes := make(map[uint32]uint32)
	for _, r := range l.records("TalentTab", treeFields) {
		classes[r.Uint(0)] = r.Uint(treeClasses)
	}
	l.Talents = make(map[uint32]*Talent)
	for _, r := range l.records("Talent", fields) {
		talent := &Talent{
			ID: r.Uint(0), Tree: r.Uint(tree), Classes: classes[r.Uint(tree)], Tier: int(r.Uint(tier)),
			After: r.Uint(after), AfterRanks: int(r.Uint(afterRank)) + 1, Needs: r.Uint(needs),
		}
		l.Talents[talent.ID] = talent
		for rank := range talent.Ranks {
			talent.Ranks[rank] = r.Uint(firstRank + rank)
			s := l.Spells[talent.Ranks[rank]]
			if s == nil {
				continue
			}
			s.Talent = talent
			for _, e := range s.Effects {
				if e.Kind == EffectLearnSpell && l.Spells[e.Trigger] != nil {
					s.Brings = append(s.Brings, e.Trigger)
				}
			}
		}
	}
}
