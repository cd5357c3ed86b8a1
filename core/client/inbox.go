package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// Mark is a place in the stream of received packets. The zero Mark is the start.
type Mark int

// inbox holds the newest packets in the order of their arrival.
type inbox struct {
	limit   int
	first   Mark // of entries[0]
	entries []entry
}

type entry struct {
	packet packet.Packet
	taken  bool
}

func (in *inbox) end() Mark { return in.first + Mark(len(in.entries)) }

// at returns the entry at a mark before the end, or nil if it has been dropped.
func (in *inbox) at(m Mark) *entry {
	if m < in.first {
		return nil
	}
	return &in.entries[m-in.first]
}

func (in *inbox) add(e entry) {
	if in.limit < 0 {
		in.first++
		return
	}
	in.entries = append(in.entries, e)
	if in.limit > 0 && len(in.entries) > in.limit {
		in.entries[0] = entry{}
		in.entries = in.entries[1:]
		in.first++
	}
}

// Mark returns the place after the last packet received so far.
func (c *Client) Mark() Mark {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inbox.end()
}

// Since returns the packets received from a mark on, taken or not, as far as the inbox still has them.
func (c *Client) Since(m Mark) []packet.Packet {
	packets, _ := c.since(m)
	return packets
}

// since is Since, and also returns the mark of the first packet.
func (c *Client) since(m Mark) (packets []packet.Packet, first Mark) {
	c.mu.Lock()
	defer c.mu.Unlock()
	first = max(m, c.inbox.first)
	for m := first; m < c.inbox.end(); m++ {
		packets = append(packets, c.inbox.at(m).packet)
	}
	return packets, first
}

// Drain takes every packet received so far, so that Await sees only later ones.
func (c *Client) Drain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range c.inbox.entries {
		c.inbox.entries[i].taken = true
	}
}

// take reports whether the packet at a mark was there to be taken.
func (c *Client) take(m Mark) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.inbox.at(m)
	if e == nil || e.taken {
		return false
	}
	e.taken = true
	return true
}

// Received returns the packets of type T, such as *packet.Chat, that came from a mark on and pass
// every match. It takes none and does not wait.
func Received[T packet.Packet](c *Client, since Mark, match ...func(T) bool) []T {
	var found []T
	for _, p := range c.Since(since) {
		if p, ok := matches(p, match); ok {
			found = append(found, p)
		}
	}
	return found
}

// Await takes the first packet of type T, such as *packet.Chat, that passes every match and has not
// been taken, and waits for one if need be. The answers that the Client's own methods waited for
// count as taken. What arrived before the connection ended can still be taken after.
func Await[T packet.Packet](ctx context.Context, c *Client, match ...func(T) bool) (T, error) {
	var found T
	var next Mark
	err := c.Until(ctx, func() bool {
		packets, first := c.since(next)
		next = first + Mark(len(packets))
		for i, p := range packets {
			if p, ok := matches(p, match); ok && c.take(first+Mark(i)) {
				found = p
				return true
			}
		}
		return false
	})
	if err != nil {
		return found, fmt.Errorf("waiting for %T: %w", found, err)
	}
	return found, nil
}

func matches[T packet.Packet](p packet.Packet, match []func(T) bool) (T, bool) {
	typed, ok := p.(T)
	return typed, ok && !slices.ContainsFunc(match, func(passes func(T) bool) bool { return !passes(typed) })
}

// Until waits for a condition, which it tries at once and again after each packet. The condition
// runs on the caller's goroutine and may call the Client's methods.
func (c *Client) Until(ctx context.Context, condition func() bool) error {
	for {
		c.mu.Lock()
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		changed := c.changed
		c.mu.Unlock()
		if condition() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		case <-c.done:
			if condition() {
				return nil
			}
			return c.Err()
		}
	}
}

// publish shows a packet to the watchers, files it, and wakes those who wait.
func (c *Client) publish(p packet.Packet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	taken := c.offer(p)
	if p.Opcode() == packet.SMsgQueryTimeResponse {
		c.timeAnswers++
	}
	c.inbox.add(entry{p, taken})
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}
