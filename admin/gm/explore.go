package gm

import (
	"context"
	"math"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) exploreCommands(r *command.Registry) {
	const level = account.TicketMaster
	command.Add(r, characterSpec("showarea", level, "Marks an area as explored for a character.", " 87"), g.markArea(true))
	command.Add(r, characterSpec("hidearea", level, "Marks an area as not explored for a character.", " 87"), g.markArea(false))
	command.Add(r, characterSpec("explorecheat", level, "Marks every area as explored for a character or, for 0, none.", " 1"), g.exploreAll)
	command.Add(r, characterSpec("taxicheat", level, "Lets a character fly to every flight point, whether it knows it or not.", " on"), g.taxiCheat)
	command.Add(r, characterSpec("character fillflys", account.GameMaster, "Teaches a character every flight point of its side.", ""),
		func(ctx context.Context, call command.Call, _ command.None) (Done, error) {
			return g.doToCharacter(ctx, call, call.Target.Character, func(tx *world.Tx, p *world.Player) (outcome, error) {
				return did("learns %d flight points", taxi.RevealAll(tx, p)), nil
			})
		})
}

type markArea struct {
	Area uint32 `help:"an entry of area_template" link:"area"`
}

func (g *GM) markArea(explored command.Switch) func(context.Context, command.Call, markArea) (Done, error) {
	return func(ctx context.Context, call command.Call, p markArea) (Done, error) {
		area := g.World.Content().Areas[p.Area]
		if area == nil {
			return Done{}, command.Fail(command.NotFound, "There is no area %d. Search with: lookup area PART", p.Area)
		}
		return g.doToCharacter(ctx, call, call.Target.Character, func(_ *world.Tx, player *world.Player) (outcome, error) {
			before := command.Switch(progress.Explored(player, area))
			if !progress.SetExplored(player, area, bool(explored)) {
				return outcome{}, command.Fail(command.BadArgument, "%s is not an area that can be explored.", area.Name)
			}
			return replaced("the map of "+area.Name, before, explored), nil
		})
	}
}

func (g *GM) exploreAll(ctx context.Context, call command.Call, p onOrOff) (Done, error) {
	return g.doToCharacter(ctx, call, call.Target.Character, func(_ *world.Tx, player *world.Player) (outcome, error) {
		for i := range field.Index(progress.ExploredWords) {
			player.SetFlags(field.PlayerExploredZones+i, math.MaxUint32, bool(p.State))
		}
		return did("has the map of every area %s", p.State), nil
	})
}

func (g *GM) taxiCheat(ctx context.Context, call command.Call, p onOrOff) (Done, error) {
	return g.doToCharacter(ctx, call, call.Target.Character, func(_ *world.Tx, player *world.Player) (outcome, error) {
		before := command.Switch(player.Options&world.OptionAllFlights != 0)
		if player.Options &^= world.OptionAllFlights; p.State {
			player.Options |= world.OptionAllFlights
		}
		return replaced("all flights", before, p.State), nil
	})
}
