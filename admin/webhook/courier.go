package webhook

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/feed"
	"github.com/castellan-server/castellan/core/store"
)

// The wait after a failure, which each further one doubles.
const (
	firstBackOff   = time.Second
	longestBackOff = 10 * time.Minute
)

// courier delivers to one webhook.
type courier struct {
	*Webhooks
	row    row
	log    logrus.FieldLogger
	cancel context.CancelFunc
	done   chan struct{}

	mu    sync.Mutex
	state Hook
}

func (w *Webhooks) startCourier(r row) *courier {
	ctx, cancel := context.WithCancel(context.Background())
	c := &courier{Webhooks: w, row: r, log: w.config.Log.WithField("webhook", r.ID), cancel: cancel, done: make(chan struct{}), state: Hook{
		ID: r.ID, Host: r.URL.host(), Format: r.Format, Types: strings.Fields(r.Types),
		Created: time.Unix(r.Created, 0).UTC(), CreatedBy: r.CreatedBy, Delivered: r.Delivered,
	}}
	go c.run(ctx)
	return c
}

func (c *courier) stop() {
	c.cancel()
	<-c.done
}

func (c *courier) describe() Hook {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

func (c *courier) run(ctx context.Context) {
	defer close(c.done)
	types := feed.Types(strings.Fields(c.row.Types))
	cursor, err := c.config.Feed.Follow(c.row.Delivered, types)
	for {
		if errors.Is(err, feed.ErrGone) {
			c.log.WithError(err).Warn("the webhook goes on from the oldest event that is kept")
			cursor, _ = c.config.Feed.Follow(0, types) // 0 is never gone
		} else if err != nil && !c.backOff(ctx, err, 0) {
			return
		}
		if !c.await(ctx, cursor) {
			return
		}
		var events []feed.Event
		if events, err = cursor.Read(ctx); err != nil {
			continue
		}
		for _, m := range c.row.Format.messages(events) {
			if !c.deliver(ctx, m) {
				return
			}
		}
		c.advance(cursor.Position(), false)
	}
}

// await waits for events, and reports false if it is time to stop instead.
func (c *courier) await(ctx context.Context, cursor *feed.Cursor) bool {
	select {
	case <-cursor.Ready():
	case <-ctx.Done():
	case <-c.closing:
		if cursor.Position() >= c.config.Feed.Newest() {
			c.advance(cursor.Position(), true)
			return false
		}
	}
	return ctx.Err() == nil
}

// deliver tries until the receiver takes the message or refuses it for good. It reports false if it is time to stop.
func (c *courier) deliver(ctx context.Context, m message) bool {
	answer := c.post(ctx, m)
	for ; answer.err != nil && !answer.final; answer = c.post(ctx, m) {
		if !c.backOff(ctx, answer.err, answer.wait) {
			return false
		}
	}
	if answer.err != nil {
		c.log.WithError(answer.err).Warnf("event %d is not sent again", m.last)
	}
	wait := c.startTimer(ctx, answer.wait)
	c.note(0, answer.err)
	c.advance(m.last, true)
	return wait()
}

// note records how the last try went.
func (c *courier) note(failures int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.state.Failures, c.state.LastError = failures, ""
	if err != nil {
		c.state.LastError = err.Error()
	}
}

// advance notes how far the webhook has come. Events that it only passed over are not worth a write each.
func (c *courier) advance(id int64, keep bool) {
	c.mu.Lock()
	c.state.Delivered = id
	c.mu.Unlock()
	if !keep {
		return
	}
	// If it is not stored, the message is sent again after a restart.
	_ = c.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE admin_webhook SET delivered = ? WHERE id = ?", id, c.row.ID)
		return err
	}, nil)
}

// backOff counts a failure and waits: as long as the receiver asked, or else longer each time.
func (c *courier) backOff(ctx context.Context, cause error, asked time.Duration) bool {
	failures := c.describe().Failures
	if failures == 0 && ctx.Err() == nil {
		c.log.WithError(cause).Warn("the webhook is failing, and will be tried again")
	}
	if asked == 0 {
		const doublings = 20 // past longestBackOff, and far from overflowing
		asked = min(firstBackOff<<min(failures, doublings), longestBackOff)
	}
	wait := c.startTimer(ctx, asked)
	c.note(failures+1, cause)
	return wait()
}

// startTimer returns a function that waits until d from now, and reports false if it is time to stop instead.
func (c *courier) startTimer(ctx context.Context, d time.Duration) (wait func() bool) {
	if d == 0 {
		return func() bool { return true }
	}
	over := make(chan struct{})
	timer := c.config.Clock.AfterFunc(d, func() { close(over) })
	return func() bool {
		defer timer.Stop()
		select {
		case <-over:
			return true
		case <-ctx.Done():
		case <-c.closing:
		}
		return false
	}
}
