package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var teleportFamily = family{
	client: []kind{
		one[TeleportAck](),
		one[WorldportAck](),
	},
	server: []kind{
		one[Teleport](),
		one[TransferPending](),
		one[NewWorld](),
		one[TransferAborted](),
		one[UpdateInstanceOwnership](),
	},
}

// Teleport is the server's order to jump within the map. The client does so and answers with TeleportAck.
type Teleport struct {
	Mover   GUID
	Counter uint32
	Info    MoveInfo
}

// Opcode implements Packet.
func (*Teleport) Opcode() Opcode { return MsgMoveTeleportAck }

// Marshal implements Packet.
func (p *Teleport) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	wire.U32(io, &p.Counter)
	p.Info.marshal(io)
}

// TeleportAck is sent by the client once it has obeyed Teleport. Only then does the server move the player.
type TeleportAck struct {
	Mover         GUID
	Counter, Time uint32
}

// Opcode implements Packet.
func (*TeleportAck) Opcode() Opcode { return MsgMoveTeleportAck }

// Marshal implements Packet.
func (p *TeleportAck) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	wire.U32(io, &p.Counter, &p.Time)
}

// TransferPending is sent by the server before NewWorld. The client shows the map's loading screen.
type TransferPending struct {
	Map                uint32
	Transport, FromMap uint32 // the entry of the ship that carries the player, if any, and where it was
}

// Opcode implements Packet.
func (*TransferPending) Opcode() Opcode { return SMsgTransferPending }

// Marshal implements Packet.
func (p *TransferPending) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
	if io.Tail(p.Transport != 0) {
		wire.U32(io, &p.Transport, &p.FromMap)
	}
}

// NewWorld is the server's order to change maps. The client forgets every object, loads the map and
// answers with WorldportAck.
type NewWorld struct {
	Map      uint32
	Position Position
}

// Opcode implements Packet.
func (*NewWorld) Opcode() Opcode { return SMsgNewWorld }

// Marshal implements Packet.
func (p *NewWorld) Marshal(io *wire.IO) {
	wire.U32(io, &p.Map)
	p.Position.marshal(io)
}

// WorldportAck is sent by the client when the new map is loaded. It then needs the login sequence
// again from SetRestStart, with a new create block for itself.
type WorldportAck struct{ empty }

// Opcode implements Packet.
func (*WorldportAck) Opcode() Opcode { return MsgMoveWorldportAck }

// TransferAbortReason says why a map cannot be entered.
type TransferAbortReason uint8

// The reasons.
const (
	TransferInstanceFull TransferAbortReason = 1 + iota
	TransferInstanceNotFound
	TransferTooManyInstances
	TransferSilent
	TransferEncounterInProgress
)

// TransferAborted is sent by the server in place of a transfer. The client shows the reason.
type TransferAborted struct {
	Reason TransferAbortReason
}

// Opcode implements Packet.
func (*TransferAborted) Opcode() Opcode { return SMsgTransferAborted }

// Marshal implements Packet.
func (p *TransferAborted) Marshal(io *wire.IO) { wire.U8(io, &p.Reason) }

// UpdateInstanceOwnership is sent by the server after a transfer, to say whether the player is saved to any raid.
type UpdateInstanceOwnership struct {
	Saved bool
}

// Opcode implements Packet.
func (*UpdateInstanceOwnership) Opcode() Opcode { return SMsgUpdateInstanceOwnership }

// Marshal implements Packet.
func (p *UpdateInstanceOwnership) Marshal(io *wire.IO) { io.Bool32(&p.Saved) }
