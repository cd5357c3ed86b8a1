package world

import (
	"iter"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
)

// CellLoaded is emitted when a player first comes within sight of a cell, so that it can be peopled.
type CellLoaded struct {
	Tx   *Tx
	Cell content.Cell
}

type cell struct {
	objects []*Object // players too
	players []*Player
	traps   []*GameObject
	loaded  bool
}

func (tx *Tx) cellAt(key content.Cell) *cell {
	c := tx.cells[key]
	if c == nil {
		c = new(cell)
		tx.cells[key] = c
	}
	return c
}

// cellsAround yields every cell that a circle may touch.
func cellsAround(centre content.Position, radius float32) iter.Seq[content.Cell] {
	low := content.Position{X: centre.X - radius, Y: centre.Y - radius}.Cell()
	high := content.Position{X: centre.X + radius, Y: centre.Y + radius}.Cell()
	return func(yield func(content.Cell) bool) {
		for x := low.X; x <= high.X; x++ {
			for y := low.Y; y <= high.Y; y++ {
				if !yield(content.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

// Load peoples the cells that a player at a position would see, if that has not been done.
func (tx *Tx) Load(at content.Position) { tx.loadAround(at) }

func (tx *Tx) loadAround(centre content.Position) {
	for key := range cellsAround(centre, tx.Sight()) {
		if c := tx.cellAt(key); !c.loaded {
			c.loaded = true
			event.Emit(tx.Bus(), CellLoaded{tx, key})
		}
	}
}

func (tx *Tx) file(o *Object) {
	c := tx.cellAt(o.position.Cell())
	c.objects = append(c.objects, o)
	if p := o.AsPlayer(); p != nil {
		c.players = append(c.players, p)
	} else if g := o.asTrap(); g != nil {
		c.traps = append(c.traps, g)
	}
}

func (tx *Tx) unfile(o *Object) {
	c := tx.cellAt(o.position.Cell())
	c.objects = without(c.objects, o)
	if p := o.AsPlayer(); p != nil {
		c.players = without(c.players, p)
	} else if g := o.asTrap(); g != nil {
		c.traps = without(c.traps, g)
	}
}

func without[T comparable](list []T, item T) []T {
	at := slices.Index(list, item)
	return slices.Delete(list, at, at+1)
}

// ObjectsNear yields all that is within radius of centre on the map's plane. The loop must not add,
// move or remove objects; collect them first.
func (tx *Tx) ObjectsNear(centre content.Position, radius float32) iter.Seq[*Object] {
	return near(tx, centre, radius, func(c *cell) []*Object { return c.objects })
}

// PlayersNear is ObjectsNear for players alone.
func (tx *Tx) PlayersNear(centre content.Position, radius float32) iter.Seq[*Player] {
	return near(tx, centre, radius, func(c *cell) []*Player { return c.players })
}

func near[T interface{ Position() content.Position }](tx *Tx, centre content.Position, radius float32, of func(*cell) []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for key := range cellsAround(centre, radius) {
			c := tx.cells[key]
			if c == nil {
				continue
			}
			for _, found := range of(c) {
				if centre.Near(found.Position(), radius) && !yield(found) {
					return
				}
			}
		}
	}
}
