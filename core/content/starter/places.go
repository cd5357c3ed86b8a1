package starter

import (
	"math"

	"github.com/castellan-server/castellan/core/content"
)

// camp is where one or two races begin.
type camp struct {
	name string // for the tele command
	content.Location
	zone        uint32
	zoneName    string
	exploreFlag uint16
	team        content.Team
}

func place(mapID uint32, x, y, z, o float32) content.Location {
	return content.Location{Map: mapID, Position: content.Position{X: x, Y: y, Z: z, O: o}}
}

var (
	northshire = camp{"Northshire", place(0, -8949.95, -132.493, 83.5312, 0), 12, "Elwynn Forest", 126, content.Alliance}
	trials     = camp{"ValleyOfTrials", place(1, -618.518, -4251.67, 38.718, 0), 14, "Durotar", 127, content.Horde}
	coldridge  = camp{"Coldridge", place(0, -6240.32, 331.033, 382.758, 6.17716), 1, "Dun Morogh", 119, content.Alliance}
	shadowglen = camp{"Shadowglen", place(1, 10311.3, 831.463, 1326.41, 5.48033), 141, "Teldrassil", 220, content.Alliance}
	deathknell = camp{"Deathknell", place(0, 1676.35, 1677.45, 121.67, 2.70526), 85, "Tirisfal Glades", 179, content.Horde}
	narache    = camp{"CampNarache", place(1, -2917.58, -257.98, 52.9968, 0), 215, "Mulgore", 272, content.Horde}

	camps = []camp{northshire, trials, coldridge, shadowglen, deathknell, narache}
)

// beside returns a spot a few steps from the start, facing it. Without terrain the height of the
// ground is unknown, so everything stands close by.
func (c camp) beside(bearing, yards float64) content.Location {
	sin, cos := math.Sincos(float64(c.O) + bearing)
	facing := math.Mod(float64(c.O)+bearing+3*math.Pi, 2*math.Pi)
	return place(c.Map, c.X+float32(cos*yards), c.Y+float32(sin*yards), c.Z, float32(facing))
}

// The faction templates of our creatures.
const (
	factionFriendly = 35
	factionWildlife = 7
)

func (w world) addPlaces() {
	w.add("map_template", row{"entry": 0, "map_name": "Eastern Kingdoms"})
	w.add("map_template", row{"entry": 1, "map_name": "Kalimdor"})
	for i, c := range camps {
		w.add("area_template", row{"entry": c.zone, "map_id": c.Map, "explore_flag": c.exploreFlag, "name": c.zoneName, "team": c.team})
		w.add("game_tele", row{"id": i + 1, "name": c.name}.at(c.Location))
	}

	const players, monsters = 1, 8 // faction groups, beside those of the two teams
	faction := func(id uint32, groups, friends, enemies content.Team) {
		w.add("faction_template", row{"id": id, "build": content.Build, "our_mask": groups, "friendly_mask": friends, "hostile_mask": enemies})
	}
	for race := content.Human; race <= content.Troll; race++ {
		team := race.Team()
		faction(race.Info().Faction, players|team, team, monsters|(content.Alliance|content.Horde)&^team)
	}
	faction(factionFriendly, 0, players, 0)
	faction(factionWildlife, 0, 0, 0)
}
