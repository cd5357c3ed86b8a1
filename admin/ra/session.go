package ra

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/clock"
)

// What clients wait for. Some take one step for each read, so each step is one write; and some need
// the + in the second line, so nothing ends a line between the greeting and loggedIn.
const (
	greeting    = "Castellan remote console\r\n"
	askName     = "Username: "
	askPassword = "Password: "
	askCode     = "-This account needs a one-time code.\r\nCode: "
	loggedIn    = "+Logged in.\r\n"
	prompt      = "mangos>"
)

const (
	loginTimeout   = time.Minute // from connecting to being logged in
	maxLoginLine   = 256
	lingerTimeout  = 200 * time.Millisecond
	reviewInterval = 5 * time.Second // finds what web sites write to the database, which raises no event
)

// session is one connection.
type session struct {
	server *Server
	socket net.Conn // under any TLS
	conn   net.Conn
	telnet *telnet
	from   netip.Addr

	leaveLobby func()

	caller atomic.Pointer[command.Caller] // nil until the login
	ended  atomic.Pointer[string]         // why, once another goroutine has ended the session
}

func newSession(server *Server, socket net.Conn) *session {
	s := &session{server: server, socket: socket, conn: socket, from: listen.Peer(socket)}
	if server.config.TLS != nil {
		s.conn = tls.Server(socket, server.config.TLS)
	}
	s.telnet = newTelnet(s.conn)
	s.leaveLobby = server.lobby.Enter(s.from, socket)
	return s
}

// run sees the connection through. A panic costs only that.
func (s *session) run() {
	defer s.socket.Close()
	defer func() {
		if cause := recover(); cause != nil {
			s.server.config.Log.WithField("address", s.from).Errorf("Panic in an RA session: %v\n%s", cause, debug.Stack())
		}
	}()
	defer s.leaveLobby()
	caller, ok := s.login()
	if ok {
		s.leaveLobby()
		s.serve(caller)
	}
	s.linger()
}

// login holds the dialogue up to the first prompt, or up to the refusal.
func (s *session) login() (command.Caller, bool) {
	config, deadline := &s.server.config, time.Now().Add(loginTimeout)
	if !s.expect(deadline) { // for the TLS handshake, which the first write brings on
		return command.Caller{}, false
	}
	if config.Restricted && !s.from.IsLoopback() && !config.Allowed.Contains(s.from) {
		cause := fmt.Sprintf("%s may not connect: Ra.Restricted is 1, and Ra.AllowedIPs does not list that address.", s.from)
		config.Dispatcher.Refuse(command.RA, "", s.from, audit.Denied, cause)
		s.refuse(cause)
		return command.Caller{}, false
	}
	name, ok := s.ask(greeting+askName, deadline)
	for ok && name == "" {
		name, ok = s.ask(askName, deadline)
	}
	try := account.Attempt{Name: account.Name(strings.TrimSpace(name)), From: s.from}
	if ok {
		try.Password, ok = s.askSecret(askPassword, deadline)
	}
	for asked := false; ok; asked = true {
		caller, failure := config.Dispatcher.Login(context.Background(), command.RA, try)
		switch {
		case failure == nil:
			return caller, true
		case failure.NeedsCode && !asked:
			try.Code, ok = s.ask(askCode, deadline)
		default:
			s.refuse(failure.Message)
			ok = false
		}
	}
	return command.Caller{}, false
}

// ask puts one question of the login.
func (s *session) ask(question string, deadline time.Time) (string, bool) {
	s.telnet.send(question)
	answer, ok := s.read(maxLoginLine, deadline)
	if len(answer) > maxLoginLine {
		cause := fmt.Sprintf("A name, password or code may not be longer than %d bytes.", maxLoginLine)
		s.server.config.Dispatcher.Refuse(command.RA, "", s.from, audit.AuthFailed, cause)
		s.refuse(cause)
		return "", false
	}
	return answer, ok
}

