// Package pack has creatures act together, as the world database's groups and links say: they fight, give up
// and come back together, and walk in formation. Its functions run in a map.
package pack

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// Listen has groups and links obeyed. Call it after spawn.Listen and ai.Listen.
func Listen(bus *event.Bus) {
	listenForGroups(bus)
	listenForLinks(bus)
	listenForFormations(bus)
}

// living returns the creature of a spawn, or nil unless it is in the map and alive.
func living(tx *world.Tx, guid uint32) *world.Creature {
	if c := spawn.Find(tx, guid); c != nil && c.Alive() {
		return c
	}
	return nil
}

// fallen reports whether a spawn is dead or waiting to be replaced, rather than merely out of everyone's sight.
func fallen(tx *world.Tx, guid uint32) bool {
	c := spawn.Find(tx, guid)
	return c != nil && !c.Alive() || !spawn.Due(tx, content.SpawnID{GUID: guid}).IsZero()
}

func respawn(tx *world.Tx, guid uint32) { spawn.Respawn(tx, content.SpawnID{GUID: guid}) }

// enlist brings a creature at peace into a fight. It calls no others, but for its own pack.
func enlist(tx *world.Tx, guid uint32, enemy *world.Unit) {
	if c := living(tx, guid); c != nil && !c.InCombat() && !c.Mind.Evading && combat.CanAttack(tx, &c.Unit, enemy) {
		c.Mind.Called = true
		combat.Engage(tx, enemy, &c.Unit, 0)
	}
}
