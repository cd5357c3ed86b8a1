package gm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) gobjectInfoCommands(r *command.Registry) {
	command.Add(r, objectSpec("info", account.TicketMaster, command.Reads, "Describes a game object.", ""), g.gobjectInfo)
	command.Add(r, objectSpec("ufinfo", account.Developer, command.Reads, "Lists a game object's update fields that are not zero.", ""), g.gobjectFields)
	command.Add(r, placedSpec("gobject near", account.TicketMaster, command.Reads, "Lists the stored game objects near you.", " 30"), g.gobjectNear)
	command.Add(r, placedSpec("gobject target", account.GameMaster, command.Reads, "Describes the nearest stored game object, or the nearest of a kind.", " Mailbox"), g.gobjectTarget)
	command.Add(r, command.Spec{Path: "gobject select", Level: account.TicketMaster, Effect: command.ChangesServer, Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Selects the nearest game object within 10 yards, for the other gobject commands.", Example: "on Bob gobject select"}, g.gobjectSelect)
}

// ObjectInfo is the result of the commands that describe a game object.
type ObjectInfo struct {
	Spawned
	Type      content.ObjectType `json:"type"`
	Display   uint32             `json:"display"`
	Present   bool               `json:"present"`
	State     uint32             `json:"state"`
	LootState edit.Phase         `json:"loot_state"`
	Flags     uint32             `json:"flags"`
	RespawnIn int64              `json:"respawn_in_seconds"`
}

// Text implements command.Result.
func (o ObjectInfo) Text() string {
	var text lines
	text.add("%s at %s, facing %.2f", o.Spawned, coordinates(o.At), o.At.O)
	text.add("Type: %d Display: %d", o.Type, o.Display)
	switch {
	case o.Present:
		text.add("State: %d Loot state: %d Flags: %d", o.State, o.LootState, o.Flags)
	case o.RespawnIn > 0:
		text.add("It respawns in %d seconds.", o.RespawnIn)
	default:
		text.add("It is not in the world just now.")
	}
	return text.String()
}

func describeObject(tx *world.Tx, o *world.GameObject) ObjectInfo {
	return ObjectInfo{
		Spawned: spawnedAs(tx, &o.Object), Type: o.Template.Type, Display: o.Uint(field.GameObjectDisplayID), Present: true,
		State: o.Uint(field.GameObjectState), LootState: edit.PhaseOf(tx, o), Flags: o.Uint(field.GameObjectFlags),
	}
}

func (g *GM) gobjectInfo(ctx context.Context, call command.Call, p objectGUID) (info ObjectInfo, err error) {
	id, err := g.chosen(call, command.TargetObject, p.Object)
	if err != nil {
		return info, err
	}
	err = g.inMapOf(ctx, call, id, func(tx *world.Tx, o *world.Object) error {
		if o != nil {
			info = describeObject(tx, o.AsGameObject())
			return nil
		}
		info = ObjectInfo{Spawned: storedAs(tx.Content(), id), RespawnIn: secondsToRespawn(tx, id)}
		if t := tx.Content().ObjectTemplates[info.Entry]; t != nil {
			info.Type, info.Display = t.Type, t.Display
		}
		return nil
	})
	return info, err
}

type gobjectTarget struct {
	Kind command.Rest `help:"an entry, or a part of a name" link:"gameobject_entry" arg:"optional"`
}

func (g *GM) gobjectTarget(ctx context.Context, call command.Call, p gobjectTarget) (ObjectInfo, error) {
	from, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return ObjectInfo{}, err
	}
	found, err := nearestSpawn(g.World.Content(), true, from, string(p.Kind), false)
	if err != nil {
		return ObjectInfo{}, err
	}
	return g.gobjectInfo(ctx, call, objectGUID{&found.GUID})
}

func (g *GM) gobjectSelect(_ context.Context, call command.Call, _ command.None) (info ObjectInfo, err error) {
	const reach = 10
	err = g.inGame(call.Target.Character, func(tx *world.Tx, p *world.Player) error {
		var nearest *world.GameObject
		least := float32(reach)
		for o := range tx.ObjectsNear(p.Position(), reach) {
			if yards := p.Position().Distance(o.Position()); o.AsGameObject() != nil && yards <= least {
				nearest, least = o.AsGameObject(), yards
			}
		}
		if nearest == nil {
			return command.Fail(command.NotFound, "No game object is within %d yards of %s.", reach, p.Name)
		}
		p.Picked, info = nearest.GUID, describeObject(tx, nearest)
		return nil
	})
	return info, err
}

// NearObjects is the result of `gobject near`.
type NearObjects struct {
	Objects []Spawned `json:"objects"` // nearest first
	Total   int       `json:"total"`
}

// Text implements command.Result.
func (n NearObjects) Text() string {
	var text lines
	for _, o := range n.Objects {
		text.add("%s at %s", o, coordinates(o.At))
	}
	text.add("Game objects shown: %d of %d", len(n.Objects), n.Total)
	return text.String()
}

func (g *GM) gobjectNear(ctx context.Context, call command.Call, p nearby) (NearObjects, error) {
	from, _, err := g.whereIs(ctx, call.Target)
	catalog, found := g.World.Content(), []Spawned{}
	for _, s := range catalog.ObjectSpawns {
		if s.Map == from.Map && from.Distance(s.Position) <= p.Yards {
			found = append(found, storedAs(catalog, s.ID()))
		}
	}
	slices.SortFunc(found, func(a, b Spawned) int {
		return cmp.Or(cmp.Compare(from.Distance(a.At.Position), from.Distance(b.At.Position)), cmp.Compare(a.GUID, b.GUID))
	})
	return NearObjects{found[:min(len(found), p.Limit)], len(found)}, err
}

// objectFields names each update field of a game object. Those that hold real numbers end in a point.
var objectFields = [field.GameObjectEnd]string{
	"guid_low", "guid_high", "type", "entry", "scale.", "padding", "created_by_low", "created_by_high", "display", "flags",
	"rotation0.", "rotation1.", "rotation2.", "rotation3.", "state", "x.", "y.", "z.", "facing.",
	"dynamic_flags", "faction", "type_id", "level", "art_kit", "anim_progress", "padding",
}

// UpdateField is one of the values that clients are told of an entity.
type UpdateField struct {
	Index field.Index `json:"index"`
	Name  string      `json:"name"`
	Value string      `json:"value"`
}

// UpdateFields is the result of `gobject ufinfo`.
type UpdateFields struct {
	Spawned
	Fields []UpdateField `json:"fields"`
}

// Text implements command.Result.
func (u UpdateFields) Text() string {
	var text lines
	text.add("%s has these fields:", u.Spawned)
	for _, f := range u.Fields {
		text.add("%d %s: %s", f.Index, f.Name, f.Value)
	}
	return text.String()
}

func (g *GM) gobjectFields(ctx context.Context, call command.Call, p objectGUID) (result UpdateFields, err error) {
	id, err := g.chosen(call, command.TargetObject, p.Object)
	if err != nil {
		return result, err
	}
	err = g.withSpawned(ctx, call, id, func(tx *world.Tx, o *world.Object) error {
		result.Spawned = spawnedAs(tx, o)
		for i := range field.GameObjectEnd {
			name, isReal := strings.CutSuffix(objectFields[i], ".")
			if raw := o.Uint(i); raw != 0 && isReal {
				result.Fields = append(result.Fields, UpdateField{i, name, fmt.Sprint(o.Float(i))})
			} else if raw != 0 {
				result.Fields = append(result.Fields, UpdateField{i, name, fmt.Sprint(raw)})
			}
		}
		return nil
	})
	return result, err
}
