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
	if attacker.Principal().AsPlayer() != nil {
		event.Emit(tx.Bus(), Clashed{tx, attacker, victim})
	}
}

// Clashed is emitted whenever a player or its minion has attacked a unit, or helped that unit's enemy.
type Clashed struct {
	Tx               *world.Tx
	Attacker, Victim *world.Unit
}

// Cool takes two units out of combat with each other. Unlike Part, it lets them go on trying to swing.
func Cool(tx *world.Tx, a, b packet.GUID) {
	for _, pair := range [2][2]packet.GUID{{a, b}, {b, a}} {
		if u := tx.Object(pair[0]).AsUnit(); u != nil {
			drop(u, pair[1])
		}
	}
}

// addFoe reports whether the unit had none before.
func addFoe(u *world.Unit, foe packet.GUID, threat float32) (first bool) {
	if known := u.Fight.With(foe); known != nil {
		known.Threat = max(known.Threat+threat, 0)
		return false
	}
	u.Fight.Foes = append(u.Fight.Foes, world.Foe{GUID: foe, Threat: max(threat, 0)})
	u.SetFlags(field.UnitFlags, world.UnitInCombat, true)
	return len(u.Fight.Foes) == 1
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
	drop(u, foe)
}

func drop(u *world.Unit, foe packet.GUID) {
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
