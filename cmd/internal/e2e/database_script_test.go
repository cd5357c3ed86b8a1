package e2e

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/dump"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

// callOn takes a player to the first spawn of a kind of creature.
func callOn(p *realmtest.Player, entry uint32) packet.GUID {
	var first *content.CreatureSpawn
	for _, s := range p.Realm.World.Content().CreatureSpawns {
		if s.Entry == entry && (first == nil || s.GUID < first.GUID) {
			first = s
		}
	}
	p.GoTo(first.Location)
	return packet.CreatureGUID(entry, first.GUID)
}

func withCreature(p *realmtest.Player, guid packet.GUID, work func(*world.Tx, *world.Creature)) {
	p.Stage(func(tx *world.Tx, _ *world.Player) { work(tx, tx.Object(guid).AsCreature()) })
}

func offersQuests(p *realmtest.Player, guid packet.GUID) bool {
	p.Do()
	o, _ := p.Object(guid)
	return o.Uint32(field.UnitNPCFlags)&world.ServiceQuests != 0
}

func TestDatabaseScriptsOfTheFullWorld(t *testing.T) {
	const (
		traitor, brotherhood  = 467, 155
		complete, failedQuest = 1 << 24, 2 << 24
	)
	realm := realmtest.Start(t, realmtest.FullWorld())
	// setOut has a player take the Defias Traitor's escort, unseen by the creatures on the way.
	setOut := func(realm *realmtest.Realm, name string) (*realmtest.Player, packet.GUID) {
		p := realm.Player(name, realmtest.Staff(account.Administrator))
		realm.Run("character level " + name + " 20")
		qualify(p, realm.World.Content().QuestsByID[brotherhood])
		guide := callOn(p, traitor)
		p.Do(&packet.AcceptQuest{QuestAt: packet.QuestAt{Giver: guide, Quest: brotherhood}})
		p.Type(".gm on")
		if pass(p, time.Second); !p.Hears("Follow me, $n.") || offersQuests(p, guide) {
			realm.T.Fatal("the escort has not begun")
		}
		return p, guide
	}

	realm.Subtest("an escort that is left behind fails, and its guide comes back", func(realm *realmtest.Realm) {
		p, guide := setOut(realm, "Idle")
		defer p.Quit()
		pass(p, 5*time.Second)
		expectProgress(p, brotherhood, 0)
		pass(p, 30*time.Second)
		expectProgress(p, brotherhood, failedQuest)
		if !offersQuests(p, guide) || creatureAt(p, guide.Low()).Distance(world.FromWire(p.Self().Position)) > 1 {
			realm.T.Error("the guide is not back at its post")
		}
	})

	realm.Subtest("an escort whose guide dies fails", func(realm *realmtest.Realm) {
		p, guide := setOut(realm, "Careless")
		defer p.Quit()
		withCreature(p, guide, func(tx *world.Tx, c *world.Creature) { combat.Kill(tx, nil, &c.Unit) })
		pass(p, 4*time.Second)
		expectProgress(p, brotherhood, failedQuest)
		expectValue(realm.T, "whether the guide is back", offersQuests(p, guide), true)
	})

	realm.Subtest("an escort is played to its end, through a reload and its waypoints' scripts", func(realm *realmtest.Realm) {
		p, guide := setOut(realm, "Loyal")
		defer p.Quit()
		realm.Exec(store.World, "UPDATE creature_movement_scripts SET datalong = 1 WHERE id = 46794 AND command = 0")
		realm.Run("reload all_scripts")
		ambushes := 0
		for range 200 {
			if progress, _ := logged(p, brotherhood); progress != 0 {
				break
			}
			p.GoTo(content.Location{Position: creatureAt(p, guide.Low())})
			withCreature(p, guide, func(tx *world.Tx, c *world.Creature) {
				for _, foe := range slices.Clone(c.Fight.Foes) {
					ambushes++
					combat.Kill(tx, nil, tx.Object(foe.GUID).AsUnit())
				}
			})
			pass(p, 3*time.Second)
		}
		expectProgress(p, brotherhood, complete)
		expectValue(realm.T, "whether the guide was set upon", ambushes > 0, true)
		expectValue(realm.T, "whether it spoke at Moonbrook", p.Hears("The entrance is hidden here"), true)
		last := realmtest.Expect(p, func(c *packet.Chat) bool { return strings.HasPrefix(c.Text, "You can go tell Stoutmantle") })
		expectValue(realm.T, "its last words, as reloaded", *last,
			packet.Chat{Type: packet.ChatMonsterYell, Language: last.Language, Sender: guide, SenderName: "The Defias Traitor", Target: p.GUID, Text: last.Text})
		pass(p, 6*time.Second)
		if _, there := p.Object(guide); there {
			realm.T.Error("the guide has not gone")
		}
	})

	realm.Subtest("a quest's end is played with its delays", func(realm *realmtest.Realm) {
		const denalan, heart = 2080, 927
		p := realm.Player("Elf", realmtest.As(content.NightElf, content.Druid))
		defer p.Quit()
		realm.Run("character level Elf 10")
		ender := callOn(p, denalan)
		realm.Run("quest add 927 Elf")
		realm.Run("quest complete 927 Elf")
		p.Do(&packet.ChooseReward{QuestAt: packet.QuestAt{Giver: ender, Quest: heart}})
		realm.Clock.Advance(time.Second / 2)
		for second, want := range [...]int{1, 1, 1, 2, 2, 2, 2, 3} {
			pass(p, time.Second)
			lines := slices.DeleteFunc(p.Heard(), func(c *packet.Chat) bool { return c.SenderName != "Denalan" })
			if len(lines) != want || offersQuests(p, ender) != (want == 3) {
				realm.T.Fatalf("after %d.5 s he has said %d lines, and offers quests: %v", second+1, len(lines), offersQuests(p, ender))
			}
		}
		realmtest.Expect(p, func(e *packet.Emote) bool { return e.Unit == ender })
	})

	realm.Subtest("an option of a menu starts a fight", func(realm *realmtest.Realm) {
		const azuregos = 6109
		p := realm.Player("Rash")
		defer p.Quit()
		dragon := summonBeside(realm.T, p, azuregos, 2)
		p.Stage(func(_ *world.Tx, player *world.Player) { player.Cheats |= world.CheatGod })
		p.Do(&packet.GossipHello{Speaker: dragon}, &packet.GossipSelect{Speaker: dragon})
		if pass(p, time.Second); !p.Hears("DIE, vermin.") || !fighting(p.Self()) {
			realm.T.Error("the dragon takes no offence")
		}
	})

	realm.Subtest("a creature goes through its phases", func(realm *realmtest.Realm) {
		const rogue, gift = 3752, 6925
		p := realm.Player("Tough")
		defer p.Quit()
		p.Stage(func(_ *world.Tx, player *world.Player) { player.Cheats |= world.CheatGod })
		foe := summonBeside(realm.T, p, rogue, 2)
		expect := func(when string, phase uint8, gifts int) {
			pass(p, 6*time.Second)
			withCreature(p, foe, func(_ *world.Tx, c *world.Creature) { expectValue(realm.T, "its phase "+when, c.Orders.Phase, phase) })
			casts := slices.DeleteFunc(client.Received[*packet.SpellGo](p.Client, 0), func(s *packet.SpellGo) bool { return s.Spell != gift })
			expectValue(realm.T, "its casts "+when, len(casts), gifts)
		}
		woundTo(p, foe, 50)
		expect("at half health", 1, 0)
		woundTo(p, foe, 10)
		expect("near death", 2, 1)
		expect("later", 2, 1)
		p.Stage(func(tx *world.Tx, player *world.Player) { combat.Kill(tx, nil, &player.Unit) })
		expect("when it has given up", 0, 1)
	})

	realm.Subtest("every script can be played", playEveryScript)
}

