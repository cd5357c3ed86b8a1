package content

import (
	"maps"
	"slices"
)

// Graveyards holds where ghosts appear. The places come from the client's data.
type Graveyards struct {
	SafePlaces map[uint32]Location // by row of WorldSafeLocs.dbc

	graveyards map[uint32][]GraveyardLink // by the area or zone that they serve
}

// GraveyardLink is a row of game_graveyard_zone, with its place.
type GraveyardLink struct {
	Location
	ID     uint32
	Serves uint32 // an area or a zone
	Team   Team   // zero for both
}

// TeamOfFaction returns the side that the world database means by a faction's number, or zero.
func TeamOfFaction(faction uint32) Team {
	return map[uint32]Team{469: Alliance, 67: Horde}[faction]
}

// Graveyard returns the nearest of a side's graveyards that serve an area or, if none does, its zone.
func (g *Graveyards) Graveyard(from Location, area, zone uint32, team Team) (nearest Location, found bool) {
	link, found := g.NearestGraveyard(from, area, zone, team)
	return link.Location, found
}

// NearestGraveyard is Graveyard with the row that decides. A team of zero takes any side's.
func (g *Graveyards) NearestGraveyard(from Location, area, zone uint32, team Team) (nearest GraveyardLink, found bool) {
	nearer := func(at Location) bool {
		return at.Map == from.Map && (nearest.Map != from.Map || from.Distance(at.Position) < from.Distance(nearest.Position))
	}
	for _, served := range [...]uint32{area, zone} {
		for _, yard := range g.graveyards[served] {
			if (yard.Team == 0 || team == 0 || yard.Team == team) && (!found || nearer(yard.Location)) {
				nearest, found = yard, true
			}
		}
		if found {
			break
		}
	}
	return nearest, found
}

// WithGraveyard adds a link, unless its graveyard serves that zone already.
func (c *Catalog) WithGraveyard(link GraveyardLink) (_ *Catalog, added bool) {
	links, next := c.graveyards[link.Serves], *c
	next.graveyards = maps.Clone(c.graveyards)
	next.graveyards[link.Serves] = append(slices.Clip(links), link)
	return &next, !slices.ContainsFunc(links, func(other GraveyardLink) bool { return other.ID == link.ID })
}

func (l *loader) loadGraveyards() {
	const fields = 14
	type facingRow struct {
		ID     uint32  `db:"id"`
		Facing float32 `db:"orientation"`
	}
	type zoneRow struct {
		PatchRange
		ID      uint32 `db:"id"`
		Zone    uint32 `db:"ghost_zone"`
		Faction uint32 `db:"faction"`
	}
	facings, places := make(map[uint32]float32), make(map[uint32]Location)
	each(l, "world_safe_locs_facing", func(row *facingRow) { facings[row.ID] = row.Facing })
	for _, r := range l.records("WorldSafeLocs", fields) {
		places[r.Uint(0)] = Location{r.Uint(1), Position{r.Float(2), r.Float(3), r.Float(4), facings[r.Uint(0)]}}
	}
	l.SafePlaces, l.graveyards = places, make(map[uint32][]GraveyardLink)
	each(l, "game_graveyard_zone", func(row *zoneRow) {
		if at, known := places[row.ID]; known {
			l.graveyards[row.Zone] = append(l.graveyards[row.Zone], GraveyardLink{at, row.ID, row.Zone, TeamOfFaction(row.Faction)})
		}
	})
}
