package condition

import (
	"cmp"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// Obstacle is what keeps a player from taking a quest, in words for the staff.
type Obstacle string

// The obstacles, in the order in which they are looked for. The last two pass by themselves.
const (
	NoObstacle    Obstacle = ""
	Closed        Obstacle = "it is disabled, or its game event is not on"
	AlreadyTaken  Obstacle = "it is already taken or done"
	WrongRace     Obstacle = "it is for other races"
	WrongClass    Obstacle = "it is for other classes"
	LevelTooHigh  Obstacle = "the level is too high"
	SkillTooLow   Obstacle = "a skill is too low"
	WrongStanding Obstacle = "a reputation is too low or too high"
	Excluded      Obstacle = "another of its exclusive group is taken or done"
	Locked        Obstacle = "an earlier quest is needed"
	OutOfOrder    Obstacle = "a neighbour in its chain, or a breadcrumb, is in the way"
	Unmet         Obstacle = "its condition is not met"
	LevelTooLow   Obstacle = "the level is too low"
	OtherTimed    Obstacle = "another timed quest is under way"
)

// QuestObstacle says why a player can't take a quest, if it can't. It does not look for room in the log or the bags.
func QuestObstacle(tx *world.Tx, p *world.Player, q *content.Quest) Obstacle {
	return applicant{tx: tx, p: p}.obstacle(q)
}

// QuestInSeason reports whether a quest is open to anyone just now.
func QuestInSeason(tx *world.Tx, q *content.Quest) bool {
	return !q.Disabled() && (q.Events == nil || slices.ContainsFunc(q.Events, func(id uint16) bool { return calendar.Active(tx, id) }))
}

type applicant struct {
	tx    *world.Tx
	p     *world.Player
	depth int // as of a Question
}

func (a applicant) obstacle(q *content.Quest) Obstacle {
	p, log := a.p, &a.p.Quests
	standing := func(faction uint32) int32 { return reputation.Standing(p, a.tx.Content().FactionsByID[faction]) }
	begun := func(id uint32) bool { return log.UnderWay(id) || log.Done(id) }
	switch {
	case !QuestInSeason(a.tx, q):
		return Closed
	case log.Status(q.ID) != world.QuestNotTaken:
		return AlreadyTaken
	case !p.Race.In(q.Races):
		return WrongRace
	case !p.Class.In(q.Classes):
		return WrongClass
	case q.MaxLevel != 0 && p.Level() > q.MaxLevel:
		return LevelTooHigh
	case q.Skill != 0 && p.Skill(q.Skill).Value < q.SkillValue:
		return SkillTooLow
	case q.MinFaction != 0 && standing(q.MinFaction) < q.MinStanding, q.MaxFaction != 0 && standing(q.MaxFaction) >= q.MaxStanding:
		return WrongStanding
	case q.Group > 0 && slices.ContainsFunc(q.Fellows, begun):
		return Excluded
	case q.After != nil && !slices.ContainsFunc(q.After, a.passed):
		return Locked
	case begun(q.Sequel), slices.ContainsFunc(q.Prequels, log.UnderWay), slices.ContainsFunc(q.Breadcrumbs, log.Holds), !a.leadsSomewhere(q):
		return OutOfOrder
	case q.Condition != 0 && !(Question{Tx: a.tx, depth: a.depth}).Ask(q.Condition, &p.Object):
		return Unmet
	case p.Level() < q.MinLevel:
		return LevelTooLow
	case q.Seconds != 0 && slices.ContainsFunc(log.Log[:], func(id uint32) bool { return log.Record(id).Deadline != 0 }):
		return OtherTimed
	}
	return NoObstacle
}

// passed reports whether one entry of a quest's After is satisfied.
func (a applicant) passed(entry int32) bool {
	test := func(id uint32) bool { return a.p.Quests.Record(id).Rewarded }
	if entry < 0 {
		test = a.p.Quests.UnderWay
	}
	earlier := a.tx.Content().QuestsByID[uint32(max(entry, -entry))]
	return test(earlier.ID) && (earlier.Group >= 0 || !slices.ContainsFunc(earlier.Fellows, func(id uint32) bool { return !test(id) }))
}

// leadsSomewhere is false for a breadcrumb to a quest that the player can't take.
func (a applicant) leadsSomewhere(q *content.Quest) bool {
	goal := a.tx.Content().QuestsByID[q.LeadsTo]
	a.depth++
	return goal == nil || a.depth <= deepest && a.obstacle(goal) == NoObstacle
}

// Seeks reports whether one of a player's quests has a use for more of an item.
func Seeks(tx *world.Tx, p *world.Player, it *content.Item) bool {
	for _, id := range p.Quests.Log {
		q := tx.Content().QuestsByID[id]
		if q == nil || p.Quests.Status(id) != world.QuestIncomplete || RaidBars(tx, p, q) {
			continue
		}
		for i, find := range q.Finds {
			aid := q.Aids[i]
			if find.Item == it.ID && p.Goods.Count(it.ID, true) < find.Count ||
				aid.Item == it.ID && p.Goods.Count(it.ID, true) < max(it.MaxOwned, cmp.Or(aid.Count, it.MaxStack)) {
				return true
			}
		}
	}
	return false
}

// RaidBars reports whether a player gets no kills and drops for a quest because it is in a raid.
func RaidBars(tx *world.Tx, p *world.Player, q *content.Quest) bool {
	const raidQuest = 62
	return p.InRaid() && q.Type != raidQuest && q.Flags&content.QuestForRaids == 0 && !tx.Settings().QuestsIgnoreRaid
}
