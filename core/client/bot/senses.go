package bot

import (
	"math"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Flags of field.UnitFlags, field.UnitDynamicFlags and field.PlayerFlags.
const (
	unitFighting                  = 0x80000
	sparkles, tapped, tappedByBot = 0x1, 0x4, 0x8
	ghost                         = 0x10
)

func isGhost(o client.Object) bool { return o.Uint32(field.PlayerFlags)&ghost != 0 }
func alive(o client.Object) bool {
	return o.Type != field.TypeGameObject && o.Uint32(field.UnitHealth) > 0 && !isGhost(o)
}
func inCombat(o client.Object) bool { return o.Uint32(field.UnitFlags)&unitFighting != 0 }
func lootable(o client.Object) bool { return o.Uint32(field.UnitDynamicFlags)&sparkles != 0 }

// taken reports whether somebody else would get the rewards for a creature.
func taken(o client.Object) bool {
	return o.Uint32(field.UnitDynamicFlags)&(tapped|tappedByBot) == tapped
}

func healthShare(o client.Object) float32 {
	return float32(o.Uint32(field.UnitHealth)) / float32(max(o.Uint32(field.UnitMaxHealth), 1))
}

func distance(a, b packet.Position) float32 {
	return float32(math.Hypot(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)), float64(a.Z-b.Z)))
}

func bearing(from, to packet.Position) float32 {
	return float32(math.Pi + math.Atan2(float64(from.Y-to.Y), float64(from.X-to.X)))
}

// nearest returns the nearest creature or game object that passes a match and is not being left alone. The match must not use the client.
func (b *Bot) nearest(match func(client.Object) bool) (best client.Object, found bool) {
	here := b.client.Self().Position
	least := float32(math.MaxFloat32)
	b.client.Visit(func(o client.Object) {
		if o.Type != field.TypeUnit && o.Type != field.TypeGameObject || !match(o) || b.shunned[o.GUID] > b.tally.Played {
			return
		}
		if yards := distance(here, o.Position); yards < least || yards == least && o.GUID < best.GUID {
			best, least, found = o, yards, true
		}
	})
	return best, found
}

// attacker returns the nearest creature that is fighting the bot.
func (b *Bot) attacker() (client.Object, bool) {
	self := b.client.Self()
	if !inCombat(self) {
		return client.Object{}, false
	}
	return b.nearest(func(o client.Object) bool { return alive(o) && inCombat(o) && o.GUIDAt(field.UnitTarget) == self.GUID })
}
