package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var craftFamily = family{
	client: []kind{
		one[UnlearnSkill](),
		one[AcceptSummons](),
	},
	server: []kind{
		one[OfferSummons](),
		one[FishNotHooked](),
		one[FishEscaped](),
		one[EnchantLog](),
		one[EnchantTime](),
	},
}

// UnlearnSkill is sent by the client when the player gives up a profession.
type UnlearnSkill struct {
	Skill uint32
}

// Opcode implements Packet.
func (*UnlearnSkill) Opcode() Opcode { return CMsgUnlearnSkill }

// Marshal implements Packet.
func (p *UnlearnSkill) Marshal(io *wire.IO) {
	wire.U32(io, &p.Skill)
}

// AcceptSummons is sent by the client to take up an OfferSummons.
type AcceptSummons struct {
	Summoner GUID
}

// Opcode implements Packet.
func (*AcceptSummons) Opcode() Opcode { return CMsgSummonResponse }

// Marshal implements Packet.
func (p *AcceptSummons) Marshal(io *wire.IO) {
	wire.U64(io, &p.Summoner)
}

// OfferSummons is sent by the server to a player whom a ritual calls. The client asks, for that many milliseconds.
type OfferSummons struct {
	Summoner     GUID
	Zone, Millis uint32
}

// Opcode implements Packet.
func (*OfferSummons) Opcode() Opcode { return SMsgSummonRequest }

// Marshal implements Packet.
func (p *OfferSummons) Marshal(io *wire.IO) {
	wire.U64(io, &p.Summoner)
	wire.U32(io, &p.Zone, &p.Millis)
}

// FishNotHooked is sent by the server when a player reels in before a bite.
type FishNotHooked struct{ empty }

// Opcode implements Packet.
func (*FishNotHooked) Opcode() Opcode { return SMsgFishNotHooked }

// FishEscaped is sent by the server when a fish gets away.
type FishEscaped struct{ empty }

// Opcode implements Packet.
func (*FishEscaped) Opcode() Opcode { return SMsgFishEscaped }

// EnchantLog is sent by the server when an item is enchanted or, with no caster, its enchantment fades.
type EnchantLog struct {
	Owner, Caster     GUID
	Item, Enchantment uint32
	NamesOwner        bool
}

// Opcode implements Packet.
func (*EnchantLog) Opcode() Opcode { return SMsgEnchantmentlog }

// Marshal implements Packet.
func (p *EnchantLog) Marshal(io *wire.IO) {
	wire.U64(io, &p.Owner, &p.Caster)
	wire.U32(io, &p.Item, &p.Enchantment)
	io.Bool(&p.NamesOwner)
}

// EnchantTime is sent by the server with the time that an enchantment has left. The client counts it down.
type EnchantTime struct {
	Item          GUID
	Slot, Seconds uint32
	Owner         GUID
}

// Opcode implements Packet.
func (*EnchantTime) Opcode() Opcode { return SMsgItemEnchantTimeUpdate }

// Marshal implements Packet.
func (p *EnchantTime) Marshal(io *wire.IO) {
	wire.U64(io, &p.Item)
	wire.U32(io, &p.Slot, &p.Seconds)
	wire.U64(io, &p.Owner)
}
