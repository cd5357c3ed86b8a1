package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var gameObjectFamily = family{
	client: []kind{
		one[UseObject](),
	},
	server: []kind{
		one[ObjectPages](),
		one[ObjectAnimation](),
		one[ObjectFades](),
		one[ObjectAppears](),
		one[PlaySound](),
		one[PlayMusic](),
		one[PlayObjectSound](),
	},
}

// UseObject is sent by the client when the player right-clicks a game object that needs no spell to open.
type UseObject struct {
	Object GUID
}

// Opcode implements Packet.
func (*UseObject) Opcode() Opcode { return CMsgGameobjUse }

// Marshal implements Packet.
func (p *UseObject) Marshal(io *wire.IO) { wire.U64(io, &p.Object) }

// ObjectPages is sent by the server to have the client open the pages that an object's template names.
type ObjectPages struct {
	Object GUID
}

// Opcode implements Packet.
func (*ObjectPages) Opcode() Opcode { return SMsgGameObjectPagetext }

// Marshal implements Packet.
func (p *ObjectPages) Marshal(io *wire.IO) { wire.U64(io, &p.Object) }

// ObjectAnimation is sent by the server to play one of an object's own animations, such as a trap springing.
type ObjectAnimation struct {
	Object    GUID
	Animation uint32
}

// Opcode implements Packet.
func (*ObjectAnimation) Opcode() Opcode { return SMsgGameObjectCustomAnim }

// Marshal implements Packet.
func (p *ObjectAnimation) Marshal(io *wire.IO) {
	wire.U64(io, &p.Object)
	wire.U32(io, &p.Animation)
}

// ObjectFades is sent by the server ahead of the DestroyObject of an object that has been used up.
type ObjectFades struct {
	Object GUID
}

// Opcode implements Packet.
func (*ObjectFades) Opcode() Opcode { return SMsgGameObjectDespawnAnim }

// Marshal implements Packet.
func (p *ObjectFades) Marshal(io *wire.IO) { wire.U64(io, &p.Object) }

// ObjectAppears is sent by the server to have clients play the animation with which a game object spawns.
type ObjectAppears struct {
	Object GUID
}

// Opcode implements Packet.
func (*ObjectAppears) Opcode() Opcode { return SMsgGameObjectSpawnAnim }

// Marshal implements Packet.
func (p *ObjectAppears) Marshal(io *wire.IO) { wire.U64(io, &p.Object) }
