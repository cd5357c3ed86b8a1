package audit

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/castellan-server/castellan/core/store"
)

// These are real times, as socket deadlines are: they are about the database, not the game.
const (
	// patience is how long the database may take over a batch before the spool gets it.
	patience = 3 * time.Second
	// retryInterval is how often a database or spool that failed is tried again.
	retryInterval = time.Second
	// linger is the least time between two batches that nobody waits for. A commit costs as much as
	// dozens of rows, so under load this lets entries share one.
	linger = 25 * time.Millisecond
)

// replayChunk is how many spooled rows go into one transaction. New entries wait for one chunk at most.
const replayChunk = 1000

// writer is the state of the goroutine that stores batches. Rows reach the database in the order of
// their ids: while the spool holds any, later ones follow them into it.
type writer struct {
	trail   *Trail
	spool   *spool
	open    map[int64]struct{} // in the database without their outcome
	stalled chan error         // the verdict on a write that outlasted patience, if it is still due
	retry   <-chan time.Time   // set while the database is left alone
	nowhere bool               // neither the database nor the spool took the last batch, and the log has said so
	wrote   time.Time          // when the last batch was done
}

func (w *writer) run() {
	t := w.trail
	defer close(t.stopped)
	for {
		if w.spool.empty() || w.retry != nil {
			select {
			case <-t.wake:
			case <-t.nudge:
				w.gather()
			case <-w.retry:
				w.retry = nil
			}
		}
		runtime.Gosched() // callers who are ready to run may join the batch
		t.mu.Lock()
		b, lost, closing := t.next, t.lost, t.closed
		t.next, t.lost = newBatch(), 0
		t.mu.Unlock()
		if lost > 0 {
			t.config.Log.Errorf("%d audit entries were lost, because too many were waiting to be written", lost)
		}
		b.err = w.store(b)
		b.spooled = w.catchUp(b.flush)
		w.wrote = time.Now()
		close(b.done)
		if closing {
			return
		}
	}
}

// gather lets more entries join a batch, until linger has passed since the last or somebody waits.
func (w *writer) gather() {
	select {
	case <-w.trail.wake:
	case <-time.After(linger - time.Since(w.wrote)):
	}
}

// store makes a batch durable, or else puts its rows back for the next turn.
func (w *writer) store(b *batch) error {
	if len(b.rows) == 0 {
		return nil
	}
	log := w.trail.config.Log
	if w.spool.empty() {
		err := w.commit(b.write)
		if err == nil {
			w.nowhere = false
			w.moveHead(b.rows)
			return nil
		}
		if w.retry == nil && !w.nowhere {
			log.WithError(err).Warnf("audit entries go to %s until the logs database takes them again", w.spool.path)
		}
	}
	wasEmpty := w.spool.empty()
	err := w.spool.add(b.rows)
	if err != nil && !w.nowhere {
		log.WithError(err).Error("the audit spool can't be written either, so changing commands are refused")
	}
	w.nowhere = err != nil
	if w.retry == nil && (wasEmpty || err != nil) {
		w.retry = time.After(retryInterval)
	}
	if err != nil {
		w.putBack(b)
		return fmt.Errorf("%w: neither the logs database nor the spool can be written: %w", ErrUnavailable, err)
	}
	return nil
}

func (b *batch) write(ctx context.Context, tx *store.Tx) (err error) {
	for i := 0; i < len(b.rows) && err == nil; i++ {
		if b.outcomes[i] {
			err = b.rows[i].writeOutcome(ctx, tx)
		} else {
			err = b.rows[i].write(ctx, tx, "INSERT")
		}
	}
	return err
}

// putBack keeps rows whose ids and hashes are already part of the chain.
func (w *writer) putBack(b *batch) {
	t := w.trail
	t.mu.Lock()
	defer t.mu.Unlock()
	t.next.rows, t.next.outcomes = append(b.rows, t.next.rows...), append(b.outcomes, t.next.outcomes...)
}

// catchUp replays one chunk of the spool if the database is due a try, or all of it for a flush.
func (w *writer) catchUp(all bool) error {
	if all && w.stalled != nil {
		select {
		case <-w.stalled:
			w.stalled = nil
		case <-time.After(patience):
		}
	}
	for more := all || w.retry == nil; more && !w.spool.empty(); more = all {
		rows, err := w.replay()
		if err != nil {
			w.retry = time.After(retryInterval)
			return fmt.Errorf("%w: its newest entries wait in the spool: %w", ErrUnavailable, err)
		}
		w.retry = nil
		w.moveHead(rows)
		if w.spool.empty() {
			w.trail.config.Log.Info("the logs database has all spooled audit entries")
		}
	}
	return nil
}

// replay stores the next chunk of the spool. It replaces rows, since some may have landed before.
func (w *writer) replay() ([]row, error) {
	rows, end, err := w.spool.next(replayChunk)
	if err != nil {
		return nil, err
	}
	err = w.commit(func(ctx context.Context, tx *store.Tx) (err error) {
		for i := 0; i < len(rows) && err == nil; i++ {
			err = rows[i].write(ctx, tx, "REPLACE")
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return rows, w.spool.advance(end)
}

// commit is a write that a silent database can't hold up for long. One that is given up on may still
// land, but before any later one.
func (w *writer) commit(write func(context.Context, *store.Tx) error) error {
	db := w.trail.config.DB
	if w.stalled != nil {
		select {
		case <-w.stalled:
			w.stalled = nil
		default:
			return fmt.Errorf("%s is still busy with an earlier write", db)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	verdict := make(chan error, 1)
	go func() { verdict <- db.Write(ctx, func(tx *store.Tx) error { return write(ctx, tx) }) }()
	select {
	case err := <-verdict:
		return err
	case <-ctx.Done():
		w.stalled = verdict
		return fmt.Errorf("%s gave no answer in %s", db, patience)
	}
}

// moveHead notes rows that the database has committed.
func (w *writer) moveHead(rows []row) {
	err := w.trail.head.update(func(h *head) {
		for i := range rows {
			r := &rows[i]
			if r.ID > h.Newest.ID {
				h.Newest = link{r.ID, r.IntentHash}
			}
			if delete(w.open, r.ID); r.isOpen() {
				w.open[r.ID] = struct{}{}
			}
		}
		h.Settled = h.Newest.ID
		for id := range w.open {
			h.Settled = min(h.Settled, id-1)
		}
	})
	if err != nil {
		w.trail.config.Log.WithError(err).Error("the head of the audit chain can't be written, so cutting off newer entries would not show")
	}
}
