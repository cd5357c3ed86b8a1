package item

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Describe answers a client that has met a kind of item for the first time.
func Describe(catalog *content.Catalog, locale content.Locale, req *packet.ItemQuery) packet.Packet {
	const consumable = 0
	t := catalog.ItemTemplates[req.Entry]
	if t == nil {
		return &packet.ItemResponse{Entry: req.Entry, Missing: true}
	}
	reply := &packet.ItemResponse{Entry: t.ID, Class: uint32(t.Class), Name: catalog.ItemNames.Text(t.ID, locale, t.Name), Item: detailsOf(t)}
	reply.Item.Description = catalog.ItemNames.Subtext(t.ID, locale, t.Description)
	if t.Class != consumable { // the client has no names for their subclasses
		reply.Subclass = uint32(t.Subclass)
	}
	for i, s := range t.Spells {
		shown := packet.ItemSpell{Cooldown: -1, CategoryCooldown: -1}
		if spell := catalog.Spells[s.Spell]; spell != nil {
			shown = packet.ItemSpell{
				Spell: s.Spell, Trigger: uint32(s.Trigger), Charges: int32(s.Charges),
				Cooldown: s.Cooldown, Category: uint32(s.Category), CategoryCooldown: s.CategoryCooldown,
			}
			if s.Cooldown < 0 && s.CategoryCooldown < 0 {
				shown.Cooldown, shown.Category, shown.CategoryCooldown = spell.Cooldown, spell.Category, spell.CategoryCooldown
			}
		}
		reply.Item.Spells[i] = shown
	}
	return reply
}

func detailsOf(t *content.Item) packet.ItemDetails {
	resistances := t.WithArmor(t.Armor)
	details := packet.ItemDetails{
		DisplayID: t.Display, Quality: uint32(t.Quality), Flags: t.Flags, BuyPrice: t.BuyPrice, SellPrice: t.SellPrice,
		InventoryType: uint32(t.Worn), AllowableClass: int32(t.Classes), AllowableRace: int32(t.Races),
		ItemLevel: uint32(t.Level), RequiredLevel: uint32(t.RequiredLevel),
		RequiredSkill: uint32(t.RequiredSkill), RequiredSkillRank: uint32(t.RequiredSkillValue), RequiredSpell: t.RequiredSpell,
		RequiredHonorRank: uint32(t.RequiredHonorRank), RequiredCityRank: t.RequiredCityRank, RequiredFaction: t.RequiredFaction,
		MaxCount: t.MaxOwned, Stackable: t.MaxStack, ContainerSlots: uint32(t.Slots),
		Armor: t.Armor, Resistances: [6]int32(resistances[1:]), Block: t.Block,
		Delay: t.Delay, AmmoType: uint32(t.AmmoType), RangeMod: t.RangeModifier,
		Bonding:  uint32(t.Bonding),
		PageText: t.Page, PageLanguage: uint32(t.PageLanguage), PageMaterial: uint32(t.PageMaterial),
		StartQuest: t.StartsQuest, LockID: t.Lock, Material: int32(t.Material), Sheath: uint32(t.Sheath),
		RandomProperty: t.RandomProperty, Set: t.Set, MaxDurability: t.MaxDurability,
		Area: t.AreaBound, Map: t.MapBound, BagFamily: t.BagFamily,
	}
	if t.RequiredFaction != 0 {
		details.RequiredFactionRank = uint32(t.RequiredRank)
	}
	for i, stat := range t.Stats {
		details.Stats[i] = packet.ItemStat{Type: uint32(stat.Kind), Value: int32(stat.Value)}
	}
	for i, damage := range t.Damage {
		details.Damages[i] = packet.ItemDamage{Min: damage.Min, Max: damage.Max, School: uint32(damage.School)}
	}
	return details
}

// Name answers a client that wants only an item's name, as for the parts of a set.
func Name(catalog *content.Catalog, locale content.Locale, req *packet.ItemNameQuery) packet.Packet {
	if t := catalog.ItemTemplates[req.Entry]; t != nil {
		return &packet.ItemNameResponse{Entry: t.ID, Name: catalog.ItemNames.Text(t.ID, locale, t.Name)}
	}
	return nil
}

// Page answers a client that is reading a book, a letter or a sign.
func Page(catalog *content.Catalog, locale content.Locale, req *packet.PageTextQuery) packet.Packet {
	if page := catalog.Pages[req.Page]; page != nil {
		return &packet.PageTextResponse{Page: page.ID, Text: catalog.PageTexts.Text(page.ID, locale, page.Text), NextPage: page.Next}
	}
	return &packet.PageTextResponse{Page: req.Page, Text: "This page is missing."}
}
