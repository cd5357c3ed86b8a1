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

var rewriteDocs = flag.Bool("rewrite-docs", false, "write the generated pages and sample settings anew")

func TestGeneratedDocsAreCurrent(t *testing.T) {
	realm := realmtest.Start(t)
	for page, want := range map[string]string{
		"docs/commands.md": realm.Dispatcher.Registry().Reference(), "docs/settings.md": conf.Reference(),
		"scripts/deploy/mangosd.conf.dist": conf.Sample(), "scripts/deploy/realmd.conf.dist": conf.LogonSample(),
	} {
		path := filepath.Join("..", "..", "..", page)
		if *rewriteDocs {
			realm.Must(os.WriteFile(path, []byte(want), 0o644))
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is out of date. Run: go test ./cmd/internal/e2e -run GeneratedDocs -rewrite-docs", page)
		}
	}
}
