// Package chat owns talking: say, yell, whispers, emotes and the server's announcements. It hands
// dot commands on. Each connection's goroutine calls Service.Speak; what takes a *world.Tx runs in a map.
package chat

import (
	"context"
	"net/netip"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// Speaker is who is typing.
type Speaker struct {
	*world.Handle
	Standing account.Standing
	Address  netip.Addr
}

// Commands runs a line that a player typed as a command, and returns the answer.
type Commands interface {
	RunFromChat(ctx context.Context, from Speaker, line string) string
}

// Roster finds those who are playing.
type Roster interface {
	Playing(id uint32) *world.Handle
	PlayingAs(name string) *world.Handle
	Players() []*world.Handle
}

// Service carries chat.
type Service struct {
	Settings *conf.Settings
	Roster   Roster
	Commands Commands

	carriers map[packet.ChatType]Carrier
}

// Order runs a dot command and tells the player the answer. It reports false if the settings give players no commands.
func (s *Service) Order(ctx context.Context, from Speaker, line string) bool {
	allowed := s.Settings.Current().PlayerCommands || from.Standing.Level > account.Player
	if allowed {
		from.Inform(s.Commands.RunFromChat(ctx, from, line))
	}
	return allowed
}

// Speak delivers what a player typed, or runs it as a command.
func (s *Service) Speak(ctx context.Context, from Speaker, req *packet.SendChat) error {
	if isCommand(req) && s.Order(ctx, from, req.Text) {
		return nil
	}
	if !s.acceptable(req) {
		return nil
	}
	if req.Type == packet.ChatWhisper {
		return s.whisper(from.Handle, req)
	}
	return from.Call(func(tx *world.Tx, p *world.Player) error {
		switch req.Type {
		case packet.ChatAFK:
			if setAway(p, world.PlayerAFK, req.Text); p.Has(field.PlayerFlags, world.PlayerAFK) {
				event.Emit(tx.Bus(), WentAway{tx, p})
			}
		case packet.ChatDND:
			setAway(p, world.PlayerDND, req.Text)
		case packet.ChatSay:
			speakAloud(tx, p, req, s.Settings.Current().SayRange)
		case packet.ChatYell:
			speakAloud(tx, p, req, s.Settings.Current().YellRange)
		case packet.ChatEmote:
			speakAloud(tx, p, req, s.Settings.Current().EmoteRange)
		default:
			s.handOn(tx, p, req)
		}
		return nil
	})
}

// Announce sends packets to everyone who is playing, and returns how many they are.
func (s *Service) Announce(frames ...packet.Frame) int {
	players := s.Roster.Players()
	for _, h := range players {
		for _, frame := range frames {
			h.TellFrame(frame)
		}
	}
	return len(players)
}

func speakAloud(tx *world.Tx, p *world.Player, req *packet.SendChat, yards float32) {
	if req.Text == "" || !p.InWorld() || !p.Alive() || !knowsLanguage(p, req.Language) || !maySpeak(tx, p) {
		return
	}
	line := &packet.Chat{Type: req.Type, Language: req.Language, Sender: p.GUID, Text: req.Text, Tag: tagOf(p)}
	if curse, cursed := p.Auras.Newest(content.AuraLanguage); cursed && req.Language != packet.LanguageAddon {
		line.Language = packet.Language(curse.Misc)
	}
	acted := req.Type == packet.ChatEmote
	if acted || p.InGMMode() || tx.Settings().TwoSideChat {
		line.Language = packet.LanguageUniversal
	}
	frame := packet.Encode(line)
	for listener := range tx.PlayersNear(p.Position(), yards) {
		// Written emotes have no language, so they would be a way to talk to the enemy.
		if !acted || onSpeakingTerms(tx, sideOf(p), sideOf(listener)) {
			listener.SendFrame(frame)
		}
	}
}

// side is what decides who may talk to whom.
type side struct {
	team  content.Team
	staff bool
}

func sideOf(p *world.Player) side { return side{p.Race.Team(), p.Access > account.Player} }

func onSpeakingTerms(tx *world.Tx, a, b side) bool {
	return a.team == b.team || a.staff || b.staff || tx.Settings().TwoSideChat
}

func tagOf(p *world.Player) packet.ChatTag {
	switch {
	case p.Options&world.OptionGMBadge != 0:
		return packet.TagGM
	case p.Has(field.PlayerFlags, world.PlayerDND):
		return packet.TagDND
	case p.Has(field.PlayerFlags, world.PlayerAFK):
		return packet.TagAFK
	}
	return packet.TagNone
}

// WentAway is emitted when a player has said that it is away from the keyboard.
type WentAway struct {
	Tx     *world.Tx
	Player *world.Player
}

// setAway switches a state on with a message or, without one, switches it over.
func setAway(p *world.Player, state uint32, message string) {
	away := message != "" || !p.Has(field.PlayerFlags, state)
	p.SetFlags(field.PlayerFlags, world.PlayerAFK|world.PlayerDND, false)
	p.SetFlags(field.PlayerFlags, state, away)
	p.AwayMessage = message
}

// whisper passes through the sender's map, for its right to speak, and then through the receiver's.
func (s *Service) whisper(from *world.Handle, req *packet.SendChat) error {
	return from.Call(func(tx *world.Tx, p *world.Player) error {
		if req.Text == "" || !knowsLanguage(p, req.Language) || !maySpeak(tx, p) {
			return nil
		}
		unknown := &packet.ChatPlayerNotFound{Name: req.To}
		to := s.Roster.PlayingAs(req.To)
		if to == nil {
			p.Send(unknown)
			return nil
		}
		line, senderSide, senderLevel := &packet.Chat{Type: packet.ChatWhisper, Sender: p.GUID, Text: req.Text, Tag: tagOf(p)}, sideOf(p), p.Access
		allowAnswer(p, to)
		to.Post(func(tx *world.Tx, p *world.Player) {
			switch {
			case p.Options&world.OptionInvisible != 0 && p.Access > senderLevel, refusesWhispers(p, from, senderLevel):
				from.Tell(unknown)
			case !onSpeakingTerms(tx, senderSide, sideOf(p)):
				from.Tell(&packet.ChatWrongFaction{})
			case p.Ignores(from.ID) && senderLevel == account.Player:
				from.Tell(ignoredBy(p))
			default:
				p.Send(line)
				from.Tell(&packet.Chat{Type: packet.ChatWhisperInform, Sender: p.GUID, Text: req.Text, Tag: tagOf(p)})
				if silence(tx, p) > 0 {
					return // an away message is speech too
				}
				if p.Has(field.PlayerFlags, world.PlayerAFK) {
					from.Tell(&packet.Chat{Type: packet.ChatAFK, Sender: p.GUID, Text: p.AwayMessage})
				} else if p.Has(field.PlayerFlags, world.PlayerDND) {
					from.Tell(&packet.Chat{Type: packet.ChatDND, Sender: p.GUID, Text: p.AwayMessage})
				}
			}
		})
		return nil
	})
}
