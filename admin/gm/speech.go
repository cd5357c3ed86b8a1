package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) speechCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "announce", Level: account.BasicAdmin, Effect: command.ChangesServer,
		Summary: "Shows a message in every player's chat box.", Example: "announce Restart in ten minutes"}, g.announce)
	command.Add(r, command.Spec{Path: "notify", Level: account.BasicAdmin, Effect: command.ChangesServer,
		Summary: "Shows a message in the middle of every player's screen.", Example: "notify Restart in ten minutes"}, g.notify)
	command.Add(r, command.Spec{Path: "send message", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Shows a message in the middle of one player's screen.", Example: "send message Bob Please answer your ticket"}, g.sendMessage)
}

// maxMessage is the most bytes that a message to players may have.
const maxMessage = 1000

type message struct {
	Text command.Rest `help:"the message"`
}

func (p message) Check(command.Call) error {
	if len(p.Text) > maxMessage {
		return command.Fail(command.BadArgument, "The message has %d bytes; the most is %d.", len(p.Text), maxMessage)
	}
	return nil
}

// Announced is the result of `announce` and `notify`.
type Announced struct {
	Players int `json:"players"`
}

// Text implements command.Result.
func (a Announced) Text() string { return fmt.Sprintf("Shown to %d players.", a.Players) }

func (g *GM) announce(_ context.Context, _ command.Call, p message) (Announced, error) {
	return Announced{g.Chat.Announce(world.SystemText("[Server] " + string(p.Text))...)}, nil
}

func (g *GM) notify(_ context.Context, _ command.Call, p message) (Announced, error) {
	return Announced{g.Chat.Announce(packet.Encode(&packet.Notification{Text: string(p.Text)}))}, nil
}

type sendMessage struct {
	Character command.Character `help:"who gets it"`
	message
}

// MessageSent is the result of `send message`.
type MessageSent struct {
	Character command.Character `json:"character"`
	Message   string            `json:"message"`
}

// Text implements command.Result.
func (m MessageSent) Text() string {
	return fmt.Sprintf("Message sent to %s: %s", m.Character.Name, m.Message)
}

func (g *GM) sendMessage(_ context.Context, _ command.Call, p sendMessage) (MessageSent, error) {
	h, err := g.playing(p.Character)
	if err != nil {
		return MessageSent{}, err
	}
	h.Tell(&packet.AreaTriggerMessage{Text: string(p.Text)})
	h.Inform("[From the staff] " + string(p.Text)) // the screen's copy fades in seconds
	return MessageSent{p.Character, string(p.Text)}, nil
}
