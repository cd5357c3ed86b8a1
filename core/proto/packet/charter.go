package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var charterFamily = family{
	client: []kind{
		one[GreetRegistrar](),
		one[BuyCharter](),
		one[ReadCharter](),
		one[PetitionQuery](),
		one[OfferCharter](),
		one[SignCharter](),
		one[DeclineCharter](),
		one[RenameCharter](),
		one[TurnInCharter](),
		one[GreetDesigner](),
		one[SaveEmblem](),
	},
	server: []kind{
		one[PetitionResponse](),
		one[CharterSigned](),
		one[CharterDeclined](),
		one[CharterRenamed](),
		one[CharterTurnedIn](),
		one[DesignerWindow](),
		one[EmblemSaved](),
		one[CharterList](),
		one[Signatures](),
	},
}

// GreetRegistrar is sent by the client to see what a guild master sells.
type GreetRegistrar struct {
	Registrar GUID
}

// Opcode implements Packet.
func (*GreetRegistrar) Opcode() Opcode { return CMsgPetitionShowlist }

// Marshal implements Packet.
func (p *GreetRegistrar) Marshal(io *wire.IO) {
	wire.U64(io, &p.Registrar)
}

// BuyCharter is sent by the client with the name of the guild to be.
type BuyCharter struct {
	Registrar GUID
	Name      string
	Index     uint32
}

// Opcode implements Packet.
func (*BuyCharter) Opcode() Opcode { return CMsgPetitionBuy }

// Marshal implements Packet.
func (p *BuyCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Registrar)
	io.Pad(12)
	io.String(&p.Name)
	io.Pad(43)
	wire.U32(io, &p.Index)
	io.Pad(4)
}

// ReadCharter is sent by the client when the player opens its charter.
type ReadCharter struct {
	Charter GUID
}

// Opcode implements Packet.
func (*ReadCharter) Opcode() Opcode { return CMsgPetitionShowSignatures }

// Marshal implements Packet.
func (p *ReadCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter)
}

// PetitionQuery is sent by the client for a petition that it has not met.
type PetitionQuery struct {
	Petition uint32
	Charter  GUID
}

// Opcode implements Packet.
func (*PetitionQuery) Opcode() Opcode { return CMsgPetitionQuery }

// Marshal implements Packet.
func (p *PetitionQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Petition)
	wire.U64(io, &p.Charter)
}

// PetitionResponse is sent by the server in answer to PetitionQuery. What is padded is limits on who may sign.
type PetitionResponse struct {
	Petition                               uint32
	Owner                                  GUID
	Name, Body                             string
	Flags, LeastSignatures, MostSignatures uint32
}

// Opcode implements Packet.
func (*PetitionResponse) Opcode() Opcode { return SMsgPetitionQueryResponse }

// Marshal implements Packet.
func (p *PetitionResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Petition)
	wire.U64(io, &p.Owner)
	io.String(&p.Name, &p.Body)
	wire.U32(io, &p.Flags, &p.LeastSignatures, &p.MostSignatures)
	io.Pad(38)
}

// OfferCharter is sent by the client to ask its target for a signature.
type OfferCharter struct {
	Charter, Player GUID
}

// Opcode implements Packet.
func (*OfferCharter) Opcode() Opcode { return CMsgOfferPetition }

// Marshal implements Packet.
func (p *OfferCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter, &p.Player)
}

// SignCharter is sent by the client to sign a charter that it was offered.
type SignCharter struct {
	Charter GUID
	Unknown uint8
}

// Opcode implements Packet.
func (*SignCharter) Opcode() Opcode { return CMsgPetitionSign }

// Marshal implements Packet.
func (p *SignCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter)
	wire.U8(io, &p.Unknown)
}

// CharterSigned is sent by the server to the signer and, if it counted, to the owner.
type CharterSigned struct {
	Charter, Signer GUID
	Outcome         CharterOutcome
}

// Opcode implements Packet.
func (*CharterSigned) Opcode() Opcode { return SMsgPetitionSignResults }

// Marshal implements Packet.
func (p *CharterSigned) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter, &p.Signer)
	wire.U32(io, &p.Outcome)
}

// DeclineCharter is sent by the client to refuse its signature.
type DeclineCharter struct {
	Charter GUID
}

// Opcode implements Packet.
func (*DeclineCharter) Opcode() Opcode { return MsgPetitionDecline }

// Marshal implements Packet.
func (p *DeclineCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter)
}

// CharterDeclined is sent by the server to the charter's owner.
type CharterDeclined struct {
	Player GUID
}

// Opcode implements Packet.
func (*CharterDeclined) Opcode() Opcode { return MsgPetitionDecline }

// Marshal implements Packet.
func (p *CharterDeclined) Marshal(io *wire.IO) {
	wire.U64(io, &p.Player)
}

// RenameCharter is sent by the client to change the name on its charter.
type RenameCharter struct {
	Charter GUID
	Name    string
}

