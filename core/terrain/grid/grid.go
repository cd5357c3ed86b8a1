// Package grid reads the files in DataDir/maps: the height, holes, liquid and areas of the open
// ground. A Tile never changes, so any goroutine may use it.
package grid

import (
	"fmt"

	"github.com/castellan-server/castellan/core/terrain/geom"
)

// A tile is 16 by 16 chunks, and a chunk 8 by 8 squares.
const (
	chunksPerSide   = 16
	squaresPerChunk = 8
	squaresPerSide  = chunksPerSide * squaresPerChunk
	cornersPerSide  = squaresPerSide + 1
	chunkCount      = chunksPerSide * chunksPerSide
)

// Tile is one file's ground. The points that its methods take must lie over it.
type Tile struct {
	areas   [chunkCount]uint16
	holes   [chunkCount]uint16 // a bit for each 2 by 2 squares of a chunk
	level   float32            // the height of a flat tile
	corners []float32          // nil for a flat tile
	centres []float32
	liquid  liquid
}

// LiquidKind is a set of bits, as the files have them.
type LiquidKind uint8

// The kinds of liquid. Deep marks the open sea, in which swimmers tire.
const (
	Magma LiquidKind = 1 << iota
	Ocean
	Slime
	Water
	Deep
)

// KindOfLiquid returns the kind of a row of LiquidType.dbc, or zero if there is no such row.
func KindOfLiquid(id uint32) LiquidKind {
	const water, ocean, magma, slime, naxxramasSlime = 1, 2, 3, 4, 21
	switch id {
	case water:
		return Water
	case ocean:
		return Ocean
	case magma:
		return Magma
	case slime, naxxramasSlime:
		return Slime
	}
	return 0
}

type liquid struct {
	kinds                      [chunkCount]LiquidKind
	row, column, rows, columns int // the squares that it may cover
	level                      float32
	levels                     []float32 // nil if all is at one level
}

// square is a place in a tile: a square, and the fractions of the way across it.
type square struct {
	row, column int
	down, right float32
}

func squareAt(p geom.Vec) square {
	split := func(coordinate float32) (int, float32) {
		squares := geom.InTiles(coordinate) * squaresPerSide
		return int(squares) & (squaresPerSide - 1), float32(squares - float64(int(squares)))
	}
	var s square
	s.row, s.down = split(p.X)
	s.column, s.right = split(p.Y)
	return s
}

func (s square) chunk() int { return s.row/squaresPerChunk*chunksPerSide + s.column/squaresPerChunk }

// FileName returns the name of a tile's file.
func FileName(tile geom.Tile) string {
	return fmt.Sprintf("%03d%02d%02d.map", tile.Map, tile.Row, tile.Column)
}

// AreaFlag returns the flag of the area at a point.
func (t *Tile) AreaFlag(p geom.Vec) uint16 { return t.areas[squareAt(p).chunk()] }

// Height returns the height of the ground at a point. There is none in a hole, such as a cave's mouth.
func (t *Tile) Height(p geom.Vec) (z float32, ok bool) {
	const holesPerSide = squaresPerChunk / 2
	s := squareAt(p)
	if t.holes[s.chunk()]>>(s.row/2%holesPerSide*holesPerSide+s.column/2%holesPerSide)&1 != 0 {
		return 0, false
	}
	if t.corners == nil {
		return t.level, true
	}
	// A square is four triangles that meet at its centre. The point is in the one on the nearest side.
	corner := s.row*cornersPerSide + s.column
	step, along, across, opposite := 1, s.right, s.down, cornersPerSide
	if min(s.right, 1-s.right) < min(s.down, 1-s.down) {
		step, along, across, opposite = cornersPerSide, s.down, s.right, 1
	}
	if across > 0.5 {
		corner, across = corner+opposite, 1-across
	}
	first, second, centre := t.corners[corner], t.corners[corner+step], t.centres[s.row*squaresPerSide+s.column]
	return first + (second-first)*along + (2*centre-first-second)*across, true
}

// Liquid returns the liquid at a point and the height of its surface, which may be under the
// ground. The kind is zero where there is none.
func (t *Tile) Liquid(p geom.Vec) (kind LiquidKind, level float32) {
	s, l := squareAt(p), &t.liquid
	row, column := s.row-l.row, s.column-l.column
	switch {
	case row < 0 || row >= l.rows || column < 0 || column >= l.columns:
		return 0, 0
	case l.levels == nil:
		return l.kinds[s.chunk()], l.level
	}
	return l.kinds[s.chunk()], l.levels[row*l.columns+column]
}
