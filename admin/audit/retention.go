package audit

import (
	"context"
	"errors"
	"time"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/store"
)

const (
	pruneInterval = time.Hour
	// deleteChunk is how many entries are deleted in one transaction, so that new ones never wait long.
	deleteChunk = 1000
)

// startPruning applies the retention now, in the background, and then every hour.
func (t *Trail) startPruning() (stop func()) {
	if t.config.Retention <= 0 {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	prune := func() {
		if err := t.Prune(ctx, t.config.Clock.Now().Add(-t.config.Retention)); err != nil && ctx.Err() == nil {
			t.config.Log.WithError(err).Warn("old audit entries could not be removed; trying again in an hour")
		}
	}
	first := make(chan struct{})
	go func() {
		defer close(first)
		prune()
	}()
	stopTimer := clock.Every(t.config.Clock, pruneInterval, prune)
	return func() {
		cancel()
		stopTimer()
		<-first
	}
}

// Prune removes the entries from before a time, and has the chain start after them. It believes an
// entry's time only if its hash is right, so that backdating one does not get it removed.
func (t *Trail) Prune(ctx context.Context, before time.Time) error {
	t.reviewing.Lock()
	defer t.reviewing.Unlock()
	if err := t.Flush(ctx); err != nil {
		return err
	}
	h, hashes := t.head.get(), newHasher(t.key)
	previous, cut := h.Pruned, h.Pruned
	err := t.walk(ctx, span{h.Pruned.ID, h.Settled + 1}, func(r *row) bool {
		genuine := r.IntentHash == hashes.intent(previous.Hash, &r.Entry)
		previous = link{r.ID, r.IntentHash}
		if genuine && r.Time.Before(before) {
			cut = previous
		}
		return !genuine || cut == previous
	})
	if err != nil {
		return err
	}
	// The head goes first: rows that a crash leaves behind it are removed at the next start.
	if cut != h.Pruned {
		if err := errors.Join(t.head.update(func(h *head) { h.Pruned = cut }), t.head.file.Sync()); err != nil {
			return err
		}
	}
	return t.removePruned(ctx)
}

// removePruned deletes the rows from before the start of the chain.
func (t *Trail) removePruned(ctx context.Context) error {
	for last := t.head.get().Pruned.ID; ; {
		oldest, err := store.Get[int64](ctx, t.config.DB, "SELECT MIN(id) FROM admin_audit WHERE id > ? AND id <= ?", t.base, last)
		if err != nil || oldest == 0 {
			return err
		}
		if _, err := t.config.DB.Exec(ctx, "DELETE FROM admin_audit WHERE id >= ? AND id <= ?", oldest, min(oldest+deleteChunk, last)); err != nil {
			return err
		}
	}
}
