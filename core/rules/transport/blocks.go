package transport

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// create returns the block that makes a carrier on a client. A lift is sent at its spawn and a ship
// at no position at all: the client works out the rest from the progress.
func create(tx *world.Tx, c *content.Carrier) packet.Block {
	const fullyGrown = 100
	t, guid := c.Template, world.CarrierGUID(c)
	b := packet.Block{Type: packet.BlockCreate, GUID: guid, ObjectType: field.TypeGameObject}
	b.Movement = packet.Movement{Flags: packet.UpdateForObject | packet.UpdateTransport, PathProgress: tx.Millis()}
	words := [field.GameObjectEnd]uint32{
		field.ObjectGUID: uint32(guid), field.ObjectGUID + 1: uint32(guid >> 32), field.ObjectType: field.TypeGameObject.Mask(),
		field.ObjectEntry: t.ID, field.ObjectScale: math.Float32bits(t.Size),
		field.GameObjectDisplayID: t.Display, field.GameObjectFlags: t.Flags, field.GameObjectFaction: t.Faction,
		field.GameObjectTypeID: uint32(t.Type), field.GameObjectState: world.ObjectReady, field.GameObjectAnimProgress: fullyGrown,
	}
	if s := c.Shaft; s == nil {
		b.Movement.Info.Position.Facing = c.At(tx.Millis()).O
	} else {
		pause, startsOpen := t.Data[0], t.Data[1] != 0
		b.Movement.Info.Position, b.Movement.PathProgress = world.Wire(s.Position), uint32(c.Progress(tx.Millis()).Milliseconds())
		words[field.GameObjectFlags] |= world.ObjectCarries | world.ObjectNeverEnds
		if words[field.GameObjectLevel], words[field.GameObjectAnimProgress] = pause, uint32(s.AnimProgress); startsOpen {
			words[field.GameObjectState] = world.ObjectActive
		}
		rotation := s.Quaternion()
		for i, coordinate := range [...]float32{s.X, s.Y, s.Z, s.O} {
			words[int(field.GameObjectX)+i], words[int(field.GameObjectRotation)+i] = math.Float32bits(coordinate), math.Float32bits(rotation[i])
		}
	}
	b.Values.Mask = make([]uint32, field.TypeGameObject.MaskWords())
	for i, word := range words {
		if word != 0 {
			b.Values.Set(field.Index(i), word)
		}
	}
	return b
}

func outOfRange(guids ...packet.GUID) []packet.Block {
	if len(guids) == 0 {
		return nil
	}
	return []packet.Block{{Type: packet.BlockOutOfRange, GUIDs: guids}}
}
