package world

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestTimersComeInOrderHoweverManyAreStopped(t *testing.T) {
	var (
		q    timerQueue
		want []*Timer
	)
	dice := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		timer := &Timer{due: q.epoch.Add(time.Duration(dice.IntN(500)))}
		q.add(timer)
		if want = append(want, timer); dice.IntN(10) > 0 {
			at := dice.IntN(len(want))
			want[at].Stop()
			want = slices.Delete(want, at, at+1)
		}
	}
	if len(q.slots) > 3*len(want) {
		t.Errorf("%d timers take %d slots", len(want), len(q.slots))
	}
	slices.SortStableFunc(want, func(a, b *Timer) int { return a.due.Compare(b.due) })
	for i, timer := range append(want, nil) {
		if got, _ := q.first(); got != timer {
			t.Fatalf("timer %d is %v, want %v", i, got, timer)
		}
		timer.Stop()
	}
}
