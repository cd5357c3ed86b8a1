package e2e

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// shownAt returns the item that the client has in a slot, by following the fields as it would.
func shownAt(p *realmtest.Player, at packet.ItemSlot) client.Object {
	guid := p.Self().GUIDAt(field.PlayerInventorySlots + 2*field.Index(at.Slot))
	if at.Bag != world.OnPerson {
		guid = shownAt(p, own(at.Bag)).GUIDAt(field.ContainerSlots + 2*field.Index(at.Slot))
	}
	shown, _ := p.Object(guid)
	return shown
}

func own(slot uint8) packet.ItemSlot { return packet.ItemSlot(world.Own(slot)) }

func expectAt(p *realmtest.Player, at packet.ItemSlot, entry, count uint32) {
	p.Realm.T.Helper()
	if it := shownAt(p, at); it.Entry() != entry || it.Uint32(field.ItemStackCount) != count {
		p.Realm.T.Errorf("%v holds %d of item %d, not %d of %d", at, it.Uint32(field.ItemStackCount), it.Entry(), count, entry)
	}
}

// give has the staff add one stack, and returns where it went.
func give(p *realmtest.Player, entry, count uint32) packet.ItemSlot {
	p.Realm.T.Helper()
	p.Drain()
	p.Realm.Run(fmt.Sprintf("on %s additem %d %d", p.Name, entry, count))
	pushed := realmtest.Expect[*packet.ItemPushed](p)
	p.Do()
	return packet.ItemSlot{Bag: pushed.Bag, Slot: uint8(pushed.Slot)}
}

// expectRefused sends a request that must get an error and change nothing.
func expectRefused(p *realmtest.Player, request packet.Packet, want packet.InventoryResult) {
	p.Realm.T.Helper()
	before := p.Realm.Try("character inventory " + p.Name).Data
	failures := realmtest.Ask[*packet.InventoryFailure](p, request)
	if after := p.Realm.Try("character inventory " + p.Name).Data; len(failures) != 1 || failures[0].Result != want || !reflect.DeepEqual(before, after) {
		p.Realm.T.Errorf("%T%+v: got %+v, want result %d and no change", request, request, failures, want)
	}
}

const (
	linenCloth, brownPouch = 2589, 4496
	firstBag, firstKey     = world.SlotsBags, world.SlotsKeyring
)

func TestStacksAndBags(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		bob := realm.Player("Bob")
		linen, pouch, spare := give(bob, linenCloth, 18), give(bob, brownPouch, 1), give(bob, brownPouch, 1)
		inBag := packet.ItemSlot{Bag: firstBag, Slot: 5}
		bob.Do(&packet.AutoEquip{From: pouch}, &packet.SplitItem{From: linen, To: inBag, Count: 15})
		expectAt(bob, inBag, linenCloth, 15)
		give(bob, linenCloth, 10) // tops up the stack of 3
		bob.Do(&packet.SwapItems{From: linen, To: inBag})
		expectAt(bob, inBag, linenCloth, 20)
		expectAt(bob, linen, linenCloth, 8)

		for request, want := range map[packet.Packet]packet.InventoryResult{
			&packet.SwapOwnSlots{From: 38, To: 37}:                                           packet.InventoryItemNotFound,
			&packet.SwapOwnSlots{From: linen.Slot, To: world.SlotHead}:                       packet.InventoryCantEquip,
			&packet.SwapOwnSlots{From: linen.Slot, To: world.SlotMainHand}:                   packet.InventoryCantEquip,
			&packet.SwapOwnSlots{From: linen.Slot, To: firstKey}:                             packet.InventoryWrongBag,
			&packet.SwapOwnSlots{From: linen.Slot, To: world.SlotsBuyback}:                   packet.InventoryWrongSlot,
			&packet.SwapOwnSlots{From: linen.Slot, To: 200}:                                  packet.InventoryWrongSlot,
			&packet.SwapOwnSlots{From: linen.Slot, To: world.SlotsBank}:                      packet.InventoryTooFarFromBank,
			&packet.BankItem{From: linen}:                                                    packet.InventoryTooFarFromBank,
			&packet.SwapOwnSlots{From: firstBag, To: 38}:                                     packet.InventoryBagNotEmpty,
			&packet.DestroyItem{At: own(firstBag)}:                                           packet.InventoryBagNotEmpty,
			&packet.SwapItems{From: own(firstBag), To: packet.ItemSlot{Bag: firstBag}}:       packet.InventoryNonEmptyBagInBag,
			&packet.SwapItems{From: linen, To: packet.ItemSlot{Bag: firstBag, Slot: 6}}:      packet.InventoryWrongSlot,
			&packet.SwapItems{From: linen, To: packet.ItemSlot{Bag: firstBag + 1}}:           packet.InventoryWrongSlot,
			&packet.SwapItems{From: linen, To: packet.ItemSlot{Bag: spare.Slot}}:             packet.InventoryWrongSlot,
			&packet.SplitItem{From: linen, To: own(38), Count: 8}:                            packet.InventoryCantSplit,
			&packet.SplitItem{From: linen, To: own(38), Count: 9}:                            packet.InventorySplitTooMany,
			&packet.SplitItem{From: linen, To: own(38)}:                                      packet.InventorySplitTooMany,
			&packet.SplitItem{From: linen, To: spare, Count: 1}:                              packet.InventoryCantStack,
			&packet.SplitItem{From: linen, To: packet.ItemSlot{Bag: 1, Slot: 255}, Count: 1}: packet.InventoryTooFarFromBank,
			&packet.SetAmmo{Entry: linenCloth}:                                               packet.InventoryOnlyAmmo,
		} {
			expectRefused(bob, request, want)
		}

		// A new bag takes over the contents of the one that it replaces, and a moved bag takes them along.
		replacement := shownAt(bob, spare).GUID
		bob.Do(&packet.SwapOwnSlots{From: spare.Slot, To: firstBag}, &packet.SwapOwnSlots{From: firstBag, To: firstBag + 2}, &packet.DestroyItem{At: linen, Count: 3})
		for range 2 {
			expectAt(bob, packet.ItemSlot{Bag: firstBag + 2}, linenCloth, 20)
			expectAt(bob, linen, linenCloth, 5)
			if container := shownAt(bob, packet.ItemSlot{Bag: firstBag + 2}).GUIDAt(field.ItemContained); container != replacement {
				t.Errorf("the linen is in %v, not %v", container, replacement)
			}
			realm.Restart()
			bob = realm.Player("Bob")
		}
	})
}

