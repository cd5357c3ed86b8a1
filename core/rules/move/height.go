package move

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// FixHeight has a GM stay at its height wherever it walks, or puts an end to that.
func FixHeight(tx *world.Tx, p *world.Player, on bool) {
	p.Cheats = p.Cheats.With(world.CheatFixedZ, on)
	if p.Motion.Flags &^= packet.MoveFixedZ; on {
		p.Motion.Flags |= packet.MoveFixedZ
	}
	tx.Broadcast(&p.Object, &packet.MoveRelay{Op: packet.MsgMoveHeartbeat, Mover: p.GUID, Info: p.MoveInfo(tx)}, world.Everyone)
}
