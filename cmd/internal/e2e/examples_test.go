package e2e

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/gm"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

// showroom runs commands' own examples over RA, and checks what each does. Bob is a human warrior in Northshire,
// and Alice a Game Master beside him. They are made anew for each scene.
type showroom struct {
	*realmtest.Realm
	ra         *realmtest.RA
	bob, alice *realmtest.Player
	shown      map[string]bool // by path
	swaps      []string        // for the next example: pairs of a text and what takes its place
	// saveSettings replaces the settings file, in the scenes that have a realm of their own.
	saveSettings func(text string)
}

// The guids that the examples name.
const (
	exampleCreature = 79970
	exampleLeader   = 79971
	exampleDoor     = 26743
)

func TestEveryCommandsExampleHasItsEffect(t *testing.T) {
	t.Parallel()
	full, shown := realmtest.Start(t, realmtest.FullWorld(), realmtest.Set("Visibility.Distance.Continents=45", "CharDelete.Method=1")), make(map[string]bool)
	furnishShowroom(full)
	skipped := 0
	play := func(realm *realmtest.Realm, scenes map[string]func(*showroom)) {
		for _, name := range slices.Sorted(maps.Keys(scenes)) {
			skipped++
			realm.Subtest(name, func(realm *realmtest.Realm) {
				skipped--
				x := &showroom{Realm: realm, ra: realm.RA(), shown: shown}
				x.bob, x.alice = realm.Player("Bob"), realm.Player("Alice", realmtest.Staff(account.GameMaster))
				defer x.clear()
				scenes[name](x)
			})
		}
	}
	play(full, map[string]func(*showroom){
		"cheats": showCheats, "figures": showFigures, "fights": showFights, "units": showUnits, "travel": showTravel, "learning": showLearning,
		"goods": showGoods, "creatures": showCreatures, "world edits": showSpawns, "objects": showObjects, "pets": showPets, "lookups": showLookups,
		"parties": showParties, "instances": showInstances, "surroundings": showSurroundings, "characters": showCharacters,
		"honour": showHonor, "battles": showBattles, "absence": tryAbsence, "races": tryRaces,
	})
	// These need no game data, and some leave nothing for a later scene.
	for name, scene := range map[string]func(*showroom){
		"accounts": showAccounts, "bans": showBans, "bots": showBots, "tickets": showTickets, "guilds": showGuilds, "reloads": showReloads, "server": showServer,
	} {
		file, save := settingsFile(t, "")
		play(realmtest.Start(t, file, realmtest.Set("Scripts.Dir="+t.TempDir())), map[string]func(*showroom){name: func(x *showroom) {
			x.saveSettings = save
			scene(x)
		}})
	}
	for _, c := range full.Dispatcher.Registry().All() {
		if !shown[c.Path] && skipped == 0 {
			t.Errorf("no scene checks the effect of %q", c.Example)
		}
	}
}

