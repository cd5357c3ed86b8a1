package condition

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

func ofPlayer(test func(Question, *world.Player) bool) rule {
	return rule{
		needs: func(q Question) bool { return q.Target.AsPlayer() != nil },
		test:  func(q Question) bool { return test(q, q.Target.AsPlayer()) },
	}
}

func playerRules() map[Kind]rule {
	const (
		hasItem, wearsItem, ownsItem                          = 2, 3, 23
		rankAtLeast, rankAtMost, honorRank                    = 5, 30, 51
		onTeam, raceAndClass, argentCommission                = 6, 14, 10
		hasSkill, skillBelow, knowsSpell                      = 7, 29, 17
		questDone, questTaken, questAvailable, questUntouched = 8, 9, 19, 22
		inParty                                               = 45
	)
	rank := func(q Question, p *world.Player) uint32 { return uint32(reputation.RankWith(q.Tx, p, q.number(0))) }
	skill := func(q Question, p *world.Player) uint32 { return uint32(p.Skill(uint16(q.Values[0])).Value) }
	return map[Kind]rule{
		hasItem:  ofPlayer(func(q Question, p *world.Player) bool { return p.Goods.Count(q.number(0), false) >= q.number(1) }),
		ownsItem: ofPlayer(func(q Question, p *world.Player) bool { return p.Goods.Count(q.number(0), true) >= q.number(1) }),
		wearsItem: ofPlayer(func(q Question, p *world.Player) bool {
			return slices.ContainsFunc(p.Goods.Items, func(it world.Item) bool { return it.Template.ID == q.number(0) && it.Place.Worn() })
		}),
		rankAtLeast:  ofPlayer(func(q Question, p *world.Player) bool { return rank(q, p) >= q.number(1) }),
		rankAtMost:   ofPlayer(func(q Question, p *world.Player) bool { return rank(q, p) <= q.number(1) }),
		honorRank:    ofPlayer(func(q Question, p *world.Player) bool { return q.Compare(shownHonorRank(p), 0) }),
		onTeam:       ofPlayer(func(q Question, p *world.Player) bool { return p.Race.Team() == content.TeamOfFaction(q.number(0)) }),
		raceAndClass: ofPlayer(func(q Question, p *world.Player) bool { return p.Race.In(q.number(0)) && p.Class.In(q.number(1)) }),
		knowsSpell:   ofPlayer(func(q Question, p *world.Player) bool { return p.Knows(q.number(0)) == (q.Values[1] == 0) }),
		hasSkill:     ofPlayer(func(q Question, p *world.Player) bool { return skill(q, p) >= max(q.number(1), 1) }),
		// "Below 1" means that it lacks the skill; any other bound, that it has it.
		skillBelow: ofPlayer(func(q Question, p *world.Player) bool {
			return skill(q, p) < q.number(1) && (skill(q, p) > 0 || q.number(1) == 1)
		}),
		inParty:          ofPlayer(func(_ Question, p *world.Player) bool { return p.Party != nil }),
		argentCommission: ofPlayer(func(_ Question, p *world.Player) bool { return p.Auras.FindFunc(isCommission) != nil }),

		questDone: ofPlayer(func(q Question, p *world.Player) bool { return p.Quests.Done(q.number(0)) }),
		questTaken: ofPlayer(func(q Question, p *world.Player) bool {
			const onlyIncomplete, onlyComplete = 1, 2
			complete := p.Quests.Status(q.number(0)) == world.QuestComplete
			return p.Quests.UnderWay(q.number(0)) && (complete && q.Values[1] != onlyIncomplete || !complete && q.Values[1] != onlyComplete)
		}),
		questUntouched: ofPlayer(func(q Question, p *world.Player) bool {
			return !p.Quests.UnderWay(q.number(0)) && !p.Quests.Done(q.number(0))
		}),
		questAvailable: ofPlayer(func(q Question, p *world.Player) bool {
			quest := q.Tx.Content().QuestsByID[q.number(0)]
			return quest != nil && applicant{q.Tx, p, q.depth}.obstacle(quest) == NoObstacle
		}),
	}
}

// isCommission tells the auras of the Argent Dawn's trinkets by their look.
func isCommission(a *world.Aura) bool {
	const look = 3580
	return a.Spell.Visual == look && a.Spell.Is(content.SpellAbility, content.SpellWhileMounted)
}

// shownHonorRank returns a rank as players count it. The field counts the four of dishonour first.
func shownHonorRank(p *world.Player) int64 {
	if p.Rank() == 0 {
		return -int64(p.Byte(world.ByteRank))
	}
	return int64(p.Rank())
}
