// Package combat owns fighting: who may attack whom, who is in combat, melee swings, damage, threat
// and recovery. What follows from a death belongs to those who listen for Killed. Its functions run in a map.
package combat

import (
	"slices"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/rules/reputation"
	"github.com/castellan-server/castellan/core/world"
)

// Provoked is emitted when a creature at peace gets a foe.
type Provoked struct {
	Tx       *world.Tx
	Creature *world.Creature
	By       *world.Unit
}

// Listen has players recover as time passes, and leave their fights when they leave.
func Listen(bus *event.Bus) {
	event.On(bus, startRecovery)
	event.On(bus, func(e move.Departing) { Disengage(e.Tx, &e.Player.Unit) })
	event.On(bus, func(e character.Leaving) { Disengage(e.Tx, &e.Player.Unit) })
}

// CanAttack reports whether nothing shields one unit from another. Players do not fight each other.
func CanAttack(tx *world.Tx, attacker, victim *world.Unit) bool {
	if victim == nil || victim == attacker || !attacker.Alive() || !victim.Alive() ||
		victim.Has(field.UnitFlags, world.UnitNotSelectable|world.UnitInFlight) || attacker.Has(field.UnitFlags, world.UnitInFlight) {
		return false
	}
	if p := attacker.AsPlayer(); p != nil {
		return victim.AsCreature() != nil && !victim.Has(field.UnitFlags, world.UnitImmuneToPlayers) &&
			p.Perceives(&victim.Object) && isFairGame(tx, p, victim)
	}
	if p := victim.AsPlayer(); p != nil {
		return !p.InGMMode() && (p.Teleport == nil || p.Teleport.Slight) && !attacker.Has(field.UnitFlags, world.UnitImmuneToPlayers) &&
			!p.Has(field.UnitFlags, world.UnitImmuneToNPCs)
	}
	return !victim.Has(field.UnitFlags, world.UnitImmuneToNPCs) && !attacker.Has(field.UnitFlags, world.UnitImmuneToNPCs)
}

// isFairGame reports whether a creature is no friend of the player's. Where the player has a
// reputation, that is for it to say, by declaring war.
func isFairGame(tx *world.Tx, p *world.Player, victim *world.Unit) bool {
	id := victim.Uint(field.UnitFactionTemplate)
	regard := reputation.Regard(tx, p, id)
	if template := tx.Content().FactionTemplates[id]; template != nil {
		if faction := tx.Content().FactionsByID[template.Faction]; faction.HasReputation() {
			return regard <= reputation.Hostile || p.Reputation[faction.Slot].Flags&packet.FactionAtWar != 0
		}
	}
	return regard <= reputation.Neutral
}

// Hates reports whether a creature takes a unit for an enemy.
func Hates(tx *world.Tx, c *world.Creature, u *world.Unit) bool {
	id := c.Uint(field.UnitFactionTemplate)
	if p := u.AsPlayer(); p != nil {
		return reputation.Regard(tx, p, id) <= reputation.Hostile
	}
	ours, theirs := tx.Content().FactionTemplates[id], tx.Content().FactionTemplates[u.Uint(field.UnitFactionTemplate)]
	return ours != nil && theirs != nil && ours.Hates(theirs)
}

// Engage puts two units in combat with each other, and adds to the threat that the first is to the second.
// A creature that is on its way home is not drawn in.
func Engage(tx *world.Tx, attacker, victim *world.Unit, threat float32) {
	if c := victim.AsCreature(); c != nil && c.Mind.Evading {
		return
	}
	provoked := [2]bool{addFoe(victim, attacker.GUID, threat), addFoe(attacker, victim.GUID, 0)}
	for i, pair := range [2][2]*world.Unit{{victim, attacker}, {attacker, victim}} {
		if c := pair[0].AsCreature(); c != nil && provoked[i] {
			event.Emit(tx.Bus(), Provoked{tx, c, pair[1]})
		}
	}
}

// addFoe reports whether the unit had none before.
func addFoe(u *world.Unit, foe packet.GUID, threat float32) (first bool) {
	foes := u.Fight.Foes
	if at := slices.IndexFunc(foes, func(f world.Foe) bool { return f.GUID == foe }); at >= 0 {
		foes[at].Threat += threat
		return false
	}
	u.Fight.Foes = append(foes, world.Foe{GUID: foe, Threat: threat})
	u.SetFlags(field.UnitFlags, world.UnitInCombat, true)
	return len(foes) == 0
}

// Part ends the fight between a unit and one of its foes.
func Part(tx *world.Tx, u *world.Unit, foe packet.GUID) {
	forget(tx, u, foe)
	if other := tx.Object(foe).AsUnit(); other != nil {
		forget(tx, other, u.GUID)
	}
}

func forget(tx *world.Tx, u *world.Unit, foe packet.GUID) {
	if u.Fight.Victim == foe {
		Cease(tx, u)
	}
	u.Fight.Foes = slices.DeleteFunc(u.Fight.Foes, func(f world.Foe) bool { return f.GUID == foe })
	u.SetFlags(field.UnitFlags, world.UnitInCombat, len(u.Fight.Foes) > 0)
}

// Disengage takes a unit out of combat. Call it before the unit leaves the map.
func Disengage(tx *world.Tx, u *world.Unit) {
	Cease(tx, u)
	for len(u.Fight.Foes) > 0 {
		Part(tx, u, u.Fight.Foes[0].GUID)
	}
}