func TestItemCommandsAreAllOrNothing(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		bob := realm.Player("Bob")
		for _, online := range []bool{true, false} {
			if !online {
				bob.Quit()
			}
			answers(realm, `on Bob additem "scrap of linen" 45`, "Gave 45 x Scrap of Linen", "on Bob modify money 12345", "1g 23s 45c",
				"list item 2589 2", "Listed 2 of 3 stacks", "character inventory Bob", "equipped 255/15: 1 x Practice Sword")
			fails(realm, "on Bob additem 2589 300", command.Conflict, "bags are full")
			fails(realm, "deleteitem 2589 46 Bob", command.Conflict, "doesn't have that many")
			fails(realm, "on Bob modify money 2147483640", command.Conflict, "more money")
			fails(realm, "on Bob additem 999999", command.NotFound, "999999")
			fails(realm, "on Bob additemset 5", command.NotFound, "set 5")
			if stored := realmtest.Stored[int](realm, store.Characters, `SELECT SUM(count) FROM item_instance WHERE item_id = 2589`); stored != 45 {
				t.Errorf("%d linen are stored", stored)
			}
			answers(realm, "character hasitem 2589 Bob", "Bob has 45 x", "deleteitem 2589 40 Bob", "Took 40", "on Bob additem 2589 -5", "Took 5",
				"on Bob modify money -99999", "by -12345 copper, to 0g 0s 0c")
		}
		realm.Exec(store.Characters, `UPDATE item_instance SET durability = 0`)
		bob = realm.Player("Bob")
		broken := bob.Self().Float32(field.UnitMaxDamage)
		answers(realm, "repairitems Bob", "Mended 2 items")
		if bob.Do(); bob.Self().Float32(field.UnitMaxDamage) <= broken || shownAt(bob, own(world.SlotMainHand)).Uint32(field.ItemDurability) != 20 {
			t.Error("a mended sword should hit harder than a broken one")
		}
	})
}

// TestRealItems needs the game's own items, spells and factions.
func TestRealItems(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld())
	realm.Subtest("the recorded scene", playItemScene)
	realm.Subtest("wearing", tryWearing)
	realm.Subtest("special bags and ammunition", trySpecialBags)
	realm.Subtest("growth", tryGrowth)
}

