package move

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// SetSpeed has the player move at a multiple of one of its base speeds. Others learn of it when the client agrees.
func SetSpeed(p *world.Player, kind packet.SpeedType, rate float32) {
	if speed := packet.BaseSpeeds()[kind] * rate; speed != p.Speeds[kind] {
		allowSpeed(p, topSpeed(p)) // until the client hears of it
		p.Speeds[kind] = speed
		ack := packet.ForceSpeedAck{Type: kind}
		p.Send(&packet.ForceSpeed{Type: kind, Mover: p.GUID, Counter: order(p, ack.Opcode()), Speed: speed})
	}
}

// ConfirmSpeed takes the client's answer to SetSpeed.
func ConfirmSpeed(tx *world.Tx, p *world.Player, ack *packet.ForceSpeedAck) {
	if obeyed(p, ack, ack.Mover, ack.Counter) {
		if accept(tx, p, ack.Info); ack.Counter == p.MoveCount-1 && p.Stride.Leap == 0 {
			p.Stride.Grace = 0 // it has heard of every change
		}
		tx.Broadcast(&p.Object, &packet.SpeedRelay{Type: ack.Type, Mover: p.GUID, Info: p.MoveInfo(tx), Speed: p.Speeds[ack.Type]}, world.Others)
	}
}
