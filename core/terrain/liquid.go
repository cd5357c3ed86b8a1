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
	const sunk = 2 // how far under the bottom a point may be
	var liquid Liquid
	if room, ok := t.room(mapID, at); ok && room.Liquid != 0 {
		liquid = Liquid{room.Liquid, room.Surface, room.Floor}
	} else if tile := t.groundAt(mapID, at); tile != nil {
		if liquid.Kind, liquid.Surface = tile.Liquid(at); liquid.Kind == 0 {
			return Liquid{}, false
		}
		// A cave under a lake is dry.
		if ground, ok := tile.Height(at); ok && at.Z < ground-sunk {
			return Liquid{}, false
		}
		liquid.Bottom, _ = t.Floor(mapID, at)
	}
	if liquid.Surface > liquid.Bottom {
		return liquid, true
	}
	return Liquid{}, false
}
