package edit

import (
	"context"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// lastGUID leaves the highest numbers to what is summoned.
	lastGUID  = packet.MaxEntryLow - 1<<20
	lastPatch = 10
)

// spawnRows lists where the world database names a spawn.
type spawnRows struct {
	own  []column // rows that say something of it alone
	ties []column // rows that tie it to other spawns, or to the calendar
}

func (r spawnRows) all() []column { return slices.Concat(r.own, r.ties) }

var (
	creatureRows = spawnRows{
		own: []column{{"creature", "guid"}, {"creature_addon", "guid"}, {"creature_movement", "id"}},
		ties: []column{
			{"game_event_creature", "guid"}, {"game_event_creature_data", "guid"}, {"creature_battleground", "guid"}, {"npc_gossip", "npc_guid"},
			{"pool_creature", "guid"}, {"creature_groups", "leader_guid"}, {"creature_groups", "member_guid"},
			{"creature_groups_entry_limit", "leader_guid"}, {"creature_linking", "guid"}, {"creature_linking", "master_guid"},
		},
	}
	objectRows = spawnRows{
		own:  []column{{"gameobject", "guid"}},
		ties: []column{{"game_event_gameobject", "guid"}, {"gameobject_battleground", "guid"}, {"gameobject_requirement", "guid"}, {"pool_gameobject", "guid"}},
	}
)

func newSpawn(at content.Location) content.Spawn {
	return content.Spawn{PatchRange: content.PatchRange{PatchMax: lastPatch}, Location: at}
}

func spawnRow(s *content.Spawn) row {
	return positionRow(s.Position).with(row{"map": s.Map, "spawn_flags": s.Flags, "patch_min": s.PatchMin, "patch_max": s.PatchMax})
}

func noSpawn(id content.SpawnID) error {
	if id.Object {
		return refuse(Missing, "The world database has no game object with the guid %d.", id.GUID)
	}
	return refuse(Missing, "The world database has no creature with the guid %d.", id.GUID)
}

func staysOnMap(old, s *content.Spawn) error {
	if s.Map != old.Map {
		return refuse(Invalid, "It is on map %d, and can't be moved to map %d.", old.Map, s.Map)
	}
	return nil
}

// commitSpawn is commit for a change to one spawn, which it then shows in its map.
func (e *Editor) commitSpawn(ctx context.Context, next *content.Catalog, id content.SpawnID, mapID uint32, write func(*store.Tx) error) error {
	err := e.commit(ctx, next, write)
	if err == nil {
		e.show(mapID, func(tx *world.Tx) { refresh(tx, id) })
	}
	return err
}

// refresh brings what a spawn has in the map into line with the catalog.
func refresh(tx *world.Tx, id content.SpawnID) {
	if c, s := spawn.Find(tx, id.GUID), tx.Content().CreatureSpawns[id.GUID]; !id.Object && c != nil && s != nil && spawn.Refit(tx, c, s) {
		ai.Restart(tx, c)
		spawn.Settle(tx, id)
	} else {
		spawn.Reload(tx, id)
	}
	if !id.Object && tx.Content().SpawnOf(id) == nil {
		Unmark(tx, id.GUID)
	}
}

// Delete removes a spawn, and every row that names it.
func (e *Editor) Delete(ctx context.Context, id content.SpawnID) error {
	return e.alone(ctx, func(catalog *content.Catalog) error {
		s := catalog.SpawnOf(id)
		if s == nil {
			return noSpawn(id)
		}
		rows := creatureRows
		if id.Object {
			if _, err := ObjectTemplate(catalog, catalog.ObjectSpawns[id.GUID].Entry); err != nil {
				return err
			}
			rows = objectRows
		}
		tied, err := e.eraseAll(ctx, rows, id.GUID)
		if err != nil {
			return err
		}
		if tied { // other parts of the catalog name it too
			if _, err = e.reload(context.WithoutCancel(ctx), catalog); err == nil {
				return nil
			}
			e.source.Log.WithError(err).Warnf("spawn %d is deleted, but its pool, group or event is not reloaded", id.GUID)
		}
		if id.Object {
			e.world.SetContent(catalog.WithObjectSpawn(id.GUID, nil))
		} else {
			e.world.SetContent(catalog.WithCreatureSpawn(id.GUID, nil))
		}
		e.show(s.Map, func(tx *world.Tx) { refresh(tx, id) })
		return nil
	})
}

// eraseAll deletes the rows that name a spawn, and reports whether any of them was a tie.
func (e *Editor) eraseAll(ctx context.Context, rows spawnRows, guid uint32) (tied bool, err error) {
	columns, err := e.present(ctx, rows.all())
	if err != nil {
		return false, err
	}
	err = e.source.World.Write(ctx, func(tx *store.Tx) error {
		for _, c := range columns {
			erased, err := erase(ctx, tx, c.table, row{c.name: guid})
			if err != nil {
				return err
			}
			tied = tied || erased > 0 && slices.Contains(rows.ties, c)
		}
		return nil
	})
	return tied, err
}
