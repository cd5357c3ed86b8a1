package edit

import (
	"cmp"
	"context"
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/store"
)

// AddObject makes a new spawn of a game object, which comes back some seconds after it is used up.
func (e *Editor) AddObject(ctx context.Context, entry uint32, at content.Location, respawn int32) (content.SpawnID, error) {
	const closed = 1
	s := &content.ObjectSpawn{Spawn: newSpawn(at), Entry: entry, RespawnMin: respawn, RespawnMax: respawn, AnimProgress: whole, State: closed, Rotation: upright(at.O)}
	err := e.alone(ctx, func(catalog *content.Catalog) (err error) {
		_, err = ObjectTemplate(catalog, entry)
		if err := cmp.Or(err, checkPlace(catalog, at)); err != nil {
			return err
		}
		if s.GUID, err = e.nextNumber(ctx, objectRows.all(), lastGUID); err != nil {
			return err
		}
		return e.commitSpawn(ctx, catalog.WithObjectSpawn(s.GUID, s), s.ID(), at.Map, func(tx *store.Tx) error {
			return insert(ctx, tx, "gameobject", objectRow(s).with(row{"guid": s.GUID}))
		})
	})
	return s.ID(), err
}

// ObjectTemplate returns a kind of game object that can be added, moved and deleted.
func ObjectTemplate(catalog *content.Catalog, entry uint32) (*content.Object, error) {
	switch t := catalog.ObjectTemplates[entry]; {
	case t == nil:
		return nil, refuse(Missing, "No kind of game object has the entry %d. Search with: lookup object PART", entry)
	case t.Type == content.ObjectLift || t.Type == content.ObjectShip:
		return nil, refuse(Invalid, "%s is a lift or a ship, whose way is fixed in the client's data.", t.Name)
	default:
		return t, nil
	}
}

// MoveObject puts a spawn where move says, given where it is. One that is turned is also set upright.
func (e *Editor) MoveObject(ctx context.Context, guid uint32, move func(*content.Location)) error {
	return e.alone(ctx, func(catalog *content.Catalog) error {
		before := catalog.ObjectSpawns[guid]
		if before == nil {
			return noSpawn(content.SpawnID{Object: true, GUID: guid})
		}
		if _, err := ObjectTemplate(catalog, before.Entry); err != nil {
			return err
		}
		after := new(*before)
		if move(&after.Location); after.O != before.O {
			after.Rotation = upright(after.O)
		}
		if err := cmp.Or(staysOnMap(&before.Spawn, &after.Spawn), checkPlace(catalog, after.Location)); err != nil {
			return err
		}
		return e.commitSpawn(ctx, catalog.WithObjectSpawn(guid, after), after.ID(), after.Map, func(tx *store.Tx) error {
			return update(ctx, tx, "gameobject", row{"guid": guid}, objectRow(after).since(objectRow(before)))
		})
	})
}

// upright returns the quaternion of a facing.
func upright(facing float32) [4]float32 {
	sin, cos := math.Sincos(float64(facing) / 2)
	return [4]float32{2: float32(sin), 3: float32(cos)}
}

func objectRow(s *content.ObjectSpawn) row {
	return spawnRow(&s.Spawn).with(row{
		"id": s.Entry, "spawntimesecsmin": s.RespawnMin, "spawntimesecsmax": s.RespawnMax, "animprogress": s.AnimProgress, "state": s.State,
		"rotation0": s.Rotation[0], "rotation1": s.Rotation[1], "rotation2": s.Rotation[2], "rotation3": s.Rotation[3],
	})
}
