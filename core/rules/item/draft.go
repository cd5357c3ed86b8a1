// Package item owns a player's goods: where items may lie, how they move, and how the client and
// the database see them. Its functions run in the player's map, except those that take a context.
//
// Every change is made on a Draft, a copy of the goods, and happens only when the draft is applied.
// A step that fails may leave the draft half done, so it is then thrown away, and nothing has changed.
package item

import (
	"cmp"
	"errors"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// ErrTooMuchMoney means that a character would have more than world.MaxMoney.
var ErrTooMuchMoney = errors.New("that is more money than a character can hold")

// Draft is a change to one player's goods that has not happened yet.
type Draft struct {
	tx          *world.Tx
	p           *world.Player
	base, goods world.Goods
	gains       []Gain
}

// Gain is some items that a draft has added.
type Gain struct {
	Item  world.Item // the last stack that they went into
	Count uint32
}

// Edit starts a change. Apply it, or hand it to a save.Transfer, within the same job. The player
// must not be held: see world.Player.WhenFree.
func Edit(tx *world.Tx, p *world.Player) *Draft {
	return &Draft{tx: tx, p: p, base: p.Goods, goods: world.Goods{Money: p.Goods.Money, Items: slices.Clone(p.Goods.Items)}}
}

// Owner returns the player whose goods these are.
func (d *Draft) Owner() *world.Player { return d.p }

// Goods returns the goods as drafted. Items found through it may be edited in place, until the
// draft next adds or takes one.
func (d *Draft) Goods() world.Goods { return d.goods }

// Pay takes money.
func (d *Draft) Pay(copper uint64) error {
	if copper > uint64(d.goods.Money) {
		return refuse(packet.InventoryNotEnoughMoney)
	}
	d.goods.Money -= uint32(copper)
	return nil
}

// Earn adds money. None is lost to the limit: past it, Earn refuses.
func (d *Draft) Earn(copper uint64) error {
	if copper > world.MaxMoney-uint64(min(d.goods.Money, world.MaxMoney)) {
		return ErrTooMuchMoney
	}
	d.goods.Money += uint32(copper)
	return nil
}

// New makes a stack, of any size, that nobody holds yet.
func New(tx *world.Tx, template *content.Item, count uint32) world.Item {
	it := world.Item{
		ID: tx.World().NewItemID(), Template: template, Count: count,
		Durability: template.MaxDurability, Duration: template.Duration,
	}
	for i, spell := range template.Spells {
		it.Charges[i] = int32(spell.Charges)
	}
	if chances := tx.Content().PropertyChances[template.RandomProperty]; len(chances) > 0 {
		setProperty(tx, &it, world.Pick(tx, chances, func(c content.PropertyChance) float64 { return float64(c.Chance) }).Property)
	}
	return it
}

// Restore makes a whole stack from a note of its kind, count and random property.
func Restore(tx *world.Tx, note world.Item) world.Item {
	it := New(tx, note.Template, note.Count)
	setProperty(tx, &it, uint32(note.RandomProperty))
	return it
}

func setProperty(tx *world.Tx, it *world.Item, property uint32) {
	const firstPropertySlot = 3
	it.RandomProperty = int16(property)
	for i, enchantment := range tx.Content().RandomProperties[property] {
		it.Enchantments[firstPropertySlot+i].ID = enchantment
	}
}

// Create adds new items to the bags, in as many stacks as they need.
func (d *Draft) Create(template *content.Item, count uint32) error {
	return d.CreateAt(template, count, Anywhere)
}

// CreateAt is Create with a preferred place for the first stack.
func (d *Draft) CreateAt(template *content.Item, count uint32, at world.Place) error {
	earlier, total := len(d.gains), count
	for count > 0 {
		stack := min(count, template.MaxStack)
		if err := d.AddAt(New(d.tx, template, stack), at); err != nil {
			return err
		}
		count, at = count-stack, Anywhere
	}
	if len(d.gains) > earlier {
		d.gains = append(d.gains[:earlier], Gain{d.gains[len(d.gains)-1].Item, total})
	}
	return nil
}

// Add puts a stack that comes from elsewhere into the bags, topping up others of its kind first.
func (d *Draft) Add(it world.Item) error { return d.AddAt(it, Anywhere) }

// AddAt is Add with a preferred place, or only a bag if its Slot is AnySlot.
func (d *Draft) AddAt(it world.Item, at world.Place) error {
	if most := it.Template.MaxOwned; most > 0 && d.goods.Count(it.Template.ID, true)+it.Count > most {
		return refuse(packet.InventoryTooManyOwned)
	}
	if bonding := it.Template.Bonding; bonding == content.BindsOnPickup || bonding == content.BindsAsQuestItem {
		it.Flags |= world.ItemBound
	}
	last, err := d.put(it, at)
	if err == nil {
		d.gains = append(d.gains, Gain{last, it.Count})
	}
	return err
}

// Take removes count items from the stack in a place and returns them. The whole stack keeps its identity.
func (d *Draft) Take(from world.Place, count uint32) (world.Item, error) {
	it := d.goods.At(from)
	switch {
	case it == nil:
		return world.Item{}, refuse(packet.InventoryItemNotFound)
	case count == 0 || count > it.Count:
		return world.Item{}, refuse(packet.InventorySplitTooMany, it)
	case from.HoldsBag() && len(d.contents(from.Slot)) > 0:
		return world.Item{}, refuse(packet.InventoryBagNotEmpty, it)
	}
	taken := *it
	if it.Count -= count; it.Count > 0 {
		taken.ID, taken.Count = d.tx.World().NewItemID(), count
	}
	d.dropEmptyStacks()
	return taken, nil
}

func (d *Draft) dropEmptyStacks() {
	d.goods.Items = slices.DeleteFunc(d.goods.Items, func(it world.Item) bool { return it.Count == 0 })
}

// Consume destroys items of a kind wherever they lie: in the bags first, then what is worn, and then,
// if asked, in the bank.
func (d *Draft) Consume(entry, count uint32, withBank bool) error {
	stacks := slices.DeleteFunc(slices.Clone(d.goods.Items), func(it world.Item) bool {
		return it.Template.ID != entry || it.Place.Sold() || it.Place.Banked() && !withBank
	})
	reluctance := func(it world.Item) int {
		return slices.Index([]bool{it.Place.Carried(), !it.Place.Banked(), true}, true)
	}
	slices.SortStableFunc(stacks, func(a, b world.Item) int { return cmp.Compare(reluctance(a), reluctance(b)) })
	for _, it := range stacks {
		if count == 0 {
			break
		}
		taken, err := d.Take(it.Place, min(count, it.Count))
		if err != nil {
			return err
		}
		count -= taken.Count
	}
	if count > 0 {
		return refuse(packet.InventoryItemNotFound)
	}
	return nil
}

// Shelve puts a stack that was taken into an empty place as it is, with no checks. Vendors use it for buyback.
func (d *Draft) Shelve(it world.Item, at world.Place) {
	it.Place = at
	d.goods.Items = append(d.goods.Items, it)
}

// Source says how a player came by items, which decides the client's wording.
type Source uint8

// The sources.
const (
	Looted Source = iota
	Received
	Made
	Awarded // for a quest, which has its own line of chat
)

// Announce tells the client of the items that an applied draft added.
func (d *Draft) Announce(source Source) {
	for _, gain := range d.gains {
		it := gain.Item
		news := &packet.ItemPushed{
			Player: d.p.GUID, InChat: 1, Bag: it.Place.Bag, Slot: int32(it.Place.Slot),
			Entry: it.Template.ID, RandomProperty: int32(it.RandomProperty), Count: gain.Count,
		}
		if it.Count != gain.Count {
			news.Slot = -1
		}
		switch source {
		case Received:
			news.Received = 1
		case Awarded:
			news.Received, news.InChat = 1, 0
		case Made:
			news.Created = 1
		case Looted:
			for _, member := range d.tx.Present(d.p.Party) {
				if member != d.p {
					member.Send(news)
				}
			}
		}
		d.p.Send(news)
	}
}

// Tradable reports whether an item may pass to another character.
func Tradable(catalog *content.Catalog, it *world.Item) bool {
	bindsIt := func(e world.Enchantment) bool {
		known := catalog.Enchantments[e.ID]
		return known != nil && known.Binds
	}
	return it.Flags&world.ItemBound == 0 && !it.LootRolled && !it.Place.HoldsBag() && !it.Place.Sold() &&
		!slices.ContainsFunc(it.Enchantments[:], bindsIt)
}
