package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
)

// showReloads has each reload bring in a row that was added behind the server's back.
func showReloads(x *showroom) {
	tables := map[string]string{"spell_threats": "spell_threat", "trainer_greeting": "npc_trainer_greeting"}
	others := []string{"account_banned", "ip_banned", "command", "config", "scripts"}
	for n, c := range x.Dispatcher.Registry().All() {
		word, reloads := strings.CutPrefix(c.Path, "reload ")
		if !reloads || slices.Contains(others, word) {
			continue
		}
		table := cmp.Or(tables[word], word)
		if strings.HasPrefix(word, "all") {
			table = "game_tele"
		}
		before := x.World.Content().Rows[table]
		addBlankRow(x.Realm, table, 20000+n)
		x.does(c.Path, func() bool { return x.World.Content().Rows[table] > before })
	}

	insertRow(x.Realm, "command", "name='gps' security=5 help=''")
	x.does("reload command", func() bool { return strings.Contains(x.alice.Type(".gps"), "needs level 5") })
	x.Must(os.WriteFile(filepath.Join(x.Settings.ScriptsDir, "a.lua"), []byte(commandThat(`return "it works"`)), 0o600))
	x.does("reload scripts", func() bool { return len(x.Dispatcher.Registry().Complete("try")) > 0 })
	x.saveSettings("Motd = From the file\n")
	x.does("reload config", func() bool { return x.Characters.Motd() == "From the file" })
}

// addBlankRow adds a row with a number for its first column, and the least that the others need.
func addBlankRow(realm *realmtest.Realm, table string, key int) {
	type column struct {
		Name   string `db:"name"`
		Needed bool   `db:"needed"`
	}
	columns, err := store.Select[column](realm.Context(), realm.Databases[store.World], `SELECT name, "notnull" AND dflt_value IS NULL AS needed FROM pragma_table_info(?)`, table)
	if realm.Must(err); len(columns) == 0 {
		realm.T.Errorf("there is no table %s", table)
		return
	}
	assignments := fmt.Sprint(columns[0].Name, "=", key)
	for _, c := range columns[1:] {
		if c.Needed {
			assignments += " " + c.Name + "=0"
		}
	}
	insertRow(realm, table, assignments)
}
