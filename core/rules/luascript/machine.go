package luascript

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"
	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

const (
	// deepestNesting bounds hooks that set off hooks.
	deepestNesting = 16
	deepestCalls   = 200
)

// machine is a library's interpreter in one map.
type machine struct {
	library *Library
	state   *lua.LState
	log     logrus.FieldLogger
	budget  budget
	depth   int
	// stringBytesMade counts from the last census of strings.
	stringBytesMade int
	// tx is nil while the files are run, so that they declare the same in every map.
	tx *world.Tx

	hooks    map[hook][]*lua.LFunction
	commands []Command
	runs     map[string]*lua.LFunction // by a command's path

	classes map[class]*lua.LTable
	things  map[*world.Object]*thing
	guest   *world.Player // the target of the running command, who may be out of the game
	// guestBound is where the command has sent it.
	guestBound *content.Location
	timers     map[*timer]bool
	summons    []*world.Object // some may have gone
}

// newMachine runs a library's files in a new interpreter.
func newMachine(library *Library, limit time.Duration, log logrus.FieldLogger) (*machine, error) {
	m := &machine{
		library: library, log: log, budget: newBudget(limit),
		state: lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: deepestCalls, RegistrySize: 512, RegistryMaxSize: 1 << 16}),
		hooks: make(map[hook][]*lua.LFunction), runs: make(map[string]*lua.LFunction),
		things: make(map[*world.Object]*thing), timers: make(map[*timer]bool),
	}
	m.openSandbox()
	m.openHooks()
	m.openMap()
	m.openClasses()
	m.state.SetGlobal("command", m.state.NewFunction(m.declareCommand))
	m.state.SetContext(&m.budget)
	for _, chunk := range library.chunks {
		if _, err := m.call(m.state.NewFunctionFromProto(chunk)); err != nil {
			m.state.Close()
			return nil, err
		}
	}
	return m, nil
}

// call runs a function within the time limit, and returns its first two results.
func (m *machine) call(f *lua.LFunction, args ...any) (results [2]lua.LValue, err error) {
	results = [2]lua.LValue{lua.LNil, lua.LNil}
	if m.depth == deepestNesting {
		return results, fmt.Errorf("%s: hooks have set each other off %d deep", origin(f), deepestNesting)
	}
	if m.depth == 0 {
		if !m.budget.begin() {
			return results, fmt.Errorf("%s: not run, since scripts have been taking over half of this map's time", origin(f))
		}
		defer m.budget.end()
	}
	m.depth++
	defer func() { m.depth-- }()
	values := make([]lua.LValue, len(args))
	for i, arg := range args {
		values[i] = m.value(arg)
	}
	err = m.state.CallByParam(lua.P{Fn: f, NRet: len(results), Protect: true}, values...)
	if raised := (*lua.ApiError)(nil); errors.As(err, &raised) {
		return results, located(f, raised.Object.String())
	} else if err == nil {
		results = [2]lua.LValue{m.state.Get(-2), m.state.Get(-1)}
		m.state.Pop(len(results))
	}
	return results, err
}

// try is call for a function whose failure is only logged.
func (m *machine) try(f *lua.LFunction, args ...any) (lua.LValue, bool) {
	results, err := m.call(f, args...)
	if err != nil {
		m.log.WithError(err).Warn("a script has failed")
	}
	return results[0], err == nil
}

// checkTime is for a built-in function that may take long, since the interpreter checks only between instructions.
func (m *machine) checkTime() {
	if err := m.budget.Err(); err != nil {
		m.state.RaiseError("%v", err)
	}
}

// retire ends the timers of a machine that has been replaced.
func (m *machine) retire() { m.stopTimers(func(*timer) bool { return true }) }

// budget is a context that is done when a call has used up its time. The interpreter asks before each instruction.
// It reads the real clock, since it is there to keep a map from stalling.
type budget struct {
	context.Context
	limit time.Duration
	began time.Time
	ended time.Time
	// owed is by how much calls have lately outlasted the pauses between them.
	owed  time.Duration
	spent chan struct{} // closed
}

// burstFactor is how many times the limit of one call the calls of a map may take in a row.
const burstFactor = 10

// begin starts a call's time, and reports whether the map can afford one. Without that, many timers or
// hooks that each keep to the limit could together hold a map for minutes.
func (b *budget) begin() bool {
	b.began = time.Now()
	b.owed, b.ended = max(b.owed-b.began.Sub(b.ended), 0), b.began
	return b.owed < burstFactor*b.limit
}

func (b *budget) end() {
	b.ended = time.Now()
	b.owed += b.ended.Sub(b.began)
}

func newBudget(limit time.Duration) budget {
	b := budget{Context: context.Background(), limit: limit, spent: make(chan struct{})}
	close(b.spent)
	return b
}

func (b *budget) Done() <-chan struct{} {
	if time.Since(b.began) > b.limit {
		return b.spent
	}
	return nil
}

func (b *budget) Err() error {
	if b.Done() == nil {
		return nil
	}
	return fmt.Errorf("stopped after %s, the limit of Scripts.TimeLimit", b.limit)
}
