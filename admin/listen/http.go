package listen

import (
	"context"
	"crypto/tls"
	"errors"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/lobby"
)

// The limits on an HTTP client.
const (
	HeaderTimeout  = 5 * time.Second  // for a TLS handshake, and for a request's head
	RequestTimeout = 10 * time.Second // for a whole request
	IdleTimeout    = 2 * time.Minute  // between requests
	WriteTimeout   = 30 * time.Second // for taking a reply, from the call of StartReply
	maxHeaderBytes = 32 << 10
)

// HTTPConfig is what an HTTP server needs.
type HTTPConfig struct {
	Handler http.Handler
	TLS     *tls.Config   // nil: plain HTTP
	Proxies conf.Networks // their connections count as loopback's, since each stands for many clients
	Log     logrus.FieldLogger
}

// HTTP is an HTTP/1 server that idle and trickling connections cannot exhaust. A connection waits in
// a lobby.Lobby until the handler calls Admit for one of its requests.
type HTTP struct {
	config HTTPConfig
	server http.Server
	lobby  lobby.Lobby
	silent sync.Map // the connections that have not yet sent a request's head
	guests sync.Map // each connection in the lobby, to the function that takes it out
}

// leaveKey is the context key of a connection's way out of the lobby.
type leaveKey struct{}

// NewHTTP returns a server that is ready to Serve.
func NewHTTP(c HTTPConfig) *HTTP {
	h := &HTTP{config: c}
	h.server = http.Server{
		Handler: c.Handler, ConnContext: h.arrive, ConnState: h.track, ErrorLog: log.New(httpLog{c.Log}, "", 0),
		ReadHeaderTimeout: HeaderTimeout, ReadTimeout: RequestTimeout, IdleTimeout: IdleTimeout, MaxHeaderBytes: maxHeaderBytes,
	}
	h.server.RegisterOnShutdown(func() {
		for conn := range h.silent.Range {
			socket(conn.(net.Conn)).Close()
		}
	})
	return h
}

// Serve takes connections until Shutdown, which closes the listener and makes Serve return nil.
func (h *HTTP) Serve(listener net.Listener) error {
	if h.config.TLS != nil {
		listener = tls.NewListener(listener, h.config.TLS)
	}
	if err := h.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Shutdown takes no more requests and waits for those under way to be answered. If ctx ends first, it
// cuts them off and returns the context's error. A handler that streams must be ended by its owner.
func (h *HTTP) Shutdown(ctx context.Context) error {
	err := h.server.Shutdown(ctx)
	if err != nil {
		h.server.Close()
	}
	return err
}

// Admit says that a request has proved who it is from, so that no newcomer displaces its connection.
func Admit(r *http.Request) {
	if leave, ok := r.Context().Value(leaveKey{}).(func()); ok {
		leave()
	}
}

// StartReply gives the client WriteTimeout to take what is written next. A handler calls it when it has
// its answer, since a command may run for much longer than that.
func StartReply(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(WriteTimeout)) // if it is closed, the write says so
}

func (h *HTTP) arrive(ctx context.Context, conn net.Conn) context.Context {
	h.silent.Store(conn, nil)
	var leave func()
	if from := Peer(conn); h.config.Proxies.Contains(from) {
		leave = h.lobby.EnterTrusted(socket(conn))
	} else {
		leave = h.lobby.Enter(from, socket(conn))
	}
	h.guests.Store(conn, leave)
	return context.WithValue(ctx, leaveKey{}, leave)
}

func (h *HTTP) track(conn net.Conn, state http.ConnState) {
	if state != http.StateNew {
		h.silent.Delete(conn)
	}
	if state == http.StateClosed || state == http.StateHijacked {
		if leave, waiting := h.guests.LoadAndDelete(conn); waiting {
			leave.(func())()
		}
	}
}

// socket returns what lies under TLS, whose own Close may wait for the peer.
func socket(conn net.Conn) net.Conn {
	if secure, ok := conn.(*tls.Conn); ok {
		return secure.NetConn()
	}
	return conn
}

// httpLog passes on net/http's own messages. Any port scanner fails a handshake, so those are for debugging.
type httpLog struct{ log logrus.FieldLogger }

func (l httpLog) Write(line []byte) (int, error) {
	if message := strings.TrimSpace(string(line)); strings.Contains(message, "TLS handshake error") {
		l.log.Debug(message)
	} else {
		l.log.Error(message)
	}
	return len(line), nil
}
