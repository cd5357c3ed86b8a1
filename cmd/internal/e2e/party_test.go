package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

var farFromCamp = content.Location{Map: 1, Position: content.Position{X: 5000, Y: 5000, Z: 10}}

// band has the first player invite the others.
func band(leader *realmtest.Player, guests ...*realmtest.Player) {
	for _, guest := range guests {
		leader.Do(&packet.InviteToParty{Name: guest.Name})
		guest.Do(&packet.AcceptParty{})
	}
	for _, p := range append(guests, leader) {
		p.Stage(func(*world.Tx, *world.Player) {})
	}
}

// latest returns the last packet of a type that a client has had, or nil.
func latest[T packet.Packet](p *realmtest.Player) (last T) {
	p.Do()
	if all := client.Received[T](p.Client, 0); len(all) > 0 {
		last = all[len(all)-1]
	}
	return last
}

// lineup spells out the others of a client's party: a star for the leader, the subgroup and role, and a question mark if offline.
func lineup(p *realmtest.Player) string {
	var names []string
	list := latest[*packet.PartyList](p)
	for i := 0; list != nil && i < len(list.Others); i++ {
		m := list.Others[i]
		if m.GUID == list.Leader {
			m.Name += "*"
		}
		if m.Role != 0 {
			m.Name += fmt.Sprintf("/%x", m.Role)
		}
		if m.Status == 0 {
			m.Name += "?"
		}
		names = append(names, m.Name)
	}
	return strings.Join(names, " ")
}

func expectLineup(p *realmtest.Player, want string) {
	p.Realm.T.Helper()
	expectValue(p.Realm.T, p.Name+"'s party", lineup(p), want)
}

func TestAPartyGrowsIntoARaid(t *testing.T) {
	realm := realmtest.Start(t)
	ann, bob, cat, dan, eve, fay := realm.Player("Ann"), realm.Player("Bob"), realm.Player("Cat"), realm.Player("Dan"), realm.Player("Eve"), realm.Player("Fay")
	realm.Player("Grok", realmtest.As(content.Orc, content.Warrior))
	invite := func(p *realmtest.Player, name string) packet.PartyOutcome {
		return realmtest.Ask[*packet.PartyResult](p, &packet.InviteToParty{Name: name})[0].Outcome
	}
	band(ann, bob, cat, dan)
	expectValue(t, "inviting the enemy", invite(ann, "Grok"), packet.PartyWrongFaction)
	expectValue(t, "inviting a member", invite(eve, "bob"), packet.PartyAlreadyInOne)
	expectValue(t, "a member's invitation", invite(bob, "Eve"), packet.PartyNotLeader)
	invite(ann, "Fay")
	band(ann, eve)
	expectAnswer(fay, &packet.AcceptParty{}, packet.PartyResult{Outcome: packet.PartyFull})
	expectValue(t, "a sixth", invite(ann, "Fay"), packet.PartyFull)
	maxHealth := bob.Self().Uint32(field.UnitMaxHealth)
	expectValue(t, "Bob's health to a member", seen(ann, bob.GUID).Uint32(field.UnitMaxHealth), maxHealth)
	expectValue(t, "Bob's health to a stranger", seen(fay, bob.GUID).Uint32(field.UnitMaxHealth), 100)

	bob.Do(&packet.ConvertToRaid{}, &packet.KickByName{Name: "Cat"}, &packet.SetPartyLeader{Member: cat.GUID})
	expectLineup(bob, "Ann* Cat Dan Eve")
	ann.Do(&packet.ConvertToRaid{}, &packet.SetAssistant{Member: dan.GUID, Assistant: true})
	band(dan, fay)
	dan.Do(&packet.SetSubgroup{Name: "Fay"}, &packet.SetSubgroup{Name: "Fay", Subgroup: 8}, &packet.KickByGUID{Member: ann.GUID})
	expectLineup(bob, "Ann* Cat Dan/80 Eve Fay/1")
	dan.Do(&packet.SwapSubgroups{Name: "Eve", With: "Fay"}, &packet.KickByName{Name: "cat"})
	expectLineup(bob, "Ann* Dan/80 Eve/1 Fay")
	expectLineup(cat, "")
	expectValue(t, "Bob's health to one who has left", seen(cat, bob.GUID).Uint32(field.UnitMaxHealth), 100)

	reaches := func(from *realmtest.Player, kind packet.ChatType, to *realmtest.Player) bool {
		text := fmt.Sprint("line ", from.Name, kind, to.Name)
		from.Do(&packet.SendChat{Type: kind, Language: packet.LanguageCommon, Text: text})
		return to.Hears(text)
	}
	expectValue(t, "who hears", fmt.Sprint(
		reaches(bob, packet.ChatParty, fay), reaches(bob, packet.ChatParty, eve), reaches(bob, packet.ChatRaid, eve), reaches(bob, packet.ChatRaid, cat),
		reaches(ann, packet.ChatRaidLeader, eve), reaches(dan, packet.ChatRaidLeader, eve), reaches(dan, packet.ChatRaidWarning, eve), reaches(bob, packet.ChatRaidWarning, eve),
	), "true false true false true false true false")
	fay.Do(&packet.SendChat{Type: packet.ChatRaid, Language: packet.LanguageAddon, Text: "KTM\tthreat 5"})
	expectValue(t, "an add-on is heard", eve.Hears("KTM\tthreat 5"), true)
	fay.Stage(func(tx *world.Tx, p *world.Player) { p.MutedUntil = tx.Now().Add(time.Hour) })
	expectValue(t, "the muted is heard", reaches(fay, packet.ChatRaid, eve), false)

	bob.GoTo(farFromCamp)
	pass(ann, time.Second)
	bob.Stage(func(_ *world.Tx, p *world.Player) { p.SetHealth(0) })
	pass(ann, time.Second)
	news := latest[*packet.MemberStats](ann)
	expectValue(t, "news from another map", fmt.Sprint(news.Member, news.Status&packet.MemberDead, news.Mask&3), fmt.Sprint(bob.GUID, packet.MemberDead, 3))
	expectValue(t, "a member is told where he is", realmtest.Ask[*packet.MemberStats](eve, &packet.AskMemberStats{Member: bob.GUID})[0].X, 5000)
	expectAnswer(cat, &packet.AskMemberStats{Member: bob.GUID}, packet.MemberStats{Asked: true, Member: bob.GUID, Mask: packet.MemberStatusOnly})

	ann.Quit()
	expectLineup(bob, "Ann*? Dan/80 Eve/1 Fay")
	pass(bob, realm.Settings.OfflineLeaderDelay)
	expectLineup(bob, "Ann? Dan*/80 Eve/1 Fay")
	dan.Do(&packet.LeaveParty{})
	expectLineup(eve, "Ann? Bob* Fay")
}

