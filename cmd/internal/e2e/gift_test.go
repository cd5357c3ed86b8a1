package e2e

import (
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func TestAGiftIsWrappedPostedAndOpened(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, realm *realmtest.Realm) {
		const paperID, giftID, daggerID, uniqueID, conjuredID, wear = 5042, 5043, 2092, 9001, 9002, 7
		for _, row := range []string{
			"entry=5042 flags=512 stackable=10 wrapped_gift=5043", "entry=5043 flags=512", "entry=9001 max_count=1", "entry=9002 flags=2",
		} {
			insertRow(realm, "item_template", row+" name='Thing'")
		}
		realm.Restart()
		realm.Player("Bob")
		alice := realm.Player("Alice")
		alice.Endow(1000, paperID, 2)
		paper, dagger := alice.StackOf(paperID).At, give(alice, daggerID, 1)
		alice.Stage(func(tx *world.Tx, p *world.Player) {
			d := item.Edit(tx, p)
			d.Goods().At(world.Place(dagger)).Durability = wear
			d.Apply(tx)
		})
		bound := give(alice, swordID, 1)
		alice.Stage(func(tx *world.Tx, p *world.Player) {
			d := item.Edit(tx, p)
			d.Goods().At(world.Place(bound)).Flags |= world.ItemBound
			d.Apply(tx)
		})
		for at, want := range map[packet.ItemSlot]packet.InventoryResult{
			paper: packet.InventoryWrapWrapped, own(15): packet.InventoryWrapWorn, bound: packet.InventoryWrapBound,
			own(world.SlotsBank - 1): packet.InventoryItemNotFound, give(alice, linenID, 1): packet.InventoryWrapStack,
			give(alice, brownPouch, 1): packet.InventoryWrapBag, give(alice, uniqueID, 1): packet.InventoryWrapUnique,
			give(alice, conjuredID, 1): packet.InventoryNotNow,
		} {
			expectRefused(alice, &packet.WrapItem{Paper: paper, Item: at}, want)
		}
		expectRefused(alice, &packet.WrapItem{Paper: bound, Item: dagger}, packet.InventoryItemNotFound)

		alice.Do(&packet.WrapItem{Paper: paper, Item: dagger})
		expectAt(alice, paper, paperID, 1)
		expectAt(alice, dagger, giftID, 1)
		expectValue(t, "the giver", shownAt(alice, dagger).GUIDAt(field.ItemGiftCreator), alice.GUID)
		expectRefused(alice, &packet.WrapItem{Paper: paper, Item: dagger}, packet.InventoryWrapWrapped)

		// Neither wear, a smith nor the giver's end changes what is inside.
		alice.Stage(func(tx *world.Tx, p *world.Player) { item.Wear(tx, p, func(*world.Item) uint32 { return 1 }) })
		alice.Do(&packet.RepairItem{Smith: realmtest.Nearest(alice.Client, isSutler)})
		alice.Post(&packet.SendMail{To: "Bob", Item: alice.StackOf(giftID).GUID}, packet.MailOK)
		skipAhead(realm, 2*time.Hour)
		bob := realm.Player("Bob")
		bob.Post(&packet.TakeMailItem{MailRef: bob.OpenMailbox().Ref(0)}, packet.MailOK)
		realm.Run("character erase Alice")
		realm.Restart()
		bob = realm.Player("Bob")
		at := bob.StackOf(giftID).At
		bob.Do(&packet.OpenItem{At: at})
		expectAt(bob, at, daggerID, 1)
		opened := shownAt(bob, at)
		expectValue(t, "its wear, flags and giver", [3]uint32{opened.Uint32(field.ItemDurability), opened.Uint32(field.ItemFlags), opened.Uint32(field.ItemGiftCreator)}, [3]uint32{wear})
		expectValue(t, "rows of gifts", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM character_gifts"), 0)
		expectValue(t, "stored daggers", takeStock(t, realm.Databases[store.Characters]).byOwner[bob.GUID.Low()][daggerID], 1)
	})
}
