package edit

import (
	"context"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// noFacing, as a waypoint's orientation, leaves the creature facing the way that it came.
const noFacing = 100

// Patrol is a route, and the spawn through which it was chosen.
type Patrol struct {
	content.Route
	Creature uint32 `json:"creature"`
}

// PatrolOf returns the route that a spawn follows, or its own if it has none. If shared is set, that decides.
func PatrolOf(catalog *content.Catalog, guid uint32, shared *bool) (Patrol, error) {
	s := catalog.CreatureSpawns[guid]
	if s == nil {
		return Patrol{}, noSpawn(content.SpawnID{GUID: guid})
	}
	own, common := content.Route{Owner: guid}, content.Route{Shared: true, Owner: s.Entry}
	if shared != nil && *shared || shared == nil && len(catalog.Patrol(own)) == 0 && len(catalog.Patrol(common)) > 0 {
		return Patrol{common, guid}, nil
	}
	return Patrol{own, guid}, nil
}

// rowOf returns the table and the key of a waypoint.
func (p Patrol) rowOf(point uint32) (string, row) {
	if p.Shared {
		return "creature_movement_template", row{"entry": p.Owner, "point": point}
	}
	return "creature_movement", row{"id": p.Owner, "point": point}
}

// Point returns the place of a waypoint in a patrol's list.
func (p Patrol) Point(waypoints []content.Waypoint, number uint32) (int, error) {
	at := slices.IndexFunc(waypoints, func(w content.Waypoint) bool { return w.Number == number })
	if at < 0 {
		return 0, refuse(Missing, "There is no point %d in %s.", number, p)
	}
	return at, nil
}

func waypointRow(w content.Waypoint) row {
	return positionRow(w.Position).with(row{"waittime": w.Wait, "script_id": w.Script})
}

// patrolChange is given a copy of the waypoints. It returns the new ones, and how to store them.
type patrolChange func([]content.Waypoint) ([]content.Waypoint, func(*store.Tx) error, error)

func (e *Editor) changePatrol(ctx context.Context, p Patrol, change patrolChange) error {
	return e.alone(ctx, func(catalog *content.Catalog) error {
		s := catalog.CreatureSpawns[p.Creature]
		if s == nil {
			return noSpawn(content.SpawnID{GUID: p.Creature})
		}
		waypoints, write, err := change(slices.Clone(catalog.Patrol(p.Route)))
		if err == nil {
			err = e.commit(ctx, catalog.WithPatrol(p.Route, waypoints), write)
		}
		if err == nil {
			e.show(s.Map, func(tx *world.Tx) {
				if c := spawn.Find(tx, s.GUID); c != nil {
					ai.Restart(tx, c)
				}
				redraw(tx, p)
			})
		}
		return err
	})
}

// AddWaypoint puts a point after another or, for nil, at the end. Later points that are in its way get higher numbers.
func (e *Editor) AddWaypoint(ctx context.Context, p Patrol, after *uint32, at content.Location) (w content.Waypoint, err error) {
	err = e.changePatrol(ctx, p, func(waypoints []content.Waypoint) (_ []content.Waypoint, _ func(*store.Tx) error, err error) {
		previous := len(waypoints) - 1
		if err = e.withinReach(p, at); err == nil && after != nil {
			previous, err = p.Point(waypoints, *after)
		}
		if err != nil {
			return nil, nil, err
		}
		w = content.Waypoint{Number: 1, Position: at.Position}
		if w.O = noFacing; previous >= 0 {
			w.Number = waypoints[previous].Number + 1
		}
		var shifted uint32
		for i := previous + 1; i < len(waypoints) && waypoints[i].Number == w.Number+shifted; i++ {
			waypoints[i].Number++
			shifted++
		}
		return slices.Insert(waypoints, previous+1, w), func(tx *store.Tx) error {
			for number := w.Number + shifted; number > w.Number; number-- {
				table, key := p.rowOf(number - 1)
				if err := update(ctx, tx, table, key, row{"point": number}); err != nil {
					return err
				}
			}
			table, key := p.rowOf(w.Number)
			return insert(ctx, tx, table, key.with(waypointRow(w)))
		}, nil
	})
	return w, err
}

// ChangeWaypoint changes a point, but not its number.
func (e *Editor) ChangeWaypoint(ctx context.Context, p Patrol, number uint32, change func(*content.Waypoint)) (before, after content.Waypoint, err error) {
	err = e.changePatrol(ctx, p, func(waypoints []content.Waypoint) ([]content.Waypoint, func(*store.Tx) error, error) {
		at, err := p.Point(waypoints, number)
		if err != nil {
			return nil, nil, err
		}
		before = waypoints[at]
		change(&waypoints[at])
		after = waypoints[at]
		return waypoints, func(tx *store.Tx) error {
			table, key := p.rowOf(number)
			return update(ctx, tx, table, key, waypointRow(after).since(waypointRow(before)))
		}, nil
	})
	return before, after, err
}

// MoveWaypoint puts a point at a location, with the facing that it has.
func (e *Editor) MoveWaypoint(ctx context.Context, p Patrol, number uint32, to content.Location) (before, after content.Waypoint, err error) {
	if err := e.withinReach(p, to); err != nil {
		return before, after, err
	}
	return e.ChangeWaypoint(ctx, p, number, func(w *content.Waypoint) { w.X, w.Y, w.Z = to.X, to.Y, to.Z })
}

// withinReach refuses a waypoint on another map than its creature's, which no edit changes.
func (e *Editor) withinReach(p Patrol, at content.Location) error {
	if s := e.world.Content().CreatureSpawns[p.Creature]; s != nil && s.Map != at.Map {
		return refuse(Invalid, "Creature %d is on map %d, and can't walk to map %d.", s.GUID, s.Map, at.Map)
	}
	return nil
}

// DeleteWaypoint removes a point. The others keep their numbers, since scripts name them.
func (e *Editor) DeleteWaypoint(ctx context.Context, p Patrol, number uint32) (w content.Waypoint, err error) {
	err = e.changePatrol(ctx, p, func(waypoints []content.Waypoint) ([]content.Waypoint, func(*store.Tx) error, error) {
		at, err := p.Point(waypoints, number)
		if err != nil {
			return nil, nil, err
		}
		w = waypoints[at]
		return slices.Delete(waypoints, at, at+1), func(tx *store.Tx) error {
			table, key := p.rowOf(number)
			_, err := erase(ctx, tx, table, key)
			return err
		}, nil
	})
	return w, err
}
