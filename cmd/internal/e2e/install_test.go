package e2e

import (
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/testenv"
)

const module = "github.com/castellan-server/castellan"

func checkout(t *testing.T, path ...string) string {
	root, err := filepath.Abs(filepath.Join("..", "..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(root, filepath.Join(path...))
}

// outside runs a program in a folder, with further variables, and returns what it has printed.
func outside(t *testing.T, dir string, variables []string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	var complaints strings.Builder
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), variables...), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, output, &complaints)
	}
	return strings.TrimSpace(string(output))
}

// enterAsAdministrator takes a new character of the first account into the world.
func enterAsAdministrator(t *testing.T, logon string) {
	t.Helper()
	session, err := client.Logon(t.Context(), logon, realmtest.AdminName, realmtest.AdminPassword, client.LogonOptions{})
	if err != nil {
		t.Fatal(err)
	}
	c, err := client.Connect(t.Context(), session.Realms[0].Address, session, client.Options{Inbox: 256})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	made, err := c.Create(t.Context(), packet.CharCreate{Name: "First", Race: uint8(content.Human), Class: uint8(content.Warrior)})
	if err == nil {
		err = c.Enter(t.Context(), made.GUID)
	}
	if err != nil || realmtest.Nearest(c, realmtest.IsMailbox) == 0 {
		t.Fatalf("the character does not see the world: %v", err)
	}
}

// freePort returns a port of loopback that was free just now.
func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}

// expectInstalled starts a program in an empty folder, and plays on it.
func expectInstalled(t *testing.T, version string, args ...string) {
	for _, setting := range realmtest.Loopback() {
		args = append(args, "--set", setting)
	}
	server := realmtest.StartInstalled(t, t.TempDir(), nil, args...)
	expectInOrder(t, server.Output.String(), "Castellan "+version)
	enterAsAdministrator(t, server.Address(app.LogonPort))
	expectInOrder(t, outside(t, filepath.Dir(server.DataDir), nil, args[0], "exec", "reload", "config"), "Nothing has changed")
	if server.Signal(os.Interrupt); server.Wait() != 0 || strings.Contains(server.Log.String(), "level=warning") {
		t.Error("it did not run cleanly")
	}
}

func TestInstalledFromTheReleaseArchive(t *testing.T) {
	const version = "v0.0.1-test"
	name, dir := "castellan-"+version+"-"+runtime.GOOS+"-"+runtime.GOARCH, t.TempDir()
	if testenv.Program(t, "tar"); testenv.Race {
		t.Skip("a release is built without the race detector")
	}
	outside(t, dir, nil, checkout(t, "scripts", "release.sh"), "-o", ".", version, runtime.GOOS+"/"+runtime.GOARCH)
	archive, _ := os.ReadFile(filepath.Join(dir, name+".tar.gz"))
	sums, _ := os.ReadFile(filepath.Join(dir, "SHA256SUMS"))
	expectValue(t, "SHA256SUMS", string(sums), fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), name))
	outside(t, dir, nil, "tar", "-xzf", name+".tar.gz")
	for _, role := range []app.Role{app.Both, app.Logon, app.World} {
		program := filepath.Join(dir, name, role.String())
		expectInOrder(t, outside(t, dir, nil, program, "--version"), version)
		if file, err := elf.Open(program); err == nil {
			if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
				t.Errorf("%s is not static", role)
			}
			file.Close()
		}
	}

	// As the systemd unit starts it, with its folders moved here.
	unit, _ := os.ReadFile(filepath.Join(dir, name, "scripts", "deploy", "castellan.service"))
	_, start, _ := strings.Cut(string(unit), "\nExecStart=")
	start, _, _ = strings.Cut(start, "\n")
	moved := strings.NewReplacer("/usr/local/bin", name, "/var/lib/castellan", "data", "/etc/castellan/mangosd.conf", name+"/scripts/deploy/mangosd.conf.dist")
	args := strings.Fields(moved.Replace(start))
	for i, arg := range args {
		if strings.HasPrefix(arg, name) {
			args[i] = filepath.Join(dir, arg)
		}
	}
	expectInstalled(t, version, args...)
}

// It installs the checkout's last commit. Git is kept to files, and gets that one in the place of the module's address.
func TestInstalledByGoInstall(t *testing.T) {
	if os.Getenv("CASTELLAN_TEST_INSTALL") == "" {
		t.Skip("set CASTELLAN_TEST_INSTALL to run this test, which compiles the whole program again")
	}
	dir, commit := t.TempDir(), outside(t, checkout(t), nil, "git", "rev-parse", "HEAD")
	outside(t, dir, nil, "git", "init", "-q", "--bare", "-b", "main", "origin")
	tree := outside(t, checkout(t), nil, "git", "rev-parse", commit+"^{tree}")
	// A commit without parents, since the checkout may be shallow. With a fixed date it is the same in each run.
	lone := []string{"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + outside(t, checkout(t), nil, "git", "rev-parse", "--path-format=absolute", "--git-path", "objects")}
	for _, who := range []string{"AUTHOR", "COMMITTER"} {
		lone = append(lone, "GIT_"+who+"_NAME=test", "GIT_"+who+"_EMAIL=test@example.org", "GIT_"+who+"_DATE=2026-01-01T00:00:00Z")
	}
	origin := filepath.Join(dir, "origin")
	commit = outside(t, origin, lone, "git", "commit-tree", "-m", "test", tree)
	outside(t, origin, lone, "git", "update-ref", "refs/heads/main", commit)
	outside(t, origin, lone, "git", "repack", "-qa")

	outside(t, dir, []string{
		"GOBIN=" + dir, "GOPRIVATE=" + module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + origin + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "go", "install", module+"/cmd/castellan@"+commit)
	expectInstalled(t, "v0.0.0-20260101000000-"+commit[:12], filepath.Join(dir, "castellan"))
}