func playItemScene(realm *realmtest.Realm) {
	t := realm.T
	carl := realm.Player("Carl", realmtest.Staff(account.Administrator))
	realm.Run("on Carl additem 25 3") // the recorded character has used three more slots
	recorded := realmtest.Recorded(t, "items").From("CMSG_SET_SELECTION").Before("CMSG_USE_ITEM")
	recorded = recorded[:len(recorded)-3] // TestSpellScenes plays it to the end
	carl.Do()
	start := len(realm.Scene())
	for _, line := range recorded[1:] {
		if line.Direction == "client" {
			carl.Do(realmtest.Decode(t, line))
		}
	}
	ours := realm.Scene()[start:]
	realmtest.ExpectSame(t, ours.Before("CMSG_AUTOSTORE_BAG_ITEM"), recorded.Before("CMSG_AUTOSTORE_BAG_ITEM"), "Carl", "SMSG_MESSAGECHAT")
	// Before it merges a stack away, VMaNGOS creates both stacks anew.
	realmtest.ExpectSame(t, ours.From("SMSG_INVENTORY_CHANGE_FAILURE"), recorded.From("SMSG_INVENTORY_CHANGE_FAILURE"), "Carl", "SMSG_MESSAGECHAT", "SMSG_UPDATE_OBJECT")
	if failure := realmtest.Expect[*packet.InventoryFailure](carl); failure.Result != packet.InventoryLevelTooLow || failure.Level != 58 {
		t.Errorf("got %+v", failure)
	}
	expectAt(carl, own(31), linenCloth, 8)
	expectAt(carl, own(world.SlotMainHand), 2131, 1)
	carl.Quit()
}

func tryWearing(realm *realmtest.Realm) {
	const shield, robe, wand, dagger, helmOfValor, cloakWithSuffix, hearthstone, letter = 2362, 16688, 11287, 2092, 16731, 10159, 6948, 9542
	t := realm.T
	erik, fay := realm.Player("Erik"), realm.Player("Fay", realmtest.As(content.Human, content.Paladin))
	expectRefused(erik, &packet.AutoEquip{From: give(erik, robe, 1)}, packet.InventoryLevelTooLow)
	realm.Run("character level Erik 60")
	expectRefused(erik, &packet.AutoEquip{From: give(erik, wand, 1)}, packet.InventoryNoProficiency)
	expectRefused(erik, &packet.AutoEquip{From: give(erik, helmOfValor, 1)}, packet.InventoryNoProficiency) // plate must be trained
	expectRefused(erik, &packet.SwapOwnSlots{From: give(erik, 25, 1).Slot, To: world.SlotOffHand}, packet.InventoryCantEquip)
	expectRefused(erik, &packet.SwapOwnSlots{From: give(erik, dagger, 1).Slot, To: world.SlotOffHand}, packet.InventoryCantDualWield)
	fails(realm, fmt.Sprint("on Erik additem ", hearthstone), command.Conflict, "can't own that many")

	// The robe has 9 stamina and 31 intellect, and binds when it is picked up.
	before := erik.Self()
	erik.Do(&packet.AutoEquip{From: own(25)})
	fay.Do()
	seen, _ := fay.Object(erik.GUID)
	if gained := erik.Self().Uint32(field.UnitMaxHealth) - before.Uint32(field.UnitMaxHealth); gained != 90 ||
		seen.Uint32(field.PlayerVisibleItems+field.Index(world.SlotChest)*field.VisibleItemStride+field.VisibleItemEntry) != robe {
		t.Errorf("the robe gave %d health, or Fay doesn't see it", gained)
	}

	cloak := give(erik, cloakWithSuffix, 1)
	loose := shownAt(erik, cloak)
	erik.Do(&packet.AutoEquip{From: cloak})
	if worn := shownAt(erik, own(world.SlotBack)); loose.Uint32(field.ItemFlags) != 0 || worn.Uint32(field.ItemFlags) != world.ItemBound ||
		worn.Uint32(field.ItemRandomProperty) == 0 || worn.Uint32(field.ItemEnchantments+9) == 0 {
		t.Errorf("a cloak with a random suffix, which binds when worn, is %+v", worn)
	}

	// A two-handed mace pushes the shield into the bags, and keeps it there.
	realm.Run(fmt.Sprint("on Fay additem ", shield))
	fay.Do(&packet.SwapOwnSlots{From: world.SlotMainHand, To: 38}, &packet.AutoEquip{From: own(26)})
	expectAt(fay, own(world.SlotOffHand), shield, 1)
	fay.Do(&packet.AutoEquip{From: own(38)})
	expectAt(fay, own(26), shield, 1)
	expectRefused(fay, &packet.AutoEquip{From: own(26)}, packet.InventoryTwoHandedInUse)

	if readable := realmtest.Ask[*packet.ItemReadable](erik, &packet.ReadItem{At: give(erik, letter, 1)}); len(readable) != 1 {
		t.Error("a letter can't be read")
	}
	described, err := erik.QueryItem(realm.Context(), letter)
	realm.Must(err)
	if page := realmtest.Ask[*packet.PageTextResponse](erik, &packet.PageTextQuery{Page: described.Item.PageText}); len(page[0].Text) < 100 {
		t.Errorf("its page is %+v", page[0])
	}
	answers(realm, "on Fay additemset 189", "Helm of Valor")
	erik.Quit()
	fay.Quit()
}

