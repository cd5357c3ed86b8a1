package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

const (
	linenID, swordID, pouchID, waterID = 2589, 25, 4496, 159
	postage                            = 30
)

type letter = realmtest.Letter

// expectLogged waits for a row in the logs database.
func expectLogged(realm *realmtest.Realm, tableAndCondition string) {
	realm.T.Helper()
	realm.Eventually("the logs have "+tableAndCondition, func() bool {
		return realmtest.Stored[int](realm, store.Logs, "SELECT COUNT(*) FROM "+tableAndCondition) == 1
	})
}

// skipAhead lets time pass while the server is down.
func skipAhead(realm *realmtest.Realm, d time.Duration) {
	realm.Stop()
	realm.Clock.Advance(d)
	realm.Restart()
}

func hasUnread(p *realmtest.Player) bool {
	return realmtest.Ask[*packet.NextMailTime](p, &packet.NextMailTimeQuery{})[0].Seconds == packet.MailWaiting
}

func TestShopDeliveryArrivesOnce(t *testing.T) {
	realm := realmtest.Start(t)
	bob := realm.Player("Bob")
	for range 2 {
		realm.REST().WithKey("order-17").Run(`send items Bob "Shop" "Thanks" 2589:5`)
	}
	bob.OpenMailbox().Expect(letter{Subject: "Shop", Item: linenID, Count: 5})
	realm.REST().Get("/api/v1/characters/bob/mail").Expect(http.StatusOK).
		Has("letters.0.text", "Thanks").Has("letters.0.items.0.count", "5").Has("letters.0.from", "the server").Has("letters.1", "")
	realm.REST().Call("send items", command.Args{"character": "Bob", "subject": "It's \"ours\"", "text": "", "items": []any{25, "159:2"}}).Expect(http.StatusOK)
	bob.OpenMailbox().Expect(letter{Subject: `It's "ours"`, Item: waterID, Count: 2}, letter{Subject: `It's "ours"`, Item: swordID, Count: 1},
		letter{Subject: "Shop", Item: linenID, Count: 5})

	const page = "/api/v1/characters/bob/mail?limit=2"
	first := realm.REST().Get(page).Has("letters.0.items.0.item", "159").Has("letters.1.items.0.item", "25").Has("letters.2", "")
	realm.REST().Get(page+"&after="+first.Field("next")).Has("letters.0.subject", "Shop").Has("letters.1", "").Has("next", "")
}

func TestCartsAreSplitAndSentWholeOrNotAtAll(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		bob, grok := realm.Player("Bob"), realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
		fails(realm, `send items Bob "s" "t" 25 999999`, command.NotFound, "Invalid item id: 999999")
		fails(realm, `send items Bob "s" "t" 25 2589:0`, command.BadArgument, "1 or more")
		fails(realm, `send items Bob "s" "t" 2589:4000000000`, command.BadArgument, "250 stacks")
		fails(realm, `send items Bob "s" 25 2589:5`, command.BadArgument, `TEXT can't be "25": it must be in quotes`)
		fails(realm, `send items Bob "s" "t"`, command.BadArgument, "ITEMS is missing")
		fails(realm, `send money Bob "s" 100`, command.BadArgument, "must be in quotes")
		fails(realm, `send items Nobody "s" "t" 25`, command.NotFound, "Player not found!")
		fails(realm, `send money Bob "s" "t" 2147483647`, command.BadArgument, "2147483646")
		fails(realm, `send mail Bob "`+strings.Repeat("s", 256)+`" "t"`, command.BadArgument, "255")
		fails(realm, `send mass mail murlocs "s" "t"`, command.BadArgument, "nightelf")
		if bob.OpenMailbox().Expect(); hasUnread(bob) {
			t.Error("Bob is told of mail that he doesn't have")
		}

		answers(realm, `send item bob "Cart" "" 25 2589:45`, "Mail sent to Bob\n", `send mass money horde "Pay" "x" 7`, "characters: 1",
			`send mass items all "All" "x" 159:2`, "characters: 2", `send mass mail 8 "Elves" "x"`, "characters: 0",
			"character mail Bob", `"Cart" from the server, 20 x Scrap of Linen (2589)`)
		realmtest.Expect[*packet.MailArrived](bob)
		gift := letter{Subject: "All", Item: waterID, Count: 2}
		grok.OpenMailbox().Expect(gift, letter{Subject: "Pay", Money: 7})
		box := bob.OpenMailbox().Expect(gift, letter{Subject: "Cart", Item: linenID, Count: 5}, letter{Subject: "Cart", Item: linenID, Count: 20},
			letter{Subject: "Cart", Item: linenID, Count: 20}, letter{Subject: "Cart", Item: swordID, Count: 1})
		bob.Post(&packet.ReturnMail{MailRef: box.Ref(1)}, packet.MailInternalError) // there is nobody to return it to
		bob.Post(&packet.TakeMailItem{MailRef: box.Ref(1)}, packet.MailOK)
		bob.Post(&packet.TakeMailItem{MailRef: box.Ref(1)}, packet.MailInternalError)
		bob.ExpectOwns(0, linenID, 5)
		expectLogged(realm, "logs_player WHERE type = 'GM' AND name = 'Bob' AND text LIKE '%send items for Bob: +5 of item 2589'")
		expectLogged(realm, "logs_trade WHERE type = 'GM' AND amount = 7")
	})
}

