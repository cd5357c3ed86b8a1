package clock

import (
	"slices"
	"sync"
	"time"
)

// Manual is a clock that moves only when it is told to.
type Manual struct {
	advancing sync.Mutex // one Advance at a time

	mu     sync.Mutex
	now    time.Time
	timers []*manualTimer // by due time, then by age
}

type manualTimer struct {
	clock *Manual
	due   time.Time
	run   func()
}

// NewManual returns a clock that stands at start.
func NewManual(start time.Time) *Manual { return &Manual{now: start} }

// Now returns the time that the clock stands at.
func (m *Manual) Now() time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// AfterFunc has the Advance that reaches d from now run f.
func (m *Manual) AfterFunc(d time.Duration, f func()) Timer {
	m.mu.Lock()
	defer m.mu.Unlock()
	timer := &manualTimer{clock: m, due: m.now.Add(max(d, 0)), run: f}
	at := len(m.timers)
	for at > 0 && m.timers[at-1].due.After(timer.due) {
		at--
	}
	m.timers = slices.Insert(m.timers, at, timer)
	return timer
}

// Advance moves the clock on by d. It runs the timers that fall due, in order and each at its own
// time, and returns when the last of them has.
func (m *Manual) Advance(d time.Duration) {
	m.advancing.Lock()
	defer m.advancing.Unlock()
	end := m.Now().Add(d)
	for timer := m.stepTowards(end); timer != nil; timer = m.stepTowards(end) {
		timer.run()
	}
}

// stepTowards moves to the next timer and takes it, or moves to end if none is due by then.
func (m *Manual) stepTowards(end time.Time) *manualTimer {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.timers) == 0 || m.timers[0].due.After(end) {
		m.now = end
		return nil
	}
	timer := m.timers[0]
	m.timers = slices.Delete(m.timers, 0, 1)
	m.now = timer.due
	return timer
}

func (t *manualTimer) Stop() bool {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	at := slices.Index(t.clock.timers, t)
	if at >= 0 {
		t.clock.timers = slices.Delete(t.clock.timers, at, at+1)
	}
	return at >= 0
}
