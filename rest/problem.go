package rest

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/castellan-server/castellan/admin/command"
)

// The codes that are not a command.Kind.
const (
	codeBadRequest    = "bad_request"
	codeCodeRequired  = "code_required"
	codeMethod        = "method_not_allowed"
	codeCursorExpired = "cursor_expired"
	codeTooLarge      = "too_large"
	codeRateLimited   = "rate_limited"
)

// problem is an error as RFC 9457 has it.
type problem struct {
	Title    string `json:"title"`
	Status   int    `json:"status"`
	Code     string `json:"code"`
	Detail   string `json:"detail"`
	Argument string `json:"argument,omitempty"`
	AuditID  int64  `json:"audit_id,omitempty"`

	retryAfter time.Duration
	malformed  bool // the request could not be made into an invocation
}

func (p *problem) Error() string { return p.Detail }

func newProblem(status int, code, format string, args ...any) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

func malformed(status int, code, format string, args ...any) *problem {
	p := newProblem(status, code, format, args...)
	p.malformed = true
	return p
}

func badRequest(format string, args ...any) *problem {
	return malformed(http.StatusBadRequest, codeBadRequest, format, args...)
}

func problemOf(failure *command.Failure) *problem {
	p := newProblem(statusOf(failure.Kind), string(failure.Kind), "%s", failure.Message)
	p.Argument, p.retryAfter = failure.Argument, failure.RetryAfter
	if failure.NeedsCode {
		p.Code, p.Detail = codeCodeRequired, "This account has TOTP; send the one-time code as `code`."
	}
	return p
}

func statusOf(kind command.Kind) int {
	switch kind {
	case command.Unauthenticated:
		return http.StatusUnauthorized
	case command.Denied:
		return http.StatusForbidden
	case command.Unknown, command.NotFound:
		return http.StatusNotFound
	case command.Conflict:
		return http.StatusConflict
	case command.BadArgument:
		return http.StatusUnprocessableEntity
	case command.Throttled:
		return http.StatusTooManyRequests
	case command.Unavailable:
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// sendError answers with whatever a handler or the router returned.
func (s *Server) sendError(err error, c echo.Context) {
	if c.Response().Committed { // the client has gone
		return
	}
	p, header := s.explain(err, c), c.Response().Header()
	header.Set(echo.HeaderContentType, "application/problem+json")
	switch p.Status {
	case http.StatusUnauthorized:
		header.Set(echo.HeaderWWWAuthenticate, `Bearer realm="castellan"`)
	case http.StatusTooManyRequests:
		header.Set(echo.HeaderRetryAfter, strconv.Itoa(max(1, int(math.Ceil(p.retryAfter.Seconds())))))
	}
	_ = c.JSON(p.Status, p) // nobody is left to tell
}

func (s *Server) explain(err error, c echo.Context) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if failure, ok := errors.AsType[*command.Failure](err); ok {
		return problemOf(failure)
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return newProblem(http.StatusNotFound, string(command.NotFound), "There is no such route; /docs lists them all.")
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return newProblem(http.StatusMethodNotAllowed, codeMethod, "This route takes %s.", c.Response().Header().Get(echo.HeaderAllow))
	}
	s.config.Log.WithError(err).WithField("route", c.Path()).Error("a REST request failed")
	return newProblem(http.StatusInternalServerError, string(command.Failed), "The server met a fault; its log has the details.")
}