// playEveryScript starts each script, whatever would start it, between a creature and a player. A panic would be
// an error in the log, and a bad packet one in the client.
func playEveryScript(realm *realmtest.Realm) {
	const batch, guard = 400, 1642
	// With no delays, each is over at once.
	catalog := new(*realm.World.Content())
	catalog.ScriptSteps = maps.Clone(catalog.ScriptSteps)
	for id, steps := range catalog.ScriptSteps {
		catalog.ScriptSteps[id] = nil
		for _, step := range steps {
			prompt := *step
			prompt.Delay = 0
			catalog.ScriptSteps[id] = append(catalog.ScriptSteps[id], &prompt)
		}
	}
	realm.World.SetContent(catalog)
	ids := slices.SortedFunc(maps.Keys(catalog.ScriptSteps), func(a, b content.ScriptID) int {
		return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(a.Number, b.Number))
	})
	owners := make(map[content.ScriptID]uint32)
	for entry, events := range catalog.AIEvents {
		for _, e := range events {
			for _, number := range e.Actions {
				id := content.ScriptID{Table: content.AIScripts, Number: number}
				owners[id] = max(owners[id], entry)
			}
		}
	}
	p := realm.Player("Witness")
	spoken := 0
	for some := range slices.Chunk(ids, batch) {
		p.GoTo(content.Location{Map: 1, Position: content.Position{X: 16000, Y: 16000, Z: 10}})
		var cast []*world.Creature
		p.Stage(func(tx *world.Tx, player *world.Player) {
			player.Cheats |= world.CheatGod
			for _, id := range some {
				if !player.Alive() {
					death.Revive(tx, player)
				}
				c := spawn.Summon(tx, catalog.CreatureTemplates[cmp.Or(owners[id], guard)], player.Position().Ahead(0, 3), spawn.Terms{})
				if id.Table == content.AIScripts {
					combat.Engage(tx, &player.Unit, &c.Unit, 1)
				}
				realm.DBScripts.Perform(tx, id, &c.Object, &player.Object)
				realm.DBScripts.Perform(tx, id, nil, nil)
				if id.Table == content.AIScripts {
					spawn.Despawn(tx, c, 0) // or the crowd would be too great
				} else {
					realm.DBScripts.Perform(tx, id, &player.Object, &c.Object)
					cast = append(cast, c)
				}
			}
		})
		realm.Clock.Advance(time.Second)
		realm.Must(realm.World.Map(1).Call(func(tx *world.Tx) error {
			for _, c := range cast {
				spawn.Despawn(tx, c, 0)
			}
			return nil
		}))
		p.Do()
		spoken += len(p.Heard())
		p.Drain()
	}
	if len(ids) < 8000 || spoken < 1500 {
		realm.T.Errorf("%d scripts have said %d lines", len(ids), spoken)
	}
}

