package script

import (
	"cmp"

	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/world"
)

// Signalled is emitted when a script sends a creature an event, for its AI to act on.
type Signalled struct {
	Tx          *world.Tx
	Creature    *world.Creature
	Event, Data uint32
	From        *world.Object // may be nil
}

// flowCommands start and end scripts.
func flowCommands() commands {
	const end, endIf, start, startForAll, signal, startForGroup, startForZone = 31, 32, 39, 68, 85, 90, 92
	return commands{
		end:   endScript,
		endIf: endOnCondition,
		start: func(q cue) outcome {
			number := q.draw()
			q.startGeneric(number, q.source)
			return doneIf(number != 0)
		},
		startForAll:   always(source, startAround),
		startForGroup: by(unit, startInGroup),
		startForZone:  startInZone,
		signal: always(creature, func(q cue, c *world.Creature) {
			event.Emit(q.tx.Bus(), Signalled{q.tx, c, q.Data[0], q.Data[1], q.target})
		}),
	}
}

// endScript ends the script or, if it names a creature, does so depending on whether one is near.
func endScript(q cue) outcome {
	entry, yards, ifFound, centre := q.Data[0], float32(q.Data[1]), q.on(2), cmp.Or(q.source, q.target)
	switch {
	case entry != 0 && centre == nil:
		return failed
	case entry == 0 || len(near(q.tx, centre, yards, ofKind(entry, false))) > 0 == ifFound:
		return ended
	}
	return done
}

func endOnCondition(q cue) outcome {
	const unless = 0x1
	if condition.Met(q.tx, q.Data[0], q.target, q.source) == (q.Data[2]&unless != 0) {
		return done
	}
	if p := player(q); p != nil && q.on(1) {
		failQuest(q.tx, p, q.Data[1])
	}
	return ended
}

func startAround(q cue, centre *world.Object) {
	const objects, units, creatures, players = 0, 1, 2, 3
	kind, entry := q.Data[1], q.Data[2]
	for _, o := range near(q.tx, centre, float32(q.Data[3]), func(o *world.Object) bool { return entry == 0 || o.Uint(field.ObjectEntry) == entry }) {
		if kind == objects && o.AsGameObject() != nil || kind == units && o.AsUnit() != nil ||
			kind == creatures && o.AsCreature() != nil || kind == players && o.AsPlayer() != nil {
			q.startGeneric(q.Data[0], o)
		}
	}
}

func startInGroup(q cue, u *world.Unit) outcome {
	number := q.draw()
	if p := u.AsPlayer(); p != nil {
		for _, member := range q.tx.Companions(p, q.source) {
			q.startGeneric(number, &member.Object)
		}
	} else {
		q.startGeneric(number, q.source)
		for _, member := range Fellows(q.tx, u.AsCreature()) {
			q.startGeneric(number, &member.Object)
		}
	}
	return doneIf(number != 0)
}

func startInZone(q cue) outcome {
	for p := range q.tx.Players() {
		if p.Zone != q.Data[1] {
			continue
		}
		if q.startGeneric(q.Data[0], &p.Object); q.on(2) && p.Pet() != nil {
			q.startGeneric(q.Data[0], &p.Pet().Object)
		}
	}
	return done
}
