package content

import (
	"cmp"
	"slices"
)

// Shops holds what vendors sell, and what repairs and bank slots cost.
type Shops struct {
	OwnWares       map[uint32][]*Ware // by creature
	SharedWares    map[uint32][]*Ware // by Creature.WareList
	BankSlotPrices [6]uint32

	repairRates  map[uint32][]uint32 // by item level, then by kind of item
	qualityRates map[uint32]float32  // by row of DurabilityQuality.dbc
}

// Ware is a row of npc_vendor or npc_vendor_template.
type Ware struct {
	List      uint32 `db:"entry"`
	Slot      uint16 `db:"slot,optional"`
	Entry     uint32 `db:"item"`
	Most      uint32 `db:"maxcount"` // zero if it never sells out
	Restock   uint32 `db:"incrtime"` // seconds until another bundle comes in
	Condition uint32 `db:"condition_id"`

	Item *Item `db:"-"`
}

// RepairCost returns what it takes to restore some points of an item's durability, before any discount.
// Without the client's tables, a point costs a copper.
func (s *Shops) RepairCost(t *Item, points uint32) uint32 {
	const weaponKinds = 21 // the rates of armour follow those of weapons
	kind := 0
	switch t.Class {
	case ItemWeapon:
		kind = int(t.Subclass)
	case ItemArmor:
		kind = weaponKinds + int(t.Subclass)
	default:
	}
	rates := s.repairRates[uint32(t.Level)]
	quality, known := s.qualityRates[(uint32(t.Quality)+1)*2]
	if kind >= len(rates) || !known {
		return points
	}
	return uint32(float32(points*rates[kind]) * quality)
}

func (l *loader) loadShops() {
	l.OwnWares, l.SharedWares = l.wares("npc_vendor"), l.wares("npc_vendor_template")

	const costFields, pairFields = 30, 2
	l.repairRates, l.qualityRates = make(map[uint32][]uint32), make(map[uint32]float32)
	for _, r := range l.records("DurabilityCosts", costFields) {
		for i := 1; i < costFields; i++ {
			l.repairRates[r.Uint(0)] = append(l.repairRates[r.Uint(0)], r.Uint(i))
		}
	}
	for _, r := range l.records("DurabilityQuality", pairFields) {
		l.qualityRates[r.Uint(0)] = r.Float(1)
	}
	// The game's own prices stand in for a missing file.
	l.BankSlotPrices = [...]uint32{1000, 10_000, 100_000, 250_000, 500_000, 1_000_000}
	for _, r := range l.records("BankBagSlotPrices", pairFields) {
		if slot := r.Uint(0) - 1; slot < uint32(len(l.BankSlotPrices)) {
			l.BankSlotPrices[slot] = r.Uint(1)
		}
	}
}

func (l *loader) wares(table string) map[uint32][]*Ware {
	lists := make(map[uint32][]*Ware)
	each(l, table, func(w *Ware) {
		if w.Item = l.ItemTemplates[w.Entry]; l.has(w.Item != nil, table, "item") {
			lists[w.List] = append(lists[w.List], w)
		}
	})
	for _, list := range lists {
		slices.SortFunc(list, shelfOrder)
	}
	return lists
}

func shelfOrder(a, b *Ware) int {
	return cmp.Or(cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.Entry, b.Entry))
}
