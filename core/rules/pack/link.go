package pack

import (
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

const (
	needsMaster = content.LinkNeedsMasterAlive | content.LinkNeedsMasterDead
	// longestChain bounds how many masters are asked whether a minion may spawn, since links can form a ring.
	longestChain = 8
)

func listenForLinks(bus *event.Bus) {
	event.On(bus, func(e spawn.Choosing) {
		if !maySpawn(e.Tx, e.Spawn.GUID, longestChain) {
			*e.Entries = nil
		}
	})
	event.On(bus, func(e combat.Provoked) {
		join := func(tx *world.Tx, guid uint32) { enlist(tx, guid, e.By) }
		minions(e.Tx, e.Creature.Spawn.GUID, content.LinkFights, join)
		masters(e.Tx, e.Creature.Spawn.GUID, content.LinkMasterFights, join)
	})
	event.On(bus, func(e ai.Evaded) {
		guid := e.Creature.Spawn.GUID
		minions(e.Tx, guid, content.LinkDespawnsOnEvade, dismiss)
		minions(e.Tx, guid, content.LinkRespawnsOnEvade, respawn)
		masters(e.Tx, guid, content.LinkMasterRespawnsOnEvade, respawn)
	})
	event.On(bus, func(e combat.Killed) {
		if c := e.Victim.AsCreature(); c != nil {
			minions(e.Tx, c.Spawn.GUID, content.LinkDiesOnDeath, kill)
			minions(e.Tx, c.Spawn.GUID, content.LinkDespawnsOnDeath, dismiss)
			minions(e.Tx, c.Spawn.GUID, content.LinkRespawnsOnDeath, respawn)
			minions(e.Tx, c.Spawn.GUID, needsMaster, settle)
		}
	})
	event.On(bus, func(e spawn.Respawned) {
		if !e.ID.Object {
			minions(e.Tx, e.ID.GUID, content.LinkRespawnsOnRespawn, respawn)
			minions(e.Tx, e.ID.GUID, content.LinkDespawnsOnRespawn, dismiss)
			minions(e.Tx, e.ID.GUID, needsMaster, settle)
		}
	})
	event.On(bus, func(e spawn.Appeared) { minions(e.Tx, e.Creature.Spawn.GUID, needsMaster, settle) })
	event.On(bus, func(e spawn.Vanishing) { minions(e.Tx, e.Creature.Spawn.GUID, content.LinkDespawnsOnDespawn, despawn) })
}

// minions acts on each minion of a creature whose link has any of the flags.
func minions(tx *world.Tx, master, flags uint32, act func(*world.Tx, uint32)) {
	for _, link := range tx.Content().Minions[master] {
		if link.Flags&flags != 0 {
			act(tx, link.Minion)
		}
	}
}

// masters is minions the other way round.
func masters(tx *world.Tx, minion, flags uint32, act func(*world.Tx, uint32)) {
	for _, link := range tx.Content().Masters[minion] {
		if link.Flags&flags != 0 {
			act(tx, link.Master)
		}
	}
}

func maySpawn(tx *world.Tx, guid uint32, depth int) bool {
	for _, link := range tx.Content().Masters[guid] {
		if link.Flags&needsMaster != 0 && depth > 0 {
			alive := living(tx, link.Master) != nil || !fallen(tx, link.Master) && maySpawn(tx, link.Master, depth-1)
			return alive == (link.Flags&content.LinkNeedsMasterAlive != 0)
		}
	}
	return true
}

func settle(tx *world.Tx, guid uint32) { spawn.Settle(tx, content.SpawnID{GUID: guid}) }

func kill(tx *world.Tx, guid uint32) {
	if c := living(tx, guid); c != nil {
		combat.Kill(tx, nil, &c.Unit)
	}
}

// dismiss despawns a creature, but leaves a corpse to be looted.
func dismiss(tx *world.Tx, guid uint32) {
	if living(tx, guid) != nil {
		despawn(tx, guid)
	}
}

func despawn(tx *world.Tx, guid uint32) {
	if c := spawn.Find(tx, guid); c != nil {
		spawn.Despawn(tx, c, 0)
	}
}
