package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var innFamily = family{
	client: []kind{
		one[AcceptHome](),
	},
	server: []kind{
		one[OfferHome](),
		one[HomeSet](),
	},
}

// OfferHome is sent by the server to have the player confirm a new home.
type OfferHome struct {
	Innkeeper GUID
}

// Opcode implements Packet.
func (*OfferHome) Opcode() Opcode { return SMsgBinderConfirm }

// Marshal implements Packet.
func (p *OfferHome) Marshal(io *wire.IO) {
	wire.U64(io, &p.Innkeeper)
}

// AcceptHome is sent by the client that agrees to OfferHome.
type AcceptHome struct {
	Innkeeper GUID
}

// Opcode implements Packet.
func (*AcceptHome) Opcode() Opcode { return CMsgBinderActivate }

// Marshal implements Packet.
func (p *AcceptHome) Marshal(io *wire.IO) {
	wire.U64(io, &p.Innkeeper)
}

// HomeSet is sent by the server after a BindPointUpdate. The client names the new home in the chat box.
type HomeSet struct {
	Innkeeper GUID
	Area      uint32
}

// Opcode implements Packet.
func (*HomeSet) Opcode() Opcode { return SMsgPlayerBound }

// Marshal implements Packet.
func (p *HomeSet) Marshal(io *wire.IO) {
	wire.U64(io, &p.Innkeeper)
	wire.U32(io, &p.Area)
}
