package content

// Team is a side of the war. Its values are those of area_template and of faction masks.
type Team uint8

// The teams.
const (
	Neutral  Team = 0
	Alliance Team = 2
	Horde    Team = 4
)

// Race is a playable race.
type Race uint8

// The races.
const (
	Human Race = iota + 1
	Orc
	Dwarf
	NightElf
	Undead
	Tauren
	Gnome
	Troll
)

// Class is a playable class.
type Class uint8

// The classes.
const (
	Warrior Class = 1
	Paladin Class = 2
	Hunter  Class = 3
	Rogue   Class = 4
	Priest  Class = 5
	Shaman  Class = 7
	Mage    Class = 8
	Warlock Class = 9
	Druid   Class = 11
)

// Gender is that of a character or model.
type Gender uint8

// The genders.
const (
	Male Gender = iota
	Female
)

// Power is a resource that abilities spend.
type Power uint8

// The powers, and their number.
const (
	Mana Power = iota
	Rage
	Focus
	Energy
	Happiness
	PowerCount
)

// RaceInfo is what the client's build fixes about a race. It equals ChrRaces.dbc, and is built in
// so that a server runs without client data.
type RaceInfo struct {
	Name      string
	Team      Team
	Faction   uint32     // a faction template
	Display   [2]uint32  // by gender
	Scale     [2]float32 // by gender
	TaxiNodes uint32     // the first word of the mask of flight points known from the start
	Cinematic uint32
}

var races = [...]RaceInfo{
	Human:    {"Human", Alliance, 1, [2]uint32{49, 50}, [2]float32{1, 1}, 1 << 1, 81},
	Orc:      {"Orc", Horde, 2, [2]uint32{51, 52}, [2]float32{1, 1}, 1 << 22, 21},
	Dwarf:    {"Dwarf", Alliance, 3, [2]uint32{53, 54}, [2]float32{1, 1}, 1 << 5, 41},
	NightElf: {"Night Elf", Alliance, 4, [2]uint32{55, 56}, [2]float32{1, 1}, 1<<25 | 1<<26, 61},
	Undead:   {"Undead", Horde, 5, [2]uint32{57, 58}, [2]float32{1, 1}, 1 << 10, 2},
	Tauren:   {"Tauren", Horde, 6, [2]uint32{59, 60}, [2]float32{1.35, 1.25}, 1 << 21, 141},
	Gnome:    {"Gnome", Alliance, 115, [2]uint32{1563, 1564}, [2]float32{1.15, 1.15}, 1 << 5, 101},
	Troll:    {"Troll", Horde, 116, [2]uint32{1478, 1479}, [2]float32{1, 1}, 1 << 22, 121},
}

var classNames = [...]string{
	Warrior: "Warrior", Paladin: "Paladin", Hunter: "Hunter", Rogue: "Rogue", Priest: "Priest",
	Shaman: "Shaman", Mage: "Mage", Warlock: "Warlock", Druid: "Druid",
}

// Info describes the race. It is zero for a race that does not exist.
func (r Race) Info() RaceInfo {
	if int(r) >= len(races) {
		return RaceInfo{}
	}
	return races[r]
}

// Team returns the side that the race fights for.
func (r Race) Team() Team { return r.Info().Team }

func (r Race) String() string { return r.Info().Name }

// In reports whether a mask of races includes r. In game data, an empty mask includes all.
func (r Race) In(mask uint32) bool { return mask == 0 || mask>>(r-1)&1 != 0 }

// String is empty for a class that does not exist.
func (c Class) String() string {
	if int(c) >= len(classNames) {
		return ""
	}
	return classNames[c]
}

// In reports whether a mask of classes includes c. In game data, an empty mask includes all.
func (c Class) In(mask uint32) bool { return mask == 0 || mask>>(c-1)&1 != 0 }

// Power returns the resource that the class spends.
func (c Class) Power() Power {
	switch c {
	case Warrior:
		return Rage
	case Rogue:
		return Energy
	default:
		return Mana
	}
}
