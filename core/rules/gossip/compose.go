package gossip

import (
	"hash/crc32"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/world"
)

// composedTexts is the first id of those that no npc_text has: the column holds 24 bits.
const composedTexts = 1 << 30

// Compose shows a player a menu that is not in the database, with the speaker's quests. Clients remember texts by id,
// so its id is made from its words, and they are sent ahead of it.
func Compose(tx *world.Tx, p *world.Player, speaker *world.Object, text string, options []*content.GossipOption) {
	words := &packet.NPCTextResponse{TextID: composedTexts + crc32.ChecksumIEEE([]byte(text))%composedTexts}
	for i := range words.Texts {
		words.Texts[i] = packet.NPCText{Male: text, Female: text}
	}
	words.Texts[0].Probability = 1
	page := &packet.GossipMenu{Speaker: speaker.GUID, Text: words.TextID}
	for i, o := range options {
		page.Options = append(page.Options, packet.GossipOption{Index: uint32(i), Icon: o.Icon, Coded: o.Coded, Text: o.Text})
	}
	if speaker.AsCreature() == nil || speaker.Has(field.UnitNPCFlags, world.ServiceQuests) {
		page.Quests = quest.Menu(tx, p, speaker)
	}
	p.Talk = world.Talk{With: speaker.GUID, Options: options}
	p.Send(words)
	p.Send(page)
}

// Close ends a player's conversation.
func Close(p *world.Player) {
	p.Talk = world.Talk{}
	p.Send(&packet.GossipComplete{})
}
