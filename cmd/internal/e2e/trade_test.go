package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// openTrade brings up the trade windows of two players.
func openTrade(a, b *realmtest.Player) {
	a.Do(&packet.ProposeTrade{Partner: b.GUID})
	b.Do(&packet.BeginTrade{})
	expectTrade(packet.TradeOpened, a, b)
}

// expectTrade demands that a state is the last that players were told of.
func expectTrade(want packet.TradeState, players ...*realmtest.Player) {
	for _, p := range players {
		p.Realm.T.Helper()
		p.Do()
		if told := client.Received[*packet.TradeStatus](p.Client, 0); len(told) == 0 {
			p.Realm.T.Errorf("%s was told of no trade", p.Name)
		} else if got := told[len(told)-1].State; got != want {
			p.Realm.T.Errorf("%s was last told of trade state %d, not %d", p.Name, got, want)
		}
	}
}

func TestTradeIsStoredBeforeItIsComplete(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	alice.Endow(500, linenID, 5)
	openTrade(alice, bob)
	alice.Do(&packet.OfferItem{From: alice.StackOf(linenID).At}, &packet.OfferMoney{Copper: 200}, &packet.OfferMoney{Copper: 501},
		&packet.OfferItem{Slot: packet.TradedSlots, From: alice.StackOf(swordID).At})
	bob.Do(&packet.OfferItem{Slot: 3, From: bob.StackOf(swordID).At}, &packet.AcceptTrade{})
	alice.Do(&packet.AcceptTrade{})
	expectTrade(packet.TradeComplete, alice, bob)
	alice.ExpectOwns(300, swordID, 2) // what lies in the last slot stays
	bob.ExpectOwns(200, linenID, 5)
	if stored := takeStock(t, realm.Databases[store.Characters]).byOwner[bob.GUID.Low()]; stored[coins] != 200 || stored[linenID] != 5 || stored[swordID] != 0 {
		t.Errorf("the database has Bob with %v", stored)
	}
	expectLogged(realm, "logs_transactions WHERE type = 'Trade' AND guid1 = 1 AND money1 = 200 AND items1 LIKE '2589:5:%' AND guid2 = 2 AND items2 LIKE '25:1:%'")
}

func TestNoBaitAndSwitch(t *testing.T) {
	type scene struct {
		realm      *realmtest.Realm
		alice, bob *realmtest.Player
		cloth      realmtest.Stack
	}
	realm, pair := realmtest.Start(t), 'a'
	spare := packet.ItemSlot{Bag: world.OnPerson, Slot: world.SlotsBank - 1}
	for name, c := range map[string]struct {
		trick func(scene)
		want  packet.TradeState
	}{
		"splitting":      {func(s scene) { s.alice.Do(&packet.SplitItem{From: s.cloth.At, To: spare, Count: 4}) }, packet.TradeCancelled},
		"moving":         {func(s scene) { s.alice.Do(&packet.SwapItems{From: s.cloth.At, To: spare}) }, packet.TradeCancelled},
		"destroying":     {func(s scene) { s.alice.Do(&packet.DestroyItem{At: s.cloth.At}) }, packet.TradeCancelled},
		"auctioning":     {func(s scene) { sell(s.alice, linenID, 1, 0) }, packet.TradeCancelled},
		"spending":       {func(s scene) { s.alice.Post(&packet.SendMail{To: s.bob.Name}, packet.MailOK) }, packet.TradeCancelled},
		"offering twice": {func(s scene) { s.alice.Do(&packet.OfferItem{Slot: 1, From: s.cloth.At}) }, packet.TradeCancelled},
		"walking off": {func(s scene) {
			walk(s.alice, north(12))
			s.realm.Clock.Advance(time.Second)
			expectTrade(packet.TradeCancelled, s.bob)
		}, packet.TradeCancelled},
		"teleporting":   {func(s scene) { s.realm.Run("tele name " + s.alice.Name + " Shadowglen") }, packet.TradeCancelled},
		"logging out":   {func(s scene) { s.alice.Do(&packet.LogoutRequest{}) }, packet.TradeCancelled},
		"disconnecting": {func(s scene) { s.alice.Quit() }, packet.TradeCancelled},
		"withdrawing":   {func(s scene) { s.alice.Do(&packet.WithdrawItem{}, &packet.AcceptTrade{}) }, packet.TradeReopened},
		"paying less":   {func(s scene) { s.alice.Do(&packet.OfferMoney{Copper: 1}, &packet.AcceptTrade{}) }, packet.TradeReopened},
	} {
		pair++
		realm.Subtest(name, func(realm *realmtest.Realm) {
			alice, bob := realm.Player("Alice"+string(pair)), realm.Player("Bob"+string(pair))
			alice.Endow(100, linenID, 5)
			cloth := alice.StackOf(linenID)
			openTrade(alice, bob)
			bob.Do(&packet.OfferItem{From: bob.StackOf(swordID).At})
			alice.Do(&packet.OfferItem{From: cloth.At}, &packet.OfferMoney{Copper: 80}, &packet.AcceptTrade{})
			c.trick(scene{realm, alice, bob, cloth})
			bob.Do(&packet.AcceptTrade{}) // which was already on its way
			expectTrade(c.want, bob)
			bob.ExpectOwns(0, swordID, 1)
		})
	}
}

func TestTradesThatCannotBe(t *testing.T) {
	realm := realmtest.Start(t)
	alice, bob, grok := realm.Player("Alice"), realm.Player("Bob"), realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	grok.GoTo(northshire)
	for partner, want := range map[packet.GUID]packet.TradeState{alice.GUID: packet.TradeBusy, 99: packet.TradeNoTarget, grok.GUID: packet.TradeWrongFaction} {
		alice.Do(&packet.ProposeTrade{Partner: partner})
		expectTrade(want, alice)
	}
	alice.Do(&packet.ProposeTrade{Partner: bob.GUID}, &packet.BeginTrade{}) // only Bob can agree
	expectTrade(packet.TradeProposed, bob)
	bob.Do(&packet.IgnoreTrade{})
	expectTrade(packet.TradeIgnored, alice)

	alice.Endow(10, linenID, 1)
	bob.Endow(world.MaxMoney-9, swordID, 15)
	attempt := func(offers ...packet.Packet) {
		alice.Do(offers...)
		realm.Clock.Advance(time.Second)
		alice.Do(&packet.AcceptTrade{})
		bob.Do(&packet.AcceptTrade{})
	}
	openTrade(alice, bob)
	attempt(&packet.OfferMoney{Copper: 10})
	realmtest.Expect(alice, func(n *packet.Notification) bool { return strings.Contains(n.Text, "more money") })
	attempt(&packet.OfferMoney{Copper: 9}, &packet.OfferItem{From: alice.StackOf(linenID).At})
	realmtest.Expect(bob, func(n *packet.Notification) bool { return strings.Contains(n.Text, "bags are full") })
	alice.ExpectOwns(10, linenID, 1)
	bob.Do(&packet.OfferItem{From: bob.StackOf(swordID).At}) // which makes room
	attempt()
	bob.ExpectOwns(world.MaxMoney, linenID, 1)
}
