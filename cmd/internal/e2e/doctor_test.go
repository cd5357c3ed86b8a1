package e2e

import (
	"os"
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
	code, report := castellan(t, dir, "doctor", "--set", "DataDir="+testenv.Shared(t, "gamedata"))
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
	if len(rows) != 3 || !strings.Contains(report, "command 36 is not handled: 19 of the rows") {
		t.Error(report)
	}
	// A dummy counts as a gap even where VMaNGOS does nothing with it.
	if !strings.Contains(report, "8647 Expose Armor Rank 1 lacks a script for effect 2") {
		t.Error(report)
	}
}

func TestDoctorChangesNothingAndNamesFaults(t *testing.T) {
	dir := t.TempDir()
	code, report := castellan(t, dir, "doctor")
	if made, _ := os.ReadDir(dir); code != 0 || len(made) > 0 || !strings.Contains(report, "DataDir is not set") {
		t.Errorf("in an empty folder it made %v, and ended with %d:\n%s", made, code, report)
	}
	realm := realmtest.Start(t)
	if code, report := castellan(t, realm.DataDir, "doctor"); code != 0 || strings.Count(report, "is up to date") != 4 {
		t.Errorf("beside a running server it ends with %d:\n%s", code, report)
	}
	if code, report := castellan(t, realm.DataDir, "doctor", "--set", "DataDir="+dir); code == 0 || !strings.Contains(report, "fault: DataDir has no DBC files") {
		t.Errorf("with a wrong DataDir it ends with %d:\n%s", code, report)
	}
	realm.Must(os.WriteFile(store.Characters.File(dir), []byte(strings.Repeat("not a database ", 100)), 0o600))
	if code, report := castellan(t, dir, "doctor"); code == 0 || !strings.Contains(report, "fault:") {
		t.Errorf("with a damaged database it ends with %d:\n%s", code, report)
	}
}
