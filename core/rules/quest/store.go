package quest

import (
	"context"
	"slices"

	"github.com/castellan-server/castellan/core/rules/save"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/world"
)

type row struct {
	Character uint32 `db:"guid"`
	world.QuestRecord
}

// Parts returns what this package stores about a character: its quests, and the letters that they have earned.
// Post adds one of those to a transaction.
func Parts(post func(ctx context.Context, tx *store.Tx, to uint32, l world.Letter) error) []save.Part {
	return []save.Part{
		&save.Table[row]{Name: "character_queststatus", Keys: 2, Load: load, Rows: rows},
		&save.Outbox[world.Letter]{Entries: func(p *world.Player) []world.Letter { return p.Letters }, Write: post},
	}
}

// load passes over quests that the game data lacks, and those that the log has no slot for. Their rows stay.
func load(ctx context.Context, from save.Source, p *world.Player) error {
	stored, err := store.Select[world.QuestRecord](ctx, from.DB, `SELECT * FROM character_queststatus WHERE guid = ? ORDER BY quest`, p.ID)
	for _, r := range stored {
		q := from.Content.QuestsByID[r.Quest]
		if q == nil {
			continue
		}
		if r.Status != world.QuestComplete && r.Status != world.QuestIncomplete && r.Status != world.QuestFailed {
			r.Status = world.QuestNotTaken
		}
		if r.Status != world.QuestNotTaken && (!r.Rewarded || q.Repeatable()) {
			slot := slices.Index(p.Quests.Log[:], 0)
			if slot < 0 {
				continue
			}
			p.Quests.Log[slot] = r.Quest
		}
		// VMaNGOS writes the time of the save where there is no limit.
		if q.Seconds == 0 || !p.Quests.Holds(r.Quest) || r.Status == world.QuestFailed {
			r.Deadline = 0
		}
		p.Quests.Put(r)
	}
	return err
}

func rows(p *world.Player) []row {
	list := make([]row, len(p.Quests.Records))
	for i, r := range p.Quests.Records {
		r.Giver = 0
		list[i] = row{p.ID, r}
	}
	return list
}

// restore shows a loaded player's log. Time that ran out while it was away fails a quest at once.
func restore(tx *world.Tx, p *world.Player) {
	for _, id := range p.Quests.Log {
		if q, r := tx.Content().QuestsByID[id], p.Quests.Record(id); q != nil && p.Quests.UnderWay(id) {
			// What VMaNGOS's `quest complete` finished has no mark of its event.
			r.EventDone = r.EventDone || q.HasEvent() && r.Status == world.QuestComplete
			if r.Finds, r.Status = finds(p, q), world.QuestIncomplete; met(tx, p, q, r) {
				r.Status = world.QuestComplete
			}
			p.Quests.Put(r)
		}
	}
	show(tx, p)
	setAlarm(tx, p)
}
