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

func bitOf(a *content.Area) (word field.Index, bit uint32, exists bool) {
	return field.PlayerExploredZones + field.Index(a.ExploreFlag/32), 1 << (a.ExploreFlag % 32), a.ExploreFlag/32 < ExploredWords
}

// Explored reports whether an area shows on a player's map.
func Explored(p *world.Player, a *content.Area) bool {
	word, bit, exists := bitOf(a)
	return exists && p.Has(word, bit)
}

// SetExplored shows or hides an area on a player's map. It returns false for one that the client keeps no record of.
func SetExplored(p *world.Player, a *content.Area, explored bool) bool {
	word, bit, exists := bitOf(a)
	if exists {
		p.SetFlags(word, bit, explored)
	}
	return exists
}

func explore(e zone.AreaEntered) {
	p := e.Player
	if Explored(p, e.Area) || !p.Alive() || p.Has(field.UnitFlags, world.UnitInFlight) || !SetExplored(p, e.Area, true) {
		return
	}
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
