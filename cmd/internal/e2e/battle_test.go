package e2e

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const alteracValley, warsongGulch, arathiBasin = 30, 489, 529

// barracks is where nothing roams, so that waiting costs no packets.
func barracks() content.Location { return spot(1, 16222, 16252, 13) }

// armies is fifteen players of level 60 on each side, who play one match after another.
type armies struct {
	*realmtest.Realm
	sides [2][]*realmtest.Player
}

func TestBattlegrounds(t *testing.T) {
	a := &armies{Realm: realmtest.Start(t, realmtest.FullWorld())}
	a.Run("event stop 19") // it is Warsong Gulch's holiday
	a.Subtest("scene", playWarsongScene)
	addBattleSpawns(a.Realm)
	for side, race := range [...]content.Race{content.Dwarf, content.Orc} {
		for i := range 15 {
			name := fmt.Sprintf("%s%c", [...]string{"Borin", "Kazgul"}[side], 'a'+i)
			a.sides[side] = append(a.sides[side], a.Player(name, realmtest.As(race, content.Rogue)))
			a.Run("character level " + name + " 60")
			a.sides[side][i].GoTo(barracks())
			whereabouts(a.sides[side][i])
		}
	}
	for _, part := range []struct {
		name string
		play func()
	}{
		{"warsong", a.playWarsong}, {"arathi", a.playArathi}, {"queues", a.tryQueues}, {"groups", a.tryGroups}, {"early end", a.tryEarlyEnd},
		{"ranks", a.tryRanks}, {"power-ups", a.tryPowerUps}, {"short cuts", a.tryShortCuts},
	} {
		a.Subtest(part.name, func(*realmtest.Realm) { part.play(); a.expectPeace() })
	}
	a.Subtest("churn", func(*realmtest.Realm) { a.churn(); a.expectPeace() })
	for side := range a.sides {
		for _, p := range a.sides[side][2:] {
			p.Quit()
		}
	}
	for i, door := range []interface{ Run(string) string }{a.Console(), a.RA(), a.SOAP(), a.REST(), a.SOAP()} {
		door.Run("debug bg")
		expectValue(t, "debugging", a.Battles.Census().Trial, i%2 == 0)
	}
	a.Subtest("alterac", func(*realmtest.Realm) { a.playAlterac(); a.expectPeace() })
	a.Subtest("twenty matches", func(*realmtest.Realm) { a.playTwentyMatches() })
	a.Subtest("holiday", func(*realmtest.Realm) { a.tryHoliday(); a.expectPeace() })
	a.Subtest("restart", func(*realmtest.Realm) { a.tryRestart() })
	a.Subtest("premades", func(*realmtest.Realm) { a.tryPremades() })
}

// addBattleSpawns gives the dump the spirit guides of Warsong Gulch, and ties some creatures of the others to their phases.
func addBattleSpawns(realm *realmtest.Realm) {
	for i, yard := range []uint32{771, 772} {
		at := realm.World.Content().SafePlaces[yard]
		realm.Exec(store.World, `INSERT INTO creature (guid, id, map, position_x, position_y, position_z) VALUES (?, ?, ?, ?, ?, ?)`, 150000+i, 13116+i, at.Map, at.X, at.Y, at.Z)
	}
	realm.Exec(store.World, `INSERT INTO creature_battleground (guid, event1, event2) VALUES (?, 0, 3), (10008615, 0, 4), (?, 61, 0), (?, 46, 2)`, stablesGuide, vanndar, morloch)
	realm.Exec(store.World, `INSERT INTO creature (guid, id, map, position_x, position_y, position_z, spawntimesecsmin, spawntimesecsmax) VALUES (?, 13358, 30, 203, -360, 56, 5, 5)`, icewingArcher)
	realm.Exec(store.World, `INSERT INTO creature_battleground (guid, event1, event2) VALUES (?, 32, 0)`, icewingArcher)
	realm.Exec(store.World, `INSERT INTO npc_vendor (entry, item) VALUES (?, ?)`, brotherDanil, officersCloak)
	if text := realm.Run("reload creature_battleground"); !strings.Contains(text, "Rows in creature_battleground: 1477.") {
		realm.T.Error(text)
	}
}

