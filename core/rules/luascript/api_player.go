package luascript

import (
	"errors"
	"math"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/skill"
	"github.com/castellan-server/castellan/core/world"
)

var errHeld = errors.New("the player is in the middle of a trade, a letter or an auction")

func playerMethods() map[string]method {
	questAt := func(tx *world.Tx, a args) *content.Quest { return row(a, 2, "quest", tx.Content().QuestsByID) }
	return map[string]method{
		"race":     reads(func(o *world.Object) content.Race { return o.AsPlayer().Race }),
		"class":    reads(func(o *world.Object) content.Class { return o.AsPlayer().Class }),
		"gm_level": reads(func(o *world.Object) uint8 { return uint8(o.AsPlayer().Access) }),
		"money":    reads(func(o *world.Object) uint32 { return o.AsPlayer().Goods.Money }),
		"team": reads(func(o *world.Object) string {
			if o.AsPlayer().Race.Team() == content.Alliance {
				return "alliance"
			}
			return "horde"
		}),
		"message": does(func(_ *world.Tx, o *world.Object, a args) { o.AsPlayer().Inform(a.text(2)) }),
		"notify":  does(func(_ *world.Tx, o *world.Object, a args) { o.AsPlayer().Send(&packet.Notification{Text: a.text(2)}) }),
		"teleport": does(func(tx *world.Tx, o *world.Object, a args) {
			to := content.Location{Map: a.id(2), Position: a.position(3)}
			if err := move.CheckDestination(tx.Content(), to); err != nil {
				a.RaiseError("%v", err)
			}
			if a.m.guest == o.AsPlayer() {
				a.m.guestBound = &to
				return
			}
			unlessGone(tx, o, func(tx *world.Tx) { _ = move.Teleport(tx, o.AsPlayer(), to) }) // the destination has been checked
		}),
		"give_xp": does(func(tx *world.Tx, o *world.Object, a args) { progress.GiveXP(tx, o.AsPlayer(), a.count(2), 0) }),
		"knows":   func(_ *world.Tx, o *world.Object, a args) any { return o.AsPlayer().Knows(a.id(2)) },
		"learn": func(tx *world.Tx, o *world.Object, a args) any {
			return skill.Learn(tx, o.AsPlayer(), row(a, 2, "spell", tx.Content().Spells).ID)
		},
		"item_count": func(_ *world.Tx, o *world.Object, a args) any { return o.AsPlayer().Goods.Count(a.id(2), false) },
		"give_item": edits(func(tx *world.Tx, d *item.Draft, a args) error {
			return d.Create(row(a, 2, "item", tx.Content().ItemTemplates), a.count(3))
		}),
		"take_item":  edits(func(_ *world.Tx, d *item.Draft, a args) error { return d.Consume(a.id(2), a.count(3), false) }),
		"give_money": edits(func(_ *world.Tx, d *item.Draft, a args) error { return d.Earn(uint64(a.whole(2, 0, math.MaxInt32))) }),
		"take_money": edits(func(_ *world.Tx, d *item.Draft, a args) error { return d.Pay(uint64(a.whole(2, 0, math.MaxInt32))) }),
		"quest_status": func(tx *world.Tx, o *world.Object, a args) any {
			return quest.StatusName(o.AsPlayer(), questAt(tx, a).ID)
		},
		"add_quest": func(tx *world.Tx, o *world.Object, a args) any {
			if o.AsPlayer().Held() {
				return outcome(errHeld)
			}
			return outcome(quest.Add(tx, o.AsPlayer(), questAt(tx, a), nil))
		},
		"quest_event": does(func(tx *world.Tx, o *world.Object, a args) { quest.Complete(tx, o.AsPlayer(), questAt(tx, a).ID) }),
		"fail_quest":  does(func(tx *world.Tx, o *world.Object, a args) { quest.Fail(tx, o.AsPlayer(), questAt(tx, a).ID) }),
		"credit": does(func(tx *world.Tx, o *world.Object, a args) {
			quest.Credit(tx, o.AsPlayer(), quest.Deed{Target: content.Actor(a.whole(2, math.MinInt32, math.MaxInt32))})
		}),
	}
}

// edits adapts a change to a player's goods, which is made whole or not at all.
func edits(change func(*world.Tx, *item.Draft, args) error) method {
	return func(tx *world.Tx, o *world.Object, a args) any {
		if o.AsPlayer().Held() {
			return outcome(errHeld)
		}
		d := item.Edit(tx, o.AsPlayer())
		err := change(tx, d, a)
		if err == nil {
			d.Apply(tx)
			d.Announce(item.Received)
		}
		return outcome(err)
	}
}
