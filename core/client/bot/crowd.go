package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Crowd is many bots at once, as a load.
type Crowd struct {
	// Bots says who they are. Their Level, Tour and Wait are not used.
	Bots []Config
	// Place, if set, is called once a bot's character exists and before it first enters the world.
	Place func(ctx context.Context, n int) error
	// For is how long they play once all have entered.
	For time.Duration
	// Stay, if set, has each leave after between a half and one and a half times as long, and log in again.
	Stay time.Duration
	// Gathered, if set, is called when all have entered.
	Gathered func()
}

// Census is what a crowd has done.
type Census struct {
	Tally
	Logins, Failures int
	FirstFailure     error
	// Answers has the time from each of some requests to the end of all that followed from it, in rising order.
	Answers []time.Duration
}

func (c Census) String() string {
	text := fmt.Sprintf("%d logins, %d kills, %d casts, %d deaths, %d failures", c.Logins, c.Kills, c.Casts, c.Deaths, c.Failures)
	if n := len(c.Answers); n > 0 {
		text += fmt.Sprintf("; requests were answered in %v at the median, and %v at p99", c.Answers[n/2].Round(10*time.Microsecond), c.Answers[n*99/100].Round(10*time.Microsecond))
	}
	return text
}

// throng is a crowd that is running.
type throng struct {
	Crowd
	doors    chan struct{} // bounds the logins under way
	gathered atomic.Bool

	mu     sync.Mutex
	census Census
}

// Run plays the crowd, and returns when all have left. It fails if a bot can't enter at first; later failures are counted.
func (c Crowd) Run(ctx context.Context) (Census, error) {
	const loginsAtOnce = 16
	t := &throng{Crowd: c, doors: make(chan struct{}, loginsAtOnce)}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var entering, playing sync.WaitGroup
	for n := range c.Bots {
		entering.Add(1)
		playing.Go(func() {
			b, err := t.enter(ctx, n, c.Place)
			if err != nil {
				stop(fmt.Errorf("%s: %w", c.Bots[n].Name, err))
			}
			if entering.Done(); err == nil {
				t.play(ctx, n, b)
			}
		})
	}
	if entering.Wait(); ctx.Err() == nil && c.Gathered != nil {
		c.Gathered()
	}
	t.gathered.Store(true)
	var err error
	if sleep(ctx, c.For) != nil {
		err = context.Cause(ctx)
	}
	stop(nil)
	playing.Wait()
	slices.Sort(t.census.Answers)
	return t.census, err
}

func (t *throng) enter(ctx context.Context, n int, place func(context.Context, int) error) (*Bot, error) {
	const patience = time.Minute
	select {
	case t.doors <- struct{}{}:
		defer func() { <-t.doors }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	config := t.Bots[n]
	config.Level, config.Tour, config.Wait = math.MaxUint8, nil, nil
	b := newBot(config)
	b.restless, b.answered = true, t.noteAnswer
	if err := b.connect(ctx); err != nil {
		return nil, err
	}
	own, err := b.choose(ctx)
	if err == nil && place != nil {
		err = place(ctx, n)
	}
	if err == nil {
		err = b.enter(ctx, own)
	}
	if err != nil {
		return nil, errors.Join(err, b.client.Close())
	}
	return b, nil
}

// play keeps a bot in the game until the crowd stops. One that meets with an error logs in again.
func (t *throng) play(ctx context.Context, n int, b *Bot) {
	for dice := rand.New(rand.NewPCG(uint64(n), 0)); ctx.Err() == nil; {
		var err error
		if b == nil {
			b, err = t.enter(ctx, n, nil)
		}
		if err == nil {
			err = t.visit(ctx, b, time.Duration((0.5+dice.Float64())*float64(t.Stay)))
		}
		if b = nil; err != nil && ctx.Err() == nil {
			t.mu.Lock()
			t.census.Failures, t.census.FirstFailure = t.census.Failures+1, cmp.Or(t.census.FirstFailure, err)
			t.mu.Unlock()
			_ = sleep(ctx, time.Second) // the loop sees the end too
		}
	}
}

// visit plays for a time or, for zero, without end. Then the bot logs out or, if it is fighting, pulls the plug.
func (t *throng) visit(ctx context.Context, b *Bot, length time.Duration) error {
	stay, cancel := context.WithCancel(ctx)
	defer cancel()
	if length > 0 {
		defer time.AfterFunc(length, cancel).Stop()
	}
	err := b.play(stay)
	if self := b.client.Self(); stay.Err() != nil {
		if err = nil; ctx.Err() == nil && alive(self) && !inCombat(self) {
			leaving, giveUp := context.WithTimeout(ctx, 25*time.Second)
			_ = cmp.Or(b.client.Stop(self.Position), b.client.Logout(leaving)) // an attack calls a logout off
			giveUp()
		}
	}
	t.mu.Lock()
	sum := &t.census
	sum.Logins, sum.Kills, sum.Casts, sum.Deaths = sum.Logins+1, sum.Kills+b.tally.Kills, sum.Casts+b.tally.Casts, sum.Deaths+b.tally.Deaths
	t.mu.Unlock()
	return cmp.Or(b.client.Close(), err)
}

func (t *throng) noteAnswer(took time.Duration) {
	const most = 1 << 20
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.gathered.Load() && len(t.census.Answers) < most {
		t.census.Answers = append(t.census.Answers, took)
	}
}
