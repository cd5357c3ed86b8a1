package spawn

import (
	"time"

	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/world"
)

// planRespawn has a dead creature's corpse decay, and a new one appear when the spawn's time is up.
// A corpse with loot is not taken away early for it.
func planRespawn(e combat.Killed) {
	tx, c := e.Tx, e.Victim.AsCreature()
	if c == nil {
		return
	}
	s := c.Spawn
	delay := time.Duration(s.RespawnMin+tx.Dice().Uint32N(max(s.RespawnMax, s.RespawnMin)-s.RespawnMin+1)) * time.Second
	c.RespawnAt = tx.Now().Add(delay)
	lies := tx.Settings().OfRank(c.Template.Rank).Decay
	if c.Loot.Empty() {
		lies = min(lies, delay)
	}
	decayIn(tx, c, lies)
}

// hastenDecay has a corpse that has been looted bare go by the time that its spawn is due.
func hastenDecay(e loot.Released) {
	if c := e.Source.AsCreature(); c != nil && !c.Alive() && c.Loot.Empty() {
		decayIn(e.Tx, c, min(c.RespawnAt.Sub(e.Tx.Now()), e.Tx.Settings().OfRank(c.Template.Rank).Decay))
	}
}

func decayIn(tx *world.Tx, c *world.Creature, d time.Duration) {
	c.Decay.Stop()
	c.Decay = tx.After(&c.Object, d, func(tx *world.Tx) {
		tx.Remove(&c.Object)
		tx.After(nil, c.RespawnAt.Sub(tx.Now()), func(tx *world.Tx) { addCreature(tx, c.Spawn) })
	})
}
