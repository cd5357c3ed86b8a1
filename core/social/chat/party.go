package chat

import (
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Parties delivers party and raid chat.
type Parties interface {
	Relay(from *world.Player, line *packet.Chat)
}

func (s *Service) speakToParty(tx *world.Tx, p *world.Player, req *packet.SendChat) {
	addon := req.Language == packet.LanguageAddon
	if req.Text == "" || p.Party == nil || !addon && !knowsLanguage(p, req.Language) || !maySpeak(tx, p) {
		return
	}
	line := &packet.Chat{Type: req.Type, Language: req.Language, Sender: p.GUID, Text: req.Text, Tag: tagOf(p)}
	if !addon && (p.InGMMode() || s.Settings.TwoSideChat || s.Settings.TwoSideParties) {
		line.Language = packet.LanguageUniversal
	}
	s.Parties.Relay(p, line)
}
