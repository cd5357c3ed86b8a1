package gm

import (
	"context"
	"fmt"
	"strconv"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) gmModeCommands(r *command.Registry) {
	spec := func(path string, level account.Level, summary string) command.Spec {
		return command.Spec{Path: path, Level: level, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
			Summary: summary, Example: "on Alice " + path + " on"}
	}
	command.Add(r, spec("gm", account.TicketMaster, "Shows or switches GM mode, in which nothing is hostile and hidden things show."),
		g.switchOption(gmOption{name: "GM mode", flag: world.OptionGMMode}))
	command.Add(r, spec("gm chat", account.Moderator, "Shows or switches the GM badge on your chat."),
		g.switchOption(gmOption{name: "GM badge", flag: world.OptionGMBadge}))
	command.Add(r, spec("gm visible", account.TicketMaster, "Shows or switches whether accounts below your level see you."), g.gmVisible)
	command.Add(r, command.Spec{Path: "gm fly", Level: account.GameMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Lets a player fly, until it jumps.", Example: "on Alice gm fly on"}, g.gmFly)
	command.Add(r, command.Spec{Path: "gm setview", Level: account.TicketMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Moves your camera to the unit that you have selected, or back if that is yourself or none.", Example: "on Alice gm setview"}, g.gmSetView)
}

// gmOption is one of a GM's stored options.
type gmOption struct {
	name     string
	flag     uint32
	inverted bool // the flag is set when the option is off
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

// visibility is on or off, or a level of invisibility as in VMaNGOS, where 0 is visible.
type visibility command.Switch

func (v *visibility) UnmarshalText(text []byte) error {
	if level, err := strconv.ParseUint(string(text), 10, 8); err == nil && account.Level(level) <= account.Console {
		*v = level == 0
		return nil
	}
	on, err := command.ParseSwitch(string(text))
	*v = visibility(on)
	return err
}

type gmVisible struct {
	State *visibility `help:"on or off, or as in VMaNGOS 0 for on and any higher level for off; left out, the state is shown"`
}

func (g *GM) gmVisible(ctx context.Context, call command.Call, p gmVisible) (Switched, error) {
	option := gmOption{name: "Visibility", flag: world.OptionInvisible, inverted: true}
	return g.switchOption(option)(ctx, call, switchOption{(*command.Switch)(p.State)})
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
