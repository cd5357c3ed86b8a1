// Package pool chooses which members of each pool are there. Its functions run in a map.
package pool

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

// Draw is the choice that one map has made. Pools are drawn when they are first asked about.
type Draw struct {
	// eligible says which spawns may be chosen. One that is waiting to be replaced is chosen before any
	// other, so that a restart does not cut its wait short.
	eligible, waiting func(*world.Tx, content.SpawnID) bool

	drawn  map[uint32]bool // top pools
	chosen map[seat]bool
}

// seat is a member of a pool, without its chance.
type seat struct {
	spawn content.SpawnID
	pool  uint32
}

func seatOf(m content.PoolMember) seat { return seat{m.Spawn, m.Pool} }

// NewDraw returns a draw in which nothing is chosen yet.
func NewDraw(eligible, waiting func(*world.Tx, content.SpawnID) bool) *Draw {
	return &Draw{eligible: eligible, waiting: waiting, drawn: make(map[uint32]bool), chosen: make(map[seat]bool)}
}

// Holds reports whether a spawn has been chosen, or is in no pool.
func (d *Draw) Holds(tx *world.Tx, id content.SpawnID) bool {
	pool, pooled := tx.Content().PoolOf[id]
	return !pooled || d.Has(tx, pool, content.PoolMember{Spawn: id})
}

// Has reports whether a member of a pool has been chosen.
func (d *Draw) Has(tx *world.Tx, pool uint32, m content.PoolMember) bool {
	if top := tx.Content().TopPool(pool); top != nil && !d.drawn[top.ID] {
		d.Fill(tx, top)
	}
	return d.chosen[seatOf(m)]
}

// Release frees a spawn's place, and its pool's in the mother pool, for the next Fill. Either may be chosen again.
func (d *Draw) Release(tx *world.Tx, id content.SpawnID) {
	catalog := tx.Content()
	if !d.chosen[seat{spawn: id}] {
		return
	}
	delete(d.chosen, seat{spawn: id})
	for p := catalog.PoolsByID[catalog.PoolOf[id]]; p != nil && p.Mother != 0; {
		delete(d.chosen, seat{pool: p.ID})
		// Further out, a pool gives up its place only when nothing is left in it.
		if p = catalog.PoolsByID[p.Mother]; p != nil && slices.ContainsFunc(p.Members, func(m content.PoolMember) bool { return d.chosen[seatOf(m)] }) {
			return
		}
	}
}

// Fill drops the members of a top pool that may no longer be there, and chooses others up to each limit.
func (d *Draw) Fill(tx *world.Tx, top *content.Pool) {
	d.drawn[top.ID] = true
	d.fill(tx, top, int(top.Limit))
}

func (d *Draw) fill(tx *world.Tx, p *content.Pool, room int) {
	var first, rest []content.PoolMember
	for _, m := range p.Members {
		switch {
		case room == 0 || !anySpawn(tx, m, d.eligible):
			delete(d.chosen, seatOf(m))
		case d.chosen[seatOf(m)]:
			room--
		case anySpawn(tx, m, d.waiting):
			first = append(first, m)
		default:
			rest = append(rest, m)
		}
	}
	for _, free := range [][]content.PoolMember{first, rest} {
		for ; room > 0 && len(free) > 0; room-- {
			at := roll(tx, free, p.Limit == 1)
			d.chosen[seatOf(free[at])] = true
			free = slices.Delete(free, at, at+1)
		}
	}
	for _, m := range p.Members {
		if inner := tx.Content().PoolsByID[m.Pool]; m.Pool != 0 && d.chosen[seatOf(m)] {
			d.fill(tx, inner, int(inner.Limit))
		} else if m.Pool != 0 {
			d.fill(tx, inner, 0)
		}
	}
}

// anySpawn reports whether a test holds for a member that is a spawn, or for any spawn within one that is a pool.
func anySpawn(tx *world.Tx, m content.PoolMember, test func(*world.Tx, content.SpawnID) bool) bool {
	if m.Pool == 0 {
		return test(tx, m.Spawn)
	}
	return slices.ContainsFunc(tx.Content().PoolsByID[m.Pool].Members, func(m content.PoolMember) bool { return anySpawn(tx, m, test) })
}

// roll picks a member. Chances count only in a pool of one, where those that have none share what the others leave.
func roll(tx *world.Tx, free []content.PoolMember, byChance bool) int {
	if !byChance {
		return tx.Dice().IntN(len(free))
	}
	left, sharers := 100.0, 0.0
	for _, m := range free {
		if left -= float64(max(m.Chance, 0)); m.Chance <= 0 {
			sharers++
		}
	}
	return slices.Index(free, world.Pick(tx, free, func(m content.PoolMember) float64 {
		if m.Chance > 0 {
			return float64(m.Chance)
		}
		return max(left, 0) / sharers
	}))
}
