package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// The starter world's first quest, and items.
const (
	firstQuest                          = 990000
	practiceSword, beltKnife, questNote = 25, 2092, 9000
)

// insertRow adds a row to the world database, from assignments such as "entry=1 Title='Wolves'". Values hold no spaces.
func insertRow(realm *realmtest.Realm, table, assignments string) {
	var columns, values []string
	for assignment := range strings.FieldsSeq(assignments) {
		column, value, _ := strings.Cut(assignment, "=")
		columns, values = append(columns, "`"+column+"`"), append(values, value)
	}
	realm.Exec(store.World, fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, strings.Join(columns, ", "), strings.Join(values, ", ")))
}

// postQuests has the Alliance's warden give and end quests, which are numbered from 1, and reloads.
func postQuests(realm *realmtest.Realm, quests ...string) {
	for i, assignments := range quests {
		if !strings.Contains(assignments, "Method=") {
			assignments += " Method=2"
		}
		insertRow(realm, "quest_template", fmt.Sprintf("entry=%d Title='Task%[1]d' QuestLevel=1 %s", i+1, assignments))
		for _, table := range []string{"creature_questrelation", "creature_involvedrelation"} {
			insertRow(realm, table, fmt.Sprintf("id=%d quest=%d", wardenKind, i+1))
		}
	}
	realm.Run("reload all")
}

func placeThing(realm *realmtest.Realm, id int, assignments string) {
	insertRow(realm, "gameobject_template", fmt.Sprintf("entry=%d name='Thing' size=1 %s", id, assignments))
	insertRow(realm, "gameobject", fmt.Sprintf("guid=%d id=%[1]d map=0 position_x=%f position_y=%f position_z=%f state=1 spawntimesecsmin=5 spawntimesecsmax=5",
		id, northshire.X+1, northshire.Y, northshire.Z))
}

func atWarden(p *realmtest.Player, id uint32) packet.QuestAt {
	return packet.QuestAt{Giver: nearestOf(p, wardenKind), Quest: id}
}

// logged returns the client's word of progress for a quest, and whether that is in its log.
func logged(p *realmtest.Player, id uint32) (progress uint32, found bool) {
	p.Do()
	for i := field.PlayerQuestLog; i < field.PlayerVisibleItems; i += field.QuestLogStride {
		if p.Self().Uint32(i) == id {
			return p.Self().Uint32(i + 1), true
		}
	}
	return 0, false
}

func takeQuest(p *realmtest.Player, id uint32) bool {
	p.Do(&packet.AcceptQuest{QuestAt: atWarden(p, id)})
	_, found := logged(p, id)
	return found
}

func handIn(p *realmtest.Player, id uint32) bool {
	return len(realmtest.Ask[*packet.QuestRewarded](p, &packet.ChooseReward{QuestAt: atWarden(p, id)})) == 1
}

func expectProgress(p *realmtest.Player, id, want uint32) {
	p.Realm.T.Helper()
	if got, found := logged(p, id); !found || got != want {
		p.Realm.T.Errorf("%s's progress with quest %d is %#x, not %#x (in the log: %v)", p.Name, id, got, want, found)
	}
}

func expectMark(p *realmtest.Player, giver packet.GUID, want packet.QuestMark) {
	p.Realm.T.Helper()
	expectAnswer(p, &packet.QuestGiverStatusQuery{Giver: giver}, packet.QuestGiverStatus{Giver: giver, Mark: want})
}

func freshForager(p *realmtest.Player) packet.GUID {
	p.Realm.Run("on " + p.Name + " respawn")
	p.Do()
	return forager(p)
}

func killForager(p *realmtest.Player) packet.GUID {
	beast := freshForager(p)
	p.Do(&packet.SetSelection{Target: beast})
	p.Type("damage 1000")
	return beast
}

