package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/conf"
)

var rewriteDocs = flag.Bool("rewrite-docs", false, "write the generated pages in docs/ anew")

func TestGeneratedDocsAreCurrent(t *testing.T) {
	realm := realmtest.Start(t)
	for page, want := range map[string]string{"commands.md": realm.Dispatcher.Registry().Reference(), "settings.md": conf.Reference()} {
		path := filepath.Join("..", "..", "..", "docs", page)
		if *rewriteDocs {
			realm.Must(os.WriteFile(path, []byte(want), 0o644))
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("docs/%s is out of date. Run: go test ./cmd/internal/e2e -run GeneratedDocs -rewrite-docs", page)
		}
	}
}
