package clock_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/clock"
)

func TestAdvanceRunsTimersInOrderAtTheirOwnTime(t *testing.T) {
	c := clock.NewManual(time.Unix(0, 0))
	var ran []int64
	note := func() { ran = append(ran, c.Now().Unix()) }
	c.AfterFunc(5*time.Second, note)
	c.AfterFunc(20*time.Second, note)
	if !c.AfterFunc(time.Second, note).Stop() {
		t.Error("a pending timer could not be stopped")
	}
	stop := clock.Every(c, 3*time.Second, note)
	c.Advance(7 * time.Second)
	stop()
	c.Advance(7 * time.Second)
	if want := []int64{3, 5, 6}; !slices.Equal(ran, want) || c.Now().Unix() != 14 {
		t.Errorf("ran at %v and stands at %d, want %v and 14", ran, c.Now().Unix(), want)
	}
}

func TestSleepEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := clock.Sleep(ctx, clock.NewManual(time.Unix(0, 0)), time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