func TestTheStarterQuestChain(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := realmtest.Start(t, realmtest.On(engine))
		ann := realm.Player("Ann", realmtest.Staff(6))
		warden := nearestOf(ann, wardenKind)
		expectMark(ann, warden, packet.QuestMarkAvailable)
		expectValue(t, "the first offer", realmtest.Ask[*packet.QuestDetails](ann, &packet.QuestGiverHello{Giver: warden})[0].Title, "Thin the Foragers")
		if takeQuest(ann, firstQuest+1) || !takeQuest(ann, firstQuest) || handIn(ann, firstQuest) {
			t.Fatal("the chain can be played out of order")
		}
		killForager(ann)
		killForager(ann)
		realm.Restart()
		ann = realm.Player("Ann")
		expectProgress(ann, firstQuest, 2)
		expectMark(ann, warden, packet.QuestMarkIncomplete)
		killForager(ann)
		expectMark(ann, warden, packet.QuestMarkReward)
		if !handIn(ann, firstQuest) || handIn(ann, firstQuest) || !takeQuest(ann, realmtest.Expect[*packet.QuestDetails](ann).Quest) {
			t.Fatal("the first quest was not rewarded once, or did not lead on")
		}

		ann.Endow(0, linenCloth, 3)
		expectProgress(ann, firstQuest+1, packet.QuestLogComplete|2)
		realm.Run("deleteitem 2589 2 Ann")
		expectProgress(ann, firstQuest+1, 1)
		answers(realm, "quest complete 990001 Ann", "Ann: complete")
		if !handIn(ann, firstQuest+1) || !takeQuest(ann, firstQuest+2) || handIn(ann, firstQuest+2) {
			t.Fatal("the second quest was not rewarded, or the warden ends the third")
		}
		last := packet.QuestAt{Giver: sutlerNear(ann), Quest: firstQuest + 2}
		ann.Do(&packet.ChooseReward{QuestAt: last, Choice: 2}, &packet.ChooseReward{QuestAt: last, Choice: 99}, &packet.ChooseReward{QuestAt: last, Choice: 1})
		ann.ExpectOwns(25, beltKnife, 1)
		expectMark(ann, warden, packet.QuestMarkNone)
		ann.Quit()
		answers(realm, "quest status 990002 Ann", "rewarded.\nThe chosen reward was item 2092.\nAfter 990001, What They Dragged Off: rewarded.\nAfter 990000")
		expectValue(t, "the stored rewards", realmtest.Stored[int](realm, store.Characters, `SELECT COUNT(*) FROM character_queststatus WHERE status = 1 AND rewarded = 1`), 3)

		answers(realm, "quest remove 990000 Ann", "not taken", "quest add 990000 Ann", "incomplete", "lookup quest foragers", "990003 - Thin the Foragers")
		fails(realm, "quest add 990000 Ann", command.Conflict, "already in the log")
		fails(realm, "quest complete 990001 Ann", command.Conflict, "not in the log")
		fails(realm, "quest add 5 Ann", command.NotFound, "no quest 5")
		expectProgress(realm.Player("Ann"), firstQuest, 0)
	})
}

func TestWhoMayTakeAQuest(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	insertRow(realm, "game_event", "entry=9 start_time='2001-01-01' end_time='2002-01-01' occurence=100 length=10") //nolint:misspell // the column's name
	insertRow(realm, "game_event_quest", "quest=11 event=9")
	insertRow(realm, "conditions", "condition_entry=1 type=9 value1=6 value2=2")
	insertRow(realm, "conditions", "condition_entry=2 type=19 value1=14")
	postQuests(realm, "MinLevel=2", "RequiredRaces=2", "RequiredClasses=128", "RequiredSkill=186 RequiredSkillValue=1", "ExclusiveGroup=5", "ExclusiveGroup=5",
		"ExclusiveGroup=-7 NextQuestId=9", "ExclusiveGroup=-7 NextQuestId=9", "", "BreadcrumbForQuestId=9", "", "RequiredCondition=1", "PrevQuestId=-6",
		"RequiredCondition=2", "Method=1", "MaxLevel=1 SpecialFlags=1", "BreadcrumbForQuestId=17")
	ann := realm.Player("Ann")
	expectOpen := func(when, want string) {
		t.Helper()
		var got []uint32
		for _, line := range realmtest.Ask[*packet.QuestList](ann, &packet.GossipHello{Speaker: nearestOf(ann, wardenKind)})[0].Quests {
			if line.Icon == uint32(packet.QuestMarkAvailable) && line.ID < firstQuest {
				got = append(got, line.ID)
			}
		}
		expectValue(t, "what is open "+when, fmt.Sprint(got), want)
	}
	play := func(id uint32) {
		t.Helper()
		if !takeQuest(ann, id) || !handIn(ann, id) {
			t.Errorf("quest %d can't be played", id)
		}
	}
	expectOpen("at first", "[5 6 7 8 16]")
	expectAnswer(ann, &packet.AcceptQuest{QuestAt: atWarden(ann, 2)}, packet.QuestRefused{Reason: packet.QuestWrongRace})
	answers(realm, "quest status 4 Ann", "a skill is too low")
	takeQuest(ann, 6)
	expectOpen("while 6 is complete", "[7 8 12 13 16]")
	ann.Do(&packet.SwapQuests{First: 0, Second: 19}, &packet.SwapQuests{First: 20}, &packet.AbandonQuest{Slot: 20}, &packet.AbandonQuest{Slot: 19})
	play(5)
	play(7)
	play(16)
	play(16)
	expectOpen("with half of a group done", "[8 16]")
	play(8)
	expectOpen("with all of it done", "[9 10 16]")
	takeQuest(ann, 10)
	realm.Run("event start 9")
	realm.Run("character level Ann 2")
	expectOpen("on a breadcrumb, at level 2, in season", "[1 11]")

	ann.GoTo(at(0, northshire.X+30, northshire.Y, northshire.Z))
	if takeQuest(ann, 1) || handIn(ann, 10) {
		t.Error("the warden deals from afar")
	}
}

