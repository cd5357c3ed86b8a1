// Package realmtest starts whole servers for tests, and plays them through their real ports with a
// stepped clock and seeded dice. Only tests import it.
//
// If CASTELLAN_TEST_TRACES names a folder, each test's packets are recorded there.
package realmtest

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
	"github.com/castellan-server/castellan/core/testenv"
)

// The first administrator, and the password of every other account.
const (
	AdminName     = "ADMIN"
	AdminPassword = "ADMINPASS"
	Password      = "SESAME42"
)

// patience bounds each wait for the server. It is reached only when a test is failing.
const patience = 2 * time.Minute

// Realm is a running server.
type Realm struct {
	// Logon says what kind of client the next players use.
	Logon client.LogonOptions

	*app.App
	T     *testing.T
	Clock *clock.Manual
	// Output is what the server has printed, and Log what it has logged.
	Output, Log *Buffer

	setup    setup
	recorder *recorder
	players  []*Player
	keyboard io.Writer // the console's
}

type setup struct {
	engine    store.Engine
	fullWorld bool
	overrides []string
	files     []string
	stdin     io.Reader
	errors    bool
	untraced  bool
	dataDir   string
	start     time.Time
}

// Option changes how a realm is started.
type Option func(*setup)

// On keeps the databases in an engine other than SQLite.
func On(engine store.Engine) Option { return func(s *setup) { s.engine = engine } }

// FullWorld serves the shared game data in the place of the starter world. Loading it takes seconds,
// so let subtests share one realm. It skips under the race detector, where that takes minutes.
func FullWorld() Option { return func(s *setup) { s.fullWorld = true } }

// Set overrides settings, each given as KEY=VALUE.
func Set(settings ...string) Option {
	return func(s *setup) { s.overrides = append(s.overrides, settings...) }
}

// File has the server read a settings file.
func File(path string) Option { return func(s *setup) { s.files = append(s.files, path) } }

// Overrides returns the settings that the server was given, each as KEY=VALUE.
func (r *Realm) Overrides() []string { return r.setup.overrides }

// Installed runs the server on a data folder that the test has prepared, and on the databases that some
// settings files name.
func Installed(dataDir string, files ...string) Option {
	return func(s *setup) { s.dataDir, s.files = dataDir, files }
}

// At sets the clock's first time.
func At(start time.Time) Option { return func(s *setup) { s.start = start } }

// place returns the data folder and all overrides, having made the databases if they are not Installed.
func (s *setup) place(t *testing.T) (dataDir string, overrides []string) {
	t.Helper()
	if s.dataDir != "" {
		return s.dataDir, append(Loopback(), s.overrides...)
	}
	dataDir = t.TempDir()
	return dataDir, slices.Concat(Loopback(), Databases(t, s.engine, dataDir, s.fullWorld), s.overrides)
}

// Stdin gives the server a standard input.
func Stdin(r io.Reader) Option { return func(s *setup) { s.stdin = r } }

// ExpectErrors lets the server log errors. Otherwise one fails the test.
func ExpectErrors() Option { return func(s *setup) { s.errors = true } }

// Untraced records no packets, for a test that sends what the independent decoder rejects.
func Untraced() Option { return func(s *setup) { s.untraced = true } }

// Loopback returns the settings that put every port on loopback, at a number that the system chooses.
func Loopback() []string {
	settings := []string{"BindIP=127.0.0.1", "Admin.Password=" + AdminPassword}
	for _, setting := range conf.Describe() {
		if strings.HasSuffix(setting.Key, "Port") {
			settings = append(settings, setting.Key+"=0")
		}
	}
	return settings
}

// Databases makes empty databases, or one with the full world, and returns the settings that name them.
func Databases(t *testing.T, engine store.Engine, dataDir string, fullWorld bool) (settings []string) {
	t.Helper()
	for kind, key := range map[store.Kind]string{
		store.Realmd: "LoginDatabase", store.World: "WorldDatabase", store.Characters: "CharacterDatabase", store.Logs: "LogsDatabase",
	} {
		var db conf.Database
		switch {
		case kind == store.World && fullWorld:
			db = storetest.LayFullWorld(t, engine, dataDir)
			settings = append(settings, "DataDir="+testenv.Shared(t, "gamedata"))
		case kind == store.World:
			// Making its 171 tables in MariaDB for each test would only slow the tests of the others.
			layStarterWorld(t, dataDir)
		case engine == store.SQLite:
			storetest.Lay(t, dataDir, kind)
		default:
			db = storetest.Database(t, engine, kind)
		}
		settings = append(settings, key+".Info="+db.Info)
	}
	return settings
}

