package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (a *armies) playWarsong() {
	const (
		hordeFlag, fallenHordeFlag, allianceFlag, portcullis                   = 179831, 179786, 179830, 179918
		carriesHordeFlag, hordeFlagAway, allianceStand, mark, sentinels, speed = 23333, 1546, 3646, 20558, 890, 23451
	)
	t, catalog, all := a.T, a.World.Content(), a.some(10, 10)
	runner, keeper, raider := a.sides[0][0], a.sides[1][0], a.sides[1][1]
	home, events := positionOf(runner), a.REST().Events("types=battleground")
	a.queue(warsongGulch, all...)
	a.enter(warsongGulch, all...)
	expectValue(t, "the size of the raid", len(latest[*packet.PartyList](runner).Others), 9)
	doorState := func() uint32 {
		o, _ := runner.Object(sighted(runner, portcullis))
		return o.Uint32(field.GameObjectState)
	}
	a.Clock.Advance(119 * time.Second)
	runner.Do(&packet.UseObject{Object: sighted(runner, portcullis)})
	expectValue(t, "the door before the start", doorState(), world.ObjectReady)
	expectValue(t, "the flag before the start", sighted(runner, allianceFlag), 0)
	a.Clock.Advance(2 * time.Second)
	expectValue(t, "the door after it", doorState(), world.ObjectActive)
	events.Next("battleground.started").Has("data.battleground", "Warsong Gulch")

	hordeBase := catalog.ObjectSpawns[90001].Location
	take := func(p *realmtest.Player, at content.Location, flag uint32) {
		p.GoTo(at)
		p.Do(&packet.UseObject{Object: sighted(p, flag)})
	}
	keeper.GoTo(hordeBase)
	for i, mishap := range []func(p *realmtest.Player){
		func(p *realmtest.Player) { a.Run("on " + p.Name + " aura 458") },                 // a horse
		func(p *realmtest.Player) { a.Run("on " + p.Name + " cast self 1784 triggered") }, // stealth
		func(p *realmtest.Player) { a.Run("on " + p.Name + " aura 642") },                 // a divine shield
		func(p *realmtest.Player) { strike(keeper, p, 1) },
		(*realmtest.Player).Quit,
	} {
		carrier := a.sides[0][5+i]
		take(carrier, hordeBase, hordeFlag)
		expectValue(t, "the flag's aura", hasAura(carrier, carriesHordeFlag), true)
		mishap(carrier)
		expectValue(t, fmt.Sprint("the flag's state after mishap ", i), worldState(keeper, hordeFlagAway), -1)
		if i == 0 {
			carrier.Do(&packet.UseObject{Object: sighted(carrier, fallenHordeFlag)})
			expectValue(t, "a rider's having it", hasAura(carrier, carriesHordeFlag), false)
			a.Clock.Advance(11 * time.Second)
		} else {
			keeper.Do(&packet.UseObject{Object: sighted(keeper, fallenHordeFlag)})
		}
		expectValue(t, "the flag's being back", sighted(keeper, hordeFlag, fallenHordeFlag).Entry(), hordeFlag)
	}
	expectValue(t, "the honour for one who has just been teleported", honorOf(a.Realm, keeper.Name).Today.Kills, 0)
	expectValue(t, "the graveyard", a.rise(a.sides[0][8]).Position, catalog.SafePlaces[771].Position)
	quitter := a.Player(a.sides[0][9].Name)
	a.sides[0][9], all[9] = quitter, quitter
	expectValue(t, "where one who has disconnected is", positionOf(quitter), home)
	expectValue(t, "its having deserted", hasAura(quitter, battleground.Deserter), true)

	boots := catalog.ObjectSpawns[90002]
	runner.GoTo(boots.Location)
	a.Must(runner.Heartbeat(world.Wire(boots.Position)))
	runner.Do()
	expectValue(t, "the power-up", hasAura(runner, speed), true)

	take(raider, catalog.ObjectSpawns[90000].Location, allianceFlag)
	take(runner, hordeBase, hordeFlag)
	stepInto(runner, allianceStand)
	expectValue(t, "the score while both flags are away", worldState(runner, 1581), 0)
	raider.Do(&packet.CancelAura{Spell: 23335})
	runner.Do()
	runner.Do(&packet.UseObject{Object: sighted(runner, 179785)})
	expectValue(t, "the score once its own is back", worldState(runner, 1581), 1)
	a.sides[0][1].Endow(0, mark, 19) // of the twenty that one may have
	for range 2 {
		a.Clock.Advance(24 * time.Second)
		take(runner, hordeBase, hordeFlag)
		stepInto(runner, allianceStand)
	}
	board := latest[*packet.Scoreboard](keeper)
	expectValue(t, "the result", fmt.Sprint(board.Over, board.Winner, len(board.Scores)), fmt.Sprint(true, packet.AllianceWon, 19))
	expectValue(t, "the runner's score", scoreOf(runner), "0 0 0 1386 [3 1]")
	expectValue(t, "the keeper's", scoreOf(keeper), "1 1 0 0 [0 4]")
	for _, p := range a.sides[0][2:9] {
		p.Do()
		expectValue(t, p.Name+"'s marks, reputation and honour", fmt.Sprint(p.StackOf(mark).Count, standingWith(p, sentinels), honorOf(a.Realm, p.Name).Today.Honor), "3 105 1386")
	}
	expectValue(t, "the marks for losing within ten minutes", slices.ContainsFunc(realmtest.Stacks(keeper.Client), func(s realmtest.Stack) bool { return s.Entry == mark }), false)
	events.Next("battleground.ended").Has("data.winner", "Alliance").Has("data.alliance_score", "3")

	a.Clock.Advance(2*time.Minute + time.Second)
	for _, p := range all {
		whereabouts(p)
	}
	expectValue(t, "where the runner is sent", positionOf(runner), home)
	expectValue(t, "its raid", latest[*packet.PartyList](runner).Raid, false)
	a.Eventually("the result is logged, and two marks are mailed", func() bool {
		return realmtest.Stored[int](a.Realm, store.Logs, `SELECT COUNT(*) FROM logs_battleground WHERE bgtype = 2 AND team = 469 AND bgteamcount = 9 AND honorBonus = 1386`) == 9 &&
			realmtest.Stored[int](a.Realm, store.Characters, `SELECT COUNT(*) FROM mail_items m JOIN item_instance i ON i.guid = m.item_guid WHERE i.count = 2`) == 1
	})
}

