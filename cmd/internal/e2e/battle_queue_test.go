package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// invitations spells out who of some players is waiting (w), invited (i), playing (p) or none of these (-).
func invitations(mapID uint32, players ...*realmtest.Player) (letters string) {
	for _, p := range players {
		letters += string("-wip"[queueStatus(p, mapID)])
	}
	return letters
}

func (a *armies) tryQueues() {
	const alliancePortal, hordePortal = 3650, 3654
	t, first, lone := a.T, a.sides[0][0], a.sides[0][14]
	young := a.Player("Zuggi", realmtest.As(content.Orc, content.Warrior))
	if reply := a.Try("on Zuggi go warsong"); !strings.Contains(reply.Text, "levels 10 to 60") {
		t.Error(reply.Text)
	}
	a.Run("character level Zuggi 59")
	a.queue(warsongGulch, young)

	lone.Do(&packet.JoinBattle{Master: lone.GUID, Map: alteracValley}, &packet.JoinBattle{Master: first.GUID, Map: 7}, &packet.AnswerBattle{Map: warsongGulch, Enter: true})
	stepInto(first, hordePortal)
	expectValue(t, "the enemy's portal", latest[*packet.AreaTriggerMessage](first).Text, "This entrance is for the Horde.")
	stepInto(first, alliancePortal)
	first.Do(&packet.JoinBattle{Master: first.GUID, Map: warsongGulch})
	a.queue(arathiBasin, first)
	a.queue(alteracValley, first)
	expectValue(t, "the slots of three queues", latest[*packet.BattlefieldStatus](first).Slot, 2)
	first.Do(&packet.AnswerBattle{Map: alteracValley}, &packet.AnswerBattle{Map: arathiBasin})

	players := a.some(8, 4)
	a.queue(warsongGulch, players[1:11]...)
	expectValue(t, "eight against three and one of another bracket", invitations(warsongGulch, players...), "wwwwwwwwwww-")
	a.REST().Get("/api/v1/battlegrounds").Has("queues.0.max_level", "59").Has("queues.1.alliance", "8")
	a.queue(warsongGulch, players[11])
	expectValue(t, "eight against four", invitations(warsongGulch, players...), "iiiiiiwwiiii")
	a.enter(warsongGulch, slices.Concat(players[:4], players[8:])...)
	a.Clock.Advance(61 * time.Second)
	expectValue(t, "the reminder", latest[*packet.BattlefieldStatus](players[4]).Expected, 20_000)
	a.Clock.Advance(20 * time.Second)
	expectValue(t, "the queue when two have not come", invitations(warsongGulch, players...), "pppp--iwpppp")

	first.Do(&packet.LeaveBattle{Map: warsongGulch})
	whereabouts(first)
	expectValue(t, "where one who came by the portal is", positionOf(first), a.World.Content().BattlePortals[alliancePortal].Exit())
	first.GoTo(barracks())
	a.queue(warsongGulch, first)
	expectValue(t, "a deserter's answer", latest[*packet.GroupQueued](first).Result, packet.GroupHasDeserter)
	expectValue(t, "the queue when one has left", invitations(warsongGulch, players...), "-ppp--iipppp")
	players[1].Do(&packet.SendChat{Type: packet.ChatAFK, Text: "tea"})
	whereabouts(players[1])
	expectValue(t, "the desertion of one who is away", hasAura(players[1], battleground.Deserter), true)
	a.SOAP().Run(fmt.Sprint("bg stop ", a.Battles.MatchOf(players[2].GUID.Low())))
	expectValue(t, "the queue when the match is over", invitations(warsongGulch, players...), "--pp----pppp")
	a.leave(warsongGulch, players...)

	young.Quit()
	young = a.Player("Zuggi")
	expectValue(t, "the place of one who is back at once", queueStatus(young, warsongGulch), packet.QueueWaiting)
	young.Quit()
	a.Clock.Advance(61 * time.Second)
}

