package navmesh

import (
	"math"

	"github.com/castellan-server/castellan/core/terrain/geom"
)

// leftOf is positive if, seen from above, c lies to the left of the line from a to b.
func leftOf(a, b, c geom.Vec) float32 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// nearestOn returns the point between a and b that is nearest to p, seen from above.
func nearestOn(a, b, p geom.Vec) geom.Vec {
	step := b.Sub(a)
	step.Z = 0
	if length := step.Dot(step); length > 0 {
		return a.Toward(b, min(max(p.Sub(a).Dot(step)/length, 0), 1))
	}
	return a
}

// vertex returns a corner or, past those, a vertex of the relief.
func (p *polygon) vertex(i int) geom.Vec {
	if i < int(p.Count) {
		return p.tile.vertices[p.Corners[i]]
	}
	return p.tile.detailVertices[int(p.detail.FirstVertex)+i-int(p.Count)]
}

func (p *polygon) triangles() [][4]uint8 {
	return p.tile.detailTriangles[p.detail.FirstTriangle:][:p.detail.Triangles]
}

// nearest returns the point of the polygon that is nearest to another, seen from above.
func (p *polygon) nearest(to geom.Vec) geom.Vec {
	best, shortest := to, float32(math.MaxFloat32)
	for i := range int(p.Count) {
		if a, b := (edge{p, i}).ends(); leftOf(a, b, to) < 0 {
			if candidate := nearestOn(a, b, to); candidate.Range(to) < shortest {
				best, shortest = candidate, candidate.Range(to)
			}
		}
	}
	return p.drape(best)
}

// drape moves a point that is over or under the polygon onto its relief. Rounding can leave a point
// on an edge outside every triangle, so it takes the one that the point is farthest within.
func (p *polygon) drape(at geom.Vec) geom.Vec {
	deepest := float32(-math.MaxFloat32)
	for _, t := range p.triangles() {
		a, b, c := p.vertex(int(t[0])), p.vertex(int(t[1])), p.vertex(int(t[2]))
		area := leftOf(a, b, c)
		u, v, w := leftOf(b, c, at)/area, leftOf(c, a, at)/area, leftOf(a, b, at)/area
		if depth := min(u, v, w); area != 0 && depth > deepest {
			deepest, at.Z = depth, min(max(u*a.Z+v*b.Z+w*c.Z, min(a.Z, b.Z, c.Z)), max(a.Z, b.Z, c.Z))
			if depth >= 0 {
				break
			}
		}
	}
	return at
}
