package session

import (
	"fmt"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// warnings are the times left at which players are told of a stop, longest first.
var warnings = []time.Duration{
	12 * time.Hour, 6 * time.Hour, 3 * time.Hour, 2 * time.Hour, time.Hour,
	30 * time.Minute, 15 * time.Minute, 10 * time.Minute, 5 * time.Minute, 4 * time.Minute, 3 * time.Minute, 2 * time.Minute, time.Minute,
	30 * time.Second, 15 * time.Second, 10 * time.Second, 5 * time.Second, 4 * time.Second, 3 * time.Second, 2 * time.Second, time.Second, 0,
}

// Stop is an order to end the process.
type Stop struct {
	At       time.Time `json:"at"`
	Restart  bool      `json:"restart"`
	WhenIdle bool      `json:"when_idle"` // it waits, without a word to players, until none is connected
	ExitCode int       `json:"exit_code"`
}

// Stopping is the notice of each step of a countdown.
type Stopping struct {
	Stop
	Seconds int `json:"seconds"` // left
}

// NoticeType implements event.Notice.
func (Stopping) NoticeType() string { return "server.stopping" }

// StopCancelled is the notice of a countdown that was called off.
type StopCancelled struct{ Stop }

// NoticeType implements event.Notice.
func (StopCancelled) NoticeType() string { return "server.stop_cancelled" }

// Countdown carries out one Stop at a time, and warns players of it.
type Countdown struct {
	server *Server
	due    chan int

	mu    sync.Mutex
	order *Stop
	timer clock.Timer
}

// NewCountdown returns a countdown with no order.
func NewCountdown(server *Server) *Countdown {
	return &Countdown{server: server, due: make(chan int, 1)}
}

// Due yields the exit code when the time has come.
func (c *Countdown) Due() <-chan int { return c.due }

// Order starts a countdown, in the place of any other.
func (c *Countdown) Order(order Stop) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clear()
	c.order = &order
	c.step(c.order)
}

// Cancel calls the countdown off, and returns it if there was one.
func (c *Countdown) Cancel() (Stop, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	order := c.clear()
	if order == nil {
		return Stop{}, false
	}
	c.tellPlayers(order, packet.ServerShutdownCancelled, "")
	event.Emit(c.server.config.Bus, StopCancelled{*order})
	return *order, true
}

func (c *Countdown) clear() (order *Stop) {
	if c.timer != nil {
		c.timer.Stop()
	}
	order, c.order, c.timer = c.order, nil, nil
	return order
}

// step warns players and sets the timer for the next warning, or ends the countdown.
func (c *Countdown) step(order *Stop) {
	config := c.server.config
	exact := order.At.Sub(config.Clock.Now())
	left, wait := max(exact.Round(time.Second), 0), time.Second
	census := c.server.Census()
	if left > 0 || !order.WhenIdle || census.Online+census.Queued == 0 {
		event.Emit(config.Bus, Stopping{*order, int(left.Seconds())})
		if left == 0 {
			c.clear()
			select {
			case c.due <- order.ExitCode:
			default: // an earlier order is already being carried out
			}
			return
		}
		c.tellPlayers(order, packet.ServerShutdownIn, spoken(left))
		for _, next := range warnings {
			if wait = exact - next; next < left {
				break
			}
		}
	}
	c.timer = config.Clock.AfterFunc(wait, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.order == order {
			c.step(order)
		}
	})
}

// tellPlayers sends a message about a shutdown or, for a restart, the one that follows it in the client's list.
func (c *Countdown) tellPlayers(order *Stop, message packet.ServerMessageType, text string) {
	if order.Restart {
		message++
	}
	if !order.WhenIdle {
		c.server.config.Chat.Announce(packet.Encode(&packet.ServerMessage{Type: message, Text: text}))
	}
}

func spoken(d time.Duration) string {
	switch seconds := int(d.Seconds()); {
	case seconds == 1:
		return "1 second"
	case seconds < 120:
		return fmt.Sprintf("%d seconds", seconds)
	case d < 2*time.Hour:
		return fmt.Sprintf("%d minutes", seconds/60)
	}
	return fmt.Sprintf("%d hours", int(d.Hours()))
}
