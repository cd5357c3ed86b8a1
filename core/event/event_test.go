package event_test

import (
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/event"
)

type (
	private struct{}
	public  struct{}
)

func (public) NoticeType() string { return "public" }

func TestListenersHearTheirTypeAndNoticesOnce(t *testing.T) {
	var (
		bus   event.Bus
		heard []string
	)
	event.On(&bus, func(private) { heard = append(heard, "private") })
	event.On(&bus, func(public) { heard = append(heard, "typed") })
	event.On(&bus, func(n event.Notice) { heard = append(heard, n.NoticeType()) })
	event.Emit(&bus, private{})
	event.Emit(&bus, public{})
	event.Emit[event.Notice](&bus, public{})
	if want := []string{"private", "typed", "public", "public"}; !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}
