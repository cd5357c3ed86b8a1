package store

import (
	"context"
	"database/sql"
	"slices"
	"sync"
)

// MaxQueued is how many writes may wait for one database.
const MaxQueued = 1 << 16

// Write runs fn atomically, after every write given before it, and returns once that is durably
// committed. If it returns an error, other than ErrUncertain, nothing was changed. ctx can withdraw
// a write only before it starts. While the database is down, Write fails at once with ErrUnavailable.
//
// fn runs on the writer's goroutine and holds up all other writes, so it must be brief and must not
// call Write on the same DB. It runs again if MySQL rolls its transaction back to end a deadlock.
func (db *DB) Write(ctx context.Context, fn func(tx *Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j := &job{
		ctx:    context.WithoutCancel(ctx),
		fn:     func(_ context.Context, tx *Tx) error { return fn(tx) },
		result: make(chan error, 1),
	}
	if err := db.queue.add(j); err != nil {
		return err
	}
	select {
	case err := <-j.result:
		return err
	case <-ctx.Done():
		if db.queue.withdraw(j) {
			return ctx.Err()
		}
		return <-j.result
	}
}

// Exec is a Write of one statement.
func (db *DB) Exec(ctx context.Context, query string, args ...any) (sql.Result, error) {
	var result sql.Result
	err := db.Write(ctx, func(tx *Tx) (err error) {
		result, err = tx.Exec(ctx, query, args...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// Enqueue is a Write that nobody waits for: it never blocks, and through an outage it is kept and
// tried again, so fn may run more than once but commits at most once. Unless Enqueue returns an
// error, done is later called with the outcome, on one goroutine and in the order of the writes.
// If done is nil, a failure is logged.
func (db *DB) Enqueue(fn func(ctx context.Context, tx *Tx) error, done func(error)) error {
	return db.queue.add(&job{ctx: context.Background(), fn: fn, done: done})
}

// QueueLength is the number of writes that are waiting or running.
func (db *DB) QueueLength() int {
	db.queue.mu.Lock()
	defer db.queue.mu.Unlock()
	return len(db.queue.waiting) + db.queue.running
}

// job is one write.
type job struct {
	ctx    context.Context
	fn     func(context.Context, *Tx) error
	result chan error  // for Write
	done   func(error) // for Enqueue
	riders []*rider
	after  []func() // from Tx.AfterCommit
	err    error
}

// awaited reports whether the job is a Write, whose caller must not be kept through an outage.
func (j *job) awaited() bool { return j.result != nil }

// queue holds the writes that wait for the writer, oldest first.
type queue struct {
	wake chan struct{} // signalled when there is work, or the queue closes

	mu      sync.Mutex
	waiting []*job
	running int
	down    error // why the database is unavailable
	closed  bool
}

func newQueue() *queue { return &queue{wake: make(chan struct{}, 1)} }

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func (q *queue) add(j *job) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return ErrClosed
	case q.down != nil && j.awaited():
		return q.down
	case len(q.waiting)+q.running >= MaxQueued:
		return ErrQueueFull
	}
	q.waiting = append(q.waiting, j)
	signal(q.wake)
	return nil
}

// withdraw removes a job unless the writer has taken it.
func (q *queue) withdraw(j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, j)
	if i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
	return i >= 0
}

// take hands the writer up to limit of the oldest jobs. last says that no more will come.
func (q *queue) take(limit int) (jobs []*job, last bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = min(limit, len(q.waiting))
	jobs = slices.Clone(q.waiting[:q.running])
	clear(q.waiting[:q.running])
	q.waiting = q.waiting[q.running:]
	return jobs, q.closed && len(q.waiting) == 0
}

// settle ends the writer's hold on the jobs that it took, and puts unfinished ones back in front.
func (q *queue) settle(unfinished []*job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = 0
	q.waiting = slices.Insert(q.waiting, 0, unfinished...)
}

// setOutage records why the database is down, or nil once it is back, and reports whether that is
// news. Waiting Writes fail with the cause.
func (q *queue) setOutage(cause error) (changed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	changed = (q.down == nil) != (cause == nil)
	if q.down = cause; cause != nil {
		q.waiting = slices.DeleteFunc(q.waiting, func(j *job) bool {
			if j.awaited() {
				j.result <- cause
			}
			return j.awaited()
		})
	}
	return changed
}

func (q *queue) outage() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.down
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	signal(q.wake)
}
