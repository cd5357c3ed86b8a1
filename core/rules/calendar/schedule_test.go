package calendar_test

import (
	"testing"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/calendar"
)

func TestScheduled(t *testing.T) {
	day := func(text string) time.Time {
		date, _ := time.Parse(time.DateOnly, text) // "" is the zero time
		return date
	}
	const aDay, aYear = 24 * 60, 365 * 24 * 60
	yearly := content.GameEvent{Start: day("2020-12-16"), End: day("2037-12-31"), Period: aYear, Length: 18 * aDay}
	endless := content.GameEvent{Start: day("2005-01-01"), End: day("2037-01-01"), Period: 1, Length: 999999999}
	faire := func(id uint16) content.GameEvent { return content.GameEvent{ID: id, Scripted: true} }
	for name, c := range map[string]struct {
		event            content.GameEvent
		now, from, until string
	}{
		"before the first run":       {yearly, "2010-01-01", "2020-12-16", "2021-01-03"},
		"after leap years":           {yearly, "2033-01-02", "2032-12-16", "2033-01-03"},
		"at the end of a run":        {yearly, "2033-01-03", "2033-12-16", "2034-01-03"},
		"cut short by its end":       {yearly, "2037-12-20", "2037-12-16", "2037-12-31"},
		"over":                       {yearly, "2038-01-01", "", ""},
		"longer than its period":     {endless, "2026-03-02", "2005-01-01", "2037-01-01"},
		"with no dates":              {content.GameEvent{Period: aYear, Length: aDay}, "2026-03-02", "", ""},
		"the faire in Mulgore":       {faire(5), "2026-03-08", "2026-03-02", "2026-03-09"},
		"the faire in Elwynn":        {faire(4), "2026-03-08", "2026-04-06", "2026-04-13"},
		"building it":                {faire(23), "2026-03-08", "2026-04-03", "2026-04-06"},
		"a month that starts Monday": {faire(23), "2026-05-01", "2026-08-01", "2026-08-03"},
		"another scripted event":     {faire(13), "2026-03-08", "", ""},
	} {
		if got := calendar.Scheduled(&c.event, day(c.now)); !got.From.Equal(day(c.from)) || !got.Until.Equal(day(c.until)) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
