package terrain

import "github.com/castellan-server/castellan/core/terrain/grid"

// LiquidKind is a set of bits: one of Magma, Ocean, Slime and Water, and perhaps Deep.
type LiquidKind = grid.LiquidKind

// The kinds of liquid. Deep marks the open sea, in which swimmers tire.
const (
	Magma = grid.Magma
	Ocean = grid.Ocean
	Slime = grid.Slime
	Water = grid.Water
	Deep  = grid.Deep
)

// Liquid is a body of liquid at one point.
type Liquid struct {
	Kind    LiquidKind
	Surface float32 // its height
	Bottom  float32
}

// Liquid returns the liquid that a point is in or above.
func (t *Terrain) Liquid(mapID uint32, at Point) (Liquid, bool) {
	tile := t.groundAt(mapID, at)
	if tile == nil {
		return Liquid{}, false
	}
	kind, surface := tile.Liquid(at)
	bottom, ok := t.Floor(mapID, at)
	if kind == 0 || !ok || surface <= bottom {
		return Liquid{}, false
	}
	return Liquid{kind, surface, bottom}, true
}
