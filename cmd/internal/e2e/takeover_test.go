package e2e

import (
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

// installation is the played realm with VMaNGOS's stock settings files.
type installation struct {
	*testing.T
	dataDir, realmdConf, mangosdConf string
}

// configure writes the settings files as their owner would: the stock ones with some values changed.
// No port or database of the stock files is left in them.
func (in *installation) configure(info map[store.Kind]string) {
	values := map[string]string{
		"LoginDatabaseInfo": info[store.Realmd], "LoginDatabase.Info": info[store.Realmd], "WorldDatabase.Info": info[store.World],
		"CharacterDatabase.Info": info[store.Characters], "LogsDatabase.Info": info[store.Logs], "DataDir": testenv.Shared(in, "gamedata"),
		"BindIP": "127.0.0.1", "RealmServerPort": "0", "WorldServerPort": "0",
	}
	edit := func(name string) string {
		text, err := os.ReadFile(testenv.Shared(in, "vmangos", name))
		demand(in.T, err)
		for key, value := range values {
			text = regexp.MustCompile(`(?m)^`+regexp.QuoteMeta(key)+` *=.*$`).ReplaceAllLiteral(text, []byte(key+` = "`+value+`"`))
		}
		path := filepath.Join(in.TempDir(), name)
		demand(in.T, os.WriteFile(path, text, 0o600))
		return path
	}
	in.realmdConf, in.mangosdConf = edit("realmd.conf"), edit("mangosd.conf")
}

func (in *installation) run(args ...string) {
	in.Helper()
	if code, output := castellan(in.T, in.dataDir, append(args, "-c", in.mangosdConf)...); code != 0 {
		in.Fatal(args, output)
	}
}

func (in *installation) daemon(role app.Role) *realmtest.Process {
	file := map[app.Role]string{app.Logon: in.realmdConf, app.World: in.mangosdConf}[role]
	return realmtest.NewProcess(in.T, realmtest.Installed(in.dataDir, file)).Daemon(role)
}

// strangersData is what a web site or a fork has added, and what today's game data does not explain.
const strangersData = `
	CREATE TABLE shop_points (guid INT NOT NULL, points INT NOT NULL) ENGINE=MyISAM;
	INSERT INTO shop_points VALUES (7, 250);
	ALTER TABLE characters ADD vote_streak INT NOT NULL DEFAULT 0;
	UPDATE characters SET vote_streak = 12 WHERE guid = 7;
	INSERT INTO character_spell (guid, spell, active, disabled) VALUES (7, 64000, 1, 0);
	INSERT INTO character_queststatus (guid, quest, status, rewarded) VALUES (7, 64000, 1, 1);
	INSERT INTO character_reputation (guid, faction, standing, flags) VALUES (7, 6400, 5, 1);
	INSERT INTO character_skills (guid, skill, value, max) VALUES (7, 6400, 5, 5);
	INSERT INTO item_instance (guid, item_id, owner_guid, count, charges, enchantments) VALUES (500, 640000, 7, 1, '', '');
	INSERT INTO character_inventory (guid, bag, slot, item_guid, item_id) VALUES (7, 0, 50, 500, 640000);
`

func expectStrangersDataKept(realm *realmtest.Realm) {
	for _, rows := range []string{
		"shop_points WHERE points = 250", "characters WHERE vote_streak = 12", "character_spell WHERE spell = 64000",
		"character_queststatus WHERE quest = 64000 AND rewarded = 1", "character_reputation WHERE faction = 6400", "character_skills WHERE skill = 6400",
		"item_instance WHERE item_id = 640000", "character_inventory WHERE item_guid = 500 AND slot = 50",
	} {
		if found := realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM "+rows); found != 1 {
			realm.T.Errorf("%d rows of %s", found, rows)
		}
	}
}

// dumps returns the installation's databases as SQL.
func (in *installation) dumps() map[store.Kind]string {
	unpack := func(name string) string {
		file, err := os.Open(testenv.Shared(in, "vmangos", "played-realm", name))
		demand(in.T, err)
		defer file.Close()
		packed, err := gzip.NewReader(file)
		demand(in.T, err)
		text, err := io.ReadAll(packed)
		demand(in.T, err)
		return string(text)
	}
	logs, err := os.ReadFile(testenv.Shared(in, "vmangos", "schema", "logs.sql"))
	demand(in.T, err)
	return map[store.Kind]string{store.Realmd: unpack("realmd.sql.gz"), store.Characters: unpack("characters.sql.gz") + strangersData, store.Logs: string(logs)}
}