func TestTheQuestLogFillsAndTimeRunsOut(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	postQuests(realm, append([]string{"LimitTime=60", "LimitTime=60", "SpecialFlags=2"}, make([]string, 19)...)...)
	var story realmtest.Buffer
	tell := func(what string, s quest.Step) { fmt.Fprint(&story, what, s.Quest.ID, "@", s.Giver.Actor(), " ") }
	event.On(realm.Bus, func(e quest.Accepted) { tell("accepted", e.Step) })
	event.On(realm.Bus, func(e quest.Completed) { tell("completed", e.Step) })
	event.On(realm.Bus, func(e quest.Failed) { tell("failed", e.Step) })
	event.On(realm.Bus, func(e quest.Abandoned) { tell("abandoned", e.Step) })
	event.On(realm.Bus, func(e quest.Rewarded) { tell("rewarded", e.Step) })
	ann := realm.Player("Ann")
	takeQuest(ann, 1)
	expectValue(t, "the deadline", int64(ann.Self().Uint32(field.PlayerQuestLog+2)), realm.Clock.Now().Unix()+60)
	expectAnswer(ann, &packet.AcceptQuest{QuestAt: atWarden(ann, 2)}, packet.QuestRefused{Reason: packet.QuestOnlyOneTimed})
	pass(ann, 59*time.Second)
	expectProgress(ann, 1, packet.QuestLogComplete)
	pass(ann, 2*time.Second)
	realmtest.Expect[*packet.QuestTimedOut](ann)
	if expectProgress(ann, 1, packet.QuestLogFailed); handIn(ann, 1) {
		t.Error("a failed quest was rewarded")
	}
	ann.Do(&packet.AbandonQuest{})
	takeQuest(ann, 3)
	ann.Stage(func(tx *world.Tx, p *world.Player) { quest.Complete(tx, p, 3) })
	handIn(ann, 3)
	expectValue(t, "the story", strings.ReplaceAll(story.String(), "@990000", ""), "accepted1 completed1 failed1 abandoned1 accepted3 completed3 rewarded3 ")

	takeQuest(ann, 4)
	ann.Stage(func(tx *world.Tx, p *world.Player) { quest.Fail(tx, p, 4) })
	expectValue(t, "the failed quest", realmtest.Expect[*packet.QuestFailed](ann).Quest, 4)
	takeQuest(ann, 1)
	for id := range uint32(19) {
		takeQuest(ann, 4+id)
	}
	expectValue(t, "refusals of a 21st quest", len(realmtest.Ask[*packet.QuestLogFull](ann, &packet.AcceptQuest{QuestAt: atWarden(ann, firstQuest)})), 1)
	skipAhead(realm, time.Minute)
	ann = realm.Player("Ann")
	pass(ann, time.Second)
	expectProgress(ann, 1, packet.QuestLogFailed)
}

