package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) gmModeCommands(r *command.Registry) {
	for _, o := range []gmOption{
		{"gm", account.TicketMaster, "GM mode", "Shows or switches GM mode, in which nothing is hostile and hidden things show.", world.OptionGMMode, false},
		{"gm chat", account.Moderator, "GM badge", "Shows or switches the GM badge on your chat.", world.OptionGMBadge, false},
		{"gm visible", account.TicketMaster, "Visibility", "Shows or switches whether accounts below your level see you.", world.OptionInvisible, true},
	} {
		command.Add(r, command.Spec{Path: o.path, Level: o.level, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
			Summary: o.summary, Example: "on Alice " + o.path + " on"}, g.switchOption(o))
	}
	command.Add(r, command.Spec{Path: "gm fly", Level: account.GameMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Lets a player fly, until it jumps.", Example: "on Alice gm fly on"}, g.gmFly)
	command.Add(r, command.Spec{Path: "gm setview", Level: account.TicketMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Moves your camera to the unit that you have selected, or back if that is yourself or none.", Example: "on Alice gm setview"}, g.gmSetView)
}

// gmOption is one of a GM's stored options.
type gmOption struct {
	path          string
	level         account.Level
	name, summary string
	flag          uint32
	inverted      bool // the flag is set when the option is off
}

type switchOption struct {
	State *command.Switch `help:"on or off; left out, the state is shown"`
}

// Switched is the result of the commands that switch something about a character.
type Switched struct {
	Character command.Character `json:"character"`
	What      string            `json:"what"`
	On        bool              `json:"on"`
	changes   []command.Change
}

// Text implements command.Result.
func (s Switched) Text() string {
	return fmt.Sprintf("%s is %s for %s.", s.What, command.Switch(s.On), s.Character.Name)
}

// Changes implements command.Changer.
func (s Switched) Changes() []command.Change { return s.changes }

func (g *GM) switchOption(o gmOption) func(context.Context, command.Call, switchOption) (Switched, error) {
	return func(ctx context.Context, call command.Call, p switchOption) (Switched, error) {
		result := Switched{Character: call.Target.Character, What: o.name}
		owner, err := g.ownerOf(ctx, result.Character)
		if err != nil {
			return result, err
		}
		if owner.Level == account.Player {
			return result, command.Fail(command.Conflict, "%s is only for staff, and the account of %s has level 0.", o.name, result.Character.Name)
		}
		err = g.Characters.Change(ctx, result.Character.GUID, func(tx *world.Tx, player *world.Player) error {
			before := command.Switch(player.Options&o.flag != 0 != o.inverted)
			after, flags := valueOr(p.State, before), uint32(0)
			if bool(after) != o.inverted {
				flags = o.flag
			}
			character.SetOptions(tx, player, o.flag, flags)
			if result.On = bool(after); p.State != nil {
				result.changes = changed(o.name, before, after)
			}
			return nil
		})
		return result, err
	}
}

// inGame runs a job with a character that must be playing, for changes that are not stored.
func (g *GM) inGame(who command.Character, job func(*world.Tx, *world.Player) error) error {
	h, err := g.playing(who)
	if err != nil {
		return err
	}
	return h.Call(func(tx *world.Tx, p *world.Player) error {
		if !p.InWorld() {
			return command.Fail(command.Unavailable, "%s is on a loading screen. Try again in a moment.", who.Name)
		}
		return job(tx, p)
	})
}

type onOrOff struct {
	State command.Switch `help:"on or off"`
}

func (g *GM) gmFly(_ context.Context, call command.Call, p onOrOff) (Switched, error) {
	return Switched{Character: call.Target.Character, What: "Flying", On: bool(p.State)}, g.inGame(call.Target.Character, func(tx *world.Tx, player *world.Player) error {
		move.Fly(tx, player, bool(p.State))
		return nil
	})
}

// ViewSet is the result of `gm setview`.
type ViewSet struct {
	Character command.Character `json:"character"`
	Through   string            `json:"through"`
}

// Text implements command.Result.
func (v ViewSet) Text() string {
	return fmt.Sprintf("The camera of %s follows %s.", v.Character.Name, v.Through)
}

func (g *GM) gmSetView(_ context.Context, call command.Call, _ command.None) (ViewSet, error) {
	result := ViewSet{call.Target.Character, call.Target.Character.Name}
	err := g.inGame(result.Character, func(tx *world.Tx, p *world.Player) error {
		p.SetGUID(field.PlayerFarsight, 0)
		if u := tx.Object(p.Selection()).AsUnit(); u != nil && u != &p.Unit && p.Sees(&u.Object) {
			p.SetGUID(field.PlayerFarsight, u.GUID)
			result.Through = u.DisplayName()
		}
		return nil
	})
	return result, err
}
