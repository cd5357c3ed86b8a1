package auth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/logon"
)

const (
	// maxRequest bounds a client's message. The longest usual one, a proof with a PIN, has 111 bytes.
	maxRequest = 1024
	// logonTimeout is the time from connecting to having proved the password.
	logonTimeout = 15 * time.Second
	// pinTimeout takes its place while a person types on the PIN pad.
	pinTimeout = 2 * time.Minute
	// lingerTimeout is how long a refused client has to hang up. Until then the connection stays
	// open, as VMaNGOS leaves it, so that the player reads the refusal and not "disconnected".
	lingerTimeout = 3 * time.Second
)

// refusal is a verdict against a client.
type refusal struct {
	result logon.Result
	cause  string // for the log; the client learns only the result
}

func (r *refusal) Error() string { return r.cause }

func refuse(result logon.Result, format string, args ...any) error {
	return &refusal{result, fmt.Sprintf(format, args...)}
}

// connection is one client's visit. It belongs to one goroutine.
type connection struct {
	server *Server
	socket net.Conn
	conn   *logon.Conn
	from   netip.Addr

	leaveLobby func()

	hello   logon.Challenge
	client  logon.Client
	account account.Logon
	missing error // if not nil, why account is only a decoy
}

func newConnection(s *Server, socket net.Conn) *connection {
	// An address that is not IP stays invalid, which counts as remote.
	remote, _ := netip.ParseAddrPort(socket.RemoteAddr().String())
	from := remote.Addr().Unmap()
	return &connection{server: s, socket: socket, conn: logon.NewConn(socket, maxRequest), from: from, leaveLobby: s.lobby.Enter(from, socket)}
}

func (c *connection) log() logrus.FieldLogger {
	fields := logrus.Fields{"address": c.from.String()}
	if c.hello.Account != "" {
		fields["account"] = c.hello.Account
	}
	return c.server.config.Log.WithFields(fields)
}

func (c *connection) name() account.Name { return account.Name(c.hello.Account) }

// allow gives all further reads and writes d in total, or no limit for zero.
func (c *connection) allow(d time.Duration) {
	var deadline time.Time
	if d > 0 {
		deadline = time.Now().Add(d)
	}
	_ = c.socket.SetDeadline(deadline) // if it fails, so does the next read
}

func (c *connection) run(ctx context.Context) {
	err := c.authenticate(ctx)
	if err == nil {
		defer c.server.choosing.Enter(c.from, c.socket)()
		err = c.serveRealmLists(ctx)
	}
	if errors.Is(err, logon.ErrMalformed) {
		c.log().WithError(err).Info("Closed a logon connection")
	}
}

// authenticate returns nil once the client has proved its password or its session key.
func (c *connection) authenticate(ctx context.Context) error {
	defer c.leaveLobby()
	c.allow(logonTimeout)
	start, err := c.conn.Peek(HTTPPrefix)
	if err != nil {
		return err
	}
	if ReportHTTP(c.log(), start, "logon", c.server.config.SOAPPort) {
		return io.EOF
	}
	c.hello.Reconnect = logon.Command(start[0]) == logon.CmdReconnectChallenge
	if err := c.conn.Read(&c.hello); err != nil {
		return err
	}
	if c.hello.Reconnect {
		return c.checkSessionKey(ctx)
	}
	return c.checkPassword(ctx)
}

// verdict logs why a step failed and returns what to tell the client. Whatever is not a refusal is
// the server's own failure.
func (c *connection) verdict(ctx context.Context, err error) logon.Result {
	if refused, ok := errors.AsType[*refusal](err); ok {
		c.log().Infof("Refused a logon: %s", refused.cause)
		return refused.result
	}
	if _, throttled := errors.AsType[*account.ThrottledError](err); throttled {
		c.log().Infof("Refused a logon: %v", err)
	} else if ctx.Err() == nil {
		c.log().WithError(err).Error("A logon failed")
	}
	return logon.Busy
}

// turnAway sends a refusal, waits for the client to hang up, and returns cause.
func (c *connection) turnAway(reply logon.Message, cause error) error {
	c.allow(lingerTimeout)
	if c.conn.Write(reply) == nil {
		_, _ = c.socket.Read(make([]byte, maxRequest)) // whatever comes, the visit is over
	}
	return cause
}

// ask sends a challenge and reads the client's answer.
func (c *connection) ask(challenge, answer logon.Message) error {
	if err := c.conn.Write(challenge); err != nil {
		return err
	}
	return c.conn.Read(answer)
}
