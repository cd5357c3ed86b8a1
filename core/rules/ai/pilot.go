package ai

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// Fighting is emitted each time that a creature which has a victim, and its wits about it, thinks.
type Fighting struct {
	Tx       *world.Tx
	Creature *world.Creature
	Victim   *world.Unit
}

// SetPilot ends a creature's fight, and has a function do all of its thinking. Nil gives it back its own mind.
func SetPilot(tx *world.Tx, c *world.Creature, pilot func(*world.Tx)) {
	combat.Disengage(tx, &c.Unit)
	tx.Halt(&c.Unit)
	c.Mind.Thought.Stop()
	if c.Mind, c.Orders.Pilot = (world.Mind{}), pilot; c.Alive() {
		Rouse(tx, c)
	}
}

// Rouse has a creature think at once.
func Rouse(tx *world.Tx, c *world.Creature) { thinkIn(tx, c, 0) }

// Pursue has a piloted creature close in on a unit until it sees it and is within some yards or, for zero, within reach.
func Pursue(tx *world.Tx, c *world.Creature, other *world.Unit, yards float32) {
	if yards > 0 && c.Reaches(&other.Object, yards) && sees(tx, &c.Unit, other) {
		tx.Halt(&c.Unit)
		turn(tx, c, c.Position().Bearing(other.Position()))
	} else {
		chase(tx, c, other)
	}
}

// Heel has a creature keep beside a leader, at an angle to the way that that faces, and as fast as it.
func Heel(tx *world.Tx, c *world.Creature, leader *world.Object, angle float32) {
	there, speed := leader.Position(), c.Speeds[packet.SpeedRun]
	if c.Mind.Quarry.Distance(there) <= drift && (c.Path != nil || c.Position().Distance(there) <= 2*heel) {
		return
	}
	if u := leader.AsUnit(); u != nil && !c.Auras.Has(content.AuraSlow) {
		speed = max(speed, u.Speeds[packet.SpeedRun])
	}
	c.Mind.Quarry = there
	makeFor(tx, c, there.Ahead(there.O+angle, heel), speed)
}

// Return has a piloted creature run to a spot, unless it is there or on its way.
func Return(tx *world.Tx, c *world.Creature, spot content.Position) {
	if c.Mind.Quarry != spot || c.Path == nil && c.Position().Distance(spot) > drift {
		c.Mind.Quarry = spot
		makeFor(tx, c, spot, c.Speeds[packet.SpeedRun])
	}
}

// makeFor takes a minion even where there is no way, since its master may have jumped there.
func makeFor(tx *world.Tx, c *world.Creature, goal content.Position, speed float32) {
	way, complete := wayTo(tx, c, goal)
	if !complete && c.Minion != nil && way[len(way)-1].Distance(goal) > 2*heel {
		way = append(way, goal)
	}
	if way[len(way)-1].Distance(c.Position()) > 0.5 {
		setOffAt(tx, c, way, true, speed, &goal.O)
	}
}
