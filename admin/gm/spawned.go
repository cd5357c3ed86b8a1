package gm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// Spawned names a creature or a game object, and says where it is.
type Spawned struct {
	GUID  uint32           `json:"guid"`
	Entry uint32           `json:"entry"`
	Name  string           `json:"name"`
	At    content.Location `json:"at"`
}

func (s Spawned) String() string {
	return fmt.Sprintf("%s (guid %d, entry %d)", s.Name, s.GUID, s.Entry)
}

func spawnedAs(tx *world.Tx, o *world.Object) Spawned {
	s := Spawned{GUID: o.GUID.Low(), At: content.Location{Map: tx.MapID(), Position: o.Position()}}
	if c := o.AsCreature(); c != nil {
		s.Entry, s.Name = c.Template.ID, c.Template.Name
	} else if t := o.AsGameObject().Template; t != nil {
		s.Entry, s.Name = t.ID, t.Name
	}
	return s
}

// storedAs describes a row of creature or gameobject. It is empty but for the guid if there is none.
func storedAs(catalog *content.Catalog, id content.SpawnID) Spawned {
	if s := catalog.ObjectSpawns[id.GUID]; id.Object && s != nil {
		return Spawned{s.GUID, s.Entry, catalog.ObjectTemplates[s.Entry].Name, s.Location}
	}
	if s := catalog.CreatureSpawns[id.GUID]; !id.Object && s != nil {
		return Spawned{s.GUID, s.Entry, catalog.CreatureTemplates[s.Entry].Name, s.Location}
	}
	return Spawned{GUID: id.GUID}
}

// SpawnChanged is the result of the commands that do something to a creature or a game object.
type SpawnChanged struct {
	Spawned
	Outcome string `json:"outcome"`
	Stored  bool   `json:"stored"` // in the world database
	changes []command.Change
}

// Text implements command.Result.
func (s SpawnChanged) Text() string {
	var text lines
	text.add("%s %s.", s.Spawned, s.Outcome)
	return text.String()
}

// Changes implements command.Changer.
func (s SpawnChanged) Changes() []command.Change { return s.changes }

// outcome is what a job did to a creature or a game object.
type outcome struct {
	text    string
	changes []command.Change
}

func did(format string, args ...any) outcome { return outcome{text: fmt.Sprintf(format, args...)} }

func replaced(what string, before, after any) outcome {
	return outcome{fmt.Sprintf("now has %s %v", what, after), changed(what, before, after)}
}

func (o outcome) of(s Spawned, stored bool) SpawnChanged {
	return SpawnChanged{s, o.text, stored, o.changes}
}

// refused gives an editor's refusal its kind of failure.
func refused(err error) error {
	if r, ok := errors.AsType[*edit.Refusal](err); ok {
		return command.Fail(map[edit.Cause]command.Kind{edit.Invalid: command.BadArgument, edit.Missing: command.NotFound, edit.Exists: command.Conflict}[r.Cause], "%s", r.Text)
	}
	return err
}

func spawnID(t command.Target) content.SpawnID {
	return content.SpawnID{Object: t.Kind == command.TargetObject, GUID: t.GUID}
}

func kindOf(id content.SpawnID) string {
	if id.Object {
		return "game object"
	}
	return "creature"
}

func findSpawned(tx *world.Tx, id content.SpawnID) *world.Object {
	if g := spawn.FindObject(tx, id.GUID); id.Object && g != nil {
		return &g.Object
	}
	if c := spawn.Find(tx, id.GUID); !id.Object && c != nil {
		return &c.Object
	}
	return nil
}

// mapsWith returns the map of a spawn or else, as each map numbers its own summons, all that have such a one.
func mapsWith(w *world.World, id content.SpawnID) (maps []uint32, err error) {
	if s := w.Content().SpawnOf(id); s != nil {
		return []uint32{s.Map}, nil
	}
	for _, m := range w.Running() {
		err = errors.Join(err, m.Call(func(tx *world.Tx) error {
			if findSpawned(tx, id) != nil && !slices.Contains(maps, tx.MapID()) {
				maps = append(maps, tx.MapID())
			}
			return nil
		}))
	}
	if err == nil && len(maps) == 0 {
		err = command.Fail(command.NotFound, "No %s has the guid %d.", kindOf(id), id.GUID)
	}
	return maps, err
}

// inMapOf runs a job in the map of a creature or a game object, which is nil if it is not there just now.
// A place that no player has been near is peopled first.
func (g *GM) inMapOf(ctx context.Context, call command.Call, id content.SpawnID, job func(*world.Tx, *world.Object) error) error {
	maps, err := mapsWith(g.World, id)
	if err == nil && len(maps) > 1 {
		err = command.Fail(command.Conflict, "Summons on the maps %v have the guid %d. Select the one that you mean in the game.", maps, id.GUID)
		if call.Self.GUID != 0 {
			var at content.Location
			at, _, err = g.whereIs(ctx, command.Target{Kind: command.TargetCharacter, Character: call.Self})
			maps[0] = at.Map
		}
	}
	if err != nil {
		return err
	}
	return g.mapFor(call, maps[0]).Call(func(tx *world.Tx) error {
		if s := tx.Content().SpawnOf(id); s != nil {
			tx.Load(s.Position)
		}
		return job(tx, findSpawned(tx, id))
	})
}

