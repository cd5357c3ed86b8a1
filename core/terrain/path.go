package terrain

import (
	"math"
	"math/rand/v2"

	"github.com/castellan-server/castellan/core/terrain/navmesh"
)

// Gait is the set of ways in which a creature gets about.
type Gait uint8

// The gaits. Most creatures have Walk|Swim.
const (
	Walk Gait = 1 << iota
	Swim
)

func (g Gait) filter() (filter navmesh.Filter) {
	if g&Walk != 0 {
		filter.Allow |= navmesh.Ground
	}
	if g&Swim != 0 {
		filter.Allow |= navmesh.Water | navmesh.Magma | navmesh.Slime
	}
	return filter
}

// embark returns the mesh and the start on it, or no mesh if a journey's files are missing or it starts off them.
func (t *Terrain) embark(mapID uint32, from, to Point, gait Gait) (*navmesh.Mesh, navmesh.Spot) {
	if mesh := t.Mesh(mapID); mesh != nil && from.OnMap() && to.OnMap() && mesh.Covers(from) && mesh.Covers(to) {
		if start, ok := mesh.Nearest(t.surfaced(mapID, from, gait), gait.filter()); ok {
			return mesh, start
		}
	}
	return nil, navmesh.Spot{}
}

// surfaced lifts a swimmer's point to the top of the liquid that it is in, where the mesh is.
func (t *Terrain) surfaced(mapID uint32, at Point, gait Gait) Point {
	const wading = 1.5
	if gait&Swim != 0 {
		if liquid, ok := t.Liquid(mapID, at); ok && liquid.Surface > at.Z && liquid.Surface-liquid.Bottom > wading {
			at.Z = liquid.Surface
		}
	}
	return at
}

// Path returns the points to pass on the way between two places, without the first. There is at
// least one. If the goal cannot be reached, the path is not complete and ends as near as it can.
// On land the points are at most four yards apart, seen from above; a dive is one leg.
func (t *Terrain) Path(mapID uint32, from, to Point, gait Gait) (points []Point, complete bool) {
	mesh, start := t.embark(mapID, from, to, gait)
	if mesh == nil {
		return []Point{to}, true
	}
	afloat := t.surfaced(mapID, to, gait)
	dives := afloat != to
	if dives && t.surfaced(mapID, from, gait) != from && t.InSight(mapID, from, to) && t.submerged(mapID, from, to) {
		return []Point{to}, true
	}
	goal, ok := mesh.Nearest(afloat, gait.filter())
	if !ok {
		goal.Vec = afloat
	}
	points, complete = mesh.Path(start, goal, gait.filter())
	if dives && complete {
		return append(points, to), true
	}
	points[len(points)-1] = t.land(mapID, points[len(points)-1])
	return points, complete
}

// submerged reports whether a line stays in liquid and off its bottom, as far as a few samples show.
func (t *Terrain) submerged(mapID uint32, from, to Point) bool {
	const samples = 8
	for i := 1; i < samples; i++ {
		at := from.Toward(to, float32(i)/samples)
		if liquid, ok := t.Liquid(mapID, at); !ok || at.Z > liquid.Surface || at.Z+headroom/2 < liquid.Bottom {
			return false
		}
	}
	return true
}

// Raycast returns how far one gets by heading straight for a point, and whether that is all the way.
// Walls, drops and slopes too steep for a player are in the way.
func (t *Terrain) Raycast(mapID uint32, from, to Point, gait Gait) (reached Point, arrived bool) {
	mesh, start := t.embark(mapID, from, to, gait)
	if mesh == nil {
		return t.raycastOffMesh(mapID, from, to, gait)
	}
	filter := gait.filter()
	filter.Avoid = navmesh.Steep &^ start.Surface()
	reached, arrived = start.Raycast(to, filter)
	if t.surfaced(mapID, from, gait) != from { // a swimmer keeps its depth
		if liquid, ok := t.Liquid(mapID, reached); ok {
			reached.Z = min(reached.Z, max(from.Z, liquid.Bottom))
		}
	}
	return t.land(mapID, reached), arrived
}

// raycastOffMesh goes all the way, unless that is out of sight.
func (t *Terrain) raycastOffMesh(mapID uint32, from, to Point, gait Gait) (reached Point, arrived bool) {
	swimming := t.surfaced(mapID, to, gait) != to
	if z, ok := t.Floor(mapID, to); ok && (!swimming || z > to.Z) {
		to.Z = z
	}
	if !t.InSight(mapID, from, to) {
		return from, false
	}
	return to, true
}

// RandomPoint returns a place within a radius that can be reached in a straight line from the centre.
func (t *Terrain) RandomPoint(mapID uint32, centre Point, radius float32, gait Gait, random *rand.Rand) Point {
	const tries = 4 // so that few of the points lie against a wall
	for try := 1; ; try++ {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		offset := Point{X: float32(cos), Y: float32(sin)}.Scale(radius * float32(math.Sqrt(random.Float64())))
		if reached, arrived := t.Raycast(mapID, centre, centre.Add(offset), gait); arrived || try == tries {
			return reached
		}
	}
}

// land moves a point of the mesh, which floats a little, onto the floor that it stands for.
func (t *Terrain) land(mapID uint32, at Point) Point {
	const float = 1.5
	if z, ok := t.Floor(mapID, at); ok && max(z-at.Z, at.Z-z) < float {
		at.Z = z
	}
	return at
}
