package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var deathFamily = family{
	client: []kind{
		one[ReleaseSpirit](),
		one[CorpseQuery](),
		one[ReclaimCorpse](),
		one[AcceptHealer](),
	},
	server: []kind{
		one[DeathWear](),
		one[ReclaimDelay](),
		one[CorpseLocation](),
		one[HealerOffer](),
	},
}

// DeathWear is sent by the server when dying has worn a player's equipment.
type DeathWear struct{ empty }

// Opcode implements Packet.
func (*DeathWear) Opcode() Opcode { return SMsgDurabilityDamageDeath }

// ReleaseSpirit is sent by the client when a dead player chooses to become a ghost.
type ReleaseSpirit struct{ empty }

// Opcode implements Packet.
func (*ReleaseSpirit) Opcode() Opcode { return CMsgRepopRequest }

// ReclaimDelay is sent by the server to a ghost. The client counts down to when it may return to its corpse.
type ReclaimDelay struct {
	Millis uint32
}

// Opcode implements Packet.
func (*ReclaimDelay) Opcode() Opcode { return SMsgCorpseReclaimDelay }

// Marshal implements Packet.
func (p *ReclaimDelay) Marshal(io *wire.IO) {
	wire.U32(io, &p.Millis)
}

// CorpseQuery is sent by the client of a ghost, to mark its corpse on the map.
type CorpseQuery struct{ empty }

// Opcode implements Packet.
func (*CorpseQuery) Opcode() Opcode { return MsgCorpseQuery }

// CorpseLocation is sent by the server in answer to CorpseQuery.
type CorpseLocation struct {
	Found     bool
	Map       uint32 // with Position, where to head for
	Position  Vec3
	CorpseMap uint32
}

// Opcode implements Packet.
func (*CorpseLocation) Opcode() Opcode { return MsgCorpseQuery }

// Marshal implements Packet.
func (p *CorpseLocation) Marshal(io *wire.IO) {
	if io.Bool(&p.Found); p.Found {
		wire.U32(io, &p.Map)
		p.Position.marshal(io)
		wire.U32(io, &p.CorpseMap)
	}
}

// ReclaimCorpse is sent by the client of a ghost that returns to life at its corpse.
type ReclaimCorpse struct {
	Corpse GUID
}

// Opcode implements Packet.
func (*ReclaimCorpse) Opcode() Opcode { return CMsgReclaimCorpse }

// Marshal implements Packet.
func (p *ReclaimCorpse) Marshal(io *wire.IO) {
	wire.U64(io, &p.Corpse)
}

// HealerOffer is sent by the server to have a ghost confirm a spirit healer's terms.
type HealerOffer struct {
	Healer GUID
}

// Opcode implements Packet.
func (*HealerOffer) Opcode() Opcode { return SMsgSpiritHealerConfirm }

// Marshal implements Packet.
func (p *HealerOffer) Marshal(io *wire.IO) {
	wire.U64(io, &p.Healer)
}

// AcceptHealer is sent by the client that agrees to HealerOffer.
type AcceptHealer struct {
	Healer GUID
}

// Opcode implements Packet.
func (*AcceptHealer) Opcode() Opcode { return CMsgSpiritHealerActivate }

// Marshal implements Packet.
func (p *AcceptHealer) Marshal(io *wire.IO) {
	wire.U64(io, &p.Healer)
}
