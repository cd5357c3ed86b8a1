package grid

import (
	"math"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

// Parse reads a .map file. The tile is of no use if the reader has failed.
func Parse(r *datafile.Reader) *Tile {
	r.Expect("MAPSz1.4")
	t := &Tile{level: -geom.HalfMap}
	sections := datafile.Value[[4]struct{ Offset, Size uint32 }](r)
	for i, parse := range []func(*datafile.Reader){t.parseAreas, t.parseHeights, t.liquid.parse, t.parseHoles} {
		if sections[i].Offset != 0 {
			r.Seek(sections[i].Offset)
			parse(r)
		}
	}
	for _, heights := range [][]float32{t.corners, t.centres, t.liquid.levels, {t.level, t.liquid.level}} {
		for _, z := range heights {
			if math.IsNaN(float64(z)) || math.IsInf(float64(z), 0) {
				r.Failf("a height is %v", z)
			}
		}
	}
	return t
}

func (t *Tile) parseAreas(r *datafile.Reader) {
	const uniform = 1
	r.Expect("AREA")
	header := datafile.Value[struct{ Flags, Area uint16 }](r)
	if header.Flags&uniform == 0 {
		copy(t.areas[:], datafile.Values[uint16](r, chunkCount))
		return
	}
	for i := range t.areas {
		t.areas[i] = header.Area
	}
}

func (t *Tile) parseHeights(r *datafile.Reader) {
	const (
		flat, in16Bits, in8Bits = 1, 2, 4
		cornerCount             = cornersPerSide * cornersPerSide
		count                   = cornerCount + squaresPerSide*squaresPerSide
	)
	r.Expect("MHGT")
	flags, low, high := datafile.Value[uint32](r), datafile.Value[float32](r), datafile.Value[float32](r)
	var heights []float32
	switch {
	case flags&flat != 0:
		t.level = low
	case flags&in16Bits != 0:
		heights = spread(datafile.Values[uint16](r, count), low, high)
	case flags&in8Bits != 0:
		heights = spread(datafile.Values[uint8](r, count), low, high)
	default:
		heights = datafile.Values[float32](r, count)
	}
	if len(heights) == count {
		t.corners, t.centres = heights[:cornerCount], heights[cornerCount:]
	}
}

// spread maps the whole range of an integer type onto the heights from low to high.
func spread[T uint8 | uint16](steps []T, low, high float32) []float32 {
	heights := make([]float32, len(steps))
	for i, step := range steps {
		heights[i] = low + (high-low)*float32(step)/float32(^T(0))
	}
	return heights
}

func (t *Tile) parseHoles(r *datafile.Reader) {
	copy(t.holes[:], datafile.Values[uint16](r, chunkCount))
}

func (l *liquid) parse(r *datafile.Reader) {
	const oneKind, oneLevel = 1, 2
	r.Expect("MLIQ")
	header := datafile.Value[struct {
		Flags                      uint8
		Kind                       LiquidKind
		ID                         uint16
		Column, Row, Columns, Rows uint8
		Level                      float32
	}](r)
	l.row, l.column, l.rows, l.columns = int(header.Row), int(header.Column), int(header.Rows), int(header.Columns)
	l.level = header.Level
	var ids []uint16
	var kinds []LiquidKind
	if header.Flags&oneKind == 0 {
		ids, kinds = datafile.Values[uint16](r, chunkCount), datafile.Values[LiquidKind](r, chunkCount)
	}
	for i := range l.kinds {
		id, kind := header.ID, header.Kind
		if kinds != nil {
			id, kind = ids[i], kinds[i]
		}
		// Extractors have disagreed about the bits, so the id wins where there is one.
		if byID := KindOfLiquid(uint32(id)); byID != 0 {
			kind = byID | kind&Deep
		}
		l.kinds[i] = kind
	}
	if header.Flags&oneLevel == 0 {
		l.levels = datafile.Values[float32](r, uint32(l.rows*l.columns))
	}
}