// Opcode implements Packet.
func (*RenameCharter) Opcode() Opcode { return MsgPetitionRename }

// Marshal implements Packet.
func (p *RenameCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter)
	io.String(&p.Name)
}

// CharterRenamed is sent by the server to confirm that.
type CharterRenamed struct {
	Charter GUID
	Name    string
}

// Opcode implements Packet.
func (*CharterRenamed) Opcode() Opcode { return MsgPetitionRename }

// Marshal implements Packet.
func (p *CharterRenamed) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter)
	io.String(&p.Name)
}

// TurnInCharter is sent by the client to found the guild.
type TurnInCharter struct {
	Charter GUID
}

// Opcode implements Packet.
func (*TurnInCharter) Opcode() Opcode { return CMsgTurnInPetition }

// Marshal implements Packet.
func (p *TurnInCharter) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter)
}

// CharterTurnedIn is sent by the server in answer to TurnInCharter.
type CharterTurnedIn struct {
	Outcome CharterOutcome
}

// Opcode implements Packet.
func (*CharterTurnedIn) Opcode() Opcode { return SMsgTurnInPetitionResults }

// Marshal implements Packet.
func (p *CharterTurnedIn) Marshal(io *wire.IO) {
	wire.U32(io, &p.Outcome)
}

// GreetDesigner is sent by the client to design a tabard.
type GreetDesigner struct {
	Designer GUID
}

// Opcode implements Packet.
func (*GreetDesigner) Opcode() Opcode { return MsgTabardvendorActivate }

// Marshal implements Packet.
func (p *GreetDesigner) Marshal(io *wire.IO) {
	wire.U64(io, &p.Designer)
}

// DesignerWindow is sent by the server to open the tabard's window.
type DesignerWindow struct {
	Designer GUID
}

// Opcode implements Packet.
func (*DesignerWindow) Opcode() Opcode { return MsgTabardvendorActivate }

// Marshal implements Packet.
func (p *DesignerWindow) Marshal(io *wire.IO) {
	wire.U64(io, &p.Designer)
}

// EmblemSaved is sent by the server in answer to SaveEmblem.
type EmblemSaved struct {
	Outcome EmblemOutcome
}

// Opcode implements Packet.
func (*EmblemSaved) Opcode() Opcode { return MsgSaveGuildEmblem }

// Marshal implements Packet.
func (p *EmblemSaved) Marshal(io *wire.IO) {
	wire.U32(io, &p.Outcome)
}

// CharterOutcome is how signing a charter, or turning it in, ended.
type CharterOutcome uint32

// The outcomes.
const (
	CharterOK CharterOutcome = iota
	CharterAlreadySigned
	CharterAlreadyInGuild
	CharterIsOwn
	CharterNeedsMore
)

// EmblemOutcome is how SaveEmblem ended.
type EmblemOutcome uint32

// The outcomes.
const (
	EmblemOK EmblemOutcome = iota
	EmblemInvalid
	EmblemNoGuild
	EmblemNotLeader
	EmblemNotEnoughMoney
	EmblemFailedSilently
)

// SaveEmblem is sent by the client to buy a design for its guild's tabard.
type SaveEmblem struct {
	Designer GUID
	Emblem   Emblem
}

// Opcode implements Packet.
func (*SaveEmblem) Opcode() Opcode { return MsgSaveGuildEmblem }

// Marshal implements Packet.
func (p *SaveEmblem) Marshal(io *wire.IO) {
	wire.U64(io, &p.Designer)
	p.Emblem.marshal(io)
}

// CharterOffer is a line of a CharterList.
type CharterOffer struct {
	Index, Item, Display, Price, Flags uint32
}

// CharterList is the server's answer to GreetRegistrar. The client opens the registrar's window.
type CharterList struct {
	Registrar GUID
	Offers    []CharterOffer
}

// Opcode implements Packet.
func (*CharterList) Opcode() Opcode { return SMsgPetitionShowlist }

// Marshal implements Packet.
func (p *CharterList) Marshal(io *wire.IO) {
	wire.U64(io, &p.Registrar)
	wire.List8(io, &p.Offers, func(o *CharterOffer, io *wire.IO) { wire.U32(io, &o.Index, &o.Item, &o.Display, &o.Price, &o.Flags) })
}

// Signatures is sent by the server to a charter's owner, or to one who is asked to sign. The client shows the charter.
type Signatures struct {
	Charter, Owner GUID
	Petition       uint32
	Signers        []GUID
}

// Opcode implements Packet.
func (*Signatures) Opcode() Opcode { return SMsgPetitionShowSignatures }

// Marshal implements Packet.
func (p *Signatures) Marshal(io *wire.IO) {
	wire.U64(io, &p.Charter, &p.Owner)
	wire.U32(io, &p.Petition)
	wire.List8(io, &p.Signers, func(signer *GUID, io *wire.IO) {
		signer.marshal(io)
		io.Pad(4)
	})
}