func (a *armies) playArathi() {
	const stables, blacksmith, farm, mill, mine = 0, 1, 2, 3, 4
	const allianceScore, hordeScore, allianceBases, hordeBases, mark, defilers = 1776, 1777, 1779, 1778, 20559, 510
	t, places, all := a.T, a.World.Content().SafePlaces, a.some(15, 15)
	allies, horde := a.sides[0], a.sides[1]
	a.begin(arathiBasin, all...)
	a.REST().Get("/api/v1/battlegrounds").Expect(http.StatusOK).Has("matches.0.stage", "playing").Has("matches.0.players.29.side", "Horde")
	if text := a.RA().Run("bg status"); !strings.Contains(text, "Arathi Basin 3, levels 60 to 60, playing after 0s. Alliance: 15 players") {
		t.Error(text)
	}
	figures := func() string {
		return fmt.Sprint(worldState(allies[0], allianceBases), worldState(allies[0], allianceScore), worldState(allies[0], hordeBases), worldState(allies[0], hordeScore))
	}

	a.openBanners(arathiBasin, []*realmtest.Player{allies[0], horde[0], horde[1]}, stables, farm, blacksmith)
	expectValue(t, "the news", allies[9].Hears("claims the stables"), true)
	a.Clock.Advance(59 * time.Second)
	expectValue(t, "the figures within the minute", figures(), "0 0 0 0")
	a.Clock.Advance(38 * time.Second)
	expectValue(t, "the figures 37 seconds after it", figures(), "1 30 2 40")

	a.Run("on " + allies[1].Name + " die")
	allies[1].Do(&packet.ReleaseSpirit{})
	expectValue(t, "the graveyard of a side that holds the stables", positionOf(allies[1]).Position, places[895].Position)
	a.openBanners(arathiBasin, []*realmtest.Player{horde[2], allies[2]}, stables, blacksmith)
	expectValue(t, "where a ghost goes when they are attacked", positionOf(allies[1]).Position, places[898].Position)
	expectValue(t, "the icon of their assault", worldState(horde[2], 1770), 1)
	a.openBanners(arathiBasin, horde, blacksmith, mill, mine)
	expectValue(t, "the bases after a defence", worldState(horde[0], hordeBases), 2)

	a.Clock.Advance(130 * time.Second)
	expectValue(t, "the final figures", figures(), "0 30 5 2000")
	expectValue(t, "the winner", latest[*packet.Scoreboard](allies[0]).Winner, packet.HordeWon)
	expectValue(t, "the defender's score", scoreOf(horde[0]), "0 0 0 1386 [1 1]")
	expectValue(t, "the ghost's", scoreOf(allies[1]), "0 0 1 0 [0 0]")
	for _, p := range horde {
		p.Do()
		expectValue(t, p.Name+"'s marks and reputation", fmt.Sprint(p.StackOf(mark).Count, standingWith(p, defilers)), "3 100")
	}
	a.leave(arathiBasin, all...)
	expectValue(t, "a loser's having deserted", hasAura(allies[0], battleground.Deserter), false)
}

