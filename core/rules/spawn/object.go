package spawn

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

func addObject(tx *world.Tx, s *content.ObjectSpawn, adjust func(*world.GameObject)) *world.GameObject {
	template := tx.Content().ObjectTemplates[s.Entry]
	if template.Type == content.ObjectLift || template.Type == content.ObjectShip {
		return nil // these move, and the client needs them sent as transports
	}
	g := world.NewGameObject(template, s)
	g.SetFloat(field.ObjectScale, template.Size)
	g.SetUint(field.GameObjectDisplayID, template.Display)
	g.SetUint(field.GameObjectFlags, template.Flags)
	g.SetUint(field.GameObjectFaction, template.Faction)
	g.SetUint(field.GameObjectTypeID, uint32(template.Type))
	g.SetUint(field.GameObjectState, uint32(s.State))
	g.SetUint(field.GameObjectAnimProgress, uint32(s.AnimProgress))

	rotation := s.Quaternion()
	for i, coordinate := range [...]float32{s.X, s.Y, s.Z, s.O} {
		g.SetFloat(field.GameObjectX+field.Index(i), coordinate)
		g.SetFloat(field.GameObjectRotation+field.Index(i), rotation[i])
	}
	if adjust != nil {
		adjust(g)
	}
	event.Emit(tx.Bus(), ObjectAppearing{tx, g})
	populationOf(tx).present[s.ID()] = g.GUID
	tx.Add(&g.Object)
	return g
}
