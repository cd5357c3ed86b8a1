package progress

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

// ExploredWords is the number of fields that hold a bit for each explored area.
const ExploredWords = 64

func explore(e zone.AreaEntered) {
	p, flag := e.Player, e.Area.ExploreFlag
	word, bit := field.PlayerExploredZones+field.Index(flag/32), uint32(1)<<(flag%32)
	if flag/32 >= ExploredWords || p.Has(word, bit) || !p.Alive() || p.Has(field.UnitFlags, world.UnitInFlight) {
		return
	}
	p.SetFlags(word, bit, true)
	xp := explorationXP(e.Tx, p, e.Area)
	GiveXP(e.Tx, p, xp, 0)
	p.Send(&packet.ExplorationExperience{Area: e.Area.ID, Experience: xp})
}

// explorationXP goes by the area's level, counted as at most five above the player's. For each level
// by which the player is more than five above the area, it shrinks by five per cent.
func explorationXP(tx *world.Tx, p *world.Player, area *content.Area) uint32 {
	const band, percentPerLevel = 5, 5
	level := int32(p.Level())
	if area.Level <= 0 || p.Level() >= tx.Settings().MaxPlayerLevel {
		return 0
	}
	percent := min(max(100-(level-area.Level-band)*percentPerLevel, 0), 100)
	base := tx.Content().ExplorationXP(uint8(min(area.Level, level+band)))
	return uint32(float32(base*uint32(percent)/100) * tx.Settings().RateExploreXP)
}
