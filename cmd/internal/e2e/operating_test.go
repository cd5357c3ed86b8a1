package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// settingsFile returns an option that has a realm read a file, and a function that saves that file anew.
func settingsFile(t *testing.T, first string) (realmtest.Option, func(text string)) {
	path := filepath.Join(t.TempDir(), "mangosd.conf")
	save := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Error(err)
		}
	}
	save(first)
	return realmtest.File(path), save
}

func TestReloadConfigAppliesWhatItCan(t *testing.T) {
	file, save := settingsFile(t, "Motd = First\n")
	realm := realmtest.Start(t, file)
	ann := realm.Player("Ann")
	realm.Account("Mod", account.GameMaster)
	moderator := realm.SOAP().As("Mod", realmtest.Password)
	moderator.Run("server info")
	realm.Run("server set motd By hand")
	answers(realm, "reload config", "Nothing has changed", "server motd", "By hand")

	const second = "Motd = Second\nStartPlayerMoney = 77\nRate.XP.Kill = 2.5\nMailDeliveryDelay = 60\nPlayerLimit = 9\nSOAP.MinLevel = 6\nLogLevel.File = 4\n" +
		"GMTickets.Enable = false\nmmap.enabled = 0\nWowPatch = 3\nRest.TLS.Key = secret\nRate.XP.Kil = 1\n"
	save(second)
	reply := realm.SOAP().Run("reload config")
	expectInOrder(t, reply, `Motd is now "Second", and was "First"`, `MailDeliveryDelay is now "60", and was "3600"`,
		"only after a restart: WowPatch, Rest.TLS.Key.", "mangosd.conf:12: Rate.XP.Kil is not a setting")
	answers(realm, "server motd", "Second", "server plimit", "amount 9", "server log level", "File log level: 4", "reload config", "restart: WowPatch")
	realm.Player("Bob").ExpectOwns(77, linenID, 0)
	ann.Stage(func(tx *world.Tx, _ *world.Player) {
		expectValue(t, "the rate and the patch in the map", fmt.Sprint(tx.Settings().RateKillXP, tx.Settings().WowPatch), "2.5 10")
	})
	if strings.Contains(reply, "secret") || !moderator.Try("server info").Failed || realm.Terrain.Pathfinding() || !realm.Tickets.Toggle() {
		t.Errorf("a value was shown, or the gate, the paths or the tickets did not follow:\n%s", reply)
	}

	save("Motd = Third\nRate.XP.Kill = fast\n")
	fails(realm, "reload config", command.Failed, `mangosd.conf:2: Rate.XP.Kill: "fast" is not a number`)
	answers(realm, "server motd", "Second")

	// For the race detector: reloads, while a player has the map and the chat read settings.
	var reloads sync.WaitGroup
	reloads.Go(func() {
		for i := range 10 {
			save(fmt.Sprint("ListenRange.Say = ", 10+i))
			realm.Try("reload config")
		}
	})
	for range 8 {
		ann.Type("hello")
		ann.Do(&packet.SendTextEmote{})
	}
	reloads.Wait()
	expectValue(t, "money, whose line is gone", realm.Settings.Current().StartPlayerMoney, 0)
}

func TestLogsAsJSONWithRotation(t *testing.T) {
	const limit, keep = 1 << 10, 2
	file, save := settingsFile(t, "")
	realm := realmtest.Start(t, file, realmtest.Set("Log.Format=JSON", "Log.Rotate.Megabytes=0.0009765625", "Log.Rotate.Keep=2"))
	for i := range 50 {
		save(fmt.Sprintf("Motd = %d\n\"Odd\tkey = 1", i))
		realm.Run("reload config")
	}
	realm.Stop()
	var kept string
	files, _ := filepath.Glob(filepath.Join(realm.DataDir, "logs", "castellan.log*"))
	for _, name := range files { // the newest first
		text, err := os.ReadFile(name)
		if kept = string(text) + kept; err != nil || len(text) > limit {
			t.Errorf("%s has %d bytes: %v", name, len(text), err)
		}
	}
	if all := realm.Log.String(); len(files) != keep+1 || len(all) <= len(kept) || !strings.HasSuffix(all, kept) {
		t.Errorf("%v do not hold the end of the log, but:\n%s", files, kept)
	}
	for line := range strings.Lines(realm.Log.String()) {
		var entry struct{ Time, Level, Msg string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Time == "" || entry.Level == "" || entry.Msg == "" {
			t.Errorf("%v: %s", err, line)
		}
	}
}

func TestDataFolderIsPrivateAndHasOneDaemonOfEachKind(t *testing.T) {
	both := realmtest.NewProcess(t)
	if err := os.Chmod(both.DataDir, 0o755); err != nil {
		t.Fatal(err)
	}
	logon, second := both.Daemon(app.Logon), both.Daemon(app.Logon)
	logon.Start()
	if info, err := os.Stat(both.DataDir); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the folder has the mode %v: %v", info.Mode(), err)
	}
	second.Launch()
	both.Launch()
	expectExit(second, 1, "another server is running the logon service", both.DataDir, "--data")
	expectExit(both, 1, "another server is running the logon service")
	both.Daemon(app.World).Start()
	logon.Kill()
	second.Start()
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Exec(store.Characters, `INSERT INTO `+store.VersionTable+` (version_id, is_applied) VALUES (9999, 1)`)
	realm.Stop()
	for _, args := range [][]string{{"serve"}, {"db", "migrate"}, {"doctor"}} {
		tool(realm, 1, args, "characters database", "is newer than this program", "run the newer Castellan")
	}
}
