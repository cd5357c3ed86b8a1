package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/world"
)

// TestConditions asks each row of Ann, with the warden as the source.
func TestConditions(t *testing.T) {
	t.Parallel()
	const reversed, swapped = "flags=1", "flags=2"
	realm := realmtest.Start(t)
	hour := realm.Clock.Now().Hour()
	// A type, its values, and perhaps its flags.
	holding := []string{
		"1 9001 -1", "25 1 0 " + swapped, "1 9001 0", "2 2589 2", "3 25", "4 12", "6 469", "8 1", "9 2 1", "11 30 5 1", "14 1 1", "15 10 0 " + swapped, "16 1 990000", "19 3",
		"20 990004 20", "21 101 20", "22 3", "24 10 2", "27 0", "28", "31 147 2", "32 1 1", "33 0", "37", "38 5 2", "41 50 2", "42 0", "44 4 1",
		"46", "50 101 1003", "50 101 1000", "51 1", "52 9 1", fmt.Sprint("53 ", hour, " 0 ", hour, " 59"), "54 -8950 -132 83 3", "56 2 10 " + swapped, "58",
		"35 7", "36 1 " + reversed, "-1 1 2", "-3 0",
	}
	failing := []string{
		"1 9001 1", "2 2589 3", "3 2589", "4 14", "6 67", "8 2", "9 2 2", "9 1", "10", "11 30 6 1", "13", "14 2 0", "15 10 1", "16 990004", "19 1", "20 990004 20 1",
		"20 990000 20 0 1 " + swapped, "21 101 0", "22 1", "22 2", "25 3 50", "28 1 " + swapped, "31 9999 1", "32 1 2", "38 5 1", "39", "40", "41 51 1", "43", "44 3 2",
		"50 101 1001", "50 102 1000", "52 2", fmt.Sprint("53 ", hour+1, " 0 23 59"), "54 0 0 0 100", "56 1 10 " + swapped, "57", "35 8", "45",
		"48 " + reversed, "2 2589 9 flags=3", "99", "99 " + reversed, "50 101 1002",
	}
	define := func(id int, row string) {
		assignments := fmt.Sprint("condition_entry=", id)
		for i, word := range strings.Fields(row) {
			if !strings.Contains(word, "=") {
				word = []string{"type=", "value1=", "value2=", "value3=", "value4="}[i] + word
			}
			assignments += " " + word
		}
		insertRow(realm, "conditions", assignments)
	}
	rows := slices.Concat(holding, failing)
	for i, row := range rows {
		define(i+1, row)
	}
	for id, row := range []string{"55 1", "49 2", "50 101 1002 flags=0 value3=1", "48"} { // the third asks itself
		define(1000+id, row)
	}
	placeThing(realm, 101, "type=0")
	insertRow(realm, "variables", "index=30 value=5")
	insertRow(realm, "spell_template", "entry=9001 name='Glow' equippedItemClass=-1 effect1=6 effectApplyAuraName1=4 effectImplicitTargetA1=1")
	postQuests(realm, "", "SpecialFlags=2", "")
	condition.Provide(realm.Bus, condition.MapEventData, func(q condition.Question) bool { return q.Values[0] == 7 })

	ann := realm.Player("Ann")
	takeQuest(ann, 1)
	handIn(ann, 1)
	takeQuest(ann, 2)
	ann.Endow(0, linenCloth, 2)
	warden := nearestOf(ann, wardenKind)
	ann.Stage(func(tx *world.Tx, p *world.Player) {
		realm.Spells.Give(tx, &p.Unit, &p.Unit, 9001)
		p.SetHealth(p.Uint(field.UnitMaxHealth) / 2)
		p.SetUint(field.PlayerBytes3, 5<<24)
		for i, row := range rows {
			expectValue(t, "condition "+row, condition.Holds(tx, p, tx.Object(warden), uint32(i+1)), i < len(holding))
			condition.Met(tx, uint32(i+1), nil, nil) // scripts may have neither
		}
	})
}
