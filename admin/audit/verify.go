package audit

import (
	"context"
	"fmt"
	"maps"

	"github.com/castellan-server/castellan/core/store"
)

const (
	// walkChunk is how many rows are read at a time.
	walkChunk = 2000
	// maxProblems bounds a report.
	maxProblems = 100
)

// Fault is what is wrong with an entry.
type Fault string

// The faults.
const (
	Missing        Fault = "missing"
	Altered        Fault = "edited, moved or written under another key"
	OutcomeAltered Fault = "outcome edited"
	Foreign        Fault = "not written by this server"
)

// Problem is a run of entries with the same fault.
type Problem struct {
	First int64 `json:"first"`
	Last  int64 `json:"last"`
	Fault Fault `json:"fault"`
}

func (p Problem) String() string {
	if p.First == p.Last {
		return fmt.Sprintf("entry %d: %s", p.First, p.Fault)
	}
	return fmt.Sprintf("entries %d to %d: %s", p.First, p.Last, p.Fault)
}

// Report is the result of Verify. The trail is whole if it has no problems.
type Report struct {
	Entries  int64     `json:"entries"`
	Pruned   int64     `json:"pruned"`   // older entries that retention removed
	Problems []Problem `json:"problems"` // at most the first 100
}

func (r *Report) add(first, last int64, fault Fault) {
	if n := len(r.Problems); n > 0 && r.Problems[n-1].Fault == fault && r.Problems[n-1].Last+1 == first {
		r.Problems[n-1].Last = last
	} else if n < maxProblems {
		r.Problems = append(r.Problems, Problem{first, last, fault})
	}
}

// Verify checks every entry that was added before the call. Commands may go on meanwhile.
func (t *Trail) Verify(ctx context.Context) (Report, error) {
	t.reviewing.Lock()
	defer t.reviewing.Unlock()
	t.mu.Lock()
	newest, running := t.newest, maps.Clone(t.running)
	t.mu.Unlock()
	if err := t.Flush(ctx); err != nil {
		return Report{}, err
	}
	previous, hashes := t.head.get().Pruned, newHasher(t.key)
	report := Report{Pruned: previous.ID - t.base, Problems: []Problem{}}
	if err := t.findForeign(ctx, &report, span{t.base, previous.ID + 1}); err != nil {
		return Report{}, err
	}
	err := t.walk(ctx, span{previous.ID, newest.ID + 1}, func(r *row) bool {
		_, isRunning := running[r.ID]
		switch {
		case r.ID != previous.ID+1: // without the entry before it, this one can't be judged
			report.add(previous.ID+1, r.ID-1, Missing)
		case r.IntentHash != hashes.intent(previous.Hash, &r.Entry), r.ID == newest.ID && r.IntentHash != newest.Hash:
			report.add(r.ID, r.ID, Altered)
		case r.OutcomeHash != hashes.outcome(r), r.isOpen() && !isRunning:
			report.add(r.ID, r.ID, OutcomeAltered)
		}
		previous = link{r.ID, r.IntentHash}
		report.Entries++
		return true
	})
	if err != nil {
		return Report{}, err
	}
	if previous.ID < newest.ID {
		report.add(previous.ID+1, newest.ID, Missing)
	}
	return report, t.findBeyond(ctx, &report)
}

// findBeyond reports rows with ids that the trail has not given out.
func (t *Trail) findBeyond(ctx context.Context, report *Report) error {
	highest, err := store.Get[int64](ctx, t.config.DB, "SELECT MAX(id) FROM admin_audit WHERE id < ?", t.base+idsPerRealm)
	if err != nil {
		return err
	}
	t.mu.Lock()
	given := t.newest.ID // read after the query, so that it covers whatever was written before that
	t.mu.Unlock()
	if highest <= given {
		return nil
	}
	return t.findForeign(ctx, report, span{given, highest + 1})
}

// findForeign reports the rows in a span that should have none.
func (t *Trail) findForeign(ctx context.Context, report *Report, s span) error {
	return t.walk(ctx, s, func(r *row) bool {
		report.add(r.ID, r.ID, Foreign)
		return true
	})
}

// walk calls visit for each row in a span, by rising id, until it returns false.
func (t *Trail) walk(ctx context.Context, s span, visit func(*row) bool) error {
	for {
		rows, err := store.Select[row](ctx, t.config.DB, selectRows+"id > ? AND id < ? ORDER BY id LIMIT ?", s.after, s.before, walkChunk)
		if err != nil {
			return err
		}
		for i := range rows {
			if s.after = rows[i].ID; !visit(&rows[i]) {
				return nil
			}
		}
		if len(rows) < walkChunk {
			return nil
		}
	}
}
