// Package spawn peoples the maps with the creatures and game objects of the world database, a cell
// at a time as players come near, replaces those that are gone, and summons temporary ones.
// Its functions run in a map.
package spawn

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/pool"
	"github.com/castellan-server/castellan/core/world"
)

// Appearing is emitted when a creature, summoned or not, is complete and about to enter the map.
type Appearing struct {
	Tx       *world.Tx
	Creature *world.Creature
}

// Appeared is emitted when a creature has entered the map.
type Appeared Appearing

// Vanishing is emitted when a creature or its corpse is about to leave the map.
type Vanishing Appearing

// ObjectAppearing is emitted when a game object, summoned or not, is complete and about to enter the map.
type ObjectAppearing struct {
	Tx     *world.Tx
	Object *world.GameObject
}

// ObjectVanishing is emitted when a game object is about to leave the map.
type ObjectVanishing ObjectAppearing

// Listen has cells peopled as they are loaded, and the dead replaced.
func Listen(bus *event.Bus) {
	event.On(bus, people)
	event.On(bus, planRespawn)
	event.On(bus, hastenDecay)
	event.On(bus, followCalendar)
}

// population is what has become of a map's spawns.
type population struct {
	present map[content.SpawnID]packet.GUID // corpses and summons too
	waiting map[content.SpawnID]wait
	draw    *pool.Draw
	gate    func(content.SpawnID) bool // may be nil
	summons uint32                     // how many numbers have been drawn for them
}

// wait is the time until a spawn is replaced.
type wait struct {
	until time.Time
	timer *world.Timer
}

func populationOf(tx *world.Tx) *population {
	fresh := false
	p := world.Local(tx, func(*world.Tx) *population {
		fresh = true
		return &population{
			present: make(map[content.SpawnID]packet.GUID), waiting: make(map[content.SpawnID]wait), draw: pool.NewDraw(eligible, isWaiting),
		}
	})
	if fresh {
		event.Emit(tx.Bus(), opening{tx})
	}
	return p
}

// Find returns the creature of a spawn, dead or alive, or nil if it is not in the map.
func Find(tx *world.Tx, guid uint32) *world.Creature {
	return find(tx, content.SpawnID{GUID: guid}).AsCreature()
}

// FindObject returns the game object of a spawn, or nil if it is not in the map.
func FindObject(tx *world.Tx, guid uint32) *world.GameObject {
	return find(tx, content.SpawnID{Object: true, GUID: guid}).AsGameObject()
}

func find(tx *world.Tx, id content.SpawnID) *world.Object {
	return tx.Object(populationOf(tx).present[id])
}

func people(e world.CellLoaded) {
	tx, cell := e.Tx, content.MapCell{Map: e.Tx.MapID(), Cell: e.Cell}
	for _, s := range tx.Content().CreaturesInCell[cell] {
		Settle(tx, s.ID())
	}
	for _, s := range tx.Content().ObjectsInCell[cell] {
		Settle(tx, s.ID())
	}
}

// Settle adds a spawn that should be in the map, or removes one that should not. Call it after a
// change to anything that decides this.
func Settle(tx *world.Tx, id content.SpawnID) {
	switch s := tx.Content().SpawnOf(id); {
	case !eligible(tx, id) || !populationOf(tx).draw.Holds(tx, id):
		remove(tx, id)
	case find(tx, id) != nil || isWaiting(tx, id) || !tx.Loaded(s.Cell()):
	case id.Object:
		addObject(tx, tx.Content().ObjectSpawns[id.GUID], nil)
	default:
		addSpawned(tx, tx.Content().CreatureSpawns[id.GUID])
	}
}

// Reload replaces a spawn at once by what the catalog now says of it, which may be nothing.
func Reload(tx *world.Tx, id content.SpawnID) {
	remove(tx, id)
	setDue(tx, id, time.Time{})
	Settle(tx, id)
}

// Gate keeps out of the map the spawns that admits does not. Call Settle for each of which its answer changes.
func Gate(tx *world.Tx, admits func(content.SpawnID) bool) { populationOf(tx).gate = admits }

// eligible reports whether a spawn is to be there, if its pool chooses it and it is not waiting to be replaced.
func eligible(tx *world.Tx, id content.SpawnID) bool {
	s, gate := tx.Content().SpawnOf(id), populationOf(tx).gate
	return s != nil && s.Map == tx.MapID() && s.Flags&content.SpawnDisabled == 0 && inSeason(tx, s) && (gate == nil || gate(id)) &&
		(!id.Object || tx.Content().ObjectSpawns[id.GUID].RespawnMin >= 0)
}
