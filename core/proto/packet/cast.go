package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var castFamily = family{
	server: []kind{
		one[SpellStart](),
		one[SpellGo](),
		one[SpellFailedOther](),
		one[UpdateAuraDuration](),
		one[SpellLogExecute](),
	},
}

// TargetFlags say which members of SpellTargets are sent. None means the caster.
type TargetFlags uint16

// The target flags.
const (
	TargetUnit        TargetFlags = 0x0002
	TargetItem        TargetFlags = 0x0010
	TargetSource      TargetFlags = 0x0020
	TargetDestination TargetFlags = 0x0040
	TargetPvPCorpse   TargetFlags = 0x0200
	TargetGameObject  TargetFlags = 0x0800
	TargetTradeItem   TargetFlags = 0x1000
	TargetText        TargetFlags = 0x2000
	TargetLocked      TargetFlags = 0x4000 // a game object, in a request
	TargetCorpse      TargetFlags = 0x8000
)

// SpellTargets is what a spell is aimed at, as the server reports it. A client's request orders these differently.
type SpellTargets struct {
	Flags               TargetFlags
	Object              GUID // the unit, game object or corpse
	Item                GUID
	Source, Destination Vec3
	Text                string
}

func (s *SpellTargets) marshal(io *wire.IO) {
	wire.U16(io, &s.Flags)
	if s.Flags&(TargetUnit|TargetGameObject|TargetCorpse|TargetPvPCorpse) != 0 {
		wire.Packed(io, &s.Object)
	}
	if s.Flags&(TargetItem|TargetTradeItem) != 0 {
		wire.Packed(io, &s.Item)
	}
	if s.Flags&TargetSource != 0 {
		s.Source.marshal(io)
	}
	if s.Flags&TargetDestination != 0 {
		s.Destination.marshal(io)
	}
	if s.Flags&TargetText != 0 {
		io.String(&s.Text)
	}
}

// CastFlags change how the client shows a cast.
type CastFlags uint16

// The cast flags whose meaning is known.
const (
	CastHiddenFromLog CastFlags = 0x01
	CastStarting      CastFlags = 0x02  // set in every SpellStart
	CastCompleted     CastFlags = 0x100 // set in every SpellGo
	CastWithAmmo      CastFlags = 0x20
)

// Ammo is the projectile of a ranged attack.
type Ammo struct {
	DisplayID, InventoryType uint32
}

func (a *Ammo) marshal(io *wire.IO) {
	wire.U32(io, &a.DisplayID, &a.InventoryType)
}

// SpellStart is sent by the server to those who see a cast begin. The client plays the wind-up and the cast bar.
type SpellStart struct {
	Source   GUID // the item used, or else the caster
	Caster   GUID
	Spell    uint32
	Flags    CastFlags
	CastTime uint32 // in milliseconds
	Targets  SpellTargets
	Ammo     Ammo // with CastWithAmmo
}

// Opcode implements Packet.
func (*SpellStart) Opcode() Opcode { return SMsgSpellStart }

// Marshal implements Packet.
func (p *SpellStart) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Source)
	wire.Packed(io, &p.Caster)
	wire.U32(io, &p.Spell)
	wire.U16(io, &p.Flags)
	wire.U32(io, &p.CastTime)
	p.Targets.marshal(io)
	if p.Flags&CastWithAmmo != 0 {
		p.Ammo.marshal(io)
	}
}

// MissReason says why a spell did not land.
type MissReason uint8

// The reasons for a miss.
const (
	MissNone MissReason = iota
	MissMiss
	MissResist
	MissDodge
	MissParry
	MissBlock
	MissEvade
	MissImmune
	MissImmune2
	MissDeflect
	MissAbsorb
	MissReflect
)

// SpellMiss is a target that a spell failed to hit.
type SpellMiss struct {
	Target    GUID
	Reason    MissReason
	Reflected MissReason // with MissReflect: how the spell fared against its caster
}

func (s *SpellMiss) marshal(io *wire.IO) {
	wire.U64(io, &s.Target)
	wire.U8(io, &s.Reason)
	if s.Reason == MissReflect {
		wire.U8(io, &s.Reflected)
	}
}

