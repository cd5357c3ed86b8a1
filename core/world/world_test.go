package world_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

type deafClient struct{}

func (deafClient) Send(packet.Frame) {}

type stage struct {
	*world.World
	clock *clock.Manual
	log   *test.Hook
	ticks int
}

func newStage(tb testing.TB) *stage {
	log, hook := test.NewNullLogger()
	s := &stage{clock: clock.NewManual(time.Unix(0, 0)), log: hook}
	s.World = world.New(world.Config{
		Settings: conf.Default(), Catalog: new(content.Catalog), Clock: s.clock, Bus: new(event.Bus), Log: log,
		ObserveTick: func(time.Duration) { s.ticks++ },
	})
	tb.Cleanup(s.Close)
	return s
}

func (s *stage) enter(id uint32) *world.Handle {
	h := s.Admit(world.NewPlayer(id), deafClient{})
	h.Post(func(tx *world.Tx, p *world.Player) { tx.Enter(p, nil) })
	return h
}

func do(h *world.Handle, job func(*world.Tx, *world.Player)) error {
	return h.Call(func(tx *world.Tx, p *world.Player) error { job(tx, p); return nil })
}

func TestJobsKeepTheirOrderAcrossMaps(t *testing.T) {
	s := newStage(t)
	var players sync.WaitGroup
	for id := range uint32(8) {
		players.Go(func() {
			h, done := s.enter(id+1), 0
			for i := range 300 {
				h.Post(func(tx *world.Tx, p *world.Player) {
					if done++; done != i+1 || tx.MapID() != p.Map {
						t.Errorf("job %d ran as number %d, in map %d for a player of map %d", i, done, tx.MapID(), p.Map)
					}
					if !p.InWorld() {
						tx.Enter(p, nil)
					} else if i%3 == 0 {
						tx.HandOver(p, content.Location{Map: (p.Map + id + 1) % 3})
					}
				})
			}
			if err := do(h, (*world.Tx).Unload); err != nil || done != 300 || !errors.Is(do(h, nil), world.ErrGone) {
				t.Errorf("%d jobs ran: %v", done, err)
			}
		})
	}
	players.Wait()
}

func TestTimersFollowTheirPlayerAndAnIdleMapDoesNotTick(t *testing.T) {
	s := newStage(t)
	h := s.enter(1)
	var ranIn []uint32
	_ = do(h, func(tx *world.Tx, p *world.Player) {
		tx.Every(&p.Object, 10*time.Second, func(tx *world.Tx) { ranIn = append(ranIn, tx.MapID()) })
		tx.After(nil, time.Second, func(*world.Tx) { t.Error("a stopped timer ran") }).Stop()
	})
	s.clock.Advance(15 * time.Second)
	_ = do(h, func(tx *world.Tx, p *world.Player) { tx.HandOver(p, content.Location{Map: 1}) })
	_ = do(h, func(*world.Tx, *world.Player) {})
	s.clock.Advance(15 * time.Second)
	_ = do(h, (*world.Tx).Unload)
	s.clock.Advance(time.Hour)
	if !slices.Equal(ranIn, []uint32{0, 1, 1}) || s.ticks > 6 {
		t.Errorf("the timer ran in maps %v, over %d ticks", ranIn, s.ticks)
	}
}

func TestPanicCostsOneJob(t *testing.T) {
	s := newStage(t)
	h := s.enter(1)
	if err := do(h, func(*world.Tx, *world.Player) { panic("a bug") }); !errors.Is(err, world.ErrPanic) || s.log.LastEntry().Message != "panic: a bug" {
		t.Errorf("got %v", err)
	}
	if err := do(h, func(*world.Tx, *world.Player) {}); err != nil {
		t.Errorf("the next job: %v", err)
	}
}

func TestHeldPlayerWaitsAndOthersDoNot(t *testing.T) {
	s := newStage(t)
	held, other := s.enter(1), s.enter(2)
	var (
		order   []string
		release func(func(*world.Tx)) error
	)
	note := func(what string) func(*world.Tx, *world.Player) {
		return func(*world.Tx, *world.Player) { order = append(order, what) }
	}
	_ = do(held, func(tx *world.Tx, p *world.Player) {
		release = tx.Hold(p)
		p.WhenFree(tx, note("deferred"))
	})
	_ = do(other, note("other"))
	_ = release(func(tx *world.Tx) { note("outcome")(tx, nil) })
	_ = do(held, note("next"))
	if want := []string{"other", "outcome", "deferred", "next"}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func BenchmarkRelayInACrowdOf500(b *testing.B) {
	s := newStage(b)
	var h *world.Handle
	for id := range uint32(500) {
		h = s.enter(id + 1)
	}
	for b.Loop() {
		_ = do(h, func(tx *world.Tx, p *world.Player) {
			tx.Relay(&p.Object, &packet.MoveRelay{Op: packet.MsgMoveHeartbeat, Mover: p.GUID, Info: p.MoveInfo(tx)})
		})
	}
}
