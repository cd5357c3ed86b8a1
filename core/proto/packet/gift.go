package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var giftFamily = family{
	client: []kind{
		one[WrapItem](),
	},
}

// WrapItem is sent by the client when wrapping paper is used on an item. OpenItem unwraps it.
type WrapItem struct {
	Paper, Item ItemSlot
}

// Opcode implements Packet.
func (*WrapItem) Opcode() Opcode { return CMsgWrapItem }

// Marshal implements Packet.
func (p *WrapItem) Marshal(io *wire.IO) {
	wire.U8(io, &p.Paper.Bag, &p.Paper.Slot, &p.Item.Bag, &p.Item.Slot)
}

// The reasons why an item can't be wrapped.
const (
	InventoryWrapStack InventoryResult = iota + 43
	InventoryWrapWorn
	InventoryWrapWrapped
	InventoryWrapBound
	InventoryWrapUnique
	InventoryWrapBag
)
