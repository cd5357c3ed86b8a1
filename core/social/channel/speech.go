package channel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/world"
)

// defenderRank is the honour rank, as the client numbers them, that may speak in WorldDefense.
const defenderRank = 15

// Said is the notice of a player speaking in a channel that has no password.
type Said struct {
	Channel   string `json:"channel"`
	Side      string `json:"side"`
	Character uint32 `json:"guid"`
	Name      string `json:"name"`
	Text      string `json:"text"` // as players read it, without escape sequences
}

// NoticeType implements event.Notice.
func (Said) NoticeType() string { return "channel.message" }

// The sides that a channel can belong to.
const (
	Alliance = "alliance"
	Horde    = "horde"
	Both     = "both"
)

func (k key) sideName() string {
	return cmp.Or(map[content.Team]string{content.Alliance: Alliance, content.Horde: Horde}[k.side], Both)
}

// Speak is the chat.Carrier of channels.
func (s *Service) Speak(tx *world.Tx, p *world.Player, line *packet.Chat) {
	var said *Said
	line.Rank = p.Uint(field.PlayerBytes3) >> 24
	s.within(p, line.Channel, func(c *channel, me *member) {
		if !s.maySpeak(c, me, p, line.Rank) {
			return
		}
		if line.Channel = c.name; s.settings.TwoSideChannels && line.Language != packet.LanguageAddon {
			line.Language = packet.LanguageUniversal
		}
		frame := packet.Encode(line)
		for _, m := range c.members {
			if !m.Ignores(p.ID) {
				m.TellFrame(frame)
			}
		}
		if c.password == "" && line.Language != packet.LanguageAddon {
			said = &Said{c.name, c.key.sideName(), p.ID, p.Name, chat.Plain(line.Text)}
		}
	})
	if said != nil {
		event.Emit(tx.Bus(), *said)
	}
}

func (s *Service) maySpeak(c *channel, me *member, p *world.Player, rank uint32) bool {
	switch {
	case me.flags&muted != 0, c.builtIn == content.ChannelWorldDefense && rank < defenderRank && !overrules(p):
		c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelYouAreMuted})
	case c.moderated && me.flags&moderator == 0 && !overrules(p):
		c.tell(p.Handle, packet.ChannelNotice{Event: packet.ChannelNotModerator})
	case c.public() && p.Level() < s.settings.Current().PublicChannelLevel && p.Access == account.Player:
		p.Inform(fmt.Sprintf("You can speak in this channel from level %d.", s.settings.Current().PublicChannelLevel))
	default:
		return true
	}
	return false
}

// Relay shows a line from outside the game, as plain text after a label, in the channels that have a name on
// one side or Both. It returns how many players got it. There is no notice, so a bridge never hears its own echo.
func (s *Service) Relay(name, side, label, text string) (listeners int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, team := range []content.Team{0, content.Alliance, content.Horde} {
		c := s.channels[key{team, strings.ToLower(name)}]
		if c == nil || side != Both && team != 0 && side != c.key.sideName() {
			continue
		}
		frame := packet.Encode(&packet.Chat{Type: packet.ChatChannel, Channel: c.name, Text: chat.Literal("[" + label + "]: " + text)})
		for _, m := range c.members {
			m.TellFrame(frame)
		}
		listeners += len(c.members)
	}
	return listeners
}

// Summary describes a channel.
type Summary struct {
	Name        string `json:"name"`
	Side        string `json:"side"`
	Members     int    `json:"members"`
	Owner       string `json:"owner,omitempty"`
	HasPassword bool   `json:"has_password"`
}

// All returns the channels, the fullest first.
func (s *Service) All() []Summary {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]Summary, 0, len(s.channels))
	for k, c := range s.channels {
		summary := Summary{Name: c.name, Side: k.sideName(), Members: len(c.members), HasPassword: c.password != ""}
		if m := c.owner(); m != nil {
			summary.Owner = m.Name
		}
		all = append(all, summary)
	}
	slices.SortFunc(all, func(a, b Summary) int {
		return cmp.Or(b.Members-a.Members, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Side, b.Side))
	})
	return all
}
