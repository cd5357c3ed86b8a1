package world

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Stride is how far a player's client may claim to go. Package move keeps it.
type Stride struct {
	At         time.Time // of the last step; zero before the first
	ClientTime uint32
	// Near and Far are the seconds of running that it has in hand, by its own clock and by the server's.
	Near, Far float32
	// CatchUp is until when the packets that a silence has held up may be arriving.
	CatchUp time.Time
	// Speed may be above the player's own, and Leap adds yards, while it is aloft or has steps of Grace left.
	Speed, Leap float32
	Grace       int
	Reported    time.Time // when an offence was last logged
}

// MoveOrder is a forced change of movement, and the packet that acknowledges it.
type MoveOrder struct {
	Counter uint32
	Ack     packet.Opcode
}

// Passage is what a player's client knows of the ships. Package transport keeps it.
type Passage struct {
	Shown    map[uint32]int // the stretch on which each ship in its map was sent
	Watch    *Timer
	Boarding bool // its last step took it aboard
}

// CarrierGUID returns the name by which clients know a ship or a lift.
func CarrierGUID(c *content.Carrier) packet.GUID {
	if c.Shaft == nil {
		return packet.NewGUID(packet.HighMovingTransport, 0, c.ID)
	}
	return packet.NewGUID(packet.HighTransport, c.Template.ID, c.ID)
}

// Aboard reports whether the unit stands on a ship or a lift.
func (u *Unit) Aboard() bool { return u.Motion.Flags&packet.MoveOnTransport != 0 }

// Berth returns the position that the client wants for a loading screen: on a ship or a lift, that is relative to it.
func (p *Player) Berth() packet.Position {
	if p.Aboard() {
		return p.Motion.TransportOffset
	}
	return Wire(p.position)
}

// Millis returns the server's time as movement packets carry it.
func (w *World) Millis() uint32 { return uint32(w.config.Clock.Now().Sub(w.started).Milliseconds()) }

// SendCarriers sends blocks about ships and lifts, which are in no cell, in an update of their own.
func (p *Player) SendCarriers(blocks []packet.Block) {
	if len(blocks) > 0 {
		p.SendFrame(packet.Compress(packet.Encode(&packet.UpdateObject{HasTransport: true, Blocks: blocks})))
	}
}
