package gm

import (
	"context"
	"fmt"
	"math"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

func goSpec(path, summary, arguments string) command.Spec {
	return command.Spec{Path: path, Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true, Summary: summary, Example: "on Bob " + path + arguments}
}

func (g *GM) goCommands(r *command.Registry) {
	command.Add(r, goSpec("go xy", "Teleports you to the ground or water at a point.", " -8949.95 -132.49 0"), g.goXY)
	command.Add(r, goSpec("go xyzo", "Teleports you to a point, facing a given way.", " -8949.95 -132.49 83.53 3.14 0"), g.goXYZO)
	command.Add(r, goSpec("go zonexy", "Teleports you to a point of a zone's map, as the client shows it.", " 48 42 12"), g.goZoneXY)
	command.Add(r, goSpec("go grid", "Teleports you to the middle of one of a map's 64 by 64 tiles.", " 15 31 0"), g.goGrid)
	command.Add(r, goSpec("go forward", "Moves you the way that you face.", " 5"), func(ctx context.Context, call command.Call, p goYards) (Teleported, error) {
		return g.goRelative(ctx, call, goRelative{Forward: p.Yards})
	})
	command.Add(r, goSpec("go up", "Moves you up or, for a negative distance, down.", " 5"), func(ctx context.Context, call command.Call, p goYards) (Teleported, error) {
		return g.goRelative(ctx, call, goRelative{Up: p.Yards})
	})
	command.Add(r, goSpec("go relative", "Moves you forward, left and up.", " 5 2 0"), g.goRelative)
	command.Add(r, goSpec("go target", "Teleports you to the unit that you have selected.", ""), g.goTarget)
}

// goTo teleports the call's character to where find says, which is not run in a map.
func (g *GM) goTo(ctx context.Context, call command.Call, find func(from content.Location) (Spawned, error)) (Teleported, error) {
	from, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return Teleported{}, err
	}
	goal, err := find(from)
	if err != nil {
		return Teleported{}, err
	}
	goal.At.O = from.O
	result, err := g.teleport(ctx, call.Target.Character, func(content.Location) content.Location { return goal.At })
	result.Place = goal.Name
	return result, err
}

// surface returns the highest ground or water at a point.
func (g *GM) surface(at content.Location) (Spawned, error) {
	const sky = 1500
	if err := g.checkPlace(at); err != nil {
		return Spawned{}, err
	}
	var known bool
	if at.Z, known = g.Terrain.Floor(at.Map, terrain.Point{X: at.X, Y: at.Y, Z: sky}); !known {
		return Spawned{}, command.Fail(command.NotFound, "DataDir has no ground at %.2f %.2f on map %d. Give the height: go xyz X Y Z MAP", at.X, at.Y, at.Map)
	}
	if liquid, wet := g.Terrain.Liquid(at.Map, at.Point()); wet {
		at.Z = max(at.Z, liquid.Surface)
	}
	return Spawned{At: at}, nil
}

type goXY struct {
	X   float32 `help:"northwards"`
	Y   float32 `help:"westwards"`
	Map *uint32 `help:"if not the map that the character is on"`
}

func (g *GM) goXY(ctx context.Context, call command.Call, p goXY) (Teleported, error) {
	return g.goTo(ctx, call, func(from content.Location) (Spawned, error) {
		return g.surface(content.Location{Map: valueOr(p.Map, from.Map), Position: content.Position{X: p.X, Y: p.Y}})
	})
}

type goGrid struct {
	X   float32 `help:"the tile's number from the south" range:"0,63"`
	Y   float32 `help:"the tile's number from the east" range:"0,63"`
	Map *uint32 `help:"if not the map that the character is on"`
}

func (g *GM) goGrid(ctx context.Context, call command.Call, p goGrid) (Teleported, error) {
	middle := func(tile float32) float32 { return (tile+0.5)*content.MapHalfSize/32 - content.MapHalfSize }
	return g.goXY(ctx, call, goXY{middle(p.X), middle(p.Y), p.Map})
}

type goZoneXY struct {
	X    float32 `help:"per cent from the left" range:"0,100"`
	Y    float32 `help:"per cent from the top" range:"0,100"`
	Area *uint32 `help:"the zone or a part of it, if not the one that the character is in" link:"area"`
}

func (g *GM) goZoneXY(ctx context.Context, call command.Call, p goZoneXY) (Teleported, error) {
	_, zone, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return Teleported{}, err
	}
	catalog := g.World.Content()
	area := catalog.Areas[valueOr(p.Area, zone)]
	if area == nil {
		return Teleported{}, command.Fail(command.NotFound, "There is no area %d. Search with: lookup area PART", valueOr(p.Area, zone))
	}
	chart, charted := catalog.ZoneMaps[area.Zone()]
	if !charted {
		return Teleported{}, command.Fail(command.NotFound, "DataDir has no map of %s.", area.Name)
	}
	return g.goTo(ctx, call, func(content.Location) (Spawned, error) { return g.surface(chart.At(p.X, p.Y)) })
}

type goXYZO struct {
	X   float32 `help:"northwards"`
	Y   float32 `help:"westwards"`
	Z   float32 `help:"height"`
	O   float32 `help:"the facing, in radians from north to west"`
	Map *uint32 `help:"if not the map that the character is on"`
}

// oneTurn brings a facing between 0 and 2π.
func oneTurn(facing float32) float32 {
	return float32(math.Mod(math.Mod(float64(facing), 2*math.Pi)+2*math.Pi, 2*math.Pi))
}

func (g *GM) goXYZO(ctx context.Context, call command.Call, p goXYZO) (Teleported, error) {
	return g.teleport(ctx, call.Target.Character, func(from content.Location) content.Location {
		return content.Location{Map: valueOr(p.Map, from.Map), Position: content.Position{X: p.X, Y: p.Y, Z: p.Z, O: oneTurn(p.O)}}
	})
}

type goYards struct {
	Yards float32 `help:"how far" default:"10"`
}

type goRelative struct {
	Forward float32 `help:"yards; negative for back" default:"0"`
	Left    float32 `help:"yards; negative for right" default:"0"`
	Up      float32 `help:"yards; negative for down" default:"0"`
}

func (g *GM) goRelative(ctx context.Context, call command.Call, p goRelative) (Teleported, error) {
	return g.teleport(ctx, call.Target.Character, func(from content.Location) content.Location {
		to := from.Ahead(from.O, p.Forward).Ahead(from.O+math.Pi/2, p.Left)
		to.Z, to.O = to.Z+p.Up, from.O
		return content.Location{Map: from.Map, Position: to}
	})
}

func (g *GM) goTarget(ctx context.Context, call command.Call, _ command.None) (Teleported, error) {
	return g.goTo(ctx, call, func(content.Location) (goal Spawned, err error) {
		err = g.inGame(call.Target.Character, func(tx *world.Tx, p *world.Player) error {
			u := tx.Object(p.Selection()).AsUnit()
			if u == nil || !p.Perceives(&u.Object) {
				return command.Fail(command.NotFound, "%s has selected no unit on its map.", p.Name)
			}
			goal = Spawned{Name: u.DisplayName(), At: content.Location{Map: p.Map, Position: u.Position()}}
			return nil
		})
		return goal, err
	})
}

func numbered(what string, id uint32, at content.Location) Spawned {
	return Spawned{Name: fmt.Sprint(what, " ", id), At: at}
}
