package content

import (
	"errors"
	"fmt"
)

// Players holds how characters begin and grow.
type Players struct {
	Starts map[Breed]*Start

	xpToLeave map[uint8]uint32 // by level
	exploreXP map[uint8]uint32 // by level
}

// Breed is a race and a class.
type Breed struct {
	Race  Race  `db:"race"`
	Class Class `db:"class"`
}

// Start is a row of playercreateinfo, with all else that the breed begins with.
type Start struct {
	Breed
	Location
	Zone uint32 `db:"zone"`

	Items   []StartItem   `db:"-"`
	Spells  []uint32      `db:"-"`
	Actions []StartAction `db:"-"`
	levels  map[uint8]*LevelStats
}

// StartItem is a row of playercreateinfo_item.
type StartItem struct {
	Breed
	Item  uint32 `db:"itemid"`
	Count uint32 `db:"amount"`
}

// StartAction is a row of playercreateinfo_action.
type StartAction struct {
	Breed
	Button uint8  `db:"button"`
	Action uint32 `db:"action"`
	Kind   uint8  `db:"type"`
}

// Stat is one of the five attributes, in the client's order.
type Stat uint8

// The attributes, and their number.
const (
	Strength Stat = iota
	Agility
	Stamina
	Intellect
	Spirit
	StatCount
)

// LevelStats is what a naked character has at one level.
type LevelStats struct {
	Stats        [StatCount]int32
	Health, Mana int32 // before stamina and intellect
}

// At returns the breed's stats at a level or, past the end of the tables, at the last that they have.
func (s *Start) At(level uint8) LevelStats {
	for level > 1 && s.levels[level] == nil {
		level--
	}
	return *s.levels[max(level, 1)]
}

// XPToLeave returns the experience that takes a character from a level to the next.
func (p *Players) XPToLeave(level uint8) uint32 { return p.xpToLeave[level] }

// ExplorationXP returns the reward for finding an area of a level.
func (p *Players) ExplorationXP(level uint8) uint32 { return p.exploreXP[level] }

func (l *loader) loadPlayers() {
	l.Starts = make(map[Breed]*Start)
	each(l, "playercreateinfo", func(s *Start) {
		if l.has(s.Race.String() != "" && s.Class.String() != "", "playercreateinfo", "race or class") && l.placed("playercreateinfo", s.Location) {
			s.levels = make(map[uint8]*LevelStats)
			l.Starts[s.Breed] = s
		}
	})
	if len(l.Starts) == 0 {
		l.fail(errors.New("the world database has no usable playercreateinfo rows; run castellan world import"))
	}
	l.loadOutfits()
	l.loadLevels()
}

func (l *loader) loadOutfits() {
	start := func(table string, breed Breed) *Start {
		l.has(l.Starts[breed] != nil, table, "playercreateinfo")
		return l.Starts[breed]
	}
	each(l, "playercreateinfo_item", func(row *StartItem) {
		if s := start("playercreateinfo_item", row.Breed); s != nil && l.has(l.ItemTemplates[row.Item] != nil, "playercreateinfo_item", "item") {
			s.Items = append(s.Items, *row)
		}
	})
	each(l, "playercreateinfo_action", func(row *StartAction) {
		if s := start("playercreateinfo_action", row.Breed); s != nil {
			s.Actions = append(s.Actions, *row)
		}
	})
	type spellRow struct {
		Breed
		BuildRange
		Spell uint32 `db:"spell"`
	}
	each(l, "playercreateinfo_spell", func(row *spellRow) {
		if s := start("playercreateinfo_spell", row.Breed); s != nil && l.has(l.Spells[row.Spell] != nil, "playercreateinfo_spell", "spell") {
			s.Spells = append(s.Spells, row.Spell)
		}
	})
}

func (l *loader) loadLevels() {
	type classLevel struct {
		Class Class `db:"class"`
		Level uint8 `db:"level"`
	}
	type classRow struct {
		classLevel
		Health int32 `db:"basehp"`
		Mana   int32 `db:"basemana"`
	}
	type statsRow struct {
		Breed
		Level     uint8 `db:"level"`
		Strength  int32 `db:"str"`
		Agility   int32 `db:"agi"`
		Stamina   int32 `db:"sta"`
		Intellect int32 `db:"inte"`
		Spirit    int32 `db:"spi"`
	}
	pools := keyed(l, "player_classlevelstats", func(row *classRow) classLevel { return row.classLevel })
	each(l, "player_levelstats", func(row *statsRow) {
		s, pool := l.Starts[row.Breed], pools[classLevel{row.Class, row.Level}]
		if l.has(s != nil, "player_levelstats", "playercreateinfo") && l.has(pool != nil, "player_levelstats", "player_classlevelstats") {
			stats := [StatCount]int32{row.Strength, row.Agility, row.Stamina, row.Intellect, row.Spirit}
			s.levels[row.Level] = &LevelStats{stats, pool.Health, pool.Mana}
		}
	})
	for _, s := range l.Starts {
		if s.levels[1] == nil {
			l.fail(fmt.Errorf("player_levelstats or player_classlevelstats lacks level 1 of a %s %s", s.Race, s.Class))
		}
	}

	type xpRow struct {
		Level uint8  `db:"lvl|level"`
		XP    uint32 `db:"xp_for_next_level|basexp"`
	}
	l.xpToLeave, l.exploreXP = make(map[uint8]uint32), make(map[uint8]uint32)
	each(l, "player_xp_for_level", func(row *xpRow) { l.xpToLeave[row.Level] = row.XP })
	each(l, "exploration_basexp", func(row *xpRow) { l.exploreXP[row.Level] = row.XP })
}