func TestARewardIsAllOrNothing(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		const lesson, learned = 9001, 9002
		realm := realmtest.Start(t, realmtest.On(engine))
		insertRow(realm, "mail_loot_template", "entry=98 item=159 ChanceOrQuestChance=100 mincountOrRef=2 maxcount=2")
		insertRow(realm, "spell_template", "entry=9001 name='Lesson' equippedItemClass=-1 effect1=36 effectImplicitTargetA1=25 effectTriggerSpell1=9002")
		insertRow(realm, "spell_template", "entry=9002 name='Learned' equippedItemClass=-1")
		postQuests(realm, "ReqItemId1=2589 ReqItemCount1=2 RewOrReqMoney=-30 RewItemId1=2092 RewItemCount1=1 RewChoiceItemId2=4496 RewChoiceItemCount2=1 "+
			fmt.Sprint("RewXP=100 RewMailTemplateId=98 RewMailMoney=7 RewSpellCast=", lesson),
			"Method=0 SpecialFlags=1 ReqItemId1=2589 ReqItemCount1=1 RewXP=100 RewOrReqMoney=5 RewMoneyMaxLevel=60")
		ann := realm.Player("Ann")
		takeQuest(ann, 1)
		ann.Endow(29, linenCloth, 2)
		expectProgress(ann, 1, 2)
		ann.Endow(1, 0, 0)
		for realm.Try("on Ann additem 25").Failure == nil {
			continue
		}
		expectAnswer(ann, &packet.ChooseReward{QuestAt: atWarden(ann, 1)}, packet.QuestGoodsRefused{Quest: 1, Reason: packet.QuestBagsFull})
		ann.ExpectOwns(30, linenCloth, 2)
		ann.ExpectOwns(30, brownPouch, 0)
		expectProgress(ann, 1, packet.QuestLogComplete|2)
		expectValue(t, "experience after the refusal", ann.Self().Uint32(field.PlayerXP), 0)

		// With the linen's slot, one more is enough.
		realm.Run(fmt.Sprint("deleteitem ", practiceSword, " 1 Ann"))
		if !handIn(ann, 1) {
			t.Fatal("there is room, and no reward")
		}
		for range 2 {
			realm.Restart()
			ann = realm.Player("Ann")
		}
		ann.ExpectOwns(0, brownPouch, 1)
		ann.ExpectOwns(0, beltKnife, 1)
		ann.ExpectOwns(0, linenCloth, 0)
		sent := ann.OpenMailbox().Expect(letter{Item: 159, Count: 2, Money: 7}).Letters[0]
		expectValue(t, "the letter", fmt.Sprint(sent.Source, sent.Sender, sent.Template), fmt.Sprint(packet.MailFromCreature, wardenKind, 98))
		ann.Stage(func(_ *world.Tx, p *world.Player) { expectValue(t, "knowing the spell", p.Knows(learned), true) })
		expectValue(t, "experience", ann.Self().Uint32(field.PlayerXP), 100)

		realm.Run(fmt.Sprint("deleteitem ", practiceSword, " 1 Ann"))
		ann.Endow(0, linenCloth, 4)
		for level, want := range map[int][2]int{6: {100, 5}, 8: {60, 5}, 20: {10, 5}, 60: {0, 65}} {
			realm.Run(fmt.Sprint("character level Ann ", level))
			got := realmtest.Ask[*packet.QuestRewarded](ann, &packet.ChooseReward{QuestAt: atWarden(ann, 2)})[0]
			expectValue(t, fmt.Sprint("the reward at level ", level), [2]int{int(got.XP), int(got.Money)}, want)
		}
		if handIn(ann, 2) {
			t.Error("an instant quest was rewarded without its item")
		}
	})
}

func glitters(p *realmtest.Player, id uint32) bool {
	return seen(p, thing(id)).Uint32(field.GameObjectDynamicFlags) == 1
}

