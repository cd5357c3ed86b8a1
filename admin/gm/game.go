package gm

import (
	"context"
	"errors"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/world"
)

// Game is the realm as the dispatcher sees it.
type Game struct {
	World      *world.World
	Characters *character.Service
}

// FindCharacter implements command.Game.
func (g Game) FindCharacter(ctx context.Context, name string) (command.Character, bool, error) {
	if h := g.Characters.PlayingAs(name); h != nil {
		return characterOf(h.Identity), true, nil
	}
	found, err := g.Characters.Find(ctx, name)
	if errors.Is(err, character.ErrNotFound) {
		return command.Character{}, false, nil
	}
	return characterOf(found.Identity), err == nil, err
}

// CheckTarget implements command.Game.
func (g Game) CheckTarget(_ context.Context, t command.Target) error {
	switch {
	case t.Kind == command.TargetCreature, t.Kind == command.TargetObject:
		_, err := mapsWith(g.World, spawnID(t))
		return err
	case t.Kind == command.TargetPosition && g.World.Content().Maps[t.Map] == nil:
		return command.Fail(command.NotFound, "There is no map %d.", t.Map)
	}
	return nil
}

func characterOf(who world.Identity) command.Character {
	return command.Character{GUID: who.ID, Name: who.Name, Account: who.Account}
}

// ChatDoor takes the commands that players type in chat to the dispatcher.
type ChatDoor struct{ Dispatcher *command.Dispatcher }

// RunFromChat implements chat.Commands.
func (d ChatDoor) RunFromChat(ctx context.Context, from chat.Speaker, line string) string {
	request := command.Request{
		Door: command.Chat, Caller: command.Caller{ID: from.Account, Name: from.Standing.Name}, Address: from.Address,
		Line: line, Self: characterOf(from.Identity),
	}
	// A player that has just left has no selection.
	_ = from.Call(func(tx *world.Tx, p *world.Player) error {
		request.Selection = selection(tx, p.Selection())
		return nil
	})
	// To the client a bar starts an escape sequence, and replies hold other people's text.
	return strings.ReplaceAll(d.Dispatcher.Dispatch(ctx, request).Text, "|", "||")
}

func selection(tx *world.Tx, guid packet.GUID) command.Target {
	switch o := tx.Object(guid); {
	case o.AsPlayer() != nil:
		return command.Target{Kind: command.TargetCharacter, Character: characterOf(o.AsPlayer().Identity)}
	case o.AsCreature() != nil:
		return command.Target{Kind: command.TargetCreature, GUID: guid.Low()}
	}
	return command.Target{}
}

// playing returns a character that must be in the game.
func (g *GM) playing(who command.Character) (*world.Handle, error) {
	if h := g.Characters.Playing(who.GUID); h != nil {
		return h, nil
	}
	return nil, command.Fail(command.NotFound, "Player not found! %s is not in the game.", who.Name)
}
