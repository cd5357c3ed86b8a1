package edit

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/world"
)

// Phase is how far a game object has been used, by the numbers of VMaNGOS's loot state.
type Phase uint8

// The phases.
const (
	Arming Phase = iota
	Ready
	InUse
	UsedUp
)

// PhaseOf returns the phase of an object that is in its map.
func PhaseOf(tx *world.Tx, g *world.GameObject) Phase {
	switch {
	case g.Usage.Switched || g.Has(field.GameObjectFlags, world.ObjectInUse):
		return InUse
	case tx.Now().Before(g.Usage.ReadyAt):
		return Arming
	}
	return Ready
}

// SetPhase does to an object what would bring it to a phase. Doors and buttons are never used up, but reset.
func SetPhase(tx *world.Tx, g *world.GameObject, phase Phase) {
	switch kind := g.Template.Type; {
	case phase == InUse:
		object.Switch(tx, g, g.Template.Mechanism().Reset)
	case phase == UsedUp && kind != content.ObjectDoor && kind != content.ObjectButton:
		object.Spend(tx, g)
	default:
		object.Reset(g)
		if g.Usage.Count, g.Usage.ReadyAt = 0, (time.Time{}); phase == Arming {
			g.Usage.ReadyAt = tx.Now().Add(g.Template.Mechanism().Arming)
		}
	}
}
