package packet

import (
	"math"

	"github.com/castellan-server/castellan/core/proto/wire"
)

// Vec3 is a point on a map, in yards: X grows northwards, Y westwards and Z upwards.
type Vec3 struct {
	X, Y, Z float32
}

func (v *Vec3) marshal(io *wire.IO) {
	io.F32(&v.X, &v.Y, &v.Z)
}

// Position is a point, and the way that something there faces.
type Position struct {
	X, Y, Z float32
	Facing  float32 // in radians, anticlockwise from north
}

func (p *Position) marshal(io *wire.IO) {
	io.F32(&p.X, &p.Y, &p.Z, &p.Facing)
}

// Point returns the position without its facing.
func (p Position) Point() Vec3 { return Vec3{p.X, p.Y, p.Z} }

// Finite reports whether no member is NaN or infinite. Decoding lets both through.
func (p Position) Finite() bool { return finite(p.X, p.Y, p.Z, p.Facing) }

func finite(values ...float32) bool {
	for _, v := range values {
		if f := float64(v); math.IsNaN(f) || math.IsInf(f, 0) {
			return false
		}
	}
	return true
}
