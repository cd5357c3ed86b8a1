package feed

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// readChunk is the most events that one Read looks at.
const readChunk = 256

// ErrGone is wrapped when the events that follow a cursor are not kept.
var ErrGone = errors.New("events have been missed")

// Cursor is one reader's place. It belongs to one goroutine.
type Cursor struct {
	feed  *Feed
	types Types
	after int64
}

// Follow returns a cursor at the events after an id, where 0 stands before the oldest that is kept.
func (f *Feed) Follow(after int64, types Types) (*Cursor, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if after == 0 {
		after = f.pruned
	}
	c := &Cursor{f, types, after}
	return c, c.check()
}

// check reports a gap after the cursor. The lock is held.
func (c *Cursor) check() error {
	switch f := c.feed; {
	case c.after < f.pruned:
		return fmt.Errorf("%w: those up to %d are no longer kept, and the cursor is %d", ErrGone, f.pruned, c.after)
	case c.after > f.newest:
		return fmt.Errorf("%w: the cursor is %d and the newest is %d, so the cursor is another realm's or the database was replaced", ErrGone, c.after, f.newest)
	}
	return nil
}

// Position returns the id of the last event that the cursor has given or passed over.
func (c *Cursor) Position() int64 { return c.after }

// Ready returns a channel that is closed once there may be something to Read.
func (c *Cursor) Ready() <-chan struct{} {
	c.feed.mu.Lock()
	defer c.feed.mu.Unlock()
	if c.after >= c.feed.newest {
		return c.feed.written
	}
	now := make(chan struct{})
	close(now)
	return now
}

// Read moves on, and returns the events of the cursor's types that it met, which may be none.
func (c *Cursor) Read(ctx context.Context) (events []Event, err error) {
	f := c.feed
	last := min(f.Newest(), c.after+readChunk)
	if last <= c.after {
		return nil, nil
	}
	rows, err := store.Select[row](ctx, f.config.DB, "SELECT id, time, type, data FROM admin_event WHERE realm_id = ? AND id > ? AND id <= ? ORDER BY id",
		f.config.RealmID, c.after, last)
	f.mu.Lock()
	err = errors.Join(err, c.check())
	f.mu.Unlock()
	if err != nil {
		return nil, err
	}
	for _, r := range rows {
		if c.types.selects(r.Type) {
			events = append(events, Event{r.ID, r.Type, time.UnixMicro(r.Time).UTC(), f.config.RealmID, json.RawMessage(r.Data)})
		}
	}
	c.after = last
	return events, nil
}
