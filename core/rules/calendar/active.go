package calendar

import (
	"slices"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/world"
)

// Changed is emitted in each running map when a game event has begun or ended there.
type Changed struct {
	Tx     *world.Tx
	Event  uint16
	Active bool
}

// view is the events that one map takes to be on, in order.
type view struct{ active []uint16 }

// firstLook is emitted for the calendar to fill in a map's view.
type firstLook struct{ *view }

func viewOf(tx *world.Tx) *view {
	return world.Local(tx, func(tx *world.Tx) *view {
		v := new(view)
		event.Emit(tx.Bus(), firstLook{v})
		return v
	})
}

// Active reports whether a game event is on.
func Active(tx *world.Tx, id uint16) bool { return slices.Contains(viewOf(tx).active, id) }

// Celebrating reports whether any game event of a holiday is on.
func Celebrating(tx *world.Tx, holiday uint32) bool {
	return holiday != 0 && slices.ContainsFunc(viewOf(tx).active, func(id uint16) bool {
		e := tx.Content().GameEvents[id]
		return e != nil && e.Holiday == holiday
	})
}

// show brings a map's view up to date.
func show(tx *world.Tx, active []uint16) {
	v := viewOf(tx)
	before := v.active
	v.active = active
	for _, id := range slices.Concat(before, active) {
		if on := slices.Contains(active, id); on != slices.Contains(before, id) {
			event.Emit(tx.Bus(), Changed{tx, id, on})
		}
	}
}
