package script

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

const respawnObject = 9

// objectCommands work game objects, and bring them and take them away.
func objectCommands() commands {
	const open, shut, use, remove, summon, setState, despawn, load, reset, animate = 11, 12, 13, 41, 76, 80, 81, 82, 87, 89
	return commands{
		respawnObject: reveal,
		load: func(q cue) outcome {
			return doneIf(spawn.Force(q.tx, content.SpawnID{Object: true, GUID: q.Data[0]}) != nil)
		},
		summon:  by(source, summonObject),
		despawn: always(namedObject, func(q cue, g *world.GameObject) { spawn.DespawnObject(q.tx, g, seconds(q.Data[1])) }),
		remove:  always(gameObject, func(q cue, g *world.GameObject) { spawn.DespawnObject(q.tx, g, 0) }),

		open: swing(true), shut: swing(false),
		use: by(gameObject, func(q cue, g *world.GameObject) outcome {
			user := cmp.Or(unit(q), q.target.AsUnit())
			if user != nil {
				object.Use(q.tx, user, g)
			}
			return doneIf(user != nil)
		}),
		reset:    always(gameObject, func(_ cue, g *world.GameObject) { object.Reset(g) }),
		setState: always(gameObject, func(q cue, g *world.GameObject) { g.SetUint(field.GameObjectState, q.Data[0]) }),
		animate: always(gameObject, func(q cue, g *world.GameObject) {
			q.tx.Broadcast(&g.Object, &packet.ObjectAnimation{Object: g.GUID, Animation: q.Data[0]}, world.Everyone)
		}),
	}
}

// namedObject picks the spawn that the cue names, or else the object that it is for.
func namedObject(q cue) *world.GameObject {
	if q.on(0) {
		return spawn.FindObject(q.tx, q.Data[0])
	}
	return gameObject(q)
}

// reveal brings an object into the map. One that is hidden as a rule goes again after a time.
func reveal(q cue) outcome {
	const shortest = 5 // seconds
	guid := q.Data[0]
	if g := gameObject(q); guid == 0 && g != nil {
		guid = g.Spawn.GUID
	}
	g := spawn.Force(q.tx, content.SpawnID{Object: true, GUID: guid}).AsGameObject()
	if g != nil && g.Spawn.RespawnMin < 0 {
		q.tx.After(&g.Object, seconds(max(q.Data[1], shortest)), func(tx *world.Tx) { spawn.DespawnObject(tx, g, 0) })
	}
	return doneIf(g != nil)
}

func summonObject(q cue, summoner *world.Object) outcome {
	template, from := q.tx.Content().ObjectTemplates[q.Data[0]], summoner.Position()
	at := content.Position{X: cmp.Or(q.At.X, from.X), Y: cmp.Or(q.At.Y, from.Y), Z: cmp.Or(q.At.Z, from.Z), O: cmp.Or(q.At.O, from.O)}
	return doneIf(template != nil && at.Valid() && spawn.SummonObject(q.tx, template, at, seconds(q.Data[1]), nil) != nil)
}

// swing makes the command that opens a door for a time, or shuts it. A button that is its target moves too.
func swing(opens bool) command {
	const shortest = 3 // seconds
	return by(namedObject, func(q cue, door *world.GameObject) outcome {
		if door.Template.Type != content.ObjectDoor || (door.Uint(field.GameObjectState) == world.ObjectReady) != opens {
			return failed
		}
		lasts := seconds(max(q.Data[1], shortest))
		if !object.Switch(q.tx, door, lasts) {
			object.Reset(door)
		}
		if button := q.target.AsGameObject(); button != nil && button.Template.Type == content.ObjectButton {
			object.Switch(q.tx, button, lasts)
		}
		return done
	})
}
