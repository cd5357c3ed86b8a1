package chat

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// ToParty makes the Carrier of party and raid chat from what delivers it.
func ToParty(relay func(from *world.Player, line *packet.Chat)) Carrier {
	return func(tx *world.Tx, p *world.Player, line *packet.Chat) {
		if tx.Settings().TwoSideParties && line.Language != packet.LanguageAddon {
			line.Language = packet.LanguageUniversal
		}
		if p.Party != nil {
			relay(p, line)
		}
	}
}
