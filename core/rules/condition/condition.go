// Package condition answers the tests that rows of the world database make: those of the conditions
// table, and a quest's terms. Its functions run in a map, and change nothing.
package condition

import (
	"maps"
	"slices"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/world"
)

// Kind is a condition's type.
type Kind = int8

// The kinds that ask about what higher packages keep. Until one of those Provides a test, nothing of
// the sort exists, and so each is false.
const (
	InstanceScript  Kind = 18
	InstanceData    Kind = 34
	MapEventData    Kind = 35
	MapEventOn      Kind = 36
	MapEventTargets Kind = 47
)

var fromAbove = []Kind{InstanceScript, InstanceData, MapEventData, MapEventOn, MapEventTargets}

// Question is a condition, asked of a target that deals with a source. Either may be nil.
type Question struct {
	*content.Condition
	Tx             *world.Tx
	Target, Source *world.Object
	depth          int
}

// deepest bounds how often one question leads to another, so that a loop in the data ends.
const deepest = 12

// rule is what a kind of condition means. Without what it needs, it is false even when reversed.
type rule struct {
	needs func(Question) bool
	test  func(Question) bool
}

// rules is never written after this.
var rules map[Kind]rule

// The rules that ask further questions refer back to the table, so no initialiser can make it.
func init() {
	rules = make(map[Kind]rule)
	for _, family := range []map[Kind]rule{logicRules(), worldRules(), playerRules(), unitRules(), objectRules()} {
		maps.Copy(rules, family)
	}
}

// Met reports whether a condition is true of a target and a source, either of which may be nil. Condition 0 always is.
func Met(tx *world.Tx, id uint32, target, source *world.Object) bool {
	return id == 0 || Question{Tx: tx, Source: source}.Ask(id, target)
}

// Holds is Met for a player.
func Holds(tx *world.Tx, p *world.Player, source *world.Object, id uint32) bool {
	return Met(tx, id, &p.Object, source)
}

// Ask puts another condition to a target, with the same source.
func (q Question) Ask(id uint32, target *world.Object) bool {
	q.Condition, q.Target, q.depth = q.Tx.Content().ConditionsByID[id], target, q.depth+1
	if q.Condition == nil || q.depth > deepest {
		return false
	}
	if q.Flags&content.ConditionSwapped != 0 {
		q.Target, q.Source = q.Source, q.Target
	}
	var answer bool
	switch r, known := rules[q.Kind]; {
	case known && (r.needs == nil || r.needs(q)):
		answer = r.test(q)
	case slices.Contains(fromAbove, q.Kind):
		event.Emit(q.Tx.Bus(), asked{q, &answer})
	default:
		return false
	}
	return answer != (q.Flags&content.ConditionReversed != 0)
}

type asked struct {
	Question
	answer *bool
}

// Provide supplies the test for one of the exported kinds.
func Provide(bus *event.Bus, kind Kind, test func(Question) bool) {
	event.On(bus, func(e asked) {
		if e.Kind == kind {
			*e.answer = test(e.Question)
		}
	})
}

// Coverage counts the rows of the conditions table that have a test, given the kinds that higher
// packages provide, and by kind those that have none.
func Coverage(catalog *content.Catalog, provided ...Kind) (handled int, unhandled map[Kind]int) {
	unhandled = make(map[Kind]int)
	for _, c := range catalog.ConditionsByID {
		if _, known := rules[c.Kind]; known || slices.Contains(provided, c.Kind) {
			handled++
		} else {
			unhandled[c.Kind]++
		}
	}
	return handled, unhandled
}

// Compare tests a figure against one of the values, in the way that the next one says.
func (q Question) Compare(figure int64, value int) bool {
	const atLeast, atMost = 1, 2
	bound, how := int64(q.Values[value]), q.Values[value+1]
	return figure == bound || how == atLeast && figure > bound || how == atMost && figure < bound
}

// number returns a value that names a row of some table.
func (q Question) number(value int) uint32 { return uint32(q.Values[value]) }

// among reports whether a number is one of the values.
func (q Question) among(number uint32) bool {
	return number != 0 && slices.Contains(q.Values[:], int32(number))
}

func logicRules() map[Kind]rule {
	const not, anyOf, allOf, always = -3, -2, -1, 0
	// A part must have a lower number than the whole.
	part := func(q Question, id int32) bool { return id > 0 && uint32(id) < q.ID && q.Ask(uint32(id), q.Target) }
	return map[Kind]rule{
		not: {test: func(q Question) bool { return !part(q, q.Values[0]) }},
		anyOf: {test: func(q Question) bool {
			return slices.ContainsFunc(q.Values[:], func(id int32) bool { return part(q, id) })
		}},
		allOf: {test: func(q Question) bool {
			return !slices.ContainsFunc(q.Values[:], func(id int32) bool { return id != 0 && !part(q, id) })
		}},
		always: {test: func(Question) bool { return true }},
	}
}
