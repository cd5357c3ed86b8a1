package gm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/luascript"
	"github.com/castellan-server/castellan/core/world"
)

// Scripts keeps the registry in step with the owner's Lua scripts.
type Scripts struct {
	Host *luascript.Host
	Load func() (*luascript.Library, error)

	mu       sync.Mutex
	declared []*command.Command
	gm       *GM
}

func (g *GM) scriptCommands(r *command.Registry) {
	if g.Scripts != nil {
		g.Scripts.gm = g
	}
	command.Add(r, command.Spec{Path: "reload scripts", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Loads the Lua scripts again. If any fails to load, the old ones stay.", Example: "reload scripts"},
		func(context.Context, command.Call, command.None) (ScriptsLoaded, error) {
			loaded, err := g.Scripts.Reload(r)
			if err != nil {
				return loaded, command.Fail(command.Failed, "The old scripts stay: %v", err)
			}
			return loaded, nil
		})
}

// ScriptsLoaded is the result of `reload scripts`.
type ScriptsLoaded struct {
	Files    []string `json:"files"`
	Hooks    int      `json:"hooks"`
	Commands []string `json:"commands"`
}

// Text implements command.Result.
func (s ScriptsLoaded) Text() string {
	return fmt.Sprintf("Loaded the scripts. Files: %d. Hooks: %d. Commands: %d.", len(s.Files), s.Hooks, len(s.Commands))
}

// Reload puts the scripts of the folder in force, with their commands. Call it after Register.
func (s *Scripts) Reload(r *command.Registry) (ScriptsLoaded, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	library, err := s.Load()
	if err != nil {
		return ScriptsLoaded{}, err
	}
	loaded := ScriptsLoaded{Files: append([]string{}, library.Files...), Hooks: library.Hooks(), Commands: []string{}}
	var next []*command.Command
	for _, declared := range library.Commands {
		c, err := s.adopt(declared)
		if taken := r.Get(declared.Path); taken != nil && !slices.Contains(s.declared, taken) {
			err = fmt.Errorf("command %q is built in", declared.Path)
		}
		if err != nil {
			return ScriptsLoaded{}, fmt.Errorf("%s: %w", declared.Origin, err)
		}
		next, loaded.Commands = append(next, c), append(loaded.Commands, c.Path)
	}
	if err := r.Replace(s.declared, next); err != nil {
		return ScriptsLoaded{}, err
	}
	s.declared = next
	s.Host.Install(s.gm.World, library)
	return loaded, nil
}

func (s *Scripts) adopt(c luascript.Command) (*command.Command, error) {
	spec := command.Spec{Path: c.Path, Level: c.Level, Effect: command.ChangesServer, Summary: c.Summary, Example: c.Example}
	if c.Target {
		spec.Takes, spec.NeedsTarget, spec.Effect = command.TargetCharacter, true, command.ChangesCharacters
	}
	if c.Reads {
		spec.Effect = command.Reads
	}
	fields := make([]command.Field, len(c.Params))
	for i, p := range c.Params {
		fields[i] = command.Field{Name: p.Name, Help: p.Help, Type: p.Type, Optional: p.Optional}
	}
	return command.Make(spec, fields, func(ctx context.Context, call command.Call, args command.Args) (answer command.Message, err error) {
		var failure error // of the script, which may have changed the target before it failed
		invoke := func(tx *world.Tx, target *world.Player) {
			answer.Message, failure = s.Host.Invoke(tx, c.Path, string(call.Caller.Name), target, args)
		}
		run := func(tx *world.Tx, target *world.Player) error { invoke(tx, target); return nil }
		switch who := call.Target.Character; {
		case !c.Target:
			err = s.gm.World.Offstage().Call(func(tx *world.Tx) error { invoke(tx, nil); return nil })
		case c.Reads:
			err = s.gm.Characters.Inspect(ctx, who.GUID, run)
		default:
			if err = call.OutranksOrIs(ctx, who.Account); err == nil {
				err = s.gm.Characters.Change(ctx, who.GUID, run)
			}
		}
		if refusal := luascript.Refusal(""); errors.As(failure, &refusal) {
			return answer, command.Fail(command.Conflict, "%s", refusal)
		} else if failure != nil {
			return answer, command.Fail(command.Failed, "%v", failure)
		}
		return answer, err
	})
}
