package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// TestOwnDatabaseScripts plays rows that an owner has added to the starter world.
func TestOwnDatabaseScripts(t *testing.T) {
	realm := realmtest.Start(t)
	rows := func(table string, all ...string) {
		for _, row := range all {
			if strings.HasSuffix(table, "_scripts") {
				row += " comments=''"
			}
			insertRow(realm, table, row)
		}
	}
	for i, text := range []string{"Tick", "Hello", "Old", "New", "Opened", "Again"} {
		insertRow(realm, "broadcast_text", fmt.Sprintf("entry=%d male_text='%s' female_text='%[2]s'", 101+i, text))
	}
	ann := realm.Player("Ann")
	warden := nearestOf(ann, wardenKind)
	count := func(text string) int {
		ann.Do()
		return len(slices.DeleteFunc(ann.Heard(), func(c *packet.Chat) bool { return c.Text != text }))
	}
	start := func(number uint32) {
		ann.Stage(func(tx *world.Tx, p *world.Player) {
			realm.DBScripts.Start(tx, content.GenericScripts, number, tx.Object(warden), &p.Object)
		})
	}

	// A script that is under way ends as it began. The next is the reloaded one.
	rows("generic_scripts", "id=1 delay=5 dataint=103")
	realm.Run("reload generic_scripts")
	start(1)
	realm.Exec(store.World, "UPDATE generic_scripts SET dataint = 104")
	realm.Run("reload generic_scripts")
	start(1)
	pass(ann, 6*time.Second)
	expectValue(t, "the old line and the new", [2]int{count("Old"), count("New")}, [2]int{1, 1})

	// Instance data, a condition on it, a vital step, sounds, and items.
	rows("conditions", "condition_entry=1 type=34 value1=3 value2=2 value3=2")
	rows("generic_scripts",
		"id=2 priority=0 command=37 datalong=3 datalong2=1 datalong3=1",
		"id=2 priority=1 dataint=106 condition_id=1 data_flags=8",
		fmt.Sprint("id=2 delay=1 command=17 datalong2=2 datalong=", linenCloth),
		"id=2 delay=1 command=16 datalong=5", "id=2 delay=1 command=16 datalong=6 datalong2=3",
		"id=2 delay=2 command=39 datalong=2 dataint=100")
	placeThing(realm, 101, "type=0")
	rows("gameobject_scripts", "id=101 dataint=105 data_flags=1")
	realm.Run("reload all_scripts")
	start(2)
	pass(ann, 10*time.Second)
	expectValue(t, "the rounds of a script that starts itself", count("Again"), 2)
	expectValue(t, "the cloth", ann.StackOf(linenCloth).Count, 4)
	realmtest.Expect(ann, func(s *packet.PlaySound) bool { return s.Sound == 5 })
	realmtest.Expect(ann, func(s *packet.PlayObjectSound) bool { return s.Sound == 6 && s.Object == warden })
	ann.Do(&packet.UseObject{Object: packet.GameObjectGUID(101, 101)})
	pass(ann, time.Second)
	expectValue(t, "the door's line", count("Opened"), 1)

	// A script flags a player for PvP, and takes that back.
	rows("generic_scripts", "id=3 command=86 datalong=1", "id=3 delay=3 command=86 datalong=0")
	realm.Run("reload generic_scripts")
	start(3)
	for _, flagged := range []bool{true, false} {
		pass(ann, 2*time.Second)
		expectValue(t, "the PvP flag", unitFlag(ann, world.UnitPvP), flagged)
	}

	// A creature speaks each listener's language, and takes up changed events while it is in sight.
	entry := warden.Entry()
	realm.Exec(store.World, "UPDATE creature_template SET ai_name = 'EventAI' WHERE entry = ?", entry)
	rows("creature_ai_events",
		fmt.Sprint("id=1 event_type=1 event_chance=100 event_flags=1 event_param1=2000 event_param2=2000 event_param3=3000 event_param4=3000 action1_script=1 creature_id=", entry),
		fmt.Sprint("id=2 event_type=22 event_chance=100 event_param1=101 action1_script=2 creature_id=", entry),
		fmt.Sprint("id=3 event_type=22 event_chance=0 event_param1=101 action1_script=2 creature_id=", entry))
	rows("creature_ai_scripts", "id=1 dataint=101", "id=2 dataint=102")
	rows("locales_broadcast_text", "entry=102 male_text_loc3='Hallo' female_text_loc3='Hallo'")
	realm.Run("reload creature_ai_events")
	withCreature(ann, warden, func(tx *world.Tx, c *world.Creature) { spawn.Reload(tx, c.Spawn.ID()) })
	pass(ann, 9*time.Second)
	expectValue(t, "a timer's lines in nine seconds", count("Tick"), 3)
	ann.Do(&packet.SendTextEmote{TextEmote: 101, Target: warden}, &packet.SendTextEmote{TextEmote: 17, Target: warden})
	const german = 3
	ann.Stage(func(_ *world.Tx, p *world.Player) { p.Locale = german })
	ann.Do(&packet.SendTextEmote{TextEmote: 101, Target: warden})
	expectValue(t, "the answers to two waves and a bow", [2]int{count("Hello"), count("Hallo")}, [2]int{1, 1})
	realm.Exec(store.World, "UPDATE creature_ai_events SET action1_script = 2 WHERE id = 1")
	realm.Run("reload creature_ai_events")
	pass(ann, 4*time.Second)
	expectValue(t, "the timer's lines after a reload", [2]int{count("Tick"), count("Hallo")}, [2]int{3, 2})

	// Once nobody sees it, its timer stands still.
	realm.Exec(store.World, "UPDATE creature_ai_scripts SET command = 37, datalong = 9, datalong2 = 1, datalong3 = 1 WHERE id = 2")
	realm.Run("reload creature_ai_events")
	ticks := func() (n uint32) {
		ann.Stage(func(tx *world.Tx, _ *world.Player) { n = script.Data(tx, 9) })
		return n
	}
	pass(ann, 3*time.Second)
	expectValue(t, "the ticks in sight", ticks(), 1)
	ann.GoTo(content.Location{Position: northshire.Ahead(0, 1000)})
	pass(ann, time.Minute)
	expectValue(t, "the ticks a minute after it was last seen", ticks(), 1)
}
