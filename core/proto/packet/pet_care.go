package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var petCareFamily = family{
	client: []kind{
		one[PetRename](),
		one[PetAbandon](),
		one[PetUnlearn](),
		one[BrowseStable](),
		one[StablePet](),
		one[UnstablePet](),
		one[SwapStabledPet](),
		one[BuyStableSlot](),
	},
	server: []kind{
		one[PetNameInvalid](),
		one[PetBroken](),
		one[TameFailure](),
		one[OfferPetUnlearn](),
		one[StableResult](),
		one[StableList](),
	},
}

// PetRename is sent by the client to name a hunter's pet.
type PetRename struct {
	Pet  GUID
	Name string
}

// Opcode implements Packet.
func (*PetRename) Opcode() Opcode { return CMsgPetRename }

// Marshal implements Packet.
func (p *PetRename) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	io.String(&p.Name)
}

// PetNameInvalid is sent by the server to refuse a PetRename.
type PetNameInvalid struct{ empty }

// Opcode implements Packet.
func (*PetNameInvalid) Opcode() Opcode { return SMsgPetNameInvalid }

// PetAbandon is sent by the client to give a hunter's pet up for good, or to dismiss another.
type PetAbandon struct {
	Pet GUID
}

// Opcode implements Packet.
func (*PetAbandon) Opcode() Opcode { return CMsgPetAbandon }

// Marshal implements Packet.
func (p *PetAbandon) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
}

// PetBroken is sent by the server when a pet has run away.
type PetBroken struct{ empty }

// Opcode implements Packet.
func (*PetBroken) Opcode() Opcode { return SMsgPetBroken }

// TameFailure is sent by the server when a beast can't be tamed, called or revived.
type TameFailure struct {
	Reason TameRefusal
}

// Opcode implements Packet.
func (*TameFailure) Opcode() Opcode { return SMsgPetTameFailure }

// Marshal implements Packet.
func (p *TameFailure) Marshal(io *wire.IO) {
	wire.U8(io, &p.Reason)
}

// OfferPetUnlearn is sent by the server to ask whether a pet shall forget its training, for a price in copper.
type OfferPetUnlearn struct {
	Pet   GUID
	Price uint32
}

// Opcode implements Packet.
func (*OfferPetUnlearn) Opcode() Opcode { return SMsgPetUnlearnConfirm }

// Marshal implements Packet.
func (p *OfferPetUnlearn) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
	wire.U32(io, &p.Price)
}

// PetUnlearn is sent by the client to accept OfferPetUnlearn.
type PetUnlearn struct {
	Pet GUID
}

// Opcode implements Packet.
func (*PetUnlearn) Opcode() Opcode { return CMsgPetUnlearn }

// Marshal implements Packet.
func (p *PetUnlearn) Marshal(io *wire.IO) {
	wire.U64(io, &p.Pet)
}

// BrowseStable is sent by the client to get a StableList.
type BrowseStable struct {
	Keeper GUID
}

// Opcode implements Packet.
func (*BrowseStable) Opcode() Opcode { return MsgListStabledPets }

// Marshal implements Packet.
func (p *BrowseStable) Marshal(io *wire.IO) {
	wire.U64(io, &p.Keeper)
}

// StablePet is sent by the client to leave its pet in the stable.
type StablePet struct {
	Keeper GUID
}

// Opcode implements Packet.
func (*StablePet) Opcode() Opcode { return CMsgStablePet }

// Marshal implements Packet.
func (p *StablePet) Marshal(io *wire.IO) {
	wire.U64(io, &p.Keeper)
}

// UnstablePet is sent by the client to take a pet out of the stable.
type UnstablePet struct {
	Keeper GUID
	Number uint32
}

// Opcode implements Packet.
func (*UnstablePet) Opcode() Opcode { return CMsgUnstablePet }

// Marshal implements Packet.
func (p *UnstablePet) Marshal(io *wire.IO) {
	wire.U64(io, &p.Keeper)
	wire.U32(io, &p.Number)
}

// SwapStabledPet is sent by the client to change its pet for one in the stable.
type SwapStabledPet struct {
	Keeper GUID
	Number uint32
}

// Opcode implements Packet.
func (*SwapStabledPet) Opcode() Opcode { return CMsgStableSwapPet }

// Marshal implements Packet.
func (p *SwapStabledPet) Marshal(io *wire.IO) {
	wire.U64(io, &p.Keeper)
	wire.U32(io, &p.Number)
}

// BuyStableSlot is sent by the client to get room for one more pet.
type BuyStableSlot struct {
	Keeper GUID
}

// Opcode implements Packet.
func (*BuyStableSlot) Opcode() Opcode { return CMsgBuyStableSlot }

// Marshal implements Packet.
func (p *BuyStableSlot) Marshal(io *wire.IO) {
	wire.U64(io, &p.Keeper)
}

// StableResult is sent by the server in answer to each request to a stable master. The client then asks for the list again.
type StableResult struct {
	Outcome uint8
}

// Opcode implements Packet.
func (*StableResult) Opcode() Opcode { return SMsgStableResult }

// Marshal implements Packet.
func (p *StableResult) Marshal(io *wire.IO) {
	wire.U8(io, &p.Outcome)
}

// TameRefusal is the reason of a TameFailure.
type TameRefusal uint8

// The reasons.
const (
	TameInvalid TameRefusal = 1 + iota
	TameTooMany
	TameOwned
	TameUntameable
	TameOtherSummon
	TameWrongClass
	TameNoPet
	_
	TameTooHigh
	TamePetDead
	TamePetNotDead
)

// The outcomes of a StableResult.
const (
	StableNoMoney  = 0x1
	StableRefused  = 0x6
	StableTookPet  = 0x8
	StableGavePet  = 0x9
	StableSoldSlot = 0xA
)

// StableList is sent by the server to open the stable's window.
type StableList struct {
	Keeper GUID
	Slots  uint8 // how many have been bought
	Pets   []StabledPet
}

// StabledPet is a line of a StableList. Slot 1 is that of the pet that is not in the stable.
type StabledPet struct {
	Number, Entry, Level uint32
	Name                 string
	Loyalty              uint32
	Slot                 uint8
}

// Opcode implements Packet.
func (*StableList) Opcode() Opcode { return MsgListStabledPets }

// Marshal implements Packet.
func (p *StableList) Marshal(io *wire.IO) {
	count := len(p.Pets)
	wire.U64(io, &p.Keeper)
	wire.U8(io, &count)
	wire.U8(io, &p.Slots)
	wire.Repeat(io, count, &p.Pets, func(s *StabledPet, io *wire.IO) {
		wire.U32(io, &s.Number, &s.Entry, &s.Level)
		io.String(&s.Name)
		wire.U32(io, &s.Loyalty)
		wire.U8(io, &s.Slot)
	})
}
