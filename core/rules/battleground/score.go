package battleground

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// countDeath gives the killing blow to one, and an honourable kill to all of its side who are near.
func countDeath(e combat.Killed) {
	m := Of(e.Tx)
	victim := m.Fighter(e.Victim.AsPlayer())
	if victim == nil || m.Stage != Playing {
		return
	}
	if victim.Score.Deaths++; e.Killer == nil {
		return
	}
	killer := m.Fighter(e.Killer.Principal().AsPlayer())
	if killer == nil || killer.Side == victim.Side {
		return
	}
	killer.Score.KillingBlows++
	for _, f := range m.Team(killer.Side) {
		if f == killer || e.Tx.Witnesses(f.Player, &victim.Object) {
			f.Score.HonorableKills++
		}
	}
}

func (m *Match) scoreboard() *packet.Scoreboard {
	const mostLines = 80
	board := new(packet.Scoreboard)
	for _, f := range m.fighters[:min(len(m.fighters), mostLines)] {
		f.Score.Rank = uint32(f.Byte(world.ByteRank))
		board.Scores = append(board.Scores, f.Score)
	}
	return board
}

// ShowScores sends a player the scoreboard: once the match is over, as it was then.
func ShowScores(tx *world.Tx, p *world.Player, _ *packet.AskScoreboard) {
	if m := Of(tx); m != nil && m.Stage == Over {
		p.Send(m.final)
	} else if m != nil {
		p.Send(m.scoreboard())
	}
}

// ShowPositions tells a player where its side's flag carrier is. Its raid tells it of the others.
func ShowPositions(tx *world.Tx, p *world.Player, _ *packet.AskBattlePositions) {
	m := Of(tx)
	if m == nil {
		return
	}
	reply := new(packet.BattlePositions)
	if rules, has := m.rules.(Carried); has {
		if f := rules.Carrier(SideOf(p.Race)); f != nil {
			reply.Carriers = []packet.BattlePosition{{Player: f.GUID, X: f.Position().X, Y: f.Position().Y}}
		}
	}
	p.Send(reply)
}

// ByBracket returns the figure for the match's bracket, of some from the lowest up.
func (m *Match) ByBracket(figures ...uint32) uint32 {
	return figures[min(int(m.Bracket.Index), len(figures)-1)]
}

// OnHoliday returns the second figure if the match is Festive, or else the first.
func (m *Match) OnHoliday(usual, festive uint32) uint32 {
	if m.Festive {
		return festive
	}
	return usual
}

// GiveHonor gives honour to each of a side.
func (m *Match) GiveHonor(tx *world.Tx, side Side, points uint32) {
	for _, f := range m.Team(side) {
		f.Score.BonusHonor += points
		honor.Add(tx, f.Player, honor.ForBattle, float32(points))
	}
}

// GiveReputation raises each of a side's standing with its faction of the battleground.
func (m *Match) GiveReputation(tx *world.Tx, side Side, points uint32) {
	for _, f := range m.Team(side) {
		gain := float32(points) * tx.Settings().RateReputation * f.Auras.Factor(content.AuraReputationPercent)
		reputation.Gain(tx, f.Player, m.Factions[side], int32(gain+gain*1e-6))
	}
}

// Bless has each of a side cast a spell on itself.
func (m *Match) Bless(tx *world.Tx, side Side, spell uint32) {
	for _, f := range m.Team(side) {
		m.Spells.Trigger(tx, &f.Unit, &f.Unit, spell)
	}
}

// giveMarks casts the spell that gives a side's marks. Those that the player has no room for are mailed.
func (m *Match) giveMarks(tx *world.Tx, f *Fighter, won bool) {
	const textOfLetter = 666
	t := m.Template
	id := [...]uint32{t.AllianceLoses, t.HordeLoses}[f.Side]
	if won {
		id = [...]uint32{t.AllianceWins, t.HordeWins}[f.Side]
	}
	f.WhenFree(tx, func(tx *world.Tx, p *world.Player) {
		s, before := tx.Content().Spells[id], p.Goods
		if s == nil {
			return
		}
		m.Spells.Trigger(tx, &p.Unit, &p.Unit, id)
		for i := range s.Effects {
			e := &s.Effects[i]
			mark := tx.Content().ItemTemplates[uint32(e.Item)]
			if e.Kind != content.EffectCreateItem || mark == nil {
				continue
			}
			if owed, given := uint32(max(e.Value(), 1)), p.Goods.Count(mark.ID, true)-before.Count(mark.ID, true); given < owed {
				name := m.Name(tx.Content())
				p.Letters = append(p.Letters, world.Letter{
					From: content.Actor(m.Battlemaster), Subject: mark.Name, Text: Phrase(tx, textOfLetter, name, name), Item: new(item.New(tx, mark, owed-given)),
				})
			}
		}
	})
}
