package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var petFamily = family{
	client: []kind{
		one[PetAction](),
		one[PetAutocast](),
		one[PetStopAttack](),
		one[PetCancelAura](),
		one[PetInfoRequest](),
		one[PetSetAction](),
		one[PetCast](),
	},
	server: []kind{
		one[PetCastFailed](),
		one[PetFeedback](),
		one[PetBar](),
	},
}

// PetAction is sent by the client when a button of the pet bar is pressed.
type PetAction struct {
	Pet    GUID
	Button PetButton
	Target GUID
}

// Opcode implements Packet.
func (*PetAction) Opcode() Opcode { return CMsgPetAction }

// Marshal implements Packet.
func (p *PetAction) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	wire.U32(io, &p.Button)
	wire.U64(io, &p.Target)
}

// PetAutocast is sent by the client to say whether its pet may cast a spell unasked.
type PetAutocast struct {
	Pet   GUID
	Spell uint32
	On    bool
}

// Opcode implements Packet.
func (*PetAutocast) Opcode() Opcode { return CMsgPetSpellAutocast }

// Marshal implements Packet.
func (p *PetAutocast) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	wire.U32(io, &p.Spell)
	io.Bool(&p.On)
}

// PetStopAttack is sent by the client to call its pet off.
type PetStopAttack struct {
	Pet GUID
}

// Opcode implements Packet.
func (*PetStopAttack) Opcode() Opcode { return CMsgPetStopAttack }

// Marshal implements Packet.
func (p *PetStopAttack) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
}

// PetCancelAura is sent by the client to end an aura of its pet's.
type PetCancelAura struct {
	Pet   GUID
	Spell uint32
}

// Opcode implements Packet.
func (*PetCancelAura) Opcode() Opcode { return CMsgPetCancelAura }

// Marshal implements Packet.
func (p *PetCancelAura) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	wire.U32(io, &p.Spell)
}

// PetInfoRequest is sent by the client to get the pet bar again, as after reloading its interface.
type PetInfoRequest struct{ empty }

// Opcode implements Packet.
func (*PetInfoRequest) Opcode() Opcode { return CMsgRequestPetInfo }

// PetCastFailed is sent by the server when a pet can't cast what it was told to. Status is PetCastRefused.
type PetCastFailed struct {
	Spell   uint32
	Status  uint8
	Refusal CastRefusal
}

// Opcode implements Packet.
func (*PetCastFailed) Opcode() Opcode { return SMsgPetCastFailed }

// Marshal implements Packet.
func (p *PetCastFailed) Marshal(io *wire.IO) {
	wire.U32(io, &p.Spell)
	wire.U8(io, &p.Status)
	wire.U8(io, &p.Refusal)
}

// PetFeedback is sent by the server when a pet can't obey.
type PetFeedback struct {
	Reason uint8
}

// Opcode implements Packet.
func (*PetFeedback) Opcode() Opcode { return SMsgPetActionFeedback }

// Marshal implements Packet.
func (p *PetFeedback) Marshal(io *wire.IO) {
	wire.U8(io, &p.Reason)
}

// PetCastRefused is the only Status of a PetCastFailed.
const PetCastRefused = 2

// The reasons of a PetFeedback.
const (
	PetIsDead = 1 + iota
	PetHasNoTarget
	PetCannotAttack
)

// PetButton is an entry of a pet's bar or spell book: its kind in the high byte, and then a spell, a command or a stance.
type PetButton uint32

// The kinds of PetButton.
const (
	PetPlainSpell  PetButton = 0x01 << 24 // passive, or never cast unasked
	PetManualSpell PetButton = 0x81 << 24
	PetAutoSpell   PetButton = 0xC1 << 24
	PetCommand     PetButton = 0x07 << 24
	PetStance      PetButton = 0x06 << 24
)

// The commands.
const (
	PetStay = iota
	PetFollow
	PetAttack
	PetDismiss
)

// The stances.
const (
	PetPassive = iota
	PetDefensive
	PetAggressive
)

// Kind returns the button without its action.
func (b PetButton) Kind() PetButton { return b >> 24 << 24 }

// Action returns the spell, the command or the stance.
func (b PetButton) Action() uint32 { return uint32(b - b.Kind()) }

// Casts reports whether the button is for a spell. An empty one is, for spell zero.
func (b PetButton) Casts() bool { return b.Kind() != PetCommand && b.Kind() != PetStance }

// PetButtons are those of a pet bar.
type PetButtons [10]PetButton

// PetBarDisabled is the flag that greys the bar.
const PetBarDisabled = 0x8

// PetBar is sent by the server to show the pet bar or, with no Pet, to take it away.
type PetBar struct {
	Pet                    GUID
	Duration               uint32 // of a charm, in milliseconds
	Stance, Command, Flags uint8
	Buttons                PetButtons
	Spells                 []PetButton
	Cooldowns              []PetCooldown
}

// PetCooldown is how many milliseconds a pet's spell, and its category, are not ready for.
type PetCooldown struct {
	Spell              uint32
	Category           uint16
	Left, CategoryLeft uint32
}

// Opcode implements Packet.
func (*PetBar) Opcode() Opcode { return SMsgPetSpells }

// Marshal implements Packet.
func (p *PetBar) Marshal(io *wire.IO) {
	if wire.U64(io, &p.Pet); p.Pet == 0 {
		return
	}
	wire.U32(io, &p.Duration)
	wire.U8(io, &p.Stance, &p.Command)
	io.Pad(1)
	wire.U8(io, &p.Flags)
	wire.Words(io, p.Buttons[:])
	wire.List8(io, &p.Spells, func(b *PetButton, io *wire.IO) { wire.U32(io, b) })
	wire.List16(io, &p.Cooldowns, func(c *PetCooldown, io *wire.IO) {
		wire.U32(io, &c.Spell)
		wire.U16(io, &c.Category)
		wire.U32(io, &c.Left, &c.CategoryLeft)
	})
}

// PetSetAction is sent by the client with one changed button of the pet bar, or two that have changed places.
type PetSetAction struct {
	Pet     GUID
	Changes []PetButtonChange
}

// PetButtonChange is what a slot of the pet bar now holds.
type PetButtonChange struct {
	Slot   uint32
	Button PetButton
}

// Opcode implements Packet.
func (*PetSetAction) Opcode() Opcode { return CMsgPetSetAction }

// Marshal implements Packet.
func (p *PetSetAction) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	wire.UntilEnd(io, &p.Changes, func(c *PetButtonChange, io *wire.IO) {
		wire.U32(io, &c.Slot)
		wire.U32(io, &c.Button)
	})
}

// PetCast is sent by the client for a pet's spell that it has aimed, as at the ground.
type PetCast struct {
	Pet   GUID
	Spell uint32
	Aim   Aim
}

// Opcode implements Packet.
func (*PetCast) Opcode() Opcode { return CMsgPetCastSpell }

// Marshal implements Packet.
func (p *PetCast) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	wire.U32(io, &p.Spell)
	p.Aim.marshal(io)
}
