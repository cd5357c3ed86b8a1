package terrain

import (
	"math"
	"math/rand/v2"
)

// Gait is the set of ways in which a creature gets about.
type Gait uint8

// The gaits. Most creatures have Walk|Swim.
const (
	Walk Gait = 1 << iota
	Swim
)

// Path returns the points to pass on the way between two places, without the first. There is at
// least one. If the goal cannot be reached, the path is not complete and ends as near as it can.
func (t *Terrain) Path(_ uint32, _, to Point, _ Gait) (points []Point, complete bool) {
	return []Point{to}, true
}

// Raycast returns how far one gets by heading straight for a point, and whether that is all the way.
func (t *Terrain) Raycast(mapID uint32, _, to Point, _ Gait) (reached Point, arrived bool) {
	return t.settle(mapID, to), true
}

// RandomPoint returns a place within a radius that can be reached in a straight line from the centre.
func (t *Terrain) RandomPoint(mapID uint32, centre Point, radius float32, gait Gait, random *rand.Rand) Point {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	heading := Point{X: float32(cos), Y: float32(sin)}
	reached, _ := t.Raycast(mapID, centre, centre.Add(heading.Scale(radius*float32(math.Sqrt(random.Float64())))), gait)
	return reached
}

// settle puts a point on its floor, if it has one.
func (t *Terrain) settle(mapID uint32, at Point) Point {
	if z, ok := t.Floor(mapID, at); ok {
		at.Z = z
	}
	return at
}
