package gossip

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// plainGreeting fills the wordings that a text lacks. The client puts the player's name for $N.
const plainGreeting = "Well met, $N."

// Text answers the client's question for the text at the head of a menu.
func Text(catalog *content.Catalog, locale content.Locale, req *packet.NPCTextQuery) packet.Packet {
	var wordings [8]content.Wording
	if text := catalog.NPCTexts[req.TextID]; text != nil {
		wordings = text.Wordings
	}
	reply := &packet.NPCTextResponse{TextID: req.TextID}
	for i, wording := range wordings {
		g := packet.NPCText{Male: plainGreeting, Female: plainGreeting}
		if t := catalog.BroadcastTexts[wording.Broadcast]; t != nil {
			g = packet.NPCText{Probability: wording.Weight, Male: t.For(content.Male, locale), Female: t.For(content.Female, locale), Language: packet.Language(t.Language)}
			for e := range g.Emotes {
				g.Emotes[e] = packet.TimedEmote{Delay: t.Delays[e], Emote: t.Emotes[e]}
			}
		}
		reply.Texts[i] = g
	}
	return reply
}
