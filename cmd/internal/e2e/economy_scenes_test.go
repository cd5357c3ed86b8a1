package e2e

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/dump"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

// dealings says whether a packet is one of trade, mail or auctions.
var dealings = regexp.MustCompile(`TRADE|MAIL|AUCTION|ITEM_TEXT`).MatchString

// TestEconomyOnTheFullWorld plays the scenes in the order in which they were recorded, and then opens the realm that they left.
func TestEconomyOnTheFullWorld(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld(), realmtest.Set("MailDeliveryDelay=0"))
	cast := map[string]*realmtest.Player{"Alice": realm.Player("Alice", realmtest.Staff(account.Administrator))}
	for _, extra := range []string{"Grok", "Dara", "Zula", "Fay"} { // so that Bob has his recorded number
		realm.Player(extra).Quit()
	}
	cast["Bob"] = realm.Player("Bob", realmtest.As(content.Human, content.Priest))
	for _, name := range []string{"trade", "mail", "auction"} {
		realm.Subtest(name, func(realm *realmtest.Realm) { replayDealings(realm, cast, name) })
	}
	realm.Subtest("search", func(realm *realmtest.Realm) { trySearches(realm, cast["Alice"], cast["Bob"]) })
	realm.Subtest("played realm", openPlayedRealm)
}

// stageDirection does what one of Alice's recorded commands did.
func stageDirection(cast map[string]*realmtest.Player, line string) {
	var (
		at            content.Location
		entry, amount uint32
	)
	is := func(format string, into ...any) bool { _, err := fmt.Sscanf(line, format, into...); return err == nil }
	switch alice := cast["Alice"]; {
	case is(".go xyz %f %f %f", &at.X, &at.Y, &at.Z):
		alice.GoTo(at)
	case is(".namego Bob"):
		cast["Bob"].GoTo(content.Location{Position: world.FromWire(alice.Self().Position)})
	case is(".additem %d %d", &entry, &amount):
		alice.Endow(0, entry, amount)
	case is(".modify money %d", &amount):
		alice.Endow(amount, 0, 0)
	default:
		alice.Type(line)
	}
}

