package gm

import (
	"context"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/rules/npc"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// npcSpec declares a command on the selected creature.
func npcSpec(path string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
	return command.Spec{Path: path, Level: level, Effect: effect, Takes: command.TargetCreature, NeedsTarget: true,
		Summary: summary, Example: "on creature:79970 " + path + arguments}
}

// placedSpec declares a command that works from where the GM stands.
func placedSpec(path string, level account.Level, effect command.Effect, summary, arguments string) command.Spec {
	return command.Spec{Path: path, Level: level, Effect: effect, Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: summary, Example: "on Bob " + path + arguments}
}

// addLive adds a command whose job does something to the selected creature that is not stored.
func addLive[P any](g *GM, r *command.Registry, path string, level account.Level, summary, arguments string, job func(*world.Tx, *world.Creature, P) (outcome, error)) {
	command.Add(r, npcSpec(path, level, command.ChangesServer, summary, arguments), func(ctx context.Context, call command.Call, p P) (SpawnChanged, error) {
		return g.act(ctx, call, spawnID(call.Target), func(tx *world.Tx, o *world.Object) (outcome, error) { return job(tx, o.AsCreature(), p) })
	})
}

func (g *GM) npcCommands(r *command.Registry) {
	const speaker, master = account.TicketMaster, account.GameMaster
	addLive(g, r, "npc say", speaker, "Has a creature say something.", " Well met!", speak(packet.ChatMonsterSay))
	addLive(g, r, "npc yell", speaker, "Has a creature yell something.", " To arms!", speak(packet.ChatMonsterYell))
	addLive(g, r, "npc textemote", speaker, "Shows a text as a creature's emote, with its name for %s.", " %s yawns.", speak(packet.ChatMonsterEmote))
	command.Add(r, npcSpec("npc whisper", speaker, command.ChangesServer, "Has a creature whisper to a player.", " Bob Over here."), g.npcWhisper)
	addLive(g, r, "npc playemote", speaker, "Has a creature play an animation, or keep one up.", " 3", playEmote)
	addLive(g, r, "npc addweapon", master, "Shows an item in a creature's hand, until it respawns.", " 25 0", addWeapon)
	addLive(g, r, "npc allowmove", master, "Lets a creature chase its victim, or not, until it respawns.", " off", func(_ *world.Tx, c *world.Creature, p onOrOff) (outcome, error) {
		return allow("combat movement", &c.Orders.NoChase, p.State), nil
	})
	addLive(g, r, "npc allowattack", master, "Lets a creature strike in melee, or not, until it respawns.", " off", func(_ *world.Tx, c *world.Creature, p onOrOff) (outcome, error) {
		return allow("melee attacks", &c.Orders.NoMelee, p.State), nil
	})
	addLive(g, r, "npc despawn", master, "Takes a creature away until it is due to respawn, or a summoned one for good.", "", func(tx *world.Tx, c *world.Creature, _ command.None) (outcome, error) {
		return despawn(tx, &c.Object), nil
	})
	addLive(g, r, "npc evade", master, "Has a creature give up its fight and run home.", "", evade)
	addLive(g, r, "npc unfollow", master, "Has a creature stop following, and go back to its rounds.", "", unfollow)
	command.Add(r, npcSpec("npc follow", master, command.ChangesServer, "Has a creature follow you while it is at peace.", " Bob"), g.npcFollow)
	command.Add(r, placedSpec("npc move", master, command.ChangesServer, "Brings a creature to where you stand, until it respawns.", " 79970"), g.npcMove)
	command.Add(r, placedSpec("npc summon", master, command.ChangesServer, "Makes a creature where you stand, which is not stored and does not respawn.", " 299"), g.npcSummon)
}

func speak(kind packet.ChatType) func(*world.Tx, *world.Creature, message) (outcome, error) {
	return func(tx *world.Tx, c *world.Creature, p message) (outcome, error) {
		return did("was heard by %d players", npc.Speak(tx, c, kind, string(p.Text))), nil
	}
}

type npcWhisper struct {
	Character command.Character `help:"who gets it" rank:"self"`
	message
}

func (g *GM) npcWhisper(ctx context.Context, call command.Call, p npcWhisper) (SpawnChanged, error) {
	h, err := g.playing(p.Character)
	if err != nil {
		return SpawnChanged{}, err
	}
	return g.act(ctx, call, spawnID(call.Target), func(_ *world.Tx, o *world.Object) (outcome, error) {
		npc.Whisper(o.AsCreature(), h, string(p.Text))
		return did("whispered to %s", h.Name), nil
	})
}

type emoteID struct {
	Emote uint16 `help:"a row of Emotes.dbc; 0 for none"`
}

func (p emoteID) check(catalog *content.Catalog) error {
	if _, known := catalog.Animations[uint32(p.Emote)]; !known && p.Emote != 0 && catalog.HasClientData {
		return command.Fail(command.NotFound, "Emotes.dbc has no row %d.", p.Emote)
	}
	return nil
}

func playEmote(tx *world.Tx, c *world.Creature, p emoteID) (outcome, error) {
	switch id := uint32(p.Emote); {
	case p.check(tx.Content()) != nil:
		return outcome{}, p.check(tx.Content())
	case id == 0 || tx.Content().Animations[id]:
		return setField(c, "emote state", field.UnitNPCEmoteState, id), nil
	default:
		tx.Broadcast(&c.Object, &packet.Emote{Emote: id, Unit: c.GUID}, world.Others)
		return did("played emote %d", id), nil
	}
}

type weapon struct {
	Item uint32 `help:"an item's entry" link:"item"`
	Slot uint8  `help:"0 main hand, 1 off hand, 2 ranged" range:"0,2"`
}

func addWeapon(tx *world.Tx, c *world.Creature, p weapon) (outcome, error) {
	item := tx.Content().ItemTemplates[p.Item]
	if item == nil {
		return outcome{}, command.Fail(command.NotFound, "There is no item %d. Search with: lookup item PART", p.Item)
	}
	spawn.Arm(c, int(p.Slot), item)
	return did("now shows %s in slot %d", item.Name, p.Slot), nil
}

func allow(what string, forbidden *bool, state command.Switch) outcome {
	before := command.Switch(!*forbidden)
	*forbidden = !bool(state)
	return replaced(what, before, state)
}

func mustLive(c *world.Creature) error {
	if !c.Alive() {
		return command.Fail(command.Conflict, "%s is dead.", c.Template.Name)
	}
	return nil
}

func evade(tx *world.Tx, c *world.Creature, _ command.None) (outcome, error) {
	if err := mustLive(c); err != nil {
		return outcome{}, err
	}
	ai.SendHome(tx, c)
	return did("is going home"), nil
}

func (g *GM) npcFollow(ctx context.Context, call command.Call, p subject) (SpawnChanged, error) {
	return g.act(ctx, call, spawnID(call.Target), func(tx *world.Tx, o *world.Object) (outcome, error) {
		c, leader := o.AsCreature(), tx.Object(packet.PlayerGUID(p.Character.GUID)).AsPlayer()
		if leader == nil || !leader.Sees(o) {
			return outcome{}, command.Fail(command.Conflict, "%s is not within sight of %s.", p.Character.Name, c.Template.Name)
		}
		if err := mustLive(c); err != nil {
			return outcome{}, err
		}
		c.Orders.Follows = leader.GUID
		ai.Restart(tx, c)
		return did("now follows %s", leader.Name), nil
	})
}

func unfollow(tx *world.Tx, c *world.Creature, _ command.None) (outcome, error) {
	if c.Orders.Follows == 0 {
		return outcome{}, command.Fail(command.Conflict, "%s follows nobody.", c.Template.Name)
	}
	c.Orders.Follows = 0
	ai.Restart(tx, c)
	return did("has stopped following"), nil
}

type creatureGUID struct {
	Creature *uint32 `help:"a creature's guid, if not the selected one" link:"creature"`
}

// creatureAndPlace returns the creature that a command is about, and where the GM stands.
func (g *GM) creatureAndPlace(ctx context.Context, call command.Call, guid *uint32) (id content.SpawnID, at content.Location, err error) {
	if id, err = g.chosen(call, command.TargetCreature, guid); err == nil {
		at, err = g.standpoint(ctx, call, id)
	}
	return id, at, err
}

func (g *GM) npcMove(ctx context.Context, call command.Call, p creatureGUID) (SpawnChanged, error) {
	id, to, err := g.creatureAndPlace(ctx, call, p.Creature)
	if err != nil {
		return SpawnChanged{}, err
	}
	return g.act(ctx, call, id, func(tx *world.Tx, o *world.Object) (outcome, error) {
		from := spawnedAs(tx, o).At
		if from.Map != to.Map {
			return outcome{}, command.Fail(command.BadArgument, "It is on map %d, and can't be moved to map %d.", from.Map, to.Map)
		}
		edit.Relocate(tx, o.AsCreature(), to.Position)
		return replaced("position", coordinates(from), coordinates(to)), nil
	})
}

type creatureEntry struct {
	Entry uint32 `help:"a row of creature_template" link:"creature_entry"`
}

// makeAt puts something temporary where the GM stands.
func (g *GM) makeAt(ctx context.Context, call command.Call, summon func(*world.Tx, content.Position) (*world.Object, error)) (result SpawnChanged, err error) {
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return result, err
	}
	err = g.mapFor(call, at.Map).Call(func(tx *world.Tx) error {
		o, err := summon(tx, at.Position)
		if err == nil {
			result = did("is summoned at %s", coordinates(at)).of(spawnedAs(tx, o), false)
		}
		return err
	})
	return result, refused(err)
}

func (g *GM) npcSummon(ctx context.Context, call command.Call, p creatureEntry) (SpawnChanged, error) {
	return g.makeAt(ctx, call, func(tx *world.Tx, at content.Position) (*world.Object, error) {
		template, err := edit.CreatureTemplate(tx.Content(), p.Entry)
		if err != nil {
			return nil, err
		}
		return &spawn.Summon(tx, template, at, spawn.Terms{}).Object, nil
	})
}
