package item

import (
	"errors"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// attempt drafts a change to the item in a place, and applies it or tells the client why not.
func attempt(tx *world.Tx, p *world.Player, from, to world.Place, change func(*Draft, *world.Item) error) {
	d := Edit(tx, p)
	err := d.checkReach(from, to)
	if err == nil {
		err = change(d, d.goods.At(from))
	}
	if err == nil {
		d.Apply(tx)
		return
	}
	// The client greys out what it dragged, and what it dropped that on, until it hears of them.
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		refusal.Item, refusal.Other = guidAt(p.Goods, from), guidAt(p.Goods, to)
	}
	Report(p, err)
}

func guidAt(goods world.Goods, at world.Place) packet.GUID {
	if it := goods.At(at); it != nil {
		return it.GUID()
	}
	return 0
}

// checkReach says why the player can't take the item in one place and put it in another, if that is so.
func (d *Draft) checkReach(from, to world.Place) error {
	it := d.goods.At(from)
	switch {
	case it == nil || from.Sold():
		return refuse(packet.InventoryItemNotFound)
	case (from.Banked() || to.Banked() || to == anywhereInBank) && !BankOpen(d.tx, d.p):
		return refuse(packet.InventoryTooFarFromBank)
	case from.Worn() || from.HoldsBag():
		return d.checkChange(it)
	}
	return nil
}

// BankOpen reports whether the player is at the banker with whom it opened its bank.
func BankOpen(tx *world.Tx, p *world.Player) bool {
	banker := tx.Object(p.Banker).AsUnit()
	return banker != nil && banker.Alive() && p.Alive() && p.Reaches(&banker.Object, world.InteractionRange)
}

// Move puts the item in one place into another: onto a stack of its kind, or in exchange for what is there.
func (d *Draft) Move(from, to world.Place) error {
	a, b := d.goods.At(from), d.goods.At(to)
	switch {
	case from == to:
		return refuse(packet.InventoryNoMessage)
	case !d.exists(to):
		return refuse(packet.InventoryWrongSlot)
	case from.HoldsBag() && to.Bag == from.Slot, to.HoldsBag() && from.Bag == to.Slot:
		return refuse(packet.InventoryNonEmptyBagInBag)
	case b != nil && (to.Worn() || to.HoldsBag()):
		if err := d.checkChange(b); err != nil {
			return err
		}
	}
	if pour(a, b) {
		d.dropEmptyStacks()
		return nil
	}

	moved := []*world.Item{a}
	if a.Place = to; b != nil {
		b.Place, moved = from, append(moved, b)
	}
	repacked, err := d.repack(from, to)
	if err != nil {
		return err
	}
	for _, it := range append(moved, repacked...) {
		if err := d.check(it); err != nil {
			return err
		}
	}
	return d.freeOffHand()
}

// repack deals with the contents of bags after two places have exchanged their items. Between two
// bag slots, contents travel with their bag. A bag that leaves use hands them to the one that replaces it.
func (d *Draft) repack(a, b world.Place) (repacked []*world.Item, err error) {
	if !a.HoldsBag() {
		a, b = b, a
	}
	if !a.HoldsBag() {
		return nil, nil
	}
	inside := d.contents(a.Slot)
	if b.HoldsBag() {
		for _, it := range d.contents(b.Slot) {
			it.Place.Bag = a.Slot
		}
		for _, it := range inside {
			it.Place.Bag = b.Slot
		}
		return nil, nil
	}
	switch bag := d.goods.At(a); {
	case len(inside) == 0:
	case bag == nil || !bag.Template.IsBag():
		return nil, refuse(packet.InventoryBagNotEmpty)
	case len(inside) > int(bag.Template.Slots):
		return nil, refuse(packet.InventoryCantSwap)
	}
	for i, it := range inside {
		it.Place.Slot = uint8(i)
	}
	return inside, nil
}

// stow takes the whole stack out of a place and puts it in a bag or region.
func (d *Draft) stow(from, region world.Place) error {
	it, err := d.Take(from, d.goods.At(from).Count)
	if err == nil {
		_, err = d.put(it, region)
	}
	return err
}

func swap(tx *world.Tx, p *world.Player, from, to world.Place) {
	attempt(tx, p, from, to, func(d *Draft, _ *world.Item) error { return d.Move(from, to) })
}

// Swap moves an item to a place that the player dragged it to.
func Swap(tx *world.Tx, p *world.Player, req *packet.SwapItems) {
	swap(tx, p, world.Place(req.From), world.Place(req.To))
}

// SwapOwn is Swap between the character's own slots.
func SwapOwn(tx *world.Tx, p *world.Player, req *packet.SwapOwnSlots) {
	swap(tx, p, world.Own(req.From), world.Own(req.To))
}

// EquipInSlot is Swap for an item that is named by its GUID.
func EquipInSlot(tx *world.Tx, p *world.Player, req *packet.EquipInSlot) {
	if it := p.Goods.ByGUID(req.Item); it != nil {
		swap(tx, p, it.Place, world.Own(req.Slot))
	} else {
		Report(p, refuse(packet.InventoryItemNotFound))
	}
}

