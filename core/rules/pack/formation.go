package pack

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

func listenForFormations(bus *event.Bus) {
	event.On(bus, rejoin)
	event.On(bus, func(e spawn.Appeared) { arrange(e.Tx, e.Creature) })
	event.On(bus, func(e spawn.Vanishing) { closeRanks(e.Tx, e.Creature) })
	event.On(bus, func(e combat.Killed) {
		if c := e.Victim.AsCreature(); c != nil {
			closeRanks(e.Tx, c)
		}
	})
}

// rejoin has a member of a formation that has marched off appear beside its leader.
func rejoin(e spawn.Appearing) {
	if g := groupWith(e.Tx, e.Creature.Spawn.GUID, content.GroupFormation); g != nil {
		if leader := living(e.Tx, g.Leader); leader != nil && leader.Position() != leader.Spawn.Position {
			e.Tx.Move(&e.Creature.Object, leader.Position())
		}
	}
}

// Rearrange has creatures whose groups or links have changed follow whom they now should.
func Rearrange(tx *world.Tx, guids []uint32) {
	for _, guid := range guids {
		if c := living(tx, guid); c != nil {
			arrange(tx, c)
			ai.Wake(tx, c)
		} else {
			settle(tx, guid)
		}
	}
}

// arrange settles whom a creature follows at peace, and who follows it.
func arrange(tx *world.Tx, c *world.Creature) {
	c.Station = world.Station{}
	if g := groupWith(tx, c.Spawn.GUID, content.GroupFormation); g != nil {
		form(tx, g)
	}
	for _, link := range slices.Concat(tx.Content().Masters[c.Spawn.GUID], tx.Content().Minions[c.Spawn.GUID]) {
		if minion, master := living(tx, link.Minion), living(tx, link.Master); link.Flags&content.LinkFollows != 0 && minion != nil && master != nil {
			from, to := master.Spawn.Position, minion.Spawn.Position
			follow(tx, minion, master, from.Distance(to), from.Bearing(to)-from.O)
		}
	}
}

// closeRanks hands the lead of a formation on, with its place on the patrol, when the one who had it is lost.
func closeRanks(tx *world.Tx, lost *world.Creature) {
	if g := groupWith(tx, lost.Spawn.GUID, content.GroupFormation); g != nil && lost.Station.Leads {
		if head := form(tx, g); head != nil {
			head.Mind.Waypoint = lost.Mind.Waypoint
		}
		lost.Station.Leads = false
	}
}

// form has a group follow its leader or, if a leader who patrols has fallen, the first member left. It returns that one.
func form(tx *world.Tx, g *content.Group) *world.Creature {
	head, route := living(tx, g.Leader), tx.Content().CreatureSpawns[g.Leader]
	for _, m := range g.Members {
		switch c := living(tx, m.GUID); {
		case c == nil:
		case head != nil:
			follow(tx, c, head, m.Yards, m.Angle)
		case route != nil && route.Roaming == content.Patrols && fallen(tx, g.Leader):
			head, c.Station = c, world.Station{Route: route, Leads: true}
			ai.Wake(tx, c)
		}
	}
	return head
}

func follow(tx *world.Tx, c, leader *world.Creature, yards, angle float32) {
	c.Station = world.Station{Leader: leader.GUID, Yards: yards, Angle: angle, Leads: c.Station.Leads && c.Station.Route == nil}
	leader.Station.Leads = true
	ai.Wake(tx, c)
}
