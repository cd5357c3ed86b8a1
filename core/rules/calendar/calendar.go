// Package calendar owns which game events are on. Functions that take a Tx run in a map. Any goroutine
// but a map's may use a Calendar.
package calendar

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// longestSleep bounds how late a change to the game data, or to the machine's clock, is noticed.
const longestSleep = time.Minute

// Config is what a Calendar needs.
type Config struct {
	World *world.World
	DB    *store.DB // the characters database
	Clock clock.Clock
	Bus   *event.Bus
	Log   logrus.FieldLogger
}

// Calendar begins and ends game events.
type Calendar struct {
	config Config
	active atomic.Pointer[[]uint16] // maps read it, and so never wait for mu

	mu     sync.Mutex
	orders map[uint16]order
	alarm  clock.Timer
	closed bool
}

// order is a row of game_event_override: the staff's word on an event, which beats its schedule for a time.
type order struct {
	Event  uint16 `db:"event"`
	Active bool   `db:"active"`
	Until  int64  `db:"until_time"`
}

// Open starts a calendar.
func Open(ctx context.Context, config Config) (*Calendar, error) {
	c := &Calendar{config: config, orders: make(map[uint16]order)}
	if err := store.Each(ctx, config.DB, "game_event_override", func(o *order) error { c.orders[o.Event] = *o; return nil }); err != nil {
		return nil, err
	}
	stored, err := store.Select[uint16](ctx, config.DB, "SELECT event FROM game_event_status ORDER BY event")
	if err != nil {
		return nil, fmt.Errorf("reading which game events were on: %w", err)
	}
	c.active.Store(&stored)
	event.On(config.Bus, func(v firstLook) { v.active = *c.active.Load() })
	c.Update()
	return c, nil
}

// Close stops the calendar.
func (c *Calendar) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.alarm.Stop()
}

// Status is how an event stands.
type Status struct {
	Active bool
	// Until is when that changes next, or zero if it never does.
	Until time.Time
	// ByHand means that the staff have started or stopped it.
	ByHand bool
}

// StatusOf returns how an event stands.
func (c *Calendar) StatusOf(e *content.GameEvent) Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.status(e, c.config.Clock.Now())
}

func (c *Calendar) status(e *content.GameEvent, now time.Time) Status {
	if e.Disabled {
		return Status{}
	}
	if o := c.orders[e.ID]; o.Until > now.Unix() {
		s := Status{Active: o.Active, Until: time.Unix(o.Until, 0).UTC(), ByHand: true}
		if after := onSchedule(e, s.Until); after.Active == s.Active {
			s.Until = after.Until
		}
		return s
	}
	return onSchedule(e, now)
}

func onSchedule(e *content.GameEvent, now time.Time) Status {
	run := Scheduled(e, now)
	if run.Until.IsZero() || run.From.After(now) {
		return Status{Until: run.From}
	}
	return Status{Active: true, Until: run.Until}
}

// Order starts an event for its usual length, or stops it for the rest of any run that is under way.
// It returns when that is stored and every map has followed.
func (c *Calendar) Order(ctx context.Context, e *content.GameEvent, active bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.config.Clock.Now()
	o := order{Event: e.ID, Active: active}
	if planned := onSchedule(e, now); planned.Active && !active {
		o.Until = planned.Until.Unix()
	} else if active && !planned.Active {
		o.Until = minutesAfter(now, int64(e.Length)).Unix()
	}
	err := c.config.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.Upsert(ctx, "game_event_override", []string{"event"}, []string{"active", "until_time"}, o.Event, o.Active, o.Until)
	})
	if err == nil {
		c.orders[e.ID] = o
		c.update()
	}
	return err
}

// Update begins and ends what is due. The calendar calls it by itself; call it to have a change to the
// game data followed at once.
func (c *Calendar) Update() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.update()
}

func (c *Calendar) update() {
	if c.closed {
		return
	}
	now, events := c.config.Clock.Now(), c.config.World.Content().GameEvents
	wake := now.Add(longestSleep)
	var active []uint16
	for _, id := range slices.Sorted(maps.Keys(events)) {
		s := c.status(events[id], now)
		if s.Active {
			active = append(active, id)
		}
		if !s.Until.IsZero() && s.Until.Before(wake) {
			wake = s.Until
		}
	}
	if c.alarm != nil {
		c.alarm.Stop()
	}
	c.alarm = c.config.Clock.AfterFunc(wake.Sub(now), c.Update)
	if slices.Equal(active, *c.active.Swap(&active)) {
		return
	}
	c.record(active)
	for _, m := range c.config.World.Running() {
		_ = m.Call(func(tx *world.Tx) error { show(tx, active); return nil }) // a map that has stopped needs no news
	}
}

// record keeps game_event_status, which web sites read, up to date.
func (c *Calendar) record(active []uint16) {
	err := c.config.DB.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, "DELETE FROM game_event_status")
		for i := 0; err == nil && i < len(active); i++ {
			_, err = tx.Exec(ctx, "INSERT INTO game_event_status (event) VALUES (?)", active[i])
		}
		return err
	}, nil)
	if err != nil {
		c.config.Log.WithError(err).Warn("could not store which game events are on")
	}
}
