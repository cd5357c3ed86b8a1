// Package eventai has creatures act on their rows of creature_ai_events, by running scripts. A creature's events are
// looked through only while it fights or a player sees it. Its functions run in a map.
package eventai

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/world"
)

// pace is how often the events that wait for a time or a state are looked at.
const pace = 500 * time.Millisecond

// The flags of an event.
const (
	repeats = 1 << iota
	oneAction
	notWhileCasting
	triesAgain // until its scripts succeed
	debugOnly
)

// watch is the state of one of a creature's events.
type watch struct {
	*content.AIEvent
	spent bool
	wait  time.Duration // until it can happen
}

// mind is the state of all of them.
type mind struct {
	*service
	c       *world.Creature
	entry   uint32 // whose events it has, whatever it is turned into
	rows    []*content.AIEvent
	watches []*watch
	counted time.Time // up to when the waits have been counted down
	next    *world.Timer
}

type service struct {
	scripts *script.Engine
	kinds   map[uint8]kind
}

type minds struct{ of map[*world.Creature]*mind }

func mindsIn(tx *world.Tx) map[*world.Creature]*mind {
	return world.Local(tx, func(*world.Tx) *minds { return &minds{make(map[*world.Creature]*mind)} }).of
}

// mindOf returns a creature's mind, up to date with the catalog and the time, or nil if it has no events.
func (s *service) mindOf(tx *world.Tx, c *world.Creature) *mind {
	if c == nil || !c.InWorld() || c.Orders.Mindless || c.Minion != nil && c.Minion.Pet != nil {
		return nil
	}
	m := mindsIn(tx)[c]
	if m == nil {
		if len(tx.Content().AIEvents[c.Template.ID]) == 0 || !strings.HasSuffix(c.Template.AI, "EventAI") {
			return nil
		}
		m = &mind{service: s, c: c, entry: c.Template.ID, counted: tx.Now()}
		mindsIn(tx)[c] = m
	}
	m.countDown(tx)
	if rows := tx.Content().AIEvents[m.entry]; !slices.Equal(rows, m.rows) {
		m.learn(tx, rows)
	}
	return m
}

// learn gives a mind its events. Those that it has already, unchanged, keep their state.
func (m *mind) learn(tx *world.Tx, rows []*content.AIEvent) {
	old := m.watches
	m.rows, m.watches = rows, nil
	for _, row := range rows {
		if _, known := m.kinds[row.Kind]; !known || row.Flags&debugOnly != 0 {
			continue
		}
		w := &watch{AIEvent: row}
		if at := slices.IndexFunc(old, func(w *watch) bool { return *w.AIEvent == *row }); at >= 0 {
			w.spent, w.wait = old[at].spent, old[at].wait
		} else {
			w.rearm(tx)
		}
		m.watches = append(m.watches, w)
	}
}

// countDown shortens the waits by the time that has passed. They stand still in the wrong phase, and a timer at peace does while nobody looks.
func (m *mind) countDown(tx *world.Tx) {
	passed := tx.Now().Sub(m.counted)
	m.counted = tx.Now()
	for _, w := range m.watches {
		if m.inPhase(w) && (w.Kind != timerAtPeace || m.next != nil) {
			w.wait = max(w.wait-passed, 0)
		}
	}
}

func (m *mind) inPhase(w *watch) bool { return w.NotIn&(1<<m.c.Orders.Phase) == 0 }

func (w *watch) rearm(tx *world.Tx) {
	if w.spent, w.wait = false, 0; w.Kind == timerInFight || w.Kind == timerAtPeace {
		w.wait = w.between(tx, 0)
	}
}

// between returns a time from the milliseconds of one parameter to those of the next.
func (w *watch) between(tx *world.Tx, first int) time.Duration {
	least, most := int64(max(w.Params[first], 0)), int64(w.Params[first+1])
	return time.Duration(least+tx.Dice().Int64N(max(most-least, 0)+1)) * time.Millisecond
}

