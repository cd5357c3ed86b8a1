package content

import "github.com/castellan-server/castellan/core/terrain/geom"

// Point returns the position without its facing, as the terrain takes it.
func (p Position) Point() geom.Vec { return geom.Vec{X: p.X, Y: p.Y, Z: p.Z} }

// PositionAt returns the position at a point of the terrain, with a facing.
func PositionAt(point geom.Vec, facing float32) Position {
	return Position{X: point.X, Y: point.Y, Z: point.Z, O: facing}
}
