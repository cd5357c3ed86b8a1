package account

import (
	"context"
	"runtime"
	"sync"
)

// sharedReads lets callers who want the same row at the same time share a query, as writes share a
// commit. A caller joins only a query that has not begun, so its answer is as fresh as one of its own.
type sharedReads[K comparable, V any] struct {
	mu     sync.Mutex
	newest map[K]*sharedRead[V]
}

type sharedRead[V any] struct {
	begun bool // under the sharedReads' lock
	done  chan struct{}

	answered bool // false if the caller who ran it gave up
	value    V
	err      error
}

// read returns what query gave this caller, or another with the same key.
func (s *sharedReads[K, V]) read(ctx context.Context, key K, query func() (V, error)) (none V, err error) {
	for {
		s.mu.Lock()
		newest := s.newest[key]
		if newest == nil || newest.begun {
			own := &sharedRead[V]{done: make(chan struct{})}
			if s.newest == nil {
				s.newest = map[K]*sharedRead[V]{}
			}
			s.newest[key] = own
			s.mu.Unlock()
			return s.lead(ctx, key, newest, own, query)
		}
		s.mu.Unlock()
		if err := newest.wait(ctx); err != nil {
			return none, err
		}
		if newest.answered {
			return newest.value, newest.err
		}
	}
}

// lead runs a read once the one before it, if any, is over.
func (s *sharedReads[K, V]) lead(ctx context.Context, key K, before, own *sharedRead[V], query func() (V, error)) (none V, err error) {
	defer func() {
		s.mu.Lock()
		if s.newest[key] == own {
			delete(s.newest, key)
		}
		s.mu.Unlock()
		close(own.done)
	}()
	if before != nil {
		if err := before.wait(ctx); err != nil {
			return none, err
		}
	}
	runtime.Gosched() // callers who are ready to run may join
	s.mu.Lock()
	own.begun = true
	s.mu.Unlock()
	own.value, own.err = query()
	own.answered = ctx.Err() == nil
	return own.value, own.err
}

func (r *sharedRead[V]) wait(ctx context.Context) error {
	select {
	case <-r.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
