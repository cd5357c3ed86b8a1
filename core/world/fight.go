package world

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Fight is a unit's part in combat. Package combat keeps it.
type Fight struct {
	// Foes are those that it is in combat with. Each of them lists it too.
	Foes   []Foe
	Victim packet.GUID // whom it swings at
	// Ready is when the main hand and the off hand can swing again.
	Ready     [2]time.Time
	Swing     *Timer
	Extra     int           // swings that it is owed at once
	Complaint packet.Opcode // why the player was last told that it can't swing
}

// With returns the entry of one of the foes, or nil. It is good until the foes next change.
func (f *Fight) With(foe packet.GUID) *Foe {
	if at := slices.IndexFunc(f.Foes, func(other Foe) bool { return other.GUID == foe }); at >= 0 {
		return &f.Foes[at]
	}
	return nil
}

// Hand is one of a unit's three ways to attack.
type Hand uint8

// The hands.
const (
	MainHand Hand = iota
	OffHand
	RangedHand
)

// Slot returns where a player holds the hand's weapon.
func (h Hand) Slot() uint8 { return SlotMainHand + uint8(h) }

// Foe is an enemy, and how much a creature wants it dead.
type Foe struct {
	GUID   packet.GUID
	Threat float32
}

// Loot is what can be taken from a corpse, a chest or a container.
type Loot struct {
	Money uint32
	Items []Item // one that has been taken keeps its slot, with a Count of zero
	// ForQuests has a bit for each slot that only those see whose quests need its item.
	ForQuests uint32
	Share     *Share // nil unless a party divides it
}

// Empty reports whether nothing is left. It may be called on nil.
func (l *Loot) Empty() bool {
	return l == nil || l.Money == 0 && !slices.ContainsFunc(l.Items, func(it Item) bool { return it.Count > 0 })
}

// Windfall is loot that one player alone is shown.
type Windfall struct {
	Loot *Loot
	// Price is an item of the player's that has yet to be used up for it, or zero.
	Price packet.GUID
}

// Remains says where and when a ghost left its body.
type Remains struct {
	ID uint32
	content.Location
	Instance uint32
	Since    time.Time
}

// Corpse is a player's body, or its bones, as others see it.
type Corpse struct{ Object }

// NewCorpse returns a corpse with no more than its identity filled in.
func NewCorpse(id uint32, at content.Position) *Corpse {
	c := new(Corpse)
	c.init(c, field.TypeCorpse, packet.NewGUID(packet.HighCorpse, 0, id), at)
	return c
}
