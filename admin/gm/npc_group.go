package gm

import (
	"context"
	"fmt"
	"math"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/pack"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) npcGroupCommands(r *command.Registry) {
	spec := func(word, args, summary string) command.Spec {
		return command.Spec{Path: "npc group " + word, Level: account.Developer, Effect: command.ChangesWorld, Takes: command.TargetCreature, NeedsTarget: true,
			Summary: summary, Example: "on creature:79970 npc group " + word + args}
	}
	command.Add(r, spec("add", " 79971", "Puts a creature into a leader's group. Its station is as far and as angled from the leader as it is from you or, outside the game, from the leader."),
		func(ctx context.Context, call command.Call, p joinGroup) (Grouped, error) {
			if call.Self.GUID == 0 {
				return g.joinGroup(ctx, call, p, creatureTarget(p.Leader))
			}
			return g.joinGroup(ctx, call, p, command.Target{Kind: command.TargetCharacter, Character: call.Self})
		})
	command.Add(r, spec("addrel", " 79971 15", "Puts a creature into a leader's group, at the station where it stands."),
		func(ctx context.Context, call command.Call, p joinGroup) (Grouped, error) {
			return g.joinGroup(ctx, call, p, creatureTarget(p.Leader))
		})
	command.Add(r, spec("del", "", "Takes a creature out of its group or, if it is the leader, disbands the group."), g.leaveGroup)
	command.Add(r, spec("link", " 79971 3", "Links a creature to a master."), g.linkCreature)
}

func creatureTarget(guid uint32) command.Target {
	return command.Target{Kind: command.TargetCreature, GUID: guid}
}

type joinGroup struct {
	Leader uint32 `help:"the leader's guid" link:"creature"`
	Flags  uint32 `help:"the sum of 1 walk in formation, 2 fight, 4 evade and 8 respawn together, 16 respawn when the leader evades, 32 when any does" default:"15" range:"0,255"`
}

// Grouped is the result of `npc group add` and `npc group addrel`.
type Grouped struct {
	Creature uint32  `json:"creature"`
	Leader   uint32  `json:"leader"`
	Yards    float32 `json:"yards"`
	Angle    float32 `json:"angle"`
	Flags    uint32  `json:"flags"`
}

// Text implements command.Result.
func (m Grouped) Text() string {
	return fmt.Sprintf("Creature %d is in the group of %d, %.1f yards off at an angle of %.2f, with flags %d.", m.Creature, m.Leader, m.Yards, m.Angle, m.Flags)
}

// checkPair refuses to tie a creature to another unless both have spawns on one map.
func checkPair(catalog *content.Catalog, guid, other uint32) error {
	for _, each := range []uint32{guid, other} {
		if catalog.CreatureSpawns[each] == nil {
			return command.Fail(command.NotFound, "No creature has the guid %d.", each)
		}
	}
	if guid == other || catalog.CreatureSpawns[guid].Map != catalog.CreatureSpawns[other].Map {
		return command.Fail(command.BadArgument, "Name another creature on the same map as %d.", guid)
	}
	return nil
}

// changePack is Editor.Change for a change to a creature's ties, which its map then follows.
func (g *GM) changePack(ctx context.Context, guid uint32, change func(*content.Catalog, *store.Tx) (*content.Catalog, error)) error {
	var (
		mapID    uint32
		affected = []uint32{guid}
	)
	err := g.Editor.Change(ctx, func(catalog *content.Catalog, tx *store.Tx) (*content.Catalog, error) {
		s := catalog.CreatureSpawns[guid]
		if s == nil {
			return nil, command.Fail(command.NotFound, "No creature has the guid %d.", guid)
		}
		if mapID = s.Map; catalog.GroupOf[guid] != nil {
			affected = catalog.GroupOf[guid].Everyone()
		}
		return change(catalog, tx)
	})
	if err != nil {
		return err
	}
	return g.World.Copies(mapID)[0].Call(func(tx *world.Tx) error {
		pack.Rearrange(tx, affected)
		return nil
	})
}

