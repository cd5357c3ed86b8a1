package world

import (
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// Flags of field.UnitDynamicFlags. Each viewer gets its own.
const (
	dynamicLootable    = 0x1
	dynamicTapped      = 0x4
	dynamicTappedByYou = 0x8
)

// Creature is a unit that the server plays.
type Creature struct {
	Unit
	Template *content.Creature
	Spawn    *content.CreatureSpawn
	Mind     Mind
	Station  Station
	Orders   Orders
	Pockets  *Loot         // nil until they are picked
	Minion   *Minion       // nil unless it serves a master
	Base     *CreatureBase // nil until an aura has changed its figures
	// Depleted holds the limited wares that it has sold some of, by item.
	Depleted map[uint32]Stock
	// Decay takes its corpse away.
	Decay      *Timer
	CorpseTime time.Duration // zero for as long as is usual

	tapper  packet.GUID
	tappers *Party // the tapper's at the time, or nil
}

// Mind is what a creature is about.
type Mind struct {
	Thought *Timer // pending while the creature is awake
	// Post is where it goes back to after a fight.
	Post      content.Position
	RestUntil time.Time
	// Waypoint is the next one of its patrol. While it is Patrolling, its Path starts with LegStart.
	Waypoint, LegStart int
	Patrolling         bool
	// Course and Errand come before all its Orders for getting about. While it is Still it chases nobody.
	Course *Course
	Errand *Errand
	Still  bool
	// Gesturing is set while it has turned to somebody for an emote.
	Gesturing bool

	Evading   bool
	Called    bool             // it came to help, and calls no others
	FleeUntil time.Time        // zero until it has fled
	SeeksHelp bool             // it flees to a comrade
	Quarry    content.Position // where its victim was when it set off
	// Tethered is when it was provoked or last attacked, and zero at peace.
	// Thwarted is since when it has had no way to its victim.
	Tethered, Thwarted time.Time
	// NextCall and NextMana are when, in a fight, it next calls for help and regains mana.
	NextCall, NextMana time.Time
	// Due holds when each spell of its list may next be cast, and NextCast when it next looks at them.
	Due      []time.Time
	NextCast time.Time
	Aloof    bool // it casts from afar, and neither closes in nor swings
}

// Station is a creature's place in a formation.
type Station struct {
	// Leader, unless zero, is whom it follows at peace, so many Yards off and at an Angle to the way that that one faces.
	Leader       packet.GUID
	Yards, Angle float32
	Leads        bool // others may follow it
	// Route, if set, is the spawn of a fallen leader whose patrol it has taken over.
	Route *content.CreatureSpawn
}

// Stock is how many of a ware were left at a time.
type Stock struct {
	Left  uint32
	Since time.Time
}

// Noticed is emitted when a creature that nobody saw comes into a player's sight. A listener must not
// add, move or remove objects.
type Noticed struct {
	Tx       *Tx
	Creature *Creature
}

// NewCreature returns the creature of a spawn, with no more than its identity filled in.
func NewCreature(template *content.Creature, spawn *content.CreatureSpawn) *Creature {
	c := &Creature{Template: template, Spawn: spawn}
	c.init(c, field.TypeUnit, packet.CreatureGUID(spawn.Entry, spawn.GUID), spawn.Position)
	c.SetUint(field.ObjectEntry, template.ID)
	c.Speeds = packet.BaseSpeeds()
	return c
}

// Tapper returns the player who gets the rewards for killing the creature, or zero.
func (c *Creature) Tapper() packet.GUID { return c.tapper }

// SetTapper gives the rewards to a player and its party, or to none, and greys the creature for all others.
func (c *Creature) SetTapper(player packet.GUID) {
	if c.tapper, c.tappers = player, nil; c.InWorld() && c.tx.Object(player).AsPlayer() != nil {
		c.tappers = c.tx.Object(player).AsPlayer().Party
	}
	c.SetFlags(field.UnitDynamicFlags, dynamicTapped, player != 0)
}

// ShowLoot has the corpse sparkle for those whom it has loot for.
func (c *Creature) ShowLoot() {
	if c.SetFlags(field.UnitDynamicFlags, dynamicLootable, !c.Loot.Empty()); c.Loot != nil && c.Loot.Share != nil {
		c.Touch(field.UnitDynamicFlags)
	}
}

// tailor adjusts the fields that depend on who is looking. Services for other classes are left out,
// so that the client's cursor does not offer them.
func (c *Creature) tailor(values *packet.Values, viewer *Player) {
	if services, present := values.Get(field.UnitNPCFlags); present {
		if !c.Template.TrainsClass(viewer.Class) {
			services &^= ServiceTrainer
		}
		if viewer.Class != content.Hunter {
			services &^= ServiceStable
		}
		values.Set(field.UnitNPCFlags, services)
	}
	if flags, present := values.Get(field.UnitDynamicFlags); present {
		if c.LootableBy(viewer) {
			flags |= dynamicTappedByYou
		} else if flags &^= dynamicLootable; c.TappedBy(viewer) {
			flags |= dynamicTappedByYou
		}
		values.Set(field.UnitDynamicFlags, flags)
	}
}
