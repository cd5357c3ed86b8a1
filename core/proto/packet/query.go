package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var queryFamily = family{
	client: []kind{
		one[TimeQuery](),
		one[NameQuery](),
		one[PetNameQuery](),
		one[CreatureQuery](),
		one[GameObjectQuery](),
		one[PageTextQuery](),
		one[NPCTextQuery](),
	},
	server: []kind{
		one[TimeResponse](),
		one[NameResponse](),
		one[InvalidatePlayer](),
		one[PetNameResponse](),
		one[CreatureResponse](),
		one[GameObjectResponse](),
		one[PageTextResponse](),
		one[NPCTextResponse](),
	},
}

// The client caches the answers to this family's queries on disk, so a wrong one outlasts the session.

// marshalEntry marshals an entry whose top bit says that there is no such thing, and reports whether a body follows.
func marshalEntry(io *wire.IO, entry *uint32, missing *bool) bool {
	const missingBit = 1 << 31
	word := *entry
	if *missing {
		word |= missingBit
	}
	wire.U32(io, &word)
	if io.Reading() {
		*entry, *missing = word&^missingBit, word&missingBit != 0
	}
	return !*missing
}

// marshalName marshals a template's name and the three alternatives after it, which are always empty.
func marshalName(io *wire.IO, name *string) {
	var unused string
	io.String(name, &unused, &unused, &unused)
}

// TimeQuery is sent by the client after login, to time quests.
type TimeQuery struct{ empty }

// Opcode implements Packet.
func (*TimeQuery) Opcode() Opcode { return CMsgQueryTime }

// TimeResponse is the server's answer to TimeQuery.
type TimeResponse struct {
	Unix uint32
}

// Opcode implements Packet.
func (*TimeResponse) Opcode() Opcode { return SMsgQueryTimeResponse }

// Marshal implements Packet.
func (p *TimeResponse) Marshal(io *wire.IO) { wire.U32(io, &p.Unix) }

// NameQuery is sent by the client for a player whom it sees or hears and cannot name.
type NameQuery struct {
	GUID GUID
}

// Opcode implements Packet.
func (*NameQuery) Opcode() Opcode { return CMsgNameQuery }

// Marshal implements Packet.
func (p *NameQuery) Marshal(io *wire.IO) { wire.U64(io, &p.GUID) }

// NameResponse is the server's answer to NameQuery. VMaNGOS sends none for an unknown GUID, and the
// client then shows "Unknown".
type NameResponse struct {
	GUID                GUID
	Name                string
	Realm               string // empty, except in battlegrounds across realms
	Race, Gender, Class uint8
}

// Opcode implements Packet.
func (*NameResponse) Opcode() Opcode { return SMsgNameQueryResponse }

// Marshal implements Packet.
func (p *NameResponse) Marshal(io *wire.IO) {
	wire.U64(io, &p.GUID)
	io.String(&p.Name, &p.Realm)
	wire.U32(io, &p.Race, &p.Gender, &p.Class)
}

// PetNameQuery is sent by the client for a pet whose name it lacks or whose name's timestamp changed.
type PetNameQuery struct {
	Number uint32
	GUID   GUID
}

// Opcode implements Packet.
func (*PetNameQuery) Opcode() Opcode { return CMsgPetNameQuery }

// Marshal implements Packet.
func (p *PetNameQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Number)
	wire.U64(io, &p.GUID)
}

// PetNameResponse is the server's answer to PetNameQuery.
type PetNameResponse struct {
	Number    uint32
	Name      string
	Timestamp uint32
}

// Opcode implements Packet.
func (*PetNameResponse) Opcode() Opcode { return SMsgPetNameQueryResponse }

// Marshal implements Packet.
func (p *PetNameResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Number)
	io.String(&p.Name)
	wire.U32(io, &p.Timestamp)
}

// CreatureQuery is sent by the client for a creature's entry that is not in its cache.
type CreatureQuery struct {
	Entry uint32
	GUID  GUID
}

// Opcode implements Packet.
func (*CreatureQuery) Opcode() Opcode { return CMsgCreatureQuery }

// Marshal implements Packet.
func (p *CreatureQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Entry)
	wire.U64(io, &p.GUID)
}

// CreatureResponse is the server's answer to CreatureQuery. The client takes the name plate and tooltip from it.
type CreatureResponse struct {
	Entry                         uint32
	Missing                       bool // there is no such entry, and nothing else is sent
	Name, Subname                 string
	TypeFlags, Type, Family, Rank uint32
	PetSpellList, DisplayID       uint32
	Civilian, RacialLeader        bool
}

// Opcode implements Packet.
func (*CreatureResponse) Opcode() Opcode { return SMsgCreatureQueryResponse }