// joinGroup measures the new member's station from anchor.
func (g *GM) joinGroup(ctx context.Context, call command.Call, p joinGroup, anchor command.Target) (Grouped, error) {
	guid := call.Target.GUID
	if err := checkPair(g.World.Content(), guid, p.Leader); err != nil {
		return Grouped{}, err
	}
	from, _, err := g.whereIs(ctx, anchor)
	if err != nil {
		return Grouped{}, err
	}
	at, _, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return Grouped{}, err
	}
	if at.Map != from.Map {
		return Grouped{}, command.Fail(command.BadArgument, "You are not on the creature's map; use npc group addrel.")
	}
	facing := from.O
	if at.Z = from.Z; anchor.Kind == command.TargetCharacter {
		facing = at.O
	}
	m := content.GroupMember{Leader: p.Leader, GUID: guid, Flags: p.Flags, Yards: from.Distance(at.Position),
		Angle: float32(math.Remainder(float64(from.Bearing(at.Position)-facing)-math.Pi, 2*math.Pi) + math.Pi)}
	return Grouped{guid, m.Leader, m.Yards, m.Angle, m.Flags}, g.changePack(ctx, guid, func(catalog *content.Catalog, tx *store.Tx) (*content.Catalog, error) {
		if old := catalog.GroupOf[guid]; old != nil {
			return nil, command.Fail(command.Conflict, "Creature %d is already in the group of %d.", guid, old.Leader)
		}
		if old := catalog.GroupOf[m.Leader]; old != nil && old.Leader != m.Leader {
			return nil, command.Fail(command.Conflict, "Creature %d can't lead, since it is in the group of %d.", m.Leader, old.Leader)
		}
		return catalog.WithGroupMember(m), tx.Upsert(ctx, "creature_groups", []string{"member_guid"},
			[]string{"leader_guid", "dist", "angle", "flags"}, m.GUID, m.Leader, m.Yards, m.Angle, m.Flags)
	})
}

func (g *GM) leaveGroup(ctx context.Context, call command.Call, _ command.None) (reply command.Message, err error) {
	guid := call.Target.GUID
	err = g.changePack(ctx, guid, func(catalog *content.Catalog, tx *store.Tx) (*content.Catalog, error) {
		group := catalog.GroupOf[guid]
		if group == nil {
			return nil, command.Fail(command.NotFound, "Creature %d is in no group.", guid)
		}
		if guid != group.Leader && len(group.Members) > 1 {
			reply = command.Say("Creature %d has left the group of %d.", guid, group.Leader)
			_, err := tx.Exec(ctx, "DELETE FROM creature_groups WHERE member_guid = ?", guid)
			return catalog.WithoutGroupMember(guid), err
		}
		reply = command.Say("The group of %d is disbanded.", group.Leader)
		_, err := tx.Exec(ctx, "DELETE FROM creature_groups WHERE leader_guid = ?", group.Leader)
		if err == nil && len(group.Quotas) > 0 {
			_, err = tx.Exec(ctx, "DELETE FROM creature_groups_entry_limit WHERE leader_guid = ?", group.Leader)
		}
		return catalog.WithoutGroupMember(group.Leader), err
	})
	return reply, err
}

type linkCreature struct {
	Master uint32 `help:"the master's guid" link:"creature"`
	Flags  uint32 `help:"the flags of creature_linking; 3 has each join the other's fights" default:"3" range:"1,16383"`
}

// CreatureLinked is the result of `npc group link`.
type CreatureLinked struct {
	Creature uint32 `json:"creature"`
	Master   uint32 `json:"master"`
	Flags    uint32 `json:"flags"`
}

// Text implements command.Result.
func (l CreatureLinked) Text() string {
	return fmt.Sprintf("Creature %d is linked to %d, with flags %d.", l.Creature, l.Master, l.Flags)
}

func (g *GM) linkCreature(ctx context.Context, call command.Call, p linkCreature) (CreatureLinked, error) {
	link := content.Link{Minion: call.Target.GUID, Master: p.Master, Flags: p.Flags}
	return CreatureLinked{link.Minion, link.Master, link.Flags}, g.changePack(ctx, link.Minion, func(catalog *content.Catalog, tx *store.Tx) (*content.Catalog, error) {
		if err := checkPair(catalog, link.Minion, link.Master); err != nil {
			return nil, err
		}
		return catalog.WithLink(link), tx.Upsert(ctx, "creature_linking", []string{"guid"}, []string{"master_guid", "flag"}, link.Minion, link.Master, link.Flags)
	})
}
