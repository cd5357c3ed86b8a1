package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var castingFamily = family{
	client: []kind{
		one[CancelCast](),
		one[CancelChannel](),
		one[CancelAura](),
		one[CancelRepeat](),
		one[AnswerResurrection](),
		one[RaiseSelf](),
		one[CastSpell](),
		one[UseItem](),
	},
	server: []kind{
		one[RepeatCancelled](),
		one[SpellDelayed](),
		one[ChannelStart](),
		one[ChannelUpdate](),
		one[ChannelTargets](),
		one[CooldownEvent](),
		one[ClearCooldown](),
		one[ClearAllCooldowns](),
		one[ClientControl](),
		one[FeignResisted](),
		one[OfferResurrection](),
		one[PlayVisual](),
		one[CastResult](),
		one[Cooldowns](),
		shared(func(op Opcode) Packet { return &SetModifier{Op: op} }, SMsgSetFlatSpellModifier, SMsgSetPctSpellModifier),
	},
}

// CancelCast is sent by the client to break off the cast in progress.
type CancelCast struct {
	Spell uint32
}

// Opcode implements Packet.
func (*CancelCast) Opcode() Opcode { return CMsgCancelCast }

// Marshal implements Packet.
func (p *CancelCast) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
}

// CancelChannel is sent by the client to end the spell that it channels.
type CancelChannel struct {
	Spell uint32
}

// Opcode implements Packet.
func (*CancelChannel) Opcode() Opcode { return CMsgCancelChannelling }

// Marshal implements Packet.
func (p *CancelChannel) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
}

// CancelAura is sent by the client when the player dismisses one of its auras.
type CancelAura struct {
	Spell uint32
}

// Opcode implements Packet.
func (*CancelAura) Opcode() Opcode { return CMsgCancelAura }

// Marshal implements Packet.
func (p *CancelAura) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
}

// CancelRepeat is sent by the client to stop shooting.
type CancelRepeat struct{ empty }

// Opcode implements Packet.
func (*CancelRepeat) Opcode() Opcode { return CMsgCancelAutoRepeatSpell }

// AnswerResurrection is sent by the client to take or refuse an OfferResurrection.
type AnswerResurrection struct {
	Caster GUID
	Accept bool
}

// Opcode implements Packet.
func (*AnswerResurrection) Opcode() Opcode { return CMsgResurrectResponse }

// Marshal implements Packet.
func (p *AnswerResurrection) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster)
	io.Bool(&p.Accept)
}

// RepeatCancelled is sent by the server when it stops a player shooting. The client releases the button.
type RepeatCancelled struct{ empty }

// Opcode implements Packet.
func (*RepeatCancelled) Opcode() Opcode { return SMsgCancelAutoRepeat }

// SpellDelayed is sent by the server when a blow sets a player's cast back, by some milliseconds.
type SpellDelayed struct {
	Caster GUID
	Delay  uint32
}

// Opcode implements Packet.
func (*SpellDelayed) Opcode() Opcode { return SMsgSpellDelayed }

// Marshal implements Packet.
func (p *SpellDelayed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster)
	wire.U32(io, &p.Delay)
}

// ChannelStart is sent by the server to a player who begins to channel. The client shows a bar for that many milliseconds.
type ChannelStart struct {
	Spell, Duration uint32
}

// Opcode implements Packet.
func (*ChannelStart) Opcode() Opcode { return MsgChannelStart }

// Marshal implements Packet.
func (p *ChannelStart) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell, &p.Duration)
}

// ChannelUpdate is sent by the server when a channel is cut short. Zero ends it.
type ChannelUpdate struct {
	Left uint32
}

// Opcode implements Packet.
func (*ChannelUpdate) Opcode() Opcode { return MsgChannelUpdate }

// Marshal implements Packet.
func (p *ChannelUpdate) Marshal(io *wire.IO) {
	wire.U32(io, &p.Left)
}

// ChannelTargets is sent by the server to those who see a channel begin. The client draws a beam to each target.
type ChannelTargets struct {
	Caster  GUID
	Spell   uint32
	Targets []GUID
}

// Opcode implements Packet.
func (*ChannelTargets) Opcode() Opcode { return SMsgSpellUpdateChainTargets }

// Marshal implements Packet.
func (p *ChannelTargets) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster)
	wire.U32(io, &p.Spell)
	wire.List32(io, &p.Targets, (*GUID).marshal)
}

// CooldownEvent is sent by the server when a cooldown that waited for the end of an effect starts.
type CooldownEvent struct {
	Spell uint32
	Unit  GUID
}

// Opcode implements Packet.
func (*CooldownEvent) Opcode() Opcode { return SMsgCooldownEvent }

// Marshal implements Packet.
func (p *CooldownEvent) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
	wire.U64(io, &p.Unit)
}

// ClearCooldown is sent by the server when a spell is ready early.
type ClearCooldown struct {
	Spell uint32
	Unit  GUID
}

// Opcode implements Packet.
func (*ClearCooldown) Opcode() Opcode { return SMsgClearCooldown }

// Marshal implements Packet.
func (p *ClearCooldown) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
	wire.U64(io, &p.Unit)
}

// ClearAllCooldowns is sent by the server to have the client forget all of a unit's cooldowns.
type ClearAllCooldowns struct {
	Unit GUID
}

// Opcode implements Packet.
func (*ClearAllCooldowns) Opcode() Opcode { return SMsgCooldownCheat }

// Marshal implements Packet.
func (p *ClearAllCooldowns) Marshal(io *wire.IO) {
	wire.U64(io, &p.Unit)
}

// ClientControl is sent by the server to say whether the client may steer a unit.
type ClientControl struct {
	Unit   GUID
	Steers bool
}

// Opcode implements Packet.
func (*ClientControl) Opcode() Opcode { return SMsgClientControlUpdate }

