package content

import "math"

const (
	// MapHalfSize is how far, in yards, a map reaches from its centre in each direction.
	MapHalfSize = 32 * 533.33333
	// CellSize is the side, in yards, of the squares that maps are divided into.
	CellSize = 533.33333 / 8
)

// Position is a point on a map, in yards, and a facing, in radians.
type Position struct {
	X float32 `db:"position_x" json:"x"`
	Y float32 `db:"position_y" json:"y"`
	Z float32 `db:"position_z" json:"z"`
	O float32 `db:"orientation,optional" json:"o"`
}

// Location is a position on a particular map.
type Location struct {
	Map uint32 `db:"map" json:"map"`
	Position
}

// Cell names a square of a map.
type Cell struct{ X, Y int16 }

// Valid reports whether the position is finite and within a map's bounds.
func (p Position) Valid() bool {
	within := func(v, limit float32) bool { return v > -limit && v < limit } // false for NaN
	return within(p.X, MapHalfSize) && within(p.Y, MapHalfSize) && within(p.Z, MapHalfSize) && within(p.O, 1000)
}

// Cell returns the square that holds the position.
func (p Position) Cell() Cell {
	return Cell{int16((p.X + MapHalfSize) / CellSize), int16((p.Y + MapHalfSize) / CellSize)}
}

// Distance returns the length of the straight line to q.
func (p Position) Distance(q Position) float32 {
	dx, dy, dz := p.X-q.X, p.Y-q.Y, p.Z-q.Z
	return float32(math.Sqrt(float64(dx*dx + dy*dy + dz*dz)))
}

// Near reports whether q is within the given distance on the map's plane, whatever its height.
func (p Position) Near(q Position, distance float32) bool {
	dx, dy := p.X-q.X, p.Y-q.Y
	return dx*dx+dy*dy <= distance*distance
}

// Bearing returns the facing, from 0 to 2π, that points at q.
func (p Position) Bearing(q Position) float32 {
	return float32(math.Mod(math.Atan2(float64(q.Y-p.Y), float64(q.X-p.X))+2*math.Pi, 2*math.Pi))
}

// Faces reports whether q lies within an arc, in radians, that is centred on the facing.
func (p Position) Faces(q Position, arc float64) bool {
	return math.Abs(math.Remainder(float64(p.Bearing(q)-p.O), 2*math.Pi)) <= arc/2
}

// Ahead returns the position some yards away on a bearing, at the same height and facing that way.
func (p Position) Ahead(bearing, yards float32) Position {
	sin, cos := math.Sincos(float64(bearing))
	return Position{p.X + float32(cos)*yards, p.Y + float32(sin)*yards, p.Z, bearing}
}

// Outward returns where an offset from the position lies on the map. Its X is forwards, and its Y to the left.
func (p Position) Outward(offset Position) Position {
	at := p.Ahead(p.O, offset.X).Ahead(p.O+math.Pi/2, offset.Y)
	return Position{at.X, at.Y, p.Z + offset.Z, float32(math.Mod(float64(p.O+offset.O)+2*math.Pi, 2*math.Pi))}
}

// Inward is the reverse of Outward.
func (p Position) Inward(q Position) Position {
	return Position{O: -p.O}.Outward(Position{q.X - p.X, q.Y - p.Y, q.Z - p.Z, q.O})
}

// MapCell names a square of a particular map.
type MapCell struct {
	Map uint32
	Cell
}
