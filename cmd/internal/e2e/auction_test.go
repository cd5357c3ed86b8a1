package e2e

import (
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// sell puts a stack up for two hours.
func sell(p *realmtest.Player, entry, bid, buyout uint32) uint32 {
	p.Realm.T.Helper()
	return p.Auction(&packet.StartAuction{
		Auctioneer: realmtest.Nearest(p.Client, realmtest.IsAuctioneer), Item: p.StackOf(entry).GUID, StartingBid: bid, Buyout: buyout, Minutes: 120,
	}, packet.AuctionOK)
}

func anything() packet.SearchAuctions {
	return packet.SearchAuctions{Worn: packet.AnyKind, Class: packet.AnyKind, Subclass: packet.AnyKind, Quality: packet.AnyKind}
}

func search(p *realmtest.Player, filter packet.SearchAuctions) *packet.AuctionList {
	p.Realm.T.Helper()
	filter.Auctioneer = realmtest.Nearest(p.Client, realmtest.IsAuctioneer)
	lists := realmtest.Ask[*packet.AuctionList](p, &filter)
	if len(lists) != 1 {
		p.Realm.T.Fatalf("%s could not search the auctions", p.Name)
	}
	return lists[0]
}

// In the starter world the house is neutral: its deposit is 25% and its cut 15%. Linen sells for 11.
func TestBidsRefundsAndTheEndsOfAuctions(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("StartPlayerMoney=5000"))
		alice, bob, carl := realm.Player("Alice"), realm.Player("Bob"), realm.Player("Carl")
		broker := realmtest.Nearest(alice.Client, realmtest.IsAuctioneer)
		bid := func(p *realmtest.Player, id, price uint32, want packet.AuctionOutcome) {
			t.Helper()
			p.Auction(&packet.PlaceBid{Auctioneer: broker, Auction: id, Price: price}, want)
		}
		alice.Endow(0, linenID, 80)
		cloth := alice.StackOf(linenID).GUID
		for request, want := range map[packet.StartAuction]packet.AuctionOutcome{
			{Item: cloth, StartingBid: 1, Minutes: 121}:                     packet.AuctionInternalError,
			{Item: cloth, StartingBid: 9, Buyout: 8, Minutes: 120}:          packet.AuctionInternalError,
			{Item: cloth, StartingBid: 1 << 31, Minutes: 120}:               packet.AuctionNotEnoughMoney,
			{Item: bob.StackOf(swordID).GUID, StartingBid: 1, Minutes: 120}: packet.AuctionNotFound,
		} {
			request.Auctioneer = broker
			alice.Auction(&request, want)
		}
		bought, won, cancelled, unsold := sell(alice, linenID, 100, 1000), sell(alice, linenID, 100, 0), sell(alice, linenID, 100, 0), sell(alice, linenID, 100, 0)
		alice.ExpectOwns(5000-4*55, linenID, 0)

		bid(alice, bought, 100, packet.AuctionOwn)
		bid(bob, bought, 99, packet.AuctionRaiseTooSmall)
		bid(bob, 999, 100, packet.AuctionNotFound)
		bid(bob, won, 5001, packet.AuctionNotEnoughMoney)
		bid(bob, bought, 200, packet.AuctionOK)
		bid(bob, bought, 300, packet.AuctionOK) // raising one's own bid costs the difference
		bid(carl, bought, 300, packet.AuctionHigherBid)
		bid(carl, bought, 314, packet.AuctionRaiseTooSmall)
		bid(carl, bought, 4000, packet.AuctionOK)
		bid(bob, bought, 1000, packet.AuctionNotFound)
		realmtest.Expect(bob, func(n *packet.AuctionBidderNotice) bool { return n.Auction == bought && n.Bid == 300 })
		carl.ExpectOwns(4000, linenID, 0)
		carl.OpenMailbox().Expect(letter{Subject: "2589:0:1", Item: linenID, Count: 20})

		bid(bob, won, 400, packet.AuctionOK)
		bid(bob, cancelled, 200, packet.AuctionOK)
		bids := realmtest.Ask[*packet.AuctionList](bob, &packet.ListBids{Auctioneer: broker, Outbid: []uint32{bought, unsold, won}})
		own := realmtest.Ask[*packet.AuctionList](alice, &packet.ListOwnAuctions{Auctioneer: broker, Skip: 1})
		if bids[0].Total != 3 || own[0].Total != 3 || len(own[0].Auctions) != 2 {
			t.Errorf("Bob's bids are %+v, and Alice's auctions %+v", bids[0], own[0])
		}
		bob.Auction(&packet.CancelAuction{Auctioneer: broker, Auction: cancelled}, packet.AuctionNotFound)
		alice.Auction(&packet.CancelAuction{Auctioneer: broker, Auction: cancelled}, packet.AuctionOK)
		alice.ExpectOwns(5000-4*55-30, linenID, 0)
		walk(carl, north(20))
		bid(carl, won, 900, packet.AuctionNotFound)

		skipAhead(realm, 3*time.Hour)
		realm.Player("Bob").OpenMailbox().Expect(letter{Subject: "2589:0:1", Item: linenID, Count: 20},
			letter{Subject: "2589:0:4", Money: 200}, letter{Subject: "2589:0:0", Money: 300})
		realm.Player("Alice").OpenMailbox().Expect(letter{Subject: "2589:0:3", Item: linenID, Count: 20}, letter{Subject: "2589:0:2", Money: 400 - 60 + 55},
			letter{Subject: "2589:0:5", Item: linenID, Count: 20}, letter{Subject: "2589:0:2", Money: 1000 - 150 + 55})
		expectLogged(realm, "logs_transactions WHERE type = 'Bid' AND guid1 = 1 AND items1 LIKE '2589:20:%' AND guid2 = 2 AND money2 = 400")
		expectLogged(realm, "logs_trade WHERE type = 'AuctionBuyout' AND sender = 3 AND receiver = 1 AND amount = 1000 AND data = 2589")
	})
}

