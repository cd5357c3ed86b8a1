package e2e

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

var coverageLine = regexp.MustCompile(`(?m)^  (\w+): (\d+) of (\d+) handled`)

var rowsLine = regexp.MustCompile(`(?m)^  (Script rows|AI events|Condition rows): (\d+) of (\d+) handled`)

func TestDoctorFindsNearlyAllSpellsAndScriptsHandled(t *testing.T) {
	if testenv.Race {
		t.Skip("the full world is too slow to load under the race detector")
	}
	dir := t.TempDir()
	storetest.LayFullWorld(t, store.SQLite, dir)
	code, report := examine(t, dir, "DataDir="+testenv.Shared(t, "gamedata"))
	lines := coverageLine.FindAllStringSubmatch(report, -1)
	if code != 0 || len(lines) != 11 { // the classes, the trades and the whole
		t.Fatal(code, report)
	}
	for _, line := range lines {
		handled, _ := strconv.ParseFloat(line[2], 64)
		all, _ := strconv.ParseFloat(line[3], 64)
		if share := handled / all; all < 250 || share < 0.95 || line[1] == "Overall" && share < 0.97 {
			t.Error(line[0])
		}
	}
	rows := rowsLine.FindAllStringSubmatch(report, -1)
	for _, line := range rows {
		handled, _ := strconv.ParseFloat(line[2], 64)
		all, _ := strconv.ParseFloat(line[3], 64)
		if all < 1800 || handled/all < 0.98 {
			t.Error(line[0])
		}
	}
	if len(rows) != 3 || !strings.Contains(report, "command 54 is not handled: 7 of the rows") {
		t.Error(report)
	}
	// A dummy counts as a gap even where VMaNGOS does nothing with it.
	if !strings.Contains(report, "8647 Expose Armor Rank 1 lacks a script for effect 2") {
		t.Error(report)
	}
}

func TestDoctorChangesNothingAndNamesFaults(t *testing.T) {
	t.Parallel() // it waits for locks
	dir := t.TempDir()
	code, report := examine(t, dir)
	if made, _ := os.ReadDir(dir); code != 0 || len(made) > 0 || !strings.Contains(report, "DataDir is not set") {
		t.Errorf("in an empty folder it made %v, and ended with %d:\n%s", made, code, report)
	}
	realm := realmtest.Start(t)
	if code, report := examine(t, realm.DataDir); code != 0 || strings.Count(report, "is up to date") != 4 {
		t.Errorf("beside a running server it ends with %d:\n%s", code, report)
	}
	if code, report := examine(t, realm.DataDir, "DataDir="+dir); code == 0 || !strings.Contains(report, "fault: DataDir has no DBC files") {
		t.Errorf("with a wrong DataDir it ends with %d:\n%s", code, report)
	}
	realm.Must(os.WriteFile(store.Characters.File(dir), []byte(strings.Repeat("not a database ", 100)), 0o600))
	if code, report := examine(t, dir); code == 0 || !strings.Contains(report, "fault:") {
		t.Errorf("with a damaged database it ends with %d:\n%s", code, report)
	}
}

func TestDoctorGivesEachProblemItsFix(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	realm := realmtest.Start(t)
	realm.Run("account create ann " + realmtest.Password)
	realm.Exec(store.Realmd, "ALTER TABLE account DROP COLUMN mutetime")
	realm.Stop()
	file := func(name string) string { return filepath.Join(realm.DataDir, name) }
	realm.Must(errors.Join(os.Chmod(realm.DataDir, 0o755), os.Remove(file("audit/realm-1.key")), os.WriteFile(file("token.key"), []byte("?"), 0o600),
		os.WriteFile(file("restore-unfinished"), []byte("monday.zip"), 0o600)))

	code, report := examine(t, realm.DataDir, "Motdd=x", "LogsDir="+file("token.key"), "SOAP.Port="+port, "Rest.TLS.Cert="+file("none.pem"))
	expectInOrder(t, report, "did you mean Motd?", "fault: LogsDir", "others can look into", "fault: a restore was cut off", "fix: run `castellan db restore --force monday.zip`",
		"none.pem", "SOAP port "+port, "change SOAP.Port", "no column mutetime", "set Realm.Address", "token.key is damaged", "fix: restore it", "realm-1.key is missing")
	if problems := strings.Count(report, "  warning: ") + strings.Count(report, "  fault: "); code == 0 || problems != strings.Count(report, "  fix: ") {
		t.Errorf("it ends with %d, or a problem has no fix:\n%s", code, report)
	}
	_, report = examine(t, realm.DataDir, "RealmID=one", "Realm.Address=example.org:8085")
	expectInOrder(t, report, `RealmID: "one" is not a number`, "fix:", "the port is WorldServerPort", "fix:")
}

// examine runs doctor with some settings, and with every port on loopback.
func examine(t *testing.T, dataDir string, settings ...string) (int, string) {
	args := []string{"doctor"}
	for _, setting := range append(realmtest.Loopback(), settings...) {
		args = append(args, "--set", setting)
	}
	return castellan(t, dataDir, args...)
}
