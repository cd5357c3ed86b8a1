package command

import (
	"context"
	"reflect"
	"strings"

	"github.com/castellan-server/castellan/core/account"
)

// onLevel is the level that naming a target needs, besides the command's own.
const onLevel = account.TicketMaster

// Game is what the dispatcher needs to know of the realm.
type Game interface {
	// FindCharacter looks a character up by name, in any case, whether it is online or not.
	FindCharacter(ctx context.Context, name string) (c Character, found bool, err error)
	// CheckTarget returns a Failure if a creature, an object or a position does not exist.
	CheckTarget(ctx context.Context, t Target) error
}

// resolve finds the target and whoever the parameters name, and applies the rules about them. It
// changes nothing, so a dry run does it too.
func (x *dispatch) resolve(ctx context.Context) error {
	if err := x.resolveTarget(ctx); err != nil {
		return err
	}
	for i := range x.command.Params {
		p := &x.command.Params[i]
		switch field := reflect.Indirect(x.params.FieldByIndex(p.index)); {
		case !field.IsValid():
		case p.namesSomeone():
			if err := x.resolveParam(ctx, p, field); err != nil {
				return err
			}
		case p.Secret && x.request.Door == Chat && field.Kind() == reflect.String:
			field.SetString(strings.ReplaceAll(field.String(), "||", "|")) // the chat box doubles it; the login screen does not
		}
	}
	if checker, ok := x.params.Interface().(Checker); ok {
		return checker.Check(x.call)
	}
	return nil
}

func (x *dispatch) resolveTarget(ctx context.Context) (err error) {
	target, takes := x.target, x.command.Takes
	switch {
	case target.Kind == 0:
		target = x.defaultTarget()
	case takes != 0 && target.Kind&takes == 0:
		return Fail(BadArgument, "The target of `%s` must be %s.", x.command.Path, takes)
	default:
		target, err = x.findTarget(ctx, target)
	}
	if err != nil {
		return err
	}
	if target.Kind == 0 && x.command.NeedsTarget {
		return x.needsTarget()
	}
	if takes != 0 {
		x.call.Target = target
	}
	if x.target.Kind != 0 || x.entry.Target == "" {
		x.entry.Target = target.String()
	}
	return nil
}

// defaultTarget returns what a command acts on in chat when the line does not say.
func (x *dispatch) defaultTarget() Target {
	request, takes := &x.request, x.command.Takes
	switch {
	case request.Selection.Kind&takes != 0 && !x.onlyOnSelf() && !x.command.OnSelf:
		return request.Selection
	case request.Self.GUID != 0 && takes&TargetCharacter != 0:
		return Target{Kind: TargetCharacter, Character: request.Self}
	}
	return Target{}
}

func (x *dispatch) needsTarget() *Failure {
	c := x.command
	example := c.Example
	if !strings.HasPrefix(example, onWord+" ") {
		example = onWord + " " + c.Takes.example() + " " + example
	}
	failure := Fail(BadArgument, "`%s` needs a target: %s.\nUsage: %s\nExample: %s", c.Path, c.Takes, c.Usage(), example)
	failure.Argument = targetArgument
	return failure
}

func (x *dispatch) findTarget(ctx context.Context, target Target) (_ Target, err error) {
	if target.Kind == TargetCharacter {
		if target.Character, err = x.findCharacter(ctx, target.Character.Name); err == nil {
			err = x.call.OutranksOrIs(ctx, target.Character.Account)
		}
	} else if x.config.Game != nil {
		err = x.config.Game.CheckTarget(ctx, target)
	}
	return target, err
}

func (x *dispatch) findCharacter(ctx context.Context, name string) (Character, error) {
	if x.config.Game == nil {
		return Character{}, PlayerNotFound(name)
	}
	character, found, err := x.config.Game.FindCharacter(ctx, name)
	switch {
	case err != nil:
		return character, err
	case !found:
		return character, PlayerNotFound(name)
	case x.onlyOnSelf() && character.GUID != x.request.Self.GUID:
		return character, Fail(Denied, "On this realm, `%s` works only on your own character.", x.command.Path)
	}
	return character, nil
}

// resolveParam replaces the name in an Account or a Character with what it names.
func (x *dispatch) resolveParam(ctx context.Context, p *Param, field reflect.Value) (err error) {
	leftOut, target := field.IsZero(), x.call.Target
	switch {
	case leftOut && !p.fromTarget:
		return nil
	case leftOut && target.Kind != TargetCharacter:
		return Fail(BadArgument, "Argument %s is missing, and there is no target to take it from.\nUsage: %s\nExample: %s",
			p.placeholder(), x.command.Usage(), x.command.Example)
	}
	checked := p.rank != "" || x.command.Changes() // a key's staff rule holds for every change
	switch value := field.Addr().Interface().(type) {
	case *Character:
		typed := value.Name
		if *value = target.Character; !leftOut {
			*value, err = x.findCharacter(ctx, typed)
		}
		if err != nil {
			return err
		}
		if x.nameSubject(typed, value.Name); checked {
			return x.call.touch(ctx, value.Account, p.rank)
		}
	case *Account:
		typed := string(value.Name)
		if leftOut {
			value.Account, err = x.config.Accounts.Get(ctx, target.Character.Account)
		} else {
			value.Account, err = x.config.Accounts.Lookup(ctx, typed)
		}
		if err != nil {
			return err
		}
		if x.nameSubject(typed, string(value.Name)); checked {
			return x.call.checkRank(value.Account, p.rank)
		}
	}
	return nil
}

// nameSubject has the audit's target be a name as it is stored, rather than as it was typed.
func (x *dispatch) nameSubject(typed, stored string) {
	if x.entry.Target == typed {
		x.entry.Target = stored
	}
}