// withSpawned is inMapOf for one that must be there.
func (g *GM) withSpawned(ctx context.Context, call command.Call, id content.SpawnID, job func(*world.Tx, *world.Object) error) error {
	return g.inMapOf(ctx, call, id, func(tx *world.Tx, o *world.Object) error {
		if o == nil {
			return command.Fail(command.NotFound, "The %s with the guid %d is not in the world just now.", kindOf(id), id.GUID)
		}
		return job(tx, o)
	})
}

// locate describes a creature or a game object. One that is not in the world just now is as its spawn says.
func (g *GM) locate(ctx context.Context, call command.Call, id content.SpawnID) (found Spawned, err error) {
	err = g.inMapOf(ctx, call, id, func(tx *world.Tx, o *world.Object) error {
		if found = storedAs(tx.Content(), id); o != nil {
			found = spawnedAs(tx, o)
		}
		return nil
	})
	return found, err
}

// act does something to a creature or a game object that is not stored.
func (g *GM) act(ctx context.Context, call command.Call, id content.SpawnID, job func(*world.Tx, *world.Object) (outcome, error)) (result SpawnChanged, err error) {
	err = g.withSpawned(ctx, call, id, func(tx *world.Tx, o *world.Object) error {
		done, err := job(tx, o)
		result = done.of(spawnedAs(tx, o), false)
		return err
	})
	return result, err
}

// standpoint returns where the GM stands: the target, unless that is the subject of the command.
func (g *GM) standpoint(ctx context.Context, call command.Call, subject content.SpawnID) (content.Location, error) {
	from := call.Target
	if from.Kind == 0 || from.Kind&(command.TargetCreature|command.TargetObject) != 0 && spawnID(from) == subject {
		from = command.Target{Kind: command.TargetCharacter, Character: call.Self}
	}
	if from.Kind == command.TargetCharacter && from.Character.GUID == 0 {
		return content.Location{}, command.Fail(command.BadArgument,
			"This needs a position. Give the guid as an argument, and start the line with `on Bob` or `on at:0,-8949.9,-132.5,83.5`.")
	}
	at, _, err := g.whereIs(ctx, from)
	return at, err
}

// chosen returns the creature or game object that a command is about: the one that an argument names, or
// else the target, or else what the target has selected.
func (g *GM) chosen(call command.Call, kind command.TargetKind, guid *uint32) (id content.SpawnID, err error) {
	id.Object = kind == command.TargetObject
	switch t := call.Target; {
	case guid != nil:
		id.GUID = *guid
	case t.Kind == kind:
		id.GUID = t.GUID
	case t.Kind == command.TargetCharacter && g.Characters.Playing(t.Character.GUID) != nil:
		err = g.inGame(t.Character, func(tx *world.Tx, p *world.Player) error {
			if id.Object {
				id.GUID = p.Picked.Low()
			} else if c := tx.Object(p.Selection()).AsCreature(); c != nil {
				id.GUID = c.GUID.Low()
			}
			return nil
		})
	}
	if how := "select it"; err == nil && id.GUID == 0 {
		if id.Object {
			how += " with `gobject select`"
		}
		err = command.Fail(command.BadArgument, "Which %s? Give its guid, %s, or start the line with `on %s`.", kindOf(id), how, kind)
	}
	return id, err
}

// deleteSpawned removes a spawn from the world database, or a summon from its map.
func (g *GM) deleteSpawned(ctx context.Context, call command.Call, kind command.TargetKind, guid *uint32) (SpawnChanged, error) {
	id, err := g.chosen(call, kind, guid)
	if err != nil {
		return SpawnChanged{}, err
	}
	if catalog := g.World.Content(); catalog.SpawnOf(id) != nil {
		was := storedAs(catalog, id)
		return outcome{"is deleted", changed("spawn", fmt.Sprintf("entry %d at %s", was.Entry, coordinates(was.At)), "")}.of(was, true), refused(g.Editor.Delete(ctx, id))
	}
	return g.act(ctx, call, id, func(tx *world.Tx, o *world.Object) (outcome, error) { return despawn(tx, o), nil })
}

func despawn(tx *world.Tx, o *world.Object) outcome {
	id := content.SpawnID{Object: o.AsCreature() == nil, GUID: o.GUID.Low()}
	if id.Object {
		tx.Broadcast(o, &packet.ObjectFades{Object: o.GUID}, world.Everyone)
		spawn.DespawnObject(tx, o.AsGameObject(), 0)
	} else {
		spawn.Despawn(tx, o.AsCreature(), 0)
	}
	if due := spawn.Due(tx, id); !due.IsZero() {
		return did("is gone for %s", due.Sub(tx.Now()))
	}
	return did("is gone")
}

// secondsToRespawn returns how long a spawn has yet to wait, or zero.
func secondsToRespawn(tx *world.Tx, id content.SpawnID) int64 {
	return int64(max(spawn.Due(tx, id).Sub(tx.Now()), 0).Seconds())
}
