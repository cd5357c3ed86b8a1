package calendar

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
)

const minutesInYear = 365 * 24 * 60

// The events of the Darkmoon Faire.
const (
	faireInElwynn, faireInMulgore       = 4, 5
	buildingInElwynn, buildingInMulgore = 23, 24
)

// Run is one time that an event is on.
type Run struct{ From, Until time.Time }

// Scheduled returns the run of an event that is under way at a time, or else its next. It is zero if there is none.
func Scheduled(e *content.GameEvent, now time.Time) Run {
	if e.Scripted {
		return faire(e.ID, now)
	}
	run := Run{e.Start, e.End} // of an event that is longer than its period, and so never pauses
	if e.Length < e.Period {
		start := func(n int64) time.Time { return minutesAfter(e.Start, n*int64(e.Period)) }
		if e.Period == minutesInYear {
			start = func(n int64) time.Time { return e.Start.AddDate(int(n), 0, 0) } // it keeps its date in leap years
		}
		n := max((now.Unix()-e.Start.Unix())/60/int64(e.Period)-1, 0)
		for !minutesAfter(start(n), int64(e.Length)).After(now) {
			n++
		}
		if run = (Run{start(n), minutesAfter(start(n), int64(e.Length))}); run.Until.After(e.End) {
			run.Until = e.End
		}
	}
	if !run.Until.After(now) || !run.Until.After(run.From) {
		return Run{}
	}
	return run
}

// minutesAfter adds more minutes than a time.Duration holds.
func minutesAfter(t time.Time, minutes int64) time.Time {
	return time.Unix(t.Unix()+60*minutes, 0).UTC()
}

// faire is Scheduled for the Darkmoon Faire, which is open for a week from each month's first Monday, in
// Elwynn in even months and in Mulgore in odd ones. It is built during up to three days of the month before that.
func faire(id uint16, now time.Time) Run {
	const buildingDays, week = 3, 7
	inElwynn, building := id == faireInElwynn || id == buildingInElwynn, id == buildingInElwynn || id == buildingInMulgore
	if !inElwynn && !building && id != faireInMulgore {
		return Run{}
	}
	for first := time.Date(now.Year(), now.Month(), 1, 0, 0, 0, 0, now.Location()); ; first = first.AddDate(0, 1, 0) {
		monday := int(week+time.Monday-first.Weekday()) % week // days after the first
		run := Run{first.AddDate(0, 0, monday), first.AddDate(0, 0, monday+week)}
		if building {
			run = Run{first.AddDate(0, 0, max(monday-buildingDays, 0)), run.From}
		}
		if (first.Month()%2 == 0) == inElwynn && run.Until.After(now) && run.Until.After(run.From) {
			return run
		}
	}
}
