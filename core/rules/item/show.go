package item

import (
	"math"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/stats"
	"github.com/castellan-server/castellan/core/world"
)

// Changed is emitted when a player's goods have changed.
type Changed struct {
	Tx     *world.Tx
	Player *world.Player
	Before world.Goods
}

// Apply makes the draft the player's goods, and tells the clients.
func (d *Draft) Apply(tx *world.Tx) {
	p := d.p
	if p.Held() {
		panic("item: a draft was applied while a transfer of the same goods was being stored")
	}
	p.Goods = d.goods
	if p.InWorld() {
		tellOwner(p, d.base)
	}
	Show(p)
	stats.Recompute(tx, p)
	event.Emit(tx.Bus(), Changed{tx, p, d.base})
}

// Show sets the player's own fields from its goods: money, its slots, and the gear that others see.
func Show(p *world.Player) {
	p.SetUint(field.PlayerCoinage, p.Goods.Money)
	var own [world.SlotsEnd]*world.Item
	for i := range p.Goods.Items {
		if it := &p.Goods.Items[i]; it.Place.Bag == world.OnPerson {
			own[it.Place.Slot] = it
		}
	}
	for slot, it := range own {
		var (
			guid    packet.GUID
			visible [field.VisibleItemStride]uint32
		)
		if it != nil {
			guid = it.GUID()
			visible[field.VisibleItemCreator], visible[field.VisibleItemEntry] = it.Creator, it.Template.ID
			visible[field.VisibleItemEntry+1], visible[field.VisibleItemEntry+2] = it.Enchantments[0].ID, it.Enchantments[1].ID
			visible[field.VisibleItemProperties] = uint32(uint16(it.RandomProperty))
		}
		p.SetGUID(field.PlayerInventorySlots+2*field.Index(slot), guid)
		if world.Own(uint8(slot)).Worn() {
			for i, value := range visible {
				p.SetUint(field.PlayerVisibleItems+field.Index(slot*field.VisibleItemStride+i), value)
			}
		}
	}
}

// Blocks returns what creates all of a player's items on its client.
func Blocks(p *world.Player) []packet.Block {
	blocks := make([]packet.Block, len(p.Goods.Items))
	for i := range blocks {
		blocks[i] = block(&p.Goods.Items[i], fieldsOf(p, p.Goods, &p.Goods.Items[i]), nil)
	}
	return blocks
}

// tellOwner creates, destroys and updates items on the owner's client, in that order.
func tellOwner(p *world.Player, before world.Goods) {
	old := make(map[uint32]*world.Item, len(before.Items))
	for i := range before.Items {
		old[before.Items[i].ID] = &before.Items[i]
	}
	var changes []packet.Block
	for i := range p.Goods.Items {
		it := &p.Goods.Items[i]
		now, was := fieldsOf(p, p.Goods, it), old[it.ID]
		if delete(old, it.ID); was == nil {
			created := block(it, now, nil)
			p.Update(&created)
		} else if then := fieldsOf(p, before, was); *then != *now {
			changes = append(changes, block(it, now, then))
		}
	}
	for _, it := range before.Items {
		if old[it.ID] != nil {
			p.Send(&packet.DestroyObject{GUID: it.GUID()})
		}
	}
	for i := range changes {
		p.Update(&changes[i])
	}
}

type fields [field.ContainerEnd]uint32

func (f *fields) setGUID(i field.Index, guid packet.GUID) {
	f[i], f[i+1] = uint32(guid), uint32(guid>>32)
}

func typeOf(it *world.Item) field.Type {
	if it.Template.IsBag() {
		return field.TypeContainer
	}
	return field.TypeItem
}

func fieldsOf(p *world.Player, goods world.Goods, it *world.Item) *fields {
	f := &fields{
		field.ObjectType: typeOf(it).Mask(), field.ObjectEntry: it.Template.ID, field.ObjectScale: math.Float32bits(1),
		field.ItemCreator: it.Creator, field.ItemGiftCreator: it.GiftCreator, field.ItemStackCount: it.Count,
		field.ItemDuration: it.Duration, field.ItemFlags: it.Flags, field.ItemRandomProperty: uint32(it.RandomProperty),
		field.ItemTextID: it.Text, field.ItemDurability: it.Durability, field.ItemMaxDurability: it.Template.MaxDurability,
	}
	f.setGUID(field.ObjectGUID, it.GUID())
	f.setGUID(field.ItemOwner, p.GUID)
	f.setGUID(field.ItemContained, p.GUID)
	if it.Place.Bag != world.OnPerson {
		f.setGUID(field.ItemContained, guidAt(goods, world.Own(it.Place.Bag)))
	}
	for i, charges := range it.Charges {
		f[field.ItemSpellCharges+field.Index(i)] = uint32(charges)
	}
	enchantments := flatten(it.Enchantments)
	copy(f[field.ItemEnchantments:], enchantments[:])
	if it.Template.IsBag() {
		f[field.ContainerSlotCount] = uint32(it.Template.Slots)
		for _, inside := range goods.Items {
			if it.Place.HoldsBag() && inside.Place.Bag == it.Place.Slot {
				f.setGUID(field.ContainerSlots+2*field.Index(inside.Place.Slot), inside.GUID())
			}
		}
	}
	return f
}

func flatten(enchantments [7]world.Enchantment) (words [21]uint32) {
	for i, e := range enchantments {
		words[3*i], words[3*i+1], words[3*i+2] = e.ID, e.Duration, e.Charges
	}
	return words
}

// block creates an item or, given its earlier fields, changes those that differ.
func block(it *world.Item, now, then *fields) packet.Block {
	b := packet.Block{Type: packet.BlockValues, GUID: it.GUID()}
	if then == nil {
		b.Type, b.ObjectType, b.Movement.Flags, then = packet.BlockCreate, typeOf(it), packet.UpdateForItem, new(fields)
	}
	b.Values.Reset(typeOf(it))
	for i, value := range now {
		if value != then[i] {
			b.Values.Set(field.Index(i), value)
		}
	}
	return b
}
