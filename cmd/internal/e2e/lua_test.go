package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// unhurried keeps a busy machine from stopping a script that does nothing wrong.
const unhurried = "Scripts.TimeLimit=10000"

func expectIn(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in %q", part, got)
		}
	}
}

func standIn(p *realmtest.Player, entry uint32) (guid packet.GUID) {
	p.Stage(func(tx *world.Tx, me *world.Player) {
		guid = spawn.Summon(tx, tx.Content().CreatureTemplates[entry], me.Position(), spawn.Terms{}).GUID
	})
	p.Do()
	return guid
}

func TestTheExampleScripts(t *testing.T) {
	const guard, hogger, outrunner = 1423, 448, 478
	realm := realmtest.Start(t, realmtest.FullWorld(), realmtest.Set("Scripts.Dir=../../../scripts/examples", unhurried))
	realm.Exec(store.World, "UPDATE creature_template SET script_name = 'npc_teleporter', npc_flags = 1 WHERE entry = ?", guard)
	realm.Exec(store.World, "UPDATE creature_template SET script_name = 'boss_two_phases', ai_name = '' WHERE entry = ?", hogger)
	realm.Run("reload creature_template")

	realm.Subtest("teleporter", func(realm *realmtest.Realm) {
		t, ann := realm.T, realm.Player("Ann")
		speaker := standIn(ann, guard)
		travel := func() {
			mark := ann.Mark()
			page := realmtest.Ask[*packet.GossipMenu](ann, &packet.GossipHello{Speaker: speaker})[0]
			words := client.Received[*packet.NPCTextResponse](ann.Client, mark)[0]
			if words.TextID != page.Text || words.Texts[0].Male != "Where to, $N?" || len(page.Options) != 3 || page.Options[2].Text != "Darnassus" {
				t.Fatalf("the menu is %+v under %+v", page, words.Texts[0])
			}
			expectValue(t, "closings", len(realmtest.Ask[*packet.GossipComplete](ann, &packet.GossipSelect{Speaker: speaker, Index: 2})), 1)
		}
		travel()
		expectValue(t, "the refusal is heard", ann.Hears("The journey costs 50 copper."), true)
		realm.Run("on Ann modify money 70")
		travel()
		realmtest.Expect[*packet.NewWorld](ann)
		ann.Stage(func(_ *world.Tx, p *world.Player) {
			if p.Map != 1 || p.Position().X != 9949.56 || p.Goods.Money != 20 {
				t.Errorf("she is at %v with %d copper", p.Location(), p.Goods.Money)
			}
		})
	})

	realm.Subtest("boss", func(realm *realmtest.Realm) {
		t, bob := realm.T, realm.Player("Bob")
		realm.Run("character level Bob 60")
		realm.Run("on Bob tele GMIsland") // where no guard joins in
		bob.Do()
		boss := standIn(bob, hogger)
		strike := func(amount uint32) {
			bob.Stage(func(tx *world.Tx, p *world.Player) { combat.Damage(tx, &p.Unit, tx.Object(boss).AsUnit(), amount) })
		}
		phase := func() (casts map[uint32]int) {
			casts = map[uint32]int{}
			mark := bob.Mark()
			pass(bob, 25*time.Second)
			for _, cast := range client.Received[*packet.SpellGo](bob.Client, mark) {
				casts[cast.Spell]++
			}
			return casts
		}
		helped := func() bool {
			bob.Do()
			return realmtest.Nearest(bob.Client, func(o client.Object) bool { return o.Entry() == outrunner }) != 0
		}
		const cleave, thunderclap = 15496, 15588
		strike(1)
		if casts := phase(); !bob.Hears("You should have stayed at home.") || casts[cleave] == 0 || casts[thunderclap] != 0 || helped() {
			t.Errorf("in the first phase it casts %v", casts)
		}
		strike(400)
		if casts := phase(); !bob.Hears("Enough! To me, all of you!") || casts[cleave] != 0 || casts[thunderclap] == 0 || !helped() {
			t.Errorf("in the second phase it casts %v", casts)
		}
		strike(1000)
		if casts := phase(); casts[thunderclap] != 0 || helped() {
			t.Errorf("after its death there are %v", casts)
		}
	})

	realm.Subtest("command", func(realm *realmtest.Realm) {
		t, cy, gm := realm.T, realm.Player("Cy"), realm.Player("Gail", realmtest.Staff(account.GameMaster))
		for door, run := range map[string]func(string) string{
			"console": realm.Console().Run, "RA": realm.RA().Run, "SOAP": realm.SOAP().Run, "chat": func(line string) string { return gm.Type("." + line) },
		} {
			expectIn(t, run("on Cy prize 2 the |cff race of "+door), "Paid Cy 2 gold.")
			expectValue(t, "the winner is told", cy.Hears("You have won 2 gold in the ||cff race of "+door+"."), true)
		}
		expectIn(t, realm.Run("help prize"), "prize GOLD [CONTEST]", "how much, from 1 to 100")
		expectValue(t, "too much", *realm.Try("on Cy prize 101").Failure, command.Failure{Kind: command.Conflict, Message: "A prize is from 1 to 100 gold."})
		expectValue(t, "no number", realm.Try("on Cy prize much").Failure.Kind, command.BadArgument)
		cy.Type(".prize 100")
		cy.Quit()
		expectValue(t, "over REST", realm.REST().Post("/api/v1/commands/prize", command.Args{"target": "Cy", "gold": 3}).Field("text"), "Paid Cy 3 gold.")
		expectValue(t, "copper", realmtest.Stored[int](realm, store.Characters, "SELECT money FROM characters WHERE name = 'Cy'"), 110_000)
		expectIn(t, realm.Run("audit list"), "prize 2")
	})
}

