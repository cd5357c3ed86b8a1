package navmesh

import (
	"math"

	"github.com/castellan-server/castellan/core/terrain/geom"
)

// stride is the longest leg of a path, so that it follows the ground over hills.
const stride = 4

// pullTaut returns the shortest line through a corridor. Its first and last portals are single points.
func pullTaut(corridor []portal) []geom.Vec {
	const shortestLeg = 0.01
	var points []geom.Vec
	for here := corridor[0].into.drape(corridor[0].left); len(corridor) > 1; {
		corner, index := nextCorner(here, corridor)
		if last := index == len(corridor)-1; here.Range(corner) > shortestLeg || last && points == nil {
			points = appendLeg(points, here, corner, corridor[:index+1])
		}
		here, corridor = corner, corridor[index:]
	}
	return points
}

// nextCorner narrows the view from a point, portal by portal, until one side of it passes the other.
// It returns the end that was passed, and the index of its portal.
func nextCorner(from geom.Vec, corridor []portal) (geom.Vec, int) {
	left, right, leftIndex, rightIndex := from, from, 0, 0
	for i := 1; i < len(corridor); i++ {
		p := corridor[i]
		// While the point lies in a portal, that portal narrows nothing.
		const touching = 1e-3
		if leftIndex+rightIndex == 0 && i < len(corridor)-1 && nearestOn(p.right, p.left, from).Range(from) < touching {
			continue
		}
		if leftOf(from, right, p.right) >= 0 {
			if leftOf(from, left, p.right) > 0 {
				return left, leftIndex
			}
			right, rightIndex = p.right, i
		}
		if leftOf(from, left, p.left) <= 0 {
			if leftOf(from, right, p.left) < 0 {
				return right, rightIndex
			}
			left, leftIndex = p.left, i
		}
	}
	return corridor[len(corridor)-1].left, len(corridor) - 1
}

// appendLeg adds a straight line through a corridor, in strides that lie on its polygons.
func appendLeg(points []geom.Vec, from, to geom.Vec, corridor []portal) []geom.Vec {
	strides := max(int(math.Ceil(float64(from.Range(to)/stride))), 1)
	for i := 1; i < strides; i++ {
		at := from.Toward(to, float32(i)/float32(strides))
		for len(corridor) > 2 && leftOf(corridor[1].right, corridor[1].left, at) <= 0 {
			corridor = corridor[1:]
		}
		points = append(points, corridor[0].into.drape(at))
	}
	return append(points, corridor[len(corridor)-1].into.drape(to))
}
