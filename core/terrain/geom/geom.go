// Package geom holds the points, boxes and tile numbers that the terrain's formats share. Its types
// are plain values. Lengths are in yards; X runs north, Y west and Z up.
package geom

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float32 }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float32) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

// Raise returns the point that is height above v.
func (v Vec) Raise(height float32) Vec { return Vec{v.X, v.Y, v.Z + height} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec { return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X} }

// Toward returns the point at a fraction of the way from v to w.
func (v Vec) Toward(w Vec, fraction float32) Vec { return v.Add(w.Sub(v).Scale(fraction)) }

// Distance returns the length of the straight line to w.
func (v Vec) Distance(w Vec) float32 {
	d := w.Sub(v)
	return float32(math.Sqrt(float64(d.Dot(d))))
}

// Range returns the distance to w as seen from above.
func (v Vec) Range(w Vec) float32 { return v.Distance(Vec{w.X, w.Y, v.Z}) }

// OnMap reports whether the point is finite and within a map's bounds.
func (v Vec) OnMap() bool {
	within := func(c float32) bool { return c > -HalfMap && c < HalfMap } // false for NaN
	return within(v.X) && within(v.Y) && within(v.Z)
}

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec }

// Around returns the smallest box that holds one or more points.
func Around(first Vec, more ...Vec) Box {
	box := Box{first, first}
	for _, p := range more {
		box = box.Union(Box{p, p})
	}
	return box
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		Vec{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Vec{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Contains reports whether p is in the box.
func (b Box) Contains(p Vec) bool { return b.Overlaps(Box{p, p}) }
