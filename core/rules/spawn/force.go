package spawn

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// Force puts a spawn of this map into it, even one that is disabled, hidden or waiting. It returns nil if that is there already.
func Force(tx *world.Tx, id content.SpawnID) *world.Object {
	if s := tx.Content().SpawnOf(id); s == nil || s.Map != tx.MapID() || find(tx, id) != nil {
		return nil
	}
	if setDue(tx, id, time.Time{}); id.Object {
		addObject(tx, tx.Content().ObjectSpawns[id.GUID], nil)
	} else {
		addSpawned(tx, tx.Content().CreatureSpawns[id.GUID])
	}
	return find(tx, id)
}

// Rearm gives a creature the weapons that its spawn or its template says.
func Rearm(tx *world.Tx, c *world.Creature) { chooseWeapons(tx, c) }