// scripted is a realm with a scripts folder that a test writes to.
type scripted struct {
	*realmtest.Realm
	dir string
}

func startScripted(t *testing.T, settings ...string) scripted {
	dir := t.TempDir()
	return scripted{realmtest.Start(t, realmtest.Set(append(settings, "Scripts.Dir="+dir)...)), dir}
}

func (s scripted) load(source string) command.Reply {
	s.Must(os.WriteFile(filepath.Join(s.dir, "a.lua"), []byte(source), 0o600))
	return s.Try("reload scripts")
}

func commandThat(body string) string {
	return `command{path = "try", level = 3, summary = "Tries.", example = "try", run = function(call)` + "\n" + body + "\nend}"
}

func TestScriptsThatGoWrong(t *testing.T) {
	s := startScripted(t, "Scripts.TimeLimit=500")
	s.load("\uFEFF" + strings.ReplaceAll(commandThat(`return "the first"`), "\n", "\r\n"))
	for source, want := range map[string]string{
		"\nlocal = 1":                     "a.lua:2: syntax error near '='",
		"if true then\n":                  "a.lua:1: syntax error at the end of the file",
		"\n\nerror('no')":                 "a.lua:3: no",
		"on_player{logon = print}":        `a.lua:1: a player has no hook "logon"; there are: login,`,
		"map.after(1, print)":             "a.lua:1: this works only in a hook",
		`command{path = "x", levl = 1}`:   `a command has no field "levl"`,
		strings.Repeat(" ", 1<<20+1):      "a.lua: over 1048576 bytes",
		commandThat("") + commandThat(""): "is declared twice",
		strings.Replace(commandThat(""), `"try"`, `"server info"`, 1):                                  `command "server info" is built in`,
		strings.Replace(commandThat(""), "run", `params = {{name="n", type="int", help="h"}}, run`, 1): "the types are boolean, integer,",
	} {
		expectIn(t, s.load(source).Text, "The old scripts stay", want)
		expectValue(t, "the old command", s.Run("try"), "the first")
	}
	for body, want := range map[string]string{
		"while true do end": "a.lua:2: stopped after 500ms",
		"while true do pcall(function() while true do end end) end": "stopped after 500ms",
		"local function f() return 1 + f() end f()":                 "stack overflow",
		"return ('x'):rep(1e9)":                                     "a.lua:2: a string has at most",
		"error({})":                                                 "a.lua:1:",
		"map.summon(990000, 0, 0, 0)":                               "there is no map to summon in",
		"map.after(0/0, print)":                                     "must be from 0 to",
		"on_player{}":                                               "are declared at the top level",
		"for i = 1, 1e5 do map.after(1e6, print) end":               "at most 10000 timers",
		"return tostring(io or os or debug or package or require or dofile or loadfile or load or loadstring or channel)": "nil",
	} {
		s.load(commandThat(body))
		expectIn(t, s.Try("try").Text, want)
	}
	s.load("")
	expectValue(t, "a command that is gone", s.Try("try").Failure.Kind, command.Unknown)
}

func TestScriptsCannotSwampAMap(t *testing.T) {
	s := startScripted(t, unhurried)
	s.Player("Ann")
	onAnn := func(body string) string {
		s.load(strings.Replace(commandThat(body), "run", "target = true, run", 1))
		return s.Try("on Ann try").Text
	}
	expectIn(t, onAnn("local seen = {} seen[2^24] = 'kept' return seen[2^24] .. table.maxn(seen)"), "kept0")
	expectIn(t, onAnn("for i = 1, 3000 do map.summon(990000, i * 5, 5000, 0) end"), "at most 2000 summons")

	s.Restart("Scripts.TimeLimit=20")
	ann := s.Player("Ann")
	onAnn("local p = call.target for i = 1, 200 do map.after(1, function() p:message('running') while true do end end) end")
	mark := ann.Mark()
	pass(ann, 2*time.Second)
	if ran := len(client.Received[*packet.Chat](ann.Client, mark)); ran > 100 {
		t.Errorf("%d of 200 endless timers ran in one tick", ran)
	}
}

