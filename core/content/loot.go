package content

import (
	"cmp"
	"slices"
)

// Spoils holds what kills, chests and containers give.
type Spoils struct {
	CreatureLoot, ObjectLoot, ItemLoot, SharedLoot map[uint32]*LootTable
	SkinningLoot, PocketLoot, DisenchantLoot       map[uint32]*LootTable
	FishingLevels                                  map[uint32]int32           // the skill that a water takes, by area or zone
	FishingLoot                                    map[uint32]*LootTable      // by area or zone
	KillReputations                                map[uint32]*KillReputation // by creature
}

// LootTable is the rows of one entry of a loot template.
type LootTable struct {
	Singles []*Drop           // each is rolled by itself
	Groups  map[uint8][]*Drop // of each, one at most drops
}

// Drop is a row of a loot template.
type Drop struct {
	PatchRange
	Table     uint32  `db:"entry"`
	Entry     uint32  `db:"item"`
	Chance    float32 `db:"ChanceOrQuestChance"` // per cent; negative if only for a quest; zero for an equal share of its group's rest
	Group     uint8   `db:"groupid"`             // for a reference, the one group to roll, if any
	Least     int32   `db:"mincountOrRef"`       // if negative, it refers to a table of SharedLoot
	Most      uint8   `db:"maxcount"`            // for a reference, how often to roll
	Condition uint32  `db:"condition_id"`

	Item *Item `db:"-"` // nil for a reference
}

// KillReputation is a row of creature_onkill_reputation.
type KillReputation struct {
	SincePatch
	Creature uint32 `db:"creature_id"`
	ByTeam   bool   `db:"TeamDependent"` // the first award is for the Alliance, the second for the Horde
	Awards   [2]KillAward
}

// KillAward is reputation with one faction.
type KillAward struct {
	Faction  uint32 `db:"RewOnKillRepFaction%d"`
	Points   int32  `db:"RewOnKillRepValue%d"`
	UpToRank uint8  `db:"MaxStanding%d"`
	Shared   bool   `db:"IsTeamAward%d"` // the faction's parent gets half as much
}

func (l *loader) loadSpoils() {
	l.CreatureLoot, l.ObjectLoot = l.lootTables("creature_loot_template"), l.lootTables("gameobject_loot_template")
	l.ItemLoot, l.SharedLoot = l.lootTables("item_loot_template"), l.lootTables("reference_loot_template")
	l.SkinningLoot, l.PocketLoot = l.lootTables("skinning_loot_template"), l.lootTables("pickpocketing_loot_template")
	type waterRow struct {
		Area  uint32 `db:"entry"`
		Skill int32  `db:"skill"`
	}
	l.FishingLevels = make(map[uint32]int32)
	each(l, "skill_fishing_base_level", func(row *waterRow) { l.FishingLevels[row.Area] = row.Skill })
	l.DisenchantLoot, l.FishingLoot = l.lootTables("disenchant_loot_template"), l.lootTables("fishing_loot_template")
	l.KillReputations = keyed(l, "creature_onkill_reputation", func(r *KillReputation) uint32 { return r.Creature })
}

func (l *loader) lootTables(name string) map[uint32]*LootTable {
	var drops []*Drop
	each(l, name, func(d *Drop) {
		if d.Least >= 0 {
			d.Item = l.ItemTemplates[d.Entry]
		}
		if l.has(d.Least < 0 || d.Item != nil, name, "item") {
			drops = append(drops, d)
		}
	})
	// A seed gives the same loot on both engines only if the order does not depend on them.
	slices.SortStableFunc(drops, func(a, b *Drop) int { return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(a.Entry, b.Entry)) })
	tables := make(map[uint32]*LootTable)
	for _, d := range drops {
		if tables[d.Table] == nil {
			tables[d.Table] = &LootTable{Groups: make(map[uint8][]*Drop)}
		}
		if t := tables[d.Table]; d.Group > 0 && d.Item != nil {
			t.Groups[d.Group] = append(t.Groups[d.Group], d)
		} else {
			t.Singles = append(t.Singles, d)
		}
	}
	return tables
}
