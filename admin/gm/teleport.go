package gm

import (
	"context"
	"fmt"
	"strconv"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) teleportCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "go xyz", Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Teleports you to a point.", Example: "on Bob go xyz -8949.95 -132.49 83.53 0"}, g.goXYZ)
	command.Add(r, command.Spec{Path: "tele", Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
		Summary: "Teleports you to a named place.", Example: "on Bob tele Northshire"}, g.tele)
	command.Add(r, command.Spec{Path: "tele name", Level: account.TicketMaster, Effect: command.ChangesCharacters,
		Summary: "Teleports a character, in the game or not, to a named place.", Example: "tele name Bob Northshire"}, g.teleName)
}

// Teleported is the result of the commands that move a character.
type Teleported struct {
	Character command.Character `json:"character"`
	From      content.Location  `json:"from"`
	To        content.Location  `json:"to"`
	Place     string            `json:"place,omitzero"`
	Online    bool              `json:"online"`
}

func coordinates(at content.Location) string {
	return fmt.Sprintf("%.2f %.2f %.2f on map %d", at.X, at.Y, at.Z, at.Map)
}

// offlineNote follows the name of a character that is not in the game.
func offlineNote(online bool) string {
	if online {
		return ""
	}
	return " (offline)"
}

// Text implements command.Result.
func (t Teleported) Text() string {
	where := coordinates(t.To)
	if t.Place != "" {
		where = t.Place + ", " + where
	}
	return fmt.Sprintf("Teleported %s%s to %s.", t.Character.Name, offlineNote(t.Online), where)
}

// Changes implements command.Changer.
func (t Teleported) Changes() []command.Change {
	return changed("position", coordinates(t.From), coordinates(t.To))
}

// teleport moves a character to a destination that may depend on where it is.
func (g *GM) teleport(ctx context.Context, who command.Character, destination func(from content.Location) content.Location) (Teleported, error) {
	return g.teleportWithin(ctx, who, 0, destination)
}

// teleportWithin is teleport into one instance of the destination's map or, for zero, the character's own.
func (g *GM) teleportWithin(ctx context.Context, who command.Character, instance uint32, destination func(content.Location) content.Location) (Teleported, error) {
	result := Teleported{Character: who}
	err := g.Characters.Change(ctx, who.GUID, func(tx *world.Tx, p *world.Player) error {
		result.From, result.To, result.Online = p.Location(), destination(p.Location()), p.Playing()
		p.Visiting = instance
		if err := move.Teleport(tx, p, result.To); err != nil {
			p.Visiting = 0
			return command.Fail(command.BadArgument, "Can't go there: %v.", err)
		}
		p.Recall = new(result.From)
		return nil
	})
	return result, err
}

type goXYZ struct {
	X   float32 `help:"northwards"`
	Y   float32 `help:"westwards"`
	Z   float32 `help:"height"`
	Map *uint32 `help:"if not the map that the character is on"`
}

func (g *GM) goXYZ(ctx context.Context, call command.Call, p goXYZ) (Teleported, error) {
	return g.teleport(ctx, call.Target.Character, func(from content.Location) content.Location {
		return content.Location{Map: valueOr(p.Map, from.Map), Position: content.Position{X: p.X, Y: p.Y, Z: p.Z, O: from.O}}
	})
}

type tele struct {
	Place string `help:"a name from game_tele, part of one, or its id" link:"tele"`
}

func (g *GM) tele(ctx context.Context, call command.Call, p tele) (Teleported, error) {
	return g.teleName(ctx, call, teleName{call.Target.Character, p})
}

type teleName struct {
	Character command.Character `help:"who goes" arg:"target" rank:"self"`
	tele
}

func (g *GM) teleName(ctx context.Context, _ command.Call, p teleName) (Teleported, error) {
	place, err := g.findPlace(p.Place)
	if err != nil {
		return Teleported{}, err
	}
	result, err := g.teleport(ctx, p.Character, func(content.Location) content.Location { return place.Location })
	result.Place = place.Name
	return result, err
}

func (g *GM) findPlace(name string) (*content.Teleport, error) {
	catalog := g.World.Content()
	var names []string
	for _, t := range catalog.Teleports {
		if names = append(names, t.Name); name == strconv.Itoa(int(t.ID)) {
			return t, nil
		}
	}
	if t := catalog.FindTeleport(name); t != nil && name != "" {
		return t, nil
	}
	if nearest, ok := conf.Nearest(name, names); ok {
		return nil, command.Fail(command.NotFound, "No place is named %q; did you mean %s?", name, nearest)
	}
	return nil, command.Fail(command.NotFound, "No place is named %q. Search with: lookup tele PART", name)
}
