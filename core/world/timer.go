package world

import (
	"time"

	"github.com/castellan-server/castellan/core/clock"
)

// Timer is a function that a map will run. Only that map may use it.
type Timer struct {
	due      time.Time
	interval time.Duration
	run      func(*Tx)
	subject  *Object
	queue    *timerQueue // nil while it is in none
	slot     int32

	previous, next *Timer // among its subject's
}

// timers is a map's queue and its alarm. The map ticks only when a timer is due, so an idle map costs nothing.
type timers struct {
	timerQueue
	lastTick time.Time
	alarm    clock.Timer
	alarmAt  time.Time
	ticking  bool
}

// After runs f once d has passed. With a subject, the timer ends when the subject is removed, and
// follows a player from map to map; f may then keep a pointer to the subject.
func (tx *Tx) After(subject *Object, d time.Duration, f func(*Tx)) *Timer {
	t := &Timer{run: f, subject: subject}
	t.Restart(tx, d)
	return t
}

// Restart has the timer run once d has passed, whether it was pending or not.
func (t *Timer) Restart(tx *Tx, d time.Duration) {
	t.Stop()
	t.due = tx.Now().Add(d)
	if o := t.subject; o != nil {
		if t.next, o.timers = o.timers, t; t.next != nil {
			t.next.previous = t
		}
	}
	tx.schedule(t)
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
	switch {
	case t.previous != nil:
		t.previous.next = t.next
	case t.subject != nil && t.subject.timers == t:
		t.subject.timers = t.next
	}
	if t.next != nil {
		t.next.previous = t.previous
	}
	t.previous, t.next = nil, nil
}

// Left returns how long it is until the timer runs.
func (t *Timer) Left(tx *Tx) time.Duration { return t.due.Sub(tx.Now()) }

// Pending reports whether the timer has yet to run.
func (t *Timer) Pending() bool { return t != nil && t.queue != nil }

func (t *Timer) unschedule() {
	if t.queue != nil {
		t.queue.remove(t)
	}
}

func (tx *Tx) schedule(t *Timer) {
	tx.timers.add(t)
	tx.arm()
}

// arm makes sure that the clock will start a tick for the earliest timer.
func (tx *Tx) arm() {
	q := &tx.timers
	if q.ticking {
		return
	}
	first, _ := q.first()
	if first == nil {
		return
	}
	at := first.due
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
	for last := q.count; ; {
		t, order := q.first()
		if t == nil || t.due.After(now) || order > last {
			break
		}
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