func TestScriptsInBothNumberings(t *testing.T) {
	if testenv.Race {
		t.Skip("the full world is too slow to load under the race detector")
	}
	dir := t.TempDir()
	storetest.LayFullWorld(t, store.SQLite, dir)
	load := func() *content.Catalog {
		db := storetest.Connect(t, store.World, store.Options{DataDir: dir})
		log, _ := test.NewNullLogger()
		catalog, err := content.Load(t.Context(), content.Source{World: db, DataDir: testenv.Shared(t, "gamedata"), Patch: 10, Log: log})
		if err != nil {
			t.Fatal(err)
		}
		return catalog
	}
	old := load()
	_, err := dump.Import(t.Context(), testenv.Shared(t, "gamedata", "world-2026-partial.sql.gz"), store.World, store.Options{DataDir: dir}, dump.Options{Overlay: true, Force: true})
	if err != nil {
		t.Fatal(err)
	}
	recent := load()

	// The older dump was made from the newer, but for a few scripts.
	same, differing := 0, 0
	for id, steps := range old.ScriptSteps {
		for i, step := range steps {
			const summon, changeThreat = 10, 29
			if others := recent.ScriptSteps[id]; len(others) != len(steps) || step.Target < content.TargetNearestFoe && step.Command != summon && step.Command != changeThreat {
				continue
			} else if *others[i] == *step {
				same++
			} else {
				differing++
			}
		}
	}
	if same < 2500 || differing > 0 {
		t.Errorf("of the steps with a renumbered target, %d read the same and %d do not", same, differing)
	}
	handled, _ := script.New(spell.New()).Coverage(recent)
	starters := slices.DeleteFunc(slices.Collect(maps.Values(recent.AreaTriggers)), func(a *content.AreaTrigger) bool {
		return recent.ScriptSteps[content.ScriptID{Table: content.TriggerScripts, Number: a.Steps}] == nil
	})
	if handled < 15000 || len(starters) == 0 {
		t.Errorf("%d rows of the newer dump are handled, and %d triggers have a script", handled, len(starters))
	}
}
