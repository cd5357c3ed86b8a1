package spawn

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/world"
)

// Refit gives a creature a changed copy of its spawn, and reports whether it could. A creature that would
// be another kind, or elsewhere, must be replaced instead.
func Refit(tx *world.Tx, c *world.Creature, s *content.CreatureSpawn) bool {
	was, addon := addonOf(c.Spawn), addonOf(s)
	if s.Location != c.Spawn.Location || s.Flags != c.Spawn.Flags || !slices.Contains(s.Entries(), c.Template.ID) ||
		addon.Mount != was.Mount || addon.Equipment != was.Equipment || !slices.Equal(addon.Auras, was.Auras) {
		return false
	}
	if c.Spawn = s; addon.Display != was.Display {
		chooseLook(tx, c)
	}
	if c.Alive() && !c.InCombat() {
		c.SetByte(world.ByteStandState, addon.StandState)
		c.SetByte(world.ByteSheath, addon.Sheath)
		c.SetUint(field.UnitNPCEmoteState, addon.Emote)
	}
	return true
}

// Addon returns a copy of what a spawn has of its own, which may be nothing.
func Addon(s *content.CreatureSpawn) *content.CreatureAddon {
	addon := *addonOf(s)
	addon.GUID = s.GUID
	return &addon
}

// SetDisplay gives a creature a model, until it is replaced.
func SetDisplay(tx *world.Tx, c *world.Creature, id uint32) {
	c.Wear(tx.Content().Display(id), 0)
	c.SetUint(field.UnitNativeDisplayID, id)
}

// Arm shows an item in a creature's main hand (0), off hand (1) or ranged slot (2). Nil empties the slot.
func Arm(c *world.Creature, slot int, item *content.Item) {
	if item == nil {
		item = new(content.Item)
	}
	info := field.UnitVirtualItemInfo + 2*field.Index(slot)
	c.SetUint(field.UnitVirtualItemDisplay+field.Index(slot), item.Display)
	c.SetUint(info, uint32(item.Class)|uint32(item.Subclass)<<8|uint32(uint8(item.Material))<<16|uint32(item.Worn)<<24)
	c.SetUint(info+1, uint32(item.Sheath))
}
