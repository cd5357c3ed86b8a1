package content

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content/dbc"
)

// Carriers holds the ships, zeppelins, lifts and trams. Their ways come from the client's data.
type Carriers struct {
	CarriersByID map[uint32]*Carrier
	CarriersOn   map[uint32][]*Carrier // by each map that they visit
}

// Carrier is something that players ride by standing on it. Clients move it by themselves, from the
// server's clock in milliseconds, so where it is depends on nothing else.
type Carrier struct {
	ID       uint32 // a ship's entry, or the guid of a lift's spawn
	Template *Object
	// Period is how long a round takes, in milliseconds. It is zero for a lift whose motion is not known.
	Period uint32
	Shaft  *ObjectSpawn // nil for a ship
	Voyage Voyage       // nil for a lift

	frames []liftFrame
}

// liftFrame is a row of TransportAnimation.dbc.
type liftFrame struct {
	millis uint32
	offset Position
}

// Progress returns how far into its round the carrier is at a time on the server's clock.
func (c *Carrier) Progress(millis uint32) time.Duration {
	if c.Period > 0 {
		millis %= c.Period
	}
	return time.Duration(millis) * time.Millisecond
}

// At returns where the carrier is at a time on the server's clock.
func (c *Carrier) At(millis uint32) Location {
	if c.Shaft == nil {
		return c.Voyage.At(c.Progress(millis))
	}
	if c.Period == 0 {
		return c.Shaft.Location
	}
	millis %= c.Period
	next := max(slices.IndexFunc(c.frames, func(f liftFrame) bool { return f.millis > millis }), 1)
	a, b := c.frames[next-1], c.frames[next]
	share := max(float32(millis)-float32(a.millis), 0) / float32(max(b.millis-a.millis, 1))
	between := func(from, to float32) float32 { return from + (to-from)*share }
	// The frames' Y runs to the right.
	offset := Position{X: between(a.offset.X, b.offset.X), Y: -between(a.offset.Y, b.offset.Y), Z: between(a.offset.Z, b.offset.Z)}
	// They turn with the model, which for half of the trams is the opposite way to the spawn's facing.
	origin, q := c.Shaft.Position, c.Shaft.Quaternion()
	origin.O = 2 * float32(math.Atan2(float64(q[2]), float64(q[3])))
	at := origin.Outward(offset)
	at.O = c.Shaft.O
	return Location{c.Shaft.Map, at}
}

// byColumn groups the records of a DBC file by one field, in the order of another.
func byColumn(records []dbc.Record, group, order int) map[uint32][]dbc.Record {
	slices.SortStableFunc(records, func(a, b dbc.Record) int { return cmp.Compare(a.Uint(order), b.Uint(order)) })
	groups := make(map[uint32][]dbc.Record)
	for _, r := range records {
		groups[r.Uint(group)] = append(groups[r.Uint(group)], r)
	}
	return groups
}

func pointAt(r dbc.Record, x int) Position {
	return Position{X: r.Float(x), Y: r.Float(x + 1), Z: r.Float(x + 2)}
}

func (l *loader) loadCarriers() {
	l.CarriersByID, l.CarriersOn = make(map[uint32]*Carrier), make(map[uint32][]*Carrier)
	l.loadLifts()
	l.loadShips()
	for _, carriers := range l.CarriersOn {
		slices.SortFunc(carriers, func(a, b *Carrier) int { return cmp.Compare(a.ID, b.ID) })
	}
}

func (l *loader) loadLifts() {
	const fields, entry, millis, x = 7, 1, 2, 3
	animations := byColumn(l.records("TransportAnimation", fields), entry, millis)
	for _, s := range l.ObjectSpawns {
		template := l.ObjectTemplates[s.Entry]
		if template.Type != ObjectLift || s.Flags&SpawnDisabled != 0 {
			continue
		}
		lift := &Carrier{ID: s.GUID, Template: template, Shaft: s}
		for _, r := range animations[s.Entry] {
			lift.frames = append(lift.frames, liftFrame{r.Uint(millis), pointAt(r, x)})
		}
		if len(lift.frames) > 1 {
			lift.Period = lift.frames[len(lift.frames)-1].millis
		}
		l.CarriersByID[lift.ID], l.CarriersOn[s.Map] = lift, append(l.CarriersOn[s.Map], lift)
	}
}

func (l *loader) loadShips() {
	const table, fields, path, index = "transports", 9, 1, 2
	type row struct {
		SinceBuild
		Entry  uint32 `db:"entry"`
		Period uint32 `db:"period"`
	}
	paths := byColumn(l.records("TaxiPathNode", fields), path, index)
	for _, r := range keyed(l, table, func(r *row) uint32 { return r.Entry }) {
		t := l.ObjectTemplates[r.Entry]
		if !l.HasClientData || t == nil || t.Type != ObjectShip { // Naxxramas has no template before its patch
			continue
		}
		voyage := newVoyage(t.Data[0], paths[t.Data[0]], engine{speed: float64(t.Data[1]), thrust: float64(t.Data[2])})
		if !l.has(voyage != nil, table, "path and speed") {
			continue
		}
		// The table's period was measured on the client, and is a little off the computed one.
		ship := &Carrier{ID: t.ID, Template: t, Voyage: voyage, Period: cmp.Or(r.Period, uint32(voyage.Length().Milliseconds()))}
		l.CarriersByID[ship.ID] = ship
		for _, w := range voyage {
			if !slices.Contains(l.CarriersOn[w.Map], ship) {
				l.CarriersOn[w.Map] = append(l.CarriersOn[w.Map], ship)
			}
		}
	}
}
