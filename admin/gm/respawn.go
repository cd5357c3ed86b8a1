package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) respawnCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "respawn", Level: account.BasicAdmin, Effect: command.ChangesCharacters, Takes: command.TargetAny, NeedsTarget: true,
		Summary: "Brings back a creature or game object or, around a character or a position, all that are dead or gone within sight.",
		Example: "on Bob respawn"}, g.respawn)
}

// Respawned is the result of `respawn`.
type Respawned struct {
	Creatures int `json:"creatures"`
	Objects   int `json:"objects"`
}

// Text implements command.Result.
func (r Respawned) Text() string {
	return fmt.Sprintf("Respawned: creatures %d, game objects %d.", r.Creatures, r.Objects)
}

func (g *GM) respawn(ctx context.Context, call command.Call, _ command.None) (result Respawned, err error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return result, err
	}
	err = g.mapFor(call, at.Map).Call(func(tx *world.Tx) error {
		spawns := []content.SpawnID{{Object: call.Target.Kind == command.TargetObject, GUID: call.Target.GUID}}
		if call.Target.Kind&(command.TargetCreature|command.TargetObject) == 0 {
			spawns = spawn.Fallen(tx, at.Position)
		}
		for _, id := range spawns {
			switch {
			case !spawn.Respawn(tx, id):
			case id.Object:
				result.Objects++
			default:
				result.Creatures++
			}
		}
		return nil
	})
	if err != nil {
		return result, err
	}
	// Writes commit in order, so the respawn times that the map has queued are stored by the end of this one.
	return result, g.CharacterDB.Write(ctx, func(*store.Tx) error { return nil })
}
