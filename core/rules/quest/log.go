package quest

import (
	"errors"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// The errors of Add and Fulfil, beside those of package item.
var (
	ErrLogFull  = errors.New("the quest log is full")
	ErrInLog    = errors.New("the quest is already in the log")
	ErrNotInLog = errors.New("the quest is not in the log")
)

// Add puts a quest in a player's log, whatever its terms, with the items that come with it. The giver may be nil.
// The player must not be held.
func Add(tx *world.Tx, p *world.Player, q *content.Quest, giver *world.Object) error {
	return add(tx, item.Edit(tx, p), q, giver)
}

func add(tx *world.Tx, d *item.Draft, q *content.Quest, giver *world.Object) error {
	p := d.Owner()
	slot := slices.Index(p.Quests.Log[:], 0)
	switch {
	case p.Quests.Holds(q.ID):
		return ErrInLog
	case slot < 0:
		return ErrLogFull
	}
	if err := topUp(tx, d, q.SourceItem, q.SourceCount); err != nil {
		return err
	}
	d.Apply(tx)
	d.Announce(item.Received)

	old := p.Quests.Record(q.ID)
	r := world.QuestRecord{Quest: q.ID, Status: world.QuestIncomplete, Finds: finds(p, q)}
	if q.Repeatable() {
		r.Rewarded, r.Choice = old.Rewarded, old.Choice
	}
	if q.Seconds != 0 {
		r.Deadline = tx.Now().Add(q.TimeLimit()).Unix()
	}
	if giver != nil {
		r.Giver = giver.GUID
	}
	p.Quests.Log[slot] = q.ID
	reputation.Reveal(p, tx.Content().FactionsByID[q.Faction])
	keep(tx, p, r)
	event.Emit(tx.Bus(), Accepted{Step{tx, p, q, giver}})
	review(tx, p)
	return nil
}

// topUp drafts as many of an item as the player lacks of a count.
func topUp(tx *world.Tx, d *item.Draft, entry, count uint32) error {
	if owned := d.Goods().Count(entry, true); owned < count {
		return d.Create(tx.Content().ItemTemplates[entry], count-owned)
	}
	return nil
}

// keep changes a player's record of a quest, and all that shows it.
func keep(tx *world.Tx, p *world.Player, r world.QuestRecord) {
	timed := r.Deadline != p.Quests.Record(r.Quest).Deadline
	p.Quests.Put(r)
	show(tx, p)
	tx.ReviewSparkles(p)
	if timed {
		setAlarm(tx, p)
	}
}

// strike takes a quest out of the log, and leaves a record of it.
func strike(tx *world.Tx, p *world.Player, r world.QuestRecord) {
	if slot := slices.Index(p.Quests.Log[:], r.Quest); slot >= 0 {
		p.Quests.Log[slot] = 0
	}
	keep(tx, p, r)
}

// show sets the fields of the log.
func show(tx *world.Tx, p *world.Player) {
	for slot, id := range p.Quests.Log {
		var progress, deadline uint32
		if q := tx.Content().QuestsByID[id]; q != nil {
			r := p.Quests.Record(id)
			progress, deadline = counters(q, r), uint32(r.Deadline)
			// The client shows a quest's event as done by the same flag.
			if r.Status == world.QuestComplete || r.EventDone {
				progress |= packet.QuestLogComplete
			}
			if r.Status == world.QuestFailed {
				progress, deadline = progress|packet.QuestLogFailed, 1
			}
		}
		first := field.PlayerQuestLog + field.Index(slot)*field.QuestLogStride
		p.SetUint(first, id)
		p.SetUint(first+1, progress)
		p.SetUint(first+2, deadline)
	}
}

// counters packs a quest's progress. The client counts items itself, but redraws only when the field changes.
func counters(q *content.Quest, r world.QuestRecord) (packed uint32) {
	counts, used := r.Deeds, 0
	for i, deed := range q.Deeds {
		if deed.Target != 0 {
			used = i + 1
		}
	}
	copy(counts[used:], r.Finds[:])
	for i, count := range counts {
		packed |= min(count, 1<<packet.QuestCounterBits-1) << (i * packet.QuestCounterBits)
	}
	return packed
}

// setAlarm has a player's timed quests fail when their time is up.
func setAlarm(tx *world.Tx, p *world.Player) {
	p.Quests.Alarm.Stop()
	var first world.QuestRecord
	for _, id := range p.Quests.Log {
		if r := p.Quests.Record(id); r.Deadline != 0 && (first.Deadline == 0 || r.Deadline < first.Deadline) {
			first = r
		}
	}
	if first.Deadline != 0 && p.Playing() {
		p.Quests.Alarm = tx.After(&p.Object, time.Unix(first.Deadline, 0).Sub(tx.Now()), func(tx *world.Tx) { Fail(tx, p, first.Quest) })
	}
}

// Fail ends a quest that is under way. It stays in the log until the player abandons it, unless it is repeatable and untimed.
func Fail(tx *world.Tx, p *world.Player, id uint32) {
	q, r := tx.Content().QuestsByID[id], p.Quests.Record(id)
	if q == nil || !p.Quests.UnderWay(id) {
		return
	}
	if r.Deadline != 0 {
		p.Send(&packet.QuestTimedOut{Quest: id})
	} else {
		p.Send(&packet.QuestFailed{Quest: id})
	}
	r.Status, r.Deadline = world.QuestFailed, 0
	keep(tx, p, r)
	event.Emit(tx.Bus(), Failed{stepOf(tx, p, q)})
	if q.Repeatable() && q.Seconds == 0 {
		p.WhenFree(tx, func(tx *world.Tx, p *world.Player) { _ = Drop(tx, p, id) }) // at worst it stays, as failed
	}
}

// Drop takes a quest out of the log, and destroys the items that are good for nothing else. The player must not be held.
func Drop(tx *world.Tx, p *world.Player, id uint32) error {
	if !p.Quests.Holds(id) {
		return nil
	}
	q, r := tx.Content().QuestsByID[id], p.Quests.Record(id)
	blank := world.QuestRecord{Quest: id, Rewarded: r.Rewarded, Choice: r.Choice}
	if q == nil { // a reload has taken it away
		strike(tx, p, blank)
		return nil
	}
	d, step := item.Edit(tx, p), stepOf(tx, p, q)
	if err := surrender(tx, d, q); err != nil {
		return err
	}
	strike(tx, p, blank)
	d.Apply(tx)
	d.Announce(item.Received)
	event.Emit(tx.Bus(), Abandoned{step})
	return nil
}

// surrender drafts the loss of a quest's items. One that starts the quest is kept, or given back for what it became.
func surrender(tx *world.Tx, d *item.Draft, q *content.Quest) error {
	items := tx.Content().ItemTemplates
	if q.SourceItem != 0 && items[q.SourceItem].StartsQuest != q.ID && d.Goods().Count(q.SourceItem, true) >= q.SourceCount {
		if err := d.Consume(q.SourceItem, q.SourceCount, true); err != nil {
			return err
		}
		if q.StartedBy != nil {
			if err := topUp(tx, d, q.StartedBy.ID, 1); err != nil {
				return err
			}
		}
	}
	for _, find := range q.Finds {
		if it := items[find.Item]; it != nil && it.Bonding >= content.BindsAsQuestItem && it.StartsQuest != q.ID {
			if err := d.Consume(it.ID, d.Goods().Count(it.ID, true), true); err != nil {
				return err
			}
		}
	}
	return nil
}

// Forget is Drop, and also wipes out that the quest was ever done.
func Forget(tx *world.Tx, p *world.Player, id uint32) error {
	err := Drop(tx, p, id)
	if err == nil {
		strike(tx, p, world.QuestRecord{Quest: id})
	}
	return err
}

// Abandon gives up the quest in a slot of the log.
func Abandon(tx *world.Tx, p *world.Player, req *packet.AbandonQuest) {
	if req.Slot < packet.QuestLogSlots {
		if err := Drop(tx, p, p.Quests.Log[req.Slot]); err != nil {
			item.Report(p, err)
		}
	}
}

// Swap has two slots of the log change places.
func Swap(tx *world.Tx, p *world.Player, req *packet.SwapQuests) {
	if log := &p.Quests.Log; max(req.First, req.Second) < packet.QuestLogSlots {
		log[req.First], log[req.Second] = log[req.Second], log[req.First]
		show(tx, p)
	}
}

// StatusName says how far a player is with a quest: not taken, incomplete, complete, failed or rewarded.
func StatusName(p *world.Player, id uint32) string {
	r := p.Quests.Record(id)
	if r.Rewarded && !p.Quests.Holds(id) {
		return "rewarded"
	}
	return map[world.QuestStatus]string{
		world.QuestNotTaken: "not taken", world.QuestIncomplete: "incomplete", world.QuestComplete: "complete", world.QuestFailed: "failed",
	}[r.Status]
}

// Waive is Drop, and records the quest as done without giving its rewards.
func Waive(tx *world.Tx, p *world.Player, q *content.Quest) error {
	err := Drop(tx, p, q.ID)
	if err == nil {
		strike(tx, p, world.QuestRecord{Quest: q.ID, Status: world.QuestComplete, Rewarded: true})
	}
	return err
}
