package world

import (
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// Trade is a player's side of a trade. The partner is in the same map, and has the other side.
type Trade struct {
	Partner   packet.GUID
	Invited   bool // the partner proposed it
	Open      bool // the windows are up
	Accepted  bool
	Money     uint32
	Items     [packet.TradeSlots]Item // as the partner was shown them; zero in an empty slot
	Spell     uint32                  // to be cast on the partner's item in the last slot
	SpellItem packet.GUID             // that casts it, if one does
	Reduced   time.Time               // when something was last taken out of the offer
	Watch     *Timer                  // shared by both sides
}
