package move

import (
	"fmt"
	"math"
	"time"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Each step costs the seconds that it would take at the player's speed, out of two stores. One fills by
// the client's clock, which lag does not disturb, and is small. The other fills by the server's, which the
// client can't forge, and is large enough for the packets that a stall holds up.
const (
	tolerance = 1.1
	// The sizes of the stores, in seconds. The server's holds more for catchUp after each silence.
	nearStore, farStore, longestStall = 3, 10, 120
	silence, catchUp                  = 2, 5 * time.Second
	// graceSteps is how many steps may be on their way before a client hears of a change.
	graceSteps = 200
	// fastestFall is in yards a second, and steepest is how many yards a player climbs for each along the ground.
	fastestFall, steepest = 60, 2
	// reportInterval keeps one offender from filling the log.
	reportInterval = 10 * time.Second

	aloft = packet.MoveJumping | packet.MoveFallingFar
)

// AllowLeap tells the check that the player's next steps may cover some yards more than it can run, as in a charge.
func AllowLeap(p *world.Player, yards float32) {
	p.Stride.Leap, p.Stride.Grace = max(p.Stride.Leap, yards), graceSteps
}

// AllowKnockBack tells the check that the player is being thrown, with speeds along the ground and
// upwards in yards a second. That holds until it lands, however far below.
func AllowKnockBack(p *world.Player, along, up float32) {
	allowSpeed(p, float32(math.Hypot(float64(along), float64(up))))
}

func allowSpeed(p *world.Player, speed float32) {
	p.Stride.Speed, p.Stride.Grace = max(p.Stride.Speed, speed), graceSteps
}

func topSpeed(p *world.Player) float32 {
	s := &p.Speeds
	return max(s[packet.SpeedWalk], s[packet.SpeedRun], s[packet.SpeedRunBack], s[packet.SpeedSwim], s[packet.SpeedSwimBack], 1)
}

func checked(tx *world.Tx, p *world.Player) bool {
	return tx.Settings().CheckMovement && (p.Access == account.Player || !tx.Settings().TrustStaff)
}

// judge returns what is wrong with a step between two positions, or nothing if it can be true.
func judge(tx *world.Tx, p *world.Player, info packet.MoveInfo, from, to content.Position) (offence string) {
	s := &p.Stride
	refill(s, tx.Now(), info.Time)
	airborne := (p.Motion.Flags|info.Flags)&aloft != 0
	if s.Grace = max(s.Grace-1, 0); s.Grace == 0 && !airborne {
		s.Speed, s.Leap = 0, 0
	}
	if airborne { // it keeps the speed at which it left the ground
		s.Speed = max(s.Speed, topSpeed(p))
	}
	speed := max(s.Speed, topSpeed(p))
	along, rise := float32(math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))), to.Z-from.Z
	if airborne && rise < 0 { // it may be sliding down a slope
		along = max(along+rise, 0)
	}
	cost, inHand := max(along/speed, rise/steepest/speed, -rise/fastestFall), min(s.Near, s.Far)
	beyond := max(cost-inHand, 0)
	if beyond*speed > s.Leap {
		return fmt.Sprintf("%.0f yards in one step, with %.0f left at a speed of %.1f", from.Distance(to), inHand*speed, speed)
	}
	s.Leap, s.Near, s.Far = s.Leap-beyond*speed, s.Near-cost+beyond, s.Far-cost+beyond
	return ""
}

func refill(s *world.Stride, now time.Time, clientTime uint32) {
	if s.At.IsZero() {
		s.At, s.ClientTime, s.Near, s.Far = now, clientTime, nearStore, farStore
	}
	elapsed, most := float32(now.Sub(s.At).Seconds()), float32(farStore)
	if elapsed >= silence {
		s.CatchUp = now.Add(catchUp)
	}
	if now.Before(s.CatchUp) {
		most = longestStall
	}
	claimed := float32(int32(clientTime-s.ClientTime)) / 1000
	s.Near, s.Far = min(s.Near+max(claimed, elapsed)*tolerance, nearStore), min(s.Far+elapsed*tolerance, most)
	s.At, s.ClientTime = now, clientTime
}

// putBack returns a player's client to where the server has it.
func putBack(tx *world.Tx, p *world.Player, offence string) {
	if at := p.Position(); tx.Now().Sub(p.Stride.Reported) >= reportInterval {
		p.Stride.Reported = tx.Now()
		tx.Log().Warnf("%s of account %d was put back to %.0f %.0f %.0f: %s", p.Name, p.Account, at.X, at.Y, at.Z, offence)
	}
	Shift(tx, p, p.Position())
}
