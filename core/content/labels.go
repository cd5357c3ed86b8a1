package content

// Labels holds, by id, the names of things that staff look up.
type Labels struct {
	EventNames, PoolNames, SoundNames, FlightPointNames map[uint32]string
}

func (l *loader) loadLabels() {
	type label struct {
		SincePatch
		ID   uint32 `db:"entry|id"`
		Name string `db:"name|description"`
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
