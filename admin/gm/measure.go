package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
)

func (g *GM) measureCommands(r *command.Registry) {
	const other = " creature:79970"
	command.Add(r, placedSpec("distance", account.Moderator, command.Reads, "Shows how far you are from something, centre to centre.", other), g.measure)
	command.Add(r, placedSpec("angle", account.Moderator, command.Reads, "Shows the bearing from you to something, in radians.", other), g.measure)
	command.Add(r, placedSpec("debug los", account.Developer, command.Reads, "Shows whether the scenery lets you see something.", other), g.lineOfSight)
}

// ends returns where a call's target is, and where the other of the command is on the same map.
func (g *GM) ends(ctx context.Context, call command.Call, p second) (from, to content.Location, err error) {
	other, err := g.other(ctx, call, p)
	if err == nil {
		from, _, err = g.whereIs(ctx, call.Target)
	}
	if err == nil {
		to, _, err = g.whereIs(ctx, other)
	}
	if err == nil && from.Map != to.Map {
		err = command.Fail(command.Conflict, "%s is on map %d, and %s on map %d.", call.Target, from.Map, other, to.Map)
	}
	return from, to, err
}

// Measured is the result of `distance` and `angle`.
type Measured struct {
	Yards     float32 `json:"yards"`
	FlatYards float32 `json:"flat_yards"`
	Bearing   float32 `json:"bearing"`
}

// Text implements command.Result.
func (m Measured) Text() string {
	return fmt.Sprintf("Distance: %.2f yards, or %.2f on the map. Angle: %.4f.", m.Yards, m.FlatYards, m.Bearing)
}

func (g *GM) measure(ctx context.Context, call command.Call, p second) (Measured, error) {
	from, to, err := g.ends(ctx, call, p)
	flat := to.Position
	flat.Z = from.Z
	return Measured{from.Distance(to.Position), from.Distance(flat), from.Bearing(to.Position)}, err
}

// LineOfSight is the result of `debug los`.
type LineOfSight struct {
	Clear      bool `json:"clear"`
	HasScenery bool `json:"has_scenery"` // without it every line is clear
}

// Text implements command.Result.
func (l LineOfSight) Text() string {
	switch {
	case !l.Clear:
		return "Something is in the way."
	case !l.HasScenery:
		return "Nothing is in the way, but DataDir has no vmaps for this place."
	}
	return "Nothing is in the way."
}

func (g *GM) lineOfSight(ctx context.Context, call command.Call, p second) (LineOfSight, error) {
	from, to, err := g.ends(ctx, call, p)
	if err != nil {
		return LineOfSight{}, err
	}
	return LineOfSight{g.Terrain.InSight(from.Map, from.Point(), to.Point()), g.Terrain.Coverage(from.Map, from.Point()).Scenery}, nil
}
