package item

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// slotsFor holds the slots that each kind of item is worn in, the usual one first.
var slotsFor = map[content.InventoryType][]uint8{
	content.WornHead: {world.SlotHead}, content.WornNeck: {world.SlotNeck}, content.WornShoulders: {world.SlotShoulders},
	content.WornShirt: {world.SlotShirt}, content.WornChest: {world.SlotChest}, content.WornRobe: {world.SlotChest},
	content.WornWaist: {world.SlotWaist}, content.WornLegs: {world.SlotLegs}, content.WornFeet: {world.SlotFeet},
	content.WornWrists: {world.SlotWrists}, content.WornHands: {world.SlotHands}, content.WornCloak: {world.SlotBack},
	content.WornTabard: {world.SlotTabard},
	content.WornFinger: {world.SlotFinger1, world.SlotFinger2}, content.WornTrinket: {world.SlotTrinket1, world.SlotTrinket2},
	content.WornOneHand: {world.SlotMainHand, world.SlotOffHand}, content.WornTwoHands: {world.SlotMainHand},
	content.WornMainHand: {world.SlotMainHand}, content.WornOffHand: {world.SlotOffHand},
	content.WornShield: {world.SlotOffHand}, content.WornHeld: {world.SlotOffHand},
	content.WornBow: {world.SlotRanged}, content.WornGun: {world.SlotRanged}, content.WornThrown: {world.SlotRanged},
	content.WornRelic: {world.SlotRanged},
	content.WornBag:   {world.SlotsBags, world.SlotsBags + 1, world.SlotsBags + 2, world.SlotsBags + 3},
}

// relicClasses holds the class that each subclass of relic is for.
var relicClasses = map[uint8]content.Class{0: content.Warlock, 7: content.Paladin, 8: content.Druid, 9: content.Shaman}

// Usable returns why a player can't wear or use a kind of item, or packet.InventoryOK.
func Usable(tx *world.Tx, p *world.Player, t *content.Item) packet.InventoryResult {
	proficiency := t.Skill()
	if proficiency == content.SkillUnarmed {
		proficiency = content.SkillFistWeapons
	}
	switch {
	case !p.Class.In(t.Classes) || !p.Race.In(t.Races) || t.Worn == content.WornRelic && relicClasses[t.Subclass] != p.Class:
		return packet.InventoryNeverUsable
	case t.RequiredSkill != 0 && p.Skill(t.RequiredSkill).Value == 0, t.RequiredSpell != 0 && !p.Knows(t.RequiredSpell):
		return packet.InventoryNoProficiency
	case t.RequiredSkill != 0 && p.Skill(t.RequiredSkill).Value < t.RequiredSkillValue:
		return packet.InventorySkillTooLow
	case p.Byte(world.ByteHighestRank) < t.RequiredHonorRank:
		return packet.InventoryRankTooLow
	case p.Level() < t.RequiredLevel:
		return packet.InventoryLevelTooLow
	case proficiency != 0 && p.Skill(proficiency).Value == 0:
		return packet.InventoryNoProficiency
	case t.RequiredFaction != 0 && reputation.RankWith(tx, p, t.RequiredFaction) < reputation.Rank(t.RequiredRank):
		return packet.InventoryReputationTooLow
	}
	return packet.InventoryOK
}

// checkChange says why an item can't be put on or taken off just now, if that is so.
func (d *Draft) checkChange(it *world.Item) error {
	t := it.Template
	quick := t.Class == content.ItemWeapon || t.Class == content.ItemProjectile ||
		t.Worn == content.WornShield || t.Worn == content.WornHeld || t.Worn == content.WornRelic
	switch {
	case !d.p.Alive():
		return refuse(packet.InventoryDead, it)
	case d.p.Has(field.UnitFlags, world.UnitStunned):
		return refuse(packet.InventoryStunned, it)
	case d.p.InCombat() && !quick:
		return refuse(packet.InventoryInCombat, it)
	}
	return nil
}

