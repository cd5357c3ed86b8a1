// Package admintest runs the admin plane without a game or a transport, on fresh databases and a
// manual clock. Only tests import it.
package admintest

import (
	"context"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/sirupsen/logrus"
	logtest "github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// Password is that of every account that Plane.Account makes.
const Password = "hunter2pass"

// Plane is realm 1's admin plane. Start makes Audit, Registry and Dispatcher anew.
type Plane struct {
	Dir       string
	Databases map[store.Kind]*store.DB
	Settings  conf.Admin
	Clock     *clock.Manual
	Bus       *event.Bus
	Log       *logrus.Logger
	Logged    *logtest.Hook
	Accounts  *account.Accounts
	Game      Game

	Audit      *audit.Trail
	Registry   *command.Registry
	Dispatcher *command.Dispatcher

	tb      testing.TB
	declare func(*Plane)
}

// Game is a realm's characters, by their names in lower case. Of its creatures and objects, only those
// with the GUID 1 exist.
type Game map[string]command.Character

// FindCharacter implements command.Game.
func (g Game) FindCharacter(_ context.Context, name string) (command.Character, bool, error) {
	c, found := g[strings.ToLower(name)]
	return c, found, nil
}

// CheckTarget implements command.Game.
func (Game) CheckTarget(_ context.Context, t command.Target) error {
	if t.Kind != command.TargetPosition && t.GUID != 1 {
		return command.Fail(command.NotFound, "There is no %s.", t)
	}
	return nil
}

// New starts a plane on the realmd and logs databases and any more. declare fills its Registry.
func New(tb testing.TB, engine store.Engine, declare func(*Plane), more ...store.Kind) *Plane {
	tb.Helper()
	databases := map[store.Kind]*store.DB{}
	for _, kind := range append(more, store.Realmd, store.Logs) {
		databases[kind] = storetest.Open(tb, engine, kind)
	}
	return On(tb, tb.TempDir(), databases, declare)
}

// On is New for a data folder and databases that the test already has.
func On(tb testing.TB, dir string, databases map[store.Kind]*store.DB, declare func(*Plane)) *Plane {
	tb.Helper()
	p := &Plane{
		Dir: dir, Databases: databases, Settings: conf.Default().Admin, Bus: new(event.Bus), Game: Game{},
		Clock: clock.NewManual(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)), tb: tb, declare: declare,
	}
	p.Log, p.Logged = logtest.NewNullLogger()
	var err error
	p.Accounts, err = account.New(tb.Context(), account.Config{DB: databases[store.Realmd], RealmID: 1, Clock: p.Clock, Bus: p.Bus, Log: p.Log})
	p.check(err)
	p.Start()
	tb.Cleanup(func() { _ = p.Audit.Close() }) // a test may have broken its storage on purpose
	return p
}

// Start starts the plane with its present Settings, stopping it first if it is running.
func (p *Plane) Start() {
	p.tb.Helper()
	if p.Audit != nil {
		p.check(p.Audit.Close())
	}
	var err error
	p.Audit, err = audit.Open(p.tb.Context(), audit.Config{
		DB: p.Databases[store.Logs], Dir: p.Dir, RealmID: 1, Retention: p.Settings.AuditRetention, Clock: p.Clock, Log: p.Log,
	})
	p.check(err)
	p.Registry = new(command.Registry)
	p.Dispatcher, err = command.NewDispatcher(p.tb.Context(), command.Config{
		Registry: p.Registry, Accounts: p.Accounts, Audit: p.Audit, Databases: p.Databases, Game: p.Game,
		Settings: p.Settings, Clock: p.Clock, Bus: p.Bus, Log: p.Log,
	})
	p.check(err)
	p.declare(p)
}

func (p *Plane) check(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

// Account makes an account with Password, and a character of the same name.
func (p *Plane) Account(name string, level account.Level) command.Caller {
	p.tb.Helper()
	made, err := p.Accounts.Create(p.tb.Context(), account.Draft{Name: account.Name(name), Password: Password})
	p.check(err)
	p.check(p.Accounts.SetLevel(p.tb.Context(), made, level))
	p.Game[strings.ToLower(name)] = command.Character{GUID: uint32(made.ID), Name: name, Account: made.ID}
	return command.Caller{ID: made.ID, Name: made.Name}
}

// SQL runs a statement behind the server's back.
func (p *Plane) SQL(kind store.Kind, statement string, args ...any) {
	p.tb.Helper()
	_, err := p.Databases[kind].Exec(p.tb.Context(), statement, args...)
	p.check(err)
}

// Login logs in from loopback.
func (p *Plane) Login(door command.Door, name, password string) (command.Caller, *command.Failure) {
	return p.Dispatcher.Login(p.tb.Context(), door, account.Attempt{Name: account.Name(name), Password: password, From: loopback()})
}

func loopback() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }

// Console runs a line at the console.
func (p *Plane) Console(line string) Reply { return p.Run(command.Console, command.Operator(), line) }

// Run runs a line.
func (p *Plane) Run(door command.Door, caller command.Caller, line string) Reply {
	return p.Do(command.Request{Door: door, Caller: caller, Line: line})
}

// Do dispatches a request from loopback.
func (p *Plane) Do(request command.Request) Reply {
	request.Address = loopback()
	return Reply{p.Dispatcher.Dispatch(p.tb.Context(), request), p, request.Line + request.Path}
}

// Entries returns the newest audit entries that match.
func (p *Plane) Entries(f audit.Filter) []audit.Entry {
	p.tb.Helper()
	page, err := p.Audit.List(p.tb.Context(), f)
	p.check(err)
	return page.Entries
}

// Reply is a reply that a test can make demands of.
type Reply struct {
	command.Reply
	plane *Plane
	asked string
}

// OK demands success, with each of the parts in its text.
func (r Reply) OK(parts ...string) Reply {
	r.plane.tb.Helper()
	return r.Fails("", parts...)
}

// Fails demands a kind of failure, with each of the parts in its text.
func (r Reply) Fails(kind command.Kind, parts ...string) Reply {
	r.plane.tb.Helper()
	var got command.Kind
	if r.Failure != nil {
		got = r.Failure.Kind
	}
	if got != kind {
		r.plane.tb.Errorf("%.200s: got the failure %q, want %q: %s", r.asked, got, kind, r.Text)
	}
	for _, part := range parts {
		if !strings.Contains(r.Text, part) {
			r.plane.tb.Errorf("%.200s: the reply lacks %q: %s", r.asked, part, r.Text)
		}
	}
	return r
}

// Entry returns the reply's audit entry.
func (r Reply) Entry() audit.Entry {
	r.plane.tb.Helper()
	entries := r.plane.Entries(audit.Filter{Before: r.AuditID + 1, Limit: 1})
	if len(entries) == 0 || entries[0].ID != r.AuditID {
		r.plane.tb.Fatalf("%.200s: there is no audit entry %d", r.asked, r.AuditID)
	}
	return entries[0]
}

// Equal reports a difference between two values.
func Equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}
