package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/edit"
)

// addStored adds a command that changes the selected creature's row.
func addStored[P any](g *GM, r *command.Registry, path, summary, arguments string, change func(P, *content.CreatureSpawn) (outcome, error)) {
	command.Add(r, npcSpec(path, account.Developer, command.ChangesWorld, summary, arguments), func(ctx context.Context, call command.Call, p P) (SpawnChanged, error) {
		return g.changeSpawn(ctx, g.Editor.ChangeCreature, call.Target.GUID, func(s *content.CreatureSpawn) (outcome, error) { return change(p, s) })
	})
}

func (g *GM) npcSpawnCommands(r *command.Registry) {
	const level, effect = account.Developer, command.ChangesWorld
	type spawn = *content.CreatureSpawn
	command.Add(r, placedSpec("npc spawn add", level, effect, "Stores a new creature where you stand.", " 299"), g.npcSpawnAdd)
	command.Add(r, placedSpec("npc spawn move", level, effect, "Moves a creature's spawn point to where you stand.", " 79970"), g.npcSpawnMove)
	command.Add(r, command.Spec{Path: "npc spawn delete", Level: level, Effect: effect, Takes: command.TargetCreature,
		Summary: "Deletes a creature for good, with its waypoints and its part in pools, groups and events.", Example: "npc spawn delete 79970"},
		func(ctx context.Context, call command.Call, p creatureGUID) (SpawnChanged, error) {
			return g.deleteSpawned(ctx, call, command.TargetCreature, p.Creature)
		})
	addStored(g, r, "npc spawn addentry", "Gives a spawn another kind of creature to pick from, of five at most.", " 299", func(p creatureEntry, s spawn) (outcome, error) {
		before, err := s.Entries(), edit.AddEntry(s, p.Entry)
		return replaced("entries", before, s.Entries()), err
	})
	addStored(g, r, "npc spawn set entry", "Stores what kind of creature a spawn is.", " 299", func(p creatureEntry, s spawn) (outcome, error) {
		return assign("entry", &s.Entry, p.Entry), nil
	})
	addStored(g, r, "npc spawn set displayid", "Stores a creature's own model.", " 447", func(p displayID, s spawn) (outcome, error) {
		return assign("display", &s.Addon.Display, uint32(p.Display)), p.check(g.World.Content())
	})
	addStored(g, r, "npc spawn set emotestate", "Stores the animation that a creature keeps up.", " 10", func(p emoteID, s spawn) (outcome, error) {
		return assign("emote state", &s.Addon.Emote, uint32(p.Emote)), p.check(g.World.Content())
	})
	addStored(g, r, "npc spawn set standstate", "Stores a creature's posture.", " 1", func(p standState, s spawn) (outcome, error) {
		return assign("stand state", &s.Addon.StandState, p.State), nil
	})
	addStored(g, r, "npc spawn set sheathstate", "Stores which weapon a creature has drawn.", " 0", func(p sheathState, s spawn) (outcome, error) {
		return assign("sheath state", &s.Addon.Sheath, p.State), nil
	})
	addStored(g, r, "npc spawn set wanderdistance", "Stores how far a creature wanders, if its movement is random.", " 8", func(p wanderDistance, s spawn) (outcome, error) {
		return p.apply(s), nil
	})
	addStored(g, r, "npc spawn set respawntime", "Stores how long a creature stays dead.", " 60 120", func(p respawnRange, s spawn) (outcome, error) {
		return p.apply(s), nil
	})
	addStored(g, r, "npc spawn set deathstate", "Stores whether a creature lies there as a corpse.", " on", setDeathState)
	addStored(g, r, "npc spawn set auras", "Stores the spells that a creature has on it from the start.", " 2457", g.setAuras)
	command.Add(r, npcSpec("npc spawn set movetype", level, effect, "Stores how a creature moves. Idle and random erase its own waypoints.", " random NODEL"), g.npcSpawnMoveType)
	command.Add(r, npcSpec("npc additem", level, effect, "Has every vendor of a creature's kind sell an item.", " 2589 5 600"), g.npcAddItem)
	command.Add(r, npcSpec("npc delitem", level, effect, "Takes an item off the list of a creature's kind.", " 2589"), g.npcDelItem)
}

func (g *GM) changeSpawn(ctx context.Context, store func(context.Context, uint32, edit.CreatureChange) error, guid uint32, change func(*content.CreatureSpawn) (outcome, error)) (SpawnChanged, error) {
	var done outcome
	err := store(ctx, guid, func(s *content.CreatureSpawn) (err error) {
		done, err = change(s)
		return err
	})
	return done.of(storedAs(g.World.Content(), content.SpawnID{GUID: guid}), true), refused(err)
}

