package script

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/pvp"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/world"
)

// playerCommands move players' quests along, give them things and take them, and flag them for PvP.
func playerCommands() commands {
	const complete, killCredit, give, fly, gather, take, fail, talkCredit, setPvP = 7, 8, 17, 30, 36, 40, 70, 83, 86
	return commands{
		complete: always(player, completeQuest),
		fail:     always(player, func(q cue, p *world.Player) { failQuest(q.tx, p, q.Data[0]) }),
		gather:   always(player, func(q cue, p *world.Player) { event.Emit(q.tx.Bus(), object.Gathering{Player: p, Area: q.Data[0]}) }),
		killCredit: always(player, func(q cue, p *world.Player) {
			for _, member := range party(q.tx, p, q.on(1)) {
				quest.Credit(q.tx, member, quest.Deed{Target: content.Actor(q.Data[0])})
			}
		}),
		talkCredit: by(player, func(q cue, p *world.Player) outcome {
			other := q.besidePlayer()
			if other != nil {
				quest.Credit(q.tx, p, quest.Deed{Target: other.Actor(), Source: other.GUID, Spoken: true})
			}
			return doneIf(other != nil)
		}),
		give: withGoods(func(tx *world.Tx, p *world.Player, entry, count uint32) {
			d := item.Edit(tx, p)
			if err := d.Create(tx.Content().ItemTemplates[entry], count); err != nil {
				item.Report(p, err)
				return
			}
			d.Announce(item.Received)
			d.Apply(tx)
		}),
		take: withGoods(func(tx *world.Tx, p *world.Player, entry, count uint32) {
			// It takes as many as there are.
			d := item.Edit(tx, p)
			for count > 0 && d.Consume(entry, 1, false) == nil {
				count--
			}
			d.Apply(tx)
		}),
		fly: by(player, func(q cue, p *world.Player) outcome { return doneIf(taxi.Send(q.tx, p, q.Data[0])) }),
		setPvP: always(player, func(q cue, p *world.Player) {
			if q.on(0) {
				pvp.Raise(q.tx, p)
			} else {
				pvp.Lower(q.tx, p)
			}
		}),
	}
}

// withGoods makes a command of a change to a player's items, which waits while those are held for a transfer.
func withGoods(change func(tx *world.Tx, p *world.Player, entry, count uint32)) command {
	return by(player, func(q cue, p *world.Player) outcome {
		entry, count := q.Data[0], max(q.Data[1], 1)
		known := q.tx.Content().ItemTemplates[entry] != nil
		if known {
			p.WhenFree(q.tx, func(tx *world.Tx, p *world.Player) { change(tx, p, entry, count) })
		}
		return doneIf(known)
	})
}

// besidePlayer returns whichever of the source and the target is not a player, or nil.
func (q cue) besidePlayer() *world.Object {
	for _, o := range [...]*world.Object{q.source, q.target} {
		if o != nil && o.AsPlayer() == nil {
			return o
		}
	}
	return nil
}

func party(tx *world.Tx, p *world.Player, whole bool) []*world.Player {
	if whole {
		return tx.Companions(p, &p.Object)
	}
	return []*world.Player{p}
}

// completeQuest has a quest's event happen to those who are near enough. The others fail.
func completeQuest(q cue, p *world.Player) {
	other := q.besidePlayer()
	for _, member := range party(q.tx, p, q.on(2)) {
		if !q.on(1) || other == nil || member.Reaches(other, float32(q.Data[1])) {
			quest.Complete(q.tx, member, q.Data[0])
		} else {
			quest.Fail(q.tx, member, q.Data[0])
		}
	}
}

func failQuest(tx *world.Tx, p *world.Player, id uint32) {
	for _, member := range party(tx, p, true) {
		quest.Fail(tx, member, id)
	}
}
