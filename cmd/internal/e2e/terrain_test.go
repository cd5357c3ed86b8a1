package e2e

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/testenv"
	"github.com/castellan-server/castellan/core/world"
)

func TestTerrain(t *testing.T) {
	realm := realmtest.Start(t, realmtest.FullWorld(), realmtest.Set("ChangeWeatherInterval=1000"))
	realm.Subtest("heights", compareHeights)
	realm.Subtest("commands", tryTerrainCommands)
	realm.Subtest("inn", restAtAnInn)
	realm.Subtest("portals", stepIntoPortals)
	realm.Subtest("weather", watchTheWeather)
}

func spot(mapID uint32, x, y, z float32) content.Location {
	return content.Location{Map: mapID, Position: content.Position{X: x, Y: y, Z: z}}
}

// compareHeights asks `gps` about the points that VMaNGOS's was asked about.
func compareHeights(realm *realmtest.Realm) {
	table, err := os.ReadFile(testenv.Shared(realm.T, "gamedata", "heights.tsv"))
	realm.Must(err)
	rows, matches := strings.Split(strings.TrimSpace(string(table)), "\n")[1:], 0
	for _, row := range rows {
		var at content.Location
		var indoors string
		var zone, area, floor float64
		_, err := fmt.Sscan(row, &at.Map, &at.X, &at.Y, &at.Z, &zone, &area, &indoors, &floor)
		realm.Must(err)
		reply := realm.Run(fmt.Sprintf("on at:%d,%g,%g,%g gps", at.Map, at.X, at.Y, at.Z))
		read := func(label string) (value float64) {
			_, rest, _ := strings.Cut(reply, label)
			_, err := fmt.Sscan(rest, &value)
			realm.Must(err)
			return value
		}
		if read("Zone:") == zone && read("Area:") == area && math.Abs(read("FloorZ:")-floor) <= 0.1 &&
			strings.Contains(reply, "INdoor") == (indoors == "yes") {
			matches++
		} else {
			realm.T.Logf("%s differs from\n%s", row, reply)
		}
	}
	if matches < 178 {
		realm.T.Errorf("only %d of %d points match", matches, len(rows))
	}
}

func tryTerrainCommands(realm *realmtest.Realm) {
	greta := realm.Player("Greta", realmtest.Staff(account.GameMaster))
	defer greta.Quit()
	greta.GoTo(spot(0, -8894.22, -179.82, 82.08))
	for line, want := range map[string]string{
		".gps": "You are INdoor\nMap: 0 (Eastern Kingdoms) Zone: 12 (Elwynn Forest) Area: 24 (Northshire Abbey)\nX: -8894.2",
		".on at:0,-8864.32,-168.21,80.31 mmap path": "reaches the goal after 1",
	} {
		if got := greta.Type(line); !strings.Contains(got, want) {
			realm.T.Errorf("%s: got %q, want %q in it", line, got, want)
		}
	}
	answers(realm,
		"on Greta gps", "FloorZ: 82.07", "on creature:12001052 gps", "Zone: 12 ", "on at:0,-9476,-200,60 gps", "Liquid level: 57.",
		"on at:0,5000,5000,0 gps", "Have height data (Map: 0 VMap: 0)",
		"on Greta mmap loc", "0004832.mmtile: the nearest walkable point is -8894.22 -179.82",
		"on at:0,5000,5000,0 mmap loc", "0002222.mmtile is not loaded",
		"on Greta mmap path -8894 -180 300", "stops short",
		"mmap loadedtiles", "0004832.mmtile", "mmap stats", "Polygons: ",
		"mmap off", "disabled", "on Greta mmap path -8864.32 -168.21 80.31", "after 32.1 yards", "mmap on", "enabled",
		"mmap reload", "forgotten", "on Greta mmap path -8864.32 -168.21 80.31", "reaches the goal after 1")
	fails(realm, "on Greta mmap path 1 2", command.BadArgument, "X Y Z")
	fails(realm, "on at:0,1e9,0,0 gps", command.BadArgument, "off the map")
}

