package script

import (
	"cmp"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/aim"
	"github.com/castellan-server/castellan/core/world"
)

// find returns whom a GUID names. A creature that is out of the map is found only by the command that brings it back.
func (q cue) find(guid packet.GUID) *world.Object {
	if o := q.tx.Object(guid); o != nil || q.Command != respawnCreature {
		return o
	}
	if absent := q.absentCreature(guid.Low()); absent != nil && absent.GUID == guid {
		return absent
	}
	return nil
}

// absentCreature returns a dead stand-in for a spawn that is not in the map.
func (q cue) absentCreature(guid uint32) *world.Object {
	s := q.tx.Content().CreatureSpawns[guid]
	if s == nil || s.Map != q.tx.MapID() {
		return nil
	}
	return &world.NewCreature(q.tx.Content().CreatureTemplates[s.Entry], s).Object
}

// absentTarget returns a stand-in for the spawn that a step is to bring back.
func (q cue) absentTarget() *world.Object {
	catalog := q.tx.Content()
	switch s := catalog.ObjectSpawns[q.Params[0]]; {
	case q.Command == respawnCreature && q.Target == content.TargetCreatureSpawn:
		return q.absentCreature(q.Params[0])
	case q.Command == respawnObject && q.Target == content.TargetObjectSpawn && s != nil:
		return &world.NewGameObject(catalog.ObjectTemplates[s.Entry], s).Object
	}
	return nil
}

func (q cue) choose(kind content.ScriptTarget, params [2]uint32) *world.Object {
	return q.engine.targets.Choose(kind, aim.Query{Tx: q.tx, Source: q.source, Provided: q.target, Param1: params[0], Param2: params[1]})
}

// on reports whether one of the Data is a yes.
func (q cue) on(i int) bool { return q.Data[i] != 0 }

// startGeneric begins one of generic_scripts with the cue's target.
func (q cue) startGeneric(number uint32, source *world.Object) {
	q.engine.Start(q.tx, content.GenericScripts, number, source, q.target)
}

// draw returns one of the Data, each with the chance in per cent that the Ints give it, or else zero.
func (q cue) draw() uint32 {
	roll := q.tx.Dice().Int32N(100)
	for i, number := range q.Data {
		if roll -= q.Ints[i]; roll < 0 {
			return number
		}
	}
	return 0
}

// anyOf returns one of the first few numbers, or of those after them up to the first zero.
func anyOf[T uint32 | int32](tx *world.Tx, numbers [4]T, few int) T {
	for few < len(numbers) && numbers[few] != 0 {
		few++
	}
	return numbers[tx.Dice().IntN(few)]
}

// near lists what matches within some yards of an object.
func near(tx *world.Tx, centre *world.Object, yards float32, match func(*world.Object) bool) (found []*world.Object) {
	for o := range tx.ObjectsNear(centre.Position(), min(yards, widest)) {
		if centre.Position().Distance(o.Position()) <= yards && match(o) {
			found = append(found, o)
		}
	}
	return found
}

// ofKind matches the creatures of an entry.
func ofKind(entry uint32, orDead bool) func(*world.Object) bool {
	return func(o *world.Object) bool {
		c := o.AsCreature()
		return c != nil && c.Template.ID == entry && (orDead || c.Alive())
	}
}

// by makes a command of what is done by whomever a function picks. It fails if there is none.
func by[T any](pick func(cue) *T, do func(cue, *T) outcome) command {
	return func(q cue) outcome {
		if doer := pick(q); doer != nil {
			return do(q, doer)
		}
		return failed
	}
}

// always is by for what can't fail once there is somebody to do it.
func always[T any](pick func(cue) *T, do func(cue, *T)) command {
	return by(pick, func(q cue, doer *T) outcome { do(q, doer); return done })
}

func source(q cue) *world.Object           { return q.source }
func unit(q cue) *world.Unit               { return q.source.AsUnit() }
func creature(q cue) *world.Creature       { return q.source.AsCreature() }
func eitherCreature(q cue) *world.Creature { return cmp.Or(creature(q), q.target.AsCreature()) }
func player(q cue) *world.Player           { return cmp.Or(q.target.AsPlayer(), q.source.AsPlayer()) }

func gameObject(q cue) *world.GameObject {
	return cmp.Or(q.target.AsGameObject(), q.source.AsGameObject())
}

// living narrows a pick to those that are alive.
func living[T any, P interface {
	*T
	Alive() bool
}](pick func(cue) P) func(cue) *T {
	return func(q cue) *T {
		if picked := pick(q); picked != nil && picked.Alive() {
			return picked
		}
		return nil
	}
}
