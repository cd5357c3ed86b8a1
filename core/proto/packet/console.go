package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var consoleFamily = family{
	client: []kind{
		one[WorldTeleport](),
		one[TeleportToPlayer](),
		one[Whois](),
		shared(func(op Opcode) Packet { return &SetRawPosition{Op: op} }, CMsgMoveSetRawPosition, MsgMoveTeleportCheat),
	},
}

// WorldTeleport is sent by the client for its console's worldport.
type WorldTeleport struct {
	Time, Map       uint32
	X, Y, Z, Facing float32
}

// Opcode implements Packet.
func (*WorldTeleport) Opcode() Opcode { return CMsgWorldTeleport }

// Marshal implements Packet.
func (p *WorldTeleport) Marshal(io *wire.IO) {
	wire.U32(io, &p.Time, &p.Map)
	io.F32(&p.X, &p.Y, &p.Z, &p.Facing)
}

// TeleportToPlayer is sent by the client to be taken to a player.
type TeleportToPlayer struct {
	Name string
}

// Opcode implements Packet.
func (*TeleportToPlayer) Opcode() Opcode { return CMsgTeleportToUnit }

// Marshal implements Packet.
func (p *TeleportToPlayer) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// Whois is sent by the client to learn whose a character is.
type Whois struct {
	Name string
}

// Opcode implements Packet.
func (*Whois) Opcode() Opcode { return CMsgWhois }

// Marshal implements Packet.
func (p *Whois) Marshal(io *wire.IO) {
	io.String(&p.Name)
}

// SetRawPosition is sent by the client for its console's setrawpos, a teleport within the map.
type SetRawPosition struct {
	Op Opcode
	To Position
}

// Opcode implements Packet.
func (p *SetRawPosition) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *SetRawPosition) Marshal(io *wire.IO) { p.To.marshal(io) }
