package vmap

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

// The flags of a placement.
const (
	isDoodad = 1 << 0 // a tree, a fence or furniture, and no building
	hasBox   = 1 << 2
)

// placement is a model set down on a map.
type placement struct {
	file    string
	model   *model
	doodad  bool
	nameSet uint16 // tells apart the buildings that share a model
	box     geom.Box
	origin  geom.Vec
	axes    [3]geom.Vec // the model's, on the map, divided by its scale
	scale   float32
}

func parsePlacement(r *datafile.Reader) placement {
	const indexSize = 4
	row := datafile.Value[struct {
		Flags          uint32
		NameSet        uint16
		ID             uint32
		Origin, Angles geom.Vec
		Scale          float32
	}](r)
	p := placement{doodad: row.Flags&isDoodad != 0, nameSet: row.NameSet, origin: fromCorner(row.Origin), scale: row.Scale}
	if row.Flags&hasBox != 0 {
		box := datafile.Value[geom.Box](r)
		p.box = geom.Around(fromCorner(box.Min), fromCorner(box.Max))
	}
	// Some extractors count a name's closing NUL, and those models' files have no extension.
	p.file, _, _ = strings.Cut(string(datafile.List[byte](r))+".vmo", "\x00")
	if !filepath.IsLocal(p.file) {
		r.Failf("the model %q lies outside the folder", p.file)
	}
	r.Bytes(uint64(min(indexSize, r.Left()))) // its place in the stored search tree, which older files end without
	for i, axis := range [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		axis.Y, axis.Z = turn(axis.Y, axis.Z, row.Angles.Z)
		axis.Z, axis.X = turn(axis.Z, axis.X, row.Angles.X)
		axis.X, axis.Y = turn(axis.X, axis.Y, row.Angles.Y)
		p.axes[i] = geom.Vec{X: -axis.X, Y: -axis.Y, Z: axis.Z}.Scale(1 / row.Scale)
	}
	return p
}

// fromCorner converts from these files' coordinates, which run south and east from a map's corner.
func fromCorner(p geom.Vec) geom.Vec {
	return geom.Vec{X: geom.HalfMap - p.X, Y: geom.HalfMap - p.Y, Z: p.Z}
}

func turn(a, b, degrees float32) (float32, float32) {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	return a*float32(cos) - b*float32(sin), a*float32(sin) + b*float32(cos)
}

// local converts a point on the map to the model's coordinates.
func (p *placement) local(point geom.Vec) geom.Vec {
	offset := point.Sub(p.origin)
	return geom.Vec{X: offset.Dot(p.axes[0]), Y: offset.Dot(p.axes[1]), Z: offset.Dot(p.axes[2])}
}
