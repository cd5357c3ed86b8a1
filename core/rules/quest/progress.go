package quest

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// Deed is something that a player has done to a creature or an object.
type Deed struct {
	Target content.Actor
	Source packet.GUID // the very one; may be zero
	Spell  uint32      // zero for a kill or a use
	// Witnessed says that a companion did it. Then only a kill counts for a quest that is not sharable.
	Witnessed bool
	// Spoken says that it was only talked to, which does not count for a quest with an event.
	Spoken bool
}

// CreditAll counts a kill, a use or the cast of a spell for a player and its companions.
func CreditAll(tx *world.Tx, p *world.Player, target *world.Object, spell uint32) {
	for _, each := range tx.Companions(p, target) {
		Credit(tx, each, Deed{Target: target.Actor(), Source: target.GUID, Spell: spell, Witnessed: each != p})
	}
}

// Credit counts a deed for each of a player's quests that asks for it.
func Credit(tx *world.Tx, p *world.Player, deed Deed) {
	for _, id := range p.Quests.Log {
		q := tx.Content().QuestsByID[id]
		if q == nil || deed.Spell == 0 && deed.Target > 0 && !deed.Spoken && condition.RaidBars(tx, p, q) {
			continue
		}
		if deed.Spoken && q.HasEvent() || deed.Witnessed && q.Flags&content.QuestSharable == 0 && (deed.Spell != 0 || deed.Target < 0) {
			continue
		}
		r := p.Quests.Record(id)
		for i, asked := range q.Deeds {
			if r.Status == world.QuestIncomplete && asked.Target == deed.Target && asked.Spell == deed.Spell && r.Deeds[i] < asked.Count {
				r.Deeds[i]++
				p.Send(&packet.QuestCredit{Quest: id, Target: onTheWire(asked.Target), Count: r.Deeds[i], Needed: asked.Count, Source: deed.Source})
				settle(tx, p, q, r)
				break
			}
		}
	}
}

func onTheWire(a content.Actor) packet.QuestTarget {
	if a < 0 {
		return packet.QuestTarget(a.Entry()) | packet.QuestTargetObject
	}
	return packet.QuestTarget(a)
}

// Complete says that a quest's event has happened to a player: it has explored the place, or seen the escort
// through. The quest's other objectives stay as they are.
func Complete(tx *world.Tx, p *world.Player, id uint32) {
	switch q, r := tx.Content().QuestsByID[id], p.Quests.Record(id); {
	case q == nil:
	case r.Status == world.QuestIncomplete && !r.EventDone:
		r.EventDone = true
		p.Send(&packet.QuestEventDone{Quest: id})
		settle(tx, p, q, r)
	case q.Flags&content.QuestRewardsSelf != 0:
		rewardUnasked(p, id)
	}
}

// rewardUnasked rewards a quest that only marks something about a player.
func rewardUnasked(p *world.Player, id uint32) {
	p.Post(func(tx *world.Tx, p *world.Player) {
		q := tx.Content().QuestsByID[id]
		if q != nil && (p.Quests.UnderWay(id) || condition.QuestObstacle(tx, p, q) == condition.NoObstacle) {
			step := Step{Tx: tx, Player: p, Quest: q}
			if _, err := reward(step, 0); err != nil {
				item.Report(p, err)
			} else {
				event.Emit(tx.Bus(), Rewarded{step})
			}
		}
	})
}

// Fulfil meets all the objectives of a quest in a player's log, with whatever items, money and reputation that takes.
// The player must not be held.
func Fulfil(tx *world.Tx, p *world.Player, q *content.Quest) error {
	if !p.Quests.Holds(q.ID) {
		return ErrNotInLog
	}
	d := item.Edit(tx, p)
	if err := d.Earn(uint64(q.Price() - min(q.Price(), p.Goods.Money))); err != nil {
		return err
	}
	for _, find := range q.Finds {
		if err := topUp(tx, d, find.Item, find.Count); err != nil {
			return err
		}
	}
	d.Apply(tx)
	d.Announce(item.Received)
	if lacking := q.Standing - reputation.Standing(p, tx.Content().FactionsByID[q.Faction]); q.Faction != 0 && lacking > 0 {
		reputation.Gain(tx, p, q.Faction, lacking)
	}
	r := p.Quests.Record(q.ID)
	if r.EventDone = q.HasEvent(); r.Status == world.QuestFailed {
		r.Status = world.QuestIncomplete
	}
	for i, deed := range q.Deeds {
		r.Deeds[i] = deed.Count
	}
	settle(tx, p, q, r)
	return nil
}

