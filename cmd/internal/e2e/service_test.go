package e2e

import (
	"slices"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

const (
	stormwind, sentinelHill, lakeshire, ironforge = 2, 4, 5, 6 // flight points
	stormwindMaster, sentinelHillMaster           = 352, 523
)

// expectAnswer sends a request, and demands one answer of a type, which must be the one wanted.
func expectAnswer[T comparable, P interface {
	*T
	packet.Packet
}](p *realmtest.Player, request packet.Packet, want T) {
	p.Realm.T.Helper()
	if got := realmtest.Ask[P](p, request); len(got) != 1 {
		p.Realm.T.Errorf("%T%+v got %d answers, not %+v", request, request, len(got), want)
	} else if *got[0] != want {
		p.Realm.T.Errorf("%T%+v got %+v, not %+v", request, request, *got[0], want)
	}
}

func isSutler(o client.Object) bool {
	return o.Type == field.TypeUnit && o.Uint32(field.UnitNPCFlags)&world.ServiceVendor != 0
}

func sutlerNear(p *realmtest.Player) packet.GUID { return realmtest.Nearest(p.Client, isSutler) }

func TestTheStarterVendorSellsItsStockAndRestocks(t *testing.T) {
	realm := realmtest.Start(t)
	ann, orc := realm.Player("Ann"), realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	if wares := realmtest.Ask[*packet.Wares](orc, &packet.BrowseWares{Vendor: sutlerNear(orc)}); len(wares) != 1 || len(wares[0].Wares) != 7 {
		t.Fatalf("an orc is shown %+v", wares)
	}
	vendor := sutlerNear(ann)
	pouch := &packet.BuyItem{Vendor: vendor, Entry: brownPouch, Bundles: 1}
	refused := func(reason packet.BuyFailure) packet.BuyFailed {
		return packet.BuyFailed{Vendor: vendor, Entry: brownPouch, Reason: reason}
	}
	expectAnswer(ann, pouch, refused(packet.BuyNotEnoughMoney))
	ann.Endow(1000, 0, 0)
	expectAnswer(ann, &packet.BuyItem{Vendor: vendor, Entry: brownPouch, Bundles: 3}, refused(packet.BuyAlreadySold))
	expectAnswer(ann, pouch, packet.Bought{Vendor: vendor, Index: 3, Left: 1, Bundles: 1})
	expectAnswer(ann, &packet.BuyItemInSlot{Vendor: vendor, Entry: brownPouch, Bag: ann.GUID, Slot: firstBag},
		packet.Bought{Vendor: vendor, Index: 3, Left: 0, Bundles: 1})
	pass(ann, 59*time.Second)
	expectAnswer(ann, pouch, refused(packet.BuyAlreadySold))
	pass(ann, time.Second)
	expectAnswer(ann, pouch, packet.Bought{Vendor: vendor, Index: 3, Left: 0, Bundles: 1})
	ann.ExpectOwns(850, brownPouch, 3)

	into := func(bag packet.GUID, slot uint8) packet.Packet {
		return &packet.BuyItemInSlot{Vendor: vendor, Entry: waterID, Bag: bag, Slot: slot, Bundles: 20}
	}
	ann.Do(into(shownAt(ann, own(firstBag)).GUID, 4))
	expectAt(ann, packet.ItemSlot{Bag: firstBag, Slot: 4}, waterID, 20)
	for _, slot := range []uint8{world.SlotsBank, world.SlotsBuyback, 200} {
		expectRefused(ann, into(ann.GUID, slot), packet.InventoryWrongSlot)
	}
	ann.Endow(5000, 0, 0)
	expectRefused(ann, &packet.BuyItem{Vendor: vendor, Entry: 25, Bundles: 100}, packet.InventoryFull)

	pass(ann, 2*time.Minute)
	ann.Stage(func(_ *world.Tx, p *world.Player) { p.SetFlags(field.PlayerFlags, world.PlayerGhost, true) })
	expectAnswer(ann, pouch, refused(packet.BuyTooFar))
	ann.Stage(func(_ *world.Tx, p *world.Player) { p.SetFlags(field.PlayerFlags, world.PlayerGhost, false) })
	away := content.Location{Position: world.FromWire(ann.Self().Position)}
	away.X += 20
	ann.GoTo(away)
	expectAnswer(ann, pouch, refused(packet.BuyTooFar))
	expectAnswer(ann, &packet.BrowseWares{Vendor: vendor}, packet.SellFailed{Reason: packet.SellNoVendor})
}

func TestTheLastTwelveSalesCanBeUndone(t *testing.T) {
	realm := realmtest.Start(t)
	ann := realm.Player("Ann")
	vendor := sutlerNear(ann)
	ann.Endow(0, linenCloth, 20)
	linen := ann.StackOf(linenCloth).GUID
	expectAnswer(ann, &packet.SellItem{Vendor: vendor, Item: linen, Count: 21}, packet.SellFailed{Vendor: vendor, Item: linen, Reason: packet.SellNotWanted})
	for range 12 {
		ann.Do(&packet.SellItem{Vendor: vendor, Item: linen, Count: 1})
	}
	ann.Do(&packet.SellItem{Vendor: vendor, Item: linen, Count: 3})
	expectAt(ann, own(world.SlotsBuyback), linenCloth, 3)
	expectMoney(ann, 15*11)

	shelved := shownAt(ann, own(world.SlotsBuyback)).GUID
	expectAnswer(ann, &packet.SellItem{Vendor: vendor, Item: shelved}, packet.SellFailed{Vendor: vendor, Item: shelved, Reason: packet.SellNotFound})
	back := &packet.BuyBack{Vendor: vendor, Slot: uint32(world.SlotsBuyback)}
	ann.Do(back)
	for _, slot := range []uint32{back.Slot, uint32(world.SlotMainHand), back.Slot + 257} {
		expectAnswer(ann, &packet.BuyBack{Vendor: vendor, Slot: slot}, packet.BuyFailed{Vendor: vendor})
	}

	ann.Endow(world.MaxMoney-12*11, 0, 0)
	expectAnswer(ann, &packet.SellItem{Vendor: vendor, Item: linen}, packet.SellFailed{Vendor: vendor, Item: linen, Reason: packet.SellNotWanted})
	ann.Quit()
	ann = realm.Player("Ann")
	ann.ExpectOwns(world.MaxMoney, linenCloth, 8)
	expectAnswer(ann, &packet.BuyBack{Vendor: vendor, Slot: back.Slot + 1}, packet.BuyFailed{Vendor: vendor})
}

func tryJourneys(realm *realmtest.Realm) {
	t, eve := realm.T, realm.Player("Eve", realmtest.As(content.Dwarf, content.Hunter))
	master := visit(eve, sentinelHillMaster)
	fly := func(stops ...uint32) packet.Packet { return &packet.TakeTaxiExpress{Master: master, Stops: stops} }
	expectAnswer(eve, &packet.GossipHello{Speaker: master}, packet.TaxiStatus{Master: master, Known: true})
	expectAnswer(eve, fly(sentinelHill, stormwind, ironforge), packet.TaxiReply{Result: packet.TaxiNotVisited})
	eve.Do(&packet.TaxiMapQuery{Master: visit(eve, stormwindMaster)})
	expectAnswer(eve, fly(sentinelHill, stormwind), packet.TaxiReply{Result: packet.TaxiNoMaster})
	visit(eve, sentinelHillMaster)
	expectAnswer(eve, fly(stormwind, ironforge), packet.TaxiReply{Result: packet.TaxiTooFar})
	expectAnswer(eve, fly(sentinelHill, 9999), packet.TaxiReply{Result: packet.TaxiNoSuchPath})
	paths := realm.World.Content().FlightPaths
	fare := paths[content.Hop{From: sentinelHill, To: stormwind}].Fare + paths[content.Hop{From: stormwind, To: ironforge}].Fare
	eve.Endow(fare-1, 0, 0)
	expectAnswer(eve, fly(sentinelHill, stormwind, ironforge), packet.TaxiReply{Result: packet.TaxiNotEnoughMoney})
	eve.Endow(1, 0, 0)
	whole := realmtest.Ask[*packet.MonsterMove](eve, fly(sentinelHill, stormwind, ironforge))[0]
	expectMoney(eve, 0)

	// Whoever comes into sight is shown the flight under way, and the rider's own steps count for nothing.
	pass(eve, 30*time.Second)
	eve.Do(&packet.Move{Op: packet.MsgMoveHeartbeat, Info: packet.MoveInfo{Position: packet.Position{X: 1, Y: 1}}})
	var aloft content.Location
	eve.Stage(func(_ *world.Tx, p *world.Player) { aloft = p.Location() })
	fay := realm.Player("Fay")
	start := len(realm.Scene())
	fay.GoTo(aloft)
	if seen := createdIn(t, realm.Scene()[start:])[eve.GUID].Movement.Spline; seen.Elapsed != 30_000 || seen.Duration != whole.Duration || len(seen.Points) != len(whole.Points)+3 {
		t.Errorf("a newcomer sees %d ms of %d, with %d points", seen.Elapsed, seen.Duration, len(seen.Points))
	}
	fay.Quit()

	eve.Quit()
	eve = realm.Player("Eve")
	rest := realmtest.Expect(eve, func(m *packet.MonsterMove) bool { return m.Mover == eve.GUID })
	if rest.Start != world.Wire(aloft.Position).Point() || rest.Duration > whole.Duration-28_000 || rest.Duration < whole.Duration-32_000 {
		t.Errorf("after a new login, %d ms of %d are left from %v", rest.Duration, whole.Duration, rest.Start)
	}
	pass(eve, time.Duration(rest.Duration+1000)*time.Millisecond)
	expectLanded(eve, ironforge)

	eve.Endow(fare, 0, 0)
	visit(eve, sentinelHillMaster)
	eve.Do(fly(sentinelHill, stormwind))
	eve.GoTo(realm.World.Content().FlightPoints[lakeshire].Location())
	pass(eve, 2*time.Second)
	expectLanded(eve, lakeshire)
	eve.Quit()
}

func tryProfessions(realm *realmtest.Realm) {
	const (
		alchemist, herbalist, miner, mageTrainer = 1215, 1218, 5513, 198
		alchemy, apprentice, journeyman          = 171, 2275, 2280
	)
	t, gus := realm.T, realm.Player("Gus")
	gus.Endow(10_000, 0, 0)
	trainer := visit(gus, alchemist)
	refusal := packet.LessonRefused{Trainer: trainer, Spell: apprentice, Reason: packet.LessonNotQualified}
	expectAnswer(gus, &packet.BuyLesson{Trainer: trainer, Spell: apprentice}, refusal) // below level 5
	realm.Run("character level Gus 10")
	expectAnswer(gus, &packet.BuyLesson{Trainer: trainer, Spell: journeyman}, packet.LessonRefused{Trainer: trainer, Spell: journeyman})

	for i, entry := range []uint32{alchemist, herbalist, miner} {
		trainer = visit(gus, entry)
		window := realmtest.Ask[*packet.Lessons](gus, &packet.BrowseLessons{Trainer: trainer})[0]
		first := window.Lessons[slices.IndexFunc(window.Lessons, func(l packet.Lesson) bool { return l.StartsProfession })]
		learned := realmtest.Ask[*packet.LessonBought](gus, &packet.BuyLesson{Trainer: trainer, Spell: first.Spell})
		if room := i < 2; window.Window != packet.TradeWindow || first.ProfessionAllowed != room || (len(learned) == 1) != room {
			t.Errorf("profession %d: offered %+v in window %d, and got %v", i+1, first, window.Window, learned)
		}
	}
	gus.Stage(func(_ *world.Tx, p *world.Player) {
		if s := p.Skill(alchemy); s.Value != 1 || s.Max != 75 {
			t.Errorf("alchemy is %+v", s)
		}
	})

	trainer = visit(gus, mageTrainer)
	if mage, _ := gus.Object(trainer); mage.Uint32(field.UnitNPCFlags)&world.ServiceTrainer != 0 ||
		len(realmtest.Ask[*packet.Lessons](gus, &packet.BrowseLessons{Trainer: trainer})) > 0 {
		t.Error("a mage trainer offers to train a warrior")
	}
	gus.Quit()
}

func tryStanding(realm *realmtest.Realm) {
	const danil, stormwindFaction, honoured = 152, 72, 9000
	hal, orc := realm.Player("Hal"), realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	expectAnswer(orc, &packet.BrowseWares{Vendor: visit(orc, danil)}, packet.SellFailed{Reason: packet.SellNoVendor})
	orc.Quit()

	vendor := visit(hal, danil)
	hal.Stage(func(tx *world.Tx, p *world.Player) { reputation.Gain(tx, p, stormwindFaction, honoured) })
	if bread := realmtest.Ask[*packet.Wares](hal, &packet.BrowseWares{Vendor: vendor})[0].Wares[0]; bread.Price != 23 {
		realm.T.Errorf("bread at 25 copper costs an honoured player %d", bread.Price)
	}
	hal.Endow(100, 0, 0)
	hal.Do(&packet.BuyItem{Vendor: vendor, Entry: waterID, Bundles: 4})
	hal.ExpectOwns(10, waterID, 20)
	hal.Quit()
}
