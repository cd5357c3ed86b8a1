package battleground

import (
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// The subjects that all battlegrounds have.
const ghostGates, doors = 253, 254

// stagehand decides which of a map's spawns are in its match.
type stagehand struct {
	phases map[uint8]uint8 // the state of each subject that has one
	// retired are the subjects whose creatures are not replaced, and buried the single ones that are not.
	retired map[uint8]bool
	buried  map[content.SpawnID]bool
}

func (m *Match) setStage(tx *world.Tx) {
	m.stagehand = stagehand{map[uint8]uint8{ghostGates: 0, doors: 0}, make(map[uint8]bool), make(map[content.SpawnID]bool)}
	spawn.Gate(tx, func(id content.SpawnID) bool {
		last := m.buried[id]
		for _, phase := range tx.Content().PhasesOf[id] {
			if m.Phase(phase.Subject) != phase.State {
				return false
			}
			last = last || m.retired[phase.Subject]
		}
		return !last || id.Object || spawn.Find(tx, id.GUID) != nil
	})
}

// Phase returns a subject's state, or content.NoPhase.
func (m *Match) Phase(subject uint8) uint8 {
	if state, has := m.phases[subject]; has {
		return state
	}
	return content.NoPhase
}

// SetPhase gives a subject a state, or content.NoPhase. The spawns of its old one go, and those of the new one come, the dead too.
func (m *Match) SetPhase(tx *world.Tx, subject, state uint8) {
	old := m.Phase(subject)
	if old == state && !m.retired[subject] {
		return
	}
	m.phases[subject] = state
	delete(m.retired, subject)
	for _, id := range slices.Concat(spawnsOf(tx, subject, old), spawnsOf(tx, subject, state)) {
		if !id.Object && !m.buried[id] {
			spawn.Respawn(tx, id)
		} else if !spawn.Due(tx, id).IsZero() {
			spawn.Reload(tx, id)
		}
		spawn.Settle(tx, id)
	}
}

func spawnsOf(tx *world.Tx, subject, state uint8) []content.SpawnID {
	return tx.Content().PhaseSpawns[content.MapPhase{Map: tx.MapID(), Phase: content.Phase{Subject: subject, State: state}}]
}

// Retire lets a subject's creatures fight on, but replaces none until the next SetPhase.
func (m *Match) Retire(subject uint8) { m.retired[subject] = true }

// Bury keeps a creature from being replaced.
func (m *Match) Bury(c *world.Creature) { m.buried[c.Spawn.ID()] = true }

// SubjectOf returns the lowest subject that a spawn belongs to, or content.NoPhase.
func SubjectOf(tx *world.Tx, id content.SpawnID) uint8 {
	subject := uint8(content.NoPhase)
	for _, phase := range tx.Content().PhasesOf[id] {
		subject = min(subject, phase.Subject)
	}
	return subject
}

func (m *Match) openDoors(tx *world.Tx) {
	for _, id := range spawnsOf(tx, doors, 0) {
		if g := spawn.FindObject(tx, id.GUID); id.Object && g != nil {
			g.SetUint(field.GameObjectState, world.ObjectActive)
		}
	}
	m.SetPhase(tx, ghostGates, content.NoPhase)
	tx.After(nil, doorsStay, func(tx *world.Tx) { m.SetPhase(tx, doors, content.NoPhase) })
}

// isBanner reports whether an object is one that is opened to take what it stands for.
func isBanner(tx *world.Tx, g *world.GameObject) bool {
	kind := g.Template.Type
	return (kind == content.ObjectButton || kind == content.ObjectGoober) && g.Template.Mechanism().Lock != 0 && SubjectOf(tx, g.Spawn.ID()) < ghostGates
}

func followObjects(bus *event.Bus) {
	event.On(bus, func(e spawn.ObjectAppearing) {
		if m := Of(e.Tx); m != nil && SubjectOf(e.Tx, e.Object.Spawn.ID()) == doors {
			if e.Object.SetFlags(field.GameObjectFlags, world.ObjectInert, true); m.Stage != Preparing {
				e.Object.SetUint(field.GameObjectState, world.ObjectActive)
			}
		}
	})
	event.On(bus, func(e object.Opening) {
		m := Of(e.Tx)
		if m == nil || !isBanner(e.Tx, e.Object) {
			return
		}
		*e.Taken = true
		if rules, has := m.rules.(Claimable); has && m.Able(e.Tx, e.Player) != nil {
			rules.Claim(e.Tx, m.Fighter(e.Player), SubjectOf(e.Tx, e.Object.Spawn.ID()))
		}
	})
	event.On(bus, func(e object.Used) { // a mere click takes no banner, and must not leave it in use
		if Of(e.Tx) != nil && e.Object.Template.Type == content.ObjectButton && isBanner(e.Tx, e.Object) {
			object.Reset(e.Object)
		}
	})
}
