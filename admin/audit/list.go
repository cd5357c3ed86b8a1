package audit

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// The sizes of a page.
const (
	DefaultLimit = 50
	MaxLimit     = 1000
)

// fetchChunk is how many entries are fetched by id in one query.
const fetchChunk = 50

// Filter selects entries. All of its conditions must hold; a zero field is none.
type Filter struct {
	Account  string // as stored: in capitals
	Door     Door
	Commands []string // full paths, any of which matches
	Target   string
	Outcome  Outcome
	Since    time.Time // inclusive
	Until    time.Time // exclusive
	Before   int64     // the cursor: only lower ids
	Limit    int       // DefaultLimit if 0, and at most MaxLimit
}

// Page is a run of entries, newest first.
type Page struct {
	Entries []Entry `json:"entries"`
	// Next is the Filter.Before of the following page, or 0 after the last.
	Next int64 `json:"next,omitzero"`
}

// span is the ids between two, both excluded.
type span struct{ after, before int64 }

// List returns a page of this realm's entries. It sees all that were added before the call.
func (t *Trail) List(ctx context.Context, f Filter) (Page, error) {
	if err := t.Flush(ctx); err != nil {
		return Page{}, err
	}
	return t.page(ctx, f)
}

func (t *Trail) page(ctx context.Context, f Filter) (Page, error) {
	limit := min(cmp.Or(max(f.Limit, 0), DefaultLimit), MaxLimit)
	within, err := t.span(ctx, f)
	if err != nil {
		return Page{}, err
	}
	ids, err := t.newestIDs(ctx, f, within, limit+1)
	if err != nil {
		return Page{}, err
	}
	page := Page{Entries: make([]Entry, 0, len(ids))}
	if len(ids) > limit {
		ids, page.Next = ids[:limit], ids[limit-1]
	}
	for chunk := range slices.Chunk(ids, fetchChunk) {
		args := slices.Repeat([]any{chunk[0]}, fetchChunk) // always as many, for one prepared statement
		for i, id := range chunk {
			args[i] = id
		}
		entries, err := store.Select[Entry](ctx, t.config.DB, selectRows+"id IN ("+store.Placeholders(fetchChunk)+") ORDER BY id DESC", args...)
		if err != nil {
			return Page{}, err
		}
		page.Entries = append(page.Entries, entries...)
	}
	return page, nil
}

// span turns the cursor and the times into bounds on the id.
func (t *Trail) span(ctx context.Context, f Filter) (s span, err error) {
	h := t.head.get()
	s = span{h.Pruned.ID, h.Newest.ID + 1}
	if f.Before > 0 {
		s.before = min(s.before, f.Before)
	}
	if !f.Until.IsZero() {
		if s.before, err = t.firstFrom(ctx, s, f.Until); err != nil {
			return s, err
		}
	}
	if !f.Since.IsZero() {
		s.after, err = t.firstFrom(ctx, s, f.Since)
		s.after--
	}
	return s, err
}

// firstFrom returns the id at which the entries in s reach a time. Times rise with ids, so bisecting
// spares the table an index.
func (t *Trail) firstFrom(ctx context.Context, s span, when time.Time) (int64, error) {
	for s.before-s.after > 1 {
		middle := s.after + (s.before-s.after)/2
		at, err := store.Get[time.Time](ctx, t.config.DB, "SELECT time FROM admin_audit WHERE id >= ? AND id < ? ORDER BY id LIMIT 1", middle, s.before)
		switch {
		case err != nil && !errors.Is(err, sql.ErrNoRows):
			return 0, err
		case err == nil && at.Before(when):
			s.after = middle
		default:
			s.before = middle
		}
	}
	return s.before, nil
}

// newestIDs returns the highest ids in s that match, falling. It asks for each door, outcome and
// command in turn, so that every query reads one run of one index. Only a target's run has entries to skip.
func (t *Trail) newestIDs(ctx context.Context, f Filter, s span, limit int) ([]int64, error) {
	db := t.config.DB
	if f.Account == "" && f.Door == "" && len(f.Commands) == 0 && f.Target == "" && f.Outcome == "" {
		return store.Select[int64](ctx, db, "SELECT id FROM admin_audit WHERE id > ? AND id < ? ORDER BY id DESC LIMIT ?", s.after, s.before, limit)
	}
	query := f.query(db.Engine())
	var ids []int64
	for _, values := range f.runs() {
		more, err := store.Select[int64](ctx, db, query, append(values, s.after, s.before, limit)...)
		if err != nil {
			return nil, err
		}
		ids = append(ids, more...)
		slices.SortFunc(ids, func(a, b int64) int { return cmp.Compare(b, a) })
		if len(ids) >= limit {
			ids, s.after = ids[:limit], ids[limit-1]
		}
	}
	return ids, nil
}

// query returns the statement for one run. Its arguments are those of runs, the span and the limit.
func (f Filter) query(engine store.Engine) string {
	index, where := "audit_by_door", []string{"interface = ?", "outcome = ?"}
	if len(f.Commands) > 0 {
		index, where = "audit_by_command", append(where, "command = ?")
	}
	if f.Account != "" {
		index, where = "audit_by_account", append(where, "account = ?")
		if len(f.Commands) > 0 {
			index = "audit_by_account_command"
		}
	}
	if f.Target != "" {
		index, where = "audit_by_target_and_more", append(where, "target = ?")
	}
	hint := "FORCE INDEX (" + index + ")"
	if engine == store.SQLite {
		hint = "INDEXED BY `admin_audit/" + index + "`" // as the store names it there
	}
	return "SELECT id FROM admin_audit " + hint + " WHERE " + strings.Join(where, " AND ") + " AND id > ? AND id < ? ORDER BY id DESC LIMIT ?"
}

// runs lists the values to compare with, for each combination that the filter allows.
func (f Filter) runs() (all [][]any) {
	commands := f.Commands
	if len(commands) == 0 {
		commands = []string{""}
	}
	for _, door := range only(f.Door, Doors()) {
		for _, outcome := range only(f.Outcome, Outcomes()) {
			for _, command := range commands {
				values := []any{string(door), string(outcome), command, f.Account, f.Target}
				all = append(all, slices.DeleteFunc(values, func(value any) bool { return value == "" }))
			}
		}
	}
	return all
}

func only[T ~string](chosen T, all []T) []T {
	if chosen == "" {
		return all
	}
	return []T{chosen}
}
