package script

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// bandRange is how far apart, in yards, the members of a group that a script has made still act together.
const bandRange = 150

func joinBand(q cue, c *world.Creature) outcome {
	leader := q.target.AsCreature()
	if leader == nil || leader == c {
		return failed
	}
	c.Orders.Band, c.Orders.BandFlags = leader.GUID, q.Data[0]
	leader.Orders.Band, leader.Orders.BandFlags = leader.GUID, leader.Orders.BandFlags|q.Data[0]
	if q.Data[0]&content.GroupFormation != 0 {
		c.Station, leader.Station.Leads = world.Station{Leader: leader.GUID, Yards: q.At.X, Angle: q.At.O}, true
		ai.Wake(q.tx, c)
	}
	return done
}

// Fellows lists the others of a creature's group, whether the world database or a script has made that.
func Fellows(tx *world.Tx, c *world.Creature) (fellows []*world.Creature) {
	if c.Orders.Band != 0 {
		for o := range tx.ObjectsNear(c.Position(), bandRange) {
			if other := o.AsCreature(); other != nil && other != c && other.Orders.Band == c.Orders.Band {
				fellows = append(fellows, other)
			}
		}
	} else if g := tx.Content().GroupOf[c.Spawn.GUID]; g != nil {
		for _, guid := range g.Everyone() {
			if other := spawn.Find(tx, guid); other != nil && other != c {
				fellows = append(fellows, other)
			}
		}
	}
	return fellows
}

// Leads reports whether a creature is the leader of its group.
func Leads(tx *world.Tx, c *world.Creature) bool {
	g := tx.Content().GroupOf[c.Spawn.GUID]
	return c.Orders.Band == c.GUID || g != nil && g.Leader == c.Spawn.GUID
}

func fightTogether(e combat.Provoked) {
	if c := e.Creature; c.Orders.Band != 0 && c.Orders.BandFlags&content.GroupFightsTogether != 0 {
		for _, fellow := range Fellows(e.Tx, c) {
			if !fellow.InCombat() {
				engage(e.Tx, fellow, e.By)
			}
		}
	}
}
