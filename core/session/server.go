// Package session owns the world port: each client's connection, its phases and limits, and the
// turning of its packets into calls. No rule of the game lives here.
//
// Each connection has a goroutine that reads and handles one packet at a time. One sender writes for all.
// A Server may be used from any goroutine but a map's.
package session

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/lobby"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/pvp"
	"github.com/castellan-server/castellan/core/rules/revival"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/trade"
	"github.com/castellan-server/castellan/core/social/auction"
	"github.com/castellan-server/castellan/core/social/battle"
	"github.com/castellan-server/castellan/core/social/channel"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/social/friend"
	"github.com/castellan-server/castellan/core/social/guild"
	"github.com/castellan-server/castellan/core/social/instance"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/social/party"
	"github.com/castellan-server/castellan/core/social/ticket"
	"github.com/castellan-server/castellan/core/world"
)

// acceptRetry is the wait after a failure to accept, such as for want of file descriptors.
const acceptRetry = 50 * time.Millisecond

// Config is what a Server needs.
type Config struct {
	Settings *conf.Settings
	Accounts *account.Accounts
	Realms   *auth.Realms
	Clock    clock.Clock
	Bus      *event.Bus
	Log      logrus.FieldLogger
	SOAPPort uint16 // named in the log when HTTP arrives here

	World      *world.World
	Characters *character.Service
	Spells     *spell.Engine
	Parties    *party.Service
	Pets       *pet.Service
	Instances  *instance.Service
	Battles    *battle.Service
	Tickets    *ticket.Service
	Duels      *pvp.Duels
	Revival    *revival.Service
	Chat       *chat.Service
	Channels   *channel.Service
	Guilds     *guild.Service
	Friends    *friend.Service
	Gifts      item.Gifts
	Trade      *trade.Service
	Mail       *mail.Service
	Auctions   *auction.Service
}

// Server is the world port.
type Server struct {
	config       Config
	routes       routes
	lobby        lobby.Lobby
	budgets      sync.Map // account.ID to *budget
	sender       sender
	running      sync.WaitGroup
	stopWatching func()

	mu        sync.Mutex
	closed    bool
	listeners []net.Listener
	all       map[*session]struct{}
	admission
}

// NewServer returns a server that is ready to Serve.
func NewServer(config Config) *Server {
	s := &Server{config: config, routes: newRoutes(config), all: make(map[*session]struct{})}
	s.admission = admission{byAccount: make(map[account.ID]*session), limit: config.Settings.PlayerLimit}
	s.watchStandings()
	return s
}

// Serve takes connections until Close, which closes the listener and makes Serve return nil.
func (s *Server) Serve(listener net.Listener) error {
	s.mu.Lock()
	s.listeners = append(s.listeners, listener)
	closed := s.closed
	s.mu.Unlock()
	if closed {
		return listener.Close()
	}
	for {
		socket, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return nil
		case err != nil:
			s.config.Log.WithError(err).Warn("could not accept a connection")
			time.Sleep(acceptRetry)
		default:
			s.start(socket)
		}
	}
}

func (s *Server) start(socket net.Conn) {
	remote, _ := netip.ParseAddrPort(socket.RemoteAddr().String()) // a socket that is not IP has no address
	ses := &session{server: s, address: remote.Addr().Unmap(), done: make(chan struct{})}
	ses.log = s.config.Log.WithField("address", ses.address)
	ses.conn = newConn(socket, ses.log, &s.sender)
	ses.leaveLobby = s.lobby.Enter(ses.address, socket)
	ses.ctx, ses.cancel = context.WithCancel(context.Background())

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		socket.Close()
		return
	}
	s.all[ses] = struct{}{}
	s.running.Go(func() {
		ses.run()
		<-ses.conn.gone
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.all, ses)
	})
}

// Close disconnects everyone, and returns when their characters have left the world.
func (s *Server) Close() error {
	s.stopWatching()
	s.mu.Lock()
	s.closed = true
	var errs []error
	for _, listener := range s.listeners {
		if err := listener.Close(); !errors.Is(err, net.ErrClosed) {
			errs = append(errs, err)
		}
	}
	for ses := range s.all {
		ses.disconnect()
	}
	s.mu.Unlock()
	s.running.Wait()
	return errors.Join(errs...)
}
