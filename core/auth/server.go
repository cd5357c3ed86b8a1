// Package auth is the logon service: it checks passwords, leaves a session key in the account's row
// for the world server, and hands out the realm list. It also owns the table realmlist, through Realms.
//
// Nothing is cached, so what web sites and other processes write takes effect at the next logon.
// Each connection has a goroutine. Server and Realms may be called from any goroutine except a
// map's, since they wait for the database.
package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/lobby"
)

// acceptPause is the wait after a failed accept, as when the process is out of file descriptors.
const acceptPause = 50 * time.Millisecond

// Config is what a Server needs.
type Config struct {
	Settings conf.Logon
	Accounts *account.Accounts
	Realms   *Realms
	SOAPPort uint16 // named in the log when HTTP arrives here
	Clock    clock.Clock
	Log      logrus.FieldLogger
}

// Server is the logon service.
type Server struct {
	config   Config
	decoyKey [32]byte
	lobby    lobby.Lobby
	choosing lobby.Lobby // at the realm list

	ctx     context.Context // ends at Close
	stop    context.CancelFunc
	closing sync.Mutex // orders additions to running before Close's wait
	running sync.WaitGroup

	warnedAt sync.Map // realm id to the time of the last warning about its address
}

// NewServer returns a service that is ready to Serve.
func NewServer(c Config) *Server {
	s := &Server{config: c, choosing: lobby.Lobby{Size: maxChoosing}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	rand.Read(s.decoyKey[:])
	return s
}

// Serve takes connections until Close, which closes the listener and makes Serve return nil.
// It may be called for several listeners at once.
func (s *Server) Serve(listener net.Listener) error {
	// Close waits for this goroutine, so the port is free once it returns.
	if !s.start(func() { <-s.ctx.Done(); listener.Close() }) {
		listener.Close()
	}
	for failing := false; ; {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			failing = false
			if c := newConnection(s, socket); !s.start(func() { s.serve(c) }) {
				socket.Close()
			}
		case s.ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default:
			if !failing {
				s.config.Log.WithError(err).Error("The logon port cannot take connections; trying again")
			}
			failing = true
			time.Sleep(acceptPause)
		}
	}
}

// Close closes the listeners and every connection, and waits for the connections' goroutines.
func (s *Server) Close() error {
	s.closing.Lock()
	s.stop()
	s.closing.Unlock()
	s.running.Wait()
	return nil
}

// start runs fn on a goroutine that Close waits for, unless the server is closed.
func (s *Server) start(fn func()) bool {
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	s.running.Go(fn)
	return true
}

// serve sees one connection through. A panic costs only that connection.
func (s *Server) serve(c *connection) {
	socket := c.socket
	defer socket.Close()
	defer context.AfterFunc(s.ctx, func() { socket.Close() })()
	defer func() {
		if cause := recover(); cause != nil {
			s.config.Log.WithField("address", socket.RemoteAddr()).Errorf("Panic in a logon: %v\n%s", cause, debug.Stack())
		}
	}()
	c.run(s.ctx)
}
