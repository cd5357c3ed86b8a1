package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var bankFamily = family{
	client: []kind{
		one[GreetBanker](),
		one[BuyBankSlot](),
	},
	server: []kind{
		one[ShowBank](),
		one[BankSlotRefused](),
	},
}

// GreetBanker is sent by the client to open the bank.
type GreetBanker struct {
	Banker GUID
}

// Opcode implements Packet.
func (*GreetBanker) Opcode() Opcode { return CMsgBankerActivate }

// Marshal implements Packet.
func (p *GreetBanker) Marshal(io *wire.IO) {
	wire.U64(io, &p.Banker)
}

// ShowBank is sent by the server to open the bank.
type ShowBank struct {
	Banker GUID
}

// Opcode implements Packet.
func (*ShowBank) Opcode() Opcode { return SMsgShowBank }

// Marshal implements Packet.
func (p *ShowBank) Marshal(io *wire.IO) {
	wire.U64(io, &p.Banker)
}

// BuyBankSlot is sent by the client to buy the next slot for a bag in the bank.
type BuyBankSlot struct {
	Banker GUID
}

// Opcode implements Packet.
func (*BuyBankSlot) Opcode() Opcode { return CMsgBuyBankSlot }

// Marshal implements Packet.
func (p *BuyBankSlot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Banker)
}

// BankSlotRefusal says why a slot was not sold.
type BankSlotRefusal uint32

// The reasons not to sell a slot.
const (
	BankSlotsAllBought BankSlotRefusal = iota
	BankSlotNotEnoughMoney
	BankSlotNoBanker
)

// BankSlotRefused is sent by the server when a slot is not sold. Success has no packet.
type BankSlotRefused struct {
	Reason BankSlotRefusal
}

// Opcode implements Packet.
func (*BankSlotRefused) Opcode() Opcode { return SMsgBuyBankSlotResult }

// Marshal implements Packet.
func (p *BankSlotRefused) Marshal(io *wire.IO) {
	wire.U32(io, &p.Reason)
}