// finds counts what a player has of the items that a quest asks for.
func finds(p *world.Player, q *content.Quest) (counts [4]uint32) {
	for i, find := range q.Finds {
		if find.Item != 0 {
			counts[i] = min(p.Goods.Count(find.Item, true), find.Count)
		}
	}
	return counts
}

// review brings a player's quests up to date with its goods and its reputation.
func review(tx *world.Tx, p *world.Player) {
	for _, id := range p.Quests.Log {
		q := tx.Content().QuestsByID[id]
		if q == nil || !p.Quests.UnderWay(id) {
			continue
		}
		r := p.Quests.Record(id)
		before := r.Finds
		r.Finds = finds(p, q)
		for i, find := range q.Finds {
			if r.Finds[i] > before[i] && find.Item != q.SourceItem {
				p.Send(&packet.QuestItemFound{Item: packet.ItemAmount{Entry: find.Item, Count: r.Finds[i] - before[i]}})
			}
		}
		settle(tx, p, q, r)
		if q.Aids != [4]content.QuestAid{} { // they have no count in the record
			tx.ReviewSparkles(p)
		}
	}
}

// settle keeps the record of a quest that is under way, with the status that it has earned.
func settle(tx *world.Tx, p *world.Player, q *content.Quest, r world.QuestRecord) {
	old := p.Quests.Record(q.ID)
	if r.Status = world.QuestIncomplete; met(tx, p, q, r) {
		r.Status = world.QuestComplete
	}
	if r == old {
		return
	}
	keep(tx, p, r)
	if r.Status == world.QuestComplete && old.Status != world.QuestComplete {
		event.Emit(tx.Bus(), Completed{stepOf(tx, p, q)})
		if q.Flags&content.QuestRewardsSelf != 0 {
			rewardUnasked(p, q.ID)
		}
	}
}

func met(tx *world.Tx, p *world.Player, q *content.Quest, r world.QuestRecord) bool {
	for i := range q.Deeds {
		if r.Deeds[i] < q.Deeds[i].Count || r.Finds[i] < q.Finds[i].Count {
			return false
		}
	}
	return (r.EventDone || !q.HasEvent()) && p.Goods.Money >= q.Price() &&
		(q.Faction == 0 || reputation.Standing(p, tx.Content().FactionsByID[q.Faction]) >= q.Standing)
}

// matters reports whether a game object is to sparkle for a player.
func matters(tx *world.Tx, p *world.Player, g *world.GameObject) bool {
	const forEveryone = -1
	switch g.Template.Type {
	case content.ObjectQuestGiver:
		if len(Menu(tx, p, &g.Object)) > 0 {
			return true
		}
	case content.ObjectChest, content.ObjectScenery, content.ObjectSpellFocus, content.ObjectGoober:
	default:
		return false
	}
	m := g.Template.Mechanism()
	if p.InGMMode() || m.Quest == forEveryone || p.Quests.Status(uint32(m.Quest)) == world.QuestIncomplete {
		return true
	}
	if table := tx.Content().ObjectLoot[m.Loot]; table != nil {
		sought := func(d *content.Drop) bool {
			return d.Chance < 0 && d.Item != nil && condition.Seeks(tx, p, d.Item) && condition.Holds(tx, p, &g.Object, d.Condition)
		}
		for _, group := range table.Groups {
			if slices.ContainsFunc(group, sought) {
				return true
			}
		}
		if slices.ContainsFunc(table.Singles, sought) {
			return true
		}
	}
	return awaits(tx, p, g.Actor())
}

// awaits reports whether one of a player's quests asks for more to be done to a kind of creature or object.
func awaits(tx *world.Tx, p *world.Player, target content.Actor) bool {
	for _, id := range p.Quests.Log {
		if q := tx.Content().QuestsByID[id]; q != nil && !condition.RaidBars(tx, p, q) {
			for i, deed := range q.Deeds {
				if deed.Target == target && p.Quests.Status(id) == world.QuestIncomplete && p.Quests.Record(id).Deeds[i] < deed.Count {
					return true
				}
			}
		}
	}
	return false
}
