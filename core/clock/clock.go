// Package clock is the server's only source of time, so that tests can step it.
// Everything here is safe for use by any goroutine.
package clock

import (
	"context"
	"sync"
	"time"
)

// Clock tells the time and runs functions later.
type Clock interface {
	Now() time.Time
	// AfterFunc runs f once d has passed, never on the caller's stack.
	AfterFunc(d time.Duration, f func()) Timer
}

// Timer is a pending AfterFunc.
type Timer interface {
	// Stop reports whether it kept the function from running.
	Stop() bool
}

// System is the machine's clock.
type System struct{}

// Now returns the current time.
func (System) Now() time.Time { return time.Now() }

// AfterFunc runs f in its own goroutine once d has passed.
func (System) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }

// Every runs f each interval, counted from the end of the run before, until stop is called.
// Stop waits for a run that is under way, so f must not call it.
func Every(c Clock, interval time.Duration, f func()) (stop func()) {
	var (
		mu      sync.Mutex
		timer   Timer
		stopped bool
		run     func()
	)
	run = func() {
		mu.Lock()
		defer mu.Unlock()
		if !stopped {
			f()
			timer = c.AfterFunc(interval, run)
		}
	}
	mu.Lock()
	defer mu.Unlock()
	timer = c.AfterFunc(interval, run)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		stopped = true
		timer.Stop()
	}
}

// Sleep waits until d has passed on c. It returns the context's error if that ends first.
func Sleep(ctx context.Context, c Clock, d time.Duration) error {
	done := make(chan struct{})
	timer := c.AfterFunc(d, func() { close(done) })
	defer timer.Stop()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