func trySpecialBags(realm *realmtest.Realm) {
	const lightShot, arrow, quiver, workshopKey = 2516, 2512, 2101, 6893
	t := realm.T
	dara := realm.Player("Dara", realmtest.As(content.Dwarf, content.Hunter))
	expectAt(dara, packet.ItemSlot{Bag: firstBag}, lightShot, 200)
	if at := give(dara, lightShot, 50); at.Bag != firstBag {
		t.Errorf("shot went to %v, not to the pouch", at)
	}
	arrows := give(dara, arrow, 50)
	expectRefused(dara, &packet.SwapItems{From: arrows, To: packet.ItemSlot{Bag: firstBag, Slot: 4}}, packet.InventoryWrongBag)
	expectRefused(dara, &packet.AutoEquip{From: give(dara, quiver, 1)}, packet.InventoryOnlyOneAmmoPouch)
	if at := give(dara, workshopKey, 1); at != own(firstKey) {
		t.Errorf("a key went to %v", at)
	}
	withShot := dara.Self().Float32(field.UnitMinRangedDamage)
	if dara.Do(&packet.SetAmmo{Entry: arrow}); dara.Self().Float32(field.UnitMinRangedDamage) >= withShot || dara.Self().Uint32(field.PlayerAmmoID) != arrow {
		t.Error("arrows should add nothing to a gun")
	}

	// With the bank open, things cross the counter, but a bank bag needs a slot that was paid for.
	dara.Stage(func(_ *world.Tx, p *world.Player) { p.Banker = p.GUID })
	dara.Do(&packet.BankItem{From: arrows})
	expectAt(dara, own(world.SlotsBank), arrow, 50)
	expectRefused(dara, &packet.SwapOwnSlots{From: give(dara, brownPouch, 1).Slot, To: world.SlotsBankBags}, packet.InventoryBankSlotNotBought)
	dara.Stage(func(tx *world.Tx, p *world.Player) {
		if !item.BankOpen(tx, p) || p.Goods.Count(arrow, false) != 0 || p.Goods.Count(arrow, true) != 50 {
			t.Error("banked arrows are owned, but not at hand")
		}
	})
	dara.Quit()
}

func tryGrowth(realm *realmtest.Realm) {
	const stormwind, alliance, stormwindSlot, ironforgeSlot = 72, 469, 19, 20
	t := realm.T
	gwen := realm.Player("Gwen")
	gwen.Stage(func(tx *world.Tx, p *world.Player) {
		progress.GiveXP(tx, p, 400+900+50, 0)
		reputation.Gain(tx, p, stormwind, 4500)
		reputation.Gain(tx, p, alliance, 6000) // a quarter spills over to each city
	})
	if first := realmtest.Expect[*packet.LevelUpInfo](gwen); first.Level != 2 || first.Health != 19 || first.Stats != [5]int32{1, 1, 1, 0, 0} ||
		gwen.Self().Uint32(field.UnitLevel) != 3 || gwen.Self().Uint32(field.PlayerXP) != 50 {
		t.Errorf("the first level gave %+v, and she is now %+v", first, gwen.Self())
	}

	// Out of doors, 32 hours give a twentieth of a level on the bar, which shows twice what is stored.
	gwen.Do(&packet.SetFactionAtWar{Index: stormwindSlot, AtWar: true}, &packet.SetFactionInactive{Index: ironforgeSlot, Inactive: true})
	gwen.Quit()
	realm.Exec(store.Characters, `UPDATE characters SET logout_time = logout_time - 32 * 3600 WHERE name = 'Gwen'`)
	gwen = realm.Player("Gwen")
	if rest := gwen.Self().Uint32(field.PlayerRestStateExperience); rest != 1400/40 {
		t.Errorf("she has %d rest", rest)
	}
	gwen.Stage(func(tx *world.Tx, p *world.Player) { progress.GiveXP(tx, p, 100, packet.CreatureGUID(1, 1)) })
	if gain := realmtest.Expect[*packet.LogXPGain](gwen); gain.Total != 135 || gain.Unrested != 100 {
		t.Errorf("a rested kill gave %+v", gain)
	}
	factions := realmtest.Expect[*packet.InitializeFactions](gwen).Factions
	if factions[stormwindSlot].Standing != 6000 || factions[stormwindSlot].Flags&packet.FactionAtWar != 0 ||
		factions[ironforgeSlot].Standing != 1500 || factions[ironforgeSlot].Flags&packet.FactionInactive == 0 {
		t.Errorf("Stormwind is %+v and Ironforge %+v", factions[stormwindSlot], factions[ironforgeSlot])
	}
	gwen.Quit()
}
