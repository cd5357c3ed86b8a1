package world

import (
	"container/heap"
	"time"

	"github.com/castellan-server/castellan/core/clock"
)

// Timer is a function that a map will run. Only that map may use it.
type Timer struct {
	due      time.Time
	order    uint64 // keeps timers of one instant in the order in which they were set
	interval time.Duration
	run      func(*Tx)
	subject  *Object
	queue    *timerQueue // nil while it is in none
	index    int
}

// timerQueue is a heap of timers. The map ticks only when one is due, so an idle map costs nothing.
type timerQueue struct {
	heap     []*Timer
	count    uint64
	lastTick time.Time
	alarm    clock.Timer
	alarmAt  time.Time
	ticking  bool
}

// After runs f once d has passed. With a subject, the timer ends when the subject is removed, and
// follows a player from map to map; f may then keep a pointer to the subject.
func (tx *Tx) After(subject *Object, d time.Duration, f func(*Tx)) *Timer {
	t := &Timer{due: tx.Now().Add(d), run: f, subject: subject}
	if subject != nil {
		if subject.timers == nil {
			subject.timers = make(map[*Timer]struct{})
		}
		subject.timers[t] = struct{}{}
	}
	tx.schedule(t)
	return t
}

// Every is like After, but runs f each interval until the timer is stopped.
func (tx *Tx) Every(subject *Object, interval time.Duration, f func(*Tx)) *Timer {
	t := tx.After(subject, interval, f)
	t.interval = interval
	return t
}

// Stop ends the timer. It does nothing to a nil or finished one.
func (t *Timer) Stop() {
	if t == nil {
		return
	}
	t.unschedule()
	if t.subject != nil {
		delete(t.subject.timers, t)
	}
}

// Left returns how long it is until the timer runs.
func (t *Timer) Left(tx *Tx) time.Duration { return t.due.Sub(tx.Now()) }

// Pending reports whether the timer has yet to run.
func (t *Timer) Pending() bool { return t != nil && t.queue != nil }

func (t *Timer) unschedule() {
	if t.queue != nil {
		heap.Remove(t.queue, t.index)
	}
}

func (tx *Tx) schedule(t *Timer) {
	tx.timers.count++
	t.order = tx.timers.count
	heap.Push(&tx.timers, t)
	tx.arm()
}

// arm makes sure that the clock will start a tick for the earliest timer.
func (tx *Tx) arm() {
	q := &tx.timers
	if len(q.heap) == 0 || q.ticking {
		return
	}
	at := q.heap[0].due
	if earliest := q.lastTick.Add(tx.Settings().MapUpdateInterval); at.Before(earliest) {
		at = earliest
	}
	if q.alarm != nil && !at.Before(q.alarmAt) {
		return
	}
	tx.disarm()
	// The alarm waits for its tick, so that stepping a manual clock steps the map.
	owner := tx.owner
	q.alarmAt, q.alarm = at, tx.world.config.Clock.AfterFunc(at.Sub(tx.Now()), func() { _ = owner.Call((*Tx).tick) })
}

func (tx *Tx) disarm() {
	if tx.timers.alarm != nil {
		tx.timers.alarm.Stop()
		tx.timers.alarm = nil
	}
}

func (tx *Tx) tick() error {
	began, now, q := time.Now(), tx.Now(), &tx.timers
	tx.disarm()
	q.lastTick, q.ticking = now, true
	// Timers set during the tick wait for the next, even if they are due at once.
	for last := q.count; len(q.heap) > 0 && !q.heap[0].due.After(now) && q.heap[0].order <= last; {
		t := q.heap[0]
		if t.interval > 0 {
			t.unschedule()
			if t.due = t.due.Add(t.interval); !t.due.After(now) {
				t.due = now.Add(t.interval)
			}
			tx.schedule(t)
		} else {
			t.Stop()
		}
		tx.guard(t.run)
	}
	q.ticking = false
	tx.arm()
	tx.flush()
	if observe := tx.world.config.ObserveTick; observe != nil {
		observe(time.Since(began))
	}
	return nil
}

func (q *timerQueue) Len() int { return len(q.heap) }

func (q *timerQueue) Less(i, j int) bool {
	a, b := q.heap[i], q.heap[j]
	return a.due.Before(b.due) || a.due.Equal(b.due) && a.order < b.order
}

func (q *timerQueue) Swap(i, j int) {
	q.heap[i], q.heap[j] = q.heap[j], q.heap[i]
	q.heap[i].index, q.heap[j].index = i, j
}

func (q *timerQueue) Push(x any) {
	t := x.(*Timer)
	t.queue, t.index = q, len(q.heap)
	q.heap = append(q.heap, t)
}

func (q *timerQueue) Pop() any {
	last := len(q.heap) - 1
	t := q.heap[last]
	q.heap[last], q.heap, t.queue = nil, q.heap[:last], nil
	return t
}