// importInto brings the dumps into the embedded engine.
func (in *installation) importInto() {
	in.configure(nil)
	storetest.LayFullWorld(in, store.SQLite, in.dataDir)
	for kind, text := range in.dumps() {
		path := filepath.Join(in.TempDir(), "dump.sql")
		demand(in.T, os.WriteFile(path, []byte(text), 0o600))
		in.run("db", "import", kind.String(), path)
	}
}

// adopt has MariaDB's own client load the dumps, so that the tables are as VMaNGOS left them.
func (in *installation) adopt() {
	info := map[store.Kind]string{store.World: storetest.FullWorld(in, store.MySQL)}
	for kind, text := range in.dumps() {
		info[kind] = storetest.Database(in, store.MySQL, kind).Info
		at := strings.Split(info[kind], ";")
		load := exec.Command(testenv.Program(in, "mariadb"), "--no-defaults", "--host="+at[0], "--port="+at[1], "--user="+at[2], "--password="+at[3], at[4])
		load.Stdin = strings.NewReader(text)
		if output, err := load.CombinedOutput(); err != nil {
			in.Fatalf("%v\n%s", err, output)
		}
	}
	in.configure(info)
	for _, role := range []app.Role{app.Logon, app.World} {
		daemon := in.daemon(role)
		if daemon.Launch(); daemon.Wait() == 0 || !strings.Contains(daemon.Log.String(), "castellan db migrate") {
			in.Fatalf("%s before the migration:\n%s", role, daemon.Log)
		}
	}
	in.run("db", "migrate")
}

// playOnSeparateDaemons runs each program on its own settings file.
func (in *installation) playOnSeparateDaemons() {
	realmd, mangosd := in.daemon(app.Logon), in.daemon(app.World)
	realmd.Start()
	mangosd.Start()
	session, err := client.Logon(in.Context(), realmd.Address(app.LogonPort), "bob", "bobpass", client.LogonOptions{})
	demand(in.T, err)
	bob, err := client.Connect(in.Context(), mangosd.Address(app.WorldPort), session, client.Options{})
	demand(in.T, err)
	defer bob.Close()
	demand(in.T, bob.Enter(in.Context(), 6))
	if listed := session.Realms[0]; listed.Name != "Test" || listed.Offline() || bob.Self().Uint32(field.PlayerCoinage) != 20_033 {
		in.Errorf("Bob has %d copper on %+v", bob.Self().Uint32(field.PlayerCoinage), listed)
	}
}

func TestTakingOverThePlayedRealm(t *testing.T) {
	if testenv.Race {
		t.Skip("the full world is too slow to load under the race detector")
	}
	storetest.Engines(t, func(t *testing.T, engine store.Engine) {
		in := &installation{T: t, dataDir: t.TempDir()}
		if engine == store.SQLite {
			in.importInto()
		} else {
			in.adopt()
		}
		// One process with both daemons writes its own port into the realm's row.
		const justAfterTheDump = 1798191700
		realm := realmtest.Start(t, realmtest.Installed(in.dataDir, in.realmdConf, in.mangosdConf), realmtest.At(time.Unix(justAfterTheDump, 0)))
		expectPlayedRealm(realm)
		realm.Stop()
		if engine == store.SQLite {
			in.run("world", "import", "--overlay", testenv.Shared(t, "gamedata", "world-2026-partial.sql.gz"))
		}
		realm.Restart()
		if saved := realmtest.Stored[int](realm, store.Characters, "SELECT COUNT(*) FROM characters WHERE logout_time >= ?", justAfterTheDump); saved != 8 {
			t.Errorf("%d characters were saved", saved)
		}
		expectPlayedRealm(realm)
		expectStrangersDataKept(realm)
		if realm.Stop(); engine == store.MySQL {
			in.playOnSeparateDaemons()
		}
	})
}