func TestEveryWantedCommandIsRegisteredAtItsLevel(t *testing.T) {
	table, err := os.ReadFile(testenv.Shared(t, "vmangos/commands.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	registry, wanted := new(command.Registry), 0
	gm.Register(registry, gm.Deps{})
	for line := range strings.Lines(string(table)) {
		if row := strings.Split(strings.TrimSpace(line), "\t"); row[len(row)-1] == "yes" {
			wanted++
			if c := registry.Get(row[0]); c == nil || strconv.Itoa(int(c.Level)) != row[1] {
				t.Errorf("`%s` is not registered at level %s", row[0], row[1])
			}
		}
	}
	expectValue(t, "the wanted rows", wanted, 580)
}

// furnishShowroom adds the spawns that the examples name: two wolves and a door.
func furnishShowroom(realm *realmtest.Realm) {
	const place = " map=0 position_y=-132.49 position_z=83.53 spawntimesecsmin=300 spawntimesecsmax=300 "
	insertRow(realm, "creature", fmt.Sprint("guid=", exampleCreature, " id=69 position_x=-8946 movement_type=0 wander_distance=0", place))
	insertRow(realm, "creature", fmt.Sprint("guid=", exampleLeader, " id=69 position_x=-8940 movement_type=0 wander_distance=0", place))
	realm.Exec(store.World, "DELETE FROM gameobject WHERE guid = ?", exampleDoor)
	insertRow(realm, "gameobject", fmt.Sprint("guid=", exampleDoor, " id=(SELECT(id)FROM(gameobject)WHERE(guid=10673)) state=1 position_x=-8953", place))
	realm.Run("reload all")
}

func (x *showroom) clear() {
	for _, name := range []string{"Bob", "Alice"} {
		x.Try("kick " + name)
		x.Try("character erase " + name)
	}
}

// with replaces a part of the next example that the server chooses, such as an id.
func (x *showroom) with(old, chosen any) *showroom {
	x.swaps = append(x.swaps, fmt.Sprint(old), fmt.Sprint(chosen))
	return x
}

// try runs the example of the command with a path, and waits for what it sends to Bob and Alice.
func (x *showroom) try(path string) realmtest.Reply {
	x.T.Helper()
	c := x.Dispatcher.Registry().Get(path)
	if c == nil {
		x.T.Fatalf("there is no command %q", path)
	}
	reply := x.ra.Try(strings.NewReplacer(x.swaps...).Replace(c.Example))
	x.shown[path], x.swaps = true, nil
	for _, p := range []*realmtest.Player{x.bob, x.alice} {
		if x.Characters.Playing(p.GUID.Low()) != nil {
			_ = p.Sync(x.Context()) // the command may have sent it away
		}
	}
	return reply
}

// does checks that each of some conditions holds after an example, and did not before.
func (x *showroom) does(path string, effects ...func() bool) string {
	x.T.Helper()
	for i, holds := range effects {
		if holds() {
			x.T.Errorf("%s: effect %d is there before it has run", path, i+1)
		}
	}
	reply := x.try(path)
	for i, holds := range effects {
		if reply.Failed || !holds() {
			x.T.Errorf("%s: effect %d is missing after %q", path, i+1, reply.Text)
		}
	}
	return reply.Text
}

// says checks the facts in the reply to an example that only reads.
func (x *showroom) says(path string, facts ...string) {
	x.T.Helper()
	reply := x.try(path)
	for _, fact := range facts {
		if reply.Failed || !strings.Contains(reply.Text, fact) {
			x.T.Errorf("%s: no %q in %.400q", path, fact, reply.Text)
		}
	}
}

// gets returns the condition that a client has had a packet since now.
func gets[T packet.Packet](p *realmtest.Player, match ...func(T) bool) func() bool {
	p.Do()
	mark := p.Mark()
	return func() bool { return len(client.Received(p.Client, mark, match...)) > 0 }
}

func hears(p *realmtest.Player, text string) func() bool {
	return gets(p, func(line *packet.Chat) bool { return strings.Contains(line.Text, text) })
}

func not(holds func() bool) func() bool { return func() bool { return !holds() } }

// character returns a condition on a character, playing or not.
func (x *showroom) character(name string, test func(*world.Player) bool) func() bool {
	return func() (holds bool) {
		if who, err := x.Characters.Find(x.Context(), name); err == nil {
			x.Must(x.Characters.Inspect(x.Context(), who.ID, func(_ *world.Tx, p *world.Player) error { holds = test(p); return nil }))
		}
		return holds
	}
}

func (x *showroom) bobs(test func(*world.Player) bool) func() bool { return x.character("Bob", test) }

// bobShows returns the condition that Bob's client has a value for one of his fields.
func (x *showroom) bobShows(at field.Index, value uint32) func() bool {
	return func() bool { return x.bob.Self().Uint32(at) == value }
}

func (x *showroom) inMap(test func(*world.Tx) bool) func() bool {
	return func() (holds bool) {
		x.Must(x.World.Map(0).Call(func(tx *world.Tx) error { holds = test(tx); return nil }))
		return holds
	}
}

// wolf returns a condition on the examples' creature, which fails if that is not there.
func (x *showroom) wolf(test func(*world.Creature) bool) func() bool {
	return x.inMap(func(tx *world.Tx) bool { c := spawn.Find(tx, exampleCreature); return c != nil && test(c) })
}

// row returns the condition that a database has a row, given what follows FROM.
func (x *showroom) row(kind store.Kind, from string, args ...any) func() bool {
	return func() bool { return realmtest.Stored[int](x.Realm, kind, "SELECT COUNT(*) FROM "+from, args...) > 0 }
}

// told returns the condition that another command's reply has a text.
func (x *showroom) told(line, text string) func() bool {
	return func() bool { return strings.Contains(x.Try(line).Text, text) }
}

func (x *showroom) selectWolf(p *realmtest.Player) {
	p.Do(&packet.SetSelection{Target: packet.CreatureGUID(timberWolf, exampleCreature)})
}

// newWolf puts a fresh one in the place of the examples' creature.
func (x *showroom) newWolf() {
	x.inMap(func(tx *world.Tx) bool { spawn.Reload(tx, content.SpawnID{GUID: exampleCreature}); return true })()
	x.Try(fmt.Sprint("on creature:", exampleCreature, " respawn"))
	x.bob.Do()
}
