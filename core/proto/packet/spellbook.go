package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var spellbookFamily = family{
	server: []kind{
		one[InitialSpells](),
		one[LearnedSpell](),
		one[RemovedSpell](),
		one[SupercededSpell](),
		one[SetProficiency](),
	},
}

// KnownSpell is an entry of the spellbook.
type KnownSpell struct {
	Spell uint32
}

func (k *KnownSpell) marshal(io *wire.IO) {
	wire.U16(io, &k.Spell)
	io.Pad(2)
}

// SpellCooldown is a cooldown that still runs at login. The times are in milliseconds.
type SpellCooldown struct {
	Spell, Item, Category uint32
	Left, CategoryLeft    uint32
}

func (s *SpellCooldown) marshal(io *wire.IO) {
	wire.U16(io, &s.Spell, &s.Item, &s.Category)
	wire.U32(io, &s.Left, &s.CategoryLeft)
}

// InitialSpells is sent by the server at login. The client fills its spellbook, and learns from it
// which languages it may speak.
type InitialSpells struct {
	Spells    []KnownSpell
	Cooldowns []SpellCooldown
}

// Opcode implements Packet.
func (*InitialSpells) Opcode() Opcode { return SMsgInitialSpells }

// Marshal implements Packet.
func (p *InitialSpells) Marshal(io *wire.IO) {
	io.Pad(1)
	wire.List16(io, &p.Spells, (*KnownSpell).marshal)
	wire.List16(io, &p.Cooldowns, (*SpellCooldown).marshal)
}

// LearnedSpell is sent by the server when the player learns a spell. The client adds and announces it.
type LearnedSpell struct {
	Spell uint32
}

// Opcode implements Packet.
func (*LearnedSpell) Opcode() Opcode { return SMsgLearnedSpell }

// Marshal implements Packet.
func (p *LearnedSpell) Marshal(io *wire.IO) { wire.U32(io, &p.Spell) }

// RemovedSpell is sent by the server when the player loses a spell. The client drops it from the spellbook.
type RemovedSpell struct {
	Spell uint32
}

// Opcode implements Packet.
func (*RemovedSpell) Opcode() Opcode { return SMsgRemovedSpell }

// Marshal implements Packet.
func (p *RemovedSpell) Marshal(io *wire.IO) { wire.U16(io, &p.Spell) }

// SupercededSpell is sent by the server when one rank replaces another. The client swaps them in the
// spellbook and on the action bars.
type SupercededSpell struct {
	Old, New uint32
}

// Opcode implements Packet.
func (*SupercededSpell) Opcode() Opcode { return SMsgSupercededSpell }

// Marshal implements Packet.
func (p *SupercededSpell) Marshal(io *wire.IO) { wire.U16(io, &p.Old, &p.New) }

// SetProficiency is sent by the server at login and when the player learns a kind of weapon or
// armour. The client shows in red what the mask leaves out.
type SetProficiency struct {
	ItemClass  uint8
	Subclasses uint32 // a bit for each
}

// Opcode implements Packet.
func (*SetProficiency) Opcode() Opcode { return SMsgSetProficiency }

// Marshal implements Packet.
func (p *SetProficiency) Marshal(io *wire.IO) {
	wire.U8(io, &p.ItemClass)
	wire.U32(io, &p.Subclasses)
}