func TestLettersBetweenPlayers(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("MailDeliveryDelay=20"))
		alice, bob := realm.Player("Alice"), realm.Player("Bob")
		alice.Endow(1000, linenID, 4)
		const text = "Привет'; DROP TABLE mail; --"
		alice.Post(&packet.SendMail{To: "bob", Subject: "Cloth", Text: text, Item: alice.StackOf(linenID).GUID, COD: 50}, packet.MailOK)
		alice.ExpectOwns(1000-postage, linenID, 0)
		if bob.OpenMailbox().Expect(); hasUnread(bob) || len(client.Received[*packet.MailArrived](bob.Client, 0)) > 0 {
			t.Error("Bob has heard of a parcel that is still under way")
		}
		realm.Restart()
		alice, bob = realm.Player("Alice"), realm.Player("Bob")
		realm.Clock.Advance(20 * time.Second)
		realmtest.Expect[*packet.MailArrived](bob)

		box := bob.OpenMailbox().Expect(letter{Subject: "Cloth", Item: linenID, Count: 4, COD: 50})
		reads := func(p *realmtest.Player) string {
			return realmtest.Ask[*packet.ItemText](p, &packet.ItemTextQuery{Text: box.Letters[0].Text})[0].Text
		}
		unread := hasUnread(bob)
		if bob.Do(&packet.MarkMailRead{MailRef: box.Ref(0)}); !unread || hasUnread(bob) || reads(bob) != text || reads(alice) != "" {
			t.Errorf("Bob reads %q and Alice %q", reads(bob), reads(alice))
		}
		alice.Post(&packet.TakeMailItem{MailRef: box.Ref(0)}, packet.MailInternalError)
		bob.Post(&packet.DeleteMail{MailRef: box.Ref(0)}, packet.MailInternalError)
		bob.Post(&packet.TakeMailItem{MailRef: box.Ref(0)}, packet.MailNotEnoughMoney)
		bob.Endow(60, swordID, 15)
		bob.Post(&packet.TakeMailItem{MailRef: box.Ref(0)}, packet.MailInventoryError)
		for range 2 {
			bob.Do(&packet.DestroyItem{At: bob.StackOf(swordID).At})
		}
		bob.Post(&packet.TakeMailItem{MailRef: box.Ref(0)}, packet.MailOK)
		bob.Post(&packet.CopyMail{MailRef: box.Ref(0)}, packet.MailOK)
		bob.Post(&packet.CopyMail{MailRef: box.Ref(0)}, packet.MailInternalError)
		bob.Post(&packet.DeleteMail{MailRef: box.Ref(0)}, packet.MailOK)
		if bob.ExpectOwns(10, linenID, 4); reads(bob) != text {
			t.Error("the copy lost its text with the letter")
		}
		expectLogged(realm, "logs_transactions WHERE type = 'MailCOD' AND guid1 = 1 AND items1 LIKE '2589:4:%' AND guid2 = 2 AND money2 = 50")

		box = alice.OpenMailbox().Expect(letter{Subject: "Cloth", Money: 50})
		alice.Endow(world.MaxMoney-970-49, 0, 0)
		if alice.Post(&packet.TakeMailMoney{MailRef: box.Ref(0)}, packet.MailInternalError); !alice.Hears("stays in the letter") {
			t.Error("Alice is not told why she can't take the money")
		}
		alice.Post(&packet.SendMail{To: "Bob", Subject: "Note"}, packet.MailOK)
		alice.Post(&packet.TakeMailMoney{MailRef: box.Ref(0)}, packet.MailOK)
		alice.ExpectOwns(world.MaxMoney-postage+1, linenID, 0)
		bob.OpenMailbox().Expect(letter{Subject: "Note"}) // words alone are not delayed
	})
}

