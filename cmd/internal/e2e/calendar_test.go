package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/world"
)

// fair is a paddock with event 9, which is on for two minutes in every ten, first a minute after the start.
// It brings creature 101 and a pool of the objects 101 and 102, sends creature 102 away, and dresses 103.
func fair(t *testing.T, engine store.Engine) *realmtest.Realm {
	return paddock(t, engine, 3,
		`INSERT INTO game_event VALUES (9, '2026-03-02 12:01:00', '2037-01-01 00:00:00', 10, 2, 374, 'Fair', 0, 0, 0, 10)`,
		`INSERT INTO game_event_creature (guid, event) VALUES (101, 9), (101, 8), (102, -9)`,
		`INSERT INTO game_event_gameobject (guid, event) VALUES (101, 9), (102, 9), (103, 9)`,
		`INSERT INTO pool_template (entry, max_limit, description) VALUES (1, 1, 'Stalls')`,
		`INSERT INTO pool_gameobject (guid, pool_entry, description) VALUES (101, 1, ''), (102, 1, '')`,
		`INSERT INTO creature_equip_template (entry, item1) VALUES (5, 25)`,
		`INSERT INTO game_event_creature_data (guid, event, entry_id, equipment_id) VALUES (103, 9, 7002, 5)`,
		`INSERT INTO conditions (condition_entry, type, value1) VALUES (1, 12, 9), (2, 26, 374)`)
}

func expectFair(p *realmtest.Player, when string, on bool) {
	t := p.Realm.T
	t.Helper()
	creatures, objects, entry := []uint32{102, 103}, 0, uint32(ram)
	if on {
		creatures, objects, entry = []uint32{101, 103}, 2, ewe
	}
	expectInPaddock(p, field.TypeUnit, when, creatures...)
	dressed := seen(p, packet.CreatureGUID(ram, 103))
	if got := inPaddock(p, field.TypeGameObject); len(got) != objects || dressed.Entry() != entry || (dressed.Uint32(field.UnitVirtualItemDisplay) != 0) != on {
		t.Errorf("%s the objects are %v, and creature 103 has entry %d and weapon %d", when, got, dressed.Entry(), dressed.Uint32(field.UnitVirtualItemDisplay))
	}
	p.Stage(func(tx *world.Tx, player *world.Player) {
		if condition.Holds(tx, player, &player.Object, 1) != on || condition.Holds(tx, player, &player.Object, 2) != on {
			t.Errorf("%s the conditions are not both %v", when, on)
		}
	})
	p.Realm.Eventually("game_event_status is up to date", func() bool {
		return (realmtest.Stored[int](p.Realm, store.Characters, "SELECT COUNT(*) FROM game_event_status") == 1) == on
	})
}

func TestGameEventsGoByTheirCalendar(t *testing.T) {
	realm := fair(t, store.SQLite)
	var changes []bool
	event.On(realm.Bus, func(e calendar.Changed) {
		if e.Tx.MapID() == 0 {
			changes = append(changes, e.Active)
		}
	})
	ann := realm.Player("Ann")
	pass(ann, 59*time.Second)
	expectFair(ann, "a second early", false)
	pass(ann, time.Second)
	expectFair(ann, "at its start", true)
	if got, want := realm.Run("event list"), "9 - Fair [active] until 2026-03-02 12:03:00 UTC"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	pass(ann, 2*time.Minute)
	expectFair(ann, "at its end", false)
	pass(ann, 8*time.Minute)
	if expectFair(ann, "at its next start", true); !slices.Equal(changes, []bool{true, false, true}) {
		t.Errorf("the map was told %v", changes)
	}
}

func TestOrdersToGameEventsSurviveARestart(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		realm := fair(t, engine)
		realm.Clock.Advance(5 * time.Minute)
		ann := realm.Player("Ann")
		order := func(line string, on bool) {
			t.Helper()
			realm.Run(line)
			expectFair(ann, "after "+line, on)
			if again := realm.Try(line); again.Failure == nil {
				t.Errorf("%s succeeds twice: %s", line, again.Text)
			}
			realm.Restart()
			ann = realm.Player("Ann")
			expectFair(ann, "after "+line+" and a restart", on)
		}
		order("event start 9", true)
		pass(ann, 2*time.Minute)
		expectFair(ann, "when it has run its length", false)
		pass(ann, 4*time.Minute)
		order("event stop 9", false)
		pass(ann, 10*time.Minute)
		expectFair(ann, "at its next start", true)
		order("event disable 9", false)
		for line, want := range map[string]string{"event start 9": "is disabled", "event 8": "no game event 8", "event list all": "Fair [disabled]", "event 9": "2 minutes in every 10"} {
			if got := realm.Try(line).Text; !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", line, got, want)
			}
		}
		order("event enable 9", true)
	})
}
