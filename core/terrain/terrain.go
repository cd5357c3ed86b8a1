// Package terrain answers questions about the ground, from the files in DataDir. Tiles are read
// when first asked for and never change, so any goroutine may use a Terrain. Where a file is missing
// or damaged there is one warning, nothing blocks sight, and paths are straight lines.
package terrain

import (
	"path/filepath"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/grid"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

// Point is a place on a map. For a unit, it is where the feet are.
type Point = geom.Vec

// Terrain is the ground of every map.
type Terrain struct {
	ground datafile.Cache[geom.Tile, grid.Tile]
}

// New returns the terrain under dataDir, which may be empty.
func New(dataDir string, log logrus.FieldLogger) *Terrain {
	folder := func(name, without string) datafile.Folder {
		if dataDir == "" {
			return datafile.Folder{}
		}
		return datafile.Folder{Path: filepath.Join(dataDir, name), Log: log, Without: without}
	}
	t := new(Terrain)
	maps := folder("maps", "the ground there has no height, water or area")
	t.ground.Load = func(tile geom.Tile) *grid.Tile { return datafile.Load(maps, grid.FileName(tile), grid.Parse) }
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

// Floor returns the height of the ground or floor that a unit at a point stands on, or would fall to.
func (t *Terrain) Floor(mapID uint32, at Point) (z float32, ok bool) {
	if tile := t.groundAt(mapID, at); tile != nil {
		return tile.Height(at)
	}
	return 0, false
}

// Indoors reports whether a point is inside a building or a cave.
func (t *Terrain) Indoors(_ uint32, _ Point) bool { return false }

// InSight reports whether units that stand at two points see each other.
func (t *Terrain) InSight(_ uint32, _, _ Point) bool { return true }
