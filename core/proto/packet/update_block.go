package packet

import (
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/wire"
)

// BlockType says what a Block does.
type BlockType uint8

// The kinds of block.
const (
	BlockValues     BlockType = iota // changes fields
	BlockMovement                    // sets movement; VMaNGOS never sends it
	BlockCreate                      // shows an object that came into sight
	BlockSpawn                       // shows an object that has just come to be
	BlockOutOfRange                  // removes objects that left sight
	BlockNear                        // VMaNGOS never sends it
)

// Block is one step of an UpdateObject.
type Block struct {
	Type       BlockType
	GUID       GUID       // unless the block has GUIDs
	ObjectType field.Type // for BlockCreate and BlockSpawn
	Movement   Movement   // for those and BlockMovement
	Values     Values     // for those and BlockValues
	GUIDs      []GUID     // for BlockOutOfRange and BlockNear
}

func (b *Block) marshal(io *wire.IO) {
	switch b.marshalParts(io); {
	case b.Type > BlockNear:
		io.Failf("unknown block type %d", b.Type)
	case !b.ObjectType.Valid():
		io.Failf("unknown object %v", b.ObjectType)
	}
}

func (b *Block) marshalParts(io *wire.IO) {
	wire.U8(io, &b.Type)
	switch b.Type {
	case BlockValues:
		wire.Packed(io, &b.GUID)
		b.Values.marshal(io)
	case BlockMovement:
		wire.Packed(io, &b.GUID)
		b.Movement.marshal(io)
	case BlockCreate, BlockSpawn:
		wire.Packed(io, &b.GUID)
		wire.U8(io, &b.ObjectType)
		b.Movement.marshal(io)
		b.Values.marshal(io)
	case BlockOutOfRange, BlockNear:
		wire.List32(io, &b.GUIDs, (*GUID).marshalPacked)
	}
}

// UpdateFlags say which members of a Movement are sent.
type UpdateFlags uint8

// The update flags.
const (
	UpdateSelf UpdateFlags = 1 << iota // the object is the client's own character
	UpdateTransport
	UpdateAttacking
	UpdateHighGUID
	UpdateAll
	UpdateLiving
	UpdatePosition

	// What VMaNGOS sets for each kind of object.
	UpdateForItem   = UpdateAll
	UpdateForObject = UpdateAll | UpdatePosition // game objects, dynamic objects and corpses
	UpdateForUnit   = UpdateAll | UpdatePosition | UpdateLiving
	UpdateForSelf   = UpdateForUnit | UpdateSelf
)

// Movement is the part of a create block that places an object.
type Movement struct {
	Flags        UpdateFlags
	Info         MoveInfo // whole with UpdateLiving; with UpdatePosition alone, only its Position
	Speeds       Speeds   // with UpdateLiving
	Spline       Spline   // with UpdateLiving and MoveOnSpline
	Victim       GUID     // with UpdateAttacking
	PathProgress uint32   // with UpdateTransport, in milliseconds
}

func (m *Movement) marshal(io *wire.IO) {
	wire.U8(io, &m.Flags)
	switch {
	case m.Flags&UpdateLiving != 0:
		m.Info.marshal(io)
		for i := range m.Speeds {
			io.F32(&m.Speeds[i])
		}
		if m.Info.Flags&MoveOnSpline != 0 {
			m.Spline.marshal(io)
		}
	case m.Flags&UpdatePosition != 0:
		m.Info.Position.marshal(io)
	}
	if m.Flags&UpdateHighGUID != 0 {
		io.Pad(4)
	}
	if m.Flags&UpdateAll != 0 {
		always := uint32(1)
		wire.U32(io, &always)
	}
	if m.Flags&UpdateAttacking != 0 {
		wire.Packed(io, &m.Victim)
	}
	if m.Flags&UpdateTransport != 0 {
		wire.U32(io, &m.PathProgress)
	}
}
