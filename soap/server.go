// Package soap is the door for web sites: MaNGOS's one operation, executeCommand, over HTTP with Basic
// authentication. It turns a request into an invocation and the reply into XML; every rule about who
// may do what is the dispatcher's.
//
// Any goroutine may call a Server. Each connection has a goroutine, on which its commands run.
package soap

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
)

// Dispatcher is the part of command.Dispatcher that the door uses. To let API keys stand for passwords,
// wrap one with a Login that knows them.
type Dispatcher interface {
	Login(context.Context, command.Door, account.Attempt) (command.Caller, *command.Failure)
	Dispatch(context.Context, command.Request) command.Reply
	Refuse(door command.Door, name account.Name, from netip.Addr, outcome audit.Outcome, cause string)
}

// Config is what a Server needs.
type Config struct {
	Dispatcher Dispatcher
	TLS        *tls.Config   // nil: plain HTTP
	Proxies    conf.Networks // whose X-Forwarded-For is believed
	Log        logrus.FieldLogger
}

// Server is the SOAP door.
type Server struct {
	config Config
	http   *listen.HTTP
}

// New returns a server that is ready to Serve.
func New(c Config) *Server {
	s := &Server{config: c}
	s.http = listen.NewHTTP(listen.HTTPConfig{Handler: http.HandlerFunc(s.route), TLS: c.TLS, Proxies: c.Proxies, Log: c.Log})
	return s
}

// Serve takes connections until Shutdown, which closes the listener and makes Serve return nil.
func (s *Server) Serve(listener net.Listener) error { return s.http.Serve(listener) }

// Shutdown takes no more calls, and waits until those under way are answered or ctx ends.
func (s *Server) Shutdown(ctx context.Context) error { return s.http.Shutdown(ctx) }

// route ignores the path, SOAPAction and Content-Type, since clients send all sorts.
func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodPost:
		s.call(w.Header(), r).send(w)
	case (r.Method == http.MethodGet || r.Method == http.MethodHead) && strings.HasPrefix(strings.ToLower(r.URL.RawQuery), "wsdl"):
		s.describe(r).send(w)
	default:
		w.Header().Set("Allow", http.MethodPost)
		dialect{}.fault(http.StatusMethodNotAllowed, "This is a SOAP port. POST an executeCommand call, or GET /?wsdl for its description.").send(w)
	}
}

// call answers one POST. The body is read only once the caller is known.
func (s *Server) call(header http.Header, r *http.Request) response {
	origin := listen.OriginOf(r, s.config.Proxies)
	name, password, hasCredentials := r.BasicAuth()
	refuse := func(status int, outcome audit.Outcome, cause string) response {
		s.config.Dispatcher.Refuse(command.SOAP, account.Name(name), origin.Address, outcome, cause)
		return dialect{}.fault(status, cause)
	}
	switch {
	case r.ContentLength > maxBody:
		return refuse(errTooLarge.status, audit.Failed, errTooLarge.cause)
	case r.Header.Get("Sec-Fetch-Site") == "cross-site": // a browser would add the password that it remembers
		return refuse(http.StatusForbidden, audit.Denied, "A web page on another site may not call SOAP.")
	case !hasCredentials:
		return refuse(http.StatusUnauthorized, audit.AuthFailed, "No credentials were sent; give an account's name and password by HTTP Basic authentication.")
	}
	// net/http ends the context when a client closes its sending half, as scripts do that still want the reply.
	ctx := context.WithoutCancel(r.Context())
	caller, failure := s.config.Dispatcher.Login(ctx, command.SOAP,
		account.Attempt{Name: account.Name(name), Password: password, From: origin.Address, Forwarded: origin.Forwarded})
	if failure != nil {
		return dialect{}.answer(header, command.Reply{Text: failure.Message, Failure: failure})
	}
	listen.Admit(r)

	call, bad := readCall(r.Body)
	if bad != nil {
		s.config.Dispatcher.Refuse(command.SOAP, caller.Name, origin.Address, audit.Failed, bad.cause)
		return call.fault(bad.status, strings.TrimSpace(bad.cause+" "+bad.detail))
	}
	return call.answer(header, s.config.Dispatcher.Dispatch(ctx, command.Request{
		Door: command.SOAP, Caller: caller, Address: origin.Address, Line: call.line,
		OnBehalfOf: r.Header.Get("X-On-Behalf-Of"), IdempotencyKey: r.Header.Get("Idempotency-Key"),
	}))
}

// answer chooses the status and headers for what the dispatcher said.
func (d dialect) answer(header http.Header, reply command.Reply) response {
	if reply.AuditID != 0 {
		header.Set("X-Audit-Id", strconv.FormatInt(reply.AuditID, 10))
	}
	if reply.Repeated {
		header.Set("Idempotent-Replayed", "true")
	}
	if reply.Failure == nil {
		return d.result(reply)
	}
	status, blame := http.StatusInternalServerError, blameClient
	switch reply.Failure.Kind {
	case command.Unauthenticated:
		status = http.StatusUnauthorized
	case command.Denied:
		status = http.StatusForbidden
	case command.Throttled:
		status = http.StatusTooManyRequests
		header.Set("Retry-After", strconv.Itoa(int(reply.Failure.RetryAfter/time.Second)))
	case command.Unavailable:
		blame = blameServer
	}
	return d.failure(status, blame, reply)
}
