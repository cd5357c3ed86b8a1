package world

import (
	"sync"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Identity is what does not change about a character while it is loaded.
type Identity struct {
	ID      uint32         `db:"guid"`
	Account account.ID     `db:"account"`
	Name    string         `db:"name"`
	Race    content.Race   `db:"race"`
	Class   content.Class  `db:"class"`
	Gender  content.Gender `db:"gender"`
}

// Client is the connection of whoever plays a character. Any goroutine may use it, and it never blocks.
type Client interface {
	Send(packet.Frame)
}

// Handle reaches a loaded character in whichever map owns it. Any goroutine may use it.
// Its jobs run in the order in which they were posted.
type Handle struct {
	Identity
	client Client // nil if nobody is playing
	player *Player
	public public

	mu        sync.Mutex
	owner     *Map
	queue     []playerJob
	scheduled bool // a step is in some map's inbox
	held      bool
	gone      bool
}

type playerJob struct {
	run  func(*Tx, *Player) error
	done chan<- error // may be nil
}

func (j playerJob) finish(err error) {
	if j.done != nil {
		j.done <- err
	}
}

// Admit hands a loaded character to the map that it stands in, where it waits to Enter. The caller
// must not touch it afterwards. Without a client, it goes offstage instead.
func (w *World) Admit(p *Player, client Client) *Handle {
	h := p.Handle
	if h.client = client; client == nil {
		h.owner = w.Offstage()
		return h
	}
	next := w.destination(p, true)
	h.update(func() { h.owner = next })
	return h
}

// Playing reports whether a client is attached.
func (h *Handle) Playing() bool { return h.client != nil }

// Tell sends a packet straight to the client, if there is one. In a map, use Player.Send.
func (h *Handle) Tell(p packet.Packet) { h.TellFrame(packet.Encode(p)) }

// TellFrame is Tell for a packet that is already encoded.
func (h *Handle) TellFrame(frame packet.Frame) {
	if h.client != nil {
		h.client.Send(frame)
	}
}

// Gone reports whether the character has been unloaded.
func (h *Handle) Gone() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.gone
}

// Post has job run with the character, unless it is unloaded first. It never blocks.
func (h *Handle) Post(job func(*Tx, *Player)) {
	h.add(playerJob{run: func(tx *Tx, p *Player) error { job(tx, p); return nil }})
}

// Call runs job with the character and waits until its changes are on their way to the clients.
// It returns ErrGone if the character was unloaded first. No map may use it.
func (h *Handle) Call(job func(*Tx, *Player) error) error {
	done := make(chan error, 1)
	h.add(playerJob{job, done})
	return <-done
}

func (h *Handle) add(job playerJob) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.queue = append(h.queue, job)
	h.advance()
}

// advance asks the owner to run the next job, if one can run. The caller holds h.mu.
func (h *Handle) advance() {
	if !h.gone && !h.scheduled && !h.held && h.owner != nil && len(h.queue) > 0 {
		owner := h.owner
		h.scheduled = true
		h.gone = !owner.enqueue(func() { h.step(owner) })
	}
	if h.gone {
		for _, job := range h.queue {
			job.finish(ErrGone)
		}
		h.queue = nil
	}
}

// step runs one job in m, unless the character has moved on or is held.
func (h *Handle) step(m *Map) {
	h.mu.Lock()
	if !h.gone && !h.held && h.owner == m {
		job, err := h.queue[0], ErrPanic
		h.queue = h.queue[1:]
		h.mu.Unlock()
		m.tx.perform(func(tx *Tx) {
			err = job.run(tx, h.player)
			h.player.Publish()
		})
		job.finish(err)
		h.mu.Lock()
	}
	h.scheduled = false
	h.advance()
	h.mu.Unlock()
}

// update changes the handle's state under its lock, and lets waiting jobs follow the change.
func (h *Handle) update(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	h.advance()
}

// Hold freezes the goods of players of this map while a transfer is stored: their jobs wait, and
// they stay in the map. Release, which no map may call, ends the hold and first runs then.
func (tx *Tx) Hold(players ...*Player) (release func(then func(*Tx)) error) {
	set := func(held bool) {
		for _, p := range players {
			p.update(func() { p.held = held })
		}
	}
	set(true)
	return func(then func(*Tx)) error {
		return tx.owner.Call(func(tx *Tx) error {
			set(false)
			then(tx)
			return nil
		})
	}
}

// Held reports whether a transfer is being stored. A job of the player's own never finds that so.
func (p *Player) Held() bool { return p.held } // only the owning map writes it

// WhenFree runs job now or, if the player is held, once it is released. Timers and other players'
// actions use it to change a player's goods or to move it.
func (p *Player) WhenFree(tx *Tx, job func(*Tx, *Player)) {
	if p.held {
		p.Post(job)
	} else {
		job(tx, p)
	}
}

// HandOver takes a player out of this map and, when the running job ends, gives it to the map of
// its destination, where it waits to Enter.
func (tx *Tx) HandOver(p *Player, to content.Location) {
	tx.Remove(&p.Object)
	p.Place(to)
	if !p.Playing() {
		return
	}
	tx.afterJob = append(tx.afterJob, func(tx *Tx) {
		if p.Gone() || p.owner != tx.owner { // the same job went on to unload it, or to send it elsewhere
			return
		}
		next := tx.world.destination(p, false)
		for t := p.timers; t != nil; t = t.next {
			t.unschedule()
		}
		p.update(func() {
			p.owner = next
			next.Post(func(tx *Tx) {
				for t := p.timers; t != nil; t = t.next {
					tx.schedule(t)
				}
			})
		})
	})
}

// Unload takes a player out of the world for good. Its waiting jobs get ErrGone.
func (tx *Tx) Unload(p *Player) {
	tx.Remove(&p.Object)
	p.stopTimers()
	p.update(func() { p.gone = true })
}
