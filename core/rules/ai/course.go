package ai

import (
	"cmp"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// skirmishRange is how far, in yards, a creature that plays a part in a script looks for others to fight.
const skirmishRange = 30

// Reached is emitted when a creature has come to a waypoint of its patrol.
type Reached struct {
	Tx       *world.Tx
	Creature *world.Creature
	Waypoint content.Waypoint
}

// Arrived is emitted when a creature has come to the end of an errand.
type Arrived struct {
	Tx       *world.Tx
	Creature *world.Creature
	Errand   *world.Errand
}

// Returned is emitted when a creature that gave up a fight is back at its post.
type Returned Evaded

// Home returns where a creature belongs.
func Home(c *world.Creature) content.Position { return *cmp.Or(c.Orders.Home, &c.Spawn.Position) }

// courseOf returns how a creature roams. Its spawn's waypoints are left for waypointsOf to look up.
func courseOf(c *world.Creature) world.Course {
	if given := cmp.Or(c.Mind.Course, c.Orders.Course, c.Orders.Usual); given != nil {
		return *given
	}
	s := routeOf(c)
	return world.Course{Roaming: s.Roaming, Centre: *cmp.Or(c.Orders.Home, &s.Position), Range: s.Range}
}

func waypointsOf(tx *world.Tx, c *world.Creature) []content.Waypoint {
	if own := courseOf(c).Waypoints; own != nil {
		return own
	}
	return tx.Content().PatrolOf(routeOf(c))
}

// driven reports whether a creature has something to finish, even if nobody sees it.
func driven(c *world.Creature) bool {
	return c.Orders.Active || c.Mind.Errand != nil || courseOf(c).Once
}

// SetCourse has a creature roam otherwise, after a wait, and from the waypoint with an index if it has any.
// Unless the course is lasting, it ends with the creature's next fight.
func SetCourse(tx *world.Tx, c *world.Creature, course world.Course, lasting bool, first int, wait time.Duration) {
	m := &c.Mind
	if advance(tx, c); !m.Evading {
		tx.Halt(&c.Unit)
	}
	m.Errand, m.Patrolling, m.RestUntil, c.Orders.Follows = nil, false, tx.Now().Add(wait), 0
	if m.Course, m.Still = &course, course.Roaming == content.Stands && c.InCombat(); lasting {
		m.Course, c.Orders.Course, m.Waypoint = nil, &course, first
	}
	Rouse(tx, c)
}

// finishCourse has a creature that has walked its waypoints once make the last of them its home.
func finishCourse(c *world.Creature) {
	c.Orders.Home, c.Orders.Course, c.Mind.Course, c.Mind.Waypoint = new(c.Position()), nil, nil, 0
}

// Follow has a creature at peace keep beside another unit.
func Follow(tx *world.Tx, c *world.Creature, leader *world.Unit) {
	c.Orders.Follows, c.Mind.Errand = leader.GUID, nil
	Rouse(tx, c)
}

// SetRunning has a creature run at peace, or walk.
func SetRunning(tx *world.Tx, c *world.Creature, runs bool) {
	if advance(tx, c); c.Orders.Runs != runs && c.Mind.Patrolling {
		tx.Halt(&c.Unit)
		Rouse(tx, c)
	}
	c.Orders.Runs = runs
}

// Dispatch sends a creature somewhere, at peace or in a fight. A new fight ends the errand.
func Dispatch(tx *world.Tx, c *world.Creature, errand world.Errand) {
	if advance(tx, c); c.Mind.Evading {
		calm(tx, c)
	}
	tx.Halt(&c.Unit)
	c.Mind.Errand = &errand
	Rouse(tx, c)
}

func runErrand(tx *world.Tx, c *world.Creature) {
	const there = 0.1 // yards
	e := c.Mind.Errand
	switch {
	case c.Path != nil:
	case c.Template.StaticFlags&content.CreatureSessile != 0:
		c.Mind.Errand = nil
	case c.Position().Distance(e.To) <= there:
		if c.Mind.Errand = nil; e.Facing != nil {
			Face(tx, c, *e.Facing)
		}
		event.Emit(tx.Bus(), Arrived{tx, c, e})
	default:
		var way []content.Position
		if !e.Straight {
			if found, complete := wayTo(tx, c, e.To); complete {
				way = found[:len(found)-1]
			}
		}
		speed := c.Speeds[packet.SpeedWalk]
		if e.Running {
			speed = c.Speeds[packet.SpeedRun]
		}
		setOffAt(tx, c, append(way, e.To), e.Running, cmp.Or(e.Speed, speed), e.Facing)
	}
}

// Face turns a creature that is standing still, for all to see.
func Face(tx *world.Tx, c *world.Creature, facing float32) {
	if advance(tx, c); c.Path == nil {
		tx.Walk(&c.Unit, []content.Position{c.Position()}, c.Speeds[packet.SpeedWalk], &facing)
		c.Path = nil
		turn(tx, c, facing)
	}
}

// Retreat has a creature run until it is some yards from a unit.
func Retreat(tx *world.Tx, c *world.Creature, from *world.Unit, yards float32) {
	advance(tx, c)
	away := from.Position().Ahead(from.Position().Bearing(c.Position()), yards)
	reached, _ := tx.Terrain().Raycast(tx.MapID(), c.Position().Point(), away.Point(), gait(c))
	if goal := position(reached); goal.Valid() {
		Dispatch(tx, c, world.Errand{To: goal, Running: true})
	}
}

// StandDown ends a creature's fight where it stands.
func StandDown(tx *world.Tx, c *world.Creature) {
	advance(tx, c)
	combat.Disengage(tx, &c.Unit)
	tx.Halt(&c.Unit)
	c.SetTapper(0)
	calm(tx, c)
}

// Rally brings the comrades within some yards into a creature's fight.
func Rally(tx *world.Tx, c *world.Creature, enemy *world.Unit, yards float32) {
	for _, friend := range comrades(tx, c, enemy, yards) {
		friend.Mind.Called = true
		combat.Engage(tx, enemy, &friend.Unit, 0)
	}
}

// skirmisher returns a creature that one in a script's hands would attack, or that would attack it. Others at
// peace look out only for players, which keeps their thoughts cheap.
func skirmisher(tx *world.Tx, c *world.Creature) *world.Unit {
	if c.Orders.Summoner == 0 && c.Orders.Course == nil {
		return nil
	}
	for o := range tx.ObjectsNear(c.Position(), skirmishRange) {
		other := o.AsCreature()
		if other == nil || other == c || other.Mind.Evading || other.Minion != nil {
			continue
		}
		if watchful(tx, c) && notices(tx, c, &other.Unit) || peaceful(other) && watchful(tx, other) && notices(tx, other, &c.Unit) {
			return &other.Unit
		}
	}
	return nil
}