// Spawns of the dump, and one that is added.
const icewingArcher = 900001
const stablesGuide, vanndar, balinda, morloch = 10008609, 10000248, 10000249, 10000244

// some returns the first so many of each side.
func (a *armies) some(alliance, horde int) []*realmtest.Player {
	return slices.Concat(a.sides[0][:alliance], a.sides[1][:horde])
}

func (a *armies) enrol(p *realmtest.Player, mapID uint32, asGroup bool) {
	a.SOAP().Run("on " + p.Name + " go " + map[uint32]string{alteracValley: "alterac", warsongGulch: "warsong", arathiBasin: "arathi"}[mapID])
	p.Do(&packet.JoinBattle{Master: p.GUID, Map: mapID, AsGroup: asGroup})
}

func (a *armies) queue(mapID uint32, players ...*realmtest.Player) {
	for _, p := range players {
		a.enrol(p, mapID, false)
	}
}

func (a *armies) enter(mapID uint32, players ...*realmtest.Player) {
	a.T.Helper()
	for _, p := range players {
		p.Do(&packet.AnswerBattle{Map: mapID, Enter: true})
		if at, _ := whereabouts(p); at != mapID {
			a.T.Fatalf("%s is on map %d: %s", p.Name, at, a.Run("bg status"))
		}
	}
}

func (a *armies) leave(mapID uint32, players ...*realmtest.Player) {
	for _, p := range players {
		p.Do(&packet.LeaveBattle{Map: mapID})
		whereabouts(p)
	}
}

// begin takes players into a match whose doors are open.
func (a *armies) begin(mapID uint32, players ...*realmtest.Player) {
	a.queue(mapID, players...)
	a.enter(mapID, players...)
	a.SOAP().Run("on " + players[0].Name + " bg start")
	expectValue(a.T, "the PvP flag in a match", unitFlag(players[0], world.UnitPvP), true)
}

// expectPeace waits until no match and no queue is left, and pardons all deserters.
func (a *armies) expectPeace() {
	a.T.Helper()
	if a.T.Failed() {
		a.T.FailNow()
	}
	a.Eventually("all matches are gone", func() bool { c := a.Battles.Census(); return len(c.Matches)+len(c.Queues) == 0 })
	for _, h := range a.Characters.Players() {
		h.Post(func(tx *world.Tx, p *world.Player) { a.Spells.RemoveSpell(tx, &p.Unit, battleground.Deserter) })
	}
}

// worldState returns a world state as a client has it.
func worldState(p *realmtest.Player, id uint32) (value int32) {
	p.Do()
	for _, got := range p.Since(0) {
		var states []packet.WorldState
		switch got := got.(type) {
		case *packet.InitWorldStates:
			states, value = got.States, 0
		case *packet.UpdateWorldState:
			states = []packet.WorldState{got.State}
		}
		for _, s := range states {
			if s.ID == id {
				value = s.Value
			}
		}
	}
	return value
}

// queueStatus returns how far a player is in the queue of a map.
func queueStatus(p *realmtest.Player, mapID uint32) packet.QueueStatus {
	for _, status := range realmtest.Ask[*packet.BattlefieldStatus](p, &packet.BattlefieldStatusQuery{}) {
		if status.Map == mapID {
			return status.Status
		}
	}
	return packet.QueueNone
}

// scoreOf returns a player's killing blows, kills, deaths, bonus honour and feats.
func scoreOf(p *realmtest.Player) string {
	for _, s := range realmtest.Ask[*packet.Scoreboard](p, &packet.AskScoreboard{})[0].Scores {
		if s.Player == p.GUID {
			return fmt.Sprint(s.KillingBlows, s.HonorableKills, s.Deaths, s.BonusHonor, s.Feats)
		}
	}
	return ""
}

func standingWith(p *realmtest.Player, faction uint32) (points int32) {
	p.Stage(func(tx *world.Tx, me *world.Player) {
		points = reputation.Standing(me, tx.Content().FactionsByID[faction])
	})
	return points
}

