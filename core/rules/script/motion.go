package script

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

const setMovement = 20

// motionCommands move creatures about.
func motionCommands() commands {
	const goTo, teleport, active, setRun, setHome, turn, waypoints, setUsual, fly = 3, 6, 21, 25, 34, 35, 60, 67, 77
	ways := movements()
	return commands{
		goTo:     by(living(creature), dispatch),
		teleport: by(unit, transport),
		setMovement: by(living(eitherCreature), func(q cue, c *world.Creature) outcome {
			if creature(q) == nil {
				q.source, q.target = q.target, q.source
			}
			way := ways[q.Data[0]]
			return doneIf(way != nil && way(q, c))
		}),
		active:    always(eitherCreature, func(q cue, c *world.Creature) { c.Orders.Active = q.on(0); ai.Wake(q.tx, c) }),
		setRun:    always(living(eitherCreature), func(q cue, c *world.Creature) { ai.SetRunning(q.tx, c, q.on(0)) }),
		fly:       always(creature, func(q cue, c *world.Creature) { c.Orders.Flies = q.on(0) }),
		setHome:   always(eitherCreature, rehome),
		turn:      by(living(creature), face),
		waypoints: by(living(creature), startWaypoints),
		setUsual:  always(living(creature), setUsualCourse),
	}
}

// movements are by VMaNGOS's number for a type of movement. Each reports whether it has worked.
func movements() map[uint32]func(cue, *world.Creature) bool {
	const idle, random, patrol, chase, home, follow, keepAway = 0, 1, 2, 6, 7, 15, 19
	followTarget := func(q cue, c *world.Creature) bool {
		leader := q.target.AsUnit()
		if leader != nil && leader != &c.Unit {
			ai.Follow(q.tx, c, leader)
		}
		return true
	}
	return map[uint32]func(cue, *world.Creature) bool{
		idle: func(q cue, c *world.Creature) bool {
			ai.SetCourse(q.tx, c, world.Course{}, q.on(3), 0, 0)
			return true
		},
		random: func(q cue, c *world.Creature) bool {
			course := world.Course{Roaming: content.Wanders, Centre: ai.Home(c), Range: cmp.Or(q.At.X, c.Spawn.Range)}
			if q.on(1) {
				course.Centre = c.Position()
			}
			ai.SetCourse(q.tx, c, course, q.on(3), 0, 0)
			return true
		},
		patrol: func(q cue, c *world.Creature) bool {
			return walk(q.tx, c, q.tx.Content().PatrolOf(c.Spawn), q.Data[2], q.on(1), 0)
		},
		chase: func(q cue, c *world.Creature) bool {
			c.Mind.Errand, c.Mind.Still = nil, false
			return q.on(1) || c.InCombat() || followTarget(q, c)
		},
		home: func(q cue, c *world.Creature) bool {
			at := ai.Home(c)
			c.Mind.Course, c.Orders.Follows = nil, 0
			ai.Dispatch(q.tx, c, world.Errand{To: at, Facing: &at.O, Running: true})
			return true
		},
		follow: followTarget,
		keepAway: func(q cue, c *world.Creature) bool {
			// It backs off only with a share of its mana left, to cast with.
			from, mana := q.target.AsUnit(), uint64(c.Uint(field.UnitPower))
			if from != nil && !c.Magic.Rooted && 100*mana >= uint64(q.Data[2])*uint64(c.Uint(field.UnitMaxPower)) {
				ai.Retreat(q.tx, c, from, q.At.X)
			}
			return true
		},
	}
}

// destination returns where the command that sends a creature somewhere has it go.
func (q cue) destination(c *world.Creature) (to content.Position, known bool) {
	const offset, distant, around = 1, 2, 3
	kind, tx := q.Data[0], q.tx
	switch to = q.At; {
	case kind == around:
		to = content.PositionAt(tx.Terrain().RandomPoint(tx.MapID(), to.Point(), to.O, terrain.Walk|terrain.Swim, tx.Dice()), 0)
	case kind != offset && kind != distant:
	case q.target == nil:
		return to, false
	case kind == offset:
		from := q.target.Position()
		to.X, to.Y, to.Z = to.X+from.X, to.Y+from.Y, to.Z+from.Z
	default:
		bearing := 2 * math.Pi * tx.Dice().Float32()
		if to.O < 0 {
			bearing = q.target.Position().Bearing(c.Position())
		}
		to = spell.Stride(tx, q.target.Position(), bearing, to.X)
		to.O = q.At.O
	}
	return to, to.Valid()
}

