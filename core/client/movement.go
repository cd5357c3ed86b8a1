package client

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// HeartbeatInterval is how often the real client reports while it moves.
const HeartbeatInterval = 500 * time.Millisecond

// maxWalkSteps bounds what one WalkTo sends: over half an hour's run.
const maxWalkSteps = 4096

// ErrNotInWorld means that the client has no character in the world, or is between maps.
var ErrNotInWorld = errors.New("no character is in the world")

// StartForward begins to run in a direction, in radians. The client does not move by itself: report
// its progress with Heartbeat and its end with Stop.
func (c *Client) StartForward(facing float32) error {
	return c.move(packet.MsgMoveStartForward, func(info *packet.MoveInfo) {
		info.Flags |= packet.MoveForward
		info.Position.Facing = facing
	})
}

// Heartbeat reports that the character has come to a position.
func (c *Client) Heartbeat(at packet.Position) error {
	return c.move(packet.MsgMoveHeartbeat, func(info *packet.MoveInfo) { info.Position = at })
}

// Stop halts at a position.
func (c *Client) Stop(at packet.Position) error {
	return c.move(packet.MsgMoveStop, func(info *packet.MoveInfo) {
		info.Flags &^= packet.MoveForward | packet.MoveBackward
		info.Position = at
	})
}

// Face turns on the spot to a direction, in radians.
func (c *Client) Face(facing float32) error {
	return c.move(packet.MsgMoveSetFacing, func(info *packet.MoveInfo) { info.Position.Facing = facing })
}

// WalkTo sends what a run in a straight line would: a start, heartbeats and a stop. It does not wait
// between them, but stamps them as if it had.
func (c *Client) WalkTo(to packet.Vec3) error {
	self := c.Self()
	if self.GUID == 0 {
		return ErrNotInWorld
	}
	from, speed := self.Position, float64(self.Speeds[packet.SpeedRun])
	dx, dy, dz := to.X-from.X, to.Y-from.Y, to.Z-from.Z
	seconds := math.Hypot(float64(dx), float64(dy)) / speed
	if inReach := seconds >= 0 && seconds <= maxWalkSteps*HeartbeatInterval.Seconds(); !inReach {
		return fmt.Errorf("cannot walk from %v to %v at %g yards a second", from.Point(), to, speed)
	}
	facing := float32(math.Mod(math.Atan2(float64(dy), float64(dx))+2*math.Pi, 2*math.Pi))
	if err := c.StartForward(facing); err != nil {
		return err
	}
	total := time.Duration(seconds * float64(time.Second))
	for elapsed := HeartbeatInterval; elapsed < total; elapsed += HeartbeatInterval {
		c.skip(HeartbeatInterval)
		share := float32(elapsed.Seconds() / seconds)
		at := packet.Position{X: from.X + dx*share, Y: from.Y + dy*share, Z: from.Z + dz*share, Facing: facing}
		if err := c.Heartbeat(at); err != nil {
			return err
		}
	}
	c.skip((total-1)%HeartbeatInterval + 1)
	return c.Stop(packet.Position{X: to.X, Y: to.Y, Z: to.Z, Facing: facing})
}

func (c *Client) skip(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skipped += d
}

func (c *Client) move(op packet.Opcode, change func(*packet.MoveInfo)) error {
	c.mu.Lock()
	info, inWorld := c.ownMovement(), c.world.self != 0
	c.mu.Unlock()
	if !inWorld {
		return ErrNotInWorld
	}
	change(&info)
	return c.Send(&packet.Move{Op: op, Info: info})
}

// ownMovement returns the character's movement, stamped with the client's clock. The caller holds the lock.
func (c *Client) ownMovement() packet.MoveInfo {
	// Servers take a time of zero for none.
	info := packet.MoveInfo{Time: 1 + uint32((time.Since(c.started) + c.skipped).Milliseconds())}
	if self := c.world.objects[c.world.self]; self != nil {
		info.Flags, info.Position = self.MoveFlags&^packet.MoveOnSpline, self.Position
		info.Transport, info.TransportOffset = self.Carrier, self.Berth
	}
	return info
}
