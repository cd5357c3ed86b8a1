package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// watcher waits for a packet that is yet to come. It needs no inbox.
type watcher struct {
	// claim sees each packet, under the Client's lock, until it takes one by returning true.
	claim   func(packet.Packet) bool
	claimed chan struct{}
}

func (c *Client) watch(claim func(packet.Packet) bool) *watcher {
	w := &watcher{claim, make(chan struct{})}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchers = append(c.watchers, w)
	return w
}

func (c *Client) unwatch(w *watcher) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchers = slices.DeleteFunc(c.watchers, func(other *watcher) bool { return other == w })
}

// offer gives a packet to the oldest watcher that claims it, if any. The caller holds the lock.
func (c *Client) offer(p packet.Packet) (taken bool) {
	for i, w := range c.watchers {
		if w.claim(p) {
			close(w.claimed)
			c.watchers = slices.Delete(c.watchers, i, i+1)
			return true
		}
	}
	return false
}

// wait returns once w has claimed a packet.
func (c *Client) wait(ctx context.Context, w *watcher, what string) error {
	defer c.unwatch(w)
	var err error
	select {
	case <-w.claimed:
	case <-ctx.Done():
		err = ctx.Err()
	case <-c.done:
		err = c.Err()
	}
	select {
	case <-w.claimed: // even if the connection ended right after
		return nil
	default:
		return fmt.Errorf("waiting for %s: %w", what, err)
	}
}

// Request sends a packet and takes the first later one of type T that passes every match. It needs
// no inbox. The matches must not call the Client's methods.
func Request[T packet.Packet](ctx context.Context, c *Client, request packet.Packet, match ...func(T) bool) (T, error) {
	var answer, none T
	w := c.watch(func(p packet.Packet) (ok bool) {
		answer, ok = matches(p, match)
		return ok
	})
	if err := c.Send(request); err != nil {
		c.unwatch(w)
		return none, err
	}
	if err := c.wait(ctx, w, "the answer to "+request.Opcode().String()); err != nil {
		return none, err
	}
	return answer, nil
}

// Provokes sends packets, and reports whether one that passes the match came before the server had
// caught up. It is for requests that may get no answer. The match must not call the Client's methods.
func (c *Client) Provokes(ctx context.Context, match func(packet.Packet) bool, requests ...packet.Packet) (bool, error) {
	w := c.watch(match)
	defer c.unwatch(w)
	err := c.Send(requests...)
	if err == nil {
		err = c.Sync(ctx)
	}
	select {
	case <-w.claimed:
		return true, err
	default:
		return false, err
	}
}

// Sync is a barrier: it returns once the server has dealt with all that the client has sent, and all
// that it sent back is in the mirror and the inbox. That includes the acknowledgements that the
// client sends meanwhile, so a teleport is complete. It relies on the server answering every
// TimeQuery, in order with the rest.
func (c *Client) Sync(ctx context.Context) error {
	for {
		before := c.reflexCount()
		asked, err := c.askTime()
		if err != nil {
			return err
		}
		if err := c.Until(ctx, func() bool { return c.timeAnswerCount() >= asked }); err != nil {
			return fmt.Errorf("waiting for the server to catch up: %w", err)
		}
		if c.reflexCount() == before {
			return nil
		}
	}
}

// askTime sends a TimeQuery and returns how many have been sent in all.
func (c *Client) askTime() (asked int, err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	err = c.write(&packet.TimeQuery{})
	return c.timeQueries, err
}

func (c *Client) reflexCount() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reflexes
}

func (c *Client) timeAnswerCount() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.timeAnswers
}

// QueryName asks for a player's name. A server does not answer for a GUID that it does not know.
func (c *Client) QueryName(ctx context.Context, guid packet.GUID) (*packet.NameResponse, error) {
	return Request(ctx, c, &packet.NameQuery{GUID: guid}, func(r *packet.NameResponse) bool { return r.GUID == guid })
}

// QueryCreature asks for a creature's template.
func (c *Client) QueryCreature(ctx context.Context, entry uint32) (*packet.CreatureResponse, error) {
	return Request(ctx, c, &packet.CreatureQuery{Entry: entry},
		func(r *packet.CreatureResponse) bool { return r.Entry == entry })
}

// QueryGameObject asks for a game object's template.
func (c *Client) QueryGameObject(ctx context.Context, entry uint32) (*packet.GameObjectResponse, error) {
	return Request(ctx, c, &packet.GameObjectQuery{Entry: entry},
		func(r *packet.GameObjectResponse) bool { return r.Entry == entry })
}

// QueryItem asks for an item's template.
func (c *Client) QueryItem(ctx context.Context, entry uint32) (*packet.ItemResponse, error) {
	return Request(ctx, c, &packet.ItemQuery{Entry: entry}, func(r *packet.ItemResponse) bool { return r.Entry == entry })
}
