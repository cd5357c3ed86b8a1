package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var talentFamily = family{
	client: []kind{
		one[LearnTalent](),
		one[AcceptTalentReset](),
	},
	server: []kind{
		one[OfferTalentReset](),
	},
}

// LearnTalent is sent by the client to spend points on a talent, up to a Rank that counts from zero.
type LearnTalent struct {
	Talent, Rank uint32
}

// Opcode implements Packet.
func (*LearnTalent) Opcode() Opcode { return CMsgLearnTalent }

// Marshal implements Packet.
func (p *LearnTalent) Marshal(io *wire.IO) {
	wire.U32(io, &p.Talent, &p.Rank)
}

// OfferTalentReset is sent by the server to name the price of unlearning talents. With no Trainer, the client says that there are none to unlearn.
type OfferTalentReset struct {
	Trainer GUID
	Price   uint32
}

// Opcode implements Packet.
func (*OfferTalentReset) Opcode() Opcode { return MsgTalentWipeConfirm }

// Marshal implements Packet.
func (p *OfferTalentReset) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
	wire.U32(io, &p.Price)
}

// AcceptTalentReset is sent by the client when the player agrees to the price.
type AcceptTalentReset struct {
	Trainer GUID
}

// Opcode implements Packet.
func (*AcceptTalentReset) Opcode() Opcode { return MsgTalentWipeConfirm }

// Marshal implements Packet.
func (p *AcceptTalentReset) Marshal(io *wire.IO) {
	wire.U64(io, &p.Trainer)
}
