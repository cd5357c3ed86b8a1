package pack

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

func listenForGroups(bus *event.Bus) {
	event.On(bus, fightTogether)
	event.On(bus, evadeTogether)
	event.On(bus, keepQuotas)
	event.On(bus, func(e spawn.Respawned) {
		if g := groupWith(e.Tx, e.ID.GUID, content.GroupRespawnsTogether); g != nil && !e.ID.Object && living(e.Tx, e.ID.GUID) != nil {
			respawnAll(e.Tx, g)
		}
	})
}

// groupWith returns a creature's group if that has any of the flags, or nil.
func groupWith(tx *world.Tx, guid, flags uint32) *content.Group {
	if g := tx.Content().GroupOf[guid]; g != nil && g.Flags&flags != 0 {
		return g
	}
	return nil
}

func respawnAll(tx *world.Tx, g *content.Group) {
	for _, guid := range g.Everyone() {
		respawn(tx, guid)
	}
}

func fightTogether(e combat.Provoked) {
	if g := groupWith(e.Tx, e.Creature.Spawn.GUID, content.GroupFightsTogether); g != nil {
		for _, guid := range g.Everyone() {
			enlist(e.Tx, guid, e.By)
		}
		shareTether(e.Tx, e.Creature, g)
	}
}

// shareTether keeps a creature in its fight for as long as any of its group is being attacked.
func shareTether(tx *world.Tx, c *world.Creature, g *content.Group) {
	tx.After(&c.Object, time.Second, func(tx *world.Tx) {
		if !c.InCombat() {
			return
		}
		for _, guid := range g.Everyone() {
			if other := living(tx, guid); other != nil && other.Mind.Tethered.After(c.Mind.Tethered) {
				c.Mind.Tethered = other.Mind.Tethered
			}
		}
		shareTether(tx, c, g)
	})
}

func evadeTogether(e ai.Evaded) {
	tx, guid := e.Tx, e.Creature.Spawn.GUID
	g := tx.Content().GroupOf[guid]
	if g == nil {
		return
	}
	leaderToo := guid == g.Leader
	if g.Flags&content.GroupEvadesTogether != 0 {
		leaderToo = living(tx, g.Leader) != nil
		for _, other := range g.Everyone() {
			if c := living(tx, other); c != nil && c.InCombat() {
				ai.Evade(tx, c)
			}
		}
	}
	if g.Flags&content.GroupRespawnsOnAnyEvade != 0 || leaderToo && g.Flags&content.GroupRespawnsOnLeaderEvade != 0 {
		respawnAll(tx, g)
	}
}

// keepQuotas narrows the templates of a member, so that its group has neither too few nor too many of any.
func keepQuotas(e spawn.Choosing) {
	g := e.Tx.Content().GroupOf[e.Spawn.GUID]
	if g == nil {
		return
	}
	for _, q := range g.Quotas {
		if !slices.Contains(*e.Entries, q.Entry) {
			continue
		}
		have, possible := count(e.Tx, g, q.Entry), 0
		for _, guid := range g.Everyone() {
			s := e.Tx.Content().CreatureSpawns[guid]
			if s != nil && guid != e.Spawn.GUID && spawn.Find(e.Tx, guid) == nil && slices.Contains(s.Entries(), q.Entry) {
				possible++
			}
		}
		// Those still to come may be needed for other quotas, so they are counted on only if there are plenty.
		if have < q.Least && possible < owed(e.Tx, g) {
			*e.Entries = []uint32{q.Entry}
			return
		}
		if q.Most > 0 && have >= q.Most && len(*e.Entries) > 1 {
			*e.Entries = slices.DeleteFunc(*e.Entries, func(entry uint32) bool { return entry == q.Entry })
		}
	}
}

// owed returns how many creatures a group lacks to meet all of its quotas.
func owed(tx *world.Tx, g *content.Group) (total int) {
	for _, q := range g.Quotas {
		total += max(q.Least-count(tx, g, q.Entry), 0)
	}
	return total
}

// count returns how many of a group are of a template.
func count(tx *world.Tx, g *content.Group, entry uint32) (n int) {
	for _, guid := range g.Everyone() {
		if c := spawn.Find(tx, guid); c != nil && c.Template.ID == entry {
			n++
		}
	}
	return n
}
