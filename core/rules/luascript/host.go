package luascript

import (
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/world"
)

// Host holds the library that is in force. Any goroutine may use it.
type Host struct {
	spells  *spell.Engine
	library atomic.Pointer[Library]
}

// seat is where a map keeps its machine.
type seat struct {
	library *Library
	machine *machine // nil if the library's files have failed in this map
	host    *Host
}

func seatOf(tx *world.Tx) *seat { return world.Local(tx, func(*world.Tx) *seat { return new(seat) }) }

// Library returns the scripts that are in force.
func (h *Host) Library() *Library { return h.library.Load() }

// Install puts a library in force. What the old scripts held, and their timers, go.
func (h *Host) Install(w *world.World, library *Library) {
	h.library.Store(library)
	for _, m := range w.Running() {
		m.Post(func(tx *world.Tx) { h.vacate(tx) })
	}
}

// vacate retires a map's machine if its library has been replaced, unless it is in the middle of a call.
func (h *Host) vacate(tx *world.Tx) *seat {
	s := seatOf(tx)
	if s.library != h.Library() && s.machine != nil && s.machine.depth == 0 {
		s.machine.retire()
		*s = seat{}
	}
	return s
}

// machineOf returns a map's machine, which is made when it is first needed, or nil.
func (h *Host) machineOf(tx *world.Tx) *machine {
	s := h.vacate(tx)
	if library := h.Library(); s.machine == nil && s.library != library {
		log := tx.Log().WithField("part", "scripts")
		m, err := newMachine(library, loadingFactor*tx.Settings().ScriptTimeLimit, log)
		if *s = (seat{library: library, machine: m, host: h}); err != nil {
			log.WithError(err).Error("this map has no scripts until `reload scripts`")
			return nil
		}
		m.tx, m.budget.limit, m.budget.owed = tx, tx.Settings().ScriptTimeLimit, 0
	}
	return s.machine
}

// hooked reports whether an event of a subject would run anything.
func (h *Host) hooked(s subject, event string) bool {
	hooks := h.Library().hooks
	if len(hooks) == 0 {
		return false
	}
	keys := s.keys(event)
	return slices.ContainsFunc(keys[:], func(k hook) bool { return hooks[k] })
}

// fire runs the hooks of an event, and reports whether any has run through without returning false.
func (h *Host) fire(tx *world.Tx, s subject, event string, args ...any) (answered bool) {
	if !h.hooked(s, event) {
		return false
	}
	m := h.machineOf(tx)
	if m == nil {
		return false
	}
	for _, key := range s.keys(event) {
		for _, f := range m.hooks[key] {
			result, ok := m.try(f, args...)
			answered = answered || ok && result != lua.LFalse
		}
	}
	return answered
}

// ifRunning calls f with a map's machine, if it has one.
func ifRunning(tx *world.Tx, f func(*machine)) {
	if m := seatOf(tx).machine; m != nil {
		f(m)
	}
}
