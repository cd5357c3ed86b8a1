package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

func TestADumpedCharacterLoadsWhole(t *testing.T) {
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		const awkward = `It's a \ "gift"; -- no?`
		dir := t.TempDir()
		realm := realmtest.Start(t, realmtest.On(engine), realmtest.Set("PDump.Dir="+dir))
		bob := realm.Player("Bob")
		bob.Endow(1234, linenID, 7)
		realm.REST().Post("/api/v1/commands/send/items", map[string]any{"character": "Bob", "subject": awkward, "text": "One\nTwo", "items": []string{"2589:3"}}).Expect(http.StatusOK)
		realm.Exec(store.Characters, "INSERT INTO character_pet (id, entry, owner_guid, name, slot) VALUES (77, 69, ?, 'Fang', 1)", bob.GUID.Low())
		realm.Exec(store.Characters, "INSERT INTO pet_spell (guid, spell, active) VALUES (77, 2649, 1)")
		realm.Run("pdump write bob.dump Bob")
		dump, err := os.ReadFile(filepath.Join(dir, "bob.dump"))
		realm.Must(err)
		save := func(name, text string) { realm.Must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
		// VMaNGOS writes a second note, escapes double quotes too, and ends with an empty line. Notepad adds the rest.
		save("edited.dump", "\uFEFFIMPORTANT NOTE: it's not SQL\r\n"+strings.NewReplacer("\n", "\r\n", `"`, `\"`).Replace(string(dump)+"\n"))

		realm.Account("Robert", account.Player)
		realm.Run("pdump load edited.dump robert Robert 500")
		robert := realm.Player("Robert")
		expectValue(t, "the guid", robert.GUID.Low(), 500)
		expectValue(t, "the next one", realm.Player("Carol").GUID.Low(), 501)
		robert.ExpectOwns(1234, linenID, 7)
		expectValue(t, "the mail", realmtest.Stored[int](realm, store.Characters,
			`SELECT COUNT(*) FROM mail m JOIN item_text t ON t.id = item_text_id JOIN mail_items l ON mail_id = m.id JOIN item_instance i ON i.guid = item_guid
			WHERE m.receiver_guid = 500 AND owner_guid = 500 AND subject = ? AND t.text = ? AND count = 3`, awkward, "One\nTwo"), 1)
		expectValue(t, "the pet's spells", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM character_pet JOIN pet_spell ON guid = id WHERE owner_guid = 500"), 1)
		expectValue(t, "items with two owners", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) - COUNT(DISTINCT item_guid) FROM character_inventory"), 0)

		save("short.dump", string(dump[:len(dump)-20]))
		save("other.dump", string(dump)+"INSERT INTO `guild` VALUES ('1');\n")
		save("sql.dump", string(dump)+"DELETE FROM characters;\n")
		save("word.dump", strings.Replace(string(dump), "'1234'", "'lots'", 1))
		save("range.dump", strings.Replace(string(dump), "'Bob', '1'", "'Bob', '99'", 1))
		save("empty.dump", "")
		const load = " bob Again"
		expectRefusals(realm, command.BadArgument, map[string]string{
			"pdump load short.dump" + load: "line", "pdump load other.dump" + load: "not part of a character", "pdump load sql.dump" + load: `"INSERT"`,
			"pdump load word.dump" + load: "characters.money", "pdump load range.dump" + load: "race", "pdump load empty.dump" + load: "0 rows",
			"pdump load ../bob.dump" + load: "no folder", "pdump write /tmp/bob.dump Bob": "no folder", `pdump write ..\bob.dump Bob`: "no folder",
		})
		expectRefusals(realm, command.Conflict, map[string]string{
			"pdump write bob.dump Bob": "already", "pdump load bob.dump bob": "name", "pdump load bob.dump bob Again 500": "that guid",
		})
		expectRefusals(realm, command.NotFound, map[string]string{"pdump load none.dump bob": "no none.dump", "pdump write x.dump 999": "not found"})
		expectValue(t, "the characters", realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM characters"), 3)
	})
}
