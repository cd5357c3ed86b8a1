package object

import (
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// Accessible reports whether a player is able to handle an object just now, whatever its lock.
func Accessible(tx *world.Tx, p *world.Player, g *world.GameObject) bool {
	const handsOff = world.UnitInFlight | world.UnitStunned
	// A ghost may open doors, so that it can get back to its corpse.
	able := p.Alive() || p.IsGhost() && g.Template.Type == content.ObjectDoor
	return able && p.Teleport == nil && !p.Has(field.UnitFlags, handsOff) && p.Sees(&g.Object) &&
		!g.Has(field.GameObjectFlags, world.ObjectInert) && InReach(tx, &p.Unit, g) && (p.InGMMode() || prerequisiteMet(tx, g))
}

// InReach reports whether a unit is within arm's length of an object's model, which may be a great gate.
func InReach(tx *world.Tx, u *world.Unit, g *world.GameObject) bool {
	const armsLength, lineLength = 5.6, 100 // yards
	if g.Template.Type == content.ObjectBobber {
		return u.Reaches(&g.Object, lineLength)
	}
	box := tx.Content().ObjectBounds[g.Template.Display]
	if box == nil {
		return u.Reaches(&g.Object, armsLength)
	}
	at, scale := g.Position().Inward(u.Position()), g.Float(field.ObjectScale)
	outside := func(v, low, high float32) float32 { return max(low*scale-v, v-high*scale) }
	return max(outside(at.X, box.MinX, box.MaxX), outside(at.Y, box.MinY, box.MaxY), outside(at.Z, box.MinZ, box.MaxZ)) <= armsLength
}

// opensByHand reports whether a lock, which may be nil, gives way without a spell: it has no keyhole,
// or the player has a key.
func opensByHand(p *world.Player, lock *content.Lock) bool {
	if lock == nil || !slices.ContainsFunc(lock.Keys, func(k content.Key) bool { return k.Item != 0 }) {
		return true
	}
	return slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool {
		return it.Place.Carried() && slices.Contains(lock.Keys, content.Key{Item: it.Template.ID})
	})
}

// prerequisiteMet reports whether the creature that guards an object is dead, or the object that it waits for is open.
func prerequisiteMet(tx *world.Tx, g *world.GameObject) bool {
	needed := tx.Content().Prerequisites[g.Spawn.GUID]
	if needed == nil {
		return true
	}
	if needed.OfObject {
		other := spawn.FindObject(tx, needed.Other)
		return other == nil || other.Uint(field.GameObjectState) == world.ObjectActive
	}
	guard := spawn.Find(tx, needed.Other)
	return guard == nil || !guard.Alive()
}

// nearestSeat returns the place on a chair or a bench that is nearest to a position. Seats lie side by side.
func nearestSeat(g *world.GameObject, to content.Position) content.Position {
	last := float64(max(g.Template.Mechanism().Seats, 1) - 1)
	width := float64(max(g.Template.Size, 0.01))
	seat := min(max(math.Round(float64(g.Position().Inward(to).Y)/width+last/2), 0), last)
	return g.Position().Outward(content.Position{Y: float32((seat - last/2) * width)})
}