// Marshal implements Packet.
func (p *ClientControl) Marshal(io *wire.IO) {
	wire.Packed(io, &p.Unit)
	io.Bool(&p.Steers)
}

// FeignResisted is sent by the server when a creature sees through a feigned death.
type FeignResisted struct{ empty }

// Opcode implements Packet.
func (*FeignResisted) Opcode() Opcode { return SMsgFeignDeathResisted }

// OfferResurrection is sent by the server to a dead player. The client asks, and looks up a player's name by itself.
type OfferResurrection struct {
	Caster         GUID
	Name           string
	Sickens, Waits bool
}

// Opcode implements Packet.
func (*OfferResurrection) Opcode() Opcode { return SMsgResurrectRequest }

// Marshal implements Packet.
func (p *OfferResurrection) Marshal(io *wire.IO) {
	wire.U64(io, &p.Caster)
	io.SizedString(&p.Name)
	io.Bool(&p.Sickens, &p.Waits)
}

// PlayVisual is sent by the server to show a kit of SpellVisualKit.dbc on a unit.
type PlayVisual struct {
	Unit GUID
	Kit  uint32
}

// Opcode implements Packet.
func (*PlayVisual) Opcode() Opcode { return SMsgPlaySpellVisual }

// Marshal implements Packet.
func (p *PlayVisual) Marshal(io *wire.IO) {
	wire.U64(io, &p.Unit)
	wire.U32(io, &p.Kit)
}

func word(w *uint32, io *wire.IO) { wire.U32(io, w) }

// Aim is what a client wants a spell cast at. No flags mean the caster.
type Aim struct {
	Flags                      TargetFlags
	Unit, Object, Item, Corpse GUID
	Source, Destination        Vec3
	Text                       string
}

func (a *Aim) marshal(io *wire.IO) {
	wire.U16(io, &a.Flags)
	if a.Flags&TargetUnit != 0 {
		wire.Packed(io, &a.Unit)
	}
	if a.Flags&(TargetGameObject|TargetLocked) != 0 {
		wire.Packed(io, &a.Object)
	}
	if a.Flags&(TargetItem|TargetTradeItem) != 0 {
		wire.Packed(io, &a.Item)
	}
	if a.Flags&TargetSource != 0 {
		a.Source.marshal(io)
	}
	if a.Flags&TargetDestination != 0 {
		a.Destination.marshal(io)
	}
	if a.Flags&TargetText != 0 {
		io.String(&a.Text)
	}
	if a.Flags&(TargetCorpse|TargetPvPCorpse) != 0 {
		wire.Packed(io, &a.Corpse)
	}
}

// CastSpell is sent by the client to cast a spell from its book.
type CastSpell struct {
	Spell uint32
	Aim   Aim
}

// Opcode implements Packet.
func (*CastSpell) Opcode() Opcode { return CMsgCastSpell }

// Marshal implements Packet.
func (p *CastSpell) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
	p.Aim.marshal(io)
}

// UseItem is sent by the client to cast one of an item's five spells.
type UseItem struct {
	Bag, Slot, Index uint8
	Aim              Aim
}

// Opcode implements Packet.
func (*UseItem) Opcode() Opcode { return CMsgUseItem }

// Marshal implements Packet.
func (p *UseItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.Bag, &p.Slot, &p.Index)
	p.Aim.marshal(io)
}

// CastResult is sent by the server when a player's cast succeeds or fails. The client waits for it before it casts again.
type CastResult struct {
	Spell   uint32
	Refusal CastRefusal
	Details []uint32 // what the client's sentence names: the focus, the area, or the class of item
}

// Opcode implements Packet.
func (*CastResult) Opcode() Opcode { return SMsgCastResult }

// Marshal implements Packet.
func (p *CastResult) Marshal(io *wire.IO) {
	const failed = 2
	status, reason := min(uint8(p.Refusal), 1)*failed, uint8(p.Refusal)-1
	wire.U32(io, &p.Spell)
	if wire.U8(io, &status); status == failed {
		wire.U8(io, &reason)
		wire.UntilEnd(io, &p.Details, word)
		if io.Reading() {
			p.Refusal = CastRefusal(reason + 1)
		}
	}
}

// Cooldown is how many milliseconds a spell is not ready for. Zero means the spell's own cooldown.
type Cooldown struct{ Spell, Millis uint32 }

// Cooldowns is sent by the server for cooldowns that the client would not start by itself.
type Cooldowns struct {
	Unit   GUID
	Spells []Cooldown
}

// Opcode implements Packet.
func (*Cooldowns) Opcode() Opcode { return SMsgSpellCooldown }

// Marshal implements Packet.
func (p *Cooldowns) Marshal(io *wire.IO) {
	wire.U64(io, &p.Unit)
	wire.UntilEnd(io, &p.Spells, func(c *Cooldown, io *wire.IO) { wire.U32(io, &c.Spell, &c.Millis) })
}

// SetModifier is sent by the server with the sum, flat or in per cent, of the modifiers to one aspect of
// the spells that have one bit of the class's family. The client needs it for costs, ranges and cooldowns.
type SetModifier struct {
	Op          Opcode
	Bit, Aspect uint8
	Total       int32
}

// Opcode implements Packet.
func (p *SetModifier) Opcode() Opcode { return p.Op }

// Marshal implements Packet.
func (p *SetModifier) Marshal(io *wire.IO) {
	wire.U8(io, &p.Bit, &p.Aspect)
	wire.U32(io, &p.Total)
}

// RaiseSelf is sent by the client of a dead player who chooses to use its soulstone or its ankh.
type RaiseSelf struct{ empty }

// Opcode implements Packet.
func (*RaiseSelf) Opcode() Opcode { return CMsgSelfRes }
