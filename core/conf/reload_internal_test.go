package conf

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// A part that reads a live setting from the value that it was started with would miss every reload.
func TestLiveSettingsAreReadThroughCurrent(t *testing.T) {
	var live []string
	for _, f := range Default().fields() {
		if f.live {
			live = append(live, f.goName)
		}
	}
	stale := regexp.MustCompile(`\w\.\w+\.[sS]ettings\.(` + strings.Join(live, "|") + `)\b|\b\w\.[sS]ettings\.(` + strings.Join(live, "|") + `)\b`)
	module := os.DirFS("../..")
	for _, root := range []string{"core", "admin"} {
		err := fs.WalkDir(module, root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			code, err := fs.ReadFile(module, path)
			for line := range strings.Lines(string(code)) {
				if strings.Contains(line, "ettings.") && stale.MatchString(line) {
					t.Errorf("%s: read %s through Current(), or tag it reload:\"restart\"", path, stale.FindString(line))
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
