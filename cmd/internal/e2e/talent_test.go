package e2e

import (
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func talentTrials(t *testing.T, r *ring) {
	const (
		heroicStrike, deflection, rend, tacticalMastery, angerManagement, magesTalent = 124, 130, 127, 641, 137, 26
		mortalStrike, secondRank, deathWish                                           = 12294, 21551, 12328
		llaneBeshere, gold                                                            = 911, 10000
	)
	b := r.enter("Talbertin", content.Human, content.Warrior)
	points := func(want uint32) {
		t.Helper()
		if b.Do(); b.Self().Uint32(field.PlayerTalentPoints) != want {
			t.Errorf("there are %d points left, and not %d", b.Self().Uint32(field.PlayerTalentPoints), want)
		}
	}
	spend := func(talent, ranks, left uint32) {
		t.Helper()
		b.Do(&packet.LearnTalent{Talent: talent, Rank: ranks - 1})
		points(left)
	}
	knows := func(id uint32, want bool) {
		t.Helper()
		b.Stage(func(_ *world.Tx, p *world.Player) {
			if p.Knows(id) != want {
				t.Errorf("that spell %d is known is %v", id, !want)
			}
		})
	}
	spend(tacticalMastery, 1, 51) // of the second tier
	spend(magesTalent, 1, 51)
	spend(99999, 1, 51)
	spend(heroicStrike, 4, 51) // it has three
	spend(heroicStrike, 9, 51)
	spend(heroicStrike, 1, 50)
	spend(heroicStrike, 3, 48)
	spend(heroicStrike, 2, 48)
	spend(deflection, 5, 43)
	spend(tacticalMastery, 4, 39)
	spend(angerManagement, 1, 39) // it needs all five of the last
	spend(tacticalMastery, 5, 38)
	spend(angerManagement, 1, 37)
	b.learn(mortalStrike, secondRank, deathWish)

	var trainer packet.GUID
	b.Stage(func(tx *world.Tx, p *world.Player) {
		trainer = spawn.Summon(tx, tx.Content().CreatureTemplates[llaneBeshere], p.Position(), spawn.Terms{}).GUID
		r.Spells.Give(tx, &p.Unit, &p.Unit, deathWish)
	})
	quote := func(want uint32) {
		t.Helper()
		menu := realmtest.Ask[*packet.GossipMenu](b.Player, &packet.GossipHello{Speaker: trainer})[0]
		var offers []*packet.OfferTalentReset
		for _, option := range menu.Options {
			if strings.Contains(option.Text, "unlearn") {
				mark := b.Mark()
				b.Do(&packet.GossipSelect{Speaker: trainer, Index: option.Index})
				if client.Received[*packet.GossipMenu](b.Client, mark) != nil { // some trainers ask again
					b.Do(&packet.GossipSelect{Speaker: trainer})
				}
				offers = client.Received[*packet.OfferTalentReset](b.Client, mark)
			}
		}
		if len(offers) != 1 || offers[0].Price != want {
			t.Fatalf("the menu %+v leads to %+v, and not a price of %d", menu, offers, want)
		}
	}
	accept := &packet.AcceptTalentReset{Trainer: trainer}
	quote(1 * gold)
	expectAnswer(b.Player, accept, packet.BuyFailed{Reason: packet.BuyNotEnoughMoney})
	r.Run("on Talbertin modify money 1000000")
	b.Do(accept)
	points(51)
	expectMoney(b.Player, 99*gold)
	knows(secondRank, false)
	if b.aura(b.GUID, deathWish).Spell != nil {
		t.Error("the aura of a lost talent stays")
	}
	expectAnswer(b.Player, accept, packet.OfferTalentReset{})
	for _, price := range []uint32{5, 10, 15} {
		spend(rend, 1, 50)
		quote(price * gold)
		b.Do(accept)
	}
	b.Quit()
	if steps := realmtest.Stored[int](r.Realm, store.Characters, `SELECT reset_talents_multiplier FROM characters WHERE name = 'Talbertin'`); steps != 4 {
		t.Errorf("%d steps are stored", steps)
	}

	// A month takes a step off, down to two. The rank that a trainer taught comes back with its talent.
	for months, price := range map[int]uint32{1: 15, 9: 10} {
		r.Exec(store.Characters, `UPDATE characters SET reset_talents_time = ? WHERE name = 'Talbertin'`, r.Clock.Now().AddDate(0, 0, -30*months).Unix())
		b.Player = r.Player("Talbertin")
		quote(price * gold)
		b.Quit()
	}
	b.Player = r.Player("Talbertin")
	b.learn(mortalStrike)
	knows(secondRank, true)
	spend(deflection, 5, 45)
	b.Stage(func(tx *world.Tx, p *world.Player) { progress.SetLevel(tx, p, 15) })
	spend(rend, 1, 0)
	knows(mortalStrike, true)
	b.Stage(func(tx *world.Tx, p *world.Player) { progress.SetLevel(tx, p, 14) })
	points(5)
	knows(mortalStrike, false)

	spend(rend, 1, 4)
	b.Stage(func(tx *world.Tx, _ *world.Player) { spawn.Despawn(tx, tx.Object(trainer).AsCreature(), 0) })
	b.Quit()
	r.Exec(store.Characters, `UPDATE characters SET at_login_flags = 4 WHERE name = 'Talbertin'`)
	b.Player = r.Player("Talbertin")
	points(5)
	b.Quit()

	const twoHanders, twoHandedAxes = 16269, 197
	b = r.enter("Zugtarek", content.Orc, content.Shaman)
	b.learn(twoHanders)
	knows(twoHandedAxes, true)
	b.Stage(func(tx *world.Tx, p *world.Player) { talent.Reset(tx, p) })
	knows(twoHandedAxes, false)
	b.Quit()
}
