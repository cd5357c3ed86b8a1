package packet

import (
	"fmt"
	"math"

	"github.com/castellan-server/castellan/core/proto/wire"
)

// GUID identifies an object. Its high 16 bits give the kind. Creatures, pets and game objects have
// their template's entry in the next 24 and a counter in the low 24; the rest a 32-bit counter.
// Zero is nobody.
type GUID uint64

// High is the kind of object that a GUID names.
type High uint16

// The high words, as VMaNGOS assigns them.
const (
	HighPlayer          High = 0x0000
	HighMovingTransport High = 0x1FC0 // ships and zeppelins
	HighItem            High = 0x4000 // bags too
	HighDynamicObject   High = 0xF100
	HighCorpse          High = 0xF101
	HighGameObject      High = 0xF110
	HighTransport       High = 0xF120 // lifts and trams
	HighCreature        High = 0xF130
	HighPet             High = 0xF140
)

const (
	highShift  = 48
	entryShift = 24

	// MaxEntryLow is the highest entry, and the highest counter, of a GUID that has both.
	MaxEntryLow = 1<<entryShift - 1
)

// NewGUID builds a GUID of any kind. The entry is ignored by the kinds that have none.
func NewGUID(high High, entry, low uint32) GUID {
	if high.hasEntry() {
		return GUID(high)<<highShift | GUID(entry&MaxEntryLow)<<entryShift | GUID(low&MaxEntryLow)
	}
	return GUID(high)<<highShift | GUID(low)
}

// PlayerGUID returns the GUID for characters.guid.
func PlayerGUID(low uint32) GUID { return NewGUID(HighPlayer, 0, low) }

// ItemGUID returns the GUID for item_instance.guid.
func ItemGUID(low uint32) GUID { return NewGUID(HighItem, 0, low) }

// CreatureGUID returns the GUID of a creature.
func CreatureGUID(entry, low uint32) GUID { return NewGUID(HighCreature, entry, low) }

// GameObjectGUID returns the GUID of a game object.
func GameObjectGUID(entry, low uint32) GUID { return NewGUID(HighGameObject, entry, low) }

func (h High) hasEntry() bool {
	return h == HighCreature || h == HighPet || h == HighGameObject || h == HighTransport
}

// High returns the kind.
func (g GUID) High() High { return High(g >> highShift) }

// Entry returns the template's entry (for a pet, its number), or zero for a kind that has none.
func (g GUID) Entry() uint32 {
	if !g.High().hasEntry() {
		return 0
	}
	return uint32(g>>entryShift) & MaxEntryLow
}

// Low returns the counter.
func (g GUID) Low() uint32 {
	if g.High().hasEntry() {
		return uint32(g) & MaxEntryLow
	}
	return uint32(g)
}

// IsPlayer reports whether g is exactly what PlayerGUID returns for some character.
func (g GUID) IsPlayer() bool { return g != 0 && g <= math.MaxUint32 }

// IsCreature reports whether g names a creature or a pet.
func (g GUID) IsCreature() bool { return g.High() == HighCreature || g.High() == HighPet }

// IsGameObject reports whether g names a game object other than a transport.
func (g GUID) IsGameObject() bool { return g.High() == HighGameObject }

// IsItem reports whether g names an item or a bag.
func (g GUID) IsItem() bool { return g.High() == HighItem }

func (g GUID) String() string { return fmt.Sprintf("%#x", uint64(g)) }

func (g *GUID) marshal(io *wire.IO) { wire.U64(io, g) }

func (g *GUID) marshalPacked(io *wire.IO) { wire.Packed(io, g) }
