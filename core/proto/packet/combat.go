package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var combatFamily = family{
	server: []kind{
		one[AttackStopped](),
		one[CancelCombat](),
	},
}

// AttackStopped is sent by the server to those who see a unit stop swinging. The client ends its combat stance.
type AttackStopped struct {
	Attacker, Victim GUID
	Dead             bool
}

// Opcode implements Packet.
func (*AttackStopped) Opcode() Opcode { return SMsgAttackStop }

// Marshal implements Packet.
func (p *AttackStopped) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Attacker)
	wire.Packed(io, &p.Victim)
	io.Bool32(&p.Dead)
}

// CancelCombat is sent by the server when it ends a player's attack, as on a teleport. The client
// turns auto-attack off.
type CancelCombat struct{ empty }

// Opcode implements Packet.
func (*CancelCombat) Opcode() Opcode { return SMsgCancelCombat }