func restAtAnInn(realm *realmtest.Realm) {
	const lionsPride = 562
	ivy := realm.Player("Ivy")
	defer ivy.Quit()
	expectResting := func(where string, want bool) {
		realm.T.Helper()
		realm.Clock.Advance(2 * time.Second)
		ivy.Do()
		ivy.Stage(func(_ *world.Tx, p *world.Player) {
			if p.Has(field.PlayerFlags, world.PlayerResting) != want {
				realm.T.Errorf("%s, resting is %v", where, !want)
			}
		})
	}
	ivy.Do(&packet.AreaTrigger{Trigger: lionsPride}, &packet.AreaTrigger{Trigger: math.MaxUint32})
	expectResting("far from the inn that the client names", false)
	ivy.GoTo(spot(0, -9465.58, 16.85, 57))
	ivy.Do(&packet.AreaTrigger{Trigger: lionsPride})
	expectResting("in the inn", true)
	ivy.GoTo(spot(0, -9460, 65, 56))
	expectResting("on the road", false)
}

func stepIntoPortals(realm *realmtest.Realm) {
	const ragefireEntrance, ragefireExit, championsHall = 2230, 2226, 2532
	pia := realm.Player("Pia")
	defer pia.Quit()
	refused := func(trigger uint32, want string) {
		realm.T.Helper()
		if got := realmtest.Ask[*packet.AreaTriggerMessage](pia, &packet.AreaTrigger{Trigger: trigger}); len(got) != 1 || !strings.Contains(got[0].Text, want) {
			realm.T.Errorf("trigger %d said %v, want %q", trigger, got, want)
		}
	}
	pia.GoTo(spot(0, -8768.08, 409.2, 103.9))
	refused(championsHall, "must be a Knight")
	pia.GoTo(spot(1, 1818.4, -4427.26, -20))
	refused(ragefireEntrance, "at least level 8")
	realm.Run("character level Pia 8")
	pia.Do(&packet.AreaTrigger{Trigger: ragefireEntrance})
	pia.Do()
	answers(realm, "on Pia gps", "Map: 389 (Ragefire Chasm) Zone: 2437 ")
	pia.GoTo(spot(389, 2.58, 0, -14))
	pia.Do(&packet.AreaTrigger{Trigger: ragefireExit})
	pia.Do()
	answers(realm, "on Pia gps", "X: 1814.9")
}

func watchTheWeather(realm *realmtest.Realm) {
	const heavySnow = 8538
	wes, dora := realm.Player("Wes"), realm.Player("Dora", realmtest.As(content.Dwarf, content.Warrior))
	defer wes.Quit()
	defer dora.Quit()
	for range 100 {
		realm.Clock.Advance(time.Second)
		wes.Do()
	}
	dora.Do()
	seen := map[string]map[packet.WeatherType]bool{"Wes": {}, "Dora": {}}
	for _, line := range realm.Scene() {
		if kinds := seen[line.Who]; kinds != nil && line.Name == "SMSG_WEATHER" {
			kinds[realmtest.Decode(realm.T, line).(*packet.Weather).Type] = true
		}
	}
	if len(seen["Wes"]) != 2 || !seen["Wes"][packet.WeatherRain] || len(seen["Dora"]) != 2 || !seen["Dora"][packet.WeatherSnow] {
		realm.T.Errorf("Elwynn should have only rain, and Dun Morogh only snow: %v", seen)
	}
	realm.Run("on Wes wchange 2 0.95")
	snowing := func(w *packet.Weather) bool {
		return *w == packet.Weather{Type: packet.WeatherSnow, Grade: 0.95, Sound: heavySnow}
	}
	realmtest.Expect(wes, snowing)
	dora.GoTo(spot(0, -8949.95, -132.49, 83.53))
	realmtest.Expect(dora, snowing)
	fails(realm, "on Wes wchange 4 1", command.BadArgument, "from 0 to 3")
}

func TestTerrainCommandsWithoutClientData(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Player("Bob")
	answers(realm, "on Bob gps", "Zone: 12 ", "on Bob mmap loc", "is not loaded", "on Bob mmap path -8900 -132 83", "reaches the goal",
		"mmap loadedtiles", "memory: 0", "on Bob wchange 1 0.5", "zone 12 is now rain")
}
