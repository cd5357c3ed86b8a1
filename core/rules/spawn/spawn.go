// Package spawn peoples the maps with the creatures and game objects of the world database, a cell
// at a time as players come near. Its functions run in a map.
package spawn

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// Listen has cells peopled as they are loaded, and the dead replaced.
func Listen(bus *event.Bus) {
	event.On(bus, people)
	event.On(bus, planRespawn)
	event.On(bus, hastenDecay)
}

func people(e world.CellLoaded) {
	tx, cell := e.Tx, content.MapCell{Map: e.Tx.MapID(), Cell: e.Cell}
	for _, s := range tx.Content().CreaturesInCell[cell] {
		if present(&s.Spawn) {
			addCreature(tx, s)
		}
	}
	for _, s := range tx.Content().ObjectsInCell[cell] {
		if present(&s.Spawn) && s.RespawnMin >= 0 {
			addObject(tx, s)
		}
	}
}

// present reports whether a spawn is there when no game event is on.
func present(s *content.Spawn) bool { return s.Flags&content.SpawnDisabled == 0 && s.Event <= 0 }

func addObject(tx *world.Tx, s *content.ObjectSpawn) {
	template := tx.Content().ObjectTemplates[s.Entry]
	if template.Type == content.ObjectLift || template.Type == content.ObjectShip {
		return // these move, and the client needs them sent as transports
	}
	g := world.NewGameObject(template, s)
	g.SetFloat(field.ObjectScale, template.Size)
	g.SetUint(field.GameObjectDisplayID, template.Display)
	g.SetUint(field.GameObjectFlags, template.Flags)
	g.SetUint(field.GameObjectFaction, template.Faction)
	g.SetUint(field.GameObjectTypeID, uint32(template.Type))
	g.SetUint(field.GameObjectState, uint32(s.State))
	g.SetUint(field.GameObjectAnimProgress, uint32(s.AnimProgress))

	rotation := s.Rotation
	if rotation[2] == 0 && rotation[3] == 0 {
		sin, cos := math.Sincos(float64(s.O) / 2)
		rotation[2], rotation[3] = float32(sin), float32(cos)
	}
	for i, coordinate := range [...]float32{s.X, s.Y, s.Z, s.O} {
		g.SetFloat(field.GameObjectX+field.Index(i), coordinate)
		g.SetFloat(field.GameObjectRotation+field.Index(i), rotation[i])
	}
	tx.Add(&g.Object)
}
