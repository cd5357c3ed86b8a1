package world

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// MaxMoney is the most copper that a character can hold.
const MaxMoney = 1<<31 - 2

// Goods is all that a character owns. A player's Goods is never edited: package item edits a copy
// and swaps it in whole, so that a change happens entirely or not at all.
type Goods struct {
	Money uint32
	Items []Item
}

// Place is where in a character's belongings an item lies.
type Place struct {
	Bag  uint8 // OnPerson, or the slot that holds the bag
	Slot uint8
}

// OnPerson is the Bag of slots that belong to the character itself.
const OnPerson = 255

// The character's own slots: single ones, and the start of each range, which ends at the next.
const (
	SlotHead uint8 = iota
	SlotNeck
	SlotShoulders
	SlotShirt
	SlotChest
	SlotWaist
	SlotLegs
	SlotFeet
	SlotWrists
	SlotHands
	SlotFinger1
	SlotFinger2
	SlotTrinket1
	SlotTrinket2
	SlotBack
	SlotMainHand
	SlotOffHand
	SlotRanged
	SlotTabard

	SlotsBags     uint8 = 19
	SlotsBackpack uint8 = 23
	SlotsBank     uint8 = 39
	SlotsBankBags uint8 = 63
	SlotsBuyback  uint8 = 69
	SlotsKeyring  uint8 = 81
	SlotsEnd      uint8 = 97
)

// Own returns the place of one of the character's own slots.
func Own(slot uint8) Place { return Place{OnPerson, slot} }

func (p Place) within(first, end uint8) bool {
	return p.Bag == OnPerson && first <= p.Slot && p.Slot < end
}

// Worn reports whether the place is an equipment slot.
func (p Place) Worn() bool { return p.within(0, SlotsBags) }

// HoldsBag reports whether the place is a slot for a bag in use, on the person or in the bank.
func (p Place) HoldsBag() bool {
	return p.within(SlotsBags, SlotsBackpack) || p.within(SlotsBankBags, SlotsBuyback)
}

// Banked reports whether the place is in the bank or one of its bags.
func (p Place) Banked() bool {
	return p.within(SlotsBank, SlotsBuyback) || SlotsBankBags <= p.Bag && p.Bag < SlotsBuyback
}

// Sold reports whether the place is a buyback slot. What lies there is no longer owned, nor saved.
func (p Place) Sold() bool { return p.within(SlotsBuyback, SlotsKeyring) }

// Carried reports whether the place is in the backpack, a carried bag or the keyring.
func (p Place) Carried() bool { return !p.Worn() && !p.HoldsBag() && !p.Banked() && !p.Sold() }

// Flags of an item.
const (
	ItemBound    = 0x1
	ItemUnlocked = 0x4
	ItemWrapped  = 0x8
)

// Item is one stack. It is a plain value, whoever holds it: a character, a letter or an auction.
type Item struct {
	ID             uint32
	Template       *content.Item
	Place          Place
	Count          uint32
	Flags          uint32
	Durability     uint32
	Duration       uint32 // seconds left, if its time is limited
	Creator        uint32 // a character
	GiftCreator    uint32
	Text           uint32 // a row of item_text
	RandomProperty int16
	LootRolled     bool
	Charges        [5]int32
	Enchantments   [7]Enchantment
}

// Enchantment is one of those on an item.
type Enchantment struct{ ID, Duration, Charges uint32 }

// GUID returns the item's name on the wire.
func (i *Item) GUID() packet.GUID { return packet.ItemGUID(i.ID) }

// Broken reports whether the item is worn out, and so gives nothing.
func (i *Item) Broken() bool { return i.Template.MaxDurability > 0 && i.Durability == 0 }

// At returns the item in a place, or nil.
func (g Goods) At(place Place) *Item {
	return g.find(func(i Item) bool { return i.Place == place })
}

// ByGUID returns an owned item, or nil.
func (g Goods) ByGUID(guid packet.GUID) *Item {
	return g.find(func(i Item) bool { return i.GUID() == guid && !i.Place.Sold() })
}

func (g Goods) find(match func(Item) bool) *Item {
	if at := slices.IndexFunc(g.Items, match); at >= 0 {
		return &g.Items[at]
	}
	return nil
}

// Count returns how many of an item the character has with it or, with the bank, owns.
func (g Goods) Count(entry uint32, withBank bool) (count uint32) {
	for i := range g.Items {
		if it := &g.Items[i]; it.Template.ID == entry && !it.Place.Sold() && (withBank || !it.Place.Banked()) {
			count += it.Count
		}
	}
	return count
}
