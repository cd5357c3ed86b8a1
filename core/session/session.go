package session

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"reflect"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// idleTimeout ends a connection that sends nothing. A real client pings every 30 seconds.
const idleTimeout = 15 * time.Minute

// session is one client's connection.
type session struct {
	server  *Server
	conn    *conn
	address netip.Addr
	log     logrus.FieldLogger
	ctx     context.Context // ends with the connection
	cancel  context.CancelFunc
	done    chan struct{} // closed when its character has left and its account is free

	standing atomic.Pointer[account.Standing] // nil until the handshake is over
	admitted atomic.Bool                      // false while it is in the queue
	last     atomic.Pointer[world.Handle]     // the character that it played last, or is playing
	latency  atomic.Uint32                    // in milliseconds, as the client reports it

	// The server's lock guards these.
	place uint32   // in the queue, as the client was last told
	heir  *session // the account's next connection, which waits for this one to end

	leaveLobby func()
	budget     *budget // nil on loopback
	locale     content.Locale
	warned     bool // of a malformed packet
}

// player returns the character that the client is playing, or nil on the selection screen.
func (s *session) player() *world.Handle {
	if h := s.last.Load(); h != nil && !h.Gone() {
		return h
	}
	return nil
}

func (s *session) account() account.Standing { return *s.standing.Load() }

func (s *session) disconnect() {
	s.cancel()
	s.conn.close()
}

func (s *session) run() {
	defer close(s.done)
	defer s.finish()
	defer s.survive()

	in := bufio.NewReader(s.conn.socket)
	frames := packet.NewReader(in, packet.FromClient, packet.MaxClientBody)
	err := s.handshake(in, frames)
	for err == nil && s.ctx.Err() == nil {
		var frame packet.Frame
		_ = s.conn.socket.SetReadDeadline(time.Now().Add(idleTimeout)) // the read reports a closed socket
		if frame, err = frames.Read(); err == nil {
			if err = s.pay(frame.Opcode); err == nil {
				s.handle(frame)
			}
			if in.Buffered() == 0 && frame.Opcode != packet.MsgMoveHeartbeat { // an answer does not wait for its turn
				s.conn.flush(false)
			}
		}
	}
	if _, network := errors.AsType[net.Error](err); network || err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.Canceled) {
		s.log.WithError(err).Debug("a client has gone")
	} else {
		s.log.WithError(err).Warn("closed a connection")
	}
}

func (s *session) finish() {
	s.disconnect()
	if h := s.last.Load(); h != nil {
		s.server.config.Characters.Leave(h)
	}
	if s.standing.Load() != nil {
		s.server.release(s)
	}
}

// survive makes a panic cost one packet or, outside one, one connection.
func (s *session) survive() {
	if cause := recover(); cause != nil {
		s.log.WithField("stack", string(debug.Stack())).Errorf("panic: %v", cause)
	}
}

func (s *session) handle(frame packet.Frame) {
	defer s.survive()
	req, err := packet.DecodeClient(frame)
	if err != nil && !errors.Is(err, packet.ErrUnknown) && !s.warned {
		s.warned = true
		s.log.WithError(err).Warn("ignored a malformed packet; later ones from this client are not logged")
	}
	if err != nil {
		return
	}
	if _, ping := req.(*packet.Ping); !ping && !s.admitted.Load() {
		return
	}
	route := s.server.routes[reflect.TypeOf(req)]
	if route == nil {
		s.log.Debugf("ignored %s", frame.Opcode)
		return
	}
	if err := route(s, req); err != nil && !errors.Is(err, world.ErrGone) && s.ctx.Err() == nil {
		s.log.WithError(err).Errorf("could not handle %s", frame.Opcode)
	}
}
