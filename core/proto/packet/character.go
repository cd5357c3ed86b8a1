package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var characterFamily = family{
	client: []kind{
		one[CharEnum](),
		one[CharCreate](),
		one[CharDelete](),
		one[CharRename](),
	},
	server: []kind{
		one[CharList](),
		one[CharCreateResult](),
		one[CharDeleteResult](),
		one[CharRenameResult](),
	},
}

const (
	// MaxCharacters is how many characters the client's list can hold.
	MaxCharacters = 10
	// EquipmentSlots is how many items a character can wear, bags apart.
	EquipmentSlots = 19
)

// CharacterFlags change how the character list shows a character.
type CharacterFlags uint32

// The flags of a listed character.
const (
	CharacterLockedForTransfer CharacterFlags = 0x0004
	CharacterHideHelm          CharacterFlags = 0x0400
	CharacterHideCloak         CharacterFlags = 0x0800
	CharacterGhost             CharacterFlags = 0x2000
	CharacterMustRename        CharacterFlags = 0x4000 // the client asks for a name before it logs in
)

// Appearance is what a player chooses about a character's looks.
type Appearance struct {
	Skin, Face, HairStyle, HairColor, FacialHair uint8
}

func (a *Appearance) marshal(io *wire.IO) {
	wire.U8(io, &a.Skin, &a.Face, &a.HairStyle, &a.HairColor, &a.FacialHair)
}

// Gear is an item as the character list draws it.
type Gear struct {
	DisplayID     uint32
	InventoryType uint8
}

func (g *Gear) marshal(io *wire.IO) {
	wire.U32(io, &g.DisplayID)
	wire.U8(io, &g.InventoryType)
}

// Character is an entry of the character list.
type Character struct {
	GUID                              GUID
	Name                              string
	Race, Class, Gender               uint8
	Appearance                        Appearance
	Level                             uint8
	Zone, Map                         uint32
	Position                          Vec3
	GuildID                           uint32
	Flags                             CharacterFlags
	FirstLogin                        bool
	PetDisplayID, PetLevel, PetFamily uint32
	Equipment                         [EquipmentSlots]Gear
	FirstBag                          Gear
}

func (c *Character) marshal(io *wire.IO) {
	wire.U64(io, &c.GUID)
	io.String(&c.Name)
	wire.U8(io, &c.Race, &c.Class, &c.Gender)
	c.Appearance.marshal(io)
	wire.U8(io, &c.Level)
	wire.U32(io, &c.Zone, &c.Map)
	c.Position.marshal(io)
	wire.U32(io, &c.GuildID)
	wire.U32(io, &c.Flags)
	io.Bool(&c.FirstLogin)
	wire.U32(io, &c.PetDisplayID, &c.PetLevel, &c.PetFamily)
	wire.Each(io, c.Equipment[:], (*Gear).marshal)
	c.FirstBag.marshal(io)
}

// CharEnum is sent by the client whenever it shows the character list: after AuthOK, a creation, a
// deletion or a logout.
type CharEnum struct{ empty }

// Opcode implements Packet.
func (*CharEnum) Opcode() Opcode { return CMsgCharEnum }

// CharList is the server's answer to CharEnum, with at most MaxCharacters entries.
type CharList struct {
	Characters []Character
}

// Opcode implements Packet.
func (*CharList) Opcode() Opcode { return SMsgCharEnum }

// Marshal implements Packet.
func (p *CharList) Marshal(io *wire.IO) {
	wire.List8(io, &p.Characters, (*Character).marshal)
	if len(p.Characters) > MaxCharacters {
		io.Failf("%d characters; the client holds %d", len(p.Characters), MaxCharacters)
	}
}

// CharCreate is sent by the client when the player accepts a new character.
type CharCreate struct {
	Name                string
	Race, Class, Gender uint8
	Appearance          Appearance
	Outfit              uint8 // always zero
}

// Opcode implements Packet.
func (*CharCreate) Opcode() Opcode { return CMsgCharCreate }

// Marshal implements Packet.
func (p *CharCreate) Marshal(io *wire.IO) {
	io.String(&p.Name)
	wire.U8(io, &p.Race, &p.Class, &p.Gender)
	p.Appearance.marshal(io)
	wire.U8(io, &p.Outfit)
}

// CharCreateResult is the server's answer to CharCreate. On CharCreateSuccess the client asks for the list again.
type CharCreateResult struct {
	Result Result
}

// Opcode implements Packet.
func (*CharCreateResult) Opcode() Opcode { return SMsgCharCreate }

// Marshal implements Packet.
func (p *CharCreateResult) Marshal(io *wire.IO) { wire.U8(io, &p.Result) }

// CharDelete is sent by the client when the player confirms a deletion.
type CharDelete struct {
	GUID GUID
}

// Opcode implements Packet.
func (*CharDelete) Opcode() Opcode { return CMsgCharDelete }

// Marshal implements Packet.
func (p *CharDelete) Marshal(io *wire.IO) { wire.U64(io, &p.GUID) }

// CharDeleteResult is the server's answer to CharDelete. The client waits for it behind a dialog.
type CharDeleteResult struct {
	Result Result
}

// Opcode implements Packet.
func (*CharDeleteResult) Opcode() Opcode { return SMsgCharDelete }

// Marshal implements Packet.
func (p *CharDeleteResult) Marshal(io *wire.IO) { wire.U8(io, &p.Result) }

// CharRename is sent by the client with the new name of a character that has CharacterMustRename.
type CharRename struct {
	GUID GUID
	Name string
}

// Opcode implements Packet.
func (*CharRename) Opcode() Opcode { return CMsgCharRename }

// Marshal implements Packet.
func (p *CharRename) Marshal(io *wire.IO) {
	wire.U64(io, &p.GUID)
	io.String(&p.Name)
}

// CharRenameResult is the server's answer to CharRename. The client shows a fault or takes the name.
type CharRenameResult struct {
	Result Result
	GUID   GUID   // with ResultSuccess
	Name   string // with ResultSuccess
}

// Opcode implements Packet.
func (*CharRenameResult) Opcode() Opcode { return SMsgCharRename }

// Marshal implements Packet.
func (p *CharRenameResult) Marshal(io *wire.IO) {
	wire.U8(io, &p.Result)
	if p.Result == ResultSuccess {
		wire.U64(io, &p.GUID)
		io.String(&p.Name)
	}
}
