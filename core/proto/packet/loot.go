package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var lootFamily = family{
	client: []kind{
		one[OpenLoot](),
		one[OpenItem](),
		one[TakeLoot](),
		one[TakeLootMoney](),
		one[ReleaseLoot](),
	},
	server: []kind{
		one[LootWindow](),
		one[LootRemoved](),
		one[LootMoneyGone](),
		one[LootReleased](),
	},
}

// OpenLoot is sent by the client to loot a corpse.
type OpenLoot struct {
	Source GUID
}

// Opcode implements Packet.
func (*OpenLoot) Opcode() Opcode { return CMsgLoot }

// Marshal implements Packet.
func (p *OpenLoot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
}

// OpenItem is sent by the client to open a container that the player carries.
type OpenItem struct {
	At ItemSlot
}

// Opcode implements Packet.
func (*OpenItem) Opcode() Opcode { return CMsgOpenItem }

// Marshal implements Packet.
func (p *OpenItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.At.Bag, &p.At.Slot)
}

// Loot is a line of a LootWindow.
type Loot struct {
	Slot                          uint8
	Entry, Count, Display, Suffix uint32
	RandomProperty                int32
	Access                        uint8
}

// The kinds of Access.
const (
	LootFree = iota
	LootBeingRolled
	LootForMaster
)

func (l *Loot) marshal(io *wire.IO) {
	wire.U8(io, &l.Slot)
	wire.U32(io, &l.Entry, &l.Count, &l.Display, &l.Suffix)
	wire.U32(io, &l.RandomProperty)
	wire.U8(io, &l.Access)
}

// LootRefusal says why there is no loot window.
type LootRefusal uint8

// The reasons not to open one.
const (
	LootNotYours LootRefusal = 0
	LootTooFar   LootRefusal = 4
	LootStunned  LootRefusal = 9
	// These answer GiveLoot, and leave the window open.
	LootNoSuchPlayer  LootRefusal = 10
	LootTheirBagsFull LootRefusal = 12
	LootTheyHaveIt    LootRefusal = 13
	LootNotForThem    LootRefusal = 14
)

// The kinds of LootWindow.
const (
	OrdinaryLoot   = 1 // a corpse or a container
	SkillLoot      = 2 // a chest, a skin or a pocket
	FishingLoot    = 3
	DisenchantLoot = 4
)

// LootWindow is sent by the server to open the loot window or, without a Kind, to refuse.
type LootWindow struct {
	Source  GUID
	Kind    uint8
	Refusal LootRefusal
	Money   uint32
	Items   []Loot
}

// Opcode implements Packet.
func (*LootWindow) Opcode() Opcode { return SMsgLootResponse }

// Marshal implements Packet.
func (p *LootWindow) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	if wire.U8(io, &p.Kind); p.Kind == 0 {
		wire.U8(io, &p.Refusal)
		return
	}
	wire.U32(io, &p.Money)
	wire.List8(io, &p.Items, (*Loot).marshal)
}

// TakeLoot is sent by the client to take an item from the loot window.
type TakeLoot struct {
	Slot uint8
}

// Opcode implements Packet.
func (*TakeLoot) Opcode() Opcode { return CMsgAutostoreLootItem }

// Marshal implements Packet.
func (p *TakeLoot) Marshal(io *wire.IO) {
	wire.U8(io, &p.Slot)
}

// LootRemoved is sent by the server when an item has left the loot window.
type LootRemoved struct {
	Slot uint8
}

// Opcode implements Packet.
func (*LootRemoved) Opcode() Opcode { return SMsgLootRemoved }

// Marshal implements Packet.
func (p *LootRemoved) Marshal(io *wire.IO) {
	wire.U8(io, &p.Slot)
}

// TakeLootMoney is sent by the client to take the money from the loot window.
type TakeLootMoney struct{ empty }

// Opcode implements Packet.
func (*TakeLootMoney) Opcode() Opcode { return CMsgLootMoney }

// LootMoneyGone is sent by the server when the money has left the loot window.
type LootMoneyGone struct{ empty }

// Opcode implements Packet.
func (*LootMoneyGone) Opcode() Opcode { return SMsgLootClearMoney }

// ReleaseLoot is sent by the client to close the loot window.
type ReleaseLoot struct {
	Source GUID
}

// Opcode implements Packet.
func (*ReleaseLoot) Opcode() Opcode { return CMsgLootRelease }

// Marshal implements Packet.
func (p *ReleaseLoot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
}

// LootReleased is sent by the server to close the loot window.
type LootReleased struct {
	Source GUID
	Done   bool // always set
}

// Opcode implements Packet.
func (*LootReleased) Opcode() Opcode { return SMsgLootReleaseResponse }

// Marshal implements Packet.
func (p *LootReleased) Marshal(io *wire.IO) {
	wire.U64(io, &p.Source)
	io.Bool(&p.Done)
}
