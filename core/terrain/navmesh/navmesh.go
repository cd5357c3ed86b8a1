// Package navmesh reads the files in DataDir/mmaps, which are Detour's tiles of walkable polygons,
// and finds ways over them. Tiles are read when first needed and never change, so any goroutine may
// use a Mesh.
package navmesh

import (
	"fmt"
	"sync"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

// Surface is a set of bits that say what a polygon is.
type Surface uint16

// The surfaces. Steep polygons are Ground too, and shallows are both Ground and Water.
const (
	Ground Surface = 1 << iota
	Magma
	Slime
	Water
	Steep
)

// Filter chooses the polygons that have some surface of Allow and none of Avoid.
type Filter struct{ Allow, Avoid Surface }

func (f Filter) passes(p *polygon) bool { return p.Surface&f.Allow != 0 && p.Surface&f.Avoid == 0 }

// Mesh is the walkable surface of one map. The points that its methods take must be finite.
type Mesh struct {
	mapID    uint32
	tiles    datafile.Cache[geom.Tile, tile]
	searches *sync.Pool
}

// Open returns a map's mesh, or nil if the folder has none for it.
func Open(folder datafile.Folder, mapID uint32) *Mesh {
	m := &Mesh{mapID: mapID, searches: newSearches()}
	m.tiles.Load = func(at geom.Tile) *tile {
		t := datafile.Load(folder, FileName(at), parseTile)
		if t != nil {
			t.at, t.mesh = at, m
		}
		return t
	}
	return datafile.Load(folder, fmt.Sprintf("%03d.mmap", mapID), func(r *datafile.Reader) *Mesh {
		const parametersSize = 28 // none is needed: a tile's name says where it lies
		r.Bytes(parametersSize)
		return m
	})
}

// FileName returns the name of a tile's file.
func FileName(at geom.Tile) string {
	return fmt.Sprintf("%03d%02d%02d.mmtile", at.Map, at.Row, at.Column)
}

// Covers reports whether the tile at a point could be read.
func (m *Mesh) Covers(at geom.Vec) bool { return m.tiles.Get(geom.TileAt(m.mapID, at)) != nil }

// TileSize counts what a loaded tile holds.
type TileSize struct {
	geom.Tile
	Polygons, Triangles int
}

// Loaded lists the tiles that have been read, in no order.
func (m *Mesh) Loaded() []TileSize {
	var sizes []TileSize
	for at, t := range m.tiles.All() {
		sizes = append(sizes, TileSize{at, len(t.polygons), len(t.detailTriangles)})
	}
	return sizes
}

// Spot is a point on the mesh. The zero Spot is nowhere.
type Spot struct {
	geom.Vec
	on *polygon
}

// Nearest returns the spot nearest to a point, if there is one within a few yards.
func (m *Mesh) Nearest(to geom.Vec, filter Filter) (Spot, bool) {
	// Most points stand on the mesh, and a small search settles those.
	const underfoot, aside, above, below = 1, 5, 3, 10
	spot := m.nearestIn(to, geom.Vec{X: -underfoot, Y: -underfoot, Z: -underfoot}, geom.Vec{X: underfoot, Y: underfoot, Z: underfoot}, filter)
	if spot.on == nil || spot.Distance(to) > underfoot {
		spot = m.nearestIn(to, geom.Vec{X: -aside, Y: -aside, Z: -below}, geom.Vec{X: aside, Y: aside, Z: above}, filter)
	}
	return spot, spot.on != nil
}

func (m *Mesh) nearestIn(to, low, high geom.Vec, filter Filter) (best Spot) {
	// The mesh floats a little, so a miss in height counts for less than a miss to the side.
	const heightWeight = 0.5
	miss := func(p geom.Vec) float32 {
		return to.Distance(geom.Vec{X: p.X, Y: p.Y, Z: to.Z + (p.Z-to.Z)*heightWeight})
	}
	box := geom.Box{Min: to.Add(low), Max: to.Add(high)}
	for at := range box.Tiles(m.mapID) {
		t := m.tiles.Get(at)
		if t == nil {
			continue
		}
		for i := range t.tree.Near(box) {
			if p := &t.polygons[i]; filter.passes(p) {
				if point := p.nearest(to); box.Contains(point) && (best.on == nil || miss(point) < miss(best.Vec)) {
					best = Spot{point, p}
				}
			}
		}
	}
	return best
}

// Surface returns what the spot is on.
func (s Spot) Surface() Surface { return s.on.Surface }
