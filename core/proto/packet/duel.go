package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var duelFamily = family{
	client: []kind{
		one[AcceptDuel](),
		one[CancelDuel](),
		one[TogglePvP](),
	},
	server: []kind{
		one[DuelRequested](),
		one[DuelCountdown](),
		one[DuelOutOfBounds](),
		one[DuelInBounds](),
		one[DuelComplete](),
		one[DuelWinner](),
	},
}

// AcceptDuel is sent by the client when the player takes a challenge.
type AcceptDuel struct {
	Flag GUID
}

// Opcode implements Packet.
func (*AcceptDuel) Opcode() Opcode { return CMsgDuelAccepted }

// Marshal implements Packet.
func (p *AcceptDuel) Marshal(io *wire.IO) {
	wire.U64(io, &p.Flag)
}

// CancelDuel is sent by the client when the player declines a challenge, or gives up.
type CancelDuel struct {
	Flag GUID
}

// Opcode implements Packet.
func (*CancelDuel) Opcode() Opcode { return CMsgDuelCancelled }

// Marshal implements Packet.
func (p *CancelDuel) Marshal(io *wire.IO) {
	wire.U64(io, &p.Flag)
}

// DuelRequested is sent by the server to both players of a challenge.
type DuelRequested struct {
	Flag, Challenger GUID
}

// Opcode implements Packet.
func (*DuelRequested) Opcode() Opcode { return SMsgDuelRequested }

// Marshal implements Packet.
func (p *DuelRequested) Marshal(io *wire.IO) {
	wire.U64(io, &p.Flag, &p.Challenger)
}

// DuelCountdown is sent by the server to both players when a challenge has been taken.
type DuelCountdown struct {
	Millis uint32
}

// Opcode implements Packet.
func (*DuelCountdown) Opcode() Opcode { return SMsgDuelCountdown }

// Marshal implements Packet.
func (p *DuelCountdown) Marshal(io *wire.IO) {
	wire.U32(io, &p.Millis)
}

// DuelOutOfBounds is sent by the server to a player who is too far from the flag.
type DuelOutOfBounds struct{ empty }

// Opcode implements Packet.
func (*DuelOutOfBounds) Opcode() Opcode { return SMsgDuelOutofbounds }

// DuelInBounds is sent by the server to a player who has come back to the flag.
type DuelInBounds struct{ empty }

// Opcode implements Packet.
func (*DuelInBounds) Opcode() Opcode { return SMsgDuelInbounds }

// DuelComplete is sent by the server to both players when their duel is over.
type DuelComplete struct {
	Fought bool
}

// Opcode implements Packet.
func (*DuelComplete) Opcode() Opcode { return SMsgDuelComplete }

// Marshal implements Packet.
func (p *DuelComplete) Marshal(io *wire.IO) {
	io.Bool(&p.Fought)
}

// DuelWinner is sent by the server to all who see the end of a duel.
type DuelWinner struct {
	Fled          bool
	Winner, Loser string
}

// Opcode implements Packet.
func (*DuelWinner) Opcode() Opcode { return SMsgDuelWinner }

// Marshal implements Packet.
func (p *DuelWinner) Marshal(io *wire.IO) {
	io.Bool(&p.Fled)
	io.String(&p.Winner, &p.Loser)
}

// TogglePvP is sent by the client to ask for the PvP flag, or for its end. Without a State it switches over.
type TogglePvP struct {
	State []byte
}

// Opcode implements Packet.
func (*TogglePvP) Opcode() Opcode { return CMsgTogglePvP }

// Marshal implements Packet.
func (p *TogglePvP) Marshal(io *wire.IO) {
	wire.UntilEnd(io, &p.State, func(b *byte, io *wire.IO) { wire.U8(io, b) })
}
