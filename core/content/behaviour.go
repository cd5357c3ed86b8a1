package content

import (
	"cmp"
	"slices"
)

// Behaviour holds how creatures get about, and when they run away.
type Behaviour struct {
	FleesAt   map[uint32]uint32 // per cent of health, by creature
	SeeksHelp map[uint32]bool   // by creature: it flees to a comrade

	spawnPatrols, sharedPatrols map[uint32][]Waypoint
}

// Roaming is how a spawn moves when it is left alone.
type Roaming uint8

// The ways to roam.
const (
	Stands Roaming = iota
	Wanders
	Patrols
	Circles // a patrol that has no stops
)

// Waypoint is a stop of a patrol.
type Waypoint struct {
	Number uint32 `db:"point"`
	Position
	Wait   uint32 `db:"waittime"` // milliseconds
	Script uint32 `db:"script_id,optional"`
}

// PatrolOf returns a spawn's own waypoints, or else those of its kind.
func (b *Behaviour) PatrolOf(s *CreatureSpawn) []Waypoint {
	if own := b.spawnPatrols[s.GUID]; len(own) > 0 {
		return own
	}
	return b.sharedPatrols[s.Entry]
}

func (l *loader) loadBehaviour() {
	l.spawnPatrols, l.sharedPatrols = l.patrols("creature_movement"), l.patrols("creature_movement_template")

	// The world database says who flees by a script that runs when health falls.
	const onHealth, fleeCommand = 2, 47
	type scriptRow struct {
		ID      uint32 `db:"id"`
		Command uint8  `db:"command"`
		Seeks   uint32 `db:"datalong"`
	}
	type eventRow struct {
		Creature uint32    `db:"creature_id"`
		Kind     uint8     `db:"event_type"`
		Percent  int32     `db:"event_param1"`
		Scripts  [3]uint32 `db:"action%d_script"`
	}
	flees, seeks := make(map[uint32]bool), make(map[uint32]bool)
	each(l, "creature_ai_scripts", func(row *scriptRow) {
		if row.Command == fleeCommand {
			flees[row.ID], seeks[row.ID] = true, row.Seeks != 0
		}
	})
	l.FleesAt, l.SeeksHelp = make(map[uint32]uint32), make(map[uint32]bool)
	each(l, "creature_ai_events", func(row *eventRow) {
		if row.Kind == onHealth && slices.ContainsFunc(row.Scripts[:], func(id uint32) bool { return flees[id] }) {
			l.FleesAt[row.Creature] = uint32(max(row.Percent, 0))
			l.SeeksHelp[row.Creature] = slices.ContainsFunc(row.Scripts[:], func(id uint32) bool { return seeks[id] })
		}
	})
}

func (l *loader) patrols(table string) map[uint32][]Waypoint {
	type row struct {
		Owner uint32 `db:"id|entry"`
		Waypoint
	}
	patrols := make(map[uint32][]Waypoint)
	each(l, table, func(r *row) {
		if l.has(r.Valid(), table, "valid position") {
			patrols[r.Owner] = append(patrols[r.Owner], r.Waypoint)
		}
	})
	for _, patrol := range patrols {
		slices.SortFunc(patrol, func(a, b Waypoint) int { return cmp.Compare(a.Number, b.Number) })
	}
	return patrols
}
