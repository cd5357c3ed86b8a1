package loot

import (
	"maps"
	"math"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// mostItems is how many the client's window holds.
	mostItems = 16
	// deepest bounds references to references, so that a table which refers to itself ends.
	deepest = 4
)

// Purse is a range of copper.
type Purse struct{ Least, Most uint32 }

// Roll decides what a source gives a player, from a table that may be nil.
func Roll(tx *world.Tx, p *world.Player, source *world.Object, table *content.LootTable, money Purse) *world.Loot {
	return rollFor(tx, []*world.Player{p}, source, table, money)
}

// rollFor is Roll for those who share a source. What any of them may have can drop.
func rollFor(tx *world.Tx, earners []*world.Player, source *world.Object, table *content.LootTable, money Purse) *world.Loot {
	r := roller{tx: tx, earners: earners, source: source}
	r.table(table, 0, deepest)
	copper := uint64(money.Most)
	if money.Most > money.Least {
		copper = uint64(money.Least) + tx.Dice().Uint64N(uint64(money.Most-money.Least)+1)
	}
	l := &world.Loot{Money: uint32(min(float64(copper)*float64(tx.Settings().RateDropMoney), world.MaxMoney)), Items: r.items, ForQuests: r.forQuests}
	if len(earners) > 1 {
		divide(l, earners, r.takers)
	}
	return l
}

// Sample rolls a table, which may be nil, and returns the kinds of item that drop without making any. Those for
// quests count whoever the player is. With no player, rows that have a condition do not drop.
func Sample(tx *world.Tx, p *world.Player, table *content.LootTable) []*content.Item {
	r := roller{tx: tx, sample: []*content.Item{}}
	if p != nil {
		r.earners, r.source = []*world.Player{p}, &p.Object
	}
	r.table(table, 0, deepest)
	return r.sample
}

type roller struct {
	sample    []*content.Item // nil unless the roll is only a trial
	tx        *world.Tx
	earners   []*world.Player
	source    *world.Object
	items     []world.Item
	takers    [][]packet.GUID // of each item; nil for anyone
	forQuests uint32
}

func (r *roller) percent() float32 { return r.tx.Dice().Float32() * 100 }

func (r *roller) allowed(d *content.Drop) bool {
	return d.Condition == 0 || slices.ContainsFunc(r.earners, func(p *world.Player) bool { return condition.Holds(r.tx, p, r.source, d.Condition) })
}

func chanceOf(d *content.Drop) float32 { return float32(math.Abs(float64(d.Chance))) }

// table rolls a whole table, or only one of its groups.
func (r *roller) table(t *content.LootTable, only uint8, depth int) {
	if t == nil || depth == 0 {
		return
	}
	if only != 0 {
		r.group(t.Groups[only])
		return
	}
	for _, d := range t.Singles {
		rate := r.tx.Settings().RateDropReference
		if d.Item != nil {
			rate = r.tx.Settings().DropRate(d.Item.Quality)
		}
		switch {
		case chanceOf(d) < 100 && r.percent() >= chanceOf(d)*rate, !r.allowed(d):
		case d.Item != nil:
			r.add(d)
		default:
			for range d.Most {
				r.table(r.tx.Content().SharedLoot[uint32(-d.Least)], d.Group, depth-1)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(t.Groups)) {
		r.group(t.Groups[id])
	}
}

// group drops one item at most. Those with no chance of their own share what the others leave.
func (r *roller) group(drops []*content.Drop) {
	var sharing []*content.Drop
	roll := r.percent()
	for _, d := range drops {
		if !r.allowed(d) {
			continue
		}
		if d.Chance == 0 {
			sharing = append(sharing, d)
		} else if roll -= chanceOf(d); roll < 0 {
			r.add(d)
			return
		}
	}
	if len(sharing) > 0 {
		r.add(sharing[r.tx.Dice().IntN(len(sharing))])
	}
}

// suits reports whether a drop is for a player: not if it is for a quest that it is not on, or starts one that it has taken.
func (r *roller) suits(d *content.Drop, p *world.Player) bool {
	starts := r.tx.Content().QuestsByID[d.Item.StartsQuest]
	stale := starts != nil && !starts.Repeatable() && p.Quests.Status(starts.ID) != world.QuestNotTaken && d.Item.ExtraFlags&content.ItemAlwaysDrops == 0
	return condition.Holds(r.tx, p, r.source, d.Condition) && (d.Chance >= 0 && !stale || condition.Seeks(r.tx, p, d.Item))
}

// add puts a drop in the loot, if it suits someone.
func (r *roller) add(d *content.Drop) {
	if r.sample != nil {
		r.sample = append(r.sample, d.Item)
		return
	}
	takers := guids(slices.DeleteFunc(slices.Clone(r.earners), func(p *world.Player) bool { return !r.suits(d, p) }))
	if len(r.items) == mostItems || len(takers) == 0 {
		return
	}
	if d.Chance >= 0 && len(takers) == len(r.earners) {
		takers = nil
	}
	r.takers = append(r.takers, takers)
	if d.Chance < 0 {
		r.forQuests |= 1 << len(r.items)
	}
	least := uint32(max(d.Least, 1))
	count := least + r.tx.Dice().Uint32N(max(uint32(d.Most), least)-least+1)
	r.items = append(r.items, item.New(r.tx, d.Item, min(count, d.Item.MaxStack)))
}