func TestQuestObjectives(t *testing.T) {
	t.Parallel()
	const chest, lever, board, poke, insight = 101, 102, 103, 9001, 9002
	realm := realmtest.Start(t)
	placeThing(realm, chest, "type=3 flags=4 data1=101 data3=1")
	placeThing(realm, lever, "type=10 data1=2")
	placeThing(realm, board, "type=2")
	insertRow(realm, "item_template", "entry=9000 name='Note' bonding=4 stackable=5")
	insertRow(realm, "item_template", "entry=9001 name='Summons' start_quest=6")
	insertRow(realm, "gameobject_loot_template", "entry=101 item=9000 ChanceOrQuestChance=-100")
	insertRow(realm, "creature_loot_template", "entry=990000 item=9000 ChanceOrQuestChance=-100")
	insertRow(realm, "gossip_menu_option", "menu_id=0 id=0 option_id=1 npc_option_npcflag=2 action_menu_id=-1")
	insertRow(realm, "gameobject_questrelation", "id=103 quest=5")
	insertRow(realm, "areatrigger_template", fmt.Sprintf("id=7 build=5875 map_id=0 x=%f y=%f z=%f radius=3", northshire.X, northshire.Y, northshire.Z))
	insertRow(realm, "areatrigger_involvedrelation", "id=7 quest=3")
	insertRow(realm, "spell_template", "entry=9001 name='Poke' equippedItemClass=-1 effect1=3 effectImplicitTargetA1=25")
	insertRow(realm, "spell_template", "entry=9002 name='Insight' equippedItemClass=-1 effect1=16 effectImplicitTargetA1=1 effectMiscValue1=5")
	postQuests(realm, "ReqItemId1=9000 ReqItemCount1=2", "ReqCreatureOrGOId2=-102 ReqCreatureOrGOCount2=1", "",
		fmt.Sprint("ReqCreatureOrGOId1=", foragerKind, " ReqCreatureOrGOCount1=1 ReqSpellCast1=", poke), fmt.Sprint("SpecialFlags=2 SrcSpell=", insight), "SrcItemId=9000",
		"ReqCreatureOrGOId1=990000 ReqCreatureOrGOCount1=1")
	ann, bob := realm.Player("Ann", realmtest.Staff(6)), realm.Player("Bob")
	drops := func() (slots []uint8) {
		for _, window := range realmtest.Ask[*packet.LootWindow](ann, &packet.OpenLoot{Source: killForager(ann)}) {
			for _, it := range window.Items {
				if it.Entry == questNote {
					slots = append(slots, it.Slot)
				}
			}
		}
		return slots
	}

	expectValue(t, "drops without the quest", len(drops()), 0)
	takeQuest(ann, 1)
	if !glitters(ann, chest) || glitters(bob, chest) || glitters(ann, lever) {
		t.Error("the chest should sparkle, alone and for Ann alone")
	}
	expectValue(t, "Bob's windows on the chest", len(realmtest.Ask[*packet.LootWindow](bob, &packet.UseObject{Object: thing(chest)})), 0)
	click(ann, chest)
	takeAll(ann, thing(chest))
	pass(ann, 6*time.Second)
	expectValue(t, "the sparkle of a new chest", glitters(ann, chest), true)
	ann.Do(&packet.TakeLoot{Slot: drops()[0]})
	expectProgress(ann, 1, packet.QuestLogComplete|2)
	expectValue(t, "the sparkle once she has enough", glitters(ann, chest), false)
	expectValue(t, "drops once she has enough", len(drops()), 0)
	ann.Do(&packet.AbandonQuest{})
	ann.ExpectOwns(0, questNote, 0)

	for _, id := range []uint32{2, 3, 4} {
		takeQuest(ann, id)
		expectProgress(ann, id, 0)
	}
	expectAnswer(ann, &packet.UseObject{Object: thing(lever)}, packet.QuestCredit{Quest: 2, Target: lever | packet.QuestTargetObject, Count: 1, Needed: 1, Source: thing(lever)})
	expectProgress(ann, 2, packet.QuestLogComplete|1<<packet.QuestCounterBits)
	expectAnswer(ann, &packet.AreaTrigger{Trigger: 7}, packet.QuestEventDone{Quest: 3})
	killForager(ann)
	expectProgress(ann, 4, 0)
	beast := freshForager(ann)
	ann.Stage(func(tx *world.Tx, p *world.Player) {
		realm.Spells.Trigger(tx, &p.Unit, tx.Object(beast).AsUnit(), poke)
	})
	expectProgress(ann, 4, packet.QuestLogComplete|1)

	// A companion shares in kills, and a word with the warden counts as one.
	bandTogether([]*realmtest.Player{ann, bob})
	takeQuest(bob, firstQuest)
	killForager(ann)
	bob.Do()
	expectProgress(bob, firstQuest, 1)
	bob.Do(&packet.AbandonQuest{})
	takeQuest(ann, 7)
	ann.Do(&packet.GossipHello{Speaker: atWarden(ann, 7).Giver}, &packet.GossipSelect{Speaker: atWarden(ann, 7).Giver})
	expectProgress(ann, 7, packet.QuestLogComplete|1)

	expectValue(t, "the board's sparkle", glitters(bob, board), true)
	offer := realmtest.Ask[*packet.QuestDetails](bob, &packet.UseObject{Object: thing(board)})[0]
	bob.Do(&packet.AcceptQuest{QuestAt: offer.QuestAt})
	expectProgress(bob, 5, packet.QuestLogComplete)

	bob.Endow(0, 9001, 1)
	offer = realmtest.Ask[*packet.QuestDetails](bob, &packet.AskAboutQuest{QuestAt: packet.QuestAt{Giver: bob.StackOf(9001).GUID, Quest: 6}})[0]
	bob.Do(&packet.AcceptQuest{QuestAt: offer.QuestAt})
	bob.ExpectOwns(0, 9001, 0)
	bob.ExpectOwns(0, questNote, 1)
	bob.Do(&packet.AbandonQuest{Slot: 1})
	bob.ExpectOwns(0, 9001, 1)
	bob.ExpectOwns(0, questNote, 0)
}

