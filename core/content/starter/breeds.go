package starter

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
)

const topLevel = 60

// figures is strength, agility, stamina, intellect, spirit, base health and base mana.
type figures [7]int

// people is what a race brings to a character.
type people struct {
	camp      camp
	classes   []content.Class
	languages []uint32
	bonus     figures
}

// calling is what a class brings to a character.
type calling struct {
	first, last figures // at levels 1 and 60
	weapon      uint32
	spells      []uint32
}

const (
	warrior, paladin, hunter = content.Warrior, content.Paladin, content.Hunter
	rogue, priest, shaman    = content.Rogue, content.Priest, content.Shaman
	mage, warlock, druid     = content.Mage, content.Warlock, content.Druid
)

var peoples = map[content.Race]people{
	content.Human:    {northshire, []content.Class{warrior, paladin, rogue, priest, mage, warlock}, []uint32{spellCommon}, figures{}},
	content.Orc:      {trials, []content.Class{warrior, hunter, rogue, shaman, warlock}, []uint32{spellOrcish}, figures{3, -3, 2, -3, 3}},
	content.Dwarf:    {coldridge, []content.Class{warrior, paladin, hunter, rogue, priest}, []uint32{spellCommon, spellDwarven}, figures{2, -4, 3, -1, -1}},
	content.NightElf: {shadowglen, []content.Class{warrior, hunter, rogue, priest, druid}, []uint32{spellCommon, spellDarnassian}, figures{-3, 5, -1}},
	content.Undead:   {deathknell, []content.Class{warrior, rogue, priest, mage, warlock}, []uint32{spellOrcish, spellGutterspeak}, figures{-1, -2, 1, -2, 5}},
	content.Tauren:   {narache, []content.Class{warrior, hunter, shaman, druid}, []uint32{spellOrcish, spellTaurahe}, figures{5, -5, 2, -5, 2}},
	content.Gnome:    {coldridge, []content.Class{warrior, rogue, mage, warlock}, []uint32{spellCommon, spellGnomish}, figures{-5, 3, -1, 3}},
	content.Troll:    {trials, []content.Class{warrior, hunter, rogue, priest, shaman, mage}, []uint32{spellOrcish, spellTroll}, figures{1, 2, 1, -4, 1}},
}

var callings = map[content.Class]calling{
	warrior: {figures{23, 20, 22, 20, 20, 20, 0}, figures{120, 80, 110, 30, 45, 1689, 0}, itemSword, []uint32{spellSwords, spellLeather, spellMail}},
	paladin: {figures{22, 20, 22, 20, 21, 18, 60}, figures{105, 65, 100, 70, 75, 1381, 1512}, itemMace, []uint32{spellMaces, spellLeather, spellMail}},
	hunter:  {figures{20, 23, 21, 20, 21, 26, 65}, figures{55, 125, 90, 65, 70, 1467, 1720}, itemDagger, []uint32{spellDaggers, spellLeather}},
	rogue:   {figures{21, 23, 21, 20, 20, 25, 0}, figures{80, 130, 75, 35, 50, 1523, 0}, itemDagger, []uint32{spellDaggers, spellLeather}},
	priest:  {figures{20, 20, 20, 22, 23, 32, 110}, figures{35, 40, 50, 120, 125, 1397, 1376}, itemMace, []uint32{spellMaces}},
	shaman:  {figures{21, 20, 21, 21, 22, 27, 55}, figures{85, 55, 95, 90, 100, 1280, 1520}, itemMace, []uint32{spellMaces, spellLeather}},
	mage:    {figures{20, 20, 20, 23, 22, 32, 100}, figures{30, 35, 45, 125, 120, 1370, 1213}, itemStaff, []uint32{spellStaves}},
	warlock: {figures{20, 20, 21, 22, 22, 23, 90}, figures{45, 50, 65, 110, 115, 1414, 1373}, itemDagger, []uint32{spellDaggers}},
	druid:   {figures{21, 20, 20, 22, 22, 34, 50}, figures{65, 60, 70, 100, 110, 1483, 1244}, itemStaff, []uint32{spellStaves, spellLeather}},
}

func (c calling) at(level int) (f figures) {
	for i := range f {
		f[i] = c.first[i] + (c.last[i]-c.first[i])*(level-1)/(topLevel-1)
	}
	return f
}

func (w world) addBreeds() {
	for level := 1; level <= topLevel; level++ {
		// The game's curve up to level 28: eight kills a level, each worth 45 + 5 * level.
		w.add("player_xp_for_level", row{"lvl": level, "xp_for_next_level": (8*level*(45+5*level) + 50) / 100 * 100})
		for class, c := range callings {
			w.add("player_classlevelstats", row{"class": class, "level": level, "basehp": c.at(level)[5], "basemana": c.at(level)[6]})
		}
	}
	for race, p := range peoples {
		for _, class := range p.classes {
			w.addBreed(race, class)
		}
	}
}

func (w world) addBreed(race content.Race, class content.Class) {
	p, c := peoples[race], callings[class]
	add := func(table string, r row) {
		r["race"], r["class"] = race, class
		w.add(table, r)
	}
	add("playercreateinfo", row{"zone": p.camp.zone}.at(p.camp.Location))
	add("playercreateinfo_action", row{"button": 0, "action": spellAttack})
	for _, spell := range slices.Concat([]uint32{spellAttack, spellDefense, spellUnarmed, spellCloth}, p.languages, c.spells) {
		add("playercreateinfo_spell", row{"spell": spell})
	}
	for _, item := range []uint32{c.weapon, itemShirt, itemTrousers, itemBoots} {
		add("playercreateinfo_item", row{"itemid": item, "amount": 1})
	}
	add("playercreateinfo_item", row{"itemid": itemJerky, "amount": 4})
	for level := 1; level <= topLevel; level++ {
		f, b := c.at(level), p.bonus
		add("player_levelstats", row{"level": level, "str": f[0] + b[0], "agi": f[1] + b[1], "sta": f[2] + b[2], "inte": f[3] + b[3], "spi": f[4] + b[4]})
	}
}
