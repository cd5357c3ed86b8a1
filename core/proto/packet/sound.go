package packet

import "github.com/castellan-server/castellan/core/proto/wire"

// PlaySound is sent by the server to have the client play a sound, as loud everywhere.
type PlaySound struct {
	Sound uint32 // in SoundEntries.dbc
}

// Opcode implements Packet.
func (*PlaySound) Opcode() Opcode { return SMsgPlaySound }

// Marshal implements Packet.
func (p *PlaySound) Marshal(io *wire.IO) { wire.U32(io, &p.Sound) }

// PlayObjectSound is PlaySound for one that comes from an object. A client that does not see that plays nothing.
type PlayObjectSound struct {
	Sound  uint32
	Object GUID
}

// Opcode implements Packet.
func (*PlayObjectSound) Opcode() Opcode { return SMsgPlayObjectSound }

// Marshal implements Packet.
func (p *PlayObjectSound) Marshal(io *wire.IO) {
	wire.U32(io, &p.Sound)
	wire.U64(io, &p.Object)
}

// PlayMusic is PlaySound for music, which takes the place of the zone's.
type PlayMusic struct {
	Sound uint32
}

// Opcode implements Packet.
func (*PlayMusic) Opcode() Opcode { return SMsgPlayMusic }

// Marshal implements Packet.
func (p *PlayMusic) Marshal(io *wire.IO) { wire.U32(io, &p.Sound) }
