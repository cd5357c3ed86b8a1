package object

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// Switch opens a closed door or button, or closes an open one, for a time or, if that is zero, until
// Reset. It reports false for one that has been switched already.
func Switch(tx *world.Tx, g *world.GameObject, lasts time.Duration) bool {
	if g.Usage.Switched {
		return false
	}
	flip(g)
	if lasts > 0 {
		g.Usage.Next = tx.After(&g.Object, lasts, func(*world.Tx) { Reset(g) })
	}
	return true
}

// Reset puts a door or a button back as it rests.
func Reset(g *world.GameObject) {
	if g.Usage.Switched {
		g.Usage.Next.Stop()
		flip(g)
	}
}

func flip(g *world.GameObject) {
	state := uint32(world.ObjectReady)
	if g.Uint(field.GameObjectState) == state {
		state = world.ObjectActive
	}
	g.Usage.Switched = !g.Usage.Switched
	g.SetUint(field.GameObjectState, state)
	g.SetFlags(field.GameObjectFlags, world.ObjectInUse, g.Usage.Switched)
}

func sit(tx *world.Tx, p *world.Player, g *world.GameObject) bool {
	const reach = 3 // yards
	seat := nearestSeat(g, p.Position())
	if p.Position().Distance(seat) > reach || !tx.Terrain().InSight(p.Map, p.Position().Point(), seat.Point()) {
		return false
	}
	height := packet.StandState(min(g.Template.Mechanism().SeatHeight, uint32(packet.SittingInHighChair-packet.SittingInLowChair)))
	move.SetPosture(p, packet.SittingInLowChair+height)
	move.Shift(tx, p, seat)
	return true
}

// fiddle works a goober, which is in use for a moment and then resets or goes. A creature's p is nil.
func fiddle(tx *world.Tx, p *world.Player, g *world.GameObject) bool {
	const shortest = time.Second
	m := g.Template.Mechanism()
	if p != nil && m.Page != 0 {
		p.Send(&packet.ObjectPages{Object: g.GUID})
	}
	if g.Usage.Next.Pending() || p != nil && m.Quest > 0 && !allowed(tx, p, g, uint32(m.Quest)) {
		return false
	}
	g.Usage.ReadyAt = tx.Now().Add(m.Cooldown)
	g.SetFlags(field.GameObjectFlags, world.ObjectInUse, true)
	if !animate(tx, g, m.Animated && m.Reset > 0) {
		g.SetUint(field.GameObjectState, world.ObjectActive)
	}
	g.Usage.Next = tx.After(&g.Object, max(m.Reset, shortest), func(tx *world.Tx) {
		if m.Consumed {
			Spend(tx, g)
			return
		}
		g.SetFlags(field.GameObjectFlags, world.ObjectInUse, false)
		g.SetUint(field.GameObjectState, world.ObjectReady)
	})
	return true
}

// animatedDisplays are the models that have an animation for being used: hunters' traps, fissures, flames and a mortar.
var animatedDisplays = []uint32{2570, 3071, 3072, 3073, 3074, 4392, 4472, 4491, 6747, 6785, 6871}

// animate plays an object's own animation, if it is known to have one, and reports whether it did.
func animate(tx *world.Tx, g *world.GameObject, known bool) bool {
	known = known || slices.Contains(animatedDisplays, g.Template.Display)
	if known {
		tx.Broadcast(&g.Object, &packet.ObjectAnimation{Object: g.GUID}, world.Everyone)
	}
	return known
}