// SpellGo is sent by the server to those who see a cast complete. The client launches the spell's visuals.
type SpellGo struct {
	Source  GUID // the item used, or else the caster
	Caster  GUID
	Spell   uint32
	Flags   CastFlags
	Hits    []GUID
	Misses  []SpellMiss
	Targets SpellTargets
	Ammo    Ammo // with CastWithAmmo
}

// Opcode implements Packet.
func (*SpellGo) Opcode() Opcode { return SMsgSpellGo }

// Marshal implements Packet.
func (p *SpellGo) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Source)
	wire.Packed(io, &p.Caster)
	wire.U32(io, &p.Spell)
	wire.U16(io, &p.Flags)
	wire.List8(io, &p.Hits, (*GUID).marshal)
	wire.List8(io, &p.Misses, (*SpellMiss).marshal)
	p.Targets.marshal(io)
	if p.Flags&CastWithAmmo != 0 {
		p.Ammo.marshal(io)
	}
}

// SpellFailedOther is sent by the server to those who see a cast break off. The client stops the animation.
type SpellFailedOther struct {
	Caster GUID
	Spell  uint32
}

// Opcode implements Packet.
func (*SpellFailedOther) Opcode() Opcode { return SMsgSpellFailedOther }

// Marshal implements Packet.
func (p *SpellFailedOther) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster)
	wire.U32(io, &p.Spell)
}

// UpdateAuraDuration is sent by the server to a player who gains a timed aura. The client counts it down.
type UpdateAuraDuration struct {
	Slot uint8
	Left uint32 // in milliseconds
}

// Opcode implements Packet.
func (*UpdateAuraDuration) Opcode() Opcode { return SMsgUpdateAuraDuration }

// Marshal implements Packet.
func (p *UpdateAuraDuration) Marshal(io *wire.IO) {
	wire.U8(io, &p.Slot)
	wire.U32(io, &p.Left)
}

// SpellLogExecute is sent by the server after some effects. The client words them for the combat log.
type SpellLogExecute struct {
	Caster  GUID
	Spell   uint32
	Effects []EffectLog
}

// Opcode implements Packet.
func (*SpellLogExecute) Opcode() Opcode { return SMsgSpellLogExecute }

// Marshal implements Packet.
func (p *SpellLogExecute) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Caster)
	wire.U32(io, &p.Spell)
	wire.List32(io, &p.Effects, (*EffectLog).marshal)
}

// The spell effects whose log entries hold something other than a bare target.
const (
	effectPowerDrain       = 8
	effectHeal             = 10
	effectExtraAttacks     = 19
	effectCreateItem       = 24
	effectEnergize         = 30
	effectHealMaxHealth    = 67
	effectInterruptCast    = 68
	effectFeedPet          = 101
	effectDurabilityDamage = 111
)

// EffectLog lists what one effect of a spell did.
type EffectLog struct {
	Effect  uint32 // as in Spell.dbc
	Entries []EffectLogEntry
}

func (e *EffectLog) marshal(io *wire.IO) {
	wire.U32(io, &e.Effect)
	wire.List32(io, &e.Entries, func(entry *EffectLogEntry, io *wire.IO) { entry.marshal(io, e.Effect) })
}

// EffectLogEntry is what an effect did to one target. The effect decides which members are sent.
type EffectLogEntry struct {
	Target     GUID
	Amount     uint32 // health, power or extra attacks
	Power      uint32
	Multiplier float32
	Critical   bool
	Item       uint32 // the entry of the item created, fed or damaged
	Slot       int32  // of a damaged item
	Spell      uint32 // the one interrupted
}

func (e *EffectLogEntry) marshal(io *wire.IO, effect uint32) {
	if effect == effectCreateItem || effect == effectFeedPet {
		wire.U32(io, &e.Item)
		return
	}
	wire.U64(io, &e.Target)
	switch effect {
	case effectPowerDrain:
		wire.U32(io, &e.Amount, &e.Power)
		io.F32(&e.Multiplier)
	case effectHeal, effectHealMaxHealth:
		wire.U32(io, &e.Amount)
		io.Bool(&e.Critical)
	case effectEnergize:
		wire.U32(io, &e.Amount, &e.Power)
	case effectExtraAttacks:
		wire.U32(io, &e.Amount)
	case effectInterruptCast:
		wire.U32(io, &e.Spell)
	case effectDurabilityDamage:
		wire.U32(io, &e.Item)
		wire.U32(io, &e.Slot)
	}
}
