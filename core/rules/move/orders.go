package move

import (
	"slices"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// maxOrders is how many a client may leave unacknowledged before the oldest is forgotten.
const maxOrders = 64

// order numbers a change of movement, which the client may then acknowledge once, with a packet of this opcode.
func order(p *world.Player, ack packet.Opcode) uint32 {
	counter := nextCounter(p)
	p.Orders = append(p.Orders[max(len(p.Orders)+1-maxOrders, 0):], world.MoveOrder{Counter: counter, Ack: ack})
	return counter
}

// obeyed reports whether an acknowledgement answers an order that is open, and closes that. Without it a client
// could show others that it is rooted, thrown or afloat whenever it liked.
func obeyed(p *world.Player, ack packet.Packet, mover packet.GUID, counter uint32) bool {
	at := slices.Index(p.Orders, world.MoveOrder{Counter: counter, Ack: ack.Opcode()})
	if at < 0 || mover != p.GUID {
		return false
	}
	p.Orders = slices.Delete(p.Orders, at, at+1)
	return true
}
