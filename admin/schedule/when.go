package schedule

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/castellan-server/castellan/admin/command"
)

// When is one moment, or a cron line.
type When struct {
	text  string
	delay time.Duration
	at    time.Time
	cron  cron.Schedule
}

// UnmarshalText reads a delay such as 10m, a time such as 04:00 or 2027-01-31T04:00, or a cron line. Times are UTC
// unless they name an offset, and cron lines unless they start with CRON_TZ=ZONE.
func (w *When) UnmarshalText(typed []byte) (err error) {
	const longest = 100
	*w = When{text: strings.Join(strings.Fields(string(typed)), " ")}
	if len(w.text) > longest {
		return fmt.Errorf("it has more than %d bytes", longest)
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", "15:04"} {
		if w.at, err = time.Parse(layout, w.text); err == nil {
			return nil
		}
	}
	var term command.Term
	if !strings.Contains(w.text, " ") && !strings.HasPrefix(w.text, "@") {
		if term.UnmarshalText([]byte(w.text)) != nil || term <= 0 || term == command.Forever {
			return errors.New(`it must be a delay such as 10m, a time such as 04:00 or 2027-01-31T04:00, or a cron line in quotes such as "0 4 * * 3"`)
		}
		w.delay = time.Duration(term)
		return nil
	}
	if w.cron, err = cron.ParseStandard(w.text); err != nil {
		return fmt.Errorf("it is not a cron line of minute, hour, day, month and weekday: %w", err)
	}
	return nil
}

func (w When) String() string { return w.text }

// next returns the first moment after now, or the zero time if there is none.
func (w When) next(now time.Time) time.Time {
	switch now = now.UTC(); {
	case w.cron != nil:
		return w.cron.Next(now)
	case w.delay > 0:
		return now.Add(w.delay)
	case w.at.Year() == 0: // a time of day
		at := time.Date(now.Year(), now.Month(), now.Day(), w.at.Hour(), w.at.Minute(), 0, 0, time.UTC)
		if !at.After(now) {
			at = at.AddDate(0, 0, 1)
		}
		return at
	case w.at.After(now):
		return w.at
	}
	return time.Time{}
}
