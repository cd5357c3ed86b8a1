package taxi

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
)

// mostStops bounds an itinerary. The game's longest has fewer than ten.
const mostStops = 24

// route is the way through a list of flight points.
type route struct {
	from, to  *content.FlightPoint
	fares     []uint32 // of each hop
	waypoints []content.Position
}

// plan joins the paths between some flight points. It reports false unless each has a path to the next.
func plan(flights *content.Flights, stops []uint32) (r route, ok bool) {
	if len(stops) < 2 || len(stops) > mostStops {
		return r, false
	}
	paths := make([]*content.FlightPath, len(stops)-1)
	for i := range paths {
		if paths[i] = flights.FlightPaths[content.Hop{From: stops[i], To: stops[i+1]}]; paths[i] == nil {
			return r, false
		}
	}
	r.from, r.to = flights.FlightPoints[stops[0]], flights.FlightPoints[stops[len(paths)]]
	joins := 1 // the rider's own position stands for the first waypoint
	for i, path := range paths {
		last := len(path.Waypoints) - 1
		first, leaves := min(joins, last), last
		if i+1 < len(paths) {
			// Where the game data does not say otherwise, only the landing and the take-off are left out.
			junction := cmp.Or(flights.Junctions[[2]uint32{path.ID, paths[i+1].ID}], new(content.Junction))
			leaves, joins = min(cmp.Or(junction.Leaves, last-1), last), max(junction.Joins, 1)
		}
		r.fares, r.waypoints = append(r.fares, path.Fare), append(r.waypoints, path.Waypoints[first:max(first, leaves)+1]...)
	}
	return r, true
}

// ahead returns the waypoints that are left for a rider who has come as far as a position.
func (r route) ahead(at content.Position) []content.Position {
	nearest := 0
	for i, waypoint := range r.waypoints {
		if at.Distance(waypoint) < at.Distance(r.waypoints[nearest]) {
			nearest = i
		}
	}
	return r.waypoints[min(nearest+1, len(r.waypoints)-1):]
}
