package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var inventoryFamily = family{
	client: []kind{
		one[SwapItems](),
		one[SwapOwnSlots](),
		one[SplitItem](),
		one[AutoEquip](),
		one[EquipInSlot](),
		one[StoreInBag](),
		one[DestroyItem](),
		one[SetAmmo](),
		one[ReadItem](),
		one[BankItem](),
		one[UnbankItem](),
	},
	server: []kind{
		one[ItemReadable](),
		one[InventoryFailure](),
		one[ItemPushed](),
	},
}

// ItemSlot names a slot in a bag or, for bag 255, one of the character's own.
type ItemSlot struct{ Bag, Slot uint8 }

// InventoryResult is a reason that the client has a message for.
type InventoryResult uint8

// The results.
const (
	InventoryOK                   InventoryResult = 0
	InventoryLevelTooLow          InventoryResult = 1
	InventorySkillTooLow          InventoryResult = 2
	InventoryWrongSlot            InventoryResult = 3
	InventoryBagFull              InventoryResult = 4
	InventoryNonEmptyBagInBag     InventoryResult = 5
	InventoryCantTradeEquippedBag InventoryResult = 6
	InventoryOnlyAmmo             InventoryResult = 7
	InventoryNoProficiency        InventoryResult = 8
	InventoryNoEquipmentSlot      InventoryResult = 9
	InventoryNeverUsable          InventoryResult = 10
	InventoryTwoHandedInUse       InventoryResult = 13
	InventoryCantDualWield        InventoryResult = 14
	InventoryWrongBag             InventoryResult = 15
	InventoryTooManyOwned         InventoryResult = 17
	InventoryCantStack            InventoryResult = 19
	InventoryCantEquip            InventoryResult = 20
	InventoryCantSwap             InventoryResult = 21
	InventorySlotEmpty            InventoryResult = 22
	InventoryItemNotFound         InventoryResult = 23
	InventoryCantDestroy          InventoryResult = 24
	InventoryOutOfRange           InventoryResult = 25
	InventorySplitTooMany         InventoryResult = 26
	InventoryCantSplit            InventoryResult = 27
	InventoryMissingReagent       InventoryResult = 28
	InventoryNotEnoughMoney       InventoryResult = 29
	InventoryNotABag              InventoryResult = 30
	InventoryBagNotEmpty          InventoryResult = 31
	InventoryNotOwner             InventoryResult = 32
	InventoryOnlyOneQuiver        InventoryResult = 33
	InventoryBankSlotNotBought    InventoryResult = 34
	InventoryTooFarFromBank       InventoryResult = 35
	InventoryItemLocked           InventoryResult = 36
	InventoryStunned              InventoryResult = 37
	InventoryDead                 InventoryResult = 38
	InventoryNotNow               InventoryResult = 39
	InventoryOnlyOneAmmoPouch     InventoryResult = 42
	InventoryAlreadyLooted        InventoryResult = 49
	InventoryFull                 InventoryResult = 50
	InventoryBankFull             InventoryResult = 51
	InventoryNoMessage            InventoryResult = 59
	InventoryInCombat             InventoryResult = 60
	InventoryDisarmed             InventoryResult = 61
	InventoryCantLootNow          InventoryResult = 66
	InventoryRankTooLow           InventoryResult = 63
	InventoryReputationTooLow     InventoryResult = 64
)

// SwapItems is sent by the client when an item is dragged to or from a bag.
type SwapItems struct {
	To, From ItemSlot
}

// Opcode implements Packet.
func (*SwapItems) Opcode() Opcode { return CMsgSwapItem }

// Marshal implements Packet.
func (p *SwapItems) Marshal(io *wire.IO) {
	wire.U8(io, &p.To.Bag, &p.To.Slot, &p.From.Bag, &p.From.Slot)
}

// SwapOwnSlots is sent by the client when an item is dragged between two of the character's own slots.
type SwapOwnSlots struct {
	From, To uint8
}

// Opcode implements Packet.
func (*SwapOwnSlots) Opcode() Opcode { return CMsgSwapInvItem }

// Marshal implements Packet.
func (p *SwapOwnSlots) Marshal(io *wire.IO) {
	wire.U8(io, &p.From, &p.To)
}

// SplitItem is sent by the client when part of a stack is dragged away.
type SplitItem struct {
	From, To ItemSlot
	Count    uint8
}

// Opcode implements Packet.
func (*SplitItem) Opcode() Opcode { return CMsgSplitItem }

// Marshal implements Packet.
func (p *SplitItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.From.Bag, &p.From.Slot, &p.To.Bag, &p.To.Slot, &p.Count)
}

// AutoEquip is sent by the client when an item is right-clicked to be worn.
type AutoEquip struct {
	From ItemSlot
}

// Opcode implements Packet.
func (*AutoEquip) Opcode() Opcode { return CMsgAutoequipItem }

// Marshal implements Packet.
func (p *AutoEquip) Marshal(io *wire.IO) {
	wire.U8(io, &p.From.Bag, &p.From.Slot)
}