func TestLettersThatAreRefusedCostNothing(t *testing.T) {
	realm := realmtest.Start(t)
	alice := realm.Player("Alice")
	realm.Player("Bob")
	realm.Player("Carl")
	realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	realm.Run(`send items Carl "Flood" "" 25:100`)
	alice.Endow(100, linenID, 1)
	alice.Stage(func(tx *world.Tx, p *world.Player) {
		d := item.Edit(tx, p)
		d.Goods().At(world.Own(world.SlotMainHand)).Flags |= world.ItemBound
		d.Apply(tx)
	})
	cloth := alice.StackOf(linenID).GUID
	for request, want := range map[*packet.SendMail]packet.MailOutcome{
		{To: "Nobody"}:                                 packet.MailNoRecipient,
		{To: ""}:                                       packet.MailNoRecipient,
		{To: "alice"}:                                  packet.MailToSelf,
		{To: "Grok"}:                                   packet.MailNotYourTeam,
		{To: "Carl", Item: cloth}:                      packet.MailRecipientFull,
		{To: "Bob", Money: 71}:                         packet.MailNotEnoughMoney,
		{To: "Bob", Money: 1<<32 - 1}:                  packet.MailNotEnoughMoney,
		{To: "Bob", Item: cloth + 999}:                 packet.MailInternalError,
		{To: "Bob", Mailbox: alice.GUID}:               packet.MailInternalError,
		{To: "Bob", Item: cloth, COD: 1e9}:             packet.MailInternalError,
		{To: "Bob", Text: strings.Repeat("x", 501)}:    packet.MailInternalError,
		{To: "Bob", Item: alice.StackOf(swordID).GUID}: packet.MailInternalError,
	} {
		alice.Post(request, want)
	}
	walk(alice, north(20))
	alice.Post(&packet.SendMail{To: "Bob"}, packet.MailInternalError)
	if lists := realmtest.Ask[*packet.MailList](alice, &packet.ListMail{Mailbox: realmtest.Nearest(alice.Client, realmtest.IsMailbox)}); len(lists) > 0 {
		t.Error("a mailbox opened from 20 yards")
	}
	alice.ExpectOwns(100, linenID, 1)
}

func TestUnclaimedGoodsGoBackOnceAndThenExpire(t *testing.T) {
	const day = 24 * time.Hour
	realm := realmtest.Start(t, realmtest.Set("MailDeliveryDelay=0"))
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	alice.Endow(1000, linenID, 4)
	alice.Post(&packet.SendMail{To: "Bob", Subject: "COD", Text: "x", Item: alice.StackOf(linenID).GUID, COD: 50}, packet.MailOK)
	alice.Post(&packet.SendMail{To: "Bob", Subject: "Words", Text: "y"}, packet.MailOK)
	alice.Post(&packet.SendMail{To: "Bob", Subject: "Coins", Money: 5}, packet.MailOK)
	alice.Post(&packet.SendMail{To: "Bob", Subject: "Unwanted", Money: 6}, packet.MailOK)
	bob.Post(&packet.ReturnMail{MailRef: bob.OpenMailbox().Ref(0)}, packet.MailOK)
	alice.Post(&packet.ReturnMail{MailRef: alice.OpenMailbox().Ref(0)}, packet.MailInternalError)

	skipAhead(realm, 3*day-time.Minute)
	alice = realm.Player("Alice")
	realm.Clock.Advance(time.Minute)
	realmtest.Expect[*packet.MailArrived](alice)
	parcel := letter{Subject: "COD", Item: linenID, Count: 4}
	alice.OpenMailbox().Expect(parcel, letter{Subject: "Unwanted", Money: 6})

	skipAhead(realm, 27*day)
	realm.Player("Alice").OpenMailbox().Expect(letter{Subject: "Coins", Money: 5}, parcel)
	realm.Player("Bob").OpenMailbox().Expect()

	skipAhead(realm, 30*day)
	expectLogged(realm, "logs_player WHERE guid = 1 AND text LIKE 'a letter expired: 0 copper, items [2589:4:%'")
	if left := realmtest.Stored[int](realm, store.Characters, `SELECT (SELECT COUNT(*) FROM mail) + (SELECT COUNT(*) FROM mail_items) +
		(SELECT COUNT(*) FROM item_instance WHERE item_id = 2589) + (SELECT COUNT(*) FROM item_text WHERE text <> '')`); left != 0 {
		t.Errorf("%d rows outlived their letters", left)
	}
}

func TestErasingACharacterGivesOthersTheirGoodsBack(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("MailDeliveryDelay=0", "StartPlayerMoney=1000"))
		alice, bob := realm.Player("Alice"), realm.Player("Bob")
		broker := realmtest.Nearest(alice.Client, realmtest.IsAuctioneer)
		hers, his := sell(alice, swordID, 100, 0), sell(bob, swordID, 100, 0)
		alice.Auction(&packet.PlaceBid{Auctioneer: broker, Auction: his, Price: 150}, packet.AuctionOK)
		bob.Auction(&packet.PlaceBid{Auctioneer: broker, Auction: hers, Price: 170}, packet.AuctionOK)
		alice.Endow(0, linenID, 4)
		alice.Post(&packet.SendMail{To: "Bob", Subject: "Cloth", Item: alice.StackOf(linenID).GUID, COD: 50}, packet.MailOK)
		bob.Quit()
		realm.Must(realm.Characters.Erase(realm.Context(), bob.GUID.Low()))

		alice.OpenMailbox().Expect(letter{Subject: "25:0:4", Money: 150}, letter{Subject: "Cloth", Item: linenID, Count: 4})
		if left := search(alice, anything()); left.Total != 1 || left.Auctions[0].ID != hers || left.Auctions[0].Bid != 0 {
			t.Errorf("the house has %+v", left)
		}
		takeStock(t, realm.Databases[store.Characters])
	})
}
