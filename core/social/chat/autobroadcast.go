package chat

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// Autobroadcast shows everyone who is playing the text whose turn it is, each in its client's language.
func (s *Service) Autobroadcast(texts []*content.Announcement, turn int) {
	if len(texts) == 0 {
		return
	}
	for _, h := range s.Roster.Players() {
		h.Post(func(_ *world.Tx, p *world.Player) { p.Inform(texts[turn%len(texts)].In(p.Locale)) })
	}
}