func (a *armies) tryGroups() {
	const elfarran = 12049063
	t, group, horde := a.T, a.sides[0][:5], a.sides[1][:4]
	leader, stays := group[0], group[4]
	bandTogether(group)
	a.Run("character level " + stays.Name + " 59")
	a.enrol(leader, alteracValley, true)
	leader.GoTo(a.World.Content().CreatureSpawns[elfarran].Location)
	whereabouts(leader)
	master := sighted(leader, 14981)
	menu := realmtest.Ask[*packet.GossipMenu](leader, &packet.GossipHello{Speaker: master})[0]
	expectValue(t, "the battlemaster's offer", realmtest.Ask[*packet.BattleList](leader, &packet.GossipSelect{Speaker: master, Index: menu.Options[0].Index})[0].Bracket, 5)
	leader.Do(&packet.JoinBattle{Master: master, Map: warsongGulch, AsGroup: true})
	expectValue(t, "the group", invitations(warsongGulch, group...)+invitations(alteracValley, leader), "wwww--")
	a.Run("character level " + stays.Name + " 60")
	a.queue(warsongGulch, horde...)
	a.enter(warsongGulch, slices.Concat(group[1:4], group[:1], horde)...)

	raid := latest[*packet.PartyList](group[1])
	expectValue(t, "the raid", fmt.Sprint(raid.Raid, raid.Leader, len(raid.Others)), fmt.Sprint(true, leader.GUID, 3))
	leader.Do(&packet.LeaveParty{}, &packet.KickByGUID{Member: group[1].GUID}, &packet.SendChat{Type: packet.ChatBattlegroundLeader, Language: 7, Text: "to the flag"})
	expectValue(t, "who hears the leader", fmt.Sprint(group[1].Hears("to the flag"), stays.Hears("to the flag"), horde[0].Hears("to the flag")), "true false false")
	stays.Do(&packet.LeaveParty{})
	expectValue(t, "the raid's being left alone", latest[*packet.PartyList](group[1]), raid)

	a.RA().Run("on " + leader.Name + " bg event despawn 254 0")
	if text := a.RA().Run("on " + leader.Name + " bg eventi 254"); !strings.Contains(text, "state 255") {
		t.Error(text)
	}
	expectValue(t, "the doors", sighted(leader, 179918), 0)
	a.Run("on " + leader.Name + " bg stop")
	a.leave(warsongGulch, slices.Concat(group[:4], horde)...)
	own := latest[*packet.PartyList](group[1])
	expectValue(t, "the party afterwards", fmt.Sprint(own.Raid, own.Leader, len(own.Others)), fmt.Sprint(false, leader.GUID, 3))
	for _, p := range group[:4] {
		p.GoTo(barracks())
		whereabouts(p)
		p.Do(&packet.LeaveParty{})
	}
}

func (a *armies) tryEarlyEnd() {
	const hordeExit, mark = 3669, 20558
	players := a.some(4, 4)
	a.begin(warsongGulch, players...)
	a.Clock.Advance(6 * time.Minute)
	stepInto(players[7], hordeExit)
	a.Clock.Advance(4*time.Minute + 50*time.Second)
	expectValue(a.T, "the last warning", players[0].Hears("ends in 15s"), true)
	a.Clock.Advance(11 * time.Second)
	expectValue(a.T, "the winner", latest[*packet.Scoreboard](players[4]).Winner, packet.AllianceWon)
	expectValue(a.T, "the marks for losing after ten minutes", players[4].StackOf(mark).Count, 1)
	a.leave(warsongGulch, players...)
}

// tryShortCuts has players look for ways past the doors and across the field.
func (a *armies) tryShortCuts() {
	const blink, ritualOfSummoning, battleStandard = 1953, 698, 23538
	t, players := a.T, a.some(4, 4)
	cheat, ghost := players[0], players[1]
	refusal := func(id uint32) (why packet.CastRefusal) {
		cheat.Stage(func(tx *world.Tx, me *world.Player) {
			why = a.Spells.Able(tx, spell.Order{Spell: tx.Content().Spells[id], Caster: &me.Unit, Triggered: true})
		})
		return why
	}
	reclaim := func() uint32 {
		ghost.Do(&packet.ReclaimCorpse{})
		return ghost.Self().Uint32(field.UnitHealth)
	}
	a.queue(warsongGulch, players...)
	a.enter(warsongGulch, players...)
	a.Run("on " + ghost.Name + " die")
	ghost.Do(&packet.ReleaseSpirit{})
	a.Clock.Advance(2*time.Minute - time.Second)
	expectValue(t, "a blink before the start", refusal(blink), packet.CastTryAgain)
	expectValue(t, "the health at a corpse before the start", reclaim(), 1)
	a.Clock.Advance(2 * time.Second)
	expectValue(t, "a blink after it", refusal(blink), packet.CastOK)
	expectValue(t, "the health at a corpse after it", reclaim(), ghost.Self().Uint32(field.UnitMaxHealth))
	cheat.Do(&packet.SetSelection{Target: ghost.GUID})
	expectValue(t, "a summons", refusal(ritualOfSummoning), packet.CastNotHere)
	expectValue(t, "a standard of Alterac Valley", refusal(battleStandard), packet.CastNotHere)
	expectIn(t, cheat.Type(".unstuck"), "in a battleground")
	a.Run("on " + cheat.Name + " bg stop")
	a.leave(warsongGulch, players...)
}

