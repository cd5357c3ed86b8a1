package edit

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// MarkerEntry is the kind of creature that shows a waypoint to GMs.
const MarkerEntry = 1

// Marker is what a creature that shows a waypoint stands for.
type Marker struct {
	Patrol
	Point uint32
}

type markers map[*world.Creature]Marker

func markersOf(tx *world.Tx) markers {
	return *world.Local(tx, func(*world.Tx) *markers { return &markers{} })
}

// MarkerOf says which waypoint a creature shows, if it is a marker.
func MarkerOf(tx *world.Tx, c *world.Creature) (Marker, bool) {
	m, found := markersOf(tx)[c]
	return m, found
}

// Mark shows some waypoints of a patrol in the place of any that were shown, and returns how many markers that made.
// It makes none if the world has no MarkerEntry.
func Mark(tx *world.Tx, p Patrol, waypoints []content.Waypoint) int {
	Unmark(tx, p.Creature)
	template := tx.Content().CreatureTemplates[MarkerEntry]
	if template == nil {
		return 0
	}
	for _, w := range waypoints {
		if w.O >= noFacing {
			w.O = 0
		}
		markersOf(tx)[spawn.Summon(tx, template, w.Position, spawn.Terms{})] = Marker{p, w.Number}
	}
	return len(waypoints)
}

// Unmark removes the markers of a spawn's patrol, and returns how many there were.
func Unmark(tx *world.Tx, creature uint32) (removed int) {
	all := markersOf(tx)
	for _, c := range slices.Collect(maps.Keys(all)) {
		if all[c].Creature == creature {
			delete(all, c)
			spawn.Despawn(tx, c, 0)
			removed++
		}
	}
	return removed
}

// redraw brings a patrol's markers up to date, if it has any.
func redraw(tx *world.Tx, p Patrol) {
	if Unmark(tx, p.Creature) > 0 {
		Mark(tx, p, tx.Content().Patrol(p.Route))
	}
}