// Equip puts an item on, in exchange for what is worn in its slot.
func Equip(tx *world.Tx, p *world.Player, req *packet.AutoEquip) {
	attempt(tx, p, world.Place(req.From), Anywhere, func(d *Draft, it *world.Item) error {
		to, free, err := d.slotFor(it.Template)
		switch {
		case err != nil:
			return err
		case !free && it.Template.IsBag():
			return refuse(packet.InventoryNoEquipmentSlot)
		}
		return d.Move(it.Place, to)
	})
}

// Split moves part of a stack.
func Split(tx *world.Tx, p *world.Player, req *packet.SplitItem) {
	from, to := world.Place(req.From), world.Place(req.To)
	attempt(tx, p, from, to, func(d *Draft, it *world.Item) error {
		switch {
		case uint32(req.Count) == it.Count || from == to || it.LootRolled:
			return refuse(packet.InventoryCantSplit)
		case !d.exists(to) && !d.isBag(to):
			return refuse(packet.InventoryWrongSlot)
		}
		part, err := d.Take(from, uint32(req.Count))
		if err == nil {
			_, err = d.put(part, to)
		}
		return err
	})
}

// isBag reports whether a place means any slot of the backpack or of a bag in use.
func (d *Draft) isBag(at world.Place) bool {
	return at.Slot == AnySlot && (at.Bag == world.OnPerson || d.bagIn(at.Bag) != nil)
}

// StoreInBag moves an item to wherever a bag has room.
func StoreInBag(tx *world.Tx, p *world.Player, req *packet.StoreInBag) {
	to := world.Place{Bag: req.Bag, Slot: AnySlot}
	attempt(tx, p, world.Place(req.From), to, func(d *Draft, it *world.Item) error {
		if !d.isBag(to) {
			return refuse(packet.InventoryWrongSlot)
		}
		before := *it
		err := d.stow(it.Place, to)
		if after := d.goods.At(before.Place); err == nil && after != nil && *after == before {
			return refuse(packet.InventoryNoMessage)
		}
		return err
	})
}

// Bank moves a carried item to wherever the bank has room.
func Bank(tx *world.Tx, p *world.Player, req *packet.BankItem) {
	crossCounter(tx, p, world.Place(req.From))
}

// Unbank moves an item out of the bank.
func Unbank(tx *world.Tx, p *world.Player, req *packet.UnbankItem) {
	crossCounter(tx, p, world.Place(req.From))
}

func crossCounter(tx *world.Tx, p *world.Player, from world.Place) {
	to := anywhereInBank
	if from.Banked() {
		to = Anywhere
	}
	attempt(tx, p, from, to, func(d *Draft, _ *world.Item) error { return d.stow(from, to) })
}

// Destroy throws away a stack, or part of one.
func Destroy(tx *world.Tx, p *world.Player, req *packet.DestroyItem) {
	attempt(tx, p, world.Place(req.At), Anywhere, func(d *Draft, it *world.Item) error {
		if it.Template.Flags&content.ItemIndestructible != 0 {
			return refuse(packet.InventoryCantDestroy)
		}
		count := it.Count
		if req.Count != 0 {
			count = min(count, uint32(req.Count))
		}
		_, err := d.Take(it.Place, count)
		return err
	})
}

// Read lets the player open an item's pages.
func Read(tx *world.Tx, p *world.Player, req *packet.ReadItem) {
	it := p.Goods.At(world.Place(req.At))
	if it == nil || it.Template.Page == 0 || it.Place.Sold() {
		Report(p, refuse(packet.InventoryItemNotFound))
	} else if result := Usable(tx, p, it.Template); result != packet.InventoryOK {
		Report(p, refuse(result, it))
	} else {
		p.Send(&packet.ItemReadable{Item: it.GUID()})
	}
}

// SetAmmo chooses what the ranged weapon fires.
func SetAmmo(tx *world.Tx, p *world.Player, req *packet.SetAmmo) {
	result := packet.InventoryOK
	switch t := tx.Content().ItemTemplates[req.Entry]; {
	case !p.Alive():
		result = packet.InventoryDead
	case req.Entry == 0:
	case p.Goods.Count(req.Entry, false) == 0:
		result = packet.InventoryItemNotFound
	case t.Worn != content.WornAmmo:
		result = packet.InventoryOnlyAmmo
	default:
		result = Usable(tx, p, t)
	}
	if result != packet.InventoryOK {
		failure := &packet.InventoryFailure{Result: result}
		if result == packet.InventoryLevelTooLow {
			failure.Level = uint32(tx.Content().ItemTemplates[req.Entry].RequiredLevel)
		}
		p.Send(failure)
		return
	}
	p.SetUint(field.PlayerAmmoID, req.Entry)
	stats.Recompute(tx, p)
}
