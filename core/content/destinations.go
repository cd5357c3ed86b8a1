package content

// Destinations holds places that staff go to.
type Destinations struct {
	ZoneMaps     map[uint32]ZoneMap      // by zone; empty without client data
	BattleStarts map[uint32]*BattleStart // by kind of battleground
}

// ZoneMap is a row of WorldMapArea.dbc: the part of a map that the client's chart of a zone shows.
type ZoneMap struct {
	Map                      uint32
	Left, Right, Top, Bottom float32
}

// At returns the point that is some per cent across and down the chart, at height zero.
func (z ZoneMap) At(across, down float32) Location {
	return Location{z.Map, Position{X: z.Top + (z.Bottom-z.Top)*down/100, Y: z.Left + (z.Right-z.Left)*across/100}}
}

// BattleStart is the part of a row of battleground_template that names each side's entry in SafePlaces.
type BattleStart struct {
	SincePatch
	ID       uint32 `db:"id"`
	Alliance uint32 `db:"alliance_start_location,optional"`
	Horde    uint32 `db:"horde_start_location,optional"`
}

func (l *loader) loadDestinations() {
	const fields, mapID, zone, left = 8, 1, 2, 4
	l.ZoneMaps = make(map[uint32]ZoneMap)
	for _, r := range l.records("WorldMapArea", fields) {
		if z := (ZoneMap{r.Uint(mapID), r.Float(left), r.Float(left + 1), r.Float(left + 2), r.Float(left + 3)}); r.Uint(zone) != 0 && z.Left != z.Right {
			l.ZoneMaps[r.Uint(zone)] = z
		}
	}
	l.BattleStarts = keyed(l, "battleground_template", func(b *BattleStart) uint32 { return b.ID })
}
