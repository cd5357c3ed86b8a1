package packet

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/wire"
)

var forcedMoveFamily = family{
	client: []kind{
		bySpeed(speedAckOpcodes, func(t SpeedType) Packet { return &ForceSpeedAck{Type: t} }),
		shared(func(op Opcode) Packet { return &RootAck{Op: op} },
			CMsgForceMoveRootAck, CMsgForceMoveUnrootAck,
		),
		shared(func(op Opcode) Packet { return &MoveModeAck{Op: op} },
			CMsgMoveWaterWalkAck, CMsgMoveFeatherFallAck, CMsgMoveHoverAck,
		),
		one[KnockBackAck](),
	},
	server: []kind{
		bySpeed(forceSpeedOpcodes, func(t SpeedType) Packet { return &ForceSpeed{Type: t} }),
		bySpeed(speedRelayOpcodes, func(t SpeedType) Packet { return &SpeedRelay{Type: t} }),
		bySpeed(splineSpeedOpcodes, func(t SpeedType) Packet { return &SplineSpeed{Type: t} }),
		shared(func(op Opcode) Packet { return &ForceMove{Op: op} }, forceMoveOpcodes...),
		shared(func(op Opcode) Packet { return &SplineMode{Op: op} }, splineModeOpcodes...),
		one[KnockBack](),
		one[KnockBackRelay](),
	},
}

// A change that the server makes to a player's movement takes three steps: an order to the player,
// its acknowledgement, and a relay to those who watch. A unit that the server moves needs one packet.

// SpeedType is one of a unit's speeds.
type SpeedType uint8

// The speeds, in the order of a create block.
const (
	SpeedWalk SpeedType = iota
	SpeedRun
	SpeedRunBack
	SpeedSwim
	SpeedSwimBack
	SpeedTurn // in radians a second; the others are in yards a second
	speedTypes
)

// Speeds holds a value for each SpeedType.
type Speeds [speedTypes]float32

// BaseSpeeds returns the speeds of a player whom nothing hastens or slows.
func BaseSpeeds() Speeds { return Speeds{2.5, 7, 4.5, 4.722222, 2.5, 3.141594} }

// The opcodes of each step, by SpeedType.
var (
	forceSpeedOpcodes = [speedTypes]Opcode{
		SMsgForceWalkSpeedChange, SMsgForceRunSpeedChange, SMsgForceRunBackSpeedChange,
		SMsgForceSwimSpeedChange, SMsgForceSwimBackSpeedChange, SMsgForceTurnRateChange,
	}
	speedAckOpcodes = [speedTypes]Opcode{
		CMsgForceWalkSpeedChangeAck, CMsgForceRunSpeedChangeAck, CMsgForceRunBackSpeedChangeAck,
		CMsgForceSwimSpeedChangeAck, CMsgForceSwimBackSpeedChangeAck, CMsgForceTurnRateChangeAck,
	}
	speedRelayOpcodes = [speedTypes]Opcode{
		MsgMoveSetWalkSpeed, MsgMoveSetRunSpeed, MsgMoveSetRunBackSpeed,
		MsgMoveSetSwimSpeed, MsgMoveSetSwimBackSpeed, MsgMoveSetTurnRate,
	}
	splineSpeedOpcodes = [speedTypes]Opcode{
		SMsgSplineSetWalkSpeed, SMsgSplineSetRunSpeed, SMsgSplineSetRunBackSpeed,
		SMsgSplineSetSwimSpeed, SMsgSplineSetSwimBackSpeed, SMsgSplineSetTurnRate,
	}
)

// bySpeed is the kind of a struct whose opcode follows from its SpeedType.
func bySpeed(opcodes [speedTypes]Opcode, create func(SpeedType) Packet) kind {
	return shared(func(op Opcode) Packet { return create(SpeedType(slices.Index(opcodes[:], op))) }, opcodes[:]...)
}

// ForceSpeed is the server's order to change a speed. The client obeys and answers with ForceSpeedAck.
type ForceSpeed struct {
	Type    SpeedType
	Mover   GUID
	Counter uint32
	Speed   float32
}

// Opcode implements Packet.
func (p *ForceSpeed) Opcode() Opcode { return forceSpeedOpcodes[p.Type] }

// Marshal implements Packet.
func (p *ForceSpeed) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	wire.U32(io, &p.Counter)
	io.F32(&p.Speed)
}

// ForceSpeedAck is sent by the client once it moves at the ordered speed.
type ForceSpeedAck struct {
	Type    SpeedType
	Mover   GUID
	Counter uint32
	Info    MoveInfo
	Speed   float32
}

// Opcode implements Packet.
func (p *ForceSpeedAck) Opcode() Opcode { return speedAckOpcodes[p.Type] }

// Marshal implements Packet.
func (p *ForceSpeedAck) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	wire.U32(io, &p.Counter)
	p.Info.marshal(io)
	io.F32(&p.Speed)
}

