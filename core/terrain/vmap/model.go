package vmap

import (
	"math"
	"sync"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/grid"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

const version = "VMAP_7.0"

// miss is the fraction of a line at which it meets nothing: more than all of it.
const miss = math.MaxFloat32

// model is a .vmo file: a building, a tree or a fence, in coordinates of its own.
type model struct {
	root   uint32
	groups []*group
	tree   *geom.Tree
}

// group is a part of a model, such as one room.
type group struct {
	box       geom.Box // as stored, which for a doodad need not hold its vertices
	reach     geom.Box // of its vertices
	flags, id uint32
	vertices  []geom.Vec
	triangles [][3]uint32
	tree      func() *geom.Tree // made when first needed, since most rooms of a city never are
	pool      *pool
}

// pool is a group's liquid: a sheet of squares, some of which are dry.
type pool struct {
	poolHeader
	levels []float32 // at the corners
	flags  []uint8
}

type poolHeader struct {
	Columns, Rows uint32
	Corner        geom.Vec
	LiquidID      uint32
}

func parseModel(r *datafile.Reader) *model {
	r.Expect(version + "WMOD")
	m := &model{root: datafile.Value[struct{ Size, Root uint32 }](r).Root}
	var boxes []geom.Box
	if r.Left() > 0 {
		r.Expect("GMOD")
		for count := datafile.Value[uint32](r); count > 0 && r.Err() == nil; count-- {
			g := parseGroup(r)
			m.groups, boxes = append(m.groups, g), append(boxes, g.box.Union(g.reach))
		}
		skipIndex(r, "GBIH")
	}
	m.tree = geom.NewTree(boxes)
	return m
}

func parseGroup(r *datafile.Reader) *group {
	g := &group{box: datafile.Value[geom.Box](r), flags: datafile.Value[uint32](r), id: datafile.Value[uint32](r)}
	g.tree = sync.OnceValue(g.index)
	chunk(r, "VERT")
	if g.vertices = datafile.List[geom.Vec](r); len(g.vertices) == 0 {
		return g
	}
	g.reach = geom.Around(g.vertices[0], g.vertices...)
	chunk(r, "TRIM")
	g.triangles = datafile.List[[3]uint32](r)
	for _, t := range g.triangles {
		if last := max(t[0], t[1], t[2]); uint64(last) >= uint64(len(g.vertices)) {
			r.Failf("a triangle uses vertex %d of %d", last, len(g.vertices))
		}
	}
	skipIndex(r, "MBIH")
	if chunk(r, "LIQU") > 0 {
		g.pool = parsePool(r)
	}
	return g
}

func parsePool(r *datafile.Reader) *pool {
	const maxSide = 1 << 12
	p := &pool{poolHeader: datafile.Value[poolHeader](r)}
	if max(p.Columns, p.Rows) > maxSide {
		r.Failf("a liquid is %d by %d squares", p.Columns, p.Rows)
	}
	p.levels = datafile.Values[float32](r, (p.Columns+1)*(p.Rows+1))
	p.flags = datafile.Values[uint8](r, p.Columns*p.Rows)
	return p
}

// chunk reads a label and returns the size that follows it.
func chunk(r *datafile.Reader, label string) uint32 {
	r.Expect(label)
	return datafile.Value[uint32](r)
}

// skipIndex passes over a stored search tree. One that is built here cannot loop or point astray.
func skipIndex(r *datafile.Reader, label string) {
	const wordSize = 4
	r.Expect(label)
	datafile.Value[geom.Box](r)
	for range 2 { // its nodes, then its items
		r.Bytes(wordSize * uint64(datafile.Value[uint32](r)))
	}
}

func (g *group) index() *geom.Tree {
	boxes := make([]geom.Box, len(g.triangles))
	for i, t := range g.triangles {
		boxes[i] = geom.Around(g.vertices[t[0]], g.vertices[t[1]], g.vertices[t[2]])
	}
	return geom.NewTree(boxes)
}

// hit returns the fraction of a line at which it first meets the model.
func (m *model) hit(from, to geom.Vec) float32 {
	nearest := float32(miss)
	for i := range m.tree.Along(from, to) {
		nearest = min(nearest, m.groups[i].hit(from, to))
	}
	return nearest
}

func (g *group) hit(from, to geom.Vec) float32 {
	nearest := float32(miss)
	if !g.reach.Overlaps(geom.Around(from, to)) {
		return nearest
	}
	step := to.Sub(from)
	for i := range g.tree().Along(from, to) {
		t := g.triangles[i]
		// Cramer's rule, for from + fraction*step = origin + u*first + v*second.
		origin := g.vertices[t[0]]
		first, second, offset := g.vertices[t[1]].Sub(origin), g.vertices[t[2]].Sub(origin), from.Sub(origin)
		normal, swept := first.Cross(second), step.Cross(offset)
		scale := -1 / step.Dot(normal) // a parallel line makes this infinite, and fails the tests below
		fraction, u, v := offset.Dot(normal)*scale, -second.Dot(swept)*scale, first.Dot(swept)*scale
		const seam = 1e-5 // so that no line slips between neighbours
		if fraction > 0 && fraction <= 1 && u >= -seam && v >= -seam && u+v <= 1+seam {
			nearest = min(nearest, fraction)
		}
	}
	return nearest
}

// at returns the kind of liquid and its level over or under a point. The kind is zero where it is dry.
func (p *pool) at(point geom.Vec) (grid.LiquidKind, float32) {
	const squareSize, dry = geom.TileSize / 128, 0x0F
	x, y := (point.X-p.Corner.X)/squareSize, (point.Y-p.Corner.Y)/squareSize
	if inside := x >= 0 && y >= 0 && x < float32(p.Columns) && y < float32(p.Rows); !inside {
		return 0, 0
	}
	column, row := uint32(x), uint32(y)
	if p.flags[row*p.Columns+column]&dry == dry {
		return 0, 0
	}
	along := func(row uint32) float32 {
		ends := p.levels[row*(p.Columns+1)+column:]
		return ends[0] + (ends[1]-ends[0])*(x-float32(column))
	}
	kind := grid.KindOfLiquid(p.LiquidID)
	if kind == 0 {
		kind = grid.Water
	}
	return kind, along(row) + (along(row+1)-along(row))*(y-float32(row))
}
