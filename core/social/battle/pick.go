package battle

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/battleground"
)

// The teams of a match that is being refilled may differ by one, and those of a new one by two.
const slackOfRefill, slackOfNew = 1, 2

// lineup is the bands that are to be invited, by side.
type lineup struct {
	bands [2][]*band
	heads [2]int // with those who have their seats already
}

// pick fills the seats that are free from bands in their order, passing over any that is too large. No side is taken to
// more than slack above the other.
func pick(bands [2][]*band, seated [2]int, most, slack int) (l lineup) {
	for limits := [2]int{most, most}; ; {
		l = lineup{heads: seated}
		for side, list := range bands {
			for _, b := range list {
				if l.heads[side]+len(b.places) <= limits[side] {
					l.bands[side], l.heads[side] = append(l.bands[side], b), l.heads[side]+len(b.places)
				}
			}
		}
		ahead := battleground.Alliance
		if l.heads[battleground.Horde] > l.heads[battleground.Alliance] {
			ahead = battleground.Horde
		}
		if limits[ahead] = l.heads[ahead.Other()] + slack; l.heads[ahead] <= limits[ahead] || l.bands[ahead] == nil {
			return l
		}
	}
}

// candidates returns the bands that are all in the game, and would go to the match with a number or, for zero, to a new one.
func (s *Service) candidates(q *queue, number uint32, onlyPicky bool) (bands [2][]*band) {
	now := s.config.Clock.Now()
	for side, list := range q.waiting {
		for _, b := range list {
			wishStands := slices.ContainsFunc(q.matches, func(m *match) bool { return m.Number == b.wish && !m.over })
			away := slices.ContainsFunc(b.places, func(p *place) bool { return p.handle == nil })
			if !away && now.Before(b.picky) == onlyPicky && (!wishStands || b.wish == number) {
				bands[side] = append(bands[side], b)
			}
		}
		if list := bands[side]; s.settings().ShuffleQueues {
			s.dice.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		}
	}
	return bands
}

// review refills a queue's matches, and opens as many new ones as it has players for.
func (s *Service) review(q *queue) {
	template := s.config.World.Content().BattleTemplates[q.field.Kind]
	if s.stopped || template == nil {
		return
	}
	slack := func(usual int) int {
		if s.trial || !s.settings().BalanceTeams {
			return template.MostPlayers
		}
		return usual
	}
	for _, m := range q.matches {
		if !m.over {
			s.invite(m, pick(s.candidates(q, m.Number, false), m.seats, m.Template.MostPlayers, slack(slackOfRefill)))
		}
	}
	for _, onlyPicky := range [...]bool{true, false} {
		for {
			bands := s.candidates(q, 0, onlyPicky)
			l := pick(bands, [2]int{}, template.MostPlayers, slack(slackOfNew))
			if !s.suffices(q, template, l.heads) {
				break
			}
			s.invite(s.open(q, template), l)
		}
	}
}

// suffices reports whether teams of some sizes are enough for a new match.
func (s *Service) suffices(q *queue, template *content.BattleTemplate, heads [2]int) bool {
	if s.trial {
		return heads != [2]int{}
	}
	waiting := s.describe(q)
	return min(heads[0], heads[1]) >= max(template.LeastPlayers, 1) && (!q.field.Vast || min(waiting.Alliance, waiting.Horde) >= s.settings().AlteracQuorum)
}
