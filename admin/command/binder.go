package command

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/castellan-server/castellan/core/conf"
)

// binder fills a command's parameters, and words what goes wrong.
type binder struct {
	command *Command
	params  reflect.Value
	subject string
	// guarded means that the arguments may hold a secret. Then any that does not fit might be that
	// secret, and none is repeated.
	guarded bool
	onSet   func(p *Param, text string) // if set, it is told of each argument that fits
}

func newBinder(c *Command) binder {
	guarded := slices.ContainsFunc(c.Params, func(p Param) bool { return p.Secret || p.element == reflect.TypeFor[Line]() })
	return binder{command: c, params: reflect.New(c.params).Elem(), guarded: guarded}
}

func (c *Command) param(name string) *Param {
	if at := slices.IndexFunc(c.Params, func(p Param) bool { return p.Name == name }); at >= 0 {
		return &c.Params[at]
	}
	return nil
}

func (b *binder) set(p *Param, text string) *Failure {
	if err := p.set(b.params, text); err != nil {
		return b.invalid(p, text, err)
	}
	if b.onSet != nil {
		b.onSet(p, text)
	}
	if p.subject || p.namesSomeone() && b.subject == "" {
		b.subject = text
	}
	return nil
}

func (b *binder) leaveOut(p *Param) {
	if p.Default != "" {
		_ = p.set(b.params, p.Default) // Define has read it before
	}
}

// complete adds what was bound to an invocation.
func (b *binder) complete(inv invocation, failure *Failure) invocation {
	inv.command, inv.params, inv.failure = b.command, b.params, firstFailure(inv.failure, failure)
	if failure == nil || !b.guarded {
		inv.subject = b.subject
	}
	return inv
}

func (b *binder) invalid(p *Param, text string, why error) *Failure {
	switch {
	case !b.guarded:
		return b.usage(p.Name, fmt.Sprintf("Argument %s can't be %.*q: %v.", p.placeholder(), maxEcho, text, why))
	case p.parsesItself(): // its error may quote the text
		return b.usage(p.Name, fmt.Sprintf("Argument %s is not valid. It is: %s.", p.placeholder(), p.Help))
	}
	return b.usage(p.Name, fmt.Sprintf("Argument %s is not valid: %v.", p.placeholder(), why))
}

func (b *binder) missing(p *Param) *Failure {
	return b.usage(p.Name, fmt.Sprintf("Argument %s is missing: %s.", p.placeholder(), p.Help))
}

func (b *binder) noSuchArgument(name string, names []string) *Failure {
	name = fmt.Sprintf("%.*s", maxEcho, name)
	message := fmt.Sprintf("There is no argument %q", name)
	if b.guarded {
		message = "One argument has a name that the command does not know"
	}
	if nearest, ok := conf.Nearest(name, names); ok {
		return b.usage("", message+"; did you mean "+nearest+"?")
	}
	return b.usage("", message+".")
}

func (b *binder) usage(argument, message string) *Failure {
	return &Failure{Kind: BadArgument, Argument: argument, Message: message + "\nUsage: " + b.command.Usage()}
}
