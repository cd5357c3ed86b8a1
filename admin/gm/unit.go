package gm

import (
	"context"
	"strconv"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

func unitSpec(path string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
	return command.Spec{Path: path, Level: level, Effect: effect, Takes: command.TargetUnit, NeedsTarget: true, Summary: summary, Example: "on Bob " + path + arguments}
}

// playerSpec declares a command on the selected character.
func playerSpec(path string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
	spec := unitSpec(path, level, effect, summary, arguments)
	spec.Takes = command.TargetCharacter
	return spec
}

// selfSpec declares a command that in chat acts on the caller's own character.
func selfSpec(path string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
	spec := playerSpec(path, level, effect, summary, arguments)
	spec.OnSelf = true
	return spec
}

// Done is the result of a command that does one thing to a unit.
type Done struct {
	Name    string `json:"name"`
	Outcome string `json:"outcome"`
	changes []command.Change
}

// Text implements command.Result.
func (d Done) Text() string { return d.Name + " " + d.Outcome + "." }

// Changes implements command.Changer.
func (d Done) Changes() []command.Change { return d.changes }

// withUnit runs a job with the player or creature that a call is aimed at, in its map.
func (g *GM) withUnit(ctx context.Context, call command.Call, job func(*world.Tx, *world.Unit) error) error {
	if call.Target.Kind == command.TargetCreature {
		return g.withSpawned(ctx, call, spawnID(call.Target), func(tx *world.Tx, o *world.Object) error { return job(tx, o.AsUnit()) })
	}
	h, err := g.playing(call.Target.Character)
	if err != nil {
		return err
	}
	if err := call.OutranksOrIs(ctx, h.Account); err != nil {
		return err
	}
	return h.Call(func(tx *world.Tx, p *world.Player) error {
		if err := checkArrived(p); err != nil {
			return err
		}
		return job(tx, &p.Unit)
	})
}

func checkArrived(p *world.Player) error {
	if p.Playing() && (!p.InWorld() || p.Path != nil) {
		return command.Fail(command.Conflict, "%s is travelling; try again when it has arrived.", p.Name)
	}
	return nil
}

// lookAtUnit is withUnit for a job that changes nothing, and so works on an absent character too.
func (g *GM) lookAtUnit(ctx context.Context, call command.Call, look func(*world.Tx, *world.Unit) error) error {
	if call.Target.Kind == command.TargetCreature {
		return g.withUnit(ctx, call, look)
	}
	return g.Characters.Inspect(ctx, call.Target.Character.GUID, func(tx *world.Tx, p *world.Player) error { return look(tx, &p.Unit) })
}

// reporting makes a command of a function that describes a unit.
func reporting[R any](g *GM, describe func(*world.Tx, *world.Unit) R) func(context.Context, command.Call, command.None) (R, error) {
	return func(ctx context.Context, call command.Call, _ command.None) (result R, err error) {
		err = g.lookAtUnit(ctx, call, func(tx *world.Tx, u *world.Unit) error {
			result = describe(tx, u)
			return nil
		})
		return result, err
	}
}

// doTo runs a job with the unit that a call is aimed at.
func (g *GM) doTo(ctx context.Context, call command.Call, job func(*world.Tx, *world.Unit) (outcome, error)) (done Done, err error) {
	err = g.withUnit(ctx, call, func(tx *world.Tx, u *world.Unit) error {
		o, err := job(tx, u)
		done = Done{u.DisplayName(), o.text, o.changes}
		return err
	})
	return done, err
}

// doForGood is doTo for what is stored if the unit is a character, which then need not be playing.
func (g *GM) doForGood(ctx context.Context, call command.Call, job func(*world.Tx, *world.Unit) (outcome, error)) (Done, error) {
	if call.Target.Kind == command.TargetCreature {
		return g.doTo(ctx, call, job)
	}
	return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
		if err := checkArrived(p); err != nil {
			return outcome{}, err
		}
		return job(tx, &p.Unit)
	})
}

func (g *GM) doToPlayer(ctx context.Context, call command.Call, job func(*world.Tx, *world.Player) (outcome, error)) (Done, error) {
	return g.doTo(ctx, call, func(tx *world.Tx, u *world.Unit) (outcome, error) {
		if u.AsPlayer() == nil {
			return outcome{}, command.Fail(command.BadArgument, "%s is not a player.", u.DisplayName())
		}
		return job(tx, u.AsPlayer())
	})
}

// doToCharacter is doToPlayer for a change that is stored, and so works offline too.
func (g *GM) doToCharacter(ctx context.Context, call command.Call, who command.Character, job func(*world.Tx, *world.Player) (outcome, error)) (done Done, err error) {
	if err := call.OutranksOrIs(ctx, who.Account); err != nil {
		return done, err
	}
	err = g.Characters.Change(ctx, who.GUID, func(tx *world.Tx, p *world.Player) error {
		o, err := job(tx, p)
		done = Done{p.Name, o.text, o.changes}
		return err
	})
	return done, err
}

// aimedAt returns a call with a character for its target.
func aimedAt(call command.Call, who command.Character) command.Call {
	call.Target = command.Target{Kind: command.TargetCharacter, Character: who}
	return call
}

// second is the parameter of the commands between the GM and what it has selected.
type second struct {
	Other string `help:"a character's name, creature:GUID, object:GUID or at:MAP,X,Y,Z; left out, what you have selected" arg:"optional" link:"creature,player"`
}

// other returns what a command sets against its target. A bare number is a creature's guid, as a link gives it.
func (g *GM) other(ctx context.Context, call command.Call, p second) (other command.Target, err error) {
	if guid, notNumber := strconv.ParseUint(p.Other, 10, 32); notNumber == nil {
		return command.Target{Kind: command.TargetCreature, GUID: uint32(guid)}, nil
	}
	if p.Other != "" {
		return call.FindTarget(ctx, p.Other)
	}
	if h := g.Characters.Playing(call.Target.Character.GUID); h != nil {
		err = h.Call(func(tx *world.Tx, player *world.Player) error {
			other = selection(tx, player.Selection())
			return nil
		})
	}
	if err == nil && other.Kind == 0 {
		err = command.Fail(command.BadArgument, "Nothing is selected. End the line with a character's name or with creature:GUID, such as creature:79970.")
	}
	return other, err
}

// doBetween runs a job with the target player and another unit in its map.
func (g *GM) doBetween(ctx context.Context, call command.Call, p second, job func(*world.Tx, *world.Player, *world.Unit) (outcome, error)) (Done, error) {
	other, err := g.other(ctx, call, p)
	if err != nil {
		return Done{}, err
	}
	return g.doToPlayer(ctx, call, func(tx *world.Tx, player *world.Player) (outcome, error) {
		u := tx.Object(packet.PlayerGUID(other.Character.GUID)).AsUnit()
		if other.Kind == command.TargetCreature {
			u = findSpawned(tx, spawnID(other)).AsUnit()
		}
		if u == nil || u == &player.Unit || !player.Sees(&u.Object) {
			return outcome{}, command.Fail(command.NotFound, "%s is not another unit in sight of %s.", other, player.Name)
		}
		return job(tx, player, u)
	})
}
