package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var combatFamily = family{
	client: []kind{
		one[StartAttack](),
		one[StopAttack](),
	},
	server: []kind{
		one[AttackStarted](),
		one[AttackStopped](),
		one[CancelCombat](),
		one[Swing](),
		one[Reaction](),
		one[KillLog](),
		one[HarmLog](),
		one[StartGauge](),
		one[StopGauge](),
		shared(func(op Opcode) Packet { return &SwingRefused{Op: op} },
			SMsgAttackSwingNotInRange, SMsgAttackSwingBadFacing, SMsgAttackSwingDeadTarget, SMsgAttackSwingCantAttack),
	},
}

// StartAttack is sent by the client to turn auto-attack on.
type StartAttack struct {
	Victim GUID
}

// Opcode implements Packet.
func (*StartAttack) Opcode() Opcode { return CMsgAttackSwing }

// Marshal implements Packet.
func (p *StartAttack) Marshal(io *wire.IO) {
	wire.U64(io, &p.Victim)
}

// StopAttack is sent by the client to turn auto-attack off.
type StopAttack struct{ empty }

// Opcode implements Packet.
func (*StopAttack) Opcode() Opcode { return CMsgAttackStop }

// AttackStarted is sent by the server to those who see a unit start swinging.
type AttackStarted struct {
	Attacker, Victim GUID
}

// Opcode implements Packet.
func (*AttackStarted) Opcode() Opcode { return SMsgAttackStart }

// Marshal implements Packet.
func (p *AttackStarted) Marshal(io *wire.IO) {
	wire.U64(io, &p.Attacker, &p.Victim)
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

// SwingRefused is sent by the server when a player's swing is not possible. The opcode says why.
type SwingRefused struct {
	empty
	Op Opcode
}

// Opcode implements Packet.
func (p *SwingRefused) Opcode() Opcode { return p.Op }

// SwingFlags say how the client shows a swing.
type SwingFlags uint32

// The flags of a swing.
const (
	SwingAffects  SwingFlags = 0x2 // the victim reacts
	SwingOffHand  SwingFlags = 0x4
	SwingMissed   SwingFlags = 0x10
	SwingAbsorbed SwingFlags = 0x20
	SwingResisted SwingFlags = 0x40
	SwingCritical SwingFlags = 0x80
	SwingGlancing SwingFlags = 0x4000
	SwingCrushing SwingFlags = 0x8000
	SwingSilent   SwingFlags = 0x80000
)

// Defence is what the victim of a swing did about it.
type Defence uint32

// The defences.
const (
	Untouched Defence = 0
	Struck    Defence = 1
	Dodged    Defence = 2
	Parried   Defence = 3
	Blocked   Defence = 5 // all of it
	Evaded    Defence = 6
	Immune    Defence = 7
)

// Hurt is the damage of one school within a swing.
type Hurt struct {
	School                     uint32
	Exact                      float32
	Amount, Absorbed, Resisted uint32
}

func (h *Hurt) marshal(io *wire.IO) {
	wire.U32(io, &h.School)
	io.F32(&h.Exact)
	wire.U32(io, &h.Amount, &h.Absorbed, &h.Resisted)
}

// Swing is sent by the server to those who see a swing. The client animates it and shows the figures.
type Swing struct {
	Flags                   SwingFlags
	Attacker, Victim        GUID
	Damage                  uint32
	Parts                   []Hurt
	Defence                 Defence
	Unknown, Spell, Blocked uint32
}

// Opcode implements Packet.
func (*Swing) Opcode() Opcode { return SMsgAttackerStateUpdate }

// Marshal implements Packet.
func (p *Swing) Marshal(io *wire.IO) {
	wire.U32(io, &p.Flags)
	wire.Packed(io, &p.Attacker)
	wire.Packed(io, &p.Victim)
	wire.U32(io, &p.Damage)
	wire.List8(io, &p.Parts, (*Hurt).marshal)
	wire.U32(io, &p.Defence)
	wire.U32(io, &p.Unknown, &p.Spell, &p.Blocked)
}

// ReactionHostile is the Kind of a Reaction to an enemy.
const ReactionHostile = 2

// Reaction is sent by the server when a creature notices someone. The client plays its cry.
type Reaction struct {
	Creature GUID
	Kind     uint32
}

// Opcode implements Packet.
func (*Reaction) Opcode() Opcode { return SMsgAIReaction }

// Marshal implements Packet.
func (p *Reaction) Marshal(io *wire.IO) {
	wire.U64(io, &p.Creature)
	wire.U32(io, &p.Kind)
}

// KillLog is sent by the server to a player who has dealt a killing blow.
type KillLog struct {
	Killer, Victim GUID
}

// Opcode implements Packet.
func (*KillLog) Opcode() Opcode { return SMsgPartyKillLog }

// Marshal implements Packet.
func (p *KillLog) Marshal(io *wire.IO) {
	wire.U64(io, &p.Killer, &p.Victim)
}

// Harm is a way in which the surroundings hurt.
type Harm uint8

// The kinds of harm.
const (
	HarmFatigue Harm = iota
	HarmDrowning
	HarmFalling
	HarmLava
	HarmSlime
)

// HarmLog is sent by the server to those who see the surroundings hurt a player.
type HarmLog struct {
	Victim                     GUID
	Kind                       Harm
	Damage, Absorbed, Resisted uint32
}

// Opcode implements Packet.
func (*HarmLog) Opcode() Opcode { return SMsgEnvironmentalDamageLog }

// Marshal implements Packet.
func (p *HarmLog) Marshal(io *wire.IO) {
	wire.U64(io, &p.Victim)
	wire.U8(io, &p.Kind)
	wire.U32(io, &p.Damage, &p.Absorbed, &p.Resisted)
}

// Gauge is one of the bars that the client shows at the top of the screen.
type Gauge uint32

// The gauges.
const (
	GaugeFatigue Gauge = iota
	GaugeBreath
)

// StartGauge is sent by the server to show a gauge. The client moves it on by itself.
type StartGauge struct {
	Gauge       Gauge
	Left, Whole uint32 // in milliseconds
	Rate        int32  // milliseconds gained in each
	Paused      bool
	Spell       uint32
}

// Opcode implements Packet.
func (*StartGauge) Opcode() Opcode { return SMsgStartMirrorTimer }

// Marshal implements Packet.
func (p *StartGauge) Marshal(io *wire.IO) {
	wire.U32(io, &p.Gauge)
	wire.U32(io, &p.Left, &p.Whole)
	wire.U32(io, &p.Rate)
	io.Bool(&p.Paused)
	wire.U32(io, &p.Spell)
}

// StopGauge is sent by the server to hide a gauge.
type StopGauge struct {
	Gauge Gauge
}

// Opcode implements Packet.
func (*StopGauge) Opcode() Opcode { return SMsgStopMirrorTimer }

// Marshal implements Packet.
func (p *StopGauge) Marshal(io *wire.IO) {
	wire.U32(io, &p.Gauge)
}
