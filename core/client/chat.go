package client

import (
	"context"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The races that speak Orcish, by their ids in ChrRaces.dbc.
const (
	raceOrc    = 2
	raceUndead = 5
	raceTauren = 6
	raceTroll  = 8
)

// Language returns the language of the character's faction, which the real client speaks by default.
func (c *Client) Language() packet.Language {
	switch c.Self().Byte(field.UnitBytes0, 0) {
	case raceOrc, raceUndead, raceTauren, raceTroll:
		return packet.LanguageOrcish
	}
	return packet.LanguageCommon
}

// Say speaks to those nearby.
func (c *Client) Say(text string) error { return c.speak(packet.ChatSay, "", text) }

// Yell speaks to those further off.
func (c *Client) Yell(text string) error { return c.speak(packet.ChatYell, "", text) }

// Whisper speaks to one player.
func (c *Client) Whisper(to, text string) error { return c.speak(packet.ChatWhisper, to, text) }

// Emote acts out free text, as /me does.
func (c *Client) Emote(text string) error { return c.speak(packet.ChatEmote, "", text) }

// TextEmote performs a stock emote of EmotesText.dbc at a target, which may be zero.
func (c *Client) TextEmote(emote uint32, target packet.GUID) error {
	return c.Send(&packet.SendTextEmote{TextEmote: emote, Target: target})
}

func (c *Client) speak(kind packet.ChatType, to, text string) error {
	return c.Send(&packet.SendChat{Type: kind, Language: c.Language(), To: to, Text: text})
}

// Command says a dot command, with or without its dot, and returns the system messages that came
// before the server caught up, as Sync has it. They stay in the inbox too.
func (c *Client) Command(ctx context.Context, line string) ([]string, error) {
	var replies []string
	w := c.watch(func(p packet.Packet) bool {
		if chat, ok := p.(*packet.Chat); ok && chat.Type == packet.ChatSystem {
			replies = append(replies, chat.Text)
		}
		return false
	})
	err := c.Say("." + strings.TrimPrefix(line, "."))
	if err == nil {
		err = c.Sync(ctx)
	}
	c.unwatch(w)
	return replies, err
}

// Heard returns the newest chat messages, oldest first, as the chat box would hold them.
func (c *Client) Heard() []*packet.Chat {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.world.chat)
}
