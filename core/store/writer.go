package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"
)

const (
	// maxGroup is how many writes one commit may hold.
	maxGroup = 256
	// retryInterval is the pause between attempts during an outage. Like a socket's deadline it is
	// real time: the server comes back whether or not the game's clock moves.
	retryInterval = 100 * time.Millisecond
	// deadlockRetries is how often a group is run again at once before it counts as an outage.
	deadlockRetries = 5
)

// writer is the goroutine that takes writes from the queue and commits them in groups.
type writer struct {
	db      *DB
	session *session

	patience context.Context // ends when Close will wait no longer
	giveUp   context.CancelFunc
	finished chan *job     // enqueued writes, on their way to their done functions
	stopped  chan struct{} // closed when the last write has ended
	reported chan struct{} // closed when the last done function has returned
	lost     int           // writes given up; read after stopped
}

func startWriter(db *DB, pool *sql.DB) *writer {
	w := &writer{
		db:       db,
		session:  newSession(db, pool),
		finished: make(chan *job, MaxQueued),
		stopped:  make(chan struct{}),
		reported: make(chan struct{}),
	}
	w.patience, w.giveUp = context.WithCancel(context.Background())
	go w.run()
	go w.report()
	return w
}

// stop waits for the closed queue to drain.
func (w *writer) stop(ctx context.Context) error {
	select {
	case <-w.reported:
	case <-ctx.Done():
	}
	w.giveUp()
	<-w.stopped
	if w.lost > 0 {
		return fmt.Errorf("%w: %s was closed with %d writes not saved", ErrUnavailable, w.db, w.lost)
	}
	return nil
}

func (w *writer) run() {
	defer close(w.stopped)
	defer close(w.finished)
	defer w.session.close()
	queue := w.db.queue
	for {
		runtime.Gosched() // callers who are ready to run may join the group
		group, last := queue.take(maxGroup)
		down := queue.outage() != nil
		switch {
		case len(group) == 0 && last:
			return
		case len(group) == 0 && !down:
			<-queue.wake
		case down && w.patience.Err() != nil:
			w.abandon(group, ErrClosed)
		default: // during an outage even an empty group is run, to find out when it is over
			w.attempt(group)
		}
	}
}

// attempt tries to commit a group. If the database is down, its enqueued writes return to the queue.
func (w *writer) attempt(group []*job) {
	err := w.commit(group)
	for retries := 0; mysqlCode(err) == codeDeadlock && retries < deadlockRetries; retries++ {
		err = w.commit(group)
	}
	switch {
	case err == nil:
		w.setOutage(nil)
		w.finish(group)
	case errors.Is(err, ErrUncertain) && len(group) > 0:
		w.abandon(group, err)
	default:
		w.db.queue.settle(group)
		w.setOutage(err)
		w.pause()
	}
}

// commit runs a group in one transaction, leaving each write's own outcome in its err. An error from
// commit is the transaction's, which has then not landed unless it is ErrUncertain.
func (w *writer) commit(group []*job) (err error) {
	defer w.db.observe("commit", w.db.options.Clock.Now())
	defer func() {
		if err != nil {
			w.session.disconnect()
			for _, j := range group {
				j.returnRiders()
			}
		}
	}()
	if err := w.session.begin(); err != nil {
		return err
	}
	alone, succeeded := len(group) == 1, false
	for _, j := range group {
		if err := w.runJob(j, !alone); err != nil {
			return err
		}
		succeeded = succeeded || j.err == nil
	}
	if len(group) == 0 {
		return w.session.probe()
	}
	if !succeeded {
		return w.session.exec("ROLLBACK")
	}
	err = w.session.commit()
	if errors.Is(err, ErrUncertain) {
		return w.resolve(err)
	}
	return err
}

// runJob runs one write, within a savepoint if it shares the transaction.
func (w *writer) runJob(j *job, shared bool) error {
	if shared {
		if err := w.session.mark("SAVEPOINT job"); err != nil {
			return err
		}
	}
	tx := &Tx{db: w.db, statements: w.session.statements}
	j.err = w.guard(func() error {
		if err := j.fn(j.ctx, tx); err != nil {
			return err
		}
		return j.runRiders(tx)
	})
	j.after = tx.after
	if err := tx.finish(); err != nil {
		return err
	}
	if j.err != nil {
		j.returnRiders()
		if shared {
			return w.session.mark("ROLLBACK TO SAVEPOINT job")
		}
	} else if shared && w.db.Engine() == SQLite { // MySQL drops a savepoint when its name is reused
		return w.session.mark("RELEASE job")
	}
	return nil
}

// resolve waits until the server can say whether the commit whose answer was lost has landed.
func (w *writer) resolve(uncertain error) error {
	for {
		landed, err := w.session.landed()
		switch {
		case landed:
			return nil
		case err == nil:
			return errors.New("the connection was lost before the commit")
		case w.patience.Err() != nil:
			return uncertain
		}
		w.setOutage(err)
		w.pause()
	}
}

func (w *writer) setOutage(cause error) {
	if cause == nil {
		if w.db.queue.setOutage(nil) {
			w.db.options.Log.Info("the database is available again")
		}
	} else if w.db.queue.setOutage(w.db.unavailable(cause)) {
		w.db.options.Log.WithError(cause).Error("the database is unavailable; saves are queued until it is back")
	}
}

func (w *writer) pause() {
	select {
	case <-time.After(retryInterval):
	case <-w.patience.Done():
	}
}

func (w *writer) abandon(group []*job, reason error) {
	for _, j := range group {
		j.err = reason
	}
	w.lost += len(group)
	w.finish(group)
}

func (w *writer) finish(group []*job) {
	w.db.queue.settle(nil)
	for _, j := range group {
		if j.err == nil {
			for _, f := range j.after {
				_ = w.guard(func() error { f(); return nil }) // guard logs a panic
			}
		}
		switch {
		case j.awaited():
			j.result <- j.err
		case j.done != nil:
			w.finished <- j
		case j.err != nil:
			w.db.options.Log.WithError(j.err).Error("a queued write failed")
		}
	}
}

// report calls done functions apart from the writer, so that they may themselves call Write.
func (w *writer) report() {
	defer close(w.reported)
	for j := range w.finished {
		_ = w.guard(func() error {
			j.done(j.err)
			return nil
		})
	}
}

// guard logs a panic in fn and turns it into an error.
func (w *writer) guard(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a database write: %v", cause)
			w.db.options.Log.WithField("stack", string(debug.Stack())).Error(err)
		}
	}()
	return fn()
}
