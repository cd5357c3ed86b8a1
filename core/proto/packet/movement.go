package packet

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/wire"
)

var movementFamily = family{
	client: []kind{
		shared(func(op Opcode) Packet { return &Move{Op: op} }, moveOpcodes...),
		one[SetActiveMover](),
		one[NotActiveMover](),
		one[MoveTimeSkipped](),
	},
	server: []kind{
		shared(func(op Opcode) Packet { return &MoveRelay{Op: op} }, relayOpcodes...),
		one[MoveTimeSkippedRelay](),
		one[CompressedMoves](),
	},
}

// MoveFlags say how a unit is moving, and which optional members of MoveInfo are sent.
type MoveFlags uint32

// The movement flags.
const (
	MoveForward         MoveFlags = 0x00000001
	MoveBackward        MoveFlags = 0x00000002
	MoveStrafeLeft      MoveFlags = 0x00000004
	MoveStrafeRight     MoveFlags = 0x00000008
	MoveTurnLeft        MoveFlags = 0x00000010
	MoveTurnRight       MoveFlags = 0x00000020
	MovePitchUp         MoveFlags = 0x00000040
	MovePitchDown       MoveFlags = 0x00000080
	MoveWalking         MoveFlags = 0x00000100
	MoveLevitating      MoveFlags = 0x00000400
	MoveFixedZ          MoveFlags = 0x00000800
	MoveRooted          MoveFlags = 0x00001000
	MoveJumping         MoveFlags = 0x00002000
	MoveFallingFar      MoveFlags = 0x00004000
	MoveSwimming        MoveFlags = 0x00200000
	MoveOnSpline        MoveFlags = 0x00400000 // a create block then carries a Spline
	MoveFlying          MoveFlags = 0x01000000
	MoveOnTransport     MoveFlags = 0x02000000
	MoveSplineElevation MoveFlags = 0x04000000
	MoveWaterWalking    MoveFlags = 0x10000000
	MoveSafeFall        MoveFlags = 0x20000000
	MoveHovering        MoveFlags = 0x40000000

	// MoveMoving are the flags that freeze the client if one is sent together with MoveRooted.
	MoveMoving = MoveForward | MoveBackward | MoveStrafeLeft | MoveStrafeRight | MovePitchUp |
		MovePitchDown | MoveJumping | MoveFallingFar | MoveSplineElevation
)

// Jump is how a unit left the ground.
type Jump struct {
	ZSpeed   float32 // negative is upwards
	Cos, Sin float32 // of the direction
	XYSpeed  float32
}

func (j *Jump) marshal(io *wire.IO) {
	io.F32(&j.ZSpeed, &j.Cos, &j.Sin, &j.XYSpeed)
}

// MoveInfo is where a unit is and how it moves.
type MoveInfo struct {
	Flags           MoveFlags
	Time            uint32 // in milliseconds, on the sender's clock
	Position        Position
	Transport       GUID     // with MoveOnTransport
	TransportOffset Position // with MoveOnTransport
	Pitch           float32  // with MoveSwimming
	FallTime        uint32   // in milliseconds
	Jump            Jump     // with MoveJumping
	SplineElevation float32  // with MoveSplineElevation
}

func (m *MoveInfo) marshal(io *wire.IO) {
	wire.U32(io, &m.Flags)
	wire.U32(io, &m.Time)
	m.Position.marshal(io)
	if m.Flags&MoveOnTransport != 0 {
		wire.U64(io, &m.Transport)
		m.TransportOffset.marshal(io)
	}
	if m.Flags&MoveSwimming != 0 {
		io.F32(&m.Pitch)
	}
	wire.U32(io, &m.FallTime)
	if m.Flags&MoveJumping != 0 {
		m.Jump.marshal(io)
	}
	if m.Flags&MoveSplineElevation != 0 {
		io.F32(&m.SplineElevation)
	}
}

// Finite reports whether no member is NaN or infinite. Decoding lets both through.
func (m *MoveInfo) Finite() bool {
	return m.Position.Finite() && m.TransportOffset.Finite() &&
		finite(m.Pitch, m.SplineElevation, m.Jump.ZSpeed, m.Jump.Cos, m.Jump.Sin, m.Jump.XYSpeed)
}