// addSpawn stores a new spawn where the GM stands.
func (g *GM) addSpawn(ctx context.Context, call command.Call, add func(content.Location) (content.SpawnID, error)) (SpawnChanged, error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return SpawnChanged{}, err
	}
	id, err := add(at)
	return did("is added at %s", coordinates(at)).of(storedAs(g.World.Content(), id), true), refused(err)
}

func (g *GM) npcSpawnAdd(ctx context.Context, call command.Call, p creatureEntry) (SpawnChanged, error) {
	return g.addSpawn(ctx, call, func(at content.Location) (content.SpawnID, error) { return g.Editor.AddCreature(ctx, p.Entry, at) })
}

func (g *GM) npcSpawnMove(ctx context.Context, call command.Call, p creatureGUID) (SpawnChanged, error) {
	id, to, err := g.creatureAndPlace(ctx, call, p.Creature)
	if err != nil {
		return SpawnChanged{}, err
	}
	return g.changeSpawn(ctx, g.Editor.ChangeCreature, id.GUID, func(s *content.CreatureSpawn) (outcome, error) {
		from := s.Location
		s.Location = to
		return replaced("position", coordinates(from), coordinates(to)), nil
	})
}

type standState struct {
	State uint8 `help:"0 standing, 1 sitting, 2 in a chair, 3 asleep, 4 to 6 in a low to high chair, 7 dead, 8 kneeling" range:"0,8"`
}

type sheathState struct {
	State uint8 `help:"0 none, 1 melee, 2 ranged" range:"0,2"`
}

func setDeathState(p onOrOff, s *content.CreatureSpawn) (outcome, error) {
	before := command.Switch(s.Flags&content.SpawnDead != 0)
	if s.Flags &^= content.SpawnDead; p.State {
		s.Flags |= content.SpawnDead
	}
	return replaced("death state", before, p.State), nil
}

type auraList struct {
	Spells []uint32 `help:"their ids; none for those of its template" link:"spell" arg:"optional"`
}

func (g *GM) setAuras(p auraList, s *content.CreatureSpawn) (outcome, error) {
	for _, id := range p.Spells {
		if g.World.Content().Spells[id] == nil {
			return outcome{}, command.Fail(command.NotFound, "There is no spell %d. Search with: lookup spell PART", id)
		}
	}
	return assign("auras", &s.Addon.Auras, p.Spells), nil
}

type storedMoveType struct {
	moveType
	Keep string `help:"NODEL, to keep its waypoints" enum:"NODEL" arg:"optional"`
}

func (g *GM) npcSpawnMoveType(ctx context.Context, call command.Call, p storedMoveType) (SpawnChanged, error) {
	store, erased := g.Editor.ChangeCreature, len(g.World.Content().Patrol(content.Route{Owner: call.Target.GUID}))
	erases := p.Keep == "" && content.Roaming(p.Type) < content.Patrols && erased > 0
	if erases {
		store = g.Editor.ChangeCreatureOffPath
	}
	return g.changeSpawn(ctx, store, call.Target.GUID, func(s *content.CreatureSpawn) (outcome, error) {
		done := p.apply(s)
		if erases {
			done.text += fmt.Sprintf(", and its %d waypoints are erased", erased)
			done.changes = append(done.changes, changed("waypoints", erased, 0)...)
		}
		return done, nil
	})
}

type wareItem struct {
	Item uint32 `help:"an item's entry" link:"item"`
}

type ware struct {
	wareItem
	Most    uint8  `help:"how many it keeps; 0 for no limit" default:"0"`
	Restock uint32 `help:"seconds until another comes in, for a limited item" default:"0"`
	Flags   uint32 `help:"stored in npc_vendor.itemflags" default:"0"`
}

func (g *GM) npcAddItem(ctx context.Context, call command.Call, p ware) (SpawnChanged, error) {
	vendor, err := g.locate(ctx, call, spawnID(call.Target))
	if err != nil {
		return SpawnChanged{}, err
	}
	w, err := g.Editor.AddWare(ctx, content.Ware{List: vendor.Entry, Entry: p.Item, Most: uint32(p.Most), Restock: p.Restock}, p.Flags)
	if err != nil {
		return SpawnChanged{}, refused(err)
	}
	return did("now sells %s", w.Item.Name).of(vendor, true), nil
}

func (g *GM) npcDelItem(ctx context.Context, call command.Call, p wareItem) (SpawnChanged, error) {
	vendor, err := g.locate(ctx, call, spawnID(call.Target))
	if err != nil {
		return SpawnChanged{}, err
	}
	w, err := g.Editor.DeleteWare(ctx, vendor.Entry, p.Item)
	if err != nil {
		return SpawnChanged{}, refused(err)
	}
	return did("no longer sells %s", w.Item.Name).of(vendor, true), nil
}
