// Package audit owns the audit trail: the table admin_audit, its chain of keyed hashes, the spool
// that stands in while the database is down, and reading, checking and pruning the trail.
//
// Any goroutine but a map's may call a Trail. One goroutine of its own does the writing.
package audit

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/store"
)

const (
	// idsPerRealm is the size of each realm's range of ids. With ranges, a realm knows an entry's id
	// before any database has seen it.
	idsPerRealm = 1_000_000_000_000
	// maxRealm keeps ids exact as JSON numbers.
	maxRealm = 9000
	// maxBacklog is how many rows may wait in memory. Beyond it, changing commands are refused and
	// other entries are lost, with an error in the log.
	maxBacklog = 1 << 16
)

// ErrUnavailable is wrapped when an entry can't be stored, or the trail can't be read as a whole.
var ErrUnavailable = errors.New("the audit trail is unavailable")

// Config is what a Trail needs.
type Config struct {
	DB        *store.DB // the logs database
	Dir       string    // the folder for the key, the head and the spool; it is made if need be
	RealmID   uint32
	Retention time.Duration // 0 keeps entries for ever
	Clock     clock.Clock
	Log       logrus.FieldLogger
}

// Trail is one realm's audit trail.
type Trail struct {
	config Config
	key    []byte
	base   int64 // the realm's first entry has the next id
	head   *headFile
	floods floods

	mu      sync.Mutex
	hasher  *hasher
	newest  link
	running map[int64]struct{} // begun and not finished
	next    *batch             // what the writer takes next
	lost    int                // entries that found the backlog full
	closed  bool

	wake      chan struct{} // somebody waits for the next batch
	nudge     chan struct{} // it has rows
	stopped   chan struct{}
	reviewing sync.Mutex // keeps Prune from moving the start of the chain under Verify
	stopPrune func()
}

// batch is the rows that are written together, and those who wait for that.
type batch struct {
	rows     []row
	outcomes []bool // for each row, whether its intent was in an earlier place
	flush    bool   // somebody waits for the database itself

	done    chan struct{}
	err     error // neither the database nor the spool took the rows
	spooled error // why the database lacks some rows
}

func newBatch() *batch { return &batch{done: make(chan struct{})} }

// Key returns a secret of 32 bytes for another purpose. It lasts as long as the trail's own key, which
// it does not reveal.
func (t *Trail) Key(purpose string) []byte {
	mac := hmac.New(sha256.New, t.key)
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

// Record adds a finished entry, and returns its id without waiting for the disk. The id is 0 if the
// entry is lost, because neither database nor spool has taken any for a long time.
func (t *Trail) Record(e Entry) int64 {
	r, _, _ := t.add(e)
	return r.ID
}

// Pending is the entry of a command that is running.
type Pending struct {
	trail *Trail
	row   row
}

// Begin adds the entry of a changing command, and returns once it is durable. If it fails, the
// command must not run. Otherwise call Finish.
func (t *Trail) Begin(ctx context.Context, e Entry) (*Pending, error) {
	e.Result = Result{Outcome: Interrupted, Message: messageOpen}
	r, b, err := t.add(e)
	if err != nil {
		return nil, err
	}
	pending := &Pending{t, r}
	if err := b.wait(ctx); err != nil {
		pending.finish(Result{Outcome: Failed, Message: "not run: " + err.Error()})
		return nil, err
	}
	return pending, nil
}

// ID returns the entry's id.
func (p *Pending) ID() int64 { return p.row.ID }

// Finish records the outcome, and returns once that is durable. After an error the outcome is still
// kept in memory, and stored as soon as it can be.
func (p *Pending) Finish(ctx context.Context, result Result) error {
	if b := p.finish(result); b != nil {
		return b.wait(ctx)
	}
	return errClosed()
}

func (p *Pending) finish(result Result) *batch {
	t, r := p.trail, p.row
	r.Result = result
	r.fit()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return nil
	}
	delete(t.running, r.ID)
	return t.queue(r, true)
}

func (t *Trail) add(e Entry) (row, *batch, error) {
	e.fit()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return row{}, nil, errClosed()
	}
	if len(t.next.rows) >= maxBacklog {
		t.lost++
		return row{}, nil, fmt.Errorf("%w: %d entries are waiting to be written", ErrUnavailable, maxBacklog)
	}
	e.ID, e.RealmID, e.Time = t.newest.ID+1, t.config.RealmID, t.config.Clock.Now().UTC().Truncate(time.Microsecond)
	r := row{Entry: e, IntentHash: t.hasher.intent(t.newest.Hash, &e)}
	t.newest = link{r.ID, r.IntentHash}
	if r.isOpen() {
		t.running[r.ID] = struct{}{}
	}
	return r, t.queue(r, false), nil
}

// queue hands a row to the writer. The caller holds t.mu.
func (t *Trail) queue(r row, outcome bool) *batch {
	r.OutcomeHash = t.hasher.outcome(&r)
	t.next.rows, t.next.outcomes = append(t.next.rows, r), append(t.next.outcomes, outcome)
	if outcome || r.isOpen() {
		signal(t.wake)
	} else {
		signal(t.nudge)
	}
	return t.next
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (b *batch) wait(ctx context.Context) error {
	select {
	case <-b.done:
		return b.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Flush returns once the database holds every earlier entry, or says why it does not.
func (t *Trail) Flush(ctx context.Context) error {
	t.sumFloods()
	t.mu.Lock()
	b, closed := t.next, t.closed
	if !closed {
		b.flush = true
	}
	t.mu.Unlock()
	if closed {
		return errClosed()
	}
	signal(t.wake)
	if err := b.wait(ctx); err != nil {
		return err
	}
	return b.spooled
}

func errClosed() error { return fmt.Errorf("%w: the server is stopping", ErrUnavailable) }

// Close stores what is waiting and stops the writer. Close the database after it.
func (t *Trail) Close() error {
	t.stopPrune()
	t.floods.stop()
	t.sumFloods()
	t.mu.Lock()
	last, again := t.next, t.closed
	t.closed = true
	t.mu.Unlock()
	if again {
		return nil
	}
	signal(t.wake)
	<-t.stopped
	return errors.Join(last.err, t.head.close())
}
