package battleground

import (
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// SetState changes a world state, and tells all.
func (m *Match) SetState(id uint32, value int) {
	m.NoteState(id, value)
	m.tell(&packet.UpdateWorldState{State: packet.WorldState{ID: id, Value: int32(value)}})
}

// NoteState changes a world state for those who have yet to arrive.
func (m *Match) NoteState(id uint32, value int) {
	state := packet.WorldState{ID: id, Value: int32(value)}
	if at := slices.IndexFunc(m.states, func(s packet.WorldState) bool { return s.ID == id }); at >= 0 {
		m.states[at] = state
	} else {
		m.states = append(m.states, state)
	}
}

// SwapState turns one icon off and another on.
func (m *Match) SwapState(off, on uint32) {
	m.SetState(off, 0)
	m.SetState(on, 1)
}

func (m *Match) tell(p packet.Packet) {
	frame := packet.Encode(p)
	for _, f := range m.fighters {
		f.SendFrame(frame)
	}
}

// Play plays a sound to all.
func (m *Match) Play(sound uint32) { m.tell(&packet.PlaySound{Sound: sound}) }

func line(side Side, about *Fighter, text string) *packet.Chat {
	chat := &packet.Chat{Type: [...]packet.ChatType{packet.ChatBattlegroundAlliance, packet.ChatBattlegroundHorde, packet.ChatBattlegroundNeutral}[side], Text: text}
	if about != nil {
		chat.Sender = about.GUID
	}
	return chat
}

// Announce shows all a broadcast text in a side's colour. Its $n stands for a fighter, who may be nil.
func (m *Match) Announce(tx *world.Tx, text uint32, side Side, about *Fighter) {
	if t := tx.Content().BroadcastTexts[text]; t != nil {
		for _, f := range m.fighters {
			f.Send(line(side, about, t.For(content.Male, f.Locale)))
		}
	}
}

// Say is Announce for a Phrase.
func (m *Match) Say(phrase string, side Side, about *Fighter) {
	if phrase != "" {
		m.tell(line(side, about, phrase))
	}
}

// Yell has a kind of creature yell a Phrase to all, wherever it stands.
func (m *Match) Yell(tx *world.Tx, entry uint32, phrase string) {
	if t := tx.Content().CreatureTemplates[entry]; t != nil && phrase != "" {
		m.tell(&packet.Chat{Type: packet.ChatMonsterYell, Sender: packet.CreatureGUID(entry, 0), SenderName: t.Name, Text: phrase})
	}
}

// Phrase returns one of the BattleTexts, with words in the place of each %s.
func Phrase(tx *world.Tx, text uint32, words ...string) string {
	phrase := tx.Content().BattleTexts[text]
	for _, word := range words {
		phrase = strings.Replace(phrase, "%s", word, 1)
	}
	return phrase
}

// Summary is a match at one moment.
type Summary struct {
	ID            uint32   `json:"id"`
	Kind          uint32   `json:"kind"`
	Name          string   `json:"battleground"`
	MinLevel      uint8    `json:"min_level"`
	MaxLevel      uint8    `json:"max_level"`
	Stage         string   `json:"stage"`
	Seconds       int      `json:"seconds"`
	AllianceScore int      `json:"alliance_score"`
	HordeScore    int      `json:"horde_score"`
	Players       []Result `json:"players"`
}

// Result is one fighter of a Summary.
type Result struct {
	Character      uint32   `json:"guid"`
	Name           string   `json:"name"`
	Side           Side     `json:"-"`
	SideName       string   `json:"side"`
	KillingBlows   uint32   `json:"killing_blows"`
	HonorableKills uint32   `json:"honorable_kills"`
	Deaths         uint32   `json:"deaths"`
	BonusHonor     uint32   `json:"bonus_honor"`
	Feats          []uint32 `json:"feats"`
}

// Count returns how many fight for a side.
func (s *Summary) Count(side Side) (count int) {
	for i := range s.Players {
		if s.Players[i].Side == side {
			count++
		}
	}
	return count
}

// Summary describes the match.
func (m *Match) Summary(tx *world.Tx) Summary {
	s := Summary{
		ID: m.ID, Kind: m.Kind, Name: m.Name(tx.Content()), MinLevel: m.Bracket.MinLevel, MaxLevel: m.Bracket.MaxLevel, Stage: m.Stage.String(),
		Seconds: int(m.Elapsed(tx).Seconds()), AllianceScore: m.Points[Alliance], HordeScore: m.Points[Horde], Players: []Result{},
	}
	for _, f := range m.fighters {
		s.Players = append(s.Players, Result{
			f.ID, f.Name, f.Side, f.Side.String(), f.Score.KillingBlows, f.Score.HonorableKills, f.Score.Deaths, f.Score.BonusHonor, slices.Clone(f.Score.Feats),
		})
	}
	return s
}

// Started is the notice of a match's doors opening.
type Started struct{ Summary }

// NoticeType implements event.Notice.
func (Started) NoticeType() string { return "battleground.started" }

// Ended is the notice of a match's result.
type Ended struct {
	Summary
	Winner string `json:"winner"`
}

// NoticeType implements event.Notice.
func (Ended) NoticeType() string { return "battleground.ended" }