const everyHook = `
local function tell(player, ...) player:message(table.concat({...}, " ")) end
local kept
on_player{
  login = function(p)
    kept = p
    tell(p, "login", p:name(), p:level(), p:team(), p:race(), p:class(), p:gm_level(), p.kind)
    p:every(2, function(me) me.data.ticks = (me.data.ticks or 0) + 1; tell(me, "tick", me.data.ticks) end)
  end,
  level_up = function(p, level) tell(p, "level", level); p:no_such_thing() end,
  kill = function(p, victim) tell(p, "kill", victim:entry()) end,
  death = function(p) tell(p, "death") end,
  logout = function(p) print("logout", p:name()) end,
}
on_player{level_up = function(p) tell(p, "second hook") end}
on_map(0, {
  enter = function(p) tell(p, "enter", map.id(), #map.players()) end,
  leave = function(p) map.after(1, function() print("kept", kept:exists(), pcall(kept.name, kept)) end) end,
  creature_death = function(c, killer) map.data.dead = c:entry(); tell(killer, "dead", map.data.dead) end,
})
on_quest{
  accepted = function(p, id) tell(p, "accepted", p:quest_status(id)) end,
  abandoned = function(p, id) tell(p, "abandoned", p:quest_status(id)) end,
}
on_creature(%[1]d, {
  spawn = function(c) c.data.born = "born" end,
  aggro = function(c, enemy) tell(enemy, "aggro", c.data.born); c:every(1, function() tell(enemy, "in the fight") end) end,
  evade = function(c) for _, p in ipairs(map.players()) do tell(p, "evade") end end,
})
command{path = "stage", level = 3, summary = "Stages.", example = "on Ann stage", target = true, run = function(call)
  local p = call.target
  local x, y, z = p:position()
  local c = map.summon(%[1]d, x + 1, y, z)
  c:after(1, function() c:attack(p) end)
  c:after(4, function() c:evade() end)
  c:after(8, function() p:damage(c, 1e6) end)
  assert(p:give_item(117, 3) and p:take_item(117) and not p:take_item(117, 1000) and not p:take_money(1))
  assert(p:add_quest(%[2]d) and c:distance(p) < 1.1 and #c:near(2) > 0)
  return p:item_count(117)
end}`

func TestScriptsHearTheGame(t *testing.T) {
	s := startScripted(t, unhurried)
	var prey, quest uint32
	for _, q := range s.World.Content().QuestsByID {
		if target := q.Deeds[0].Target; target > 0 && (quest == 0 || q.ID < quest) {
			prey, quest = uint32(target), q.ID
		}
	}
	expectIn(t, s.load(fmt.Sprintf(everyHook, prey, quest)).Text, "Files: 1. Hooks: 13. Commands: 1.")
	ann := s.Player("Ann")
	hears := func(texts ...string) {
		t.Helper()
		for _, text := range texts {
			if !ann.Hears(text) {
				t.Errorf("she has not heard %q", text)
			}
		}
	}
	count := func(text string) (n int) {
		ann.Do()
		for _, line := range client.Received[*packet.Chat](ann.Client, 0) {
			if strings.HasPrefix(line.Text, text) {
				n++
			}
		}
		return n
	}
	hears("login Ann 1 alliance 1 1 0 player", "enter 0 1")
	s.Run("character level Ann 30")
	hears("level 30", "second hook")
	expectIn(t, s.Log.String(), "a.lua:10: a player has no no_such_thing")

	var bread uint32
	ann.Stage(func(_ *world.Tx, p *world.Player) { bread = p.Goods.Count(117, false) })
	expectValue(t, "her bread", s.Run("on Ann stage"), fmt.Sprint(bread+2))
	pass(ann, 7*time.Second)
	hears("accepted incomplete", "aggro born", "evade", "tick 3")
	fought := count("in the fight")
	pass(ann, 4*time.Second)
	if hears(fmt.Sprint("kill ", prey), fmt.Sprint("dead ", prey)); fought == 0 || fought > 3 || count("in the fight") != fought {
		t.Errorf("a timer of the fight has run %d times, and then %d", fought, count("in the fight"))
	}
	ann.Do(&packet.AbandonQuest{})
	hears("abandoned not taken")

	ticks := count("tick")
	ann.GoTo(content.Location{Map: 1, Position: content.Position{X: -618, Y: -4251, Z: 39}})
	pass(ann, 5*time.Second)
	expectValue(t, "ticks after she has left the map", count("tick"), ticks)
	expectIn(t, s.Log.String(), "kept false false", "the player has left the map")
	s.Run("on Ann die")
	hears("death")
	ann.Quit()
	expectIn(t, s.Log.String(), "logout Ann")
}
