package gm

import (
	"context"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

type objectGUID struct {
	Object *uint32 `help:"a game object's guid, if not the selected one" link:"gameobject"`
}

func (p objectGUID) guid() *uint32 { return p.Object }

// objectSpec declares a command on a game object that is named, targeted or selected.
func objectSpec(word string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
	return command.Spec{Path: "gobject " + word, Level: level, Effect: effect, Takes: command.TargetObject | command.TargetCharacter, OnSelf: true,
		Summary: summary, Example: "gobject " + word + " 26743" + arguments}
}

// addHandling adds a command whose job does something to a game object that is not stored.
func addHandling[P interface{ guid() *uint32 }](g *GM, r *command.Registry, word, summary, arguments string, job func(*world.Tx, *world.GameObject, P) outcome) {
	command.Add(r, objectSpec(word, account.GameMaster, command.ChangesServer, summary, arguments), func(ctx context.Context, call command.Call, p P) (SpawnChanged, error) {
		id, err := g.chosen(call, command.TargetObject, p.guid())
		if err != nil {
			return SpawnChanged{}, err
		}
		return g.act(ctx, call, id, func(tx *world.Tx, o *world.Object) (outcome, error) { return job(tx, o.AsGameObject(), p), nil })
	})
}

func (g *GM) gobjectCommands(r *command.Registry) {
	const master, stored = account.GameMaster, command.ChangesWorld
	command.Add(r, placedSpec("gobject add", account.Developer, stored, "Stores a new game object where you stand.", " 142075"), g.gobjectAdd)
	command.Add(r, placedSpec("gobject tmpadd", master, command.ChangesServer, "Makes a game object where you stand, for a while.", " 142075 60"), g.gobjectTmpAdd)
	command.Add(r, objectSpec("delete", account.Developer, stored, "Deletes a game object for good, with its part in pools and events.", ""),
		func(ctx context.Context, call command.Call, p objectGUID) (SpawnChanged, error) {
			return g.deleteSpawned(ctx, call, command.TargetObject, p.Object)
		})
	command.Add(r, command.Spec{Path: "gobject move", Level: master, Effect: stored, Takes: command.TargetAny, OnSelf: true,
		Summary: "Stores a game object at a point, or where you stand.", Example: "on Bob gobject move 26743"}, g.gobjectMove)
	command.Add(r, command.Spec{Path: "gobject turn", Level: master, Effect: stored, Takes: command.TargetAny, OnSelf: true,
		Summary: "Stores a game object facing a given way, or the way that you do.", Example: "gobject turn 26743 3.14"}, g.gobjectTurn)
	command.Add(r, objectSpec("respawn", master, command.ChangesServer, "Brings back a game object that is waiting to respawn.", ""), g.gobjectRespawn)
	use := objectSpec("use", master, command.ChangesServer, "Has you use a game object on your map, from anywhere and whatever its lock.", "")
	use.Example, use.NeedsTarget, use.Takes = "on Bob "+use.Example, true, command.TargetCharacter
	command.Add(r, use, g.gobjectUse)
	g.gobjectStateCommands(r)
}

func (g *GM) gobjectStateCommands(r *command.Registry) {
	type thing = *world.GameObject
	addHandling(g, r, "despawn", "Takes a game object away until it is due to respawn.", "", func(tx *world.Tx, o thing, _ objectGUID) outcome {
		return despawn(tx, &o.Object)
	})
	addHandling(g, r, "toggle", "Works a door or a button, or puts it back.", "", func(tx *world.Tx, o thing, _ objectGUID) outcome {
		return newState(o, func() {
			if !object.Switch(tx, o, o.Template.Mechanism().Reset) {
				object.Reset(o)
			}
		})
	})
	addHandling(g, r, "reset", "Puts a door or a button back as it rests.", "", func(_ *world.Tx, o thing, _ objectGUID) outcome {
		return newState(o, func() { object.Reset(o) })
	})
	addHandling(g, r, "setgostate", "Sets how a game object looks, until it respawns.", " 0", func(_ *world.Tx, o thing, p goState) outcome {
		return newState(o, func() { o.SetUint(field.GameObjectState, p.State) })
	})
	addHandling(g, r, "setlootstate", "Sets how far a game object has been used.", " 1", func(tx *world.Tx, o thing, p lootState) outcome {
		before := edit.PhaseOf(tx, o)
		edit.SetPhase(tx, o, p.State)
		return replaced("loot state", before, p.State)
	})
	play := func(tx *world.Tx, o thing, animation packet.Packet) outcome {
		tx.Broadcast(&o.Object, animation, world.Everyone)
		return did("played the animation to %d players", len(o.Viewers()))
	}
	addHandling(g, r, "customanim", "Plays one of a game object's own animations.", " 0", func(tx *world.Tx, o thing, p customAnimation) outcome {
		return play(tx, o, &packet.ObjectAnimation{Object: o.GUID, Animation: p.Animation})
	})
	addHandling(g, r, "spawnanim", "Plays the animation with which a game object appears.", "", func(tx *world.Tx, o thing, _ objectGUID) outcome {
		return play(tx, o, &packet.ObjectAppears{Object: o.GUID})
	})
	addHandling(g, r, "despawnanim", "Plays the animation with which a game object goes.", "", func(tx *world.Tx, o thing, _ objectGUID) outcome {
		return play(tx, o, &packet.ObjectFades{Object: o.GUID})
	})
}

func newState(o *world.GameObject, change func()) outcome {
	before := o.Uint(field.GameObjectState)
	change()
	return replaced("state", before, o.Uint(field.GameObjectState))
}

type goState struct {
	objectGUID
	State uint32 `help:"0 active or open, 1 ready or closed, 2 destroyed" range:"0,2"`
}

type lootState struct {
	objectGUID
	State edit.Phase `help:"0 not ready, 1 ready, 2 in use, 3 used up" range:"0,3"`
}

type customAnimation struct {
	objectGUID
	Animation uint32 `help:"which of its four" default:"0" range:"0,3"`
}

type objectEntry struct {
	Entry uint32 `help:"a row of gameobject_template" link:"gameobject_entry"`
}

type gobjectAdd struct {
	objectEntry
	Respawn int32 `help:"seconds until it is back once it is used up" default:"25" range:"0,2147483647"`
}

func (g *GM) gobjectAdd(ctx context.Context, call command.Call, p gobjectAdd) (SpawnChanged, error) {
	return g.addSpawn(ctx, call, func(at content.Location) (content.SpawnID, error) {
		return g.Editor.AddObject(ctx, p.Entry, at, p.Respawn)
	})
}

type gobjectTmpAdd struct {
	objectEntry
	Seconds uint32 `help:"how long it stays; 0 for until the server stops" default:"300"`
}

func (g *GM) gobjectTmpAdd(ctx context.Context, call command.Call, p gobjectTmpAdd) (SpawnChanged, error) {
	return g.makeAt(ctx, call, func(tx *world.Tx, at content.Position) (*world.Object, error) {
		template, err := edit.ObjectTemplate(tx.Content(), p.Entry)
		if err != nil {
			return nil, err
		}
		return &spawn.SummonObject(tx, template, at, time.Duration(p.Seconds)*time.Second, nil).Object, nil
	})
}

type storedObject struct {
	Object uint32 `help:"a game object's guid" link:"gameobject"`
}

type gobjectMove struct {
	storedObject
	X *float32 `help:"northwards; leave all three out for where you stand"`
	Y *float32 `help:"westwards"`
	Z *float32 `help:"height"`
}

func (g *GM) gobjectMove(ctx context.Context, call command.Call, p gobjectMove) (SpawnChanged, error) {
	given := p.X != nil && p.Y != nil && p.Z != nil
	if !given && (p.X != nil || p.Y != nil || p.Z != nil) {
		return SpawnChanged{}, command.Fail(command.BadArgument, "Give all of X Y Z, or none.")
	}
	return g.placeObject(ctx, call, p.Object, !given, func(at *content.Location, gm content.Location) outcome {
		before := coordinates(*at)
		if given {
			at.X, at.Y, at.Z = *p.X, *p.Y, *p.Z
		} else {
			at.Map, at.X, at.Y, at.Z = gm.Map, gm.X, gm.Y, gm.Z
		}
		return replaced("position", before, coordinates(*at))
	})
}

type gobjectTurn struct {
	storedObject
	O *float32 `help:"the facing, in radians from north to west; left out, yours"`
}

func (g *GM) gobjectTurn(ctx context.Context, call command.Call, p gobjectTurn) (SpawnChanged, error) {
	return g.placeObject(ctx, call, p.Object, p.O == nil, func(at *content.Location, gm content.Location) outcome {
		return assign("facing", &at.O, oneTurn(valueOr(p.O, gm.O)))
	})
}

func (g *GM) placeObject(ctx context.Context, call command.Call, guid uint32, byGM bool, place func(at *content.Location, gm content.Location) outcome) (_ SpawnChanged, err error) {
	var (
		id   = content.SpawnID{Object: true, GUID: guid}
		gm   content.Location
		done outcome
	)
	if byGM {
		gm, err = g.standpoint(ctx, call, id)
	}
	if err == nil {
		err = g.Editor.MoveObject(ctx, guid, func(at *content.Location) { done = place(at, gm) })
	}
	return done.of(storedAs(g.World.Content(), id), true), refused(err)
}

func (g *GM) gobjectRespawn(ctx context.Context, call command.Call, p objectGUID) (result SpawnChanged, err error) {
	id, err := g.chosen(call, command.TargetObject, p.Object)
	if err != nil {
		return result, err
	}
	err = g.inMapOf(ctx, call, id, func(tx *world.Tx, _ *world.Object) error {
		if !spawn.Respawn(tx, id) {
			return command.Fail(command.Conflict, "Game object %d is not waiting to respawn.", id.GUID)
		}
		result = did("is no longer waiting to respawn").of(storedAs(tx.Content(), id), false)
		return nil
	})
	return result, err
}

func (g *GM) gobjectUse(_ context.Context, call command.Call, p objectGUID) (result SpawnChanged, err error) {
	id, err := g.chosen(call, command.TargetObject, p.Object)
	if err != nil {
		return result, err
	}
	err = g.inGame(call.Target.Character, func(tx *world.Tx, user *world.Player) error {
		o := spawn.FindObject(tx, id.GUID)
		if o == nil {
			return command.Fail(command.NotFound, "Game object %d is not on the map of %s just now.", id.GUID, user.Name)
		}
		result = did("was used by %s", user.Name).of(spawnedAs(tx, &o.Object), false)
		if o.Template.Type == content.ObjectChest {
			object.Open(tx, user, o)
		} else {
			object.Use(tx, &user.Unit, o)
		}
		return nil
	})
	return result, err
}