// SpeedRelay is sent by the server after ForceSpeedAck to those who see the mover. The client moves it at that speed.
type SpeedRelay struct {
	Type  SpeedType
	Mover GUID
	Info  MoveInfo
	Speed float32
}

// Opcode implements Packet.
func (p *SpeedRelay) Opcode() Opcode { return speedRelayOpcodes[p.Type] }

// Marshal implements Packet.
func (p *SpeedRelay) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	p.Info.marshal(io)
	io.F32(&p.Speed)
}

// SplineSpeed is sent by the server to those who see a unit that no client moves change speed.
type SplineSpeed struct {
	Type  SpeedType
	Mover GUID
	Speed float32
}

// Opcode implements Packet.
func (p *SplineSpeed) Opcode() Opcode { return splineSpeedOpcodes[p.Type] }

// Marshal implements Packet.
func (p *SplineSpeed) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	io.F32(&p.Speed)
}

var (
	forceMoveOpcodes = []Opcode{
		SMsgForceMoveRoot, SMsgForceMoveUnroot, SMsgMoveWaterWalk, SMsgMoveLandWalk,
		SMsgMoveFeatherFall, SMsgMoveNormalFall, SMsgMoveSetHover, SMsgMoveUnsetHover,
	}
	splineModeOpcodes = []Opcode{
		SMsgSplineMoveRoot, SMsgSplineMoveUnroot, SMsgSplineMoveWaterWalk, SMsgSplineMoveLandWalk,
		SMsgSplineMoveFeatherFall, SMsgSplineMoveNormalFall, SMsgSplineMoveSetHover, SMsgSplineMoveUnsetHover,
		SMsgSplineMoveSetRunMode, SMsgSplineMoveSetWalkMode,
	}
)

// ForceMove is the server's order to begin or end being rooted, walking on water, falling slowly or
// hovering. The client answers the first with RootAck and the others with MoveModeAck.
type ForceMove struct {
	Op      Opcode
	Mover   GUID
	Counter uint32
}

// Opcode implements Packet.
func (p *ForceMove) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *ForceMove) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	wire.U32(io, &p.Counter)
}

// RootAck is sent by the client once it is rooted or free. Others then get MsgMoveRoot or MsgMoveUnroot.
type RootAck struct {
	Op      Opcode
	Mover   GUID
	Counter uint32
	Info    MoveInfo
}

// Opcode implements Packet.
func (p *RootAck) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *RootAck) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	wire.U32(io, &p.Counter)
	p.Info.marshal(io)
}

// MoveModeAck is sent by the client once it has begun or ended walking on water, falling slowly or hovering.
type MoveModeAck struct {
	Op      Opcode
	Mover   GUID
	Counter uint32
	Info    MoveInfo
	On      bool
}

// Opcode implements Packet.
func (p *MoveModeAck) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *MoveModeAck) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	wire.U32(io, &p.Counter)
	p.Info.marshal(io)
	io.Bool32(&p.On)
}

// SplineMode is ForceMove for a unit that no client moves. The server sends it to all who see the unit.
type SplineMode struct {
	Op    Opcode
	Mover GUID
}

// Opcode implements Packet.
func (p *SplineMode) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *SplineMode) Marshal(io *wire.IO) { wire.Packed(io, &p.Mover) }

// Impulse is the direction and force of a knock-back.
type Impulse struct {
	Cos, Sin, XYSpeed, ZSpeed float32
}

func (i *Impulse) marshal(io *wire.IO) {
	io.F32(&i.Cos, &i.Sin, &i.XYSpeed, &i.ZSpeed)
}

// KnockBack is the server's order to be thrown. The client jumps so and answers with KnockBackAck.
type KnockBack struct {
	Mover   GUID
	Counter uint32
	Impulse Impulse
}

// Opcode implements Packet.
func (*KnockBack) Opcode() Opcode { return SMsgMoveKnockBack }

// Marshal implements Packet.
func (p *KnockBack) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	wire.U32(io, &p.Counter)
	p.Impulse.marshal(io)
}

// KnockBackAck is sent by the client as it leaves the ground.
type KnockBackAck struct {
	Mover   GUID
	Counter uint32
	Info    MoveInfo
}

// Opcode implements Packet.
func (*KnockBackAck) Opcode() Opcode { return CMsgMoveKnockBackAck }

// Marshal implements Packet.
func (p *KnockBackAck) Marshal(io *wire.IO) {
	wire.U64(io, &p.Mover)
	wire.U32(io, &p.Counter)
	p.Info.marshal(io)
}

// KnockBackRelay is sent by the server after KnockBackAck to those who see the mover. The client shows the flight.
type KnockBackRelay struct {
	Mover   GUID
	Info    MoveInfo
	Impulse Impulse
}

// Opcode implements Packet.
func (*KnockBackRelay) Opcode() Opcode { return MsgMoveKnockBack }

// Marshal implements Packet.
func (p *KnockBackRelay) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Mover)
	p.Info.marshal(io)
	p.Impulse.marshal(io)
}
