package account

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

// desk is a sharedReads whose queries each wait for an answer from the test.
type desk struct {
	reads   sharedReads[string, int]
	answers chan int
	queries chan struct{} // has a value for each that began
}

type answer struct {
	value int
	err   error
}

func newDesk() *desk { return &desk{answers: make(chan int), queries: make(chan struct{}, 10)} }

// ask starts a read, and returns once it can go no further.
func (d *desk) ask(ctx context.Context, key string) <-chan answer {
	result := make(chan answer, 1)
	go func() {
		value, err := d.reads.read(ctx, key, func() (int, error) {
			d.queries <- struct{}{}
			select {
			case value := <-d.answers:
				return value, nil
			case <-ctx.Done():
				return 0, ctx.Err()
			}
		})
		result <- answer{value, err}
	}()
	synctest.Wait()
	return result
}

func TestReadsAreSharedButNeverStale(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, ctx := newDesk(), t.Context()
		first, second, third := d.ask(ctx, "ann"), d.ask(ctx, "ann"), d.ask(ctx, "ann")
		d.answers <- 1
		synctest.Wait()
		late := d.ask(ctx, "ann")
		d.answers <- 2
		d.answers <- 3
		got := [...]answer{<-first, <-second, <-third, <-late}
		if synctest.Wait(); got != [...]answer{{value: 1}, {value: 2}, {value: 2}, {value: 3}} || len(d.queries) != 3 || len(d.reads.newest) != 0 {
			t.Errorf("got %v from %d queries, and %d keys are left", got, len(d.queries), len(d.reads.newest))
		}
	})
}

func TestReadsOfOtherKeysDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk()
		d.ask(t.Context(), "ann")
		if d.ask(t.Context(), "bob"); len(d.queries) != 2 {
			t.Errorf("%d queries began", len(d.queries))
		}
	})
}

func TestAReadOutlivesTheCallerWhoLedIt(t *testing.T) {
	for _, begun := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			d := newDesk()
			impatient, leave := context.WithCancel(t.Context())
			d.ask(t.Context(), "ann")
			leader, follower := d.ask(impatient, "ann"), d.ask(t.Context(), "ann")
			if begun {
				d.answers <- 1
				synctest.Wait()
			}
			leave()
			if synctest.Wait(); !begun {
				d.answers <- 1
			}
			d.answers <- 2
			if left, got := <-leader, <-follower; !errors.Is(left.err, context.Canceled) || got != (answer{value: 2}) {
				t.Errorf("begun %v: the leader got %v, and the follower %v", begun, left, got)
			}
		})
	}
}
