package navmesh

import "github.com/castellan-server/castellan/core/terrain/geom"

// side is one of a tile's four, in the files' order.
type side uint16

const (
	west side = iota
	north
	east
	south
	sides
)

func sideOf(neighbour uint16) side { return side(neighbour) / 2 % sides }

// edge runs from one corner of a polygon to the next.
type edge struct {
	of     *polygon
	corner int
}

// ends returns the ends as someone who leaves by the edge sees them.
func (e edge) ends() (right, left geom.Vec) {
	next := e.corner + 1
	if next == int(e.of.Count) {
		next = 0
	}
	vertices := e.of.tile.vertices
	return vertices[e.of.Corners[e.corner]], vertices[e.of.Corners[next]]
}

// portal is an edge, or a part of one, that leads into another polygon.
type portal struct {
	into        *polygon
	right, left geom.Vec
}

// portals appends the ways across an edge. At a tile's border that reads the next tile.
func (e edge) portals(found []portal) []portal {
	switch neighbour := e.of.Neighbours[e.corner]; {
	case neighbour == 0:
		return found
	case neighbour&onBorder != 0:
		return append(found, e.of.tile.seams[sideOf(neighbour)]()[e]...)
	default:
		right, left := e.ends()
		return append(found, portal{&e.of.tile.polygons[neighbour-1], right, left})
	}
}

// sew finds the portals on one side of the tile. Tiles are made apart, so their edges only overlap.
func (t *tile) sew(s side) map[edge][]portal {
	at := t.at
	at.Row += [sides]int32{north: -1, south: 1}[s]
	at.Column += [sides]int32{west: -1, east: 1}[s]
	next := t.mesh.tiles.Get(at)
	if next == nil {
		return nil
	}
	seam := make(map[edge][]portal)
	for _, ours := range t.borders[s] {
		for _, theirs := range next.borders[(s+sides/2)%sides] {
			if shared, ok := overlap(ours, theirs, t.climb); ok {
				seam[ours] = append(seam[ours], shared)
			}
		}
	}
	return seam
}

// overlap returns the stretch along which two facing edges touch, if one can step across it.
func overlap(ours, theirs edge, climb float32) (portal, bool) {
	const narrowest, widestGap = 0.02, 0.1
	right, left := ours.ends()
	theirRight, theirLeft := theirs.ends()
	shared := portal{theirs.of, nearestOn(right, left, theirLeft), nearestOn(right, left, theirRight)}
	if shared.right.Range(shared.left) < narrowest {
		return shared, false
	}
	acrossRight, acrossLeft := nearestOn(theirRight, theirLeft, shared.right), nearestOn(theirRight, theirLeft, shared.left)
	riseRight, riseLeft := acrossRight.Z-shared.right.Z, acrossLeft.Z-shared.left.Z
	// Each edge may be off by a climb, since it is straight and the ground is not.
	return shared, acrossRight.Range(shared.right) < widestGap && min(riseRight, riseLeft) <= 2*climb && max(riseRight, riseLeft) >= -2*climb
}
