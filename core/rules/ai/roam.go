package ai

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// A wanderer rests after one stroll in strollsPerRest, for a time between these.
	strollsPerRest            = 3
	shortestRest, longestRest = 4 * time.Second, 10 * time.Second
	// anyFacing and above, as a waypoint's orientation, means that it has none.
	anyFacing = 100
	// offRoute is how far, in yards, from its next waypoint a creature must be to look for a way there.
	offRoute = 60
)

// roam sets a creature at peace off again, once it has rested.
func roam(tx *world.Tx, c *world.Creature) {
	if c.Path != nil || tx.Now().Before(c.Mind.RestUntil) {
		return
	}
	switch way := courseOf(c).Roaming; {
	case c.Station.Leader != 0:
		keepStation(tx, c)
	case way == content.Wanders:
		wander(tx, c)
	case way == content.Patrols || way == content.Circles:
		patrol(tx, c)
	}
	if c.Path != nil && c.Station.Leads && c.Station.Leader == 0 {
		lead(tx, c)
	}
}

func wander(tx *world.Tx, c *world.Creature) {
	course := courseOf(c)
	if course.Range <= 0 {
		return
	}
	goal := position(tx.Terrain().RandomPoint(tx.MapID(), course.Centre.Point(), course.Range, gait(c), tx.Dice()))
	if c.Template.Habitat&inAir != 0 {
		goal.Z = course.Centre.Z
	}
	if way, complete := wayTo(tx, c, goal); complete {
		setOff(tx, c, way, false, nil)
	}
	if c.Path == nil || tx.Dice().IntN(strollsPerRest) == 0 {
		c.Mind.RestUntil = tx.Now().Add(shortestRest + time.Duration(tx.Dice().Int64N(int64(longestRest-shortestRest))))
		if c.Path != nil {
			c.Mind.RestUntil = c.Mind.RestUntil.Add(c.Path.Left(tx.Now()))
		}
	}
}

// patrol sends a creature through its next waypoints, up to one where it waits or runs a script.
func patrol(tx *world.Tx, c *world.Creature) {
	route := waypointsOf(tx, c)
	if courseOf(c).Once && c.Mind.Waypoint >= len(route) {
		finishCourse(c)
		return
	} else if len(route) == 0 {
		return
	}
	c.Mind.Waypoint %= len(route)
	var (
		way    []content.Position
		facing *float32
	)
	for _, w := range route[c.Mind.Waypoint:] {
		if way = append(way, w.Position); w.Wait > 0 || w.Script != 0 {
			if w.Wait > 0 && w.O < anyFacing {
				facing = &w.O
			}
			break
		}
	}
	if c.Position().Distance(way[0]) > offRoute {
		if detour, complete := wayTo(tx, c, way[0]); complete && len(detour) > 1 {
			setOff(tx, c, detour, false, nil)
			return
		}
	}
	c.Mind.Patrolling, c.Mind.LegStart = setOff(tx, c, way, false, facing) > 0, c.Mind.Waypoint
}

// followPatrol notes how many waypoints of its path a creature has passed.
func followPatrol(tx *world.Tx, c *world.Creature, passed int, arrived bool) {
	route, before := waypointsOf(tx, c), c.Mind.Waypoint
	c.Mind.Waypoint, c.Mind.Patrolling = c.Mind.LegStart+passed, !arrived
	if before > c.Mind.Waypoint || c.Mind.Waypoint > len(route) {
		return // the route has been edited
	}
	if arrived {
		stop := route[c.Mind.Waypoint-1]
		// Even with no wait, a route of one point must not keep the creature busy.
		wait := time.Duration(stop.Wait) * time.Millisecond
		if len(route) == 1 && !courseOf(c).Once {
			wait = max(wait, longestRest)
		} else if stop.Script != 0 {
			wait = max(wait, time.Millisecond) // so that the script begins before it goes on
		}
		if c.Mind.RestUntil = tx.Now().Add(wait); stop.Wait > 0 && stop.O < anyFacing {
			turn(tx, c, stop.O)
		}
	}
	for _, w := range route[before:c.Mind.Waypoint] {
		event.Emit(tx.Bus(), Reached{tx, c, w})
	}
}
