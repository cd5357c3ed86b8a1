package world

import (
	"errors"
	"runtime/debug"
	"sync"
)

var (
	// ErrGone means that the player, or the whole map, was gone before a call could run.
	ErrGone = errors.New("no longer in the world")
	// ErrPanic means that a call panicked. The log has the details.
	ErrPanic = errors.New("internal error; see the server's log")
)

// Map is the way in to one running map. Any goroutine may use it.
type Map struct {
	tx   *Tx
	wake chan struct{}

	mu      sync.Mutex
	inbox   []func() // bounded by the callers: each connection and command waits for its call
	stopped bool
}

func newMap(w *World, key mapKey) *Map {
	m := &Map{wake: make(chan struct{}, 1)}
	m.tx = newTx(w, m, key)
	return m
}

// Post has the map run job, after all that was posted before. It never blocks.
func (m *Map) Post(job func(*Tx)) {
	m.enqueue(func() { m.tx.perform(job) })
}

// Call runs job in the map and waits until its changes are on their way to the clients.
// No map may use it.
func (m *Map) Call(job func(*Tx) error) error {
	done := make(chan error, 1)
	accepted := m.enqueue(func() {
		err := ErrPanic
		m.tx.perform(func(tx *Tx) { err = job(tx) })
		done <- err
	})
	if !accepted {
		return ErrGone
	}
	return <-done
}

func (m *Map) enqueue(step func()) (accepted bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.stopped {
		m.inbox = append(m.inbox, step)
		m.signal()
	}
	return !m.stopped
}

func (m *Map) stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopped = true
	m.signal()
}

func (m *Map) signal() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *Map) run() {
	var batch []func()
	for stopped := false; !stopped; {
		<-m.wake
		m.mu.Lock()
		batch, m.inbox, stopped = m.inbox, batch[:0], m.stopped
		m.mu.Unlock()
		for _, step := range batch {
			step()
		}
		clear(batch)
	}
	m.tx.disarm()
}

// perform runs one job, tells the clients what it changed, and lets go of players that it sent away.
func (tx *Tx) perform(job func(*Tx)) {
	tx.catalog = tx.world.Content()
	tx.guard(job)
	tx.catchUp()
	tx.guard((*Tx).flush)
	for len(tx.afterJob) > 0 {
		next := tx.afterJob[0]
		tx.afterJob[0], tx.afterJob = nil, tx.afterJob[1:]
		tx.guard(next)
	}
}

// Later runs f as the last part of the running job.
func (tx *Tx) Later(f func(*Tx)) { tx.later = append(tx.later, f) }

// catchUp runs what was left for later. What that leaves in turn waits, after a few rounds, for the next tick,
// so that no chain can hold the map.
func (tx *Tx) catchUp() {
	const rounds = 4
	for round := 0; len(tx.later) > 0; round++ {
		waiting := tx.later
		tx.later = nil
		for _, f := range waiting {
			if round < rounds {
				tx.guard(f)
			} else {
				tx.After(nil, 0, f)
			}
		}
	}
}

// guard makes a panic cost one job and not the map.
func (tx *Tx) guard(job func(*Tx)) {
	defer func() {
		if cause := recover(); cause != nil {
			tx.Log().WithField("stack", string(debug.Stack())).Errorf("panic: %v", cause)
		}
	}()
	job(tx)
}