func TestPartiesSurviveARestartButNotTheirCharacters(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		ann, bob, cat, dan := realm.Player("Ann"), realm.Player("Bob"), realm.Player("Cat"), realm.Player("Dan")
		band(ann, bob, cat, dan)
		ann.Do(&packet.ConvertToRaid{}, &packet.SetAssistant{Member: cat.GUID, Assistant: true}, &packet.SetSubgroup{Name: "Cat", Subgroup: 3},
			&packet.SetLootMethod{Method: packet.MasterLooter, Master: bob.GUID, Threshold: 3}, &packet.SetTargetIcon{TargetIcon: packet.TargetIcon{Icon: 7, Target: cat.GUID}})
		before := fmt.Sprint(*realm.Parties.Of(ann.GUID.Low()))
		realm.Restart()
		expectValue(t, "the raid", fmt.Sprint(*realm.Parties.Of(ann.GUID.Low())), before)
		bob = realm.Player("Bob")
		expectLineup(bob, "Ann*? Cat/83? Dan?")
		realm.Must(realm.Connect("Ann").Delete(realm.Context(), ann.GUID))
		expectLineup(bob, "Cat/83? Dan?")
		expectValue(t, "Bob's flag", bob.Self().Uint32(field.PlayerFlags)&world.PlayerLeadsParty, 1)

		bob.Quit()
		realm.Exec(store.Characters, "DELETE FROM characters WHERE name = 'Bob'") // as a web site might
		realm.Restart()
		expectLineup(realm.Player("Dan"), "Cat*/83?")
		realm.Run("character erase Cat")
		realm.Restart()
		expectValue(t, "the rows left", realmtest.Stored[int](realm, store.Characters, "SELECT (SELECT COUNT(*) FROM `groups`) + (SELECT COUNT(*) FROM group_member)"), 0)
	})
}

