package ai

import (
	"cmp"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// straggle is how far, in yards, a follower may be beyond its station before it runs to catch up.
	straggle = 8
	// earshot is how far, in yards, from a leader its followers set off with it. Others do at their next thought.
	earshot = 40
	// haste is how much faster than it runs a follower may go to keep its station.
	haste = 1.3
	// shortestLeg is how soon its leader may reach a waypoint for a follower still to make for that one.
	shortestLeg = 300 * time.Millisecond
)

// routeOf returns the spawn that says how a creature roams.
func routeOf(c *world.Creature) *content.CreatureSpawn { return cmp.Or(c.Station.Route, c.Spawn) }

// stationary reports whether a creature at peace stays at its spawn point.
func stationary(c *world.Creature) bool {
	return courseOf(c).Roaming == content.Stands && c.Station.Leader == 0
}

func peaceful(c *world.Creature) bool {
	return c != nil && c.Alive() && c.Mind.Tethered.IsZero() && !c.Mind.Evading
}

// lead has the followers of a creature that has just set off go with it.
func lead(tx *world.Tx, leader *world.Creature) {
	var followers []*world.Creature
	for o := range tx.ObjectsNear(leader.Position(), earshot) {
		if c := o.AsCreature(); peaceful(c) && c.Station.Leader == leader.GUID {
			followers = append(followers, c)
		}
	}
	for _, c := range followers {
		advance(tx, c)
		keepStation(tx, c)
		Wake(tx, c)
	}
}

// keepStation sends a follower to its station at its leader's next waypoint, so that both arrive at once.
func keepStation(tx *world.Tx, c *world.Creature) {
	leader := tx.Object(c.Station.Leader).AsCreature()
	if !peaceful(leader) || c.Template.StaticFlags&content.CreatureSessile != 0 {
		return
	}
	from := leader.Position()
	if leader.Path != nil {
		from, _ = leader.Path.At(tx.Now())
	}
	if !stationary(leader) && c.Position().Distance(from) > c.Station.Yards+straggle {
		goal := stationAt(tx, c, from)
		way, complete := wayTo(tx, c, goal)
		if !complete {
			way = append(way, goal)
		}
		setOff(tx, c, way, true, nil)
		return
	}
	if leader.Path == nil || leader.Path.Left(tx.Now()) == 0 {
		return
	}
	waypoint, due := leader.Path.Next(tx.Now().Add(shortestLeg))
	spot := stationAt(tx, c, waypoint)
	if yards := c.Position().Distance(spot); yards > 0.2 {
		setPace(tx, c, leader.Motion.Flags&packet.MoveWalking == 0)
		c.Mind.Patrolling = false
		speed := min(yards/float32(due.Sub(tx.Now()).Seconds()), haste*c.Speeds[packet.SpeedRun])
		tx.Walk(&c.Unit, []content.Position{spot}, max(speed, 0.1), &waypoint.O)
	}
}

// stationAt returns where a follower belongs when its leader is at a position, short of any wall between them.
func stationAt(tx *world.Tx, c *world.Creature, leader content.Position) content.Position {
	spot := leader.Ahead(leader.O+c.Station.Angle, c.Station.Yards)
	if c.Template.Habitat&inAir == 0 {
		reached, _ := tx.Terrain().Raycast(tx.MapID(), leader.Point(), spot.Point(), gait(c))
		spot = position(reached)
	}
	if !spot.Valid() {
		return leader
	}
	return spot
}
