package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/social/channel"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) channelCommands(r *command.Registry) {
	own := func(path string, effect command.Effect, summary, arguments string) command.Spec {
		return command.Spec{Path: path, Level: account.Moderator, Effect: effect, Takes: command.TargetCharacter, NeedsTarget: true, OnSelf: true,
			Summary: summary, Example: "on Alice " + path + " " + arguments}
	}
	command.Add(r, own("channel join", command.ChangesServer, "Puts you into a chat channel that has no password.", "World"), g.channelJoin)
	command.Add(r, own("channel leave", command.ChangesServer, "Takes you out of a chat channel.", "World"), g.channelLeave)
	command.Add(r, own("whispers", command.ChangesCharacters, "Shows or switches whether players can whisper to you before you have whispered to them.", "off"),
		g.switchOption(gmOption{name: "Accepting whispers", flag: world.OptionAcceptWhispers}))
	command.Add(r, command.Spec{Path: "channel list", Level: account.Moderator, Effect: command.Reads,
		Summary: "Lists the chat channels that have members, the fullest first.", Example: "channel list"}, g.channelList)
	command.Add(r, command.Spec{Path: "channel say", Level: account.GameMaster, Effect: command.ChangesServer,
		Summary: "Speaks in a chat channel under a label, as a chat bridge does.", Example: `channel say World "Sam on Discord" Anyone for Deadmines?`}, g.channelSay)
}

type channelName struct {
	Channel command.Rest `help:"the channel's whole name"`
}

// ChannelChanged is the result of `channel join` and `channel leave`.
type ChannelChanged struct {
	Character command.Character `json:"character"`
	Channel   string            `json:"channel"`
	Member    bool              `json:"member"`
}

// Text implements command.Result.
func (c ChannelChanged) Text() string {
	if c.Member {
		return fmt.Sprintf("%s is in the channel %q.", c.Character.Name, c.Channel)
	}
	return fmt.Sprintf("%s has left the channel %q.", c.Character.Name, c.Channel)
}

func (g *GM) channelJoin(ctx context.Context, call command.Call, p channelName) (ChannelChanged, error) {
	return g.changeChannel(ctx, call, ChannelChanged{call.Target.Character, string(p.Channel), true})
}

func (g *GM) channelLeave(ctx context.Context, call command.Call, p channelName) (ChannelChanged, error) {
	return g.changeChannel(ctx, call, ChannelChanged{call.Target.Character, string(p.Channel), false})
}

func (g *GM) changeChannel(ctx context.Context, call command.Call, want ChannelChanged) (ChannelChanged, error) {
	if err := call.OutranksOrIs(ctx, want.Character.Account); err != nil {
		return want, err
	}
	h, err := g.playing(want.Character)
	if err != nil {
		return want, err
	}
	return want, h.Call(func(tx *world.Tx, p *world.Player) (err error) {
		if want.Member {
			err = g.Channels.Enter(tx, p, want.Channel, "")
		} else {
			err = g.Channels.Exit(p, want.Channel)
		}
		switch {
		case errors.Is(err, channel.ErrBadName):
			return command.Fail(command.BadArgument, "%.48q won't do: %v.", want.Channel, err)
		case err != nil:
			return command.Fail(command.Conflict, "Nothing changed for %s and %.48q: %v.", p.Name, want.Channel, err)
		}
		return nil
	})
}

type channelList struct {
	Limit int `help:"most to list" default:"100" range:"1,10000"`
}

// Channels is the result of `channel list`.
type Channels struct {
	Channels []channel.Summary `json:"channels"`
	Total    int               `json:"total"`
}

// Text implements command.Result.
func (l Channels) Text() string {
	var text lines
	text.add("Channels: %d", l.Total)
	for _, c := range l.Channels {
		text.add("%s (%s): %d members, owned by %s", c.Name, c.Side, c.Members, cmp.Or(c.Owner, "nobody"))
	}
	return text.String()
}

func (g *GM) channelList(_ context.Context, _ command.Call, p channelList) (Channels, error) {
	all := g.Channels.All()
	return Channels{all[:min(len(all), p.Limit)], len(all)}, nil
}

type channelSay struct {
	Channel string       `help:"the channel's whole name"`
	Label   string       `help:"who is shown as speaking" arg:"exact"`
	Side    string       `help:"whose channel of that name" enum:"both,alliance,horde" default:"both" arg:"named"`
	Text    command.Rest `help:"the message, which is shown as it is, on one line" arg:"exact"`
}

func (p channelSay) Check(command.Call) error {
	const maxLabel, maxText = 48, 255
	if n := utf8.RuneCountInString(p.Label); n == 0 || n > maxLabel {
		return command.Fail(command.BadArgument, "The label has %d characters; it must have 1 to %d.", n, maxLabel)
	}
	if n := utf8.RuneCountInString(string(p.Text)); n > maxText {
		return command.Fail(command.BadArgument, "The message has %d characters; the most is %d.", n, maxText)
	}
	return nil
}

func (g *GM) channelSay(_ context.Context, _ command.Call, p channelSay) (Announced, error) {
	return Announced{g.Channels.Relay(p.Channel, p.Side, p.Label, string(p.Text))}, nil
}
