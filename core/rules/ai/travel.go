package ai

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

// A creature's Habitat.
const (
	onLand = 1 << iota
	inWater
	inAir
)

func position(p terrain.Point) content.Position { return content.PositionAt(p, 0) }

func gait(c *world.Creature) terrain.Gait {
	switch c.Template.Habitat & (onLand | inWater) {
	case onLand:
		return terrain.Walk
	case inWater:
		return terrain.Swim
	}
	return terrain.Walk | terrain.Swim
}

func sees(tx *world.Tx, a, b *world.Unit) bool {
	return tx.Terrain().InSight(tx.MapID(), a.Position().Point(), b.Position().Point())
}

// advance brings a creature's position up to date with its path.
func advance(tx *world.Tx, c *world.Creature) {
	if c.Path == nil {
		c.Mind.Patrolling = false
		return
	}
	at, passed := c.Path.At(tx.Now())
	arrived := c.Path.Left(tx.Now()) == 0
	if arrived {
		c.Path = nil
	}
	if tx.Move(&c.Object, at); c.Mind.Patrolling {
		followPatrol(tx, c, passed, arrived)
	}
}

// wayTo returns a way for a creature to a goal, and whether it gets there.
func wayTo(tx *world.Tx, c *world.Creature, goal content.Position) (way []content.Position, complete bool) {
	if c.Template.Habitat&inAir != 0 || c.Orders.Flies {
		return []content.Position{goal}, true
	}
	points, complete := tx.Terrain().Path(tx.MapID(), c.Position().Point(), goal.Point(), gait(c))
	for _, p := range points {
		way = append(way, position(p))
	}
	return way, complete
}

// setOff sends a creature along as much of a way as one packet holds, and returns how many of the waypoints that is.
func setOff(tx *world.Tx, c *world.Creature, way []content.Position, running bool, facing *float32) int {
	speed := packet.SpeedWalk
	if running = running || c.Orders.Runs || c.Template.ExtraFlags&content.CreatureAlwaysRuns != 0; running {
		speed = packet.SpeedRun
	}
	return setOffAt(tx, c, way, running, c.Speeds[speed], facing)
}

func setOffAt(tx *world.Tx, c *world.Creature, way []content.Position, running bool, speed float32, facing *float32) int {
	const slowest = 0.1 // yards a second
	if c.Template.StaticFlags&content.CreatureSessile != 0 || c.Magic.Rooted || c.Magic.Casting != nil {
		return 0
	}
	count, yards := 1, float32(0)
	for ; count < len(way); count++ {
		if yards += way[count-1].Distance(way[count]); yards > world.LongestWalk {
			facing = nil
			break
		}
	}
	setPace(tx, c, running)
	c.Mind.Patrolling = false
	tx.Walk(&c.Unit, way[:count], max(speed, slowest), facing)
	return count
}

// setPace tells the clients which animation to move the creature with.
func setPace(tx *world.Tx, c *world.Creature, running bool) {
	if running == (c.Motion.Flags&packet.MoveWalking == 0) {
		return
	}
	op := packet.SMsgSplineMoveSetWalkMode
	if c.Motion.Flags ^= packet.MoveWalking; running {
		op = packet.SMsgSplineMoveSetRunMode
	}
	tx.Broadcast(&c.Object, &packet.SplineMode{Op: op, Mover: c.GUID}, world.Others)
}

// turn changes a creature's facing on the server. Clients turn it to its target by themselves.
func turn(tx *world.Tx, c *world.Creature, facing float32) {
	at := c.Position()
	at.O = facing
	tx.Move(&c.Object, at)
}