func (a *armies) tryPowerUps() {
	spells := map[uint32]uint32{179871: 23451, 179904: 23493, 179905: 23505} // by object: speed, restoration and berserking
	t, players, stables := a.T, a.some(8, 8), spot(arathiBasin, 1185.57, 1184.63, -56.36)
	a.begin(arathiBasin, players...)
	taker, onlooker := players[0], players[1]
	onlooker.GoTo(stables)
	lying := func() uint32 {
		o, seen := onlooker.Object(sighted(onlooker, slices.Collect(maps.Keys(spells))...))
		if !seen || !world.FromWire(o.Position).Near(stables.Position, 1) {
			return 0
		}
		return o.Entry()
	}
	for range 2 {
		kind := lying()
		taker.GoTo(stables)
		a.Must(taker.Heartbeat(world.Wire(stables.Position)))
		taker.Do()
		expectValue(t, "the power-up's aura", hasAura(taker, spells[kind]), true)
		a.Clock.Advance(179 * time.Second)
		expectValue(t, "what lies there within three minutes", lying(), 0)
		a.Clock.Advance(2 * time.Second)
	}
	a.Run("on " + taker.Name + " bg stop")
	a.leave(arathiBasin, players...)
}

func (a *armies) playAlterac() {
	const stonehearth, snowfall, icewing, stonehearthBunker, mark, frostwolf = 2, 3, 9, 10, 20560, 729
	t, catalog, all := a.T, a.World.Content(), a.some(2, 2)
	ally, horde := all[0], all[2:]
	a.begin(alteracValley, all...)
	for _, p := range all { // so that the guards leave them alone
		p.Stage(func(_ *world.Tx, me *world.Player) { me.SetFlags(field.UnitFlags, world.UnitImmuneToNPCs, true) })
	}
	slaySpawn(horde[0], catalog.CreatureSpawns[morloch])
	a.openBanners(alteracValley, horde, icewing, stonehearthBunker)
	expectValue(t, "the news", ally.Hears("The Icewing Bunker is under attack"), true)
	archer := catalog.CreatureSpawns[icewingArcher]
	slaySpawn(horde[0], archer)
	a.Clock.Advance(6 * time.Second)
	expectValue(t, "an archer's being replaced under attack", stands(ally, archer), false)
	a.openBanners(alteracValley, []*realmtest.Player{ally, horde[0], horde[1]}, icewing, stonehearth, snowfall)
	expectValue(t, "its being back after the defence", stands(ally, archer), true)
	for _, p := range all {
		p.GoTo(catalog.SafePlaces[169])
	}
	a.Clock.Advance(5*time.Minute + time.Second)
	expectValue(t, "the icons of a saved bunker, a burnt one, and two graveyards taken",
		fmt.Sprint(worldState(ally, 1363), worldState(ally, 1364), worldState(ally, 1373), worldState(ally, 1301), worldState(ally, 1342), worldState(ally, 1966)), "1 0 1 1 1 0")
	horde[1].GoTo(catalog.CreatureSpawns[balinda].Location)
	a.Run("on " + horde[1].Name + " die")
	expectValue(t, "the nearest graveyard", a.rise(horde[1]).Position, catalog.SafePlaces[729].Position)

	slaySpawn(horde[0], catalog.CreatureSpawns[balinda])
	expectValue(t, "the score for a tower and a captain", scoreOf(horde[0]), "0 0 0 990 [1 0 1 0 1 0 0]")
	expectValue(t, "the Horde's mine", worldState(ally, 1359), 1)
	before := standingWith(horde[1], frostwolf)
	slaySpawn(horde[0], catalog.CreatureSpawns[vanndar])
	board := latest[*packet.Scoreboard](ally)
	expectValue(t, "the result", fmt.Sprint(board.Over, board.Winner), fmt.Sprint(true, packet.HordeWon))
	// The general, four towers twice, the burnt one, four graveyards, the mine and the captain.
	expectValue(t, "the reputation at the end", standingWith(horde[1], frostwolf)-before, 350+8*12+12+4*12+24+125)
	expectValue(t, "the marks", horde[1].StackOf(mark).Count, 3)
	a.leave(alteracValley, all...)
}
