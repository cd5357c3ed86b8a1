// Package feed owns the stored events. It numbers every event.Notice, keeps it for a bounded time, lets
// readers follow on from any that is kept, and says which reader may see which.
//
// Its listener never waits, so a map may emit a notice. Readers read the database, each at its own
// pace, and any goroutine but a map's may be one.
package feed

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
)

const (
	// maxWaiting is how many events may wait for the database. Further ones are dropped, and the log says how many.
	maxWaiting = 1 << 15
	settleTime = 3 * time.Second
)

// Event is a stored notice.
type Event struct {
	ID      int64           `json:"id"`
	Type    string          `json:"type"`
	Time    time.Time       `json:"time"`
	RealmID uint32          `json:"realm_id"`
	Data    json.RawMessage `json:"data"`
}

// row is a row of admin_event.
type row struct {
	ID   int64  `db:"id"`
	Time int64  `db:"time"`
	Type string `db:"type"`
	Data string `db:"data"`
}

// Config is what a Feed needs.
type Config struct {
	DB       *store.DB // the logs database
	RealmID  uint32
	Settings conf.Rest
	Bus      *event.Bus
	Clock    clock.Clock
	Log      logrus.FieldLogger
}

// Feed is one realm's events. A reader sees an event only once it is committed, so no id is ever used twice.
type Feed struct {
	config Config

	mu      sync.Mutex
	waiting []row
	writing bool
	dropped int
	pruned  int64         // the newest that is no longer kept
	newest  int64         // that is committed
	written chan struct{} // closed, and replaced, after each write
}

// After a batch of several events the next waits, in real time, so that a stream of them shares few commits.
const busyBatch, linger = 3, 20 * time.Millisecond

// Open starts to store the bus's notices.
func Open(ctx context.Context, c Config) (*Feed, error) {
	f := &Feed{config: c, written: make(chan struct{})}
	err := c.DB.QueryRow(ctx, `SELECT (SELECT MAX(id) FROM admin_event WHERE realm_id = ?), (SELECT MIN(id) FROM admin_event WHERE realm_id = ?)`,
		c.RealmID, c.RealmID).Scan(&f.newest, &f.pruned)
	if err == nil {
		f.pruned, err = store.Get[int64](ctx, c.DB, "SELECT MAX(id) FROM admin_event WHERE realm_id = ? AND id = ? AND type = ''", c.RealmID, f.pruned)
	}
	if err == nil {
		err = f.Prune(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the stored events: %w", err)
	}
	event.On(c.Bus, f.add)
	return f, nil
}

func (f *Feed) add(notice event.Notice) {
	if ran, ok := notice.(command.Ran); ok && !ran.Changes && !f.config.Settings.EventsOfReads {
		return
	}
	data, err := json.Marshal(notice)
	if err != nil {
		f.config.Log.WithError(err).Errorf("an event of type %s can't be encoded", notice.NoticeType())
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.waiting) >= maxWaiting {
		f.dropped++
		return
	}
	f.waiting = append(f.waiting, row{Time: f.config.Clock.Now().UnixMicro(), Type: notice.NoticeType(), Data: string(data)})
	f.write()
}

// write hands all that waits to the database, unless the batch before is still there. The lock is held.
func (f *Feed) write() {
	if f.writing || len(f.waiting) == 0 {
		return
	}
	batch, first := f.waiting, f.newest+1
	err := f.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		for i, r := range batch {
			_, err := tx.Exec(ctx, "INSERT INTO admin_event (realm_id, id, time, type, data) VALUES (?, ?, ?, ?, ?)",
				f.config.RealmID, first+int64(i), r.Time, r.Type, r.Data)
			if err != nil {
				return err
			}
		}
		return nil
	}, func(err error) {
		if len(batch) < busyBatch {
			f.wrote(len(batch), err)
		} else {
			time.AfterFunc(linger, func() { f.wrote(len(batch), err) })
		}
	})
	if err == nil { // or else the queue is full, and the next event tries again
		f.waiting, f.writing = nil, true
	}
}

func (f *Feed) wrote(count int, err error) {
	f.mu.Lock()
	dropped := f.dropped
	if err == nil {
		f.newest += int64(count)
	}
	close(f.written)
	f.written, f.writing, f.dropped = make(chan struct{}), false, 0
	f.write()
	f.mu.Unlock()
	if err != nil {
		f.config.Log.WithError(err).Warnf("%d events could not be stored", count)
	}
	if dropped > 0 {
		f.config.Log.Warnf("%d events were dropped while the logs database took none", dropped)
	}
}

// Flush waits until every notice so far has been written.
func (f *Feed) Flush(ctx context.Context) error {
	const batches = 2 // the one under way, and the one that waits for it
	for range batches {
		f.mu.Lock()
		f.write()
		writing, written := f.writing, f.written
		f.mu.Unlock()
		if !writing {
			break
		}
		select {
		case <-written:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Settle is Flush for a caller that must go on even while the database is down.
func (f *Feed) Settle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, settleTime)
	defer cancel()
	_ = f.Flush(ctx) // the rest is written when the database is back
}

// Newest returns the id of the newest stored event, or 0.
func (f *Feed) Newest() int64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.newest
}

// Waiting returns how many events have yet to be handed to the database.
func (f *Feed) Waiting() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.waiting)
}
