package navmesh

import (
	"slices"

	"github.com/castellan-server/castellan/core/terrain/geom"
)

// Raycast heads straight from the spot for a point, whatever its height, until something is in the way.
func (s Spot) Raycast(to geom.Vec, filter Filter) (reached geom.Vec, arrived bool) {
	const maxPolygons, slack = 1024, 0.01
	var buffer [4]portal
	here, reached := s.on, s.Vec
	for range maxPolygons {
		exit, fraction := here.exit(s.Vec, to)
		if fraction >= 1 {
			return here.drape(to), true
		}
		reached = here.drape(s.Toward(to, max(fraction, 0)))
		ways := exit.portals(buffer[:0])
		way := slices.IndexFunc(ways, func(p portal) bool {
			return filter.passes(p.into) && (len(ways) == 1 && exit.of.tile == p.into.tile || nearestOn(p.right, p.left, reached).Range(reached) < slack)
		})
		if way < 0 {
			break
		}
		here = ways[way].into
	}
	return reached, false
}

// exit returns the edge by which a line leaves the polygon, and the fraction of the line that comes before.
func (p *polygon) exit(from, to geom.Vec) (exit edge, fraction float32) {
	fraction = 1
	for i := range int(p.Count) {
		right, left := edge{p, i}.ends()
		// Edges can lie in one line, so the way out is the edge whose own ends the line passes between.
		within, beyond := leftOf(right, left, from), leftOf(right, left, to)
		if beyond >= 0 || within <= beyond {
			continue
		}
		between := leftOf(from, to, right) <= 0 && leftOf(from, to, left) >= 0
		if at := within / (within - beyond); between {
			return edge{p, i}, at
		} else if at < fraction {
			exit, fraction = edge{p, i}, at
		}
	}
	return exit, fraction
}
