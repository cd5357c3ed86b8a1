package realmtest

import (
	"errors"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

// Stack is one that a client believes its character has.
type Stack struct {
	GUID         packet.GUID
	At           packet.ItemSlot
	Entry, Count uint32
}

// Stacks returns what a client finds by following its character's slots, and those of its bags.
func Stacks(c *client.Client) (stacks []Stack) {
	add := func(holder client.Object, slots field.Index, at packet.ItemSlot) client.Object {
		guid := holder.GUIDAt(slots + 2*field.Index(at.Slot))
		it, _ := c.Object(guid)
		if guid != 0 {
			stacks = append(stacks, Stack{guid, at, it.Entry(), it.Uint32(field.ItemStackCount)})
		}
		return it
	}
	self := c.Self()
	for slot := range world.SlotsEnd {
		if it := add(self, field.PlayerInventorySlots, packet.ItemSlot{Bag: world.OnPerson, Slot: slot}); it.Type == field.TypeContainer {
			for inside := range uint8(it.Uint32(field.ContainerSlotCount)) {
				add(it, field.ContainerSlots, packet.ItemSlot{Bag: slot, Slot: inside})
			}
		}
	}
	return stacks
}

// StackOf returns the last stack of a kind that the character has. There must be one.
func (p *Player) StackOf(entry uint32) (found Stack) {
	p.Realm.T.Helper()
	p.Do()
	for _, stack := range Stacks(p.Client) {
		if stack.Entry == entry {
			found = stack
		}
	}
	if found.GUID == 0 {
		p.Realm.T.Fatalf("%s has no item %d", p.Name, entry)
	}
	return found
}

// ExpectOwns demands that the client shows exactly so much money, and so many of an item.
func (p *Player) ExpectOwns(copper, entry, count uint32) {
	p.Realm.T.Helper()
	p.Do()
	var owned uint32
	for _, stack := range Stacks(p.Client) {
		if stack.Entry == entry {
			owned += stack.Count
		}
	}
	if money := p.Self().Uint32(field.PlayerCoinage); money != copper || owned != count {
		p.Realm.T.Errorf("%s has %d copper and %d of item %d, not %d and %d", p.Name, money, owned, entry, copper, count)
	}
}

// Endow gives the character money and, unless count is zero, items, with no command and no message.
func (p *Player) Endow(copper, entry, count uint32) {
	p.Realm.T.Helper()
	var err error
	p.Stage(func(tx *world.Tx, player *world.Player) {
		d := item.Edit(tx, player)
		err = errors.Join(d.Earn(uint64(copper)), d.Create(tx.Content().ItemTemplates[entry], count))
		d.Apply(tx)
	})
	p.Realm.Must(err)
}