func replayDealings(realm *realmtest.Realm, cast map[string]*realmtest.Player, name string) {
	t, start := realm.T, len(realm.Scene())
	recorded := realmtest.Recorded(t, name).From("CMSG_MESSAGECHAT")
	items := make(map[packet.GUID]uint32)
	for _, line := range recorded {
		if line.Name == "SMSG_UPDATE_OBJECT" {
			for guid, block := range createdIn(t, realmtest.Scene{line}) {
				items[guid], _ = block.Values.Get(field.ObjectEntry)
			}
		}
	}
	for _, line := range recorded {
		if line.Direction != "client" || !dealings(line.Name) && line.Name != "CMSG_MESSAGECHAT" {
			continue
		}
		p, request := cast[line.Who], realmtest.Decode(t, line)
		switch request := request.(type) {
		case *packet.SendChat:
			stageDirection(cast, request.Text)
			continue
		case *packet.OfferItem:
			request.From = p.StackOf(map[string]uint32{"Alice": linenID, "Bob": waterID}[line.Who]).At
		case *packet.StartAuction:
			request.Item = p.StackOf(items[request.Item]).GUID
		case *packet.SendMail:
			if request.Item != 0 {
				request.Item = p.StackOf(items[request.Item]).GUID
			}
		}
		p.Do(request)
	}

	// Object updates are left out, since the recordings have regeneration and wandering creatures among them.
	var scenery []string
	for _, p := range cast {
		p.Do()
	}
	ours := realm.Scene()[start:]
	for _, line := range slices.Concat(ours, recorded) {
		if !dealings(line.Name) && line.Name != "SMSG_DESTROY_OBJECT" {
			scenery = append(scenery, line.Name)
		}
	}
	mergedLinen := packet.ItemGUID(0x39) // which VMaNGOS shows Bob only to destroy it, as it joins his own
	for who := range cast {
		realmtest.ExpectSame(t, withoutDestroys(t, ours), withoutDestroys(t, recorded, mergedLinen), who, append(scenery, "SMSG_UPDATE_OBJECT")...)
		if got, want := answersTo(t, ours, who), answersTo(t, recorded, who); !slices.Equal(got, want) {
			t.Errorf("%s was told\n%s\nand by VMaNGOS\n%s", who, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

// withoutDestroys drops the destruction of what is no item, and of some items.
func withoutDestroys(t *testing.T, scene realmtest.Scene, items ...packet.GUID) realmtest.Scene {
	return slices.DeleteFunc(slices.Clone(scene), func(line client.TraceLine) bool {
		if line.Name != "SMSG_DESTROY_OBJECT" {
			return false
		}
		guid := realmtest.Decode(t, line).(*packet.DestroyObject).GUID
		return !guid.IsItem() || slices.Contains(items, guid)
	})
}

// answersTo spells out what a player was told of its dealings, but for times and the numbers of listed letters.
func answersTo(t *testing.T, scene realmtest.Scene, who string) (told []string) {
	for _, line := range scene {
		if line.Who != who || line.Direction != "server" || !dealings(line.Name) {
			continue
		}
		answer := realmtest.Decode(t, line)
		switch answer := answer.(type) {
		case *packet.MailList:
			for i, l := range answer.Letters {
				answer.Letters[i].ID, answer.Letters[i].Text, answer.Letters[i].DaysLeft = 0, min(l.Text, 1), float32(math.Round(float64(l.DaysLeft)))
			}
		case *packet.AuctionList:
			for i := range answer.Auctions {
				answer.Auctions[i].MillisLeft = (answer.Auctions[i].MillisLeft + 30_000) / 60_000
			}
		}
		told = append(told, fmt.Sprintf("%s %+v", line.Name, answer))
	}
	return slices.Compact(told)
}

func trySearches(realm *realmtest.Realm, alice, bob *realmtest.Player) {
	const (
		robe, epicSword, ofTheSomething = 2585, 2244, 15210 // a robe for level 15, an epic for 51, a sword for 11 with a suffix
		bulk                            = 55
	)
	t := realm.T
	visit := func(p *realmtest.Player, entry uint32) {
		for _, spawn := range realm.World.Content().CreatureSpawns {
			if spawn.Entries()[0] == entry {
				p.GoTo(spawn.Location)
			}
		}
	}
	const fitch, redmuse, beardo, wabang = 8719, 8720, 8661, 8724 // of Stormwind, Ironforge, Gadgetzan and Orgrimmar
	visit(alice, fitch)
	for _, entry := range append(slices.Repeat([]uint32{linenID}, bulk), robe, epicSword, ofTheSomething, 35) {
		alice.Endow(0, entry, 1)
		sell(alice, entry, 1, 0)
	}
	visit(bob, redmuse)
	const all = bulk + 5 // with the ore of the scene
	for name, c := range map[string]struct {
		narrow      func(*packet.SearchAuctions)
		total, page int
	}{
		"nothing":       {func(*packet.SearchAuctions) {}, all, 50},
		"second page":   {func(f *packet.SearchAuctions) { f.Skip = 50 }, all, all - 50},
		"past the end":  {func(f *packet.SearchAuctions) { f.Skip = 1 << 31 }, all, 0},
		"name":          {func(f *packet.SearchAuctions) { f.Name = "pPER o" }, 1, 1},
		"suffix":        {func(f *packet.SearchAuctions) { f.Name = "shortsword of" }, 1, 1},
		"class":         {func(f *packet.SearchAuctions) { f.Class = uint32(content.ItemWeapon) }, 3, 3},
		"subclass":      {func(f *packet.SearchAuctions) { f.Class, f.Subclass = uint32(content.ItemWeapon), 7 }, 2, 2},
		"chest or robe": {func(f *packet.SearchAuctions) { f.Worn = uint32(content.WornChest) }, 1, 1},
		"quality":       {func(f *packet.SearchAuctions) { f.Quality = 3 }, 1, 1},
		"levels":        {func(f *packet.SearchAuctions) { f.MinLevel, f.MaxLevel = 5, 30 }, 2, 2},
		"usable":        {func(f *packet.SearchAuctions) { f.Usable = true }, bulk + 1, 50},
	} {
		filter := anything()
		c.narrow(&filter)
		if found := search(bob, filter); int(found.Total) != c.total || len(found.Auctions) != c.page {
			t.Errorf("by %s: %d of %d, not %d of %d", name, len(found.Auctions), found.Total, c.page, c.total)
		}
	}
	if visit(bob, beardo); search(bob, anything()).Total != 0 {
		t.Error("the neutral house shows the Alliance's auctions")
	}
	visit(bob, wabang)
	if windows := realmtest.Ask[*packet.AuctionWindow](bob, &packet.GreetAuctioneer{Auctioneer: realmtest.Nearest(bob.Client, realmtest.IsAuctioneer)}); len(windows) > 0 {
		t.Error("Orgrimmar's auctioneer serves a human")
	}
}

func openPlayedRealm(realm *realmtest.Realm) {
	const justAfterTheDump = 1798191500
	t := realm.T
	realm.Stop()
	for _, kind := range []store.Kind{store.Realmd, store.Characters} {
		path := testenv.Shared(t, "vmangos", "played-realm", kind.String()+".sql.gz")
		_, err := dump.Import(realm.Context(), path, kind, store.Options{DataDir: realm.DataDir}, dump.Options{Force: true})
		realm.Must(err)
	}
	realm.Clock.Advance(time.Unix(justAfterTheDump, 0).Sub(realm.Clock.Now()))
	realm.Restart()
	bob, err := realm.TryConnect("Bob", "BOBPASS")
	realm.Must(err)
	realm.Must(bob.Enter(realm.Context(), 6))

	bob.GoTo(content.Location{Position: content.Position{X: -8823, Y: 665, Z: 97.7}})
	if lots := search(bob, anything()).Auctions; len(lots) != 1 || lots[0].Entry != 2770 || lots[0].Count != 5 || lots[0].Bid != 150 || lots[0].Bidder != 6 {
		t.Errorf("the house has %+v", lots)
	}
	bob.GoTo(content.Location{Position: content.Position{X: -9457, Y: 47, Z: 56.5}})
	box := bob.OpenMailbox().Expect(letter{Subject: "2318:0:4", Money: 120}, letter{Subject: "2840:0:1", Item: 2840, Count: 5},
		letter{Subject: "Unread gift", Item: 2447, Count: 2, Money: 500})
	bob.Post(&packet.TakeMailItem{MailRef: box.Ref(2)}, packet.MailOK)
	bob.Post(&packet.TakeMailMoney{MailRef: box.Ref(2)}, packet.MailOK)
	bob.ExpectOwns(20_533, 2447, 2)
	answers(realm, "character mail Alice", `"Return this" from Bob, 10 copper`, "character mail Alice", `"2840:0:2" from the auction house, 980 copper`)
}
