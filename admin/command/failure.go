package command

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// Kind is a kind of failure. Its text is a stable code.
type Kind string

// The kinds of failure.
const (
	Unknown         Kind = "unknown_command"
	Unauthenticated Kind = "unauthenticated" // wrong credentials, or ones that no longer hold
	Throttled       Kind = "throttled"
	Denied          Kind = "denied"
	BadArgument     Kind = "bad_argument"
	NotFound        Kind = "not_found"
	Conflict        Kind = "conflict"
	Unavailable     Kind = "unavailable" // worth trying again
	Failed          Kind = "failed"
)

// Failure is why an invocation did not succeed. A command returns one to choose its kind.
type Failure struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`

	Argument     string        `json:"argument,omitempty"` // the parameter at fault, if one is
	Held, Needed account.Level `json:"-"`                  // if too low a level was denied
	RetryAfter   time.Duration `json:"-"`                  // if Throttled
	// NeedsCode means that Login should be tried again with a one-time code.
	NeedsCode bool `json:"-"`
	// EndsSession means that the caller may no longer use the door at all.
	EndsSession bool `json:"-"`
}

func (f *Failure) Error() string { return f.Message }

// Fail returns a failure whose message is shown to the caller as it is.
func Fail(kind Kind, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// PlayerNotFound is the failure for a character's name that nobody has. Clients match its first words.
func PlayerNotFound(name string) *Failure {
	return Fail(NotFound, "Player not found! No character is named %.48q.", name)
}

// classify gives any error its kind.
func classify(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	is := func(targets ...error) bool {
		for _, target := range targets {
			if errors.Is(err, target) {
				return true
			}
		}
		return false
	}
	failure := &Failure{Kind: Failed, Message: err.Error()}
	switch {
	case is(account.ErrNotFound):
		failure.Kind = NotFound
	case is(account.ErrExists):
		failure.Kind = Conflict
	case is(account.ErrInvalid, store.ErrCharacter):
		failure.Kind = BadArgument
	case is(store.ErrUnavailable, store.ErrQueueFull, store.ErrClosed, store.ErrUncertain, audit.ErrUnavailable, context.DeadlineExceeded, context.Canceled):
		failure.Kind = Unavailable
	}
	if throttled, ok := errors.AsType[*account.ThrottledError](err); ok {
		failure.Kind, failure.RetryAfter = Throttled, throttled.RetryAfter
	}
	return failure
}

// outcome is how the audit files the failure, or its absence.
func (f *Failure) outcome() audit.Outcome {
	if f == nil {
		return audit.OK
	}
	switch f.Kind {
	case Unknown:
		return audit.Unknown
	case Denied:
		return audit.Denied
	case Unauthenticated, Throttled:
		return audit.AuthFailed
	default:
		return audit.Failed
	}
}
