package content

import (
	"cmp"
	"slices"
)

// Behaviour holds how creatures get about.
type Behaviour struct {
	// SpecialPatrols belong to nobody until a script hands them out.
	SpecialPatrols map[uint32][]Waypoint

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
	l.SpecialPatrols = l.patrols("creature_movement_special")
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
