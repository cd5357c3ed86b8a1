// Package rest is the door for bots and programs: JSON over HTTP, as package openapi describes it. It
// turns a request into an invocation and the reply into JSON; every rule about who may do what is the
// dispatcher's, the token issuer's or the feed's.
//
// Any goroutine may call a Server. Each connection has a goroutine, on which its commands run.
package rest

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/openapi"
)

// The headers that the API adds to HTTP's own.
const (
	headerIdempotencyKey = "Idempotency-Key"
	headerOnBehalfOf     = "X-On-Behalf-Of"
	headerLastEventID    = "Last-Event-ID"
	headerAuditID        = "X-Audit-Id"
	headerReplayed       = "Idempotent-Replayed"
)

// Config is what a Server needs.
type Config struct {
	Dispatcher *command.Dispatcher
	Tokens     *token.Issuer
	Feed       *feed.Feed
	Metrics    http.Handler
	Ready      func() bool // whether every port serves
	Settings   conf.Rest
	TLS        *tls.Config   // nil: plain HTTP
	Proxies    conf.Networks // whose X-Forwarded-For is believed
	Clock      clock.Clock
	Log        logrus.FieldLogger
}

// Server is the REST door.
type Server struct {
	config   Config
	contract *openapi3.T // the fixed routes
	router   *echo.Echo
	http     *listen.HTTP
	limiter  *limiter
	document document

	closing    context.Context // it ends when the streams should
	endStreams context.CancelFunc
}

// New returns a server that is ready to Serve.
func New(c Config) (*Server, error) {
	contract, err := openapi.Fixed()
	if err != nil {
		return nil, fmt.Errorf("reading the REST contract: %w", err)
	}
	s := &Server{config: c, contract: contract, router: echo.New(), limiter: newLimiter(c.Settings, c.Clock)}
	s.closing, s.endStreams = context.WithCancel(context.Background())
	s.router.HTTPErrorHandler = s.sendError
	s.router.Use(commonHeaders)
	if origins := strings.Fields(strings.ReplaceAll(c.Settings.RestOrigins, ",", " ")); len(origins) > 0 {
		s.router.Use(middleware.CORSWithConfig(middleware.CORSConfig{
			AllowOrigins:  origins,
			AllowHeaders:  []string{echo.HeaderAuthorization, echo.HeaderContentType, headerIdempotencyKey, headerOnBehalfOf, headerLastEventID},
			ExposeHeaders: []string{echo.HeaderRetryAfter, headerAuditID, headerReplayed},
		}))
	}
	s.addRoutes()
	s.http = listen.NewHTTP(listen.HTTPConfig{Handler: s.router, TLS: c.TLS, Proxies: c.Proxies, Log: c.Log})
	return s, nil
}

func (s *Server) addRoutes() {
	r := s.router
	probes := []string{http.MethodGet, http.MethodHead} // many uptime monitors send HEAD
	r.Match(probes, "/healthz", s.public(s.health))
	r.Match(probes, "/readyz", s.public(s.readiness))
	r.GET("/openapi.yaml", s.public(s.sendDocument))
	s.addExplorer()
	r.POST("/api/v1/auth/login", s.public(s.login))
	r.POST("/api/v1/auth/refresh", s.public(s.refresh))

	r.GET("/metrics", s.metrics)
	r.GET("/api/v1/events", s.private(s.streamEvents))
	r.POST("/api/v1/auth/logout", s.private(s.logout))
	r.GET(openapi.CommandsPath, s.private(s.listCommands))
	r.POST(openapi.CommandsPath, s.private(s.runLine))
	r.POST(openapi.CommandsPath+"/*", s.private(s.runNamed)) // commands may be registered at any time
	toEcho := strings.NewReplacer("{", ":", "}", "")
	for _, resource := range openapi.Resources() {
		r.Add(resource.Method, toEcho.Replace(resource.Path), s.private(func(c *call) error { return s.runResource(c, resource) }))
	}
}

// Serve takes connections until Shutdown, which closes the listener and makes Serve return nil.
func (s *Server) Serve(listener net.Listener) error { return s.http.Serve(listener) }

// Shutdown takes no more calls, and waits until those under way are answered or ctx ends. Streams
// end after the events so far, such as the one that says that the server stops.
func (s *Server) Shutdown(ctx context.Context) error {
	s.config.Feed.Settle(ctx)
	s.endStreams()
	return s.http.Shutdown(ctx)
}

// commonHeaders keeps replies, which may hold tokens and users' text, out of caches and from being
// taken for pages. It also starts the time for taking the reply.
func commonHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		response := c.Response()
		response.Header().Set(echo.HeaderCacheControl, "no-store")
		response.Header().Set(echo.HeaderXContentTypeOptions, "nosniff")
		response.Before(func() { listen.StartReply(response) })
		return next(c)
	}
}
