// Package ra is the remote console: a name, a password and then command lines over a plain TCP or telnet
// connection. It owns the dialogue and the connections; every rule about who may run what is the
// dispatcher's.
//
// Any goroutine may call a Server. Each connection has a goroutine, on which its commands run.
package ra

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/lobby"
)

// acceptPause is the wait after a failed accept, as when the process is out of file descriptors.
const acceptPause = 50 * time.Millisecond

// Dispatcher is the part of command.Dispatcher that the door uses.
type Dispatcher interface {
	Login(context.Context, command.Door, account.Attempt) (command.Caller, *command.Failure)
	Admit(context.Context, command.Door, command.Caller) (command.Rights, *command.Failure)
	Dispatch(context.Context, command.Request) command.Reply
	Refuse(door command.Door, name account.Name, from netip.Addr, outcome audit.Outcome, cause string)
}

// Config is what a Server needs.
type Config struct {
	Dispatcher  Dispatcher
	TLS         *tls.Config   // nil: plain TCP
	Restricted  bool          // only loopback and Allowed may connect
	Allowed     conf.Networks // read only if Restricted
	IdleTimeout time.Duration // for a session that sends no line; 0 is no limit
	Clock       clock.Clock
	Bus         *event.Bus // tells of bans, demotions and new passwords
	Log         logrus.FieldLogger
}

// Server is the RA door.
type Server struct {
	config Config
	lobby  lobby.Lobby

	mu        sync.Mutex
	closed    bool
	listeners []net.Listener
	sessions  map[*session]struct{}
	running   sync.WaitGroup
}

// New returns a server that is ready to Serve.
func New(c Config) *Server {
	s := &Server{config: c, sessions: map[*session]struct{}{}}
	event.On(c.Bus, s.accountChanged)
	switch {
	case c.Restricted:
		c.Log.Infof("Ra.Restricted is 1: RA takes connections only from loopback and from Ra.AllowedIPs %v", c.Allowed)
	case len(c.Allowed) > 0:
		c.Log.Warn("Ra.AllowedIPs keeps nobody out while Ra.Restricted is 0")
	}
	return s
}

// Serve takes connections until Shutdown, which closes the listener and makes Serve return nil.
func (s *Server) Serve(listener net.Listener) error {
	if !s.whileOpen(func() { s.listeners = append(s.listeners, listener) }) {
		listener.Close()
	}
	for failing := false; ; {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			failing = false
			s.start(socket)
		case !s.whileOpen(func() {}):
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default:
			if !failing {
				s.config.Log.WithError(err).Error("The RA port cannot take connections; trying again")
			}
			failing = true
			time.Sleep(acceptPause)
		}
	}
}

// Shutdown ends each session once its command under way is answered. If ctx ends first, it cuts the
// connections and returns the context's error.
func (s *Server) Shutdown(ctx context.Context) error {
	s.whileOpen(func() {
		s.closed = true
		for _, listener := range s.listeners {
			listener.Close()
		}
		for session := range s.sessions {
			session.end("The server is shutting down.")
		}
	})
	done := make(chan struct{})
	go func() { s.running.Wait(); close(done) }()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		s.mu.Lock()
		defer s.mu.Unlock()
		for session := range s.sessions {
			session.socket.Close()
		}
		return ctx.Err()
	}
}

func (s *Server) start(socket net.Conn) {
	session := newSession(s, socket)
	started := s.whileOpen(func() {
		s.sessions[session] = struct{}{}
		s.running.Go(func() {
			session.run()
			s.mu.Lock()
			defer s.mu.Unlock()
			delete(s.sessions, session)
		})
	})
	if !started {
		socket.Close()
	}
}

// whileOpen runs fn under the lock, unless the server has been shut down.
func (s *Server) whileOpen(fn func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	fn()
	return true
}

// accountChanged has the account's sessions checked. It runs on the emitter's goroutine, so it does not wait.
func (s *Server) accountChanged(change account.Changed) {
	s.whileOpen(func() {
		for session := range s.sessions {
			if caller := session.caller.Load(); caller != nil && caller.ID == change.ID {
				s.running.Go(session.review)
			}
		}
	})
}