func (s *session) askSecret(question string, deadline time.Time) (string, bool) {
	defer s.telnet.hideInput()()
	return s.ask(question, deadline)
}

// serve runs commands until the session ends.
func (s *session) serve(caller command.Caller) {
	config := &s.server.config
	s.caller.Store(&caller)
	defer clock.Every(config.Clock, reviewInterval, s.review)()
	for s.telnet.send(loggedIn + prompt); ; {
		var deadline time.Time
		if config.IdleTimeout > 0 {
			deadline = time.Now().Add(config.IdleTimeout)
		}
		line, ok := s.read(command.MaxLine, deadline)
		switch {
		case !ok:
			return
		case line == "":
			s.telnet.send(prompt)
			continue
		case isFarewell(line):
			s.telnet.send("Bye.\r\n")
			return
		}
		reply := config.Dispatcher.Dispatch(context.Background(), command.Request{Door: command.RA, Caller: caller, Address: s.from, Line: line})
		if reply.Failure == nil {
			s.telnet.send(render(reply) + "+" + prompt)
			continue
		}
		s.telnet.send(render(reply) + "-" + prompt)
		if reply.Failure.EndsSession {
			return
		}
	}
}

func isFarewell(line string) bool {
	word := strings.ToLower(strings.TrimLeft(line, " \t.!"))
	return word == "quit" || word == "exit" || word == "logout"
}

// render keeps a player's text in a reply from passing for the prompt that ends it.
func render(reply command.Reply) string {
	var text strings.Builder
	for line := range reply.Lines() {
		text.WriteString(strings.ReplaceAll(line, prompt, "mangos >"))
		text.WriteString("\r\n")
	}
	return text.String()
}

// read returns the next line, or tells the client why there will be none.
func (s *session) read(limit int, deadline time.Time) (line string, ok bool) {
	var err error
	if s.expect(deadline) {
		if line, err = s.telnet.readLine(limit); err == nil {
			return line, true
		}
	}
	var reason string
	switch ended := s.ended.Load(); {
	case ended != nil:
		reason = *ended
	case errors.Is(err, io.ErrUnexpectedEOF):
		reason = "The last line has no line end, so it may be cut short and was ignored."
	case !errors.Is(err, os.ErrDeadlineExceeded):
		return "", false
	case s.caller.Load() == nil:
		reason = fmt.Sprintf("No login within %s.", loginTimeout)
	default:
		reason = fmt.Sprintf("Idle for %s (Ra.IdleTimeout).", s.server.config.IdleTimeout)
	}
	s.telnet.send("\r\n-" + reason + "\r\n")
	return "", false
}

// expect sets the deadline for reading, and reports whether the session goes on. It looks only after
// setting, so that it cannot undo an end unnoticed.
func (s *session) expect(deadline time.Time) bool {
	return s.socket.SetReadDeadline(deadline) == nil && s.ended.Load() == nil
}

func (s *session) refuse(reason string) { s.telnet.send("-" + render(command.Reply{Text: reason})) }

// review ends the session if its account may no longer use RA. Each command is checked anyway, so this
// is for sessions that are idle. Any goroutine may call it.
func (s *session) review() {
	_, failure := s.server.config.Dispatcher.Admit(context.Background(), command.RA, *s.caller.Load())
	if failure != nil && failure.EndsSession {
		s.end(failure.Message)
	}
}

// end has the session say why and close, after any command under way. Any goroutine may call it.
func (s *session) end(reason string) {
	if s.ended.CompareAndSwap(nil, &reason) {
		_ = s.socket.SetReadDeadline(time.Now()) // it fails only if the session is over already
	}
}

// linger takes what the client has still sent. Closing with input unread resets the connection, and
// the client might lose our last words.
func (s *session) linger() {
	half, ok := s.conn.(interface{ CloseWrite() error })
	if ok && half.CloseWrite() == nil && s.socket.SetReadDeadline(time.Now().Add(lingerTimeout)) == nil {
		_, _ = io.Copy(io.Discard, s.socket) // any error is the end that is waited for
	}
}
