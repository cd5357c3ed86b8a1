package e2e

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

// expectMirrors demands that each trader who was answered to the end owns in the database just what its client shows.
func (b *bazaar) expectMirrors(found stock) {
	b.t.Helper()
	for _, p := range b.traders {
		if shown, stored := mirrored(p.Client), found.byOwner[p.guid.Low()]; p.err == nil && !maps.Equal(shown, stored) {
			b.t.Fatalf("%s was shown\n%v, but the database has\n%v", p.name, shown, stored)
		}
	}
}

func (b *bazaar) expectBooks(found stock) {
	b.t.Helper()
	if !maps.Equal(found.total, b.books) {
		b.t.Fatalf("there should be\n%v, but the database has\n%v", b.books, found.total)
	}
}

func (b *bazaar) failures() (all error) {
	for _, p := range b.traders {
		all = errors.Join(all, p.err)
	}
	return all
}

// expectVariety demands that the dice did not just run into refusals.
func (b *bazaar) expectVariety(least int, further ...string) {
	b.t.Helper()
	b.t.Logf("acknowledged: %v", b.done)
	for _, kind := range append(further, "trade", "letter", "take item", "take money", "auction", "bid", "sale", "cancel") {
		if b.done[kind] < least {
			b.t.Errorf("only %d of kind %q succeeded", b.done[kind], kind)
		}
	}
}

func TestEveryItemAndCopperIsAccountedFor(t *testing.T) {
	const actionsPerRound = 300
	rounds := 1
	if testenv.Long() {
		rounds = 10
	}
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("MailDeliveryDelay=0", "Rate.Auction.Time=0.005"))
		realm.Exec(store.World, `UPDATE creature_template SET npc_flags = npc_flags | ? WHERE npc_flags & ? <> 0`, world.ServiceBank, world.ServiceVendor)
		realm.Restart()
		b, db := newBazaar(t, func() string { return realm.Address(app.LogonPort) }, realm.SOAP), realm.Databases[store.Characters]
		b.wasteful, b.books = true, takeStock(t, db).total
		dice := rand.New(rand.NewPCG(5, uint64(engine)))
		for range rounds {
			d := dealer{b, realm.Context(), dice}
			for range actionsPerRound {
				if !d.act() {
					t.Fatalf("a trader lost its connection: %v", b.failures())
				}
			}
			type lead struct {
				Auction uint32 `db:"id"`
				Bid     uint32 `db:"last_bid"`
			}
			leads, err := store.Select[lead](t.Context(), db, `SELECT id, last_bid FROM auction WHERE buyer_guid <> 0`)
			realm.Must(err)
			for _, l := range leads {
				b.sold(l.Auction, l.Bid)
			}
			realm.Clock.Advance(time.Minute) // which ends every auction
			realm.Run("saveall")
			found := takeStock(t, db)
			b.expectBooks(found)
			b.expectMirrors(found)
		}
		b.expectVariety(rounds, "buy", "sell", "buy back", "bank")
	})
}

// dealUntilKilled has several dealers work at once, and kills the server as soon as so many actions have been answered.
func (b *bazaar) dealUntilKilled(server *realmtest.Process, round uint64, actions int32) {
	const dealerCount = 3
	ctx, cancel := context.WithTimeout(b.t.Context(), 2*time.Minute)
	defer cancel()
	var (
		dealers sync.WaitGroup
		left    atomic.Int32
	)
	left.Store(actions)
	for i := range uint64(dealerCount) {
		dealers.Go(func() {
			for d := (dealer{b, ctx, rand.New(rand.NewPCG(round, i))}); left.Load() > 0 && d.act(); {
				if left.Add(-1) == 0 {
					server.Kill()
				}
			}
			if left.Load() > 0 {
				b.t.Errorf("round %d: a trader lost its connection before the kill", round)
			}
		})
	}
	if dealers.Wait(); b.t.Failed() || strings.Contains(server.Log.String(), "level=error") {
		b.t.FailNow()
	}
}

func TestKillsDoubleNothingAndLoseNothingAcknowledged(t *testing.T) {
	if testenv.Race {
		t.Skip("the process under test is built without the race detector")
	}
	rounds := 3
	if testenv.Long() {
		rounds = 50
	}
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		server := realmtest.NewProcess(t, realmtest.On(engine),
			realmtest.Set("MailDeliveryDelay=0", "Rate.Auction.Deposit=0", "Rate.Auction.Cut=0", "PlayerSave.Interval=100"))
		server.Start()
		b, db := newBazaar(t, func() string { return server.Address(app.LogonPort) }, server.SOAP), server.Database(store.Characters)
		b.books = takeStock(t, db).total
		var cut int
		for round := range uint64(rounds) {
			b.dealUntilKilled(server, round, 40+int32(round%7))
			server.Start()
			for _, key := range b.unansweredOrders {
				if err := b.deliver(key); err != nil {
					t.Fatal(err)
				}
			}
			found := takeStock(t, db)
			// A letter that was never answered may have been sent, and so have cost its postage.
			if paid := b.books[coins] - found.total[coins]; paid%postage == 0 && 0 <= paid && paid <= postage*b.unansweredLetters {
				b.books[coins] -= paid
			}
			b.expectBooks(found)
			b.expectMirrors(found)
			b.unansweredOrders, b.unansweredLetters = nil, 0
			for _, p := range b.traders {
				if p.err != nil {
					cut++
				}
				if b.connect(t.Context(), p); p.err != nil {
					t.Fatal(p.err)
				}
			}
		}
		t.Logf("%d kills cut %d players off in mid-action", rounds, cut)
		b.expectVariety(rounds / 10)
	})
}

