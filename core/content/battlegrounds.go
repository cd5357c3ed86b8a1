package content

import (
	"cmp"
	"slices"
)

// Battlegrounds holds what the queues and the matches go by. Battlegrounds are keyed by their kind.
type Battlegrounds struct {
	BattleTemplates map[uint32]*BattleTemplate
	Battlemasters   map[uint32]uint32        // the kind, by creature entry
	BattlePortals   map[uint32]*BattlePortal // by area trigger
	// PhasesOf lists what must hold of a match for a spawn to be in it, and PhaseSpawns the spawns that each phase decides.
	PhasesOf    map[SpawnID][]Phase
	PhaseSpawns map[MapPhase][]SpawnID
	BattleTexts map[uint32]string // the rows of mangos_string that matches announce
}

// BattleTemplate is a row of battleground_template, without its BattleStart.
type BattleTemplate struct {
	SincePatch
	ID           uint32 `db:"id"`
	LeastPlayers int    `db:"min_players_per_team,optional"`
	MostPlayers  int    `db:"max_players_per_team,optional"`
	MinLevel     uint8  `db:"min_level,optional"`
	MaxLevel     uint8  `db:"max_level,optional"`
	// The spells that give the marks.
	AllianceWins  uint32 `db:"alliance_win_spell,optional"`
	AllianceLoses uint32 `db:"alliance_lose_spell,optional"`
	HordeWins     uint32 `db:"horde_win_spell,optional"`
	HordeLoses    uint32 `db:"horde_lose_spell,optional"`
}

// Bracket is a range of levels that play together.
type Bracket struct{ Index, MinLevel, MaxLevel uint8 }

// BracketOf returns the bracket of a level, if that may enter. It may be called on nil.
func (t *BattleTemplate) BracketOf(level uint8) (Bracket, bool) {
	const width = 10
	if t == nil || level < t.MinLevel || level > t.MaxLevel {
		return Bracket{}, false
	}
	index := (level - t.MinLevel) / width
	first := t.MinLevel + index*width
	return Bracket{index, first, first + min(width-1, t.MaxLevel-first)}, true
}

// BattlePortal is a row of areatrigger_bg_entrance.
type BattlePortal struct {
	Trigger uint32  `db:"id"`
	Faction uint32  `db:"team"`
	Kind    uint32  `db:"bg_template"`
	Map     uint32  `db:"exit_map"`
	X       float32 `db:"exit_position_x"`
	Y       float32 `db:"exit_position_y"`
	Z       float32 `db:"exit_position_z"`
	O       float32 `db:"exit_orientation"`
}

// Exit returns where those come out who have queued at the portal.
func (p *BattlePortal) Exit() Location { return Location{p.Map, Position{p.X, p.Y, p.Z, p.O}} }

// Phase is a state of one of a match's subjects, such as who holds a tower.
type Phase struct {
	Subject uint8 `db:"event1"`
	State   uint8 `db:"event2"`
}

// MapPhase is a Phase of one battleground.
type MapPhase struct {
	Map uint32
	Phase
}

// NoPhase is the subject, or the state, that stands for none.
const NoPhase = 255

func (l *loader) loadBattlegrounds() {
	type masterRow struct {
		Entry uint32 `db:"entry"`
		Kind  uint32 `db:"bg_template"`
	}
	type phaseRow struct {
		GUID uint32 `db:"guid"`
		Phase
	}
	type textRow struct {
		ID   uint32 `db:"entry"`
		Text string `db:"content_default"`
	}
	const firstText, lastText = 650, 799
	l.BattleTemplates = keyed(l, "battleground_template", func(t *BattleTemplate) uint32 { return t.ID })
	l.BattlePortals = keyed(l, "areatrigger_bg_entrance", func(p *BattlePortal) uint32 { return p.Trigger })
	l.Battlemasters, l.BattleTexts = make(map[uint32]uint32), make(map[uint32]string)
	each(l, "battlemaster_entry", func(row *masterRow) { l.Battlemasters[row.Entry] = row.Kind })
	each(l, "mangos_string", func(row *textRow) {
		if firstText <= row.ID && row.ID <= lastText {
			l.BattleTexts[row.ID] = row.Text
		}
	})
	l.PhasesOf, l.PhaseSpawns = make(map[SpawnID][]Phase), make(map[MapPhase][]SpawnID)
	for table, object := range map[string]bool{"creature_battleground": false, "gameobject_battleground": true} {
		each(l, table, func(row *phaseRow) {
			id := SpawnID{object, row.GUID}
			if s := l.SpawnOf(id); l.has(s != nil, table, "spawn") && row.Subject != NoPhase && row.State != NoPhase {
				key := MapPhase{s.Map, row.Phase}
				l.PhasesOf[id], l.PhaseSpawns[key] = append(l.PhasesOf[id], row.Phase), append(l.PhaseSpawns[key], id)
			}
		})
	}
	for _, ids := range l.PhaseSpawns {
		slices.SortFunc(ids, func(a, b SpawnID) int { return cmp.Compare(a.GUID, b.GUID) })
	}
}
