package move

import (
	"math"
	"time"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// SetMover notes what a client's steps are those of from now on.
func SetMover(_ *world.Tx, p *world.Player, req *packet.SetActiveMover) {
	if p.Mover = 0; req.Mover == p.GUIDAt(field.UnitCharm) {
		p.Mover = req.Mover
	}
}

// steer takes a step that a player's client has made with the creature that it possesses.
func steer(tx *world.Tx, p *world.Player, req *packet.Move) {
	// The creature may go half as fast again as it should, and save up a few seconds of that for a fall or for lag.
	const tolerance, savedSeconds, slackYards = 1.5, 4, 5
	c, to := tx.Object(p.Mover).AsCreature(), world.FromWire(req.Info.Position)
	if c == nil || c.Master() != &p.Unit || !c.Has(field.UnitFlags, world.UnitPossessed) || c.Helpless() || !req.Info.Finite() || !to.Valid() {
		return
	}
	m, speed := c.Minion, c.Speeds[packet.SpeedRun]*tolerance
	m.Leeway, m.Stepped = min(m.Leeway+speed*float32(tx.Now().Sub(m.Stepped).Seconds()), speed*savedSeconds), tx.Now()
	yards := float32(math.Hypot(float64(to.X-c.Position().X), float64(to.Y-c.Position().Y)))
	if yards > m.Leeway+slackYards {
		return
	}
	m.Leeway, c.Motion = m.Leeway-yards, req.Info
	c.Motion.Flags = sane(req.Info.Flags) &^ packet.MoveOnTransport
	if tx.Move(&c.Object, to); req.Op != packet.CMsgMoveFallReset {
		showSteered(tx, p, c, req.Op)
	}
}

func showSteered(tx *world.Tx, p *world.Player, c *world.Creature, op packet.Opcode) {
	frame := packet.Encode(&packet.MoveRelay{Op: op, Mover: c.GUID, Info: c.MoveInfo(tx)})
	for _, viewer := range c.Viewers() {
		if viewer != p {
			viewer.SendFrame(frame)
		}
	}
}

// Unsteer stops a possessed creature, and has the client steer its own character again.
func Unsteer(tx *world.Tx, p *world.Player, c *world.Creature) {
	const lag = 2 * time.Second // for which the creature's steps may still be arriving
	c.Motion = packet.MoveInfo{Flags: c.Motion.Flags & lasting}
	showSteered(tx, p, c, packet.MsgMoveStop)
	p.Send(&packet.ClientControl{Unit: p.GUID, Steers: !p.Magic.Panic.Pending()})
	p.Send(&packet.ClientControl{Unit: c.GUID})
	tx.After(&p.Object, lag, func(*world.Tx) {
		if p.Mover != p.GUIDAt(field.UnitCharm) {
			p.Mover = 0
		}
	})
}
