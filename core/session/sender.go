package session

import (
	"runtime"
	"sync"
	"time"
)

const (
	// writeSpacing caps the sender at about 5,700 writes a second for each core. What comes for a connection while it waits
	// for its turn shares one write, so a crowd costs no more system calls than that, and a quiet realm never waits.
	writeSpacing = 175 * time.Microsecond
	// shortestPause is how far the sender may run ahead of that pace, or fall behind and catch up.
	shortestPause = 2 * time.Millisecond
)

// sender gives connections their turns to write, in the order in which they asked. One goroutine does so for all, and only
// while there are any: a tick that woke a goroutine for each would put thousands ahead of everything else.
type sender struct {
	mu      sync.Mutex
	waiting []*conn
	running bool

	// The running goroutine owns these.
	round []*conn
	due   time.Time // of the next write
}

func (s *sender) add(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting = append(s.waiting, c); !s.running {
		s.running = true
		go s.run()
	}
}

func (s *sender) run() {
	for s.nextRound() {
		spacing := writeSpacing / time.Duration(min(runtime.GOMAXPROCS(0), runtime.NumCPU()))
		for _, c := range s.round {
			if c.flush(true) {
				s.pace(spacing)
			}
		}
	}
}

func (s *sender) nextRound() bool {
	clear(s.round)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.round, s.waiting, s.running = s.waiting, s.round[:0], len(s.waiting) > 0
	return s.running
}

func (s *sender) pace(spacing time.Duration) {
	now := time.Now()
	ahead := max(s.due.Sub(now), -shortestPause) + spacing
	if s.due = now.Add(ahead); ahead >= shortestPause {
		time.Sleep(ahead)
	}
}
