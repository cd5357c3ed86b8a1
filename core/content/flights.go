package content

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content/dbc"
)

// Flights holds the flight points and the ways between them. The ways come from the client's data.
type Flights struct {
	FlightPoints map[uint32]*FlightPoint
	FlightPaths  map[Hop]*FlightPath
	Junctions    map[[2]uint32]*Junction // by the paths in and out
}

// FlightPoint is a row of taxi_nodes.
type FlightPoint struct {
	SinceBuild
	ID     uint32    `db:"id"`
	Map    uint32    `db:"map_id"`
	X      float32   `db:"x"`
	Y      float32   `db:"y"`
	Z      float32   `db:"z"`
	Mounts [2]uint32 `db:"mount_creature_id%d"` // creatures, for the Horde and the Alliance

	// Served is false for a point that only spells fly from.
	Served bool `db:"-"`
}

// Location returns where flights to the point end.
func (p *FlightPoint) Location() Location {
	return Location{p.Map, Position{X: p.X, Y: p.Y, Z: p.Z}}
}

// Mount returns the creature that carries a side's players from the point, or zero if none does.
func (p *FlightPoint) Mount(team Team) uint32 {
	if team == Alliance {
		return p.Mounts[1]
	}
	return p.Mounts[0]
}

// Hop is a pair of flight points.
type Hop struct{ From, To uint32 }

// FlightPath is a row of TaxiPath.dbc, with its rows of TaxiPathNode.dbc.
type FlightPath struct {
	ID, Fare  uint32
	Waypoints []Position // at least two
}

// Junction is a row of taxi_path_transitions: where a journey leaves one path for the next, without landing.
type Junction struct {
	In       uint32 `db:"in_path"`
	Out      uint32 `db:"out_path"`
	Leaves   int    `db:"in_node"` // waypoints; zero for no preference
	Joins    int    `db:"out_node"`
	MinBuild uint16 `db:"build_min,optional"`
}

func (l *loader) loadFlights() {
	const pathFields, effectSendTaxi = 4, 123
	l.FlightPoints = keyed(l, "taxi_nodes", func(p *FlightPoint) uint32 { return p.ID })
	l.Junctions = make(map[[2]uint32]*Junction)
	each(l, "taxi_path_transitions", func(j *Junction) {
		if j.MinBuild <= Build {
			l.Junctions[[2]uint32{j.In, j.Out}] = j
		}
	})
	bySpell := make(map[uint32]bool)
	for _, spell := range l.Spells {
		if effect, ok := spell.Effect(effectSendTaxi); ok {
			bySpell[uint32(effect.Misc)] = true
		}
	}
	waypoints := l.waypoints()
	l.FlightPaths = make(map[Hop]*FlightPath)
	for _, r := range l.records("TaxiPath", pathFields) {
		path, hop := &FlightPath{r.Uint(0), r.Uint(3), waypoints[r.Uint(0)]}, Hop{r.Uint(1), r.Uint(2)}
		// Paths between maps belong to boats and zeppelins.
		if from, to := l.FlightPoints[hop.From], l.FlightPoints[hop.To]; from != nil && to != nil && from.Map == to.Map && len(path.Waypoints) > 1 {
			l.FlightPaths[hop], from.Served = path, from.Served || !bySpell[path.ID]
		}
	}
}

func (l *loader) waypoints() map[uint32][]Position {
	const fields, path, index, x = 9, 1, 2, 4
	records := l.records("TaxiPathNode", fields)
	slices.SortFunc(records, func(a, b dbc.Record) int { return cmp.Compare(a.Uint(index), b.Uint(index)) })
	byPath := make(map[uint32][]Position)
	for _, r := range records {
		byPath[r.Uint(path)] = append(byPath[r.Uint(path)], Position{X: r.Float(x), Y: r.Float(x + 1), Z: r.Float(x + 2)})
	}
	return byPath
}
