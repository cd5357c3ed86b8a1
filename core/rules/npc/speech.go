package npc

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Speak has a creature say, yell or act out a text, and returns how many players are near enough to get it.
func Speak(tx *world.Tx, c *world.Creature, kind packet.ChatType, text string) (listeners int) {
	yards := tx.Settings().SayRange
	switch kind {
	case packet.ChatMonsterYell:
		yards = tx.Settings().YellRange
	case packet.ChatMonsterEmote:
		yards = tx.Settings().EmoteRange
	default:
	}
	frame := packet.Encode(&packet.Chat{Type: kind, Sender: c.GUID, SenderName: c.Template.Name, Text: text})
	for p := range tx.PlayersNear(c.Position(), yards) {
		p.SendFrame(frame)
		listeners++
	}
	return listeners
}

// Whisper has a creature tell one player a text, wherever that is.
func Whisper(c *world.Creature, to *world.Handle, text string) {
	to.Tell(&packet.Chat{Type: packet.ChatMonsterWhisper, SenderName: c.Template.Name, Target: packet.PlayerGUID(to.ID), Text: text})
}

// Gestured is emitted when a player has aimed a text emote, such as /wave, at a creature that it sees.
type Gestured struct {
	Tx       *world.Tx
	Player   *world.Player
	Creature *world.Creature
	Emote    uint32 // in EmotesText.dbc
}
