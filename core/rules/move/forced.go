package move

import (
	"math"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Mode is a way of moving that the server grants.
type Mode struct {
	flag packet.MoveFlags
	// The orders to a player's client, and the notices about a creature, to begin and to end it.
	begin, end, creatureBegins, creatureEnds packet.Opcode
	ack                                      packet.Opcode // of either order; Rooted has another for its end
}

// The modes.
var (
	WaterWalking = Mode{packet.MoveWaterWalking, packet.SMsgMoveWaterWalk, packet.SMsgMoveLandWalk, packet.SMsgSplineMoveWaterWalk, packet.SMsgSplineMoveLandWalk, packet.CMsgMoveWaterWalkAck}
	SlowFalling  = Mode{packet.MoveSafeFall, packet.SMsgMoveFeatherFall, packet.SMsgMoveNormalFall, packet.SMsgSplineMoveFeatherFall, packet.SMsgSplineMoveNormalFall, packet.CMsgMoveFeatherFallAck}
	Hovering     = Mode{packet.MoveHovering, packet.SMsgMoveSetHover, packet.SMsgMoveUnsetHover, packet.SMsgSplineMoveSetHover, packet.SMsgSplineMoveUnsetHover, packet.CMsgMoveHoverAck}
	Rooted       = Mode{packet.MoveRooted, packet.SMsgForceMoveRoot, packet.SMsgForceMoveUnroot, packet.SMsgSplineMoveRoot, packet.SMsgSplineMoveUnroot, packet.CMsgForceMoveRootAck}
)

// SetMode begins or ends a mode of a unit. Others learn of a player's when its client agrees.
func SetMode(tx *world.Tx, u *world.Unit, mode Mode, on bool) {
	op, notice := mode.end, mode.creatureEnds
	if u.Motion.Flags &^= mode.flag; on {
		op, notice, u.Motion.Flags = mode.begin, mode.creatureBegins, u.Motion.Flags|mode.flag
	}
	if on && mode == Rooted {
		u.Motion.Flags &^= packet.MoveMoving // the two together freeze clients
	}
	if p := u.AsPlayer(); p == nil {
		tx.Broadcast(&u.Object, &packet.SplineMode{Op: notice, Mover: u.GUID}, world.Others)
	} else if p.InWorld() {
		force(p, op, mode.ack)
	}
}

func force(p *world.Player, op, ack packet.Opcode) {
	if op == packet.SMsgForceMoveUnroot {
		ack = packet.CMsgForceMoveUnrootAck
	}
	p.Send(&packet.ForceMove{Op: op, Mover: p.GUID, Counter: order(p, ack)})
}

// ConfirmMode takes the client's answer to SetMode, for all modes but Rooted.
func ConfirmMode(tx *world.Tx, p *world.Player, ack *packet.MoveModeAck) {
	if !obeyed(p, ack, ack.Mover, ack.Counter) || !accept(tx, p, ack.Info) {
		return
	}
	switch ack.Op {
	case packet.CMsgMoveFeatherFallAck:
		relay(tx, p, packet.MsgMoveFeatherFall)
	case packet.CMsgMoveHoverAck:
		relay(tx, p, packet.MsgMoveHover)
	default:
		relay(tx, p, packet.MsgMoveWaterWalk)
	}
}

// KnockBack throws a player on a bearing, with speeds along the ground and upwards in yards a second.
func KnockBack(p *world.Player, bearing, along, up float32) {
	sin, cos := math.Sincos(float64(bearing))
	impulse := packet.Impulse{Cos: float32(cos), Sin: float32(sin), XYSpeed: along, ZSpeed: -up}
	AllowKnockBack(p, along, up)
	p.Send(&packet.KnockBack{Mover: p.GUID, Counter: order(p, packet.CMsgMoveKnockBackAck), Impulse: impulse})
}

// ConfirmKnockBack takes the client's answer to KnockBack, and shows others the flight.
func ConfirmKnockBack(tx *world.Tx, p *world.Player, ack *packet.KnockBackAck) {
	if jump := ack.Info.Jump; obeyed(p, ack, ack.Mover, ack.Counter) && accept(tx, p, ack.Info) {
		impulse := packet.Impulse{Cos: jump.Cos, Sin: jump.Sin, XYSpeed: jump.XYSpeed, ZSpeed: jump.ZSpeed}
		tx.Broadcast(&p.Object, &packet.KnockBackRelay{Mover: p.GUID, Info: p.MoveInfo(tx), Impulse: impulse}, world.Others)
	}
}
