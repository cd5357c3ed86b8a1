package spawn

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/world"
)

// Respawned is emitted when a spawn's wait is over. It is back, unless nobody has come near or something else keeps it away.
type Respawned struct {
	Tx *world.Tx
	ID content.SpawnID
}

// Despawn takes a creature or its corpse out of the map. A summoned one is gone for good. Any other is
// back after the given time or, for zero, when its spawn says.
func Despawn(tx *world.Tx, c *world.Creature, back time.Duration) {
	if s := c.Spawn; c.InWorld() {
		if back == 0 && !c.Alive() {
			back = Due(tx, s.ID()).Sub(tx.Now())
		} else if back == 0 {
			back = respawnTime(tx, &s.Spawn, int64(s.RespawnMin), int64(s.RespawnMax))
		}
		despawn(tx, s.ID(), s.Summoned, back)
	}
}

// DespawnObject is Despawn for a game object.
func DespawnObject(tx *world.Tx, g *world.GameObject, back time.Duration) {
	if s := g.Spawn; g.InWorld() {
		if back == 0 {
			back = respawnTime(tx, &s.Spawn, int64(s.RespawnMin), int64(s.RespawnMax))
		}
		despawn(tx, s.ID(), s.Summoned, back)
	}
}

func despawn(tx *world.Tx, id content.SpawnID, summoned bool, back time.Duration) {
	if !summoned {
		setDue(tx, id, tx.Now().Add(max(back, 0)))
	}
	remove(tx, id)
}

// Respawn ends the wait of a spawn that is dead or gone, and reports whether it was. What comes back
// is a new entity with the same GUID.
func Respawn(tx *world.Tx, id content.SpawnID) bool {
	if c := find(tx, id).AsCreature(); !isWaiting(tx, id) && (c == nil || !replaceable(c)) {
		return false
	}
	Reload(tx, id)
	event.Emit(tx.Bus(), Respawned{tx, id})
	return true
}

// Fallen lists the spawns that are dead or gone, and whose corpses or spawn points are within sight of a position.
func Fallen(tx *world.Tx, around content.Position) []content.SpawnID {
	found := make(map[content.SpawnID]bool)
	for id := range populationOf(tx).waiting {
		if s := tx.Content().SpawnOf(id); s != nil && s.Near(around, tx.Sight()) {
			found[id] = true
		}
	}
	for o := range tx.ObjectsNear(around, tx.Sight()) {
		if c := o.AsCreature(); c != nil && replaceable(c) {
			found[c.Spawn.ID()] = true
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b content.SpawnID) int { return cmp.Compare(a.GUID, b.GUID) })
}

// replaceable reports whether a creature is the corpse of one that will be replaced.
func replaceable(c *world.Creature) bool {
	return !c.Alive() && !c.Spawn.Summoned && c.Spawn.Flags&content.SpawnDead == 0
}

// Due returns when a spawn will be replaced, or zero if it is not waiting for that.
func Due(tx *world.Tx, id content.SpawnID) time.Time { return populationOf(tx).waiting[id].until }

func isWaiting(tx *world.Tx, id content.SpawnID) bool { return !Due(tx, id).IsZero() }

// setDue has a spawn replaced at a time or, for zero, ends its wait.
func setDue(tx *world.Tx, id content.SpawnID, at time.Time) {
	if at.After(tx.Now()) || Due(tx, id).After(tx.Now()) {
		event.Emit(tx.Bus(), rescheduled{tx, id, at})
	}
	await(tx, id, at)
}

// await is setDue for a time that needs no storing.
func await(tx *world.Tx, id content.SpawnID, at time.Time) {
	p := populationOf(tx)
	p.waiting[id].timer.Stop()
	delete(p.waiting, id)
	if !at.IsZero() {
		p.waiting[id] = wait{at, tx.After(nil, at.Sub(tx.Now()), func(tx *world.Tx) { replace(tx, id) })}
	}
}

// replace brings back a spawn whose time is up, or whatever its pool chooses in its place. A corpse with
// loot is not taken away early for it.
func replace(tx *world.Tx, id content.SpawnID) {
	if setDue(tx, id, time.Time{}); find(tx, id) != nil {
		return
	}
	if top := topPoolOf(tx, id); top != nil {
		populationOf(tx).draw.Release(tx, id)
		FillPool(tx, top)
	} else {
		Settle(tx, id)
	}
	event.Emit(tx.Bus(), Respawned{tx, id})
}

func respawnTime(tx *world.Tx, s *content.Spawn, least, most int64) time.Duration {
	seconds := least + tx.Dice().Int64N(max(most, least)-least+1)
	if s.Flags&content.SpawnLooseTiming != 0 {
		seconds = seconds * (90 + tx.Dice().Int64N(21)) / 100
	}
	return time.Duration(seconds) * time.Second
}

// remove takes what a spawn has in the map out of it.
func remove(tx *world.Tx, id content.SpawnID) {
	o := find(tx, id)
	if o == nil {
		return
	}
	// It is struck off first, so that no listener removes it a second time.
	delete(populationOf(tx).present, id)
	if c := o.AsCreature(); c != nil {
		combat.Disengage(tx, &c.Unit)
		event.Emit(tx.Bus(), Vanishing{tx, c})
	} else {
		event.Emit(tx.Bus(), ObjectVanishing{tx, o.AsGameObject()})
	}
	tx.Remove(o)
}

// planRespawn has a dead creature's corpse decay, and a new one appear when the spawn's time is up.
func planRespawn(e combat.Killed) {
	tx, c := e.Tx, e.Victim.AsCreature()
	if c == nil || !c.InWorld() {
		return
	}
	lies := tx.Settings().OfRank(c.Template.Rank).Decay
	if s := c.Spawn; !s.Summoned {
		delay := respawnTime(tx, &s.Spawn, int64(s.RespawnMin), int64(s.RespawnMax))
		if setDue(tx, s.ID(), tx.Now().Add(delay)); c.Loot.Empty() {
			lies = min(lies, delay)
		}
	}
	if c.Template.StaticFlags&content.CreatureLeavesNoCorpse != 0 {
		lies = 0
	}
	decayIn(tx, c, cmp.Or(c.CorpseTime, lies))
}

// hastenDecay has a corpse that has been looted bare go by the time that its spawn is due.
func hastenDecay(e loot.Released) {
	if c := e.Source.AsCreature(); c != nil && replaceable(c) && c.Loot.Empty() {
		decayIn(e.Tx, c, min(Due(e.Tx, c.Spawn.ID()).Sub(e.Tx.Now()), e.Tx.Settings().OfRank(c.Template.Rank).Decay))
	}
}

func decayIn(tx *world.Tx, c *world.Creature, d time.Duration) {
	c.Decay.Stop()
	c.Decay = tx.After(&c.Object, max(d, 0), func(tx *world.Tx) {
		id := c.Spawn.ID()
		if remove(tx, id); !c.Spawn.Summoned && !isWaiting(tx, id) {
			replace(tx, id)
		}
	})
}
