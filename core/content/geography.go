package content

import (
	"cmp"
	"slices"
	"strings"
)

// Geography holds maps, areas and named places.
type Geography struct {
	Maps      map[uint32]*Map
	Areas     map[uint32]*Area
	Teleports []*Teleport // by name

	areasByFlag map[uint16][]*Area
}

// MapKind says who shares a map.
type MapKind uint8

// The kinds of map.
const (
	Continent MapKind = iota
	Dungeon
	Raid
	Battleground
)

// Map is a row of map_template.
type Map struct {
	SincePatch
	ID     uint32  `db:"entry"`
	Kind   MapKind `db:"map_type"`
	Zone   uint32  `db:"linked_zone"` // for a map that is one zone
	Name   string  `db:"map_name"`
	Script string  `db:"script_name,optional"`
	// PlayerLimit, unless zero, is how many an instance holds. A raid resets every ResetDays.
	PlayerLimit uint32 `db:"player_limit,optional"`
	ResetDays   uint32 `db:"reset_delay,optional"`
	// Where a ghost heads for to get in. EntranceMap is negative for a map with no entrance.
	EntranceMap int32   `db:"ghost_entrance_map"`
	EntranceX   float32 `db:"ghost_entrance_x"`
	EntranceY   float32 `db:"ghost_entrance_y"`
}

// Instanced reports whether each party gets a copy of its own. It is false for nil.
func (m *Map) Instanced() bool { return m != nil && (m.Kind == Dungeon || m.Kind == Raid) }

// CreatureBindsRaid is the bit of static_flags2 for one whose death binds those in its raid to it.
const CreatureBindsRaid = 0x4

// Flags of an Area.
const (
	AreaDuels   = 0x40
	AreaArena   = 0x80  // free for all
	AreaCapital = 0x100 // a zone in which its side's players rest
)

// Area is a row of area_template: a zone, or a part of one.
type Area struct {
	ID          uint32 `db:"entry"`
	Map         uint32 `db:"map_id"`
	Parent      uint32 `db:"zone_id"`      // zero for a zone
	ExploreFlag uint16 `db:"explore_flag"` // its bit among a player's explored areas, and its name in terrain files
	Flags       uint32 `db:"flags"`
	Level       int32  `db:"area_level"`
	Name        string `db:"name"`
	Team        Team   `db:"team"`
}

// Zone returns the zone that the area is, or is part of.
func (a *Area) Zone() uint32 { return cmp.Or(a.Parent, a.ID) }

// Teleport is a row of game_tele: a place that GMs reach by name.
type Teleport struct {
	ID   uint32 `db:"id" json:"id"`
	Name string `db:"name" json:"name"`
	Location
}

func (l *loader) loadGeography() {
	l.Maps = keyed(l, "map_template", func(m *Map) uint32 { return m.ID })
	l.Areas = make(map[uint32]*Area)
	l.areasByFlag = make(map[uint16][]*Area)
	each(l, "area_template", func(a *Area) {
		l.Areas[a.ID] = a
		l.areasByFlag[a.ExploreFlag] = append(l.areasByFlag[a.ExploreFlag], a)
	})
	each(l, "game_tele", func(t *Teleport) {
		if l.placed("game_tele", t.Location) {
			l.Teleports = append(l.Teleports, t)
		}
	})
	slices.SortFunc(l.Teleports, nameOrder)
}

func nameOrder(a, b *Teleport) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}

// placed reports whether a row's location exists, and counts the row as skipped if not.
func (l *loader) placed(table string, at Location) bool {
	return l.has(l.Maps[at.Map] != nil, table, "map") && l.has(at.Valid(), table, "valid position")
}

// AreaByFlag returns the area that terrain files mean by a flag. For flag zero, or an unknown one,
// it is the map's own zone, or nil if it has none.
func (g *Geography) AreaByFlag(mapID uint32, flag uint16) *Area {
	if candidates := g.areasByFlag[flag]; flag != 0 && len(candidates) > 0 {
		return candidates[max(0, slices.IndexFunc(candidates, func(a *Area) bool { return a.Map == mapID }))]
	}
	if m := g.Maps[mapID]; m != nil {
		return g.Areas[m.Zone]
	}
	return nil
}

// FindTeleport returns the place with that name or, failing that, the first whose name contains it.
func (g *Geography) FindTeleport(name string) *Teleport {
	var partial *Teleport
	name = strings.ToLower(name)
	for _, t := range g.Teleports {
		switch candidate := strings.ToLower(t.Name); {
		case candidate == name:
			return t
		case partial == nil && strings.Contains(candidate, name):
			partial = t
		}
	}
	return partial
}
