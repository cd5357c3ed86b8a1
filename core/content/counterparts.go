package content

import (
	"cmp"
	"slices"
)

// Counterparts holds the player_factionchange_* tables: what a character has instead when its race changes.
type Counterparts struct {
	ItemPairs, SpellPairs, QuestPairs, FactionPairs Pairs
	RacialMounts                                    []RacialMount
}

// Pair is a thing of the Alliance and its like in the Horde.
type Pair struct {
	Alliance uint32 `db:"alliance_id"`
	Horde    uint32 `db:"horde_id"`
}

// Pairs is a table of them, in order.
type Pairs []Pair

// For returns what a side has for a thing of the other side, or zero.
func (pairs Pairs) For(team Team, id uint32) uint32 {
	for _, p := range pairs {
		if team == Alliance && p.Horde == id {
			return p.Alliance
		} else if team == Horde && p.Alliance == id {
			return p.Horde
		}
	}
	return 0
}

// RacialMount is a row of player_factionchange_mounts. Mounts of one Number are each other's like.
type RacialMount struct {
	Race   Race   `db:"RaceId"`
	Number uint8  `db:"MountNum"`
	Item   uint32 `db:"ItemEntry"`
}

func (l *loader) loadCounterparts() {
	for table, pairs := range map[string]*Pairs{"items": &l.ItemPairs, "spells": &l.SpellPairs, "quests": &l.QuestPairs, "reputations": &l.FactionPairs} {
		each(l, "player_factionchange_"+table, func(p *Pair) { *pairs = append(*pairs, *p) })
		slices.SortFunc(*pairs, func(a, b Pair) int { return cmp.Or(cmp.Compare(a.Alliance, b.Alliance), cmp.Compare(a.Horde, b.Horde)) })
	}
	each(l, "player_factionchange_mounts", func(m *RacialMount) { l.RacialMounts = append(l.RacialMounts, *m) })
	slices.SortFunc(l.RacialMounts, func(a, b RacialMount) int { return cmp.Compare(a.Number, b.Number) })
}
