package realmtest

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// programs builds each program once for all tests of a process.
var programs = map[app.Role]func() (string, error){
	app.Both:  sync.OnceValues(func() (string, error) { return build(app.Both) }),
	app.Logon: sync.OnceValues(func() (string, error) { return build(app.Logon) }),
	app.World: sync.OnceValues(func() (string, error) { return build(app.World) }),
}

// build never uses the race detector. The file is kept under a name for the tests' folder, so that a
// later run need not link it again.
func build(role app.Role) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	path := filepath.Join(cache, "castellan-test", fmt.Sprintf("%s-%.8x.exe", role, sha256.Sum256([]byte(here))))
	output, err := exec.Command("go", "build", "-race=false", "-buildvcs=false", "-o", path, "github.com/castellan-server/castellan/cmd/"+role.String()).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", role, err, output)
	}
	return path, nil
}

// portLine is a line of the server's greeting.
var portLine = regexp.MustCompile(`(?m)^  (\w+) +(\S+:\d+)$`)

// Process is the program castellan in a process of its own, on the system's clock, for tests of
// signals, crashes and exit statuses. It can be started again and again on the same databases.
type Process struct {
	T       *testing.T
	DataDir string
	// Output is what the latest run has printed, and Log what it has logged.
	Output, Log *Buffer

	role     app.Role
	stdin    io.Reader
	files    []string
	settings []string
	command  *exec.Cmd
	exited   chan struct{}
}

// NewProcess makes the databases of a server that is yet to be started. Unless the option Stdin is
// given, its standard input is the null device. It is killed when the test ends.
func NewProcess(t *testing.T, options ...Option) *Process {
	t.Helper()
	var s setup
	for _, option := range options {
		option(&s)
	}
	p := &Process{T: t, role: app.Both, stdin: s.stdin, files: s.files}
	p.DataDir, p.settings = s.place(t)
	p.killAtEnd()
	return p
}

// Daemon returns realmd or mangosd on the same databases and data folder, yet to be started.
func (p *Process) Daemon(role app.Role) *Process {
	daemon := &Process{T: p.T, DataDir: p.DataDir, role: role, files: p.files, settings: slices.Clip(p.settings)}
	daemon.killAtEnd()
	return daemon
}

func (p *Process) killAtEnd() {
	t := p.T
	t.Cleanup(func() {
		if p.command == nil {
			return
		}
		if p.Kill(); t.Failed() {
			t.Logf("the log of the server's last run:\n%s", p.Log)
		}
	})
}

// Launch starts the program, with any further settings for this run, and does not wait.
func (p *Process) Launch(settings ...string) {
	p.T.Helper()
	program, err := programs[p.role]()
	p.must(err)
	command := exec.Command(program, "--data", p.DataDir)
	for _, file := range p.files {
		command.Args = append(command.Args, "-c", file)
	}
	for _, setting := range append(p.settings, settings...) {
		command.Args = append(command.Args, "--set", setting)
	}
	command.Env = []string{} // so that no CASTELLAN_ variable of the developer's applies
	p.launch(command)
}

func (p *Process) launch(command *exec.Cmd) {
	p.T.Helper()
	exited := make(chan struct{})
	p.Output, p.Log = new(Buffer), new(Buffer)
	command.Stdin, command.Stdout, command.Stderr = p.stdin, p.Output, p.Log
	p.must(command.Start())
	p.command, p.exited = command, exited
	go func() {
		_ = command.Wait() // Wait reports the status
		close(exited)
	}()
}

// Start is Launch for a server that must get ready. It returns once every port serves.
func (p *Process) Start(settings ...string) {
	p.T.Helper()
	p.Launch(settings...)
	p.await(p.Output, "is ready")
}

// AwaitLog waits until the running server has logged some text.
func (p *Process) AwaitLog(text string) {
	p.T.Helper()
	p.await(p.Log, text)
}

func (p *Process) await(stream *Buffer, text string) {
	p.T.Helper()
	for timeout := time.After(patience); !strings.Contains(stream.String(), text); {
		select {
		case <-p.exited:
			p.T.Fatalf("the server ended with %s before it wrote %q", p.command.ProcessState, text)
		case <-timeout:
			p.T.Fatalf("the server did not write %q", text)
		case <-time.After(time.Millisecond):
		}
	}
}

// Address returns where the latest run serves a port, such as app.LogonPort.
func (p *Process) Address(name string) string {
	for _, match := range portLine.FindAllStringSubmatch(p.Output.String(), -1) {
		if match[1] == name {
			return match[2]
		}
	}
	return ""
}

// SOAP returns a site that calls the latest run as the administrator.
func (p *Process) SOAP() SOAP {
	return SOAP{t: p.T, address: p.Address(app.SOAPPort), name: AdminName, password: AdminPassword}
}

// RA logs in to the latest run as the administrator.
func (p *Process) RA() *RA {
	p.T.Helper()
	session, err := dialRA(p.T, p.Address(app.RAPort), AdminName, AdminPassword)
	p.must(err)
	return session
}

// Database opens one of the server's databases until the test ends.
func (p *Process) Database(kind store.Kind) *store.DB {
	p.T.Helper()
	settings, _, err := conf.Load(conf.Sources{Files: p.files, Overrides: p.settings})
	p.must(err)
	return storetest.Connect(p.T, kind, app.StoreOptions(settings, p.DataDir, kind, nil))
}

// ID returns the latest run's process id.
func (p *Process) ID() int { return p.command.Process.Pid }

// Signal sends the process a signal.
func (p *Process) Signal(signal os.Signal) {
	p.T.Helper()
	p.must(p.command.Process.Signal(signal))
}

// Kill ends the process as kill -9 does, and waits until it is gone. Any goroutine may call it.
func (p *Process) Kill() {
	_ = p.command.Process.Kill() // it fails only if the process has ended already
	<-p.exited
}

// Wait waits for the process to end, and returns its exit status.
func (p *Process) Wait() int {
	p.T.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.T.Fatal("the server did not end")
	}
	return p.command.ProcessState.ExitCode()
}

func (p *Process) must(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatal(err)
	}
}
