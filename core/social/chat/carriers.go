package chat

import (
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Carrier delivers a kind of chat whose audience another package knows. It runs in the speaker's map, with a
// line that has passed the filter, mutes and the flood limit.
type Carrier func(tx *world.Tx, from *world.Player, line *packet.Chat)

// Carry hands some kinds of chat to a carrier. Call it before the service is used.
func (s *Service) Carry(carrier Carrier, kinds ...packet.ChatType) {
	if s.carriers == nil {
		s.carriers = make(map[packet.ChatType]Carrier)
	}
	for _, kind := range kinds {
		s.carriers[kind] = carrier
	}
}

// acceptable reports whether a line may be passed on. No client shows an add-on's message, so it may hold any bytes.
func (s *Service) acceptable(req *packet.SendChat) bool {
	if req.Language == packet.LanguageAddon {
		return s.Settings.Current().AddonMessages && s.carriers[req.Type] != nil && len(req.Text) <= maxLine
	}
	return safe(req.Text)
}

func (s *Service) handOn(tx *world.Tx, p *world.Player, req *packet.SendChat) {
	carrier := s.carriers[req.Type]
	if carrier == nil || req.Text == "" {
		return
	}
	line := &packet.Chat{Type: req.Type, Language: req.Language, Sender: p.GUID, Channel: req.To, Text: req.Text, Tag: tagOf(p)}
	if req.Language == packet.LanguageAddon {
		// Add-ons talk in bursts, so they would bring the flood limit down on players who have said nothing.
		if silence(tx, p) <= 0 {
			carrier(tx, p, line)
		}
		return
	}
	if !knowsLanguage(p, req.Language) || !maySpeak(tx, p) {
		return
	}
	if curse, cursed := p.Auras.Newest(content.AuraLanguage); cursed {
		line.Language = packet.Language(curse.Misc)
	}
	if p.InGMMode() || tx.Settings().TwoSideChat {
		line.Language = packet.LanguageUniversal
	}
	carrier(tx, p, line)
}

// ReportIgnored tells the sender of a whisper that the player's client has hidden it.
func (s *Service) ReportIgnored(_ *world.Tx, p *world.Player, req *packet.ReportIgnored) {
	if sender := s.Roster.Playing(req.Player.Low()); sender != nil && p.Ignores(sender.ID) {
		sender.Tell(ignoredBy(p))
	}
}

func ignoredBy(p *world.Player) *packet.Chat {
	return &packet.Chat{Type: packet.ChatIgnored, Sender: p.GUID, Text: p.Name}
}

// refusesWhispers reports whether a member of staff has switched off whispers from a player.
func refusesWhispers(p *world.Player, from *world.Handle, level account.Level) bool {
	return p.Access > account.Player && level == account.Player && p.Options&world.OptionAcceptWhispers == 0 && !p.WhisperedTo[from.ID]
}

// allowAnswer lets someone whisper back to a member of staff who accepts no whispers.
func allowAnswer(p *world.Player, to *world.Handle) {
	if p.Options&world.OptionAcceptWhispers != 0 {
		return
	}
	if p.WhisperedTo == nil {
		p.WhisperedTo = make(map[uint32]bool)
	}
	p.WhisperedTo[to.ID] = true
}