func TestTextsComeInTheClientsLanguage(t *testing.T) {
	t.Parallel()
	const sign = 101
	realm := realmtest.Start(t)
	placeThing(realm, sign, "type=2 data3=50")
	for _, row := range []string{
		"locales_quest entry=1 Title_loc3='Aufgabe' ObjectiveText2_loc3='Ziel'", "quest_greeting entry=990000 type=0 content_default='Hello' content_loc3='Hallo'",
		"locales_creature entry=990000 name_loc3='Wächter'", "locales_item entry=2589 name_loc3='Leinen' description_loc3='Zerkaut'",
		"locales_gameobject entry=101 name_loc3='Schild'", "page_text entry=5 text='Page'", "locales_page_text entry=5 Text_loc3='Seite'",
		"broadcast_text entry=1 male_text='Read'", "locales_broadcast_text entry=1 male_text_loc3='Lies'", "npc_text ID=60 BroadcastTextID0=1 Probability0=1",
		"gossip_menu entry=50 text_id=60", "conditions condition_entry=1 type=15 value1=2 value2=1",
		"gossip_menu_option menu_id=50 id=0 option_id=1 option_text='Later' condition_id=1", "gossip_menu_option menu_id=50 id=1 option_id=1 option_text='Way' action_poi_id=4",
		"locales_gossip_menu_option menu_id=50 id=1 option_text_loc3='Weg'", "points_of_interest entry=4 icon_name='Well'", "locales_points_of_interest entry=4 icon_name_loc3='Brunnen'",
	} {
		table, assignments, _ := strings.Cut(row, " ")
		insertRow(realm, table, assignments)
	}
	postQuests(realm, "Details='Story'")
	for locale, want := range map[string]string{
		"deDE": "Hallo Aufgabe Aufgabe Story Ziel Wächter Leinen Zerkaut Schild Seite Lies 1 Weg Brunnen",
		"frFR": "Hello Task1 Task1 Story  Camp Warden Scrap of Linen  Thing Page Read 1 Way Well",
	} {
		realm.Logon = client.LogonOptions{Locale: locale}
		p := realm.Player("Ann" + locale[:2])
		list := realmtest.Ask[*packet.QuestList](p, &packet.GossipHello{Speaker: nearestOf(p, wardenKind)})[0]
		q := realmtest.Ask[*packet.QuestResponse](p, &packet.QuestQuery{Quest: 1})[0]
		linen := realmtest.Ask[*packet.ItemResponse](p, &packet.ItemQuery{Entry: linenCloth})[0]
		menu := realmtest.Ask[*packet.GossipMenu](p, &packet.UseObject{Object: thing(sign)})[0]
		expectValue(t, locale, strings.Join([]string{
			list.Greeting, list.Quests[0].Title, q.Title, q.Story, q.ObjectiveTexts[1],
			realmtest.Ask[*packet.CreatureResponse](p, &packet.CreatureQuery{Entry: wardenKind})[0].Name, linen.Name, linen.Item.Description,
			realmtest.Ask[*packet.GameObjectResponse](p, &packet.GameObjectQuery{Entry: sign})[0].Name,
			realmtest.Ask[*packet.PageTextResponse](p, &packet.PageTextQuery{Page: 5})[0].Text,
			realmtest.Ask[*packet.NPCTextResponse](p, &packet.NPCTextQuery{TextID: menu.Text})[0].Texts[0].Female,
			fmt.Sprint(len(menu.Options)), menu.Options[0].Text,
			realmtest.Ask[*packet.GossipPOI](p, &packet.GossipSelect{Speaker: menu.Speaker})[0].Name,
		}, " "), want)
	}
}
