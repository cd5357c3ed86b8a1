package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/cli"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
)

// expectExec runs `castellan exec`, and demands a status and a part of what it prints.
func expectExec(t *testing.T, bearer string, status int, part string, args ...string) {
	t.Helper()
	var output strings.Builder
	got := cli.Run(t.Context(), app.Both, cli.Process{
		Args: append([]string{"exec"}, args...), Environment: []string{"CASTELLAN_TOKEN=" + bearer}, Stdout: &output, Stderr: &output,
	})
	if got != status || !strings.Contains(output.String(), part) {
		t.Errorf("exec %q: got %d %q, want %d with %q", args, got, output.String(), status, part)
	}
}

func TestExec(t *testing.T) {
	t.Parallel()
	realm := realmtest.Start(t)
	admin, data, elsewhere := realm.REST(), "--data="+realm.DataDir, "--data="+t.TempDir()
	passFile := filepath.Join(realm.DataDir, token.OperatorFile)
	if runtime.GOOS != "windows" {
		admintest.Equal(t, "mode", admintest.Must(os.Stat(passFile)).Mode().Perm(), 0o600)
	}
	expectExec(t, "", 0, "Nothing was changed", data, "--dry-run", "account create alice wonderland")
	expectExec(t, "", 0, "Account created: alice\n", data, "account create alice wonderland")
	admin.Get("/api/v1/audit?command=account+create").Has("entries.0.account", "CONSOLE").Has("entries.0.interface", "rest")
	expectExec(t, "", 1, "already exist", data, "account", "create", "alice", "wonderland")
	expectExec(t, "", 1, "one argument", data, "announce", "two words")
	expectExec(t, "", 0, `"uptime_seconds":0`, data, "server info", "--json")
	expectExec(t, "", 1, `"code":"unknown_command"`, data, "--json", "frobnicate")

	_, key := makeKey(admin, "server info")
	expectExec(t, key, 0, "Players online", elsewhere, "--url", admin.URL+"/", "server info")
	expectExec(t, key, 1, "scopes", data, "saveall")
	expectExec(t, key, 1, "not as Castellan's REST port", "--url", "http://"+realm.Address(app.SOAPPort), "server info")
	expectExec(t, "", 1, "needs a token", data, "--url", "http://"+realm.Address(app.SOAPPort), "server info")
	expectExec(t, "", 1, "no server with REST is running", elsewhere, "server info")

	old := admintest.Must(token.ReadOperatorPass(realm.DataDir)).Token
	certificate := filepath.Join(t.TempDir(), "rest.pem")
	admintest.WriteCertificate(t, certificate)
	realm.Restart("Rest.TLS.Cert=" + certificate)
	admintest.Equal(t, "scheme", strings.HasPrefix(admintest.Must(token.ReadOperatorPass(realm.DataDir)).URL, "https://"), true)
	expectExec(t, "", 0, "Players online", data, "server info")
	expectExec(t, old, 1, "not one that this server made", data, "server info")
	realm.Stop()
	expectExec(t, "", 1, "no server with REST is running", data, "server info")
}
