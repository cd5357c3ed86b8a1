package world

import (
	"iter"
	"time"

	"github.com/castellan-server/castellan/core/content"
)

// Values of field.GameObjectState.
const (
	ObjectActive    = 0 // a door is open
	ObjectReady     = 1
	ObjectDestroyed = 2
)

// Flags of field.GameObjectFlags.
const (
	ObjectInUse     = 0x1
	ObjectLocked    = 0x2
	ObjectCarries   = 0x8
	ObjectInert     = 0x10
	ObjectNeverEnds = 0x20
)

// Usage is how far a game object has been used. Package object keeps it.
type Usage struct {
	Count    uint32
	Switched bool // a door or a button is not as it rests
	ReadyAt  time.Time
	Next     *Timer // resets it, or has a trap look for a victim
}

// TrapsNear is ObjectsNear for traps alone.
func (tx *Tx) TrapsNear(centre content.Position, radius float32) iter.Seq[*GameObject] {
	return near(tx, centre, radius, func(c *cell) []*GameObject { return c.traps })
}

func (o *Object) asTrap() *GameObject {
	if g := o.AsGameObject(); g != nil && g.Template.Type == content.ObjectTrap {
		return g
	}
	return nil
}
