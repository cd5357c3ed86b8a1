package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var partySignalFamily = family{
	client: []kind{
		one[PingMinimap](),
		one[RollDice](),
		one[AskMemberStats](),
		one[SetTargetIcon](),
		one[SendReadyCheck](),
	},
	server: []kind{
		one[MinimapPinged](),
		one[DiceRolled](),
		one[TargetIcons](),
		one[ReadyCheck](),
		shared(func(op Opcode) Packet { return &MemberStats{Asked: op == SMsgPartyMemberStatsFull} }, SMsgPartyMemberStats, SMsgPartyMemberStatsFull),
	},
}

// PingMinimap is sent by the client when the player clicks on the minimap.
type PingMinimap struct {
	X, Y float32
}

// Opcode implements Packet.
func (*PingMinimap) Opcode() Opcode { return MsgMinimapPing }

// Marshal implements Packet.
func (p *PingMinimap) Marshal(io *wire.IO) {
	io.F32(&p.X, &p.Y)
}

// MinimapPinged is sent by the server to the rest of the party.
type MinimapPinged struct {
	By   GUID
	X, Y float32
}

// Opcode implements Packet.
func (*MinimapPinged) Opcode() Opcode { return MsgMinimapPing }

// Marshal implements Packet.
func (p *MinimapPinged) Marshal(io *wire.IO) {
	wire.U64(io, &p.By)
	io.F32(&p.X, &p.Y)
}

// RollDice is sent by the client for /roll.
type RollDice struct {
	Least, Most uint32
}

// Opcode implements Packet.
func (*RollDice) Opcode() Opcode { return MsgRandomRoll }

// Marshal implements Packet.
func (p *RollDice) Marshal(io *wire.IO) {
	wire.U32(io, &p.Least, &p.Most)
}

// DiceRolled is sent by the server to the one who rolled, and to its party.
type DiceRolled struct {
	Least, Most, Result uint32
	By                  GUID
}

// Opcode implements Packet.
func (*DiceRolled) Opcode() Opcode { return MsgRandomRoll }

// Marshal implements Packet.
func (p *DiceRolled) Marshal(io *wire.IO) {
	wire.U32(io, &p.Least, &p.Most, &p.Result)
	wire.U64(io, &p.By)
}

// AskMemberStats is sent by the client about a member who is out of its sight.
type AskMemberStats struct {
	Member GUID
}

// Opcode implements Packet.
func (*AskMemberStats) Opcode() Opcode { return CMsgRequestPartyMemberStats }

// Marshal implements Packet.
func (p *AskMemberStats) Marshal(io *wire.IO) {
	wire.U64(io, &p.Member)
}

// TargetIconCount is how many icons there are, and AllTargetIcons stands for a question about them.
const (
	TargetIconCount = 8
	AllTargetIcons  = 0xFF
)

// TargetIcon is an icon and whom it marks.
type TargetIcon struct {
	Icon   uint8
	Target GUID
}

func (t *TargetIcon) marshal(io *wire.IO) {
	if wire.U8(io, &t.Icon); t.Icon != AllTargetIcons {
		wire.U64(io, &t.Target)
	}
}

// SetTargetIcon is sent by the client to mark a unit, or to ask for all marks.
type SetTargetIcon struct{ TargetIcon }

// Opcode implements Packet.
func (*SetTargetIcon) Opcode() Opcode { return MsgRaidTargetUpdate }

// Marshal implements Packet.
func (p *SetTargetIcon) Marshal(io *wire.IO) { p.marshal(io) }

// TargetIcons is sent by the server with one icon that has moved, or with all that are in use.
type TargetIcons struct {
	All   bool
	Icons []TargetIcon
}

// Opcode implements Packet.
func (*TargetIcons) Opcode() Opcode { return MsgRaidTargetUpdate }

// Marshal implements Packet.
func (p *TargetIcons) Marshal(io *wire.IO) {
	io.Bool(&p.All)
	wire.UntilEnd(io, &p.Icons, (*TargetIcon).marshal)
}

// SendReadyCheck is sent by the client to start a ready check, or to answer one.
type SendReadyCheck struct{ Answer, Ready bool }

// Opcode implements Packet.
func (*SendReadyCheck) Opcode() Opcode { return MsgRaidReadyCheck }

// Marshal implements Packet.
func (p *SendReadyCheck) Marshal(io *wire.IO) {
	if p.Answer = io.Tail(p.Answer); p.Answer {
		io.Bool(&p.Ready)
	}
}

// ReadyCheck is sent by the server to ask all members or, with a Member, to pass its answer to the leader.
type ReadyCheck struct {
	Member GUID
	Ready  bool
}

// Opcode implements Packet.
func (*ReadyCheck) Opcode() Opcode { return MsgRaidReadyCheck }

// Marshal implements Packet.
func (p *ReadyCheck) Marshal(io *wire.IO) {
	if io.Tail(p.Member != 0) {
		wire.U64(io, &p.Member)
		io.Bool(&p.Ready)
	}
}
