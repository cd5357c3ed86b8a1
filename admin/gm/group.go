package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/conjury"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) groupCommands(r *command.Registry) {
	forOthers := func(path, summary, arguments string) command.Spec {
		return command.Spec{Path: path, Level: account.GameMaster, Effect: command.ChangesCharacters,
			Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true, Summary: summary, Example: "on Bob " + path + arguments}
	}
	command.Add(r, forOthers("group additem", "Gives items to the others of your party who are online.", " 2589 5"), g.groupAddItem)
	command.Add(r, forOthers("group revive", "Revives the others of your party who are online, with half their health.", ""), g.groupRevive)
	command.Add(r, forOthers("group replenish", "Fills the health and mana of the others of your party who are online and alive.", ""), g.groupReplenish)
	command.Add(r, forOthers("group summon", "Offers the others of your party who are online a summons to where you are.", ""), g.groupSummon)
	command.Add(r, command.Spec{Path: "groupinfo", Level: account.TicketMaster, Effect: command.Reads,
		Summary: "Shows a character's party or raid.", Example: "groupinfo Bob"}, g.groupInfo)
	command.Add(r, command.Spec{Path: "groupgo", Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Teleports those of a character's party who are online to you.", Example: "on Alice groupgo Bob"}, g.groupGo)
	command.Add(r, command.Spec{Path: "tele group", Level: account.TicketMaster, Effect: command.ChangesCharacters, Takes: command.TargetCharacter, NeedsTarget: true,
		Summary: "Teleports a character, and those of its party who are online, to a named place.", Example: "on Bob tele group Northshire"}, g.teleGroup)
}

func (g *GM) partyOf(who command.Character) (*world.Party, error) {
	if party := g.Parties.Of(who.GUID); party != nil {
		return party, nil
	}
	return nil, command.Fail(command.NotFound, "%s is not in a party.", who.Name)
}

// GroupInfo is the result of `groupinfo`.
type GroupInfo struct {
	ID         uint32        `json:"id"`
	Raid       bool          `json:"raid"`
	Leader     string        `json:"leader"`
	LootMethod string        `json:"loot_method"`
	Threshold  uint8         `json:"loot_threshold"`
	Members    []GroupMember `json:"members"`
}

// GroupMember is a line of a GroupInfo.
type GroupMember struct {
	GUID      uint32 `json:"guid"`
	Name      string `json:"name"`
	Subgroup  uint8  `json:"subgroup"` // from 1
	Assistant bool   `json:"assistant"`
	Online    bool   `json:"online"`
}

// Text implements command.Result.
func (i GroupInfo) Text() string {
	var names []string
	for _, m := range i.Members {
		names = append(names, m.Name+offlineNote(m.Online))
	}
	kind := map[bool]string{false: "Party", true: "Raid"}[i.Raid]
	return fmt.Sprintf("%s %d, led by %s, with %s.\n%d members: %s", kind, i.ID, i.Leader, i.LootMethod, len(names), strings.Join(names, ", "))
}

type groupOf struct {
	Character command.Character `help:"any of its members" arg:"target"`
}

func (g *GM) groupInfo(_ context.Context, _ command.Call, p groupOf) (GroupInfo, error) {
	party, err := g.partyOf(p.Character)
	if err != nil {
		return GroupInfo{}, err
	}
	info := GroupInfo{ID: party.ID, Raid: party.Raid, Leader: party.Member(party.Leader).Name, LootMethod: party.Method.String(), Threshold: party.Threshold}
	for _, m := range party.Members {
		info.Members = append(info.Members, GroupMember{m.ID, m.Name, m.Subgroup + 1, m.Assistant, g.Characters.Playing(m.ID) != nil})
	}
	return info, nil
}

// GroupServed is the result of the commands that do something to each member of a party.
type GroupServed struct {
	Action  string          `json:"action"`
	Served  []string        `json:"served"`
	Skipped []MemberSkipped `json:"skipped"`
	changes []command.Change
}

// MemberSkipped is a member for whom a command failed.
type MemberSkipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Text implements command.Result.
func (s GroupServed) Text() string {
	text := fmt.Sprintf("%s: %s.", s.Action, cmp.Or(strings.Join(s.Served, ", "), "nobody"))
	for _, m := range s.Skipped {
		text += fmt.Sprintf("\nSkipped %s: %s", m.Name, m.Reason)
	}
	return text
}

// Changes implements command.Changer.
func (s GroupServed) Changes() []command.Change { return s.changes }

// membersOnline returns those of a character's party who are playing, except one.
func (g *GM) membersOnline(who command.Character, except uint32) (members []command.Character, err error) {
	party, err := g.partyOf(who)
	if err != nil {
		return nil, err
	}
	for _, m := range party.Members {
		if h := g.Characters.Playing(m.ID); h != nil && m.ID != except {
			members = append(members, command.Character{GUID: h.ID, Name: h.Name, Account: h.Account})
		}
	}
	return members, nil
}

// serveEach does something to each of some characters, if the caller outranks them all. A refusal for one does not stop the rest.
func serveEach(ctx context.Context, call command.Call, action string, members []command.Character, serve memberJob) (GroupServed, error) {
	result := GroupServed{Action: action, Served: []string{}, Skipped: []MemberSkipped{}}
	for _, who := range members {
		if err := call.OutranksOrIs(ctx, who.Account); err != nil {
			return result, err
		}
	}
	for _, who := range members {
		changes, err := serve(who)
		if refusal := new(command.Failure); errors.As(err, &refusal) {
			result.Skipped = append(result.Skipped, MemberSkipped{who.Name, refusal.Message})
			continue
		} else if err != nil {
			return result, fmt.Errorf("at %s, after %d of %d members: %w", who.Name, len(result.Served), len(members), err)
		}
		result.Served = append(result.Served, who.Name)
		for _, change := range changes {
			change.What = who.Name + ": " + change.What
			result.changes = append(result.changes, change)
		}
	}
	return result, nil
}

type memberJob func(command.Character) ([]command.Change, error)

func (g *GM) serveOthers(ctx context.Context, call command.Call, action string, serve memberJob) (GroupServed, error) {
	members, err := g.membersOnline(call.Target.Character, call.Target.Character.GUID)
	if err != nil {
		return GroupServed{}, err
	}
	return serveEach(ctx, call, action, members, serve)
}

// changeOthers is serveOthers for a job in each member's map.
func (g *GM) changeOthers(ctx context.Context, call command.Call, action string, job func(*world.Tx, *world.Player) error) (GroupServed, error) {
	return g.serveOthers(ctx, call, action, func(who command.Character) (changes []command.Change, err error) {
		err = g.Characters.Change(ctx, who.GUID, func(tx *world.Tx, p *world.Player) error {
			before, refusal := p.Uint(field.UnitHealth), job(tx, p)
			if after := p.Uint(field.UnitHealth); after != before {
				changes = changed("health", before, after)
			}
			return refusal
		})
		return changes, err
	})
}

type groupAddItem struct {
	itemKind
	Count uint32 `help:"how many for each" default:"1" range:"1,100000"`
}

func (g *GM) groupAddItem(ctx context.Context, call command.Call, p groupAddItem) (GroupServed, error) {
	template, err := g.findItem(p.itemKind)
	if err != nil {
		return GroupServed{}, err
	}
	return g.serveOthers(ctx, call, fmt.Sprintf("Given %d x %s", p.Count, template.Name), func(who command.Character) ([]command.Change, error) {
		granted, err := g.grant(ctx, call, "group additem", who, 0, ledger.Stack{Entry: template.ID, Count: int64(p.Count)})
		return granted.changes, err
	})
}

func (g *GM) groupRevive(ctx context.Context, call command.Call, _ struct{}) (GroupServed, error) {
	return g.changeOthers(ctx, call, "Revived", func(tx *world.Tx, p *world.Player) error {
		if p.Alive() {
			return command.Fail(command.Conflict, "not dead.")
		}
		death.Revive(tx, p)
		return nil
	})
}

func (g *GM) groupReplenish(ctx context.Context, call command.Call, _ struct{}) (GroupServed, error) {
	return g.changeOthers(ctx, call, "Replenished", func(_ *world.Tx, p *world.Player) error {
		if !p.Alive() {
			return command.Fail(command.Conflict, "dead.")
		}
		p.SetHealth(p.Uint(field.UnitMaxHealth))
		p.SetUint(field.UnitPower+field.Index(content.Mana), p.Uint(field.UnitMaxPower+field.Index(content.Mana)))
		return nil
	})
}

func (g *GM) groupSummon(ctx context.Context, call command.Call, _ struct{}) (GroupServed, error) {
	at, zone, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return GroupServed{}, err
	}
	return g.changeOthers(ctx, call, "Offered a summons", func(tx *world.Tx, p *world.Player) error {
		conjury.Offer(tx, p, packet.PlayerGUID(call.Target.Character.GUID), at, zone)
		return nil
	})
}

type groupGo struct {
	Character command.Character `help:"any of its members"`
}

func (g *GM) groupGo(ctx context.Context, call command.Call, p groupGo) (GroupServed, error) {
	members, err := g.membersOnline(p.Character, call.Target.Character.GUID)
	if err != nil {
		return GroupServed{}, err
	}
	to, err := g.spotOf(ctx, call.Target)
	if err != nil {
		return GroupServed{}, err
	}
	return g.bringEach(ctx, call, members, to)
}

func (g *GM) teleGroup(ctx context.Context, call command.Call, p tele) (GroupServed, error) {
	place, err := g.findPlace(p.Place)
	if err != nil {
		return GroupServed{}, err
	}
	who := call.Target.Character
	others, _ := g.membersOnline(who, who.GUID) // without a party it goes alone
	return g.bringEach(ctx, call, append([]command.Character{who}, others...), spot{Location: place.Location})
}

func (g *GM) bringEach(ctx context.Context, call command.Call, members []command.Character, to spot) (GroupServed, error) {
	return serveEach(ctx, call, "Teleported to "+coordinates(to.Location), members, func(who command.Character) ([]command.Change, error) {
		moved, err := g.bring(ctx, who, to)
		return moved.Changes(), err
	})
}
