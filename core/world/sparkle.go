package world

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// ObjectForQuests is the flag of field.GameObjectFlags with which a client uses an object only while it sparkles.
const ObjectForQuests = 0x4

// dynamicSparkle is the flag of field.GameObjectDynamicFlags. Each viewer gets its own.
const dynamicSparkle = 0x1

// Beheld is emitted to ask whether a game object matters to a player's quests. A listener may set Matters,
// and must change nothing else.
type Beheld struct {
	Tx      *Tx
	Viewer  *Player
	Object  *GameObject
	Matters *bool
}

// Sparkles reports whether a game object matters to a player's quests.
func (tx *Tx) Sparkles(viewer *Player, g *GameObject) (matters bool) {
	event.Emit(tx.Bus(), Beheld{tx, viewer, g, &matters})
	return matters
}

// tailorObject adds the sparkle to the fields that create a game object for a viewer.
func (tx *Tx) tailorObject(g *GameObject, values *packet.Values, viewer *Player) {
	if tx.Sparkles(viewer, g) {
		viewer.sparkling[&g.Object] = true
		values.Set(field.GameObjectDynamicFlags, dynamicSparkle)
	}
}

// ReviewSparkles tells a player of the game objects in its sight that have begun or ceased to matter to it.
func (tx *Tx) ReviewSparkles(p *Player) {
	for o := range p.seen {
		if g := o.AsGameObject(); g != nil && tx.Sparkles(p, g) != p.sparkling[o] {
			block := packet.Block{Type: packet.BlockValues, GUID: o.GUID}
			block.Values.Reset(field.TypeGameObject)
			block.Values.Set(field.GameObjectDynamicFlags, 0)
			block.Values.Set(field.GameObjectAnimProgress, o.Uint(field.GameObjectAnimProgress)) // as VMaNGOS does for this client
			if p.sparkling[o] = !p.sparkling[o]; p.sparkling[o] {
				block.Values.Set(field.GameObjectDynamicFlags, dynamicSparkle)
			}
			p.Update(&block)
		}
	}
}
