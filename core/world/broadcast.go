package world

import (
	"math/bits"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
)

const (
	// crowdSize is the number of viewers from which a player's movements wait for others'.
	crowdSize = 64
	// relayDelay is how long they wait at most. Like a socket's deadline, it is real time.
	relayDelay = 12 * time.Millisecond
	// mostRelays is how many bits Object.unheard has.
	mostRelays = 64
)

// Audience says whether a broadcast about a player goes to that player too.
type Audience bool

// The audiences.
const (
	Others   Audience = false
	Everyone Audience = true
)

// Broadcast sends a packet, encoded once, to those who see o.
func (tx *Tx) Broadcast(o *Object, p packet.Packet, to Audience) {
	self := o.AsPlayer()
	if to == Others {
		self = nil
	}
	if self == nil && len(o.viewers) == 0 {
		return
	}
	tx.catchUpWith(o)
	frame := packet.Encode(p)
	for _, viewer := range o.viewers {
		viewer.SendFrame(frame)
	}
	if self != nil {
		self.SendFrame(frame)
	}
}

// relays is the movements of a crowd that are yet to be sent. Reaching a viewer's connection in memory costs many times
// what one more packet for it does, so each viewer gets its share of them at once.
type relays struct {
	movers    []*Object
	frames    []packet.Frame
	listeners []*Player // kept for its room
	timed     bool
}

// Relay is Broadcast to others, for a step. In a crowd it may wait a moment, but never for longer than whatever else
// the viewers are told of o.
func (tx *Tx) Relay(o *Object, p packet.Packet) {
	if len(o.viewers) < crowdSize {
		tx.Broadcast(o, p, Others)
		return
	}
	r := &tx.relays
	o.relaying, r.movers, r.frames = true, append(r.movers, o), append(r.frames, packet.Encode(p))
	if len(r.movers) == mostRelays {
		tx.sendRelays()
	} else if owner := tx.owner; !r.timed {
		r.timed = true
		time.AfterFunc(relayDelay, func() {
			owner.Post(func(tx *Tx) {
				tx.relays.timed = false
				tx.sendRelays()
			})
		})
	}
}

// catchUpWith sends any relay of o's that is waiting. It comes before other news of o, and any change to its viewers.
func (tx *Tx) catchUpWith(o *Object) {
	if o.relaying {
		tx.sendRelays()
	}
}

func (tx *Tx) sendRelays() {
	r := &tx.relays
	for i, o := range r.movers {
		o.relaying = false
		for _, viewer := range o.viewers {
			if viewer.unheard == 0 {
				r.listeners = append(r.listeners, viewer)
			}
			viewer.unheard |= 1 << i
		}
	}
	for _, viewer := range r.listeners {
		for viewer.sendUpdates(); viewer.unheard != 0; viewer.unheard &= viewer.unheard - 1 {
			viewer.TellFrame(r.frames[bits.TrailingZeros64(viewer.unheard)])
		}
	}
	clear(r.movers)
	clear(r.listeners)
	r.movers, r.frames, r.listeners = r.movers[:0], r.frames[:0], r.listeners[:0]
}
