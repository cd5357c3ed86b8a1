// Package ai owns what creatures do: roam, watch for enemies, chase, call for help, flee and go home.
// A creature thinks only while a player sees it or it has a fight to finish. Its functions run in a map.
package ai

import (
	"time"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/world"
)

// How often a creature thinks.
const (
	atPeace = 500 * time.Millisecond
	atWar   = 200 * time.Millisecond
)

// Evaded is emitted when a creature has given up its fight.
type Evaded struct {
	Tx       *world.Tx
	Creature *world.Creature
}

// Listen has creatures wake when they are seen or attacked.
func Listen(bus *event.Bus) {
	event.On(bus, func(e world.Noticed) { Wake(e.Tx, e.Creature) })
	event.On(bus, provoked)
	event.On(bus, func(e combat.Killed) {
		if c := e.Victim.AsCreature(); c != nil {
			c.Mind.Thought.Stop()
		}
	})
}

// Wake has a creature start thinking, unless it is.
func Wake(tx *world.Tx, c *world.Creature) {
	if c.Alive() && !c.Mind.Thought.Pending() {
		// Those that are seen together do not all set off together.
		thinkIn(tx, c, atPeace+time.Duration(tx.Dice().Int64N(int64(atPeace))))
	}
}

func thinkIn(tx *world.Tx, c *world.Creature, delay time.Duration) {
	if c.Mind.Thought != nil {
		c.Mind.Thought.Restart(tx, delay)
		return
	}
	c.Mind.Thought = tx.After(&c.Object, delay, func(tx *world.Tx) { think(tx, c) })
}

func think(tx *world.Tx, c *world.Creature) {
	if advance(tx, c); !c.Alive() || !c.InWorld() {
		return
	}
	fighting := !c.Mind.Tethered.IsZero()
	switch {
	case c.Helpless():
		c.Mind.Thwarted = time.Time{}
	case c.Orders.Pilot != nil:
		if master := c.Master(); len(c.Viewers()) == 0 && !c.InCombat() && master != nil && master.AsPlayer() == nil {
			return
		}
		c.Orders.Pilot(tx)
		fighting = c.InCombat() || c.Fight.Victim != 0
	case c.Mind.Evading:
		goHome(tx, c)
	case fighting:
		fight(tx, c)
	case c.Mind.Errand != nil:
		if !watch(tx, c) {
			runErrand(tx, c)
		}
	case c.Orders.Follows != 0:
		if leader := tx.Object(c.Orders.Follows).AsCreature(); leader != nil && leader.Path == nil && c.Path == nil && len(c.Viewers()) == 0 {
			return
		}
		keepUp(tx, c)
	case len(c.Viewers()) == 0 && c.Path == nil && !driven(c), stationary(c) && c.Path == nil && !watchful(tx, c):
		return
	case !watch(tx, c):
		roam(tx, c)
	}
	if c.Mind.Thought.Pending() || !c.Alive() || !c.InWorld() {
		return
	}
	delay := atPeace
	if fighting {
		delay = atWar
	}
	if c.Path != nil {
		delay = min(delay, c.Path.Left(tx.Now()))
	} else if rest := c.Mind.RestUntil.Sub(tx.Now()); rest > 0 {
		delay = min(delay, rest)
	}
	thinkIn(tx, c, delay)
}
