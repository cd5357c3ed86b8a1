package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/cli"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
)

// castellan runs the program to its end, and returns its exit status and all that it printed.
func castellan(t *testing.T, dataDir string, args ...string) (int, string) {
	var output realmtest.Buffer
	code := cli.Run(t.Context(), app.Both, cli.Process{Args: append(args, "--data", dataDir), Stdout: &output, Stderr: &output})
	return code, output.String()
}

var shownPassword = regexp.MustCompile(`Password: (\S+)`)

func TestFirstPasswordIsShownOnceAndKeptNowhere(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("Admin.Password="))
	shown := shownPassword.FindStringSubmatch(realm.Output.String())
	if shown == nil || !strings.Contains(realm.Output.String(), "set realmlist "+realm.Address(app.LogonPort)) {
		t.Fatalf("the greeting is:\n%s", realm.Output)
	}
	realm.SOAP().As(realmtest.AdminName, shown[1]).Run("server info")
	realm.Restart()
	realm.Stop()
	if strings.Count(realm.Output.String(), "Password:") != 1 {
		t.Errorf("the second start showed a password:\n%s", realm.Output)
	}
	realm.Must(filepath.WalkDir(realm.DataDir, func(path string, _ os.DirEntry, err error) error {
		if stored, _ := os.ReadFile(path); strings.Contains(string(stored), shown[1]) {
			t.Errorf("%s holds the password", path)
		}
		return err
	}))
}

func TestAdminCreateMakesOrResetsAnAdministrator(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("Root", account.Player)
	realm.Run("ban account Root -1 test")
	realm.Stop()
	code, output := castellan(t, realm.DataDir, "admin", "create", "root")
	shown := shownPassword.FindStringSubmatch(output)
	if code != 0 || shown == nil || !strings.Contains(output, "The account existed") {
		t.Fatal(code, output)
	}
	realm.Restart()
	realm.SOAP().As("root", shown[1]).Run("account create Bob " + realmtest.Password)
}

func TestFailuresExitNonZeroAndSayWhy(t *testing.T) {
	dir := t.TempDir()
	cut := filepath.Join(dir, "cut.sql")
	if err := os.WriteFile(cut, []byte("CREATE TABLE `creature_template` (`entry` int);\nINSERT INTO `creature_template` VALUES (1),(2"), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"world":                           "needs one of the commands",
		"world import " + cut:             "cut.sql:2",
		"db import mangos " + cut:         "not realmd, characters, logs or world",
		"nonsense":                        "unknown command",
		"serve -c missing.conf":           "missing.conf",
		"serve --set RealmID=many":        `RealmID: "many" is not a number`,
		"admin create much-too-long-name": "16",
	} {
		if code, output := castellan(t, dir, strings.Fields(args)...); code == 0 || !strings.Contains(output, want) {
			t.Errorf("%s: exit status %d, and:\n%s", args, code, output)
		}
	}
}
