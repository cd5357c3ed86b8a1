package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var shopFamily = family{
	client: []kind{
		one[BrowseWares](),
		one[BuyItem](),
		one[BuyItemInSlot](),
		one[SellItem](),
		one[BuyBack](),
		one[RepairItem](),
	},
	server: []kind{
		one[Wares](),
		one[Bought](),
		one[BuyFailed](),
		one[SellFailed](),
	},
}

// BrowseWares is sent by the client to open a vendor's window.
type BrowseWares struct {
	Vendor GUID
}

// Opcode implements Packet.
func (*BrowseWares) Opcode() Opcode { return CMsgListInventory }

// Marshal implements Packet.
func (p *BrowseWares) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
}

// Unlimited is the Left of what never sells out.
const Unlimited = 0xFFFFFFFF

// Ware is an item that a vendor sells.
type Ware struct {
	Index          uint32 // from 1
	Entry, Display uint32
	Left           uint32
	Price          uint32 // of one bundle
	Durability     uint32
	Bundle         uint32 // how many one purchase gives
}

func (w *Ware) marshal(io *wire.IO) {
	wire.U32(io, &w.Index, &w.Entry, &w.Display, &w.Left, &w.Price, &w.Durability, &w.Bundle)
}

// Wares is sent by the server to open a vendor's window.
type Wares struct {
	Vendor GUID
	Wares  []Ware
}

// Opcode implements Packet.
func (*Wares) Opcode() Opcode { return SMsgListInventory }

// Marshal implements Packet.
func (p *Wares) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
	wire.List8(io, &p.Wares, (*Ware).marshal)
	if len(p.Wares) == 0 {
		io.Pad(1) // the reason: it has nothing to sell
	}
}

// BuyItem is sent by the client when the player clicks a ware.
type BuyItem struct {
	Vendor  GUID
	Entry   uint32
	Bundles uint8
	Unknown uint8
}

// Opcode implements Packet.
func (*BuyItem) Opcode() Opcode { return CMsgBuyItem }

// Marshal implements Packet.
func (p *BuyItem) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
	wire.U32(io, &p.Entry)
	wire.U8(io, &p.Bundles, &p.Unknown)
}

// BuyItemInSlot is sent by the client when the player drags a ware to a slot.
type BuyItemInSlot struct {
	Vendor  GUID
	Entry   uint32
	Bag     GUID // the player itself for its own slots
	Slot    uint8
	Bundles uint8
}

// Opcode implements Packet.
func (*BuyItemInSlot) Opcode() Opcode { return CMsgBuyItemInSlot }

// Marshal implements Packet.
func (p *BuyItemInSlot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
	wire.U32(io, &p.Entry)
	wire.U64(io, &p.Bag)
	wire.U8(io, &p.Slot, &p.Bundles)
}

// Bought is sent by the server after a purchase. The client updates the ware's stock.
type Bought struct {
	Vendor               GUID
	Index, Left, Bundles uint32
}

// Opcode implements Packet.
func (*Bought) Opcode() Opcode { return SMsgBuyItem }

// Marshal implements Packet.
func (p *Bought) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
	wire.U32(io, &p.Index, &p.Left, &p.Bundles)
}

// BuyFailure says why a vendor would not sell.
type BuyFailure uint8

// The reasons not to sell.
const (
	BuyNotFound        BuyFailure = 0
	BuyAlreadySold     BuyFailure = 1
	BuyNotEnoughMoney  BuyFailure = 2
	BuyTooFar          BuyFailure = 5
	BuyNeedsRank       BuyFailure = 11
	BuyNeedsReputation BuyFailure = 12
)

// BuyFailed is sent by the server when a purchase is refused.
type BuyFailed struct {
	Vendor GUID
	Entry  uint32
	Reason BuyFailure
}

// Opcode implements Packet.
func (*BuyFailed) Opcode() Opcode { return SMsgBuyFailed }

// Marshal implements Packet.
func (p *BuyFailed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
	wire.U32(io, &p.Entry)
	wire.U8(io, &p.Reason)
}

// SellItem is sent by the client to sell to a vendor.
type SellItem struct {
	Vendor, Item GUID
	Count        uint8 // zero for the whole stack
}

// Opcode implements Packet.
func (*SellItem) Opcode() Opcode { return CMsgSellItem }

// Marshal implements Packet.
func (p *SellItem) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor, &p.Item)
	wire.U8(io, &p.Count)
}

// SellFailure says why a vendor would not buy.
type SellFailure uint8

// The reasons not to buy.
const (
	SellNotFound  SellFailure = 1
	SellNotWanted SellFailure = 2
	SellNoVendor  SellFailure = 3
)

// SellFailed is sent by the server when a sale is refused. A sale that succeeds has no packet.
type SellFailed struct {
	Vendor, Item GUID
	Reason       SellFailure
}

// Opcode implements Packet.
func (*SellFailed) Opcode() Opcode { return SMsgSellItem }

// Marshal implements Packet.
func (p *SellFailed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor, &p.Item)
	wire.U8(io, &p.Reason)
}

// BuyBack is sent by the client to undo a sale.
type BuyBack struct {
	Vendor GUID
	Slot   uint32 // among the character's own
}

// Opcode implements Packet.
func (*BuyBack) Opcode() Opcode { return CMsgBuybackItem }

// Marshal implements Packet.
func (p *BuyBack) Marshal(io *wire.IO) {
	wire.U64(io, &p.Vendor)
	wire.U32(io, &p.Slot)
}

// RepairItem is sent by the client to have an item mended or, without one, all of them.
type RepairItem struct {
	Smith, Item GUID
}

// Opcode implements Packet.
func (*RepairItem) Opcode() Opcode { return CMsgRepairItem }

// Marshal implements Packet.
func (p *RepairItem) Marshal(io *wire.IO) {
	wire.U64(io, &p.Smith, &p.Item)
}