// Marshal implements Packet.
func (p *CreatureResponse) Marshal(io *wire.IO) {
	if !marshalEntry(io, &p.Entry, &p.Missing) {
		return
	}
	marshalName(io, &p.Name)
	io.String(&p.Subname)
	wire.U32(io, &p.TypeFlags, &p.Type, &p.Family, &p.Rank)
	io.Pad(4)
	wire.U32(io, &p.PetSpellList, &p.DisplayID)
	io.Bool(&p.Civilian, &p.RacialLeader)
}

// GameObjectQuery is sent by the client for a game object's entry that is not in its cache.
type GameObjectQuery struct {
	Entry uint32
	GUID  GUID
}

// Opcode implements Packet.
func (*GameObjectQuery) Opcode() Opcode { return CMsgGameObjectQuery }

// Marshal implements Packet.
func (p *GameObjectQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Entry)
	wire.U64(io, &p.GUID)
}

// GameObjectResponse is the server's answer to GameObjectQuery. The client needs it to name and use the object.
type GameObjectResponse struct {
	Entry     uint32
	Missing   bool   // there is no such entry, and nothing else is sent
	Type      uint32 // 31 or more can crash the client
	DisplayID uint32
	Name      string
	Icon      string     // VMaNGOS leaves it empty
	Data      [24]uint32 // the meaning depends on Type
}

// Opcode implements Packet.
func (*GameObjectResponse) Opcode() Opcode { return SMsgGameObjectQueryResponse }

// Marshal implements Packet.
func (p *GameObjectResponse) Marshal(io *wire.IO) {
	if !marshalEntry(io, &p.Entry, &p.Missing) {
		return
	}
	wire.U32(io, &p.Type, &p.DisplayID)
	marshalName(io, &p.Name)
	io.String(&p.Icon)
	wire.Words(io, p.Data[:])
}

// PageTextQuery is sent by the client when the player reads a book or a plaque.
type PageTextQuery struct {
	Page uint32
}

// Opcode implements Packet.
func (*PageTextQuery) Opcode() Opcode { return CMsgPageTextQuery }

// Marshal implements Packet.
func (p *PageTextQuery) Marshal(io *wire.IO) { wire.U32(io, &p.Page) }

// PageTextResponse is the server's answer to PageTextQuery. VMaNGOS sends one for each later page too.
type PageTextResponse struct {
	Page     uint32
	Text     string
	NextPage uint32
}

// Opcode implements Packet.
func (*PageTextResponse) Opcode() Opcode { return SMsgPageTextQueryResponse }

// Marshal implements Packet.
func (p *PageTextResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Page)
	io.String(&p.Text)
	wire.U32(io, &p.NextPage)
}

// NPCTextQuery is sent by the client for a gossip text that is not in its cache.
type NPCTextQuery struct {
	TextID uint32
	GUID   GUID
}

// Opcode implements Packet.
func (*NPCTextQuery) Opcode() Opcode { return CMsgNPCTextQuery }

// Marshal implements Packet.
func (p *NPCTextQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.TextID)
	wire.U64(io, &p.GUID)
}

// TimedEmote is an animation that goes with a gossip text.
type TimedEmote struct {
	Delay, Emote uint32
}

func (t *TimedEmote) marshal(io *wire.IO) {
	wire.U32(io, &t.Delay, &t.Emote)
}

// NPCText is one of the things that a creature may say when it is spoken to.
type NPCText struct {
	Probability  float32
	Male, Female string
	Language     Language
	Emotes       [3]TimedEmote
}

func (n *NPCText) marshal(io *wire.IO) {
	io.F32(&n.Probability)
	io.String(&n.Male, &n.Female)
	wire.U32(io, &n.Language)
	wire.Each(io, n.Emotes[:], (*TimedEmote).marshal)
}

// NPCTextResponse is the server's answer to NPCTextQuery. The client picks a text by probability.
type NPCTextResponse struct {
	TextID uint32
	Texts  [8]NPCText
}

// Opcode implements Packet.
func (*NPCTextResponse) Opcode() Opcode { return SMsgNPCTextUpdate }

// Marshal implements Packet.
func (p *NPCTextResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.TextID)
	wire.Each(io, p.Texts[:], (*NPCText).marshal)
}

// InvalidatePlayer is sent by the server to have the client forget the NameResponse of a character.
type InvalidatePlayer struct {
	Player GUID
}

// Opcode implements Packet.
func (*InvalidatePlayer) Opcode() Opcode { return SMsgInvalidatePlayer }

// Marshal implements Packet.
func (p *InvalidatePlayer) Marshal(io *wire.IO) { wire.U64(io, &p.Player) }
