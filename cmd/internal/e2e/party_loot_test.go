package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// Each forager of a spoils drops these, in these slots, and 10 copper.
const (
	trifle, prize, trophy = 1, 2, 3 // white, green for warriors, and for each who is on quest 1
	trifleSlot, prizeSlot = 0, 1
)

// spoils is a party of two warriors and a priest, and its latest kill.
type spoils struct {
	ann, bob, cat *realmtest.Player
	corpse        packet.GUID
}

func (s *spoils) all() []*realmtest.Player { return []*realmtest.Player{s.ann, s.bob, s.cat} }

// kill starts afresh, with empty bags and the turn at Bob, who is also the master looter.
func (s *spoils) kill(method packet.LootMethod) {
	s.ann.Do(&packet.SetLootMethod{Method: method, Master: s.bob.GUID, Threshold: 2})
	for i, member := range []*realmtest.Player{s.bob, s.cat, s.ann} {
		member.Stage(func(tx *world.Tx, p *world.Player) {
			d := item.Edit(tx, p)
			for _, entry := range []uint32{trifle, prize, swordID} {
				_ = d.Consume(entry, p.Goods.Count(entry, true), true) // it has that many
			}
			d.Apply(tx)
			p.LootTurn = uint64(i)
		})
	}
	s.corpse = killForager(s.ann)
}

// window spells out each item that a player is shown, with the access to it.
func (s *spoils) window(p *realmtest.Player) string {
	window := realmtest.Ask[*packet.LootWindow](p, &packet.OpenLoot{Source: s.corpse})[0]
	if window.Kind == 0 {
		return "refused"
	}
	var lines []string
	for _, line := range window.Items {
		lines = append(lines, fmt.Sprintf("%d:%d", line.Entry, line.Access))
	}
	return fmt.Sprint(lines)
}

func (s *spoils) shows(p *realmtest.Player, want string) {
	p.Realm.T.Helper()
	sparkling := seen(p, s.corpse).Uint32(field.UnitDynamicFlags)&sparkles != 0
	expectValue(p.Realm.T, "the sparkle for "+p.Name, sparkling, want != "refused")
	expectValue(p.Realm.T, p.Name+"'s window", s.window(p), want)
}

func (s *spoils) vote(p *realmtest.Player, vote packet.Vote) {
	p.Do(&packet.VoteOnLoot{Source: s.corpse, Slot: prizeSlot, Vote: vote})
}

func (s *spoils) grab(slot uint8) {
	for _, p := range s.all() {
		p.Do(&packet.OpenLoot{Source: s.corpse}, &packet.TakeLoot{Slot: slot})
	}
}

func (s *spoils) owned(entry uint32, want string) {
	s.ann.Realm.T.Helper()
	var counts []uint32
	for _, member := range s.all() {
		member.Stage(func(_ *world.Tx, p *world.Player) { counts = append(counts, p.Goods.Count(entry, true)) })
	}
	expectValue(s.ann.Realm.T, fmt.Sprint("who has item ", entry), fmt.Sprint(counts), want)
}

func fillBags(p *realmtest.Player) {
	p.Stage(func(tx *world.Tx, p *world.Player) {
		for d := item.Edit(tx, p); d.Create(tx.Content().ItemTemplates[swordID], 1) == nil; d = item.Edit(tx, p) {
			d.Apply(tx)
		}
	})
}

