// Package command owns the admin commands: how one is declared, how a line or JSON arguments become
// its parameters, who may run it, and the one path by which every door runs it: parse, authorise,
// audit, run.
//
// Any goroutine but a map's may call a Registry or a Dispatcher. A command runs on its caller's.
package command

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// Effect says whether a command changes anything, and where that commits.
type Effect uint8

// The effects. A command that changes a database must give its context to the store.Write that does
// it, since the record of an Idempotency-Key rides in the first one. If it writes to several
// databases, name the last.
const (
	Reads             Effect = iota + 1
	ChangesServer            // no database: the running game, a file, the process
	ChangesAccounts          // the realmd database
	ChangesCharacters        // the characters database
	ChangesWorld             // the world database
)

// database returns where the record of an Idempotency-Key goes.
func (e Effect) database() store.Kind {
	switch e {
	case ChangesCharacters:
		return store.Characters
	case ChangesWorld:
		return store.World
	default:
		return store.Realmd
	}
}

// Spec is what a command says of itself.
type Spec struct {
	Path    string // such as "ban account"
	Level   account.Level
	Effect  Effect
	Summary string // one sentence
	Example string // a whole line

	// Takes is the kinds of target that the command reads from Call.Target. One that takes none ignores
	// any. A parameter tagged arg:"target" adds TargetCharacter by itself.
	Takes TargetKind
	// NeedsTarget refuses a call that has none. In chat, the caller's own character stands in.
	NeedsTarget bool
	// OnSelf makes the command act, in chat, on the caller's own character whatever is selected.
	OnSelf bool
	// NoKeys keeps the command from API keys, whatever their scopes.
	NoKeys bool
	// SecretResult keeps the result's text out of the audit, the log and the events.
	SecretResult bool
}

// Result is what a command returns. Its JSON encoding is the reply's data.
type Result interface {
	// Text is the reply for people: lines with "\n" between them.
	Text() string
}

// Change is one value that a command replaced.
type Change = audit.Change

// Changer is a Result that tells the audit what was replaced.
type Changer interface {
	Changes() []Change
}

// Checker is a struct of parameters with rules beyond its tags. Check is called once accounts and
// characters are found, in a dry run too, and must change nothing.
type Checker interface {
	Check(Call) error
}

// Message is a Result with nothing to give but its text.
type Message struct {
	Message string `json:"message"`
}

// Say returns a Message.
func Say(format string, args ...any) Message { return Message{fmt.Sprintf(format, args...)} }

// Text implements Result.
func (m Message) Text() string { return m.Message }

// None is the parameters of a command that has none.
type None struct{}

// Command is a declared command.
type Command struct {
	Spec
	Params []Param

	params, result reflect.Type
	run            func(ctx context.Context, call Call, params reflect.Value) (Result, error)
	rehearse       func(ctx context.Context, call Call, params reflect.Value) error // may be nil
}

// Define derives a command from its function. The fields of P are its parameters: see Param.
func Define[P any, R Result](spec Spec, run func(context.Context, Call, P) (R, error)) (*Command, error) {
	return define(spec, reflect.TypeFor[P](), reflect.TypeFor[R](), func(ctx context.Context, call Call, params reflect.Value) (Result, error) {
		return run(ctx, call, params.Interface().(P))
	})
}

func define(spec Spec, params, result reflect.Type, run func(context.Context, Call, reflect.Value) (Result, error)) (*Command, error) {
	c := &Command{Spec: spec, params: params, result: result, run: run}
	var err error
	c.Params, err = describeParams(c.params)
	if err := errors.Join(err, spec.check()); err != nil {
		return nil, fmt.Errorf("command %q: %w", spec.Path, err)
	}
	if slices.ContainsFunc(c.Params, func(p Param) bool { return p.fromTarget }) {
		c.Takes |= TargetCharacter
	}
	return c, nil
}

// Add defines and registers a command that is built in. It panics if the declaration is wrong.
func Add[P any, R Result](r *Registry, spec Spec, run func(context.Context, Call, P) (R, error)) {
	AddRehearsed(r, spec, run, nil)
}

// AddRehearsed is Add for a command that looks up more than accounts and characters. A dry run calls
// rehearse in the place of run. It must change nothing, and fail as run would for what does not exist.
func AddRehearsed[P any, R Result](r *Registry, spec Spec, run func(context.Context, Call, P) (R, error), rehearse func(context.Context, Call, P) error) {
	c, err := Define(spec, run)
	if err == nil && rehearse != nil {
		c.rehearse = func(ctx context.Context, call Call, params reflect.Value) error {
			return rehearse(ctx, call, params.Interface().(P))
		}
	}
	if err == nil {
		err = r.Register(c)
	}
	if err != nil {
		panic(err)
	}
}

func (s Spec) check() error {
	words := strings.Split(s.Path, " ")
	switch {
	case slices.ContainsFunc(words, func(w string) bool { return w == "" || strings.Trim(w, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" }):
		return errors.New("a path is words of a-z, 0-9 and _ with one blank between them")
	case words[0] == onWord:
		return errors.New("`on` is taken")
	case s.Effect < Reads || s.Effect > ChangesWorld:
		return errors.New("it does not say its Effect")
	case s.Level > account.Console:
		return fmt.Errorf("there is no level %d", s.Level)
	case s.Summary == "" || s.Example == "":
		return errors.New("it needs a summary and an example")
	case s.NeedsTarget && s.Takes == 0:
		return errors.New("it needs a target, but takes no kind of one")
	}
	return nil
}

// Changes reports whether the command changes anything.
func (s Spec) Changes() bool { return s.Effect != Reads }

// HasSecrets reports whether any parameter is a secret.
func (c *Command) HasSecrets() bool {
	return slices.ContainsFunc(c.Params, func(p Param) bool { return p.Secret })
}
