package auction

import (
	"cmp"
	"slices"
	"sync"
)

// board is the copy in memory of every auction that is committed.
type board struct {
	mu      sync.RWMutex
	byID    map[uint32]*lot
	ordered []*lot // by listOrder
}

func listOrder(a, b *lot) int {
	return cmp.Or(cmp.Compare(a.Buyout, b.Buyout), cmp.Compare(a.ID, b.ID))
}

// fill comes before any other use.
func (b *board) fill(lots []*lot) {
	slices.SortFunc(lots, listOrder)
	b.ordered, b.byID = lots, make(map[uint32]*lot, len(lots))
	for _, l := range lots {
		b.byID[l.ID] = l
	}
}

// put adds a lot, or replaces the one with its number.
func (b *board) put(l *lot) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.byID[l.ID] = l
	if at, found := slices.BinarySearchFunc(b.ordered, l, listOrder); found {
		b.ordered[at] = l
	} else {
		b.ordered = slices.Insert(b.ordered, at, l)
	}
}

func (b *board) drop(l *lot) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.byID, l.ID)
	if at, found := slices.BinarySearchFunc(b.ordered, l, listOrder); found {
		b.ordered = slices.Delete(b.ordered, at, at+1)
	}
}

// find returns the lot with a number, or nil.
func (b *board) find(id uint32) *lot {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.byID[id]
}

// where returns the lots that match, in order. It matches on a copy, so that no commit waits for a search.
func (b *board) where(match func(*lot) bool) []*lot {
	b.mu.RLock()
	all := slices.Clone(b.ordered)
	b.mu.RUnlock()
	return slices.DeleteFunc(all, func(l *lot) bool { return !match(l) })
}
