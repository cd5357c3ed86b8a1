package item

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// AnySlot is the Slot of a place that leaves the choice within the bag to the server.
const AnySlot = 255

// Anywhere and anywhereInBank leave the whole choice of place to the server.
var (
	Anywhere       = world.Place{Bag: 0, Slot: AnySlot}
	anywhereInBank = world.Place{Bag: 1, Slot: AnySlot}
)

// Bag families.
const (
	familyArrows, familyBullets, familyShards = 1, 2, 3
	familyHerbs, familyEnchanting             = 6, 7
	familyEngineering, familyKeys             = 8, 9
)

// familyOf returns the one family of items that a bag takes, or zero if it takes all.
func familyOf(bag *content.Item) uint32 {
	bySubclass := []uint32{0, familyShards, familyHerbs, familyEnchanting, familyEngineering}
	if bag.Class == content.ItemQuiver {
		bySubclass = []uint32{familyArrows, familyArrows, familyArrows, familyBullets}
	}
	return bySubclass[min(int(bag.Subclass), len(bySubclass)-1)]
}

func (d *Draft) keyringEnd() uint8 {
	switch level := d.p.Level(); {
	case level < 40:
		return world.SlotsKeyring + 4
	case level < 50:
		return world.SlotsKeyring + 8
	}
	return world.SlotsKeyring + 12
}

// bagIn returns the bag in use in one of the character's own slots, or nil.
func (d *Draft) bagIn(slot uint8) *world.Item {
	if !world.Own(slot).HoldsBag() {
		return nil
	}
	return d.goods.At(world.Own(slot))
}

func (d *Draft) contents(bag uint8) (inside []*world.Item) {
	for i := range d.goods.Items {
		if d.goods.Items[i].Place.Bag == bag {
			inside = append(inside, &d.goods.Items[i])
		}
	}
	return inside
}

// exists reports whether the player has such a place to put things in.
func (d *Draft) exists(at world.Place) bool {
	if at.Bag == world.OnPerson {
		return at.Slot < d.keyringEnd() && !at.Sold()
	}
	bag := d.bagIn(at.Bag)
	return bag != nil && at.Slot < bag.Template.Slots
}

// check says why an item may not lie where it does, if that is so. It binds what wearing binds.
func (d *Draft) check(it *world.Item) error {
	at := it.Place
	switch {
	case !d.exists(at):
		return refuse(packet.InventoryWrongSlot, it)
	case at.Worn() || at.HoldsBag():
		return d.checkWorn(it)
	case at.Bag != world.OnPerson:
		if family := familyOf(d.bagIn(at.Bag).Template); family != 0 && family != it.Template.BagFamily {
			return refuse(packet.InventoryWrongBag, it)
		}
	case at.Slot >= world.SlotsKeyring && it.Template.BagFamily != familyKeys:
		return refuse(packet.InventoryWrongBag, it)
	}
	return nil
}

// candidates lists the places in a region, or a bag, that take an item: the most particular first.
func (d *Draft) candidates(template *content.Item, region world.Place) (places []world.Place) {
	run := func(bag, first, end uint8) {
		for slot := first; slot < end; slot++ {
			places = append(places, world.Place{Bag: bag, Slot: slot})
		}
	}
	bags := func(first, end uint8, family uint32) {
		for slot := first; slot < end; slot++ {
			if bag := d.bagIn(slot); bag != nil && familyOf(bag.Template) == family {
				run(slot, 0, bag.Template.Slots)
			}
		}
	}
	firstBag, endOfBags, first, end := world.SlotsBags, world.SlotsBackpack, world.SlotsBackpack, world.SlotsBank
	switch {
	case region == anywhereInBank:
		firstBag, endOfBags, first, end = world.SlotsBankBags, world.SlotsBuyback, world.SlotsBank, world.SlotsBankBags
	case region.Bag == world.OnPerson:
		endOfBags = firstBag
	case region != Anywhere:
		firstBag, endOfBags, end = region.Bag, region.Bag+1, first
	}
	if first == world.SlotsBackpack && end > first && template.BagFamily == familyKeys {
		run(world.OnPerson, world.SlotsKeyring, d.keyringEnd())
	}
	if template.BagFamily != 0 {
		bags(firstBag, endOfBags, template.BagFamily)
	}
	run(world.OnPerson, first, end)
	bags(firstBag, endOfBags, 0)
	return places
}

// stacksWith reports whether two stacks are alike in all that merging them would lose.
func stacksWith(a, b *world.Item) bool {
	return a.Template.ID == b.Template.ID && a.Template.MaxStack > 1 && a.Flags == b.Flags &&
		a.Text == b.Text && !a.LootRolled && !b.LootRolled
}

// pour moves as much of one stack into another as fits, and reports whether any did.
func pour(from, into *world.Item) bool {
	if into == nil || !stacksWith(from, into) || into.Count >= into.Template.MaxStack {
		return false
	}
	moved := min(from.Count, into.Template.MaxStack-into.Count)
	from.Count, into.Count = from.Count-moved, into.Count+moved
	return true
}

// put places a stack that is not among the goods, and returns the last stack that it went into.
// What a chosen place or bag has no room for goes wherever there is room on that side of the bank's counter.
func (d *Draft) put(it world.Item, at world.Place) (world.Item, error) {
	rest, full := Anywhere, packet.InventoryFull
	if at == anywhereInBank || at.Banked() {
		rest, full = anywhereInBank, packet.InventoryBankFull
	}
	var choices [][]world.Place
	switch there := d.goods.At(at); {
	case at == rest:
	case at.Slot == AnySlot:
		choices = append(choices, d.candidates(it.Template, at))
	case there == nil:
		d.Shelve(it, at)
		err := d.check(d.goods.At(at))
		if err == nil {
			err = d.freeOffHand()
		}
		return *d.goods.At(at), err
	case at.Sold() || !stacksWith(&it, there):
		return it, refuse(packet.InventoryCantStack, &it)
	default:
		choices = append(choices, []world.Place{at})
	}

	for _, places := range append(choices, d.candidates(it.Template, rest)) {
		for _, place := range places {
			if there := d.goods.At(place); pour(&it, there) && it.Count == 0 {
				return *there, nil
			}
		}
		if free := slices.IndexFunc(places, func(p world.Place) bool { return d.goods.At(p) == nil }); free >= 0 {
			d.Shelve(it, places[free])
			return *d.goods.At(places[free]), nil
		}
	}
	return it, refuse(full, &it)
}
