package content

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Calendar holds the game events, and what they change.
type Calendar struct {
	GameEvents map[uint16]*GameEvent
	// EventSpawns lists the spawns that each event brings, sends away or dresses.
	EventSpawns map[uint16][]SpawnID
	Costumes    map[uint32][]*Costume // by the creature's guid
}

// GameEvent is a row of game_event.
type GameEvent struct {
	PatchRange
	ID      uint16    `db:"entry"`
	Name    string    `db:"description"`
	Start   time.Time `db:"start_time"`
	End     time.Time `db:"end_time"`
	Period  uint32    `db:"occurence"` //nolint:misspell // the column's name
	Length  uint32    `db:"length"`    // like Period, in minutes
	Holiday uint32    `db:"holiday"`
	// Scripted events do not go by the times above.
	Scripted bool `db:"hardcoded"`
	Disabled bool `db:"disabled"`
}

// Costume is a row of game_event_creature_data: what is different about a creature during an event.
// Zero means no difference.
type Costume struct {
	SincePatch
	GUID       uint32 `db:"guid"`
	Event      uint16 `db:"event"`
	Entry      uint32 `db:"entry_id"`
	Display    uint32 `db:"display_id"`
	Equipment  uint32 `db:"equipment_id"`
	SpellStart uint32 `db:"spell_start"`
	SpellEnd   uint32 `db:"spell_end"`
}

func (l *loader) loadCalendar() {
	l.GameEvents = make(map[uint16]*GameEvent)
	each(l, "game_event", func(e *GameEvent) {
		if l.has(e.ID != 0 && e.Length != 0 && e.Period != 0, "game_event", "number, length or period") {
			l.GameEvents[e.ID] = e
		}
	})

	l.EventSpawns = make(map[uint16][]SpawnID)
	list := func(id SpawnID, events ...int16) {
		for _, e := range events {
			number := uint16(max(e, -e))
			l.EventSpawns[number] = append(l.EventSpawns[number], id)
		}
	}
	for _, s := range l.CreatureSpawns {
		list(s.ID(), s.Events...)
	}
	for _, s := range l.ObjectSpawns {
		list(s.ID(), s.Events...)
	}
	l.Costumes = make(map[uint32][]*Costume)
	for _, c := range keyed(l, "game_event_creature_data", func(c *Costume) [2]uint32 { return [2]uint32{c.GUID, uint32(c.Event)} }) {
		if l.has(c.Entry == 0 || l.CreatureTemplates[c.Entry] != nil, "game_event_creature_data", "template") {
			l.Costumes[c.GUID] = append(l.Costumes[c.GUID], c)
			list(SpawnID{GUID: c.GUID}, int16(c.Event))
		}
	}
	for _, costumes := range l.Costumes {
		slices.SortFunc(costumes, func(a, b *Costume) int { return cmp.Compare(a.Event, b.Event) })
	}
	for _, spawns := range l.EventSpawns {
		slices.SortStableFunc(spawns, func(a, b SpawnID) int { return cmp.Compare(a.GUID, b.GUID) })
	}
}

// WithGameEvent returns a catalog in which a game event is replaced.
func (c *Catalog) WithGameEvent(e *GameEvent) *Catalog {
	next := *c
	next.GameEvents = maps.Clone(c.GameEvents)
	next.GameEvents[e.ID] = e
	return &next
}
