package world

import (
	"slices"
	"time"
)

// timerQueue orders timers by when they are due, and those of one instant by when they were set.
//
// A busy continent holds tens of thousands, so their cost is that of fetching memory. The heap therefore has its keys
// in line and four children to a node, and never touches a Timer: a stopped one only empties its slot.
type timerQueue struct {
	heap    []ticket
	slots   []*Timer
	free    []int32 // slots that no ticket names
	stopped int     // tickets whose slots are empty
	count   uint64
	epoch   time.Time
}

type ticket struct {
	due   time.Duration // after the epoch
	order uint64
	slot  int32
}

const children = 4

func (a ticket) before(b ticket) bool { return a.due < b.due || a.due == b.due && a.order < b.order }

func (q *timerQueue) add(t *Timer) {
	const worthSweeping = 1024
	if q.stopped > worthSweeping && q.stopped > len(q.heap)/2 {
		q.sweep()
	}
	if last := len(q.free) - 1; last >= 0 {
		t.slot, q.free = q.free[last], q.free[:last]
	} else {
		t.slot, q.slots = int32(len(q.slots)), append(q.slots, nil)
	}
	t.queue, q.slots[t.slot] = q, t
	q.count++
	at, added := len(q.heap), ticket{t.due.Sub(q.epoch), q.count, t.slot}
	q.heap = append(q.heap, added)
	for ; at > 0 && added.before(q.heap[(at-1)/children]); at = (at - 1) / children {
		q.heap[at] = q.heap[(at-1)/children]
	}
	q.heap[at] = added
}

func (q *timerQueue) remove(t *Timer) {
	t.queue, q.slots[t.slot] = nil, nil
	q.stopped++
}

// first returns the earliest timer and the count at which it was set, or nil.
func (q *timerQueue) first() (*Timer, uint64) {
	for len(q.heap) > 0 {
		top, last := q.heap[0], len(q.heap)-1
		if t := q.slots[top.slot]; t != nil {
			return t, top.order
		}
		q.free, q.stopped = append(q.free, top.slot), q.stopped-1
		if q.heap[0], q.heap = q.heap[last], q.heap[:last]; last > 0 {
			q.sink(0)
		}
	}
	return nil, 0
}

func (q *timerQueue) sink(at int) {
	sinking := q.heap[at]
	for eldest := at*children + 1; eldest < len(q.heap); eldest = at*children + 1 {
		least := eldest
		for child := eldest + 1; child < min(eldest+children, len(q.heap)); child++ {
			if q.heap[child].before(q.heap[least]) {
				least = child
			}
		}
		if !q.heap[least].before(sinking) {
			break
		}
		q.heap[at], at = q.heap[least], least
	}
	q.heap[at] = sinking
}

// sweep drops the tickets of stopped timers, which would otherwise stay until they are due.
func (q *timerQueue) sweep() {
	q.heap = slices.DeleteFunc(q.heap, func(t ticket) bool {
		if q.slots[t.slot] == nil {
			q.free = append(q.free, t.slot)
		}
		return q.slots[t.slot] == nil
	})
	q.stopped = 0
	for at := len(q.heap) - 1; at >= 0; at-- {
		q.sink(at)
	}
}
