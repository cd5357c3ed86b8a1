package bot

import (
	"context"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The character's own slots: what it wears comes first, and the backpack ends at slotsEnd.
const onPerson, slotsWorn, slotsBackpack, slotsEnd = 255, 19, 23, 39

func (b *Bot) itemAt(slot uint8) (client.Object, bool) {
	return b.client.Object(b.client.Self().GUIDAt(field.PlayerInventorySlots + 2*field.Index(slot)))
}

// find returns the slot of the backpack that holds an item.
func (b *Bot) find(entry uint32) (slot uint8, found bool) {
	for slot = slotsBackpack; slot < slotsEnd; slot++ {
		if it, _ := b.itemAt(slot); it.Entry() == entry {
			return slot, true
		}
	}
	return 0, false
}

func (b *Bot) owns(entry uint32) (count uint32) {
	for _, it := range b.client.Objects(field.TypeItem) {
		if it.Entry() == entry {
			count += it.Uint32(field.ItemStackCount)
		}
	}
	return count
}

// worth rates an item for a young warrior: a weapon by its damage in a second, and anything else by its armour.
func worth(it *packet.ItemResponse) float32 {
	const weapon, oneHand, mainHand, twoHands, perDamage = 2, 13, 21, 17, 100
	switch d := &it.Item; {
	case it.Class != weapon:
		return float32(d.Armor)
	case d.InventoryType == oneHand || d.InventoryType == mainHand || d.InventoryType == twoHands:
		return perDamage * (d.Damages[0].Min + d.Damages[0].Max) / 2 / float32(max(d.Delay, 1)) * 1000
	}
	return 0
}

// dress puts on what is better than what the bot wears, and throws away the rest of its gear.
func (b *Bot) dress(ctx context.Context) error {
	const weapon, forQuests = 2, 4
	worn := make(map[uint32]float32) // by inventory type; all weapons count as zero
	for slot := range uint8(slotsEnd) {
		o, found := b.itemAt(slot)
		if !found {
			continue
		}
		it, err := b.client.QueryItem(ctx, o.Entry())
		if err != nil {
			return err
		}
		kind, at := it.Item.InventoryType, packet.ItemSlot{Bag: onPerson, Slot: slot}
		if kind == 0 || it.Item.Bonding == forQuests {
			continue
		} else if it.Class == weapon {
			kind = 0
		}
		switch {
		case slot < slotsWorn:
			worn[kind] = worth(it)
		case worth(it) > worn[kind]:
			err = b.do(ctx, &packet.AutoEquip{From: at})
		default:
			err = b.do(ctx, &packet.DestroyItem{At: at})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