func TestLootMethods(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Exec(store.World, "DELETE FROM creature_loot_template")
	realm.Exec(store.World, "UPDATE creature_template SET gold_min = 10, gold_max = 10")
	for i, traits := range []string{"quality=1", "quality=2 allowable_class=1", "quality=1 flags=2048"} {
		insertRow(realm, "item_template", fmt.Sprintf("entry=%d name='Spoil' stackable=1 %s", i+1, traits))
		insertRow(realm, "creature_loot_template", fmt.Sprintf("entry=990000 item=%d ChanceOrQuestChance=%d", i+1, []int{100, 100, -100}[i]))
	}
	insertRow(realm, "gameobject_loot_template", "entry=1 item=2 ChanceOrQuestChance=100")
	placeThing(realm, 900, "type=3 data1=1 data3=1 data15=1")
	postQuests(realm, "ReqItemId1=3 ReqItemCount1=1")
	s := &spoils{ann: realm.Player("Ann", realmtest.Staff(account.Administrator)), bob: realm.Player("Bob"), cat: realm.Player("Cat", realmtest.As(content.Human, content.Priest))}
	ann, bob, cat, stranger := s.ann, s.bob, s.cat, realm.Player("Dan")
	band(ann, bob, cat)
	try := func(name string, method packet.LootMethod, trial func()) {
		realm.Subtest(name, func(*realmtest.Realm) {
			s.kill(method)
			trial()
			for _, p := range s.all() {
				p.Do(&packet.ReleaseLoot{Source: s.corpse})
			}
		})
	}
	try("free for all", packet.FreeForAll, func() {
		s.shows(stranger, "refused")
		expectValue(realm.T, "the tap", seen(cat, s.corpse).Uint32(field.UnitDynamicFlags), sparkles|tapped|tappedByMe)
		s.shows(cat, "[1:0 2:0]")
		cat.Do(&packet.TakeLootMoney{}, &packet.TakeLootMoney{})
		s.grab(prizeSlot)
		ann.ExpectOwns(3, prize, 1)
		bob.ExpectOwns(3, prize, 0)
		cat.ExpectOwns(4, prize, 0)
	})
	try("round robin", packet.RoundRobin, func() {
		s.shows(cat, "refused")
		s.shows(bob, "[1:0 2:0]")
		bob.Do(&packet.TakeLoot{Slot: prizeSlot}, &packet.ReleaseLoot{})
		s.shows(ann, "[1:0]")
		s.corpse = killForager(ann)
		s.shows(bob, "refused")
		s.shows(cat, "[1:0 2:0]")
	})
	try("master looter", packet.MasterLooter, func() {
		s.shows(ann, "[2:2]")
		ann.Do(&packet.TakeLoot{Slot: prizeSlot}, &packet.GiveLoot{Source: s.corpse, Slot: prizeSlot, To: ann.GUID})
		s.shows(bob, "[1:0 2:2]")
		expectValue(realm.T, "the candidates", len(latest[*packet.LootCandidates](bob).Players), 3)
		fillBags(ann)
		for _, to := range []*realmtest.Player{stranger, ann, cat, bob} {
			bob.Do(&packet.GiveLoot{Source: s.corpse, Slot: prizeSlot, To: to.GUID})
		}
		s.owned(prize, "[0 0 1]")
	})
	try("need beats greed", packet.GroupLoot, func() {
		s.shows(ann, "[2:1]")
		s.grab(prizeSlot)
		s.vote(ann, packet.VoteGreed)
		s.vote(ann, packet.VoteNeed)
		s.vote(stranger, packet.VoteNeed)
		s.vote(bob, packet.VotePass)
		s.owned(prize, "[0 0 0]")
		s.vote(cat, packet.VoteNeed)
		s.grab(prizeSlot)
		s.grab(trifleSlot)
		pass(ann, time.Minute)
		s.owned(prize, "[0 0 1]")
		s.owned(trifle, "[0 1 0]")
	})
	try("all pass", packet.GroupLoot, func() {
		s.window(cat)
		pass(ann, time.Minute)
		realmtest.Expect[*packet.AllPassed](bob)
		s.shows(cat, "[2:0]")
	})
	try("a winner with full bags", packet.GroupLoot, func() {
		fillBags(cat)
		s.window(ann)
		s.vote(cat, packet.VoteGreed)
		pass(ann, time.Minute)
		s.grab(prizeSlot)
		s.owned(prize, "[0 0 0]")
		realm.Run("on Cat additem 25 -1")
		s.grab(prizeSlot)
		s.owned(prize, "[0 0 1]")
	})
	try("a winner who is offline", packet.GroupLoot, func() {
		s.window(ann)
		s.vote(cat, packet.VoteNeed)
		cat.Quit()
		s.vote(ann, packet.VoteGreed)
		s.vote(bob, packet.VoteGreed)
		s.shows(ann, "refused")
		cat = realm.Player("Cat")
		s.cat = cat
		s.grab(prizeSlot)
		s.owned(prize, "[0 0 1]")
	})
	try("a corpse that is gone", packet.GroupLoot, func() {
		fillBags(cat)
		s.window(ann)
		realm.Run("on Ann respawn")
		s.vote(cat, packet.VoteNeed)
		pass(ann, 70*time.Second)
		realm.Eventually("the prize is in the post", func() bool {
			return realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM mail_items WHERE item_id = 2 AND receiver_guid = ?", cat.GUID.Low()) == 1
		})
	})
	try("need before greed", packet.NeedBeforeGreed, func() {
		s.window(cat)
		s.vote(cat, packet.VoteNeed)
		s.vote(ann, packet.VoteGreed)
		s.vote(bob, packet.VotePass)
		s.owned(prize, "[1 0 0]")
	})
	try("a chest", packet.GroupLoot, func() {
		click(ann, 900)
		roll := latest[*packet.RollOpened](cat)
		cat.Do(&packet.VoteOnLoot{Source: roll.Source, Slot: roll.Slot, Vote: packet.VoteGreed})
		ann.Do(&packet.TakeLoot{}, &packet.ReleaseLoot{})
		pass(ann, time.Minute)
		expectValue(realm.T, "the roll's source", roll.Source, thing(900))
		s.owned(prize, "[0 0 1]")
	})
	takeQuest(bob, 1)
	takeQuest(cat, 1)
	try("a quest's drop for each", packet.RoundRobin, func() {
		s.shows(cat, "[3:0]")
		s.grab(2)
		s.grab(2)
		s.owned(trophy, "[0 1 1]")
		s.shows(cat, "refused")
	})
}
