// Package npc owns players' dealings with the creatures that serve them. Its functions run in the
// player's map.
package npc

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

const patience = 3 * time.Minute

// Server returns who provides a service to the player: the creature of Approach or, after a GM's command, the player itself.
func Server(tx *world.Tx, p *world.Player, guid packet.GUID, service uint32) *world.Unit {
	if guid == p.GUID && p.SelfService&service != 0 {
		return &p.Unit
	}
	if c := Approach(tx, p, guid, service); c != nil {
		return &c.Unit
	}
	return nil
}

// Approach returns the creature with a GUID if the player may deal with it just now, or else nil.
// It must offer one of the services, which are world.Service flags; zero asks for none.
func Approach(tx *world.Tx, p *world.Player, guid packet.GUID, service uint32) *world.Creature {
	const ofTheDead = world.ServiceSpiritHealer | world.ServiceSpiritGuide
	c := tx.Object(guid).AsCreature()
	switch {
	case c == nil || !p.InWorld() || p.Has(field.UnitFlags, world.UnitInFlight|world.UnitStunned):
	case service != 0 && !c.Has(field.UnitNPCFlags, service):
	case !c.Alive() || c.InCombat() || c.Has(field.UnitFlags, world.UnitNotSelectable):
	case !p.Alive() && !c.Has(field.UnitNPCFlags, ofTheDead) && (!p.IsGhost() || c.Template.StaticFlags&content.CreatureSeenByGhosts == 0):
	case !p.Perceives(&c.Object) || !p.Reaches(&c.Object, world.InteractionRange):
	case reputation.Regard(tx, p, c.Uint(field.UnitFactionTemplate)) <= reputation.Unfriendly:
	case c.Mind.Errand != nil || c.Orders.Course != nil && c.Orders.Course.Waypoints != nil:
		return c // a script has it on its way
	default:
		// It stays for the player, rather than walk off in the middle of a deal.
		tx.Halt(&c.Unit)
		c.Mind.RestUntil = tx.Now().Add(patience)
		return c
	}
	return nil
}
