package luascript

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/world"
)

const mostTimers = 10_000

// timer is a script's. It belongs to the map, never to its owner, as it must not follow a player to another goroutine.
type timer struct {
	*world.Timer
	run     *lua.LFunction
	owner   *thing // may be nil
	inFight bool   // it ends with its creature's fight
}

// startTimer reads a time and a function from the nth argument on, and returns a function that stops the timer.
func (a args) startTimer(n int, owner *thing, repeats bool) *lua.LFunction {
	m, tx, wait, f := a.m, a.m.running(), a.seconds(n), a.CheckFunction(n+1)
	if len(m.timers) >= mostTimers {
		a.RaiseError("a map has at most %d timers of scripts", mostTimers)
	}
	t := &timer{run: f, owner: owner, inFight: owner != nil && owner.class == creatureClass && owner.object.AsUnit().InCombat()}
	stop := func() {
		t.Stop()
		delete(m.timers, t)
	}
	run := func(*world.Tx) {
		if !repeats {
			stop()
		}
		var self any
		if owner != nil {
			if self = owner.value; !m.present(owner) {
				stop()
				return
			}
		}
		if _, ok := m.try(f, self); !ok {
			stop()
		}
	}
	if repeats {
		t.Timer = tx.Every(nil, max(wait, tx.Settings().MapUpdateInterval), run)
	} else {
		t.Timer = tx.After(nil, wait, run)
	}
	m.timers[t] = true
	return a.NewFunction(func(*lua.LState) int { stop(); return 0 })
}

func (m *machine) stopTimers(match func(*timer) bool) {
	for t := range m.timers {
		if match(t) {
			t.Stop()
			delete(m.timers, t)
		}
	}
}

func (m *machine) endFight(o *world.Object) {
	if owner := m.things[o]; owner != nil {
		m.stopTimers(func(t *timer) bool { return t.owner == owner && t.inFight })
	}
}