// wake has the events looked through from now on, for as long as any could happen.
func (m *mind) wake(tx *world.Tx) {
	c := m.c
	if m.next.Pending() {
		return
	}
	watched := c.InCombat() || len(c.Viewers()) > 0 || c.Orders.Active
	if m.next = nil; !c.Alive() || !c.InWorld() || !watched || !slices.ContainsFunc(m.watches, m.awaited) {
		return
	}
	m.next = tx.After(&c.Object, pace, func(tx *world.Tx) {
		if m.mindOf(tx, c) == nil {
			m.next = nil
			return
		}
		for _, w := range m.watches {
			if c.Alive() && m.awaited(w) && m.ready(w) {
				if invoker, holds := m.kinds[w.Kind].poll(sight{tx, m, w.Params, w.Condition}); holds {
					m.happen(tx, w, invoker)
				}
			}
		}
		m.wake(tx)
	})
}

// awaited reports whether an event is one to look out for just now.
func (m *mind) awaited(w *watch) bool {
	k := m.kinds[w.Kind]
	return k.poll != nil && !w.spent && (k.when == atAnyTime || k.when == inFight == m.c.InCombat())
}

func (m *mind) ready(w *watch) bool {
	return !w.spent && w.wait == 0 && m.inPhase(w) && (w.Flags&notWhileCasting == 0 || m.c.Magic.Casting == nil) && m.c.InWorld()
}

// happen runs the scripts of an event that is ready, subject to its condition and its chance. Their target is
// whoever has set it off, or else the creature's victim.
func (m *mind) happen(tx *world.Tx, w *watch, invoker *world.Object) {
	target := cmp.Or(invoker, tx.Object(m.c.Fight.Victim))
	if !condition.Met(tx, w.Condition, target, &m.c.Object) {
		return
	}
	k := m.kinds[w.Kind]
	if k.repeat != noRepeat {
		w.wait = w.between(tx, k.repeat)
	}
	w.spent = k.repeatable != nil && !k.repeatable(w.AIEvent) || k.repeatable == nil && w.Flags&repeats == 0
	if tx.Dice().IntN(100) >= int(w.Chance) {
		return
	}
	actions := slices.DeleteFunc(slices.Clone(w.Actions[:]), func(number uint32) bool { return number == 0 })
	if w.Flags&oneAction != 0 && len(actions) > 0 {
		actions = []uint32{actions[tx.Dice().IntN(len(actions))]}
	}
	for _, number := range actions {
		if !m.scripts.Perform(tx, content.ScriptID{Table: content.AIScripts, Number: number}, &m.c.Object, target) && w.Flags&triesAgain != 0 {
			w.spent, w.wait = false, 0
		}
	}
}

// raise has those of a creature's events of a kind happen whose parameters match. The creature, the invoker and match may be nil.
func (s *service) raise(tx *world.Tx, c *world.Creature, kind uint8, invoker *world.Object, match func(params [4]int32) bool) {
	m := s.mindOf(tx, c)
	if m == nil {
		return
	}
	for _, w := range m.watches {
		if w.Kind == kind && m.ready(w) && (match == nil || match(w.Params)) {
			m.happen(tx, w, invoker)
		}
	}
	m.wake(tx)
}

// rearm makes those of a creature's events that match able to happen again.
func (s *service) rearm(tx *world.Tx, c *world.Creature, match func(*watch) bool) {
	if m := s.mindOf(tx, c); m != nil {
		for _, w := range m.watches {
			if match(w) {
				w.rearm(tx)
			}
		}
		m.wake(tx)
	}
}

// Coverage counts the rows of creature_ai_events that can happen and, by type, those that can't.
func Coverage(catalog *content.Catalog) (handled int, unhandled map[uint8]int) {
	known, unhandled := kinds(), make(map[uint8]int)
	for _, rows := range catalog.AIEvents {
		for _, row := range rows {
			if _, has := known[row.Kind]; has {
				handled++
			} else {
				unhandled[row.Kind]++
			}
		}
	}
	return handled, unhandled
}
