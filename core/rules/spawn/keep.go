package spawn

import (
	"context"
	"fmt"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

// sharedInstance is the instance of a map that all players share, as every map is.
const sharedInstance = 0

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
		GUID  uint32 `db:"guid"`
		Until int64  `db:"respawn_time"`
	}
	var stored []rescheduled
	for _, object := range []bool{false, true} {
		table := respawnTable(object)
		if _, err := db.Exec(ctx, "DELETE FROM "+table+" WHERE respawn_time <= ?", now.Unix()); err != nil {
			return fmt.Errorf("clearing %s: %w", table, err)
		}
		rows, err := store.Select[row](ctx, db, "SELECT guid, respawn_time FROM "+table+" WHERE instance = ? ORDER BY guid", sharedInstance)
		if err != nil {
			return fmt.Errorf("reading %s: %w", table, err)
		}
		for _, r := range rows {
			stored = append(stored, rescheduled{id: content.SpawnID{Object: object, GUID: r.GUID}, until: time.Unix(r.Until, 0)})
		}
	}
	event.On(bus, func(e opening) {
		for _, r := range stored {
			if s := e.tx.Content().SpawnOf(r.id); s != nil && s.Map == e.tx.MapID() && r.until.After(e.tx.Now()) {
				await(e.tx, r.id, r.until)
			}
		}
	})
	event.On(bus, func(e rescheduled) { storeDue(db, e) })
	return nil
}

func storeDue(db *store.DB, e rescheduled) {
	table, mapID := respawnTable(e.id.Object), e.tx.MapID()
	err := db.Enqueue(func(ctx context.Context, tx *store.Tx) error {
		if !e.until.IsZero() {
			return tx.Upsert(ctx, table, []string{"guid", "instance"}, []string{"respawn_time", "map"}, e.id.GUID, sharedInstance, e.until.Unix(), mapID)
		}
		_, err := tx.Exec(ctx, "DELETE FROM "+table+" WHERE guid = ? AND instance = ?", e.id.GUID, sharedInstance)
		return err
	}, nil)
	if err != nil {
		e.tx.Log().WithError(err).Warnf("could not store a time in %s, so a restart would forget it", table)
	}
}
