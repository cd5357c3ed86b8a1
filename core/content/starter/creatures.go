package starter

import "github.com/castellan-server/castellan/core/content"

// resident is a creature that stands in every camp.
type resident struct {
	name, title    string
	kind           uint8
	displays       [2]uint32 // in Alliance and Horde camps
	faction        uint32
	level          uint8
	bearing, yards float64
	services       uint32
}

const (
	beast, humanoid, critter              = 1, 7, 8
	serviceQuests                         = 0x2
	serviceAuctions                       = 0x1000
	serviceShop                           = 0x4004 // sells and repairs
	wareList                              = firstEntry
	lootTable, mostCopper, respawnSeconds = firstEntry, 8, 20
	highestLevel                          = 10
)

var residents = []resident{
	{"Camp Warden", "Keeper of the Watch", humanoid, [2]uint32{3167, 9794}, factionFriendly, highestLevel, 0.5, 3, serviceQuests},
	{"Camp Hare", "", critter, [2]uint32{328, 328}, factionWildlife, 1, 2, 3, 0},
	{"Stray Forager", "", beast, [2]uint32{447, 503}, factionWildlife, 1, 3, 4, 0},
	{"Camp Broker", "Auctioneer", humanoid, [2]uint32{7992, 8000}, factionFriendly, highestLevel, 5, 3, serviceAuctions},
	{"Camp Sutler", "Supplies and Repairs", humanoid, [2]uint32{3277, 1879}, factionFriendly, highestLevel, 1.2, 3, serviceShop | serviceQuests},
}

func (w world) addCreatures() {
	for level := 1; level <= highestLevel; level++ {
		w.add("creature_classlevelstats", row{"class": content.Warrior, "level": level, "health": 27 + 15*level, "melee_damage": 1 + level, "armor": 15 * level})
	}
	w.add("creature_loot_template", row{"entry": lootTable, "item": itemLinen, "ChanceOrQuestChance": 60, "maxcount": 2})
	w.add("creature_loot_template", row{"entry": lootTable, "item": itemJerky, "ChanceOrQuestChance": 25, "maxcount": 1})
	for i, r := range residents {
		for side, team := range []content.Team{content.Alliance, content.Horde} {
			entry := firstEntry + 2*i + side
			var loot, money int
			if r.kind == beast {
				loot, money = lootTable, mostCopper
			}
			w.add("creature_template", row{
				"entry": entry, "name": r.name, "subname": r.title, "type": r.kind, "display_id1": r.displays[side],
				"faction": r.faction, "level_min": r.level, "level_max": r.level, "unit_class": content.Warrior, "npc_flags": r.services,
				"vendor_id": wareList, "loot_id": loot, "gold_min": money / 2, "gold_max": money,
			})
			for _, c := range camps {
				if c.team == team {
					w.add("creature", row{"guid": len(w["creature"]) + 1, "id": entry, "spawntimesecsmin": respawnSeconds, "spawntimesecsmax": respawnSeconds}.at(c.beside(r.bearing, r.yards)))
				}
			}
		}
	}
}

// addWares stocks the sutlers. They have two pouches at a time, and get another each minute.
func (w world) addWares() {
	const pouches, restockSeconds = 2, 60
	for slot, id := range []uint32{itemJerky, itemWater, itemPouch, itemSword, itemMace, itemStaff, itemDagger} {
		ware := row{"entry": wareList, "slot": slot + 1, "item": id, "maxcount": 0, "incrtime": 0}
		if id == itemPouch {
			ware["maxcount"], ware["incrtime"] = pouches, restockSeconds
		}
		w.add("npc_vendor_template", ware)
	}
}
