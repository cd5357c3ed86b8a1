package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/navmesh"
)

func (g *GM) mmapCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "mmap", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Shows whether creatures find paths, or switches that until the next start.", Example: "mmap on"}, g.mmap)
	command.Add(r, command.Spec{Path: "mmap path", Level: account.GameMaster, Effect: command.Reads,
		Takes: command.TargetAny, NeedsTarget: true,
		Summary: "Shows the path that the target would walk to a point, or to you.", Example: "on Bob mmap path -8894.2 -179.8 82.1"}, g.mmapPath)
	command.Add(r, command.Spec{Path: "mmap loc", Level: account.GameMaster, Effect: command.Reads,
		Takes: command.TargetAny, NeedsTarget: true,
		Summary: "Shows the target's navigation tile, and the nearest walkable point.", Example: "on Bob mmap loc"}, g.mmapLoc)
	command.Add(r, command.Spec{Path: "mmap loadedtiles", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Lists the navigation tiles that are in memory.", Example: "mmap loadedtiles"}, g.mmapLoadedTiles)
	command.Add(r, command.Spec{Path: "mmap stats", Level: account.GameMaster, Effect: command.Reads,
		Summary: "Sums up the navigation tiles that are in memory.", Example: "mmap stats"}, g.mmapStats)
	command.Add(r, command.Spec{Path: "mmap reload", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Forgets the navigation tiles, so that each is read again when next needed.", Example: "mmap reload"}, g.mmapReload)
}

// Pathfinding is the result of `mmap`.
type Pathfinding struct {
	Enabled bool `json:"enabled"`
}

// Text implements command.Result.
func (p Pathfinding) Text() string {
	if p.Enabled {
		return "mmaps are enabled"
	}
	return "mmaps are disabled, so creatures walk in straight lines"
}

type mmap struct {
	State *command.Switch `help:"on or off"`
}

func (g *GM) mmap(_ context.Context, _ command.Call, p mmap) (Pathfinding, error) {
	if p.State != nil {
		g.Terrain.SetPathfinding(bool(*p.State))
	}
	return Pathfinding{g.Terrain.Pathfinding()}, nil
}

// WalkedPath is the result of `mmap path`.
type WalkedPath struct {
	Points   []content.Position `json:"points"`
	Yards    float32            `json:"yards"`
	Complete bool               `json:"complete"`
}

// Text implements command.Result.
func (w WalkedPath) Text() string {
	var text lines
	outcome := "reaches the goal"
	if !w.Complete {
		outcome = "stops short of the goal"
	}
	text.add("The path %s after %.1f yards, by these points:", outcome, w.Yards)
	for _, p := range w.Points {
		text.add("%.2f %.2f %.2f", p.X, p.Y, p.Z)
	}
	return text.String()
}

type mmapPath struct {
	X *float32 `help:"of the goal; in chat, leave all three out for where you stand"`
	Y *float32 `help:"westwards"`
	Z *float32 `help:"height"`
}

func (g *GM) mmapPath(ctx context.Context, call command.Call, p mmapPath) (WalkedPath, error) {
	from, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return WalkedPath{}, err
	}
	to, err := g.pathGoal(ctx, call, from.Map, p)
	if err != nil {
		return WalkedPath{}, err
	}
	points, complete := g.Terrain.Path(from.Map, from.Point(), to.Point(), terrain.Walk|terrain.Swim)
	path, last := WalkedPath{Complete: complete}, from.Point()
	for _, point := range points {
		path.Points = append(path.Points, content.PositionAt(point, 0))
		path.Yards, last = path.Yards+last.Distance(point), point
	}
	return path, nil
}

func (g *GM) pathGoal(ctx context.Context, call command.Call, mapID uint32, p mmapPath) (content.Location, error) {
	if p.X != nil && p.Y != nil && p.Z != nil {
		to := content.Location{Map: mapID, Position: content.Position{X: *p.X, Y: *p.Y, Z: *p.Z}}
		return to, g.checkPlace(to)
	}
	if p != (mmapPath{}) || call.Self.GUID == 0 {
		return content.Location{}, command.Fail(command.BadArgument, "Give the goal as X Y Z.")
	}
	to, _, err := g.whereIs(ctx, command.Target{Kind: command.TargetCharacter, Character: call.Self})
	if err == nil && to.Map != mapID {
		err = command.Fail(command.BadArgument, "The target is on map %d, and you are on map %d.", mapID, to.Map)
	}
	return to, err
}

// MeshPlace is the result of `mmap loc`.
type MeshPlace struct {
	File    string            `json:"file"`
	Loaded  bool              `json:"loaded"`
	Nearest *content.Position `json:"nearest,omitzero"`
}

// Text implements command.Result.
func (m MeshPlace) Text() string {
	switch {
	case !m.Loaded:
		return m.File + " is not loaded, so creatures there walk in straight lines."
	case m.Nearest == nil:
		return m.File + " has nothing walkable within a few yards."
	}
	return fmt.Sprintf("%s: the nearest walkable point is %.2f %.2f %.2f.", m.File, m.Nearest.X, m.Nearest.Y, m.Nearest.Z)
}

func (g *GM) mmapLoc(ctx context.Context, call command.Call, _ struct{}) (MeshPlace, error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return MeshPlace{}, err
	}
	place := MeshPlace{File: navmesh.FileName(geom.TileAt(at.Map, at.Point()))}
	if mesh := g.Terrain.Mesh(at.Map); mesh != nil && mesh.Covers(at.Point()) {
		place.Loaded = true
		if spot, ok := mesh.Nearest(at.Point(), navmesh.Filter{Allow: ^navmesh.Surface(0)}); ok {
			place.Nearest = new(content.PositionAt(spot.Vec, 0))
		}
	}
	return place, nil
}

// MeshTiles is the result of `mmap loadedtiles`.
type MeshTiles struct {
	Files []string `json:"files"`
}

// Text implements command.Result.
func (m MeshTiles) Text() string {
	text := lines{fmt.Sprintf("Navigation tiles in memory: %d", len(m.Files))}
	return append(text, m.Files...).String()
}

func (g *GM) mmapLoadedTiles(context.Context, command.Call, struct{}) (MeshTiles, error) {
	tiles := MeshTiles{Files: []string{}}
	for _, tile := range g.Terrain.MeshTiles() {
		tiles.Files = append(tiles.Files, navmesh.FileName(tile.Tile))
	}
	return tiles, nil
}

// MeshStats is the result of `mmap stats`.
type MeshStats struct {
	Pathfinding
	Tiles     int `json:"tiles"`
	Polygons  int `json:"polygons"`
	Triangles int `json:"triangles"`
}

// Text implements command.Result.
func (m MeshStats) Text() string {
	return fmt.Sprintf("%s\nTiles: %d Polygons: %d Triangles: %d", m.Pathfinding.Text(), m.Tiles, m.Polygons, m.Triangles)
}

func (g *GM) mmapStats(context.Context, command.Call, struct{}) (MeshStats, error) {
	stats := MeshStats{Pathfinding: Pathfinding{g.Terrain.Pathfinding()}}
	for _, tile := range g.Terrain.MeshTiles() {
		stats.Tiles++
		stats.Polygons += tile.Polygons
		stats.Triangles += tile.Triangles
	}
	return stats, nil
}

// MeshesReloaded is the result of `mmap reload`.
type MeshesReloaded struct {
	Forgotten int `json:"forgotten"`
}

// Text implements command.Result.
func (m MeshesReloaded) Text() string {
	return fmt.Sprintf("Navigation tiles forgotten: %d. Each is read again when it is needed.", m.Forgotten)
}

func (g *GM) mmapReload(context.Context, command.Call, struct{}) (MeshesReloaded, error) {
	result := MeshesReloaded{len(g.Terrain.MeshTiles())}
	g.Terrain.ReloadMeshes()
	return result, nil
}
