package world

// Cheats is the set of rules that a GM has lifted for a player. It lasts until logout.
type Cheats uint16

// The cheats. Each rule checks for its own.
const (
	CheatFly            Cheats = 1 << iota
	CheatFixedZ                // it keeps its height, whatever the ground does
	CheatGod                   // damage leaves it at least one point of health
	CheatNoCooldown            // its spells start no cooldowns
	CheatNoCastTime            // its spells are instant
	CheatNoPowerCost           // its spells cost no mana, rage or energy
	CheatDebuffImmunity        // harmful auras do not land on it
	CheatAlwaysCrit            // whatever of its can be critical is
	CheatNoCastChecks          // its casts skip the checks of range, target, stance and the like
	CheatAlwaysProc            // its procs never fail their chance
	CheatTriggerPass           // portals ask nothing of it
	CheatIgnoreTriggers        // area triggers do nothing to it
	CheatWaterWalk             // water bears it
)

// Has reports whether any of the cheats is on.
func (c Cheats) Has(cheats Cheats) bool { return c&cheats != 0 }

// With returns the set with some cheats on or off.
func (c Cheats) With(cheats Cheats, on bool) Cheats {
	if on {
		return c | cheats
	}
	return c &^ cheats
}