func TestOnlyOneOfManyBuyersGetsALot(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("StartPlayerMoney=1000"))
	alice := realm.Player("Alice")
	buyers := []*realmtest.Player{realm.Player("Bob"), realm.Player("Carl"), realm.Player("Dara")}
	const lots = 10
	alice.Endow(0, pouchID, lots)
	for range lots {
		buy := &packet.PlaceBid{Auctioneer: realmtest.Nearest(alice.Client, realmtest.IsAuctioneer), Auction: sell(alice, pouchID, 1, 10), Price: 10}
		for _, buyer := range buyers {
			realm.Must(buyer.Send(buy))
		}
	}
	var letters, spent uint32
	for _, buyer := range buyers {
		letters += uint32(len(buyer.OpenMailbox().Letters))
		spent += 1000 - buyer.Self().Uint32(field.PlayerCoinage)
	}
	if letters != lots || spent != 10*lots {
		t.Errorf("%d lots made %d parcels, for %d copper", lots, letters, spent)
	}
}

func TestAuctionSettings(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("StartPlayerMoney=1000", "Auction.AccountConcurrentLimit=1", "Auction.Deposit.Min=100",
		"Rate.Auction.Deposit=2", "Rate.Auction.Time=0.005", "AllowTwoSide.Interaction.Auction=1", "GM.AllowTrades=0"))
	alice, gm := realm.Player("Alice"), realm.Player("Gina", realmtest.Staff(account.GameMaster))
	broker := realmtest.Nearest(alice.Client, realmtest.IsAuctioneer)
	alice.Endow(0, linenID, 1)
	id := sell(alice, swordID, 1, 0)
	alice.Auction(&packet.StartAuction{Auctioneer: broker, Item: alice.StackOf(linenID).GUID, StartingBid: 1, Minutes: 120}, packet.AuctionInternalError)
	alice.ExpectOwns(800, linenID, 1)
	gm.Auction(&packet.PlaceBid{Auctioneer: broker, Auction: id, Price: 5}, packet.AuctionRestricted)
	gm.Post(&packet.SendMail{To: "Alice", Money: 1}, packet.MailInternalError)
	if window := realmtest.Ask[*packet.AuctionWindow](alice, &packet.GreetAuctioneer{Auctioneer: broker}); window[0].House != content.HouseStormwind {
		t.Errorf("the one house is %d", window[0].House)
	}
	if left := search(alice, anything()).Auctions[0].MillisLeft; left != 36_000 {
		t.Errorf("%d ms are left", left)
	}
	realm.Clock.Advance(time.Minute)
	realmtest.Expect(alice, func(n *packet.AuctionOwnerNotice) bool { return n.Auction == id && n.Bid == 0 })
	alice.OpenMailbox().Expect(letter{Subject: "25:0:3", Item: swordID, Count: 1})
}
