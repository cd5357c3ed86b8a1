package terrain

import (
	"github.com/castellan-server/castellan/core/terrain/geom"
	"github.com/castellan-server/castellan/core/terrain/vmap"
)

// headroom is how far above its feet a unit sees from, and how far it may have sunk into its floor.
const headroom = 2

// RoomID is what WMOAreaTable.dbc knows a part of a building by.
type RoomID = vmap.RoomID

// height returns the height of the open ground, whether that is over or under the point.
func (t *Terrain) height(mapID uint32, at Point) (float32, bool) {
	if tile := t.groundAt(mapID, at); tile != nil {
		return tile.Height(at)
	}
	return 0, false
}

// Floor returns the height of the ground or floor that a unit at a point stands on, or would fall to.
// For a point under the ground with nothing below it, that is the surface above.
func (t *Terrain) Floor(mapID uint32, at Point) (z float32, ok bool) {
	if !at.OnMap() {
		return 0, false
	}
	ground, hasGround := t.height(mapID, at)
	top, bottom := at.Raise(headroom), Point{X: at.X, Y: at.Y, Z: ground}
	// The mesh of a hill is coarse, so feet a little under it are still on it.
	const sunk = 0.05
	if !hasGround || at.Z < ground-sunk {
		const deepestFall = 2000
		bottom = at.Raise(-deepestFall)
	}
	if hit, ok := t.scenery.Hit(mapID, top, bottom, vmap.Everything); ok {
		return hit.Z, true
	}
	if hasGround && top.Z < ground {
		top.Z = ground + headroom
		if hit, ok := t.scenery.Hit(mapID, top, top.Raise(-headroom), vmap.Everything); ok {
			return hit.Z, true
		}
	}
	return ground, hasGround
}

// room returns the part of a building that a unit is in. Ground between it and the floor hides that.
func (t *Terrain) room(mapID uint32, at Point) (vmap.Room, bool) {
	if !at.OnMap() {
		return vmap.Room{}, false
	}
	waist := at.Raise(headroom / 2)
	room, ok := t.scenery.RoomAt(mapID, waist)
	if !ok {
		return room, false
	}
	ground, ok := t.height(mapID, at)
	return room, !ok || ground <= room.Floor || ground >= waist.Z+headroom
}

// Room returns the part of a building or a cave that a unit at a point is in or on.
func (t *Terrain) Room(mapID uint32, at Point) (RoomID, bool) {
	room, ok := t.room(mapID, at)
	return room.ID, ok
}

// Indoors reports whether a point is inside a building or a cave.
func (t *Terrain) Indoors(mapID uint32, at Point) bool {
	room, ok := t.room(mapID, at)
	return ok && room.Indoors
}

// InSight reports whether units that stand at two points see each other. As in the game, buildings
// and caves block sight, and hills and trees do not. Nobody sees farther than a tile is wide.
func (t *Terrain) InSight(mapID uint32, from, to Point) bool {
	if !from.OnMap() || !to.OnMap() || from.Range(to) > geom.TileSize {
		return false
	}
	_, blocked := t.scenery.Hit(mapID, from.Raise(headroom), to.Raise(headroom), vmap.Buildings)
	return !blocked
}
