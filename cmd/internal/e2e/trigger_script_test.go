package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

func TestTriggersOfNewerDumpsKeepTheirConditionAndCooldown(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "toll.lua"), []byte(`on_trigger("at_toll", {step = function(p) p:give_money(1) end})`), 0o600); err != nil {
		t.Fatal(err)
	}
	realm := realmtest.Start(t, realmtest.Set("Scripts.Dir="+dir, unhurried))
	for _, column := range []string{"cooldown int", "condition_id int", "script_id int", "script_name text"} {
		realm.Exec(store.World, "ALTER TABLE areatrigger_template ADD "+column)
	}
	realm.Exec(store.World, "CREATE TABLE areatrigger_scripts AS SELECT * FROM generic_scripts WHERE 0")
	const createItem, levelIs = 17, 15
	insertRow(realm, "areatrigger_scripts", fmt.Sprintf("id=9 delay=0 command=%d datalong=%d datalong2=1", createItem, linenID))
	insertRow(realm, "conditions", fmt.Sprintf("condition_entry=900 type=%d value1=2", levelIs))
	insertRow(realm, "areatrigger_template", fmt.Sprintf("id=7 build=5875 map_id=0 x=%f y=%f z=%f radius=9 cooldown=30 condition_id=900 script_id=9 script_name='at_toll'",
		northshire.X, northshire.Y, northshire.Z))
	realm.Run("reload all")
	ann, bob := realm.Player("Ann"), realm.Player("Bob")
	step := func(p *realmtest.Player, times uint32) {
		t.Helper()
		p.Do(&packet.AreaTrigger{Trigger: 7})
		pass(p, time.Second)
		p.ExpectOwns(times, linenID, times)
	}
	step(ann, 0) // which starts no cooldown
	realm.Run("character level Ann 2")
	realm.Run("character level Bob 2")
	step(ann, 1)
	step(bob, 0)
	pass(bob, 28*time.Second)
	step(bob, 1)
}
