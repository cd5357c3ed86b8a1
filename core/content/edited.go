package content

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// The With methods return a catalog that differs in one thing, and shares all the rest with the old one.

// WithCreatureSpawn adds or replaces a spawn or, for nil, removes it and its patrol.
func (c *Catalog) WithCreatureSpawn(guid uint32, s *CreatureSpawn) *Catalog {
	next := *c
	next.CreatureSpawns, next.CreaturesInCell = refile(c.CreatureSpawns, c.CreaturesInCell, guid, s)
	if s == nil {
		return next.WithPatrol(Route{Owner: guid}, nil)
	}
	return &next
}

// WithObjectSpawn adds or replaces a spawn or, for nil, removes it.
func (c *Catalog) WithObjectSpawn(guid uint32, s *ObjectSpawn) *Catalog {
	next := *c
	next.ObjectSpawns, next.ObjectsInCell = refile(c.ObjectSpawns, c.ObjectsInCell, guid, s)
	return &next
}

func (s *Spawn) mapCell() MapCell { return MapCell{s.Map, s.Cell()} }

type filed interface {
	comparable
	mapCell() MapCell
}

func refile[S filed](byGUID map[uint32]S, byCell map[MapCell][]S, guid uint32, s S) (map[uint32]S, map[MapCell][]S) {
	byGUID, byCell = maps.Clone(byGUID), maps.Clone(byCell)
	if old, found := byGUID[guid]; found {
		delete(byGUID, guid)
		byCell[old.mapCell()] = slices.DeleteFunc(slices.Clone(byCell[old.mapCell()]), func(other S) bool { return other == old })
	}
	if none := new(S); s != *none {
		byGUID[guid], byCell[s.mapCell()] = s, append(slices.Clip(byCell[s.mapCell()]), s)
	}
	return byGUID, byCell
}

// Route names a patrol: a spawn's own, by its guid, or the one that a kind of creature shares, by its entry.
type Route struct {
	Shared bool   `json:"shared"`
	Owner  uint32 `json:"owner"`
}

// String says whose route it is.
func (r Route) String() string {
	if r.Shared {
		return fmt.Sprint("the path of all creatures of entry ", r.Owner)
	}
	return fmt.Sprint("the path of creature ", r.Owner)
}

// Patrol returns the waypoints of a route, in order.
func (b *Behaviour) Patrol(r Route) []Waypoint {
	if r.Shared {
		return b.sharedPatrols[r.Owner]
	}
	return b.spawnPatrols[r.Owner]
}

// WithPatrol replaces the waypoints of a route.
func (c *Catalog) WithPatrol(r Route, waypoints []Waypoint) *Catalog {
	next := *c
	if r.Shared {
		next.sharedPatrols = withEntry(c.sharedPatrols, r.Owner, waypoints)
	} else {
		next.spawnPatrols = withEntry(c.spawnPatrols, r.Owner, waypoints)
	}
	return &next
}

// WithWares replaces what a kind of creature sells from its own list.
func (c *Catalog) WithWares(creature uint32, wares []*Ware) *Catalog {
	next := *c
	next.OwnWares = withEntry(c.OwnWares, creature, slices.SortedFunc(slices.Values(wares), shelfOrder))
	return &next
}

// WithTeleports replaces the named places.
func (c *Catalog) WithTeleports(places []*Teleport) *Catalog {
	next := *c
	next.Teleports = slices.SortedFunc(slices.Values(places), nameOrder)
	return &next
}

func withEntry[T any](lists map[uint32][]T, key uint32, list []T) map[uint32][]T {
	lists = maps.Clone(lists)
	if lists[key] = list; len(list) == 0 {
		delete(lists, key)
	}
	return lists
}

// CanReplace says why a running server can't go over from the old catalog to this one, if that is so.
// Loaded characters refer to maps, spells, items and their starting data, so none of those may go.
func (c *Catalog) CanReplace(old *Catalog) error {
	for _, table := range slices.Sorted(maps.Keys(old.Rows)) {
		if _, present := c.Rows[table]; !present && old.Rows[table] > 0 {
			return fmt.Errorf("table %s is gone", table)
		}
	}
	return cmp.Or(
		keeps(old.Maps, c.Maps, "map_template", "map"),
		keeps(old.Spells, c.Spells, "spell_template", "spell"),
		keeps(old.ItemTemplates, c.ItemTemplates, "item_template", "item"),
		keeps(old.Starts, c.Starts, "playercreateinfo", "race and class"),
	)
}

func keeps[K comparable, V any](old, next map[K]V, table, what string) error {
	for key := range old {
		if _, kept := next[key]; !kept {
			return fmt.Errorf("%s has lost %s %v, which characters may be using; put it back, or restart the server", table, what, key)
		}
	}
	return nil
}