func hasAura(p *realmtest.Player, id uint32) (has bool) {
	p.Stage(func(_ *world.Tx, me *world.Player) { has = me.Auras.Find(id) != nil })
	return has
}

func positionOf(p *realmtest.Player) (at content.Location) {
	p.Do()
	p.Stage(func(_ *world.Tx, me *world.Player) { at = me.Location() })
	return at
}

// sighted returns the nearest thing with one of some entries that a client sees, or zero.
func sighted(p *realmtest.Player, entries ...uint32) packet.GUID {
	p.Do()
	return realmtest.Nearest(p.Client, func(o client.Object) bool { return slices.Contains(entries, o.Entry()) })
}

// openBanners has players go to the banners of some subjects, one each, and open them all at once.
func (a *armies) openBanners(mapID uint32, players []*realmtest.Player, subjects ...uint8) {
	const opening = 21651
	for i, subject := range subjects {
		var banner *content.ObjectSpawn
		players[i].Stage(func(tx *world.Tx, _ *world.Player) {
			phase := content.Phase{Subject: subject, State: battleground.Of(tx).Phase(subject)}
			for _, id := range tx.Content().PhaseSpawns[content.MapPhase{Map: mapID, Phase: phase}] {
				if s := tx.Content().ObjectSpawns[id.GUID]; id.Object && tx.Content().ObjectTemplates[s.Entry].Mechanism().Lock != 0 {
					banner = s
				}
			}
		})
		players[i].Do()
		players[i].GoTo(banner.Location)
		players[i].Do(&packet.CastSpell{Spell: opening, Aim: packet.Aim{Flags: packet.TargetGameObject, Object: packet.GameObjectGUID(banner.Entry, banner.GUID)}})
	}
	a.Clock.Advance(10*time.Second + 100*time.Millisecond)
}

// rise has a dead player release its spirit and wait for a wave, and returns where that was.
func (a *armies) rise(p *realmtest.Player) content.Location {
	a.T.Helper()
	p.Do(&packet.ReleaseSpirit{})
	guide := sighted(p, 13116+uint32(slices.IndexFunc(a.sides[:], func(side []*realmtest.Player) bool { return slices.Contains(side, p) })))
	wait := realmtest.Ask[*packet.SpiritGuideTime](p, &packet.AskSpiritGuide{Guide: guide})[0].Millis
	p.Do(&packet.AwaitSpiritGuide{Guide: guide})
	a.Clock.Advance(time.Duration(wait+100) * time.Millisecond)
	p.Do()
	expectValue(a.T, "the health after a wave", p.Self().Uint32(field.UnitHealth), p.Self().Uint32(field.UnitMaxHealth))
	return positionOf(p)
}

func (a *armies) playTwentyMatches() {
	players := a.some(2, 2)
	var matches []weak.Pointer[battleground.Match]
	var mapStates []weak.Pointer[world.Tx]
	var goroutines int
	for round := range 21 { // the first starts whatever is started only once
		mapID := [...]uint32{warsongGulch, arathiBasin, alteracValley}[round%3]
		a.begin(mapID, players...)
		players[0].Stage(func(tx *world.Tx, _ *world.Player) {
			matches, mapStates = append(matches, weak.Make(battleground.Of(tx))), append(mapStates, weak.Make(tx))
		})
		a.Run("on " + players[1].Name + " die")
		players[1].Do(&packet.ReleaseSpirit{})
		a.Clock.Advance(time.Second)
		a.Run("on " + players[0].Name + " bg stop")
		a.leave(mapID, players...)
		if a.expectPeace(); round == 0 {
			goroutines = runtime.NumGoroutine()
		}
	}
	a.Eventually("no goroutine is left over", func() bool { return runtime.NumGoroutine() <= goroutines })
	var kept int
	for range 3 {
		runtime.GC()
		kept = 0
		for i := range matches {
			if matches[i].Value() != nil || mapStates[i].Value() != nil {
				kept++
			}
		}
		if kept == 0 {
			break
		}
	}
	expectValue(a.T, "the number of matches still in memory", kept, 0)
}
