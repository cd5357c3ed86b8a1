package feed

import (
	"context"
	"database/sql"
	"errors"

	"github.com/castellan-server/castellan/core/store"
)

// pruneChunk is the most events that one write removes, since it holds up the audit's.
const pruneChunk = 5000

// Prune removes the events that are older than the retention. Call it from one goroutine at a time.
func (f *Feed) Prune(ctx context.Context) error {
	c := &f.config
	f.mu.Lock()
	done, last := f.pruned, f.newest
	f.mu.Unlock()
	kept, err := store.Get[int64](ctx, c.DB, "SELECT id FROM admin_event WHERE realm_id = ? AND id > ? AND time >= ? ORDER BY id LIMIT 1",
		c.RealmID, done, c.Clock.Now().Add(-c.Settings.EventRetention).UnixMicro())
	switch {
	case err == nil:
		last = kept - 1
	case !errors.Is(err, sql.ErrNoRows):
		return err
	}
	for done < last {
		done = min(done+pruneChunk, last)
		f.mu.Lock()
		f.pruned = done // first, so that no reader takes the gap for a quiet time
		f.mu.Unlock()
		err := c.DB.Write(ctx, func(tx *store.Tx) error {
			if _, err := tx.Exec(ctx, "DELETE FROM admin_event WHERE realm_id = ? AND id < ?", c.RealmID, done); err != nil {
				return err
			}
			_, err := tx.Exec(ctx, "UPDATE admin_event SET type = '', data = '' WHERE realm_id = ? AND id = ?", c.RealmID, done)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
