package world

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// The bytes of a unit's fields.
const (
	ByteRace       = ByteField(field.UnitBytes0) * 4
	ByteClass      = ByteRace + 1
	ByteGender     = ByteRace + 2
	BytePowerType  = ByteRace + 3
	ByteStandState = ByteField(field.UnitBytes1) * 4
	ByteLoyalty    = ByteStandState + 1
	ByteForm       = ByteStandState + 2
	ByteLooks      = ByteStandState + 3
	ByteSheath     = ByteField(field.UnitBytes2) * 4
	ByteUnitTraits = ByteSheath + 1
)

// Flags of field.UnitFlags.
const (
	UnitClimbsWalls      = 0x1
	UnitCarried          = 0x4 // its client does not steer it
	UnitPlayerControlled = 0x8
	UnitImmuneToPlayers  = 0x100
	UnitImmuneToNPCs     = 0x200
	UnitLooting          = 0x400
	UnitPvP              = 0x1000
	UnitSilenced         = 0x2000
	UnitSwims            = 0x8000
	UnitPacified         = 0x20000
	UnitStunned          = 0x40000
	UnitInCombat         = 0x80000
	UnitInFlight         = 0x100000
	UnitDisarmed         = 0x200000
	UnitConfused         = 0x400000
	UnitFleeing          = 0x800000
	UnitNotSelectable    = 0x2000000
)

// Flags of field.UnitNPCFlags: what a creature offers players.
const (
	ServiceGossip = 1 << iota
	ServiceQuests
	ServiceVendor
	ServiceFlights
	ServiceTrainer
	ServiceSpiritHealer
	ServiceSpiritGuide
	ServiceInn
	ServiceBank
	ServiceCharters
	ServiceTabards
	ServiceBattles
	ServiceAuctions
	ServiceStable
	ServiceRepair
)

// Unit is what players and creatures share.
type Unit struct {
	Object
	// Motion is how it last moved. Use MoveInfo, which fills in where it is now.
	Motion packet.MoveInfo
	Speeds packet.Speeds
	// Path is set while the server moves it.
	Path  *Path
	Fight Fight
	Auras Auras
	Magic Magic
	// Minions are all that serve it: its pet, guardians and totems, and what it has charmed.
	Minions []packet.GUID
}

// MoveInfo returns the unit's movement as packets carry it.
func (u *Unit) MoveInfo(tx *Tx) packet.MoveInfo {
	info := u.Motion
	info.Time, info.Position = tx.Millis(), Wire(u.position)
	return info
}

// Level returns the unit's level.
func (u *Unit) Level() uint8 { return uint8(u.Uint(field.UnitLevel)) }

// Alive reports whether the unit is neither a corpse nor a ghost.
func (u *Unit) Alive() bool {
	p := u.AsPlayer()
	return u.Uint(field.UnitHealth) > 0 && (p == nil || !p.IsGhost())
}

// Standing reports whether the unit is on its feet.
func (u *Unit) Standing() bool { return u.Byte(ByteStandState) == uint8(packet.Standing) }

// SetHealth changes the unit's health, within its limit.
func (u *Unit) SetHealth(health uint32) {
	u.SetUint(field.UnitHealth, min(health, u.Uint(field.UnitMaxHealth)))
}

// InCombat reports whether the unit is fighting.
func (u *Unit) InCombat() bool { return u.Has(field.UnitFlags, UnitInCombat) }

// Selection returns what the unit has targeted.
func (u *Unit) Selection() packet.GUID { return u.GUIDAt(field.UnitTarget) }

// DisplayName returns the name that clients show for the unit.
func (u *Unit) DisplayName() string {
	if p := u.AsPlayer(); p != nil {
		return p.Name
	}
	return u.AsCreature().Template.Name
}

// InteractionRange is how near, in yards between their edges, a player must be to deal with something.
const InteractionRange = 5

// Reaches reports whether o is in the unit's map, with at most that many yards between their edges.
func (u *Unit) Reaches(o *Object, yards float32) bool {
	if o == nil || o.tx == nil || o.tx != u.tx {
		return false
	}
	if other := o.AsUnit(); other != nil {
		yards += other.Float(field.UnitBoundingRadius)
	}
	return u.position.Distance(o.position) <= yards+u.Float(field.UnitBoundingRadius)
}

// Wear gives the unit a model, at a scale or, for zero, at the model's own.
func (u *Unit) Wear(display content.Display, scale float32) {
	if scale == 0 {
		scale = display.Scale
	}
	u.SetUint(field.UnitDisplayID, display.ID)
	u.SetFloat(field.ObjectScale, scale)
	u.SetFloat(field.UnitBoundingRadius, display.Radius*scale/display.Scale)
	u.SetFloat(field.UnitCombatReach, display.Reach*scale/display.Scale)
}