// Start runs a server until the test ends.
func Start(t *testing.T, options ...Option) *Realm {
	t.Helper()
	r := &Realm{
		T: t, setup: setup{start: time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)},
		Output: new(Buffer), Log: new(Buffer),
	}
	for _, option := range options {
		option(&r.setup)
	}
	if r.setup.fullWorld && testenv.Race {
		t.Skip("the full world is too slow to load under the race detector")
	}
	dataDir, overrides := r.setup.place(t)
	r.setup.overrides, r.Clock = overrides, clock.NewManual(r.setup.start)
	if r.recorder = newRecorder(t); r.setup.untraced {
		r.recorder.trace = nil
	}
	r.start(dataDir)
	t.Cleanup(func() {
		r.Stop()
		if !r.setup.errors && strings.Contains(r.Log.String(), "level=error") {
			t.Error("the server logged an error")
		}
		if t.Failed() {
			t.Logf("the server's log:\n%s", r.Log)
		}
	})
	return r
}

func (r *Realm) start(dataDir string) {
	r.T.Helper()
	settings, warnings, err := conf.Load(conf.Sources{Files: r.setup.files, Overrides: r.setup.overrides})
	r.Must(err)
	r.App, err = app.Start(r.Context(), app.Options{
		Role: app.Both, Settings: settings, Warnings: warnings, DataDir: dataDir, Clock: r.Clock, Seed: 1,
		Stdin: r.standardInput(), Stdout: r.Output, Stderr: r.Log,
	})
	r.Must(err)
}

// Stop shuts the server down as a signal would, with everyone still connected.
func (r *Realm) Stop() {
	r.T.Helper()
	if err := r.Close(); err != nil {
		r.T.Errorf("stopping the server: %v", err)
	}
	for _, p := range r.players {
		p.Drop()
	}
	r.players = nil
}

// Restart stops the server, and starts another on the same databases, with new ports and any further settings.
func (r *Realm) Restart(settings ...string) {
	r.T.Helper()
	r.Stop()
	r.setup.overrides = append(r.setup.overrides, settings...)
	r.start(r.DataDir)
}

// Context returns a context for one wait on the server.
func (r *Realm) Context() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	r.T.Cleanup(cancel)
	return ctx
}

// Must fails the test on an error.
func (r *Realm) Must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

// Try runs a command with the console's rights.
func (r *Realm) Try(line string) command.Reply {
	return r.Dispatcher.Dispatch(r.Context(), command.Request{Door: command.Console, Caller: command.Operator(), Line: line})
}

// Run is Try for a command that must succeed. It returns the text of the reply.
func (r *Realm) Run(line string) string {
	r.T.Helper()
	reply := r.Try(line)
	if reply.Failure != nil {
		r.T.Fatalf("%s: %s", line, reply.Text)
	}
	return reply.Text
}

// Exec writes to a database behind the server's back, as a web site would.
func (r *Realm) Exec(kind store.Kind, query string, args ...any) {
	r.T.Helper()
	_, err := r.Databases[kind].Exec(r.Context(), query, args...)
	r.Must(err)
}

// Stored returns the one value that a query gives.
func Stored[T any](r *Realm, kind store.Kind, query string, args ...any) T {
	r.T.Helper()
	value, err := store.Get[T](r.Context(), r.Databases[kind], query, args...)
	r.Must(err)
	return value
}

// Eventually waits for something that the server does in the background.
func (r *Realm) Eventually(what string, holds func() bool) {
	r.T.Helper()
	for ctx := r.Context(); !holds(); time.Sleep(time.Millisecond) {
		if ctx.Err() != nil {
			r.T.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Buffer is a bytes.Buffer that any goroutine may use.
type Buffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
	writes atomic.Int64
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.writes.Add(1)
	return b.buffer.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
