package spell

import (
	"time"

	"github.com/castellan-server/castellan/core/world"
)

// sobering is how long each point of drink, of up to 255, takes to wear off.
const sobering = 10 * time.Second

// SetDrunk says how drunk a player is, and has that wear off.
func SetDrunk(tx *world.Tx, p *world.Player, points uint8) {
	p.SetByte(world.ByteDrunk, points)
	if p.Sobering.Stop(); points > 0 {
		p.Sobering = tx.After(&p.Object, sobering, func(tx *world.Tx) { SetDrunk(tx, p, points-1) })
	}
}

func inebriate(h *Hit, i int) {
	if p := h.Target.AsPlayer(); p != nil {
		SetDrunk(h.Tx, p, uint8(min(max(float32(p.Byte(world.ByteDrunk))+h.Amount(i, h.Target), 0), 0xFF)))
	}
}