func TestDeliveriesOutliveKillsAndArriveOnce(t *testing.T) {
	const orders, order = 16, `send items Bob "Order %d" "Thanks" 25 2589:5`
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		server := realmtest.NewProcess(t, realmtest.On(engine))
		server.Start()
		b, bob := &bazaar{t: t, logon: func() string { return server.Address(app.LogonPort) }}, &trader{name: "Bob"}
		server.SOAP().Run("account create Bob " + realmtest.Password)
		if b.connect(t.Context(), bob); bob.err != nil {
			t.Fatal(bob.err)
		}
		defer b.hangUp(bob)

		// The first reply kills the server, with the other orders at any stage.
		var (
			shops    sync.WaitGroup
			answered [orders]bool
		)
		for n, site := 0, server.SOAP(); n < orders; n++ {
			shops.Go(func() {
				reply, err := site.WithKey(fmt.Sprint("order-", n)).Call(fmt.Sprintf(order, n))
				answered[n] = err == nil && strings.HasPrefix(reply.Text, "Mail sent to Bob")
				server.Kill()
			})
		}
		shops.Wait()
		server.Start()
		db := server.Database(store.Characters)
		const parcels = `SELECT subject FROM mail JOIN mail_items ON mail_id = id JOIN item_instance ON guid = item_guid`
		before := namesIn(t, db, parcels)
		for n := range orders {
			if got := before[fmt.Sprint("Order ", n)]; got != 2 && (got != 0 || answered[n]) {
				t.Errorf("order %d, answered: %t, has %d parcels after the kill", n, answered[n], got)
			}
			server.SOAP().WithKey(fmt.Sprint("order-", n)).Run(fmt.Sprintf(order, n))
		}
		after := namesIn(t, db, parcels)
		if !slices.Contains(answered[:], true) || !slices.Equal(slices.Collect(maps.Values(after)), slices.Repeat([]int{2}, orders)) {
			t.Errorf("the orders were answered %v, and after the retries have the parcels %v", answered, after)
		}
		t.Logf("%d of %d orders were stored before the kill; answered: %v", len(before), orders, answered)
	})
}

func TestAnOutageRefusesTransfersAndPlayGoesOn(t *testing.T) {
	relay := realmtest.NewRelay(t, store.Characters)
	realm := realmtest.Start(t, realmtest.Set("CharacterDatabase.Info="+relay.Info, "StartPlayerMoney=1000"), realmtest.ExpectErrors())
	alice, bob, carl := realm.Player("Alice"), realm.Player("Bob"), realm.Player("Carl")
	realm.Run(`send money Alice "Gift" "" 5`)
	alice.Endow(0, linenID, 5)
	box, lot, broker := alice.OpenMailbox(), sell(bob, swordID, 1, 10), realmtest.Nearest(alice.Client, realmtest.IsAuctioneer)
	cloth := alice.StackOf(linenID)

	relay.Cut(true)
	alice.Post(&packet.SendMail{To: "Bob", Item: cloth.GUID}, packet.MailInternalError)
	alice.Post(&packet.TakeMailMoney{MailRef: box.Ref(0)}, packet.MailInternalError)
	alice.Auction(&packet.PlaceBid{Auctioneer: broker, Auction: lot, Price: 10}, packet.AuctionInternalError)
	alice.Auction(&packet.StartAuction{Auctioneer: broker, Item: cloth.GUID, StartingBid: 1, Minutes: 120}, packet.AuctionInternalError)
	fails(realm, `send items Bob "Shop" "" 25`, command.Unavailable, "unavailable")
	openTrade(alice, bob)
	alice.Do(&packet.OfferItem{From: cloth.At}, &packet.AcceptTrade{})
	bob.Do(&packet.AcceptTrade{})
	if expectTrade(packet.TradeReopened, alice, bob); !alice.Hears("database is unavailable") || !bob.Hears("database is unavailable") {
		t.Error("the players are not told why")
	}
	alice.ExpectOwns(1000, linenID, 5)

	carl.Do(&packet.DestroyItem{At: carl.StackOf(swordID).At})
	realm.Must(carl.Say("Still here"))
	if walk(carl, north(9)); !alice.Hears("Still here") || search(alice, anything()).Total != 1 {
		t.Error("play has stopped")
	}
	realm.Clock.Advance(10 * time.Second)
	carl.Quit()

	relay.Cut(false)
	db := realm.Databases[store.Characters]
	realm.Eventually("the database is back", func() bool { return db.Ping(realm.Context()) == nil })
	alice.Do(&packet.AcceptTrade{})
	bob.Do(&packet.AcceptTrade{})
	expectTrade(packet.TradeComplete, alice, bob)
	realm.Player("Carl").ExpectOwns(1000, swordID, 0)
	if found := takeStock(t, db); found.total[linenID] != 5 || found.total[swordID] != 2 || found.byOwner[bob.GUID.Low()][linenID] != 5 {
		t.Errorf("the database has %v", found.byOwner)
	}
}