func TestAPartySharesExperienceAndQuests(t *testing.T) {
	realm := realmtest.Start(t)
	hunt := fmt.Sprintf("ReqCreatureOrGOId1=%d ReqCreatureOrGOCount1=50 ", foragerKind)
	postQuests(realm, hunt+"QuestFlags=8", hunt+"Type=62", "QuestFlags=2 SpecialFlags=2")
	ann, bob, cat, dan := realm.Player("Ann", realmtest.Staff(account.Administrator)), realm.Player("Bob"), realm.Player("Cat"), realm.Player("Dan")
	band(ann, bob, cat, dan)
	dan.GoTo(farFromCamp)

	takeQuest(ann, 1)
	expectValue(t, "her quest to a member", seen(bob, ann.GUID).Uint32(field.PlayerQuestLog), 1)
	cat.Do(&packet.AcceptQuest{QuestAt: packet.QuestAt{Giver: ann.GUID, Quest: 1}}) // it was not offered
	mark := ann.Mark()
	ann.Do(&packet.PushQuest{Quest: 1})
	bob.Do(&packet.AcceptQuest{QuestAt: packet.QuestAt{Giver: realmtest.Expect[*packet.QuestDetails](bob).Giver, Quest: 1}})
	cat.Do(&packet.AnswerPush{Member: ann.GUID, Outcome: packet.PushDeclined})
	ann.Do()
	var outcomes []packet.PushOutcome
	for _, result := range client.Received[*packet.PushResult](ann.Client, mark) {
		outcomes = append(outcomes, result.Outcome)
	}
	expectValue(t, "the outcomes", fmt.Sprintf("%d", outcomes), "[0 0 0 4 2 3]")
	takeQuest(ann, 3)
	cat.Do(&packet.JoinQuest{Quest: realmtest.Expect[*packet.QuestBegunNearby](cat).Quest})
	expectProgress(cat, 3, 0)
	takeQuest(bob, 2)

	gains := func() string {
		var xp []uint32
		members, marks := []*realmtest.Player{ann, bob, cat, dan}, []client.Mark{ann.Mark(), bob.Mark(), cat.Mark(), dan.Mark()}
		killForager(ann)
		for i, p := range members {
			xp = append(xp, 0)
			p.Do()
			for _, gain := range client.Received[*packet.LogXPGain](p.Client, marks[i]) {
				xp[i] += gain.Unrested
			}
		}
		return fmt.Sprint(xp)
	}
	expectValue(t, "three shares of 50 x 1.166", gains(), "[19 19 19 0]")
	expectProgress(bob, 1, 1)
	cat.Stage(func(tx *world.Tx, p *world.Player) { progress.SetLevel(tx, p, 18) })
	expectValue(t, "beside one to whom it is grey", gains(), "[2 2 0 0]")
	cat.Stage(func(tx *world.Tx, p *world.Player) { combat.Kill(tx, nil, &p.Unit) })
	ann.Do(&packet.ConvertToRaid{})
	expectValue(t, "beside the dead", gains(), "[25 25 0 0]")
	expectProgress(bob, 1, 2)
	expectProgress(bob, 2, 3)
	cat.Do(&packet.ReleaseSpirit{})
	cat.GoTo(content.Location{Position: world.FromWire(bob.Self().Position)})
	expectValue(t, "a member's ghost is seen", isGhost(seen(bob, cat.GUID)), true)
	bob.Do(&packet.LeaveParty{})
	expectValue(t, "a stranger's ghost is seen", isGhost(seen(bob, cat.GUID)), false)
}

func TestCommandsOnParties(t *testing.T) {
	realm := realmtest.Start(t)
	gus, bob, cat, dan := realm.Player("Gus", realmtest.Staff(account.GameMaster)), realm.Player("Bob"), realm.Player("Cat"), realm.Player("Dan")
	site := runner{t, realm.SOAP()}
	says := func(p *realmtest.Player, line, want string) {
		t.Helper()
		if got := p.Type(line); !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", line, got, want)
		}
	}
	maps := func() string {
		for _, p := range []*realmtest.Player{gus, bob, cat} {
			p.Do()
			p.Do()
		}
		return fmt.Sprint(gus.Map(), bob.Map(), cat.Map())
	}
	says(gus, "group revive", "Gus is not in a party")
	says(gus, "recall", "No command has teleported Gus")
	says(gus, "goname Gus", "itself")
	band(bob, gus, cat, dan)
	dan.Quit()
	site.run("groupinfo Dan", "Party 1, led by Bob, with group loot", "4 members: Bob, Gus, Cat, Dan (offline)")
	says(gus, "group additem 2589 3", "Bob, Cat.")
	cat.ExpectOwns(0, linenID, 3)
	gus.ExpectOwns(0, linenID, 0)
	cat.Stage(func(tx *world.Tx, p *world.Player) { combat.Kill(tx, nil, &p.Unit) })
	says(gus, "group revive", "Revived: Cat.\nSkipped Bob: not dead.")
	says(gus, "group replenish", "Bob, Cat.")
	expectValue(t, "Cat's health", health(seen(cat, cat.GUID)), cat.Self().Uint32(field.UnitMaxHealth))

	bob.GoTo(farFromCamp)
	says(gus, "goname Bob", "Teleported Gus")
	expectValue(t, "after goname", maps(), "1 1 0")
	says(gus, "group summon", "Bob, Cat.")
	cat.Do(&packet.AcceptSummons{Summoner: realmtest.Expect[*packet.OfferSummons](cat).Summoner})
	says(gus, "recall", "Teleported Gus")
	expectValue(t, "after a summons and recall", maps(), "0 1 1")
	says(gus, "namego Cat", "Teleported Cat")
	expectValue(t, "after namego", maps(), "0 1 0")
	site.run("on at:1,5000,5000,10 groupgo Cat", "Bob, Gus, Cat.")
	expectValue(t, "after groupgo", maps(), "1 1 1")
	site.run("on Cat tele group Northshire")
	expectValue(t, "after tele group", maps(), "0 0 0")

	realm.Run("account set gmlevel Cat 4")
	says(gus, "groupgo Bob", "only to lower ones")
	says(bob, "unstuck", "below level 10")
	bob.Stage(func(tx *world.Tx, p *world.Player) { progress.SetLevel(tx, p, 10) })
	bob.GoTo(farFromCamp)
	says(bob, "unstuck", "Teleported Bob")
	expectValue(t, "after unstuck", maps(), "0 0 0")
	says(bob, "unstuck", "again in 1h")
}
