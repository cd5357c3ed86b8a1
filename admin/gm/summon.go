package gm

import (
	"context"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) summonCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "goname", Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Teleports you to a character, or to where it logged out.", Example: "on Bob goname Alice"}, g.goName)
	command.Add(r, command.Spec{Path: "namego", Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Teleports a character, in the game or not, to you.", Example: "on Alice namego Bob"}, g.nameGo)
	command.Add(r, command.Spec{Path: "recall", Level: account.Moderator, Effect: command.ChangesCharacters,
		Summary: "Takes a player back to where it was before a command last teleported it.", Example: "recall Bob"}, g.recall)
	command.Add(r, command.Spec{Path: "unstuck", Level: account.Player, Effect: command.ChangesCharacters,
		Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Takes you to the nearest graveyard, with resurrection sickness: from level 10, out of combat and battlegrounds, once an hour.", Example: "on Bob unstuck"}, g.unstuck)
}

// spot is a location, with the instance of its map if it has one.
type spot struct {
	content.Location
	instance uint32
}

func (g *GM) spotOf(ctx context.Context, t command.Target) (at spot, err error) {
	if t.Kind != command.TargetCharacter {
		at.Location, _, err = g.whereIs(ctx, t)
		return at, err
	}
	err = g.Characters.Inspect(ctx, t.Character.GUID, func(tx *world.Tx, p *world.Player) error {
		at = spot{p.Location(), tx.Instance()}
		return nil
	})
	return at, err
}

// bring teleports a character to a spot.
func (g *GM) bring(ctx context.Context, who command.Character, to spot) (Teleported, error) {
	return g.teleportWithin(ctx, who, to.instance, func(content.Location) content.Location { return to.Location })
}

type goName struct {
	Character command.Character `help:"whom to go to"`
}

func (g *GM) goName(ctx context.Context, call command.Call, p goName) (Teleported, error) {
	return g.meet(ctx, call.Target.Character, command.Target{Kind: command.TargetCharacter, Character: p.Character})
}

type nameGo struct {
	Character command.Character `help:"who comes" rank:"self"`
}

func (g *GM) nameGo(ctx context.Context, call command.Call, p nameGo) (Teleported, error) {
	result, err := g.meet(ctx, p.Character, call.Target)
	if err == nil {
		g.tellSummoned(p.Character.GUID)
	}
	return result, err
}

func (g *GM) tellSummoned(id uint32) {
	if h := g.Characters.Playing(id); h != nil {
		h.Inform("You have been summoned by the staff.")
	}
}

func (g *GM) meet(ctx context.Context, who command.Character, target command.Target) (Teleported, error) {
	if target.Character.GUID == who.GUID {
		return Teleported{}, command.Fail(command.BadArgument, "%s can't be teleported to itself. Name another character.", who.Name)
	}
	to, err := g.spotOf(ctx, target)
	if err != nil {
		return Teleported{}, err
	}
	return g.bring(ctx, who, to)
}

func (g *GM) recall(ctx context.Context, _ command.Call, p subject) (Teleported, error) {
	var back *content.Location
	err := g.Characters.Inspect(ctx, p.Character.GUID, func(_ *world.Tx, player *world.Player) error {
		if back = player.Recall; back == nil {
			return command.Fail(command.Conflict, "No command has teleported %s since it logged in.", player.Name)
		}
		return nil
	})
	if err != nil {
		return Teleported{}, err
	}
	return g.bring(ctx, p.Character, spot{Location: *back})
}

func (g *GM) unstuck(ctx context.Context, call command.Call, _ struct{}) (Teleported, error) {
	// The wait is kept as the cooldown of the spell that VMaNGOS uses for this.
	const undyingSoul, sickness, leastLevel, wait = 20939, 15007, 10, time.Hour
	result := Teleported{Character: call.Target.Character}
	err := g.Characters.Change(ctx, result.Character.GUID, func(tx *world.Tx, p *world.Player) error {
		switch left := p.Magic.Cooldowns[undyingSoul].Ends.Sub(tx.Now()); {
		case p.Level() < leastLevel:
			return command.Fail(command.Conflict, "%s is below level %d. Use the hearthstone, or Character Stuck in the help window.", p.Name, leastLevel)
		case p.Battle.Match != 0:
			return command.Fail(command.Conflict, "%s is in a battleground.", p.Name)
		case !p.Playing():
			return command.Fail(command.Conflict, "%s is not in the game. This takes it home: on %[1]s start", p.Name)
		case !p.InWorld() || p.InCombat() || p.Has(field.UnitFlags, world.UnitInFlight) || !p.Alive() && !p.IsGhost():
			return command.Fail(command.Conflict, "%s must be in the game, and neither fighting, flying nor lying dead.", p.Name)
		case left > 0:
			return command.Fail(command.Conflict, "%s can do that again in %s.", p.Name, left.Round(time.Second))
		}
		result.From, result.To, result.Online = p.Location(), p.Home, true
		if yard, found := tx.Content().Graveyard(p.Location(), p.Area, p.Zone, p.Race.Team()); found {
			result.To = yard
		}
		if p.Magic.Cooldowns == nil {
			p.Magic.Cooldowns = make(map[uint32]world.Cooldown)
		}
		p.Magic.Cooldowns[undyingSoul] = world.Cooldown{Ends: tx.Now().Add(wait)}
		g.Spells.Give(tx, &p.Unit, &p.Unit, sickness)
		return move.Teleport(tx, p, result.To)
	})
	return result, err
}
