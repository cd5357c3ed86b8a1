package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var spellLogFamily = family{
	server: []kind{
		one[SpellDamageLog](),
		one[HealLog](),
		one[EnergizeLog](),
		one[ImmuneLog](),
		one[ThornsLog](),
		one[DispelLog](),
		one[DispelFailed](),
		one[InstakillLog](),
		one[PeriodicLog](),
	},
}

// SpellDamageLog is sent by the server to those who see a spell do damage.
type SpellDamageLog struct {
	Victim, Attacker GUID
	Spell, Damage    uint32
	School           uint8
	Absorbed         uint32
	Resisted         int32
	Periodic         bool
	Blocked, Flags   uint32
}

// Opcode implements Packet.
func (*SpellDamageLog) Opcode() Opcode { return SMsgSpellnonmeleedamagelog }

// Marshal implements Packet.
func (p *SpellDamageLog) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Victim)
	wire.Packed(io, &p.Attacker)
	wire.U32(io, &p.Spell, &p.Damage)
	wire.U8(io, &p.School)
	wire.U32(io, &p.Absorbed)
	wire.U32(io, &p.Resisted)
	io.Bool(&p.Periodic)
	io.Pad(1)
	wire.U32(io, &p.Blocked, &p.Flags)
	io.Pad(1)
}

// HealLog is sent by the server to those who see a spell heal.
type HealLog struct {
	Target, Healer GUID
	Spell, Amount  uint32
	Critical       bool
}

// Opcode implements Packet.
func (*HealLog) Opcode() Opcode { return SMsgSpellheallog }

// Marshal implements Packet.
func (p *HealLog) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Target)
	wire.Packed(io, &p.Healer)
	wire.U32(io, &p.Spell, &p.Amount)
	io.Bool(&p.Critical)
}

// EnergizeLog is sent by the server to those who see a spell give mana, rage or energy.
type EnergizeLog struct {
	Target, Caster       GUID
	Spell, Power, Amount uint32
}

// Opcode implements Packet.
func (*EnergizeLog) Opcode() Opcode { return SMsgSpellenergizelog }

// Marshal implements Packet.
func (p *EnergizeLog) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Target)
	wire.Packed(io, &p.Caster)
	wire.U32(io, &p.Spell, &p.Power, &p.Amount)
}

// ImmuneLog is sent by the server to those who see a tick of damage do nothing.
type ImmuneLog struct {
	Caster, Target GUID
	Spell          uint32
}

// Opcode implements Packet.
func (*ImmuneLog) Opcode() Opcode { return SMsgSpellordamageImmune }

// Marshal implements Packet.
func (p *ImmuneLog) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster, &p.Target)
	wire.U32(io, &p.Spell)
	io.Pad(1)
}

// ThornsLog is sent by the server to those who see an attacker hurt by its victim's shield.
type ThornsLog struct {
	Owner, Attacker GUID
	Damage, School  uint32
}

// Opcode implements Packet.
func (*ThornsLog) Opcode() Opcode { return SMsgSpelldamageshield }

// Marshal implements Packet.
func (p *ThornsLog) Marshal(io *wire.IO) {
	wire.U64(io, &p.Owner, &p.Attacker)
	wire.U32(io, &p.Damage, &p.School)
}

// DispelLog is sent by the server to those who see auras dispelled.
type DispelLog struct {
	Target, Caster GUID
	Spells         []uint32
}

// Opcode implements Packet.
func (*DispelLog) Opcode() Opcode { return SMsgSpelldispellog }

// Marshal implements Packet.
func (p *DispelLog) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Target)
	wire.Packed(io, &p.Caster)
	wire.List32(io, &p.Spells, word)
}

// DispelFailed is sent by the server to those who see auras withstand a dispel.
type DispelFailed struct {
	Caster, Target GUID
	Spells         []uint32
}

// Opcode implements Packet.
func (*DispelFailed) Opcode() Opcode { return SMsgDispelFailed }

// Marshal implements Packet.
func (p *DispelFailed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster, &p.Target)
	wire.UntilEnd(io, &p.Spells, word)
}

// InstakillLog is sent by the server to those who see a spell kill outright.
type InstakillLog struct {
	Victim GUID
	Spell  uint32
}

// Opcode implements Packet.
func (*InstakillLog) Opcode() Opcode { return SMsgSpellinstakilllog }

// Marshal implements Packet.
func (p *InstakillLog) Marshal(io *wire.IO) {
	wire.U64(io, &p.Victim)
	wire.U32(io, &p.Spell)
}

// The flags of a SpellDamageLog.
const (
	DamageCritical = 0x2
	DamageSplit    = 0x8
)

// The auras whose ticks are logged.
const (
	TickDamage      = 3
	TickHeal        = 8
	TickHealShare   = 20
	TickPowerShare  = 21
	TickPower       = 24
	TickPowerLeech  = 64
	TickDamageShare = 89
)

// Tick is what one periodic effect did. Its aura decides which members are sent.
type Tick struct {
	Aura, Amount     uint32
	School, Absorbed uint32
	Resisted         int32
	Power            uint32
	Multiplier       float32
}

func (t *Tick) marshal(io *wire.IO) {
	switch wire.U32(io, &t.Aura); t.Aura {
	case TickDamage, TickDamageShare:
		wire.U32(io, &t.Amount, &t.School, &t.Absorbed)
		wire.U32(io, &t.Resisted)
	case TickHeal, TickHealShare:
		wire.U32(io, &t.Amount)
	case TickPower, TickPowerShare:
		wire.U32(io, &t.Power, &t.Amount)
	case TickPowerLeech:
		wire.U32(io, &t.Power, &t.Amount)
		io.F32(&t.Multiplier)
	}
}

// PeriodicLog is sent by the server to those who see an aura tick.
type PeriodicLog struct {
	Target, Caster GUID
	Spell          uint32
	Ticks          []Tick
}

// Opcode implements Packet.
func (*PeriodicLog) Opcode() Opcode { return SMsgPeriodicauralog }

// Marshal implements Packet.
func (p *PeriodicLog) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Target)
	wire.Packed(io, &p.Caster)
	wire.U32(io, &p.Spell)
	wire.List32(io, &p.Ticks, (*Tick).marshal)
}