// relayedMoves are the opcodes that a client sends as a Move and others get as a MoveRelay.
var relayedMoves = []Opcode{
	MsgMoveStartForward, MsgMoveStartBackward, MsgMoveStop,
	MsgMoveStartStrafeLeft, MsgMoveStartStrafeRight, MsgMoveStopStrafe,
	MsgMoveStartTurnLeft, MsgMoveStartTurnRight, MsgMoveStopTurn,
	MsgMoveStartPitchUp, MsgMoveStartPitchDown, MsgMoveStopPitch,
	MsgMoveSetRunMode, MsgMoveSetWalkMode, MsgMoveSetFacing, MsgMoveSetPitch,
	MsgMoveJump, MsgMoveFallLand, MsgMoveStartSwim, MsgMoveStopSwim, MsgMoveHeartbeat,
}

var (
	moveOpcodes  = slices.Concat(relayedMoves, []Opcode{CMsgMoveFallReset})
	relayOpcodes = slices.Concat(relayedMoves, []Opcode{
		MsgMoveTeleport, MsgMoveRoot, MsgMoveUnroot, MsgMoveHover, MsgMoveFeatherFall, MsgMoveWaterWalk,
	})
)

// Move is sent by the client whenever its movement changes, and as MsgMoveHeartbeat twice a second
// while it moves. The server passes all but CMsgMoveFallReset on as a MoveRelay.
type Move struct {
	Op   Opcode
	Info MoveInfo
}

// Opcode implements Packet.
func (p *Move) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *Move) Marshal(io *wire.IO) { p.Info.marshal(io) }

// MoveRelay is sent by the server to those who see a player move, teleport or acknowledge a
// ForceMove. The client carries the movement on from there until the next one.
type MoveRelay struct {
	Op    Opcode
	Mover GUID
	Info  MoveInfo
}

// Opcode implements Packet.
func (p *MoveRelay) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *MoveRelay) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	p.Info.marshal(io)
}

// SetActiveMover is sent by the client to name the unit that its Moves are about: at login, itself.
type SetActiveMover struct {
	Mover GUID
}

// Opcode implements Packet.
func (*SetActiveMover) Opcode() Opcode { return CMsgSetActiveMover }

// Marshal implements Packet.
func (p *SetActiveMover) Marshal(io *wire.IO) { wire.U64(io, &p.Mover) }

// NotActiveMover is sent by the client with the last state of a unit that it no longer controls.
type NotActiveMover struct {
	Mover GUID
	Info  MoveInfo
}

// Opcode implements Packet.
func (*NotActiveMover) Opcode() Opcode { return CMsgMoveNotActiveMover }

// Marshal implements Packet.
func (p *NotActiveMover) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	p.Info.marshal(io)
}

// MoveTimeSkipped is sent by the client after it stalled, as while loading.
type MoveTimeSkipped struct {
	Mover   GUID
	Skipped uint32 // in milliseconds
}

// Opcode implements Packet.
func (*MoveTimeSkipped) Opcode() Opcode { return CMsgMoveTimeSkipped }

// Marshal implements Packet.
func (p *MoveTimeSkipped) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	wire.U32(io, &p.Skipped)
}

// MoveTimeSkippedRelay passes MoveTimeSkipped on to those who see the mover. The client shifts that mover's clock.
type MoveTimeSkippedRelay struct {
	Mover   GUID
	Skipped uint32
}

// Opcode implements Packet.
func (*MoveTimeSkippedRelay) Opcode() Opcode { return MsgMoveTimeSkipped }

// Marshal implements Packet.
func (p *MoveTimeSkippedRelay) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	wire.U32(io, &p.Skipped)
}

// maxInflated bounds what a server's compressed packet may grow to. VMaNGOS stays below 900,000 bytes.
const maxInflated = 1 << 20

// CompressedMoves is sent by the server in place of many movement packets. The client handles each in turn.
type CompressedMoves struct {
	Moves []Frame // each with a body of at most 253 bytes
}

// Opcode implements Packet.
func (*CompressedMoves) Opcode() Opcode { return SMsgCompressedMoves }

// Marshal implements Packet.
func (p *CompressedMoves) Marshal(io *wire.IO) {
	io.Inside(maxInflated, func(io *wire.IO) { wire.UntilEnd(io, &p.Moves, marshalInnerFrame) })
}

func marshalInnerFrame(f *Frame, io *wire.IO) {
	size := serverOpcodeBytes + len(f.Body)
	if wire.U8(io, &size); size < serverOpcodeBytes {
		io.Failf("an entry of %d bytes has no room for its opcode", size)
		return
	}
	wire.U16(io, &f.Opcode)
	if io.Reading() {
		f.Body = make([]byte, size-serverOpcodeBytes)
	}
	io.Bytes(f.Body)
}
