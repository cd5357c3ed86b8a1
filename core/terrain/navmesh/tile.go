package navmesh

import (
	"sync"

	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/internal/datafile"
)

const (
	maxCorners   = 6
	formatMMap   = 6
	formatDetour = 7
	// onBorder marks an edge on a side of its tile. The rest of the number is twice the side.
	onBorder = 0x8000
)

// tile is a .mmtile file.
type tile struct {
	at              geom.Tile
	mesh            *Mesh
	climb           float32 // the highest step between neighbours
	vertices        []geom.Vec
	polygons        []polygon
	detailVertices  []geom.Vec
	detailTriangles [][4]uint8 // three corners, and flags
	tree            *geom.Tree
	borders         [sides][]edge
	seams           [sides]func() map[edge][]portal
}

// polygon is a convex patch of walkable surface. Its corners run anticlockwise, seen from above.
type polygon struct {
	tile *tile
	polygonRow
	detail detailRow
}

type polygonRow struct {
	_          uint32
	Corners    [maxCorners]uint16
	Neighbours [maxCorners]uint16 // of the edge from each corner: zero for a wall, or else an index plus one
	Surface    Surface
	Count      uint8
	_          uint8
}

// detailRow says which triangles give a polygon its relief. They use its corners, then vertices of their own.
type detailRow struct {
	FirstVertex, FirstTriangle uint32
	Vertices, Triangles        uint8
	_                          uint16
}

type tileHeader struct {
	Version                                          uint32
	_                                                [4]uint32
	Polygons, Vertices, Links                        uint32
	Details, DetailVertices, DetailTriangles, Bounds uint32
	Jumps                                            uint32
	_                                                [3]uint32
	Climb                                            float32
	_                                                [7]float32
}

func parseTile(r *datafile.Reader) *tile {
	const vertexSize, detailSize, triangleSize, boundSize, jumpSize = 12, 12, 4, 16, 36
	r.Expect("PAMM")
	file := datafile.Value[struct{ Detour, Version, Size, HasLiquids uint32 }](r)
	if uint64(file.Size) != uint64(r.Left()) {
		r.Failf("the mesh has %d bytes of %d", r.Left(), file.Size)
	}
	r.Expect("VAND")
	h := datafile.Value[tileHeader](r)
	if file.Version != formatMMap || h.Version != formatDetour {
		r.Failf("its versions are %d and %d, not %d and %d", file.Version, h.Version, formatMMap, formatDetour)
	}
	t := &tile{climb: h.Climb, vertices: parseVertices(r, h.Vertices)}
	rows := datafile.Values[polygonRow](r, h.Polygons)
	// Room for links comes next. Its size depends on how Detour was built, so go by what follows it.
	rest := detailSize*uint64(h.Details) + vertexSize*uint64(h.DetailVertices) + triangleSize*uint64(h.DetailTriangles) +
		boundSize*uint64(h.Bounds) + jumpSize*uint64(h.Jumps)
	if rest > uint64(r.Left()) || h.Details > h.Polygons {
		r.Failf("its counts do not fit its size")
	}
	r.Bytes(uint64(r.Left()) - rest)
	details := datafile.Values[detailRow](r, h.Details)
	t.detailVertices = parseVertices(r, h.DetailVertices)
	t.detailTriangles = datafile.Values[[4]uint8](r, h.DetailTriangles)
	if r.Err() != nil {
		return nil
	}
	// The polygons past those with details are jumps between far points, which are not followed.
	t.polygons = make([]polygon, len(details))
	for i := range t.polygons {
		if t.polygons[i] = (polygon{t, rows[i], details[i]}); !t.polygons[i].sound() {
			r.Failf("polygon %d refers to something that is not there", i)
			return nil
		}
	}
	t.index()
	return t
}

// parseVertices converts from Detour's order of axes, which is west, up, north.
func parseVertices(r *datafile.Reader, count uint32) []geom.Vec {
	vertices := datafile.Values[geom.Vec](r, count)
	for i, v := range vertices {
		// A tile at the map's edge has vertices right on it.
		if vertices[i] = (geom.Vec{X: v.Z, Y: v.X, Z: v.Y}); !v.Scale(0.5).OnMap() {
			r.Failf("vertex %d is off the map", i)
		}
	}
	return vertices
}

func (p *polygon) sound() bool {
	t, d := p.tile, p.detail
	if p.Count < 3 || p.Count > maxCorners ||
		uint64(d.FirstVertex)+uint64(d.Vertices) > uint64(len(t.detailVertices)) ||
		uint64(d.FirstTriangle)+uint64(d.Triangles) > uint64(len(t.detailTriangles)) {
		return false
	}
	for i, neighbour := range p.Neighbours[:p.Count] {
		if int(p.Corners[i]) >= len(t.vertices) || neighbour&onBorder == 0 && int(neighbour) > len(t.polygons) {
			return false
		}
	}
	for _, corners := range p.triangles() {
		if int(max(corners[0], corners[1], corners[2])) >= int(p.Count)+int(d.Vertices) {
			return false
		}
	}
	return true
}

func (t *tile) index() {
	boxes := make([]geom.Box, len(t.polygons))
	for i := range t.polygons {
		p := &t.polygons[i]
		boxes[i] = geom.Around(p.vertex(0))
		for v := range int(p.Count) + int(p.detail.Vertices) {
			boxes[i] = boxes[i].Union(geom.Around(p.vertex(v)))
		}
		for e, neighbour := range p.Neighbours[:p.Count] {
			if neighbour&onBorder != 0 {
				t.borders[sideOf(neighbour)] = append(t.borders[sideOf(neighbour)], edge{p, e})
			}
		}
	}
	t.tree = geom.NewTree(boxes)
	for s := range sides {
		t.seams[s] = sync.OnceValue(func() map[edge][]portal { return t.sew(s) })
	}
}
