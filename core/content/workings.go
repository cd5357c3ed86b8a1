package content

import "time"

// Workings holds what decides whether a game object can be used.
type Workings struct {
	Locks         map[uint32]*Lock
	Prerequisites map[uint32]*Prerequisite // by the guid of a game object's spawn
	ObjectBounds  map[uint32]*Bounds       // by display
}

// The types of game object that can be used.
const (
	ObjectDoor        ObjectType = 0
	ObjectButton      ObjectType = 1
	ObjectQuestGiver  ObjectType = 2
	ObjectChest       ObjectType = 3
	ObjectScenery     ObjectType = 5
	ObjectChair       ObjectType = 7
	ObjectSpellFocus  ObjectType = 8
	ObjectText        ObjectType = 9
	ObjectGoober      ObjectType = 10 // a thing to click that is none of the others
	ObjectCamera      ObjectType = 13
	ObjectBobber      ObjectType = 17
	ObjectRitual      ObjectType = 18
	ObjectSpellCaster ObjectType = 22
	ObjectFlagStand   ObjectType = 24
	ObjectFishingHole ObjectType = 25
	ObjectDroppedFlag ObjectType = 26
)

// Mechanism is an object's Data by name. What its type lacks is zero.
type Mechanism struct {
	Lock, Spell, Page, Loot, Cinematic uint32
	Event                              uint32 // a row of event_scripts
	Quest                              int32  // that its user must be on
	Menu                               uint32 // of gossip_menu
	Trap                               uint32 // the entry of one nearby that it sets off
	Charges, Level                     uint32
	// A vein or a fishing hole is good for between LeastYields and MostYields loots.
	LeastYields, MostYields uint32
	Seats, SeatHeight       uint32
	Radius                  float32
	// Reset is how long it stays open, in use or empty. Arming is how long a new trap waits.
	Reset, Cooldown, Arming time.Duration
	// Consumed says that it goes when it has been used, and Unseen that only GMs see it.
	// ForParty says that it serves only its owner's party or, of a chest, that a party's loot method applies.
	Consumed, Unseen, Animated, ForParty bool
}

// Mechanism returns how objects of the template work.
func (o *Object) Mechanism() (m Mechanism) {
	const fixedPoint = 1 << 16
	d := &o.Data
	seconds := func(n uint32) time.Duration { return time.Duration(max(int32(n), 0)) * time.Second }
	switch o.Type {
	case ObjectDoor:
		m = Mechanism{Lock: d[1], Reset: seconds(d[2] / fixedPoint)}
	case ObjectButton:
		m = Mechanism{Lock: d[1], Reset: seconds(d[2] / fixedPoint), Trap: d[3]}
	case ObjectQuestGiver:
		m = Mechanism{Lock: d[0], Menu: d[3]}
	case ObjectFlagStand, ObjectDroppedFlag:
		m.Lock = d[0]
	case ObjectChest:
		m = Mechanism{
			Lock: d[0], Loot: d[1], Reset: seconds(d[2]), Consumed: d[3] != 0 || d[2] == 0,
			LeastYields: d[4], MostYields: d[5], Event: d[6], Trap: d[7], Quest: int32(d[8]), Level: d[9], ForParty: d[15] != 0,
		}
	case ObjectScenery:
		m = Mechanism{Unseen: d[2] != 0, Quest: int32(d[5])}
	case ObjectTrap:
		m = Mechanism{
			Lock: d[0], Level: d[1], Radius: float32(d[2]), Spell: d[3], Charges: d[4],
			Cooldown: seconds(d[5]), Arming: seconds(d[7]), Unseen: d[8] != 0,
		}
	case ObjectChair:
		m = Mechanism{Seats: d[0], SeatHeight: d[1]}
	case ObjectSpellFocus:
		m = Mechanism{Trap: d[2], Unseen: d[3] != 0, Quest: int32(d[4])}
	case ObjectText:
		m.Page = d[0]
	case ObjectGoober:
		m = Mechanism{
			Lock: d[0], Quest: int32(d[1]), Event: d[2], Reset: seconds(d[3] / fixedPoint), Animated: d[4] != 0,
			Consumed: d[5] != 0 || d[11] != 0, Cooldown: seconds(d[6]), Page: d[7], Spell: d[10], Trap: d[12], Menu: d[19],
		}
	case ObjectCamera:
		m = Mechanism{Lock: d[0], Cinematic: d[1], Event: d[2]}
	case ObjectSpellCaster:
		m = Mechanism{Spell: d[0], Charges: d[1], ForParty: d[2] != 0}
	case ObjectFishingHole:
		m = Mechanism{Radius: float32(d[0]), Loot: d[1], LeastYields: d[2], MostYields: d[3], Lock: d[4]}
	default:
	}
	return m
}

// Lock is a row of Lock.dbc. Any one of its keys opens it.
type Lock struct {
	ID   uint32
	Keys []Key
}

// Key is one way to open a lock: with an item or, if that is zero, with a spell of a kind.
type Key struct {
	Item  uint32
	Kind  uint32 // a row of LockType.dbc, as the misc value of an open-lock effect names it
	Skill uint32 // how much of the kind's skill it takes
}

// Prerequisite is a row of gameobject_requirement: a creature that must be dead, or an object that must be open.
type Prerequisite struct {
	GUID     uint32 `db:"guid"`
	OfObject bool   `db:"reqType"`
	Other    uint32 `db:"reqGuid"` // a spawn
}

// Bounds is a row of gameobject_display_info_addon: the box that a model fills, at scale 1.
type Bounds struct {
	Display uint32  `db:"display_id"`
	MinX    float32 `db:"min_x"`
	MinY    float32 `db:"min_y"`
	MinZ    float32 `db:"min_z"`
	MaxX    float32 `db:"max_x"`
	MaxY    float32 `db:"max_y"`
	MaxZ    float32 `db:"max_z"`
}

func (l *loader) loadWorkings() {
	const fields, ways, byItem, bySpell = 33, 8, 1, 2
	l.Locks = make(map[uint32]*Lock)
	for _, r := range l.records("Lock", fields) {
		lock := &Lock{ID: r.Uint(0)}
		for way := 1; way <= ways; way++ {
			switch how, what := r.Uint(way), r.Uint(ways+way); {
			case how == byItem && what != 0:
				lock.Keys = append(lock.Keys, Key{Item: what})
			case how == bySpell:
				lock.Keys = append(lock.Keys, Key{Kind: what, Skill: r.Uint(2*ways + way)})
			}
		}
		l.Locks[lock.ID] = lock
	}
	l.Prerequisites = keyed(l, "gameobject_requirement", func(p *Prerequisite) uint32 { return p.GUID })
	l.ObjectBounds = keyed(l, "gameobject_display_info_addon", func(b *Bounds) uint32 { return b.Display })
}
