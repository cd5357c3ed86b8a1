package geom

import "iter"

const (
	// TileSize is the side of the square that one terrain file covers.
	TileSize = 1600.0 / 3
	// TilesPerSide is the number of tiles along each side of a map.
	TilesPerSide = 64
	// HalfMap is how far a map reaches from its centre.
	HalfMap = TileSize * TilesPerSide / 2
)

// Tile names a square of a map. Rows count from the north, and columns from the west.
type Tile struct {
	Map         uint32
	Row, Column int32
}

// InTiles returns how many tiles an X is from a map's north edge, or a Y from its west edge.
func InTiles(coordinate float32) float64 { return TilesPerSide/2 - float64(coordinate)/TileSize }

// TileAt returns the tile that holds a point, or is nearest to it.
func TileAt(mapID uint32, p Vec) Tile {
	index := func(coordinate float32) int32 { return min(max(int32(InTiles(coordinate)), 0), TilesPerSide-1) }
	return Tile{mapID, index(p.X), index(p.Y)}
}

// Tiles yields the tiles that a box touches.
func (b Box) Tiles(mapID uint32) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		first, last := TileAt(mapID, b.Max), TileAt(mapID, b.Min)
		for row := first.Row; row <= last.Row; row++ {
			for column := first.Column; column <= last.Column; column++ {
				if !yield(Tile{mapID, row, column}) {
					return
				}
			}
		}
	}
}
