package spawn

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// InstanceEnded is emitted, outside any map, to have the respawn times of an instance that has been reset forgotten.
type InstanceEnded struct{ ID uint32 }

// dues holds the respawn times by instance, for the maps that start later.
type dues struct {
	mu    sync.Mutex
	times map[uint32]map[content.SpawnID]time.Time
}

func (d *dues) set(instance uint32, id content.SpawnID, until time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.times[instance] == nil {
		d.times[instance] = make(map[content.SpawnID]time.Time)
	}
	if d.times[instance][id] = until; until.IsZero() {
		delete(d.times[instance], id)
	}
}

func (d *dues) restore(e opening) {
	d.mu.Lock()
	defer d.mu.Unlock()
	times := d.times[e.tx.Instance()]
	for _, id := range slices.SortedFunc(maps.Keys(times), func(a, b content.SpawnID) int { return cmp.Compare(a.GUID, b.GUID) }) {
		if s := e.tx.Content().SpawnOf(id); s != nil && s.Map == e.tx.MapID() && times[id].After(e.tx.Now()) {
			await(e.tx, id, times[id])
		}
	}
}

func (d *dues) forget(instance uint32) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.times, instance)
}

// opening is emitted before a map's spawns are first looked at.
type opening struct{ tx *world.Tx }

// rescheduled is emitted when a spawn starts to wait or, with a zero time, is excused from waiting.
type rescheduled struct {
	tx    *world.Tx
	id    content.SpawnID
	until time.Time
}

func respawnTable(object bool) string {
	if object {
		return "gameobject_respawn"
	}
	return "creature_respawn"
}

// Keep has respawn times stored in the characters database, and gives each map those of the last run.
// Call it before any map starts. Rows whose time has passed are deleted only here.
func Keep(ctx context.Context, bus *event.Bus, db *store.DB, now time.Time) error {
	type row struct {
		GUID     uint32 `db:"guid"`
		Until    int64  `db:"respawn_time"`
		Instance uint32 `db:"instance"`
	}
	stored := &dues{times: make(map[uint32]map[content.SpawnID]time.Time)}
	for _, object := range []bool{false, true} {
		table := respawnTable(object)
		if _, err := db.Exec(ctx, "DELETE FROM "+table+" WHERE respawn_time <= ?", now.Unix()); err != nil {
			return fmt.Errorf("clearing %s: %w", table, err)
		}
		rows, err := store.Select[row](ctx, db, "SELECT guid, respawn_time, instance FROM "+table)
		if err != nil {
			return fmt.Errorf("reading %s: %w", table, err)
		}
		for _, r := range rows {
			stored.set(r.Instance, content.SpawnID{Object: object, GUID: r.GUID}, time.Unix(r.Until, 0))
		}
	}
	event.On(bus, stored.restore)
	event.On(bus, func(e rescheduled) {
		if e.tx.Instance() != 0 && e.tx.Content().Maps[e.tx.MapID()].Kind == content.Battleground {
			return // no match outlasts its map
		}
		stored.set(e.tx.Instance(), e.id, e.until)
		storeDue(db, e)
	})
	event.On(bus, func(e InstanceEnded) {
		stored.forget(e.ID)
		// Rows that stay name a number that is not used again, and go when their time has passed.
		_ = db.Enqueue(func(ctx context.Context, tx *store.Tx) error {
			_, err := tx.Exec(ctx, "DELETE FROM creature_respawn WHERE instance = ?", e.ID)
			if err == nil {
				_, err = tx.Exec(ctx, "DELETE FROM gameobject_respawn WHERE instance = ?", e.ID)
			}
			return err
		}, nil)
	})
	return nil
}

func storeDue(db *store.DB, e rescheduled) {
	table, mapID, instance := respawnTable(e.id.Object), e.tx.MapID(), e.tx.Instance()
	err := db.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		if !e.until.IsZero() {
			return tx.Upsert(ctx, table, []string{"guid", "instance"}, []string{"respawn_time", "map"}, e.id.GUID, instance, e.until.Unix(), mapID)
		}
		_, err := tx.Exec(ctx, "DELETE FROM "+table+" WHERE guid = ? AND instance = ?", e.id.GUID, instance)
		return err
	}, nil)
	if err != nil {
		e.tx.Log().WithError(err).Warnf("could not store a time in %s, so a restart would forget it", table)
	}
}
