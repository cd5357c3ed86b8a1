package starter

import "github.com/castellan-server/castellan/core/content"

// These are the numbers of the game's own plainest items, so characters keep their things when a
// full world is imported.
const (
	itemSword, itemStaff, itemMace, itemDagger = 25, 35, 36, 2092
	itemShirt, itemTrousers, itemBoots         = 38, 39, 40
	itemJerky, itemWater, itemPouch, itemLinen = 117, 159, 4496, 2589
)

type item struct {
	id                uint32
	name              string
	class             content.ItemClass
	subclass          uint8
	display           uint32
	worn              content.InventoryType
	price, stack      uint32
	slots, durability uint8
	armor, sheath     uint8
	damage, delay     uint32
}

func (w world) addItems() {
	const consumable, tradeGoods, miscellany, common = 0, 7, 15, 1
	const weapon, armor = content.ItemWeapon, content.ItemArmor
	for _, i := range []item{
		{id: itemSword, name: "Practice Sword", class: weapon, subclass: 7, display: 1542, worn: content.WornMainHand, price: 35, durability: 20, sheath: 3, damage: 3, delay: 1900},
		{id: itemMace, name: "Practice Mace", class: weapon, subclass: 4, display: 5194, worn: content.WornMainHand, price: 38, durability: 20, sheath: 3, damage: 3, delay: 1900},
		{id: itemStaff, name: "Walking Staff", class: weapon, subclass: 10, display: 472, worn: content.WornTwoHands, price: 47, durability: 25, sheath: 2, damage: 5, delay: 2900},
		{id: itemDagger, name: "Belt Knife", class: weapon, subclass: 15, display: 6442, worn: content.WornOneHand, price: 35, durability: 16, sheath: 3, damage: 2, delay: 1600},
		{id: itemShirt, name: "Plain Shirt", class: armor, display: 9891, worn: content.WornShirt, price: 5},
		{id: itemTrousers, name: "Plain Trousers", class: armor, subclass: 1, display: 9892, worn: content.WornLegs, price: 5, durability: 25, armor: 2},
		{id: itemBoots, name: "Plain Boots", class: armor, display: 10141, worn: content.WornFeet, price: 5},
		{id: itemJerky, name: "Trail Rations", class: consumable, display: 2473, price: 5, stack: 20},
		{id: itemWater, name: "Flask of Water", class: consumable, display: 18084, price: 5, stack: 20},
		{id: itemPouch, name: "Belt Pouch", class: content.ItemContainer, display: 8271, worn: content.WornBag, price: 50, slots: 6},
		{id: content.PlainLetter, name: "Copied Letter", class: miscellany, display: 7798},
		{id: itemLinen, name: "Scrap of Linen", class: tradeGoods, display: 7383, price: 55, stack: 20},
	} {
		w.add("item_template", row{
			"entry": i.id, "name": i.name, "class": i.class, "subclass": i.subclass, "display_id": i.display, "quality": common,
			"inventory_type": i.worn, "buy_price": i.price, "sell_price": i.price / 5, "stackable": max(i.stack, 1),
			"container_slots": i.slots, "max_durability": i.durability, "armor": i.armor, "sheath": i.sheath, "item_level": 1,
			"dmg_min1": i.damage / 2, "dmg_max1": i.damage, "delay": i.delay,
		})
	}
}
