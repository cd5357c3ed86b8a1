package world

import (
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// Flags of field.PlayerFlags.
const (
	PlayerFreeForAll = 0x80
	PlayerWantsPvP   = 0x200
)

// Rivalry is a player's part in fights with other players. Package pvp keeps it.
type Rivalry struct {
	Duel *Duel
	// LostTo and LostAt say how its last duel was lost, so that the rest of that blow does not kill it.
	LostTo packet.GUID
	LostAt time.Time
	// Enforced is set where the zone keeps the PvP flag up. Otherwise that falls when Lapse runs.
	Enforced bool
	Lapse    *Timer
}

// Duel is shared by its two players, who are in one map for as long as it lasts.
type Duel struct {
	Players  [2]*Player // the challenger first
	Flag     packet.GUID
	Accepted bool
	Began    time.Time // zero until the countdown is over
	// Strayed is since when each player has been out of bounds.
	Strayed [2]time.Time
	Watch   *Timer
}

// Duelling reports whether the player's duel with another has begun.
func (p *Player) Duelling(other *Player) bool {
	d := p.Rivalry.Duel
	return d != nil && other != nil && other != p && other.Rivalry.Duel == d && !d.Began.IsZero()
}
