package content

// Labels holds, by id, the names of things that staff look up.
type Labels struct {
	EventNames, PoolNames, SoundNames, FlightPointNames map[uint32]string
	// Cinematics lists the rows of CinematicSequences.dbc.
	Cinematics []uint32
}

func (l *loader) loadLabels() {
	type label struct {
		SincePatch
		ID   uint32 `db:"entry|id"`
		Name string `db:"name|description"`
	}
	const cinematicFields = 10
	for _, r := range l.records("CinematicSequences", cinematicFields) {
		l.Cinematics = append(l.Cinematics, r.Uint(0))
	}
	for table, names := range map[string]*map[uint32]string{
		"game_event": &l.EventNames, "pool_template": &l.PoolNames,
		"sound_entries": &l.SoundNames, "taxi_nodes": &l.FlightPointNames,
	} {
		*names = make(map[uint32]string)
		for id, row := range keyed(l, table, func(row *label) uint32 { return row.ID }) {
			(*names)[id] = row.Name
		}
	}
}
