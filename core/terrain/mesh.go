package terrain

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/terrain/navmesh"
)

// Pathfinding reports whether the navigation meshes are in use, as they are at first.
func (t *Terrain) Pathfinding() bool { return !t.straight.Load() }

// SetPathfinding says whether to use the navigation meshes.
func (t *Terrain) SetPathfinding(on bool) { t.straight.Store(!on) }

// Mesh returns a map's navigation mesh, or nil if it has none in use.
func (t *Terrain) Mesh(mapID uint32) *navmesh.Mesh {
	if !t.Pathfinding() {
		return nil
	}
	return t.meshes.Get(mapID)
}

// MeshTiles lists the navigation tiles that have been read, by map, row and column.
func (t *Terrain) MeshTiles() (tiles []navmesh.TileSize) {
	for _, mesh := range t.meshes.All() {
		tiles = append(tiles, mesh.Loaded()...)
	}
	slices.SortFunc(tiles, func(a, b navmesh.TileSize) int {
		return cmp.Or(cmp.Compare(a.Map, b.Map), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
	})
	return tiles
}

// ReloadMeshes makes the navigation meshes be read from their files again, as they are needed.
func (t *Terrain) ReloadMeshes() { t.meshes.Clear() }