func (a *armies) tryRestart() {
	p := a.sides[0][0]
	home := positionOf(p)
	a.begin(arathiBasin, p)
	a.Restart("BattleGround.PremadeGroupWaitForMatch=60000", "BattleGround.PremadeQueue.MinGroupSize=4", "Battleground.QueueAnnouncer.Join=2")
	expectValue(a.T, "the stored return", realmtest.Stored[string](a.Realm, store.Characters,
		`SELECT team || ' ' || join_map FROM character_battleground_data WHERE guid = ?`, p.GUID.Low()), fmt.Sprint("469 ", home.Map))
	a.Exec(store.Characters, `UPDATE characters SET health = 0 WHERE guid = ?`, p.GUID.Low()) // as a crash may leave it
	p = a.Player(p.Name)
	expectValue(a.T, "where it is after a restart", positionOf(p), home)
	expectValue(a.T, "its having deserted", hasAura(p, battleground.Deserter), false)
	p.Stage(func(_ *world.Tx, me *world.Player) { expectValue(a.T, "its being alive", me.Alive(), true) })
	p.Quit()
}

// tryPremades needs the settings that tryRestart has left.
func (a *armies) tryPremades() {
	players := a.some(4, 4)
	for i, p := range players {
		players[i] = a.Player(p.Name)
	}
	bandTogether(players[:4])
	a.enrol(players[0], warsongGulch, true)
	a.queue(warsongGulch, players[4:]...)
	expectValue(a.T, "the announcement", players[0].Hears("4 of the Alliance and 4 of the Horde are waiting"), true)
	expectValue(a.T, "a large group and four who are alone", invitations(warsongGulch, players...), "wwwwwwww")
	a.Clock.Advance(time.Minute)
	expectValue(a.T, "the same after a minute", invitations(warsongGulch, players...), "iiiiiiii")
}

func (a *armies) tryHoliday() {
	p := a.sides[0][0]
	a.Run("event start 19")
	a.begin(warsongGulch, p)
	a.Run("on " + p.Name + " bg stop")
	expectValue(a.T, "the score for taking part", scoreOf(p), "0 0 0 594 [0 0]")
	a.leave(warsongGulch, p)
}

// churn has all queue, enter, desert, group and disconnect at once, while matches begin and end around them.
func (a *armies) churn() {
	const rounds, whims, seed = 8, 8, 3
	var entered atomic.Int32
	event.On(a.Bus, func(battleground.Joined) { entered.Add(1) })
	players := a.some(15, 15)
	for round := range uint64(rounds) {
		var busy sync.WaitGroup
		for i, p := range players {
			dice := rand.New(rand.NewPCG(seed, round<<8|uint64(i)))
			busy.Go(func() {
				for range whims {
					mapID := [...]uint32{warsongGulch, arathiBasin}[dice.IntN(2)]
					a.Characters.Playing(p.GUID.Low()).Post(func(tx *world.Tx, me *world.Player) {
						a.Spells.RemoveSpell(tx, &me.Unit, battleground.Deserter)
						_ = a.Battles.Offer(tx, me, a.Battles.Field(mapID)) // refused in a match
					})
					join, enter := &packet.JoinBattle{Master: p.GUID, Map: mapID, AsGroup: dice.IntN(5) == 0}, &packet.AnswerBattle{Map: mapID, Enter: true}
					choices := []packet.Packet{
						join, join, join, enter, enter, enter, &packet.AnswerBattle{Map: mapID}, &packet.LeaveBattle{Map: mapID},
						&packet.InviteToParty{Name: players[i^1].Name}, &packet.AcceptParty{}, &packet.LeaveParty{},
					}
					if err := cmp.Or(p.Send(choices[dice.IntN(len(choices))]), p.Sync(a.T.Context())); err != nil {
						a.T.Errorf("%s: %v", p.Name, err)
					}
				}
			})
		}
		a.Try("on " + players[round].Name + " bg " + [...]string{"start", "stop"}[round%2]) // it may be in no match
		a.Clock.Advance(time.Second)
		busy.Wait()
		players[round].Quit()
		players[round] = a.Player(players[round].Name)
		a.sides[0][round] = players[round]
	}
	for _, p := range players {
		whereabouts(p)
		p.Do(&packet.AnswerBattle{Map: warsongGulch}, &packet.AnswerBattle{Map: arathiBasin})
		at, _ := whereabouts(p)
		a.leave(at, p)
		p.Do(&packet.LeaveParty{})
	}
	for _, p := range players {
		expectValue(a.T, p.Name+"'s party", a.Parties.Of(p.GUID.Low()), nil)
	}
	if entered.Load() < 15 {
		a.T.Errorf("only %d entered a match", entered.Load())
	}
}
