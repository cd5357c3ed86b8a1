// Package terrain answers questions about the ground, from the files in DataDir. Tiles are read
// when first asked for and never change, so any goroutine may use a Terrain. Where a file is missing
// or damaged there is one warning, nothing blocks sight, and paths are straight lines.
package terrain

import (
	"path/filepath"
	"sync/atomic"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/grid"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
	"github.com/castellan-server/castellan/core/terrain/navmesh"
	"github.com/castellan-server/castellan/core/terrain/vmap"
)

// Point is a place on a map. For a unit, it is where the feet are.
type Point = geom.Vec

// Terrain is the ground of every map.
type Terrain struct {
	ground   datafile.Cache[geom.Tile, grid.Tile]
	scenery  *vmap.Scenery
	meshes   datafile.Cache[uint32, navmesh.Mesh]
	straight atomic.Bool // set while pathfinding is off
}

// New returns the terrain under dataDir, which may be empty.
func New(dataDir string, log logrus.FieldLogger) *Terrain {
	folder := func(name, without string) datafile.Folder {
		if dataDir == "" {
			return datafile.Folder{}
		}
		return datafile.Folder{Path: filepath.Join(dataDir, name), Log: log, Without: without}
	}
	t := &Terrain{scenery: vmap.Open(folder("vmaps", "what it holds has no floors and blocks no sight"))}
	maps := folder("maps", "the ground there has no height, water or area")
	t.ground.Load = func(tile geom.Tile) *grid.Tile {
		if t.scenery.IsWhole(tile.Map) && !maps.Has(grid.FileName(tile)) {
			return nil
		}
		return datafile.Load(maps, grid.FileName(tile), grid.Parse)
	}
	mmaps := folder("mmaps", "creatures there walk in straight lines")
	t.meshes.Load = func(mapID uint32) *navmesh.Mesh { return navmesh.Open(mmaps, mapID) }
	return t
}

// groundAt returns the open ground over or under a point, or nil if there is none.
func (t *Terrain) groundAt(mapID uint32, at Point) *grid.Tile {
	if !at.OnMap() {
		return nil
	}
	return t.ground.Get(geom.TileAt(mapID, at))
}

// AreaFlag returns the flag of the open ground's area at a point, or zero where there is no file for it.
func (t *Terrain) AreaFlag(mapID uint32, x, y, z float32) uint16 {
	at := Point{X: x, Y: y, Z: z}
	if tile := t.groundAt(mapID, at); tile != nil {
		return tile.AreaFlag(at)
	}
	return 0
}

// Coverage says which files there are for a place.
type Coverage struct{ Ground, Scenery bool }

// Coverage reports which files could be read for the tile at a point.
func (t *Terrain) Coverage(mapID uint32, at Point) Coverage {
	return Coverage{t.groundAt(mapID, at) != nil, at.OnMap() && t.scenery.Covers(geom.TileAt(mapID, at))}
}
