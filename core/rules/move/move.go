// Package move owns how players get about: the movement that clients report, teleports, and being
// rooted. Its functions run in the player's map.
package move

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// Report takes a step that the client has made, and shows it to those who see the player.
func Report(tx *world.Tx, p *world.Player, req *packet.Move) {
	if p.Mover != 0 {
		steer(tx, p, req)
		return
	}
	from := p.Position()
	if !accept(tx, p, req.Info) {
		return
	}
	// Other clients have no use for a fall reset.
	if req.Op != packet.CMsgMoveFallReset {
		relay(tx, p, req.Op)
	}
	if req.Op == packet.MsgMoveFallLand && p.Stride.Grace == 0 {
		p.Stride.Speed = 0
	}
	event.Emit(tx.Bus(), Stepped{tx, p, req.Op, from})
}

// Stepped is emitted when a player has made a step that its client reported.
type Stepped struct {
	Tx     *world.Tx
	Player *world.Player
	Op     packet.Opcode
	From   content.Position
}

// Boarded is emitted when a player has stepped onto a ship or a lift.
type Boarded struct {
	Tx     *world.Tx
	Player *world.Player
}

// Stalled is emitted when a player's client says that it has lost some time.
type Stalled Boarded

// accept makes the client's account of its movement the player's, if it can be true.
func accept(tx *world.Tx, p *world.Player, info packet.MoveInfo) bool {
	if p.Teleport != nil || p.Path != nil {
		return false
	}
	if !info.Finite() || !world.FromWire(info.Position).Valid() {
		if checked(tx, p) {
			putBack(tx, p, "a position that is off the map, or no number")
		}
		return false
	}
	to, offence := locate(tx, p, info)
	if offence != "" && checked(tx, p) {
		putBack(tx, p, offence)
		return false
	}
	info.Flags = sane(info.Flags)
	p.Passage.Boarding = info.Transport != 0 && info.Transport != p.Motion.Transport
	if p.Motion = info; Ride(tx.Content(), p) == nil || !onDeck(info.TransportOffset) {
		p.Motion.Flags, p.Motion.Transport = info.Flags&^packet.MoveOnTransport, 0
	} else if p.Passage.Boarding {
		event.Emit(tx.Bus(), Boarded{tx, p})
	}
	if info.Flags&packet.MoveMoving != 0 {
		p.SetUint(field.UnitNPCEmoteState, 0)
		p.SetByte(world.ByteStandState, uint8(packet.Standing))
	}
	Relocate(tx, p, to)
	return true
}

// sane drops the flags, and pairs of flags, that freeze the clients of those who watch.
func sane(flags packet.MoveFlags) packet.MoveFlags {
	for _, opposites := range [...]packet.MoveFlags{
		packet.MoveForward | packet.MoveBackward, packet.MoveStrafeLeft | packet.MoveStrafeRight,
		packet.MoveTurnLeft | packet.MoveTurnRight, packet.MovePitchUp | packet.MovePitchDown,
	} {
		if flags&opposites == opposites {
			flags &^= opposites
		}
	}
	if flags&packet.MoveMoving != 0 {
		flags &^= packet.MoveRooted
	}
	return flags &^ packet.MoveOnSpline // only the server puts a unit on a spline
}

// Relocate puts a player at a position in its map. Telling the clients is up to the caller.
func Relocate(tx *world.Tx, p *world.Player, to content.Position) {
	zone.Follow(tx, p, to)
	tx.Move(&p.Object, to)
}

func relay(tx *world.Tx, p *world.Player, op packet.Opcode) {
	tx.Relay(&p.Object, &packet.MoveRelay{Op: op, Mover: p.GUID, Info: p.MoveInfo(tx)})
}

// nextCounter numbers a change that the client must acknowledge.
func nextCounter(p *world.Player) uint32 {
	p.MoveCount++
	return p.MoveCount - 1
}

// Root tells the client that the player cannot move, or can again. Others learn of it when it agrees.
func Root(p *world.Player, rooted bool) {
	op := packet.SMsgForceMoveUnroot
	if rooted {
		op = packet.SMsgForceMoveRoot
	} else {
		p.Motion.Flags &^= packet.MoveRooted // or a teleport that follows at once would root it again
	}
	force(p, op, Rooted.ack)
}

// ConfirmRoot takes the client's answer to Root.
func ConfirmRoot(tx *world.Tx, p *world.Player, ack *packet.RootAck) {
	if !obeyed(p, ack, ack.Mover, ack.Counter) || !accept(tx, p, ack.Info) {
		return
	}
	if ack.Op == packet.CMsgForceMoveRootAck {
		relay(tx, p, packet.MsgMoveRoot)
	} else {
		relay(tx, p, packet.MsgMoveUnroot)
	}
}

// SkipTime passes on that the client stalled, so that others do not take its next step for a leap.
func SkipTime(tx *world.Tx, p *world.Player, req *packet.MoveTimeSkipped) {
	tx.Broadcast(&p.Object, &packet.MoveTimeSkippedRelay{Mover: p.GUID, Skipped: req.Skipped}, world.Others)
	event.Emit(tx.Bus(), Stalled{tx, p})
}

// SetPosture has the player stand, sit, sleep or kneel.
func SetPosture(p *world.Player, state packet.StandState) {
	p.SetByte(world.ByteStandState, uint8(state))
	p.Send(&packet.StandStateUpdate{State: state})
}

// Rose is emitted when a player has chosen to stand up.
type Rose struct {
	Tx     *world.Tx
	Player *world.Player
}

// ChoosePosture takes the player's own choice. Chairs and death are the server's to give.
func ChoosePosture(tx *world.Tx, p *world.Player, req *packet.StandStateChange) {
	switch req.State {
	case packet.Standing, packet.Sitting, packet.Sleeping, packet.Kneeling:
		if p.Alive() {
			SetPosture(p, req.State)
		}
		if p.Standing() {
			event.Emit(tx.Bus(), Rose{tx, p})
		}
	default:
	}
}

// Rear shows others that the player's mount rears.
func Rear(tx *world.Tx, p *world.Player, _ *packet.RearMount) {
	if p.Mounted() && p.Path == nil {
		tx.Broadcast(&p.Object, &packet.MountReared{Rider: p.GUID}, world.Others)
	}
}

// Fly lets a GM swim through the air, until it jumps, or puts an end to that.
func Fly(tx *world.Tx, p *world.Player, on bool) {
	const moved = 0x800000 // VMaNGOS sets it with the others
	p.Cheats = p.Cheats.With(world.CheatFly, on)
	if p.Motion.Flags = 0; on {
		p.Motion.Flags = packet.MoveLevitating | packet.MoveSwimming | packet.MoveFlying | moved
	}
	tx.Broadcast(&p.Object, &packet.MoveRelay{Op: packet.MsgMoveHeartbeat, Mover: p.GUID, Info: p.MoveInfo(tx)}, world.Everyone)
}
