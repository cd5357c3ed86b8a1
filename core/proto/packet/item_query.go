package packet

import "github.com/castellan-server/castellan/core/proto/wire"

var itemQueryFamily = family{
	client: []kind{
		one[ItemQuery](),
		one[ItemNameQuery](),
	},
	server: []kind{
		one[ItemResponse](),
		one[ItemNameResponse](),
	},
}

// ItemQuery is sent by the client for an item's entry that is not in its cache.
type ItemQuery struct {
	Entry uint32
	GUID  GUID
}

// Opcode implements Packet.
func (*ItemQuery) Opcode() Opcode { return CMsgItemQuerySingle }

// Marshal implements Packet.
func (p *ItemQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Entry)
	wire.U64(io, &p.GUID)
}

// ItemResponse is the server's answer to ItemQuery. The client takes the icon and the tooltip from it.
type ItemResponse struct {
	Entry           uint32
	Missing         bool // there is no such entry, and nothing else is sent
	Class, Subclass uint32
	Name            string
	Item            ItemDetails
}

// Opcode implements Packet.
func (*ItemResponse) Opcode() Opcode { return SMsgItemQuerySingleResponse }

// Marshal implements Packet.
func (p *ItemResponse) Marshal(io *wire.IO) {
	if !marshalEntry(io, &p.Entry, &p.Missing) {
		return
	}
	wire.U32(io, &p.Class, &p.Subclass)
	marshalName(io, &p.Name)
	p.Item.marshal(io)
}

// ItemDetails are the columns of item_template that the client is told.
type ItemDetails struct {
	DisplayID, Quality, Flags            uint32
	BuyPrice, SellPrice                  uint32
	InventoryType                        uint32
	AllowableClass, AllowableRace        int32 // masks; -1 is all
	ItemLevel, RequiredLevel             uint32
	RequiredSkill, RequiredSkillRank     uint32
	RequiredSpell                        uint32
	RequiredHonorRank, RequiredCityRank  uint32
	RequiredFaction, RequiredFactionRank uint32
	MaxCount, Stackable, ContainerSlots  uint32
	Stats                                [10]ItemStat
	Damages                              [5]ItemDamage
	Armor                                int32
	Resistances                          [6]int32 // holy, fire, nature, frost, shadow, arcane
	Delay, AmmoType                      uint32
	RangeMod                             float32
	Spells                               [5]ItemSpell
	Bonding                              uint32
	Description                          string
	PageText, PageLanguage, PageMaterial uint32
	StartQuest, LockID                   uint32
	Material                             int32
	Sheath, RandomProperty, Block, Set   uint32
	MaxDurability                        uint32
	Area, Map, BagFamily                 uint32
}

func (i *ItemDetails) marshal(io *wire.IO) {
	wire.U32(io, &i.DisplayID, &i.Quality, &i.Flags, &i.BuyPrice, &i.SellPrice, &i.InventoryType)
	wire.U32(io, &i.AllowableClass, &i.AllowableRace)
	wire.U32(io, &i.ItemLevel, &i.RequiredLevel, &i.RequiredSkill, &i.RequiredSkillRank)
	wire.U32(io, &i.RequiredSpell, &i.RequiredHonorRank, &i.RequiredCityRank)
	wire.U32(io, &i.RequiredFaction, &i.RequiredFactionRank)
	wire.U32(io, &i.MaxCount, &i.Stackable, &i.ContainerSlots)
	wire.Each(io, i.Stats[:], (*ItemStat).marshal)
	wire.Each(io, i.Damages[:], (*ItemDamage).marshal)
	wire.U32(io, &i.Armor)
	wire.Words(io, i.Resistances[:])
	wire.U32(io, &i.Delay, &i.AmmoType)
	io.F32(&i.RangeMod)
	wire.Each(io, i.Spells[:], (*ItemSpell).marshal)
	wire.U32(io, &i.Bonding)
	io.String(&i.Description)
	wire.U32(io, &i.PageText, &i.PageLanguage, &i.PageMaterial, &i.StartQuest, &i.LockID)
	wire.U32(io, &i.Material)
	wire.U32(io, &i.Sheath, &i.RandomProperty, &i.Block, &i.Set, &i.MaxDurability)
	wire.U32(io, &i.Area, &i.Map, &i.BagFamily)
}

// ItemStat is a bonus that an item gives.
type ItemStat struct {
	Type  uint32
	Value int32
}

func (i *ItemStat) marshal(io *wire.IO) {
	wire.U32(io, &i.Type)
	wire.U32(io, &i.Value)
}

// ItemDamage is a weapon's damage in one school.
type ItemDamage struct {
	Min, Max float32
	School   uint32
}

func (i *ItemDamage) marshal(io *wire.IO) {
	io.F32(&i.Min, &i.Max)
	wire.U32(io, &i.School)
}

// ItemSpell is a spell that an item casts. An empty one has both cooldowns at -1.
type ItemSpell struct {
	Spell, Trigger   uint32
	Charges          int32 // negative if the last one uses up the item
	Cooldown         int32 // in milliseconds
	Category         uint32
	CategoryCooldown int32
}

func (i *ItemSpell) marshal(io *wire.IO) {
	wire.U32(io, &i.Spell, &i.Trigger)
	wire.U32(io, &i.Charges, &i.Cooldown)
	wire.U32(io, &i.Category)
	wire.U32(io, &i.CategoryCooldown)
}

// ItemNameQuery is sent by the client to name the pieces of a set in a tooltip.
type ItemNameQuery struct {
	Entry uint32
	GUID  GUID
}

// Opcode implements Packet.
func (*ItemNameQuery) Opcode() Opcode { return CMsgItemNameQuery }

// Marshal implements Packet.
func (p *ItemNameQuery) Marshal(io *wire.IO) {
	wire.U32(io, &p.Entry)
	wire.U64(io, &p.GUID)
}

// ItemNameResponse is the server's answer to ItemNameQuery.
type ItemNameResponse struct {
	Entry uint32
	Name  string
}

// Opcode implements Packet.
func (*ItemNameResponse) Opcode() Opcode { return SMsgItemNameQueryResponse }

// Marshal implements Packet.
func (p *ItemNameResponse) Marshal(io *wire.IO) {
	wire.U32(io, &p.Entry)
	io.String(&p.Name)
}
