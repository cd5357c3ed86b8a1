package content

import (
	"cmp"
	"maps"
	"slices"
)

const questTable = "quest_template"

func (l *loader) loadQuests() {
	l.QuestsByID = keyed(l, questTable, func(q *Quest) uint32 { return q.ID })
	groups := make(map[int32][]uint32)
	for _, id := range slices.Sorted(maps.Keys(l.QuestsByID)) {
		q := l.QuestsByID[id]
		l.mendQuest(q)
		l.chainQuest(q)
		groups[q.Group] = append(groups[q.Group], id)
	}
	for id, q := range l.QuestsByID {
		if q.Group != 0 {
			q.Fellows = slices.DeleteFunc(slices.Clone(groups[q.Group]), func(other uint32) bool { return other == id })
		}
	}
	for _, it := range l.ItemTemplates {
		if q := l.QuestsByID[it.StartsQuest]; q != nil && (q.StartedBy == nil || it.ID < q.StartedBy.ID) {
			q.StartedBy = it
		}
	}
	l.loadQuestGivers()
	l.loadQuestOccasions()

	type rate struct {
		Faction uint32  `db:"faction"`
		Rate    float32 `db:"quest_rate"`
	}
	l.QuestReputationRates = make(map[uint32]float32)
	each(l, "reputation_reward_rate", func(r *rate) { l.QuestReputationRates[r.Faction] = r.Rate })
	l.MailLoot = l.lootTables("mail_loot_template")
}

// mendQuest drops the parts of a quest that name something missing, so that the rest can be played.
func (l *loader) mendQuest(q *Quest) {
	usable := func(item uint32) bool {
		return item != 0 && l.has(l.ItemTemplates[item] != nil, questTable, "item for an objective or a reward")
	}
	if q.SourceCount = max(q.SourceCount, 1); !usable(q.SourceItem) {
		q.SourceItem, q.SourceCount = 0, 0
	}
	for i := range q.Deeds {
		if !usable(q.Finds[i].Item) || q.Finds[i].Count == 0 {
			q.Finds[i] = QuestFind{}
		}
		if !usable(q.Aids[i].Item) {
			q.Aids[i] = QuestAid{}
		}
		if d := q.Deeds[i]; d.Target == 0 || !l.has(l.exists(d.Target), questTable, "target for an objective") {
			q.Deeds[i] = QuestDeed{}
		}
	}
	closeUp := func(items, counts []uint32) {
		kept := 0
		for i, item := range items {
			if usable(item) && counts[i] > 0 {
				items[kept], counts[kept] = item, counts[i]
				kept++
			}
		}
		clear(items[kept:])
		clear(counts[kept:])
	}
	closeUp(q.Reward.Choices[:], q.Reward.ChoiceCounts[:])
	closeUp(q.Reward.Items[:], q.Reward.ItemCounts[:])
}

func (l *loader) exists(a Actor) bool {
	return a > 0 && l.CreatureTemplates[a.Entry()] != nil || a < 0 && l.ObjectTemplates[a.Entry()] != nil
}

// chainQuest ties a quest to those that it names. A tie to a missing one is dropped.
func (l *loader) chainQuest(q *Quest) {
	find := func(id int32) *Quest {
		other := l.QuestsByID[uint32(max(id, -id))]
		if id != 0 && l.has(other != nil, questTable, "quest for a link of its chain") {
			return other
		}
		return nil
	}
	if previous := find(q.Previous); previous != nil && previous.LeadsTo == 0 { // a breadcrumb can be skipped
		q.After = append(q.After, q.Previous)
	}
	if next := find(q.Unlocks); next != nil {
		next.After = append(next.After, int32(q.ID)*int32(cmp.Compare(q.Unlocks, 0)))
	}
	if sequel := find(int32(q.Sequel)); sequel != nil {
		sequel.Prequels = append(sequel.Prequels, q.ID)
	} else {
		q.Sequel = 0
	}
	for goal := find(int32(q.LeadsTo)); goal != nil && !slices.Contains(goal.Breadcrumbs, q.ID); goal = l.QuestsByID[goal.LeadsTo] {
		goal.Breadcrumbs = append(goal.Breadcrumbs, q.ID)
	}
}

func (l *loader) loadQuestGivers() {
	type relation struct {
		PatchRange
		Entry Actor  `db:"id"`
		Quest uint32 `db:"quest"`
	}
	l.QuestGivers = make(map[Actor]*QuestGiver)
	giver := func(a Actor) *QuestGiver {
		if l.QuestGivers[a] == nil {
			l.QuestGivers[a] = new(QuestGiver)
		}
		return l.QuestGivers[a]
	}
	relate := func(table string, sign Actor, tie func(Actor, *Quest)) {
		var rows []*relation
		each(l, table, func(r *relation) { rows = append(rows, r) })
		slices.SortFunc(rows, func(a, b *relation) int { return cmp.Or(cmp.Compare(a.Quest, b.Quest), cmp.Compare(a.Entry, b.Entry)) })
		for _, r := range slices.CompactFunc(rows, func(a, b *relation) bool { return a.Quest == b.Quest && a.Entry == b.Entry }) {
			if q := l.QuestsByID[r.Quest]; l.has(q != nil, table, "quest") && l.has(l.exists(sign*r.Entry), table, "template") {
				tie(sign*r.Entry, q)
			}
		}
	}
	gives := func(a Actor, q *Quest) { giver(a).Gives, q.Givers = append(giver(a).Gives, q), append(q.Givers, a) }
	ends := func(a Actor, q *Quest) { giver(a).Ends, q.Enders = append(giver(a).Ends, q), append(q.Enders, a) }
	relate("creature_questrelation", 1, gives)
	relate("gameobject_questrelation", -1, gives)
	relate("creature_involvedrelation", 1, ends)
	relate("gameobject_involvedrelation", -1, ends)
	each(l, "quest_greeting", func(g *QuestGreeting) {
		if g.OfObject {
			g.Entry = -g.Entry
		}
		giver(g.Entry).Greeting = g
	})
}

// loadQuestOccasions reads which quests belong to game events, and which are done by exploring.
func (l *loader) loadQuestOccasions() {
	type season struct {
		Quest uint32 `db:"quest"`
		Event uint16 `db:"event"`
		Patch uint8  `db:"patch_min,optional"`
	}
	each(l, "game_event_quest", func(s *season) {
		if q := l.QuestsByID[s.Quest]; s.Patch <= l.from.Patch && l.has(q != nil, "game_event_quest", "quest") {
			q.Events = append(q.Events, s.Event)
		}
	})
	type goal struct {
		Trigger uint32 `db:"id"`
		Quest   uint32 `db:"quest"`
	}
	l.TriggerQuests = make(map[uint32]uint32)
	each(l, "areatrigger_involvedrelation", func(g *goal) {
		const table = "areatrigger_involvedrelation"
		if q := l.QuestsByID[g.Quest]; l.has(q != nil, table, "quest") && l.has(l.AreaTriggers[g.Trigger] != nil, table, "trigger") {
			l.TriggerQuests[g.Trigger] = q.ID
			q.Special |= questHasEvent
		}
	})
}
