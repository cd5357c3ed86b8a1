package death

import (
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/world"
)

const offerSpell = 17251

// OfferLife has a spirit healer put its terms to a ghost.
func OfferLife(tx *world.Tx, p *world.Player, healer *world.Creature) {
	npc.ShowSpell(tx, &healer.Unit, healer.GUID, offerSpell)
	p.Send(&packet.HealerOffer{Healer: healer.GUID})
}

// AcceptLife has a spirit healer revive a ghost, for a quarter of the durability of all that it has with it.
func AcceptLife(tx *world.Tx, p *world.Player, req *packet.AcceptHealer) {
	if p.IsGhost() && npc.Approach(tx, p, req.Healer, world.ServiceSpiritHealer) != nil {
		Revive(tx, p)
		event.Emit(tx.Bus(), Healed{tx, p})
		wear(tx, p, 25, func(at world.Place) bool { return at.Worn() || at.Carried() })
	}
}
