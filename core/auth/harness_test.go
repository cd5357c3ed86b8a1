package auth_test

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

const password = "secret"

// service is a logon server on loopback with one realm and the account ALICE.
type service struct {
	testing.TB
	db       *store.DB
	clock    *clock.Manual
	log      *test.Hook
	accounts *account.Accounts
	realms   *auth.Realms
	server   *auth.Server
	address  string
	pipes    *pipeListener
	alice    account.Ref
}

func start(tb testing.TB, engine store.Engine, overrides ...string) *service {
	tb.Helper()
	s := &service{TB: tb, db: storetest.Open(tb, engine, store.Realmd), clock: clock.NewManual(time.Unix(1_800_000_000, 0))}
	log, hook := test.NewNullLogger()
	settings, _, err := conf.Load(conf.Sources{Overrides: overrides})
	s.check(err)
	s.log = hook
	s.accounts, err = account.New(tb.Context(), account.Config{DB: s.db, RealmID: 1, Clock: s.clock, Bus: new(event.Bus), Log: log})
	s.check(err)
	s.realms, err = auth.NewRealms(tb.Context(), s.db)
	s.check(err)
	_, err = s.realms.Register(tb.Context(), auth.Registration{ID: 1, Port: 8085})
	s.check(err)
	s.alice = s.create("alice")

	s.server = auth.NewServer(auth.Config{
		Settings: settings.Logon, Accounts: s.accounts, Realms: s.realms, SOAPPort: 7878, Clock: s.clock, Log: log,
	})
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.address = tcp.Addr().String()
	s.pipes = &pipeListener{Listener: tcp, arrivals: make(chan net.Conn), closed: make(chan struct{})}
	var serving sync.WaitGroup
	for _, listener := range []net.Listener{tcp, s.pipes} {
		serving.Go(func() {
			if err := s.server.Serve(listener); err != nil {
				tb.Errorf("Serve: %v", err)
			}
		})
	}
	tb.Cleanup(func() {
		s.server.Close()
		serving.Wait()
	})
	return s
}

// onEngines runs a test against a fresh service on each engine.
func onEngines(t *testing.T, fn func(s *service), overrides ...string) {
	t.Parallel()
	storetest.Engines(t, func(t *testing.T, engine store.Engine) { fn(start(t, engine, overrides...)) })
}

func (s *service) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *service) create(name account.Name) account.Ref {
	s.Helper()
	ref, err := s.accounts.Create(s.Context(), account.Draft{Name: name, Password: password})
	s.check(err)
	return ref
}

// exec writes behind the server's back, as a web site does.
func (s *service) exec(statement string, args ...any) {
	s.Helper()
	_, err := s.db.Exec(s.Context(), statement, args...)
	s.check(err)
}

func (s *service) logon(user, password string, options client.LogonOptions) (*client.Session, error) {
	return client.Logon(s.Context(), s.address, user, password, options)
}

// admitted logs ALICE on with her password.
func (s *service) admitted(options client.LogonOptions) *client.Session {
	s.Helper()
	session, err := s.logon("alice", password, options)
	s.check(err)
	return session
}

func (s *service) refused(user, password string, options client.LogonOptions, want client.LogonError) {
	s.Helper()
	_, err := s.logon(user, password, options)
	s.wantRefusal(err, want)
}

func (s *service) wantRefusal(err error, want client.LogonError) {
	s.Helper()
	if got, ok := errors.AsType[*client.LogonError](err); !ok || *got != want {
		s.Fatalf("got %v (%+v), want %+v", err, got, want)
	}
}

// logged counts the log lines that hold text.
func (s *service) logged(text string) (count int) {
	for _, entry := range s.log.AllEntries() {
		if strings.Contains(entry.Message, text) {
			count++
		}
	}
	return count
}

var (
	local         client.LogonOptions
	wrongPassword = client.LogonError{Result: logon.UnknownAccount, AtProof: true}
)

// from returns options for a client that seems to be at an address. It talks through a pipe in memory.
func (s *service) from(ip string) client.LogonOptions {
	return client.LogonOptions{Dial: func(context.Context, string, string) (net.Conn, error) { return s.pipe(ip), nil }}
}

func (s *service) pipe(ip string) net.Conn {
	ours, theirs := net.Pipe()
	s.pipes.arrivals <- disguised{theirs, net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(ip), 1))}
	return ours
}

type disguised struct {
	net.Conn
	remote net.Addr
}

func (d disguised) RemoteAddr() net.Addr { return d.remote }

type pipeListener struct {
	net.Listener
	arrivals chan net.Conn
	closed   chan struct{}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	close(l.closed)
	return nil
}