// checkWorn is check for the equipment and bag slots.
func (d *Draft) checkWorn(it *world.Item) error {
	result := d.fitsSlot(it)
	if result == packet.InventoryOK {
		result = Usable(d.tx, d.p, it.Template)
	}
	if result == packet.InventoryOK {
		result = d.clashes(it)
	}
	if result != packet.InventoryOK {
		return refuse(result, it)
	}
	if it.Template.Bonding == content.BindsOnEquip {
		it.Flags |= world.ItemBound
	}
	return d.checkChange(it)
}

func (d *Draft) fitsSlot(it *world.Item) packet.InventoryResult {
	slot, t := it.Place.Slot, it.Template
	switch {
	case it.Place.Banked() && !t.IsBag():
		return packet.InventoryWrongSlot
	case it.Place.Banked() && slot-world.SlotsBankBags >= d.p.Byte(world.ByteBankBagSlots):
		return packet.InventoryBankSlotNotBought
	case !it.Place.Banked() && !slices.Contains(slotsFor[t.Worn], slot):
		return packet.InventoryCantEquip
	case slot == world.SlotOffHand && t.Class == content.ItemWeapon && !d.p.Aptitudes.DualWield:
		return packet.InventoryCantDualWield
	case slot == world.SlotOffHand && d.bothHandsBusy():
		return packet.InventoryTwoHandedInUse
	}
	return packet.InventoryOK
}

// clashes finds what else is worn that rules the item out.
func (d *Draft) clashes(it *world.Item) packet.InventoryResult {
	const ammoPouch = 3
	for _, other := range d.goods.Items {
		inUse := other.Place.Worn() || other.Place.HoldsBag()
		switch t := other.Template; {
		case other.ID == it.ID || !inUse || other.Place.Banked() || it.Place.Banked():
		case t.ID == it.Template.ID && t.Flags&content.ItemUniqueEquipped != 0:
			return packet.InventoryCantEquip
		case t.Class == content.ItemQuiver && it.Template.Class == content.ItemQuiver && t.Subclass == ammoPouch:
			return packet.InventoryOnlyOneAmmoPouch
		case t.Class == content.ItemQuiver && it.Template.Class == content.ItemQuiver:
			return packet.InventoryOnlyOneQuiver
		}
	}
	return packet.InventoryOK
}

func (d *Draft) bothHandsBusy() bool {
	weapon := d.goods.At(world.Own(world.SlotMainHand))
	return weapon != nil && weapon.Template.Worn == content.WornTwoHands
}

// freeOffHand stows what the off hand holds if a weapon now needs both.
func (d *Draft) freeOffHand() error {
	held := d.goods.At(world.Own(world.SlotOffHand))
	if held == nil || !d.bothHandsBusy() {
		return nil
	}
	return d.stow(held.Place, Anywhere)
}

// slotFor picks the slot that an item would be worn in: a free one if there is one, else the usual one.
func (d *Draft) slotFor(t *content.Item) (at world.Place, free bool, err error) {
	slots := slotsFor[t.Worn]
	if len(slots) == 0 {
		return at, false, refuse(packet.InventoryCantEquip)
	}
	if t.Worn == content.WornOneHand && (!d.p.Aptitudes.DualWield || d.bothHandsBusy()) {
		slots = slots[:1]
	}
	for _, slot := range slots {
		if d.goods.At(world.Own(slot)) == nil {
			return world.Own(slot), true, nil
		}
	}
	return world.Own(slots[0]), false, nil
}

// Outfit gives a new character the things that its race and class begin with, and dresses it.
func Outfit(tx *world.Tx, p *world.Player) {
	for _, given := range tx.Content().Starts[p.Breed()].Items {
		t := tx.Content().ItemTemplates[given.Item]
		d := Edit(tx, p)
		at, free, _ := d.slotFor(t)
		if !free || given.Count > t.MaxStack || d.AddAt(New(tx, t, given.Count), at) != nil {
			if d = Edit(tx, p); d.Create(t, given.Count) != nil {
				tx.Log().Warnf("playercreateinfo_item: a %s %s has no room for item %d", p.Race, p.Class, t.ID)
				continue
			}
		}
		if t.Worn == content.WornAmmo {
			p.SetUint(field.PlayerAmmoID, t.ID)
		}
		d.Apply(tx)
	}
}
