package command

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
)

// Door is the interface that a request came through.
type Door = audit.Door

// The five doors.
const (
	Chat    = audit.Chat
	Console = audit.Console
	RA      = audit.RA
	SOAP    = audit.SOAP
	REST    = audit.REST
)

// The scopes that are not the start of a command's path.
const (
	ScopeEvents = "events" // reading the event stream
	ScopeStaff  = "staff"  // touching accounts above level 0, and granting levels and permissions
)

// Scopes limits what an API key may do. Each is a command's path or its first words, or a Scope constant.
type Scopes []string

// Cover reports whether a path, or a Scope constant, is among the scopes or below one.
func (s Scopes) Cover(path string) bool {
	return slices.ContainsFunc(s, func(scope string) bool {
		rest, ok := strings.CutPrefix(path, scope)
		return ok && (rest == "" || rest[0] == ' ')
	})
}

// CheckScopes refuses a scope that covers nothing, so that a misspelt one does not make a useless key.
func (r *Registry) CheckScopes(scopes Scopes) error {
	for _, scope := range scopes {
		if path, commands := r.Under(scope); scope != ScopeEvents && scope != ScopeStaff && (scope == "" || path != scope || len(commands) == 0) {
			return Fail(BadArgument, "%.64q is not a scope: give a command's path or its first words, in full, or %s or %s.", scope, ScopeEvents, ScopeStaff)
		}
	}
	return nil
}

// Caller is who a door has found a request to be from. It holds no rights: those are read anew for
// each request.
type Caller struct {
	ID   account.ID
	Name account.Name
	// Stamp, if set, is the one that Login or Admit gave. The caller is refused once the password has
	// changed. It reveals nothing, so a token may carry it.
	Stamp string
	// KeyID and Scopes are set for an API key.
	KeyID  string
	Scopes Scopes

	operator bool
}

// Operator is whoever has the console or the data folder: level 7, and no account.
func Operator() Caller { return Caller{Name: "CONSOLE", operator: true} }

// IsKey reports whether the caller is an API key.
func (c Caller) IsKey() bool { return c.KeyID != "" || c.Scopes != nil }

// Rights is what a caller may do at one door, at the moment when it was read.
type Rights struct {
	Door   Door
	Caller Caller
	Level  account.Level // that the caller acts at

	dispatcher  *Dispatcher
	stamp       account.Stamp
	permissions account.Permissions
}

// Admit reads a caller's standing and applies the door's gate. Dispatch does so itself; a door calls it
// to check a caller that is idle or only listens. Nothing is audited.
func (d *Dispatcher) Admit(ctx context.Context, door Door, caller Caller) (Rights, *Failure) {
	rights := Rights{Door: door, Caller: caller, dispatcher: d}
	if caller.operator {
		rights.Level = account.Console
		return rights, nil
	}
	standing, err := d.config.Accounts.Standing(ctx, caller.ID)
	switch {
	case errors.Is(err, account.ErrNotFound):
		return rights, sessionEnd(Unauthenticated, "Your account no longer exists.")
	case err != nil:
		return rights, classify(err)
	}
	rights.Caller.Name, rights.stamp = standing.Name, standing.Stamp
	if caller.Stamp != "" && caller.Stamp != rights.Stamp() {
		return rights, sessionEnd(Unauthenticated, "Your password has changed; log in again.")
	}
	var failure *Failure
	if rights.Level, failure = d.gate(door, standing); failure != nil || !standing.HasPermissions {
		return rights, failure
	}
	if rights.permissions, err = d.config.Accounts.Permissions(ctx, caller.ID); err != nil {
		return rights, classify(err)
	}
	return rights, nil
}

// SetGates changes the levels that the doors ask for, also of those who are logged in.
func (d *Dispatcher) SetGates(settings conf.Admin) { d.gates.Store(&settings) }

// gate returns the level that an account acts at behind a door, or why it does not get in.
func (d *Dispatcher) gate(door Door, s account.Standing) (account.Level, *Failure) {
	settings := d.gates.Load()
	var (
		needed  uint8
		setting string
	)
	switch door {
	case RA:
		needed, setting = settings.RaMinLevel, "Ra.MinAccountLevel"
	case SOAP:
		needed, setting = settings.SOAPMinLevel, "SOAP.MinLevel"
	case REST:
		needed, setting = settings.RestMinLevel, "Rest.MinLevel"
	}
	level := s.Level
	if level == account.Administrator && (door == SOAP || door == REST || door == RA && !settings.RaStricted && !settings.RaRestricted) {
		level = account.Console
	}
	switch {
	case s.Banned && s.BannedUntil.IsZero():
		return 0, sessionEnd(Unauthenticated, "Account %s is banned.", s.Name)
	case s.Banned:
		return 0, sessionEnd(Unauthenticated, "Account %s is banned until %s UTC.", s.Name, s.BannedUntil.Format(time.DateTime))
	case level < account.Level(needed):
		failure := sessionEnd(Denied, "Account %s has level %s, and %s needs level %s (%s).", s.Name, level, strings.ToUpper(string(door)), account.Level(needed), setting)
		failure.Held, failure.Needed = level, account.Level(needed)
		return 0, failure
	}
	return level, nil
}

func sessionEnd(kind Kind, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Message: fmt.Sprintf(format, args...), EndsSession: true}
}

// Stamp returns the value for Caller.Stamp that holds until the password changes.
func (r Rights) Stamp() string {
	mac := hmac.New(sha256.New, r.dispatcher.stampKey)
	mac.Write(r.stamp[:])
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:len(r.stamp)])
}

// HasScope reports whether the caller is no key, or a key whose scopes cover this.
func (r Rights) HasScope(scope string) bool { return !r.Caller.IsKey() || r.Caller.Scopes.Cover(scope) }

// May reports whether the caller may run a command.
func (r Rights) May(c *Command) bool { return c != nil && r.authorise(c) == nil }

// Commands returns all that the caller may run, by path.
func (r Rights) Commands() []*Command {
	return slices.DeleteFunc(r.dispatcher.config.Registry.All(), func(c *Command) bool { return !r.May(c) })
}

// LevelOf returns the level that a command needs on this realm.
func (r Rights) LevelOf(c *Command) account.Level { return r.dispatcher.override(c).Level }

func (r Rights) authorise(c *Command) *Failure {
	granted, listed := r.permissions[c.Path]
	switch needed := r.LevelOf(c); {
	case listed && !granted:
		return Fail(Denied, "`%s` is denied to your account.", c.Path)
	case !granted && r.Level < needed:
		return r.tooLow("`"+c.Path+"`", needed)
	case c.NoKeys && r.Caller.IsKey():
		return Fail(Denied, "An API key may not run `%s`; log in with the password.", c.Path)
	case !r.HasScope(c.Path):
		return Fail(Denied, "This key's scopes do not cover `%s`.", c.Path)
	}
	return nil
}

func (r Rights) tooLow(what string, needed account.Level) *Failure {
	return &Failure{Kind: Denied, Held: r.Level, Needed: needed,
		Message: fmt.Sprintf("This command is not available to you: %s needs level %s, and you have level %s.", what, needed, r.Level)}
}
