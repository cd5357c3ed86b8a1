// Package script runs the scripts of the world database, and keeps the scripted events and the instance data that
// they share. Commands are a table of small functions, keyed by the number in the data. Its functions run in a map.
package script

import (
	"cmp"
	"fmt"
	"maps"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/aim"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// mostRuns is how many scripts may be under way in a map, and deepest how many may be performed within one
	// another. Both stop scripts that start themselves.
	mostRuns, deepest = 10000, 8
	// widest bounds the radius of a search, in yards.
	widest = 533
)

// The flags of a step.
const (
	swapsFirst  = 1 << iota // source and target change places before the target type is looked up
	swapsAfter              // and after that
	targetsSelf             // the source is the target too
	vital                   // the script ends if the step fails
	needsBoth               // the step fails if the script's source or target is gone
)

// outcome is how a step has turned out.
type outcome uint8

const (
	done outcome = iota
	failed
	ended // the script goes no further
)

func doneIf(worked bool) outcome {
	if worked {
		return done
	}
	return failed
}

// cue is a step, with those whom it is for. Either may be nil.
type cue struct {
	*content.ScriptStep
	engine         *Engine
	tx             *world.Tx
	source, target *world.Object
}

type (
	command  func(cue) outcome
	commands map[uint8]command
)

// Engine runs scripts. It is only read once the first map has started.
type Engine struct {
	spells   *spell.Engine
	targets  aim.Table
	commands commands
}

// New returns an engine, and gives spells the effect that sends an event.
func New(spells *spell.Engine) *Engine {
	e := &Engine{spells: spells, targets: aim.New(), commands: make(commands)}
	maps.Copy(e.targets, sharedTargets())
	for _, family := range []commands{
		flowCommands(), showCommands(), motionCommands(), fightCommands(), creatureCommands(), objectCommands(), playerCommands(), sharedCommands(),
	} {
		maps.Copy(e.commands, family)
	}
	spells.AddEffect(spell.Effect{Once: e.sendEvent}, content.EffectSendEvent)
	return e
}

// Targets returns the table of all target types.
func (e *Engine) Targets() aim.Table { return e.targets }

// cast says which script runs, and for whom.
type cast struct {
	id             content.ScriptID
	source, target packet.GUID
}

// run is a script under way. It keeps the steps that it began with, whatever is reloaded.
type run struct {
	cast
	began time.Time
	left  []*content.ScriptStep
}

// stage is what a map's scripts share.
type stage struct {
	runs   map[*run]*world.Timer
	depth  int
	events map[uint32]*mapEvent
	data   map[uint32]uint32
	guids  map[uint32]packet.GUID
}

func stageOf(tx *world.Tx) *stage {
	return world.Local(tx, func(*world.Tx) *stage {
		return &stage{
			runs: make(map[*run]*world.Timer), events: make(map[uint32]*mapEvent),
			data: make(map[uint32]uint32), guids: make(map[uint32]packet.GUID),
		}
	})
}

func guidOf(o *world.Object) packet.GUID {
	if o == nil {
		return 0
	}
	return o.GUID
}

// Start begins a script at the map's next tick, if there is one of that number. Source and target may be nil.
func (e *Engine) Start(tx *world.Tx, table content.ScriptTable, number uint32, source, target *world.Object) {
	e.start(tx, cast{content.ScriptID{Table: table, Number: number}, guidOf(source), guidOf(target)})
}

func (e *Engine) start(tx *world.Tx, who cast) {
	e.await(tx, &run{who, tx.Now(), tx.Content().ScriptSteps[who.id]})
}

// await has a run go on when its next step is due.
func (e *Engine) await(tx *world.Tx, r *run) {
	runs := stageOf(tx).runs
	if len(r.left) == 0 {
		return
	} else if len(runs) >= mostRuns {
		tx.Log().Warnf("%s %d is dropped, since %d scripts are under way; look for one that starts itself", r.id.Table, r.id.Number, mostRuns)
		return
	}
	runs[r] = tx.After(nil, r.began.Add(seconds(r.left[0].Delay)).Sub(tx.Now()), func(tx *world.Tx) {
		delete(runs, r)
		if e.proceed(tx, r) {
			return
		}
		// Its end is the end of all that run it for the same two.
		for other, timer := range runs {
			if other.cast == r.cast {
				timer.Stop()
				delete(runs, other)
			}
		}
	})
}

// Perform is Start with the steps that have no delay taken at once. It reports false if one of those ends the script.
func (e *Engine) Perform(tx *world.Tx, id content.ScriptID, source, target *world.Object) bool {
	s := stageOf(tx)
	if s.depth >= deepest {
		return false
	}
	s.depth++
	defer func() { s.depth-- }()
	return e.proceed(tx, &run{cast{id, guidOf(source), guidOf(target)}, tx.Now(), tx.Content().ScriptSteps[id]})
}

// proceed takes the steps that are due, and reports false if one ends the script.
func (e *Engine) proceed(tx *world.Tx, r *run) bool {
	for ; len(r.left) > 0 && !r.began.Add(seconds(r.left[0].Delay)).After(tx.Now()); r.left = r.left[1:] {
		step := r.left[0]
		if result := e.take(tx, step, r.cast); result == ended || result == failed && step.Flags&vital != 0 {
			return false
		}
	}
	e.await(tx, r)
	return true
}

func (e *Engine) take(tx *world.Tx, step *content.ScriptStep, who cast) outcome {
	q := cue{ScriptStep: step, engine: e, tx: tx}
	q.source, q.target = q.find(who.source), q.find(who.target)
	if step.Flags&needsBoth != 0 && (q.source == nil && who.source != 0 || q.target == nil && who.target != 0) {
		return failed
	}
	if step.Flags&swapsFirst != 0 {
		q.source, q.target = q.target, q.source
	}
	if step.Target != content.TargetProvided {
		if q.target = cmp.Or(q.choose(step.Target, step.Params), q.absentTarget()); q.target == nil {
			return failed
		}
	}
	if step.Flags&swapsAfter != 0 {
		q.source, q.target = q.target, q.source
	}
	if step.Flags&targetsSelf != 0 {
		q.target = q.source
	}
	if do := e.commands[step.Command]; do != nil && condition.Met(tx, step.Condition, q.target, q.source) {
		return do(q)
	}
	return failed
}

func seconds(n uint32) time.Duration { return time.Duration(n) * time.Second }
func millis(n uint32) time.Duration  { return time.Duration(n) * time.Millisecond }

// Coverage counts the rows of the tables of scripts that the engine carries out and, by what they lack, those that it does not.
func (e *Engine) Coverage(catalog *content.Catalog) (handled int, unhandled map[string]int) {
	unhandled = make(map[string]int)
	for _, steps := range catalog.ScriptSteps {
		for _, step := range steps {
			switch {
			case e.commands[step.Command] == nil:
				unhandled[fmt.Sprintf("command %d", step.Command)]++
			case e.targets[step.Target] == nil:
				unhandled[fmt.Sprintf("target type %d", step.Target)]++
			case step.Command == setMovement && movements()[step.Data[0]] == nil:
				unhandled[fmt.Sprintf("movement type %d of command %d", step.Data[0], setMovement)]++
			default:
				handled++
			}
		}
	}
	return handled, unhandled
}
