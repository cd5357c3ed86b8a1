package schedule

import (
	"testing"
	"time"
)

// FuzzWhen checks that a time that is accepted lies ahead, and means the same when it is read back from storage.
func FuzzWhen(f *testing.F) {
	for _, seed := range []string{"10m", "1d2h", "-1", "04:00", "2031-01-31T04:00", "2031-01-31T04:00:00+02:00", "0 4 * * 3", "*/5 1-3 30 feb *",
		"@daily", "@every 90s", "CRON_TZ=UTC 0 4 * * *", "CRON_TZ=UTC", "TZ= ", "@"} {
		f.Add(seed)
	}
	now := time.Date(2030, time.June, 1, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, typed string) {
		var when, stored When
		if when.UnmarshalText([]byte(typed)) != nil {
			return
		}
		next := when.next(now)
		if !next.IsZero() && !next.After(now) {
			t.Errorf("%q comes next at %v", typed, next)
		}
		if err := stored.UnmarshalText([]byte(when.String())); err != nil || !stored.next(now).Equal(next) {
			t.Errorf("%q is stored as %q, which comes at %v and not %v: %v", typed, when, stored.next(now), next, err)
		}
	})
}