func dispatch(q cue, c *world.Creature) outcome {
	const findsWay, walks, runs = 0x1, 0x2, 0x4 // of the options
	const forced, numbered = 0x1, 0x2           // of the flags
	options, flags := q.Data[2], q.Data[3]
	to, known := q.destination(c)
	if !known || flags&forced == 0 && (c.Helpless() || c.Magic.Rooted) {
		return failed
	}
	errand := world.Errand{To: to, Straight: options&findsWay == 0, Running: options&runs != 0 || options&walks == 0 && (c.Orders.Runs || c.InCombat())}
	if to.O > 0 {
		errand.Facing = &to.O
	}
	if q.on(1) {
		errand.Speed = c.Position().Distance(to) / float32(millis(q.Data[1]).Seconds())
	}
	if flags&numbered != 0 {
		errand.Point = &q.Ints[0]
	}
	ai.Dispatch(q.tx, c, errand)
	return done
}

func transport(q cue, u *world.Unit) outcome {
	if p := u.AsPlayer(); p != nil {
		to := content.Location{Map: q.Data[0], Position: q.At}
		if move.CheckDestination(q.tx.Content(), to) != nil {
			return failed
		}
		// It goes once whatever has set the script off is over, since it may leave the map. The place has been checked.
		q.tx.After(&p.Object, 0, func(tx *world.Tx) {
			p.WhenFree(tx, func(tx *world.Tx, p *world.Player) { _ = move.Teleport(tx, p, to) })
		})
		return done
	} else if !q.At.Valid() {
		return failed
	}
	spell.Displace(q.tx, u, q.At)
	return done
}

func rehome(q cue, c *world.Creature) {
	const given, here = 0, 1
	switch q.Data[0] {
	case given:
		c.Orders.Home = &q.At
	case here:
		c.Orders.Home = new(c.Position())
	default:
		c.Orders.Home = nil
	}
	if c.InCombat() {
		c.Mind.Post = ai.Home(c)
	}
}

func face(q cue, c *world.Creature) outcome {
	switch {
	case q.on(0):
		ai.Face(q.tx, c, q.At.O)
	case q.target == nil:
		return failed
	default:
		ai.Face(q.tx, c, c.Position().Bearing(q.target.Position()))
	}
	return done
}

func startWaypoints(q cue, c *world.Creature) outcome {
	const ofSpawn, ofKind, special = 1, 2, 3
	catalog := q.tx.Content()
	guid, entry := cmp.Or(uint32(q.Ints[0]), c.Spawn.GUID), cmp.Or(uint32(q.Ints[1]), c.Template.ID)
	var route []content.Waypoint
	switch q.Data[0] {
	case ofSpawn:
		route = catalog.PatrolOf(&content.CreatureSpawn{Spawn: content.Spawn{GUID: guid}})
	case ofKind:
		route = catalog.PatrolOf(&content.CreatureSpawn{Entry: entry})
	case special:
		route = catalog.SpecialPatrols[entry]
	default:
		route = catalog.PatrolOf(&content.CreatureSpawn{Spawn: content.Spawn{GUID: guid}, Entry: entry})
	}
	return doneIf(walk(q.tx, c, route, q.Data[1], q.on(3), millis(q.Data[2])))
}

// walk sets a creature on a route, from the waypoint with a number or else the first. It reports whether there is one.
func walk(tx *world.Tx, c *world.Creature, route []content.Waypoint, from uint32, repeats bool, wait time.Duration) bool {
	if len(route) > 0 {
		first := max(slices.IndexFunc(route, func(w content.Waypoint) bool { return w.Number == from }), 0)
		ai.SetCourse(tx, c, world.Course{Roaming: content.Patrols, Waypoints: route, Once: !repeats}, true, first, wait)
	}
	return len(route) > 0
}

func setUsualCourse(q cue, c *world.Creature) {
	c.Orders.Usual = &world.Course{Roaming: content.Roaming(q.Data[0]), Centre: ai.Home(c), Range: float32(q.Data[2])}
	if q.on(1) || c.Orders.Course == nil {
		ai.SetCourse(q.tx, c, *c.Orders.Usual, true, 0, 0)
	}
}