// EquipInSlot is sent by the client when a macro puts an item in an equipment slot.
type EquipInSlot struct {
	Item GUID
	Slot uint8
}

// Opcode implements Packet.
func (*EquipInSlot) Opcode() Opcode { return CMsgAutoequipItemSlot }

// Marshal implements Packet.
func (p *EquipInSlot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Item)
	wire.U8(io, &p.Slot)
}

// StoreInBag is sent by the client when an item is dropped on a bag's button.
type StoreInBag struct {
	From ItemSlot
	Bag  uint8
}

// Opcode implements Packet.
func (*StoreInBag) Opcode() Opcode { return CMsgAutostoreBagItem }

// Marshal implements Packet.
func (p *StoreInBag) Marshal(io *wire.IO) {
	wire.U8(io, &p.From.Bag, &p.From.Slot, &p.Bag)
}

// DestroyItem is sent by the client when the player confirms throwing an item away.
type DestroyItem struct {
	At     ItemSlot
	Count  uint8 // zero for the whole stack
	Unused [3]uint8
}

// Opcode implements Packet.
func (*DestroyItem) Opcode() Opcode { return CMsgDestroyitem }

// Marshal implements Packet.
func (p *DestroyItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.At.Bag, &p.At.Slot, &p.Count, &p.Unused[0], &p.Unused[1], &p.Unused[2])
}

// SetAmmo is sent by the client when ammunition is put in, or taken from, the ammo slot.
type SetAmmo struct {
	Entry uint32 // zero for none
}

// Opcode implements Packet.
func (*SetAmmo) Opcode() Opcode { return CMsgSetAmmo }

// Marshal implements Packet.
func (p *SetAmmo) Marshal(io *wire.IO) {
	wire.U32(io, &p.Entry)
}

// ReadItem is sent by the client when an item with pages is right-clicked.
type ReadItem struct {
	At ItemSlot
}

// Opcode implements Packet.
func (*ReadItem) Opcode() Opcode { return CMsgReadItem }

// Marshal implements Packet.
func (p *ReadItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.At.Bag, &p.At.Slot)
}

// BankItem is sent by the client when a carried item is right-clicked with the bank open.
type BankItem struct {
	From ItemSlot
}

// Opcode implements Packet.
func (*BankItem) Opcode() Opcode { return CMsgAutobankItem }

// Marshal implements Packet.
func (p *BankItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.From.Bag, &p.From.Slot)
}

// UnbankItem is sent by the client when an item in the bank is right-clicked.
type UnbankItem struct {
	From ItemSlot
}

// Opcode implements Packet.
func (*UnbankItem) Opcode() Opcode { return CMsgAutostoreBankItem }

// Marshal implements Packet.
func (p *UnbankItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.From.Bag, &p.From.Slot)
}

// ItemReadable is the server's consent to ReadItem. The client opens the first page.
type ItemReadable struct {
	Item GUID
}

// Opcode implements Packet.
func (*ItemReadable) Opcode() Opcode { return SMsgReadItemOk }

// Marshal implements Packet.
func (p *ItemReadable) Marshal(io *wire.IO) {
	wire.U64(io, &p.Item)
}

// InventoryFailure is sent by the server when it refuses something to do with items. The client
// shows the reason, and unlocks the items that it had greyed out.
type InventoryFailure struct {
	Result      InventoryResult
	Level       uint32 // with InventoryLevelTooLow
	Item, Other GUID
	BagKind     uint8
}

// Opcode implements Packet.
func (*InventoryFailure) Opcode() Opcode { return SMsgInventoryChangeFailure }

// Marshal implements Packet.
func (p *InventoryFailure) Marshal(io *wire.IO) {
	if wire.U8(io, &p.Result); p.Result == InventoryOK {
		return
	}
	if p.Result == InventoryLevelTooLow {
		wire.U32(io, &p.Level)
	}
	wire.U64(io, &p.Item, &p.Other)
	wire.U8(io, &p.BagKind)
}

// ItemPushed is sent by the server when a player gains items. The client says so in chat, and animates the bag.
type ItemPushed struct {
	Player              GUID
	Received            uint32 // 1 if it was handed over, 0 if looted
	Created             uint32 // 1 if it was made
	InChat              uint32
	Bag                 uint8
	Slot                int32 // -1 if it joined a stack
	Entry, SuffixFactor uint32
	RandomProperty      int32
	Count               uint32
}

// Opcode implements Packet.
func (*ItemPushed) Opcode() Opcode { return SMsgItemPushResult }

// Marshal implements Packet.
func (p *ItemPushed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
	wire.U32(io, &p.Received, &p.Created, &p.InChat)
	wire.U8(io, &p.Bag)
	wire.U32(io, &p.Slot)
	wire.U32(io, &p.Entry, &p.SuffixFactor)
	wire.U32(io, &p.RandomProperty)
	wire.U32(io, &p.Count)
}
