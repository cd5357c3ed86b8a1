package content

// Graveyards holds where ghosts appear. The places come from the client's data.
type Graveyards struct {
	SafePlaces map[uint32]Location // by row of WorldSafeLocs.dbc

	graveyards map[uint32][]graveyard // by the area or zone that they serve
}

type graveyard struct {
	Location
	team Team // zero for both
}

// TeamOfFaction returns the side that the world database means by a faction's number, or zero.
func TeamOfFaction(faction uint32) Team {
	return map[uint32]Team{469: Alliance, 67: Horde}[faction]
}

// Graveyard returns the nearest of a side's graveyards that serve an area or, if none does, its zone.
func (g *Graveyards) Graveyard(from Location, area, zone uint32, team Team) (nearest Location, found bool) {
	nearer := func(at Location) bool {
		return at.Map == from.Map && (nearest.Map != from.Map || from.Distance(at.Position) < from.Distance(nearest.Position))
	}
	for _, served := range [...]uint32{area, zone} {
		for _, yard := range g.graveyards[served] {
			if (yard.team == 0 || yard.team == team) && (!found || nearer(yard.Location)) {
				nearest, found = yard.Location, true
			}
		}
		if found {
			break
		}
	}
	return nearest, found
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
	l.SafePlaces, l.graveyards = places, make(map[uint32][]graveyard)
	each(l, "game_graveyard_zone", func(row *zoneRow) {
		if at, known := places[row.ID]; known {
			l.graveyards[row.Zone] = append(l.graveyards[row.Zone], graveyard{at, TeamOfFaction(row.Faction)})
		}
	})
}
