package ai

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// heel is how far, in yards, a follower keeps to the left of its leader.
const heel = 2

// TemperOf returns when a creature fights.
func TemperOf(tx *world.Tx, c *world.Creature) world.Temper {
	switch {
	case passive(c):
		return world.Passive
	case watchful(tx, c):
		return world.Aggressive
	}
	return world.Defensive
}

// SetTemper changes when a creature fights.
func SetTemper(tx *world.Tx, c *world.Creature, temper world.Temper) {
	if c.Orders.Temper = temper; passive(c) {
		combat.Cease(tx, &c.Unit)
	}
	Wake(tx, c)
}

// Restart has a creature take up its rounds afresh, after a change to its spawn, its patrol or whom it follows.
// One that is fighting does so afterwards.
func Restart(tx *world.Tx, c *world.Creature) {
	m := &c.Mind
	if m.Waypoint, m.Patrolling, m.RestUntil = 0, false, (time.Time{}); !c.Alive() || m.Evading || !m.Tethered.IsZero() {
		return
	}
	tx.Halt(&c.Unit)
	if home := Home(c); c.Orders.Follows == 0 && stationary(c) && c.Position().Distance(home) > 0.1 {
		m.Post, m.Evading = home, true
	}
	thinkIn(tx, c, 0)
}

// keepUp has a creature stay beside the one that it was ordered to follow, and go home once that is gone.
func keepUp(tx *world.Tx, c *world.Creature) {
	leader := tx.Object(c.Orders.Follows)
	if leader == nil {
		c.Orders.Follows = 0
		Restart(tx, c)
		return
	}
	Heel(tx, c, leader, math.Pi/2)
}

// Place ends a creature's fight, and puts it somewhere at once.
func Place(tx *world.Tx, c *world.Creature, at content.Position) {
	combat.Disengage(tx, &c.Unit)
	tx.Halt(&c.Unit)
	c.Mind.Thought.Stop()
	c.Mind = world.Mind{}
	notice := &packet.MoveRelay{Op: packet.MsgMoveTeleport, Mover: c.GUID, Info: c.MoveInfo(tx)}
	notice.Info.Position = world.Wire(at)
	tx.Broadcast(&c.Object, notice, world.Others)
	tx.Move(&c.Object, at)
	Wake(tx, c)
}

// SendHome is Evade for a creature that may be at peace.
func SendHome(tx *world.Tx, c *world.Creature) {
	if advance(tx, c); c.Mind.Tethered.IsZero() && !c.Mind.Evading {
		c.Mind.Post = Home(c)
	}
	Evade(tx, c)
	thinkIn(tx, c, 0)
}
