package script

import (
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/event"
	"github.com/castellan-server/castellan/core/proto/field"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/aim"
	"github.com/castellan-server/castellan/core/rules/condition"
	"github.com/castellan-server/castellan/core/world"
)

// Conditions are the kinds that this package answers.
var Conditions = []condition.Kind{condition.InstanceData, condition.MapEventData, condition.MapEventOn, condition.MapEventTargets}

// Data returns a figure of the map's instance data.
func Data(tx *world.Tx, index uint32) uint32 { return stageOf(tx).data[index] }

// SetData changes a figure of the map's instance data. A dungeon's or a raid's lasts until that is reset.
func SetData(tx *world.Tx, index, value uint32) {
	stageOf(tx).data[index] = value
	event.Emit(tx.Bus(), DataSet{tx, index, value})
}

// DataSet is emitted by SetData.
type DataSet struct {
	Tx           *world.Tx
	Index, Value uint32
}

// stake is one who takes part in a map event, with the conditions on which that ends, and the generic scripts that then run.
type stake struct {
	who                                    packet.GUID
	succeedsIf, onSuccess, failsIf, onFail uint32
}

// mapEvent is something that goes on in a map for a time, such as an escort. Its own stake is its source's.
type mapEvent struct {
	stake
	id     uint32
	target packet.GUID
	extras []stake
	data   map[uint32]uint32
	until  time.Time
	watch  *world.Timer
}

func (q cue) stake() stake {
	return stake{guidOf(q.source), uint32(q.Ints[0]), uint32(q.Ints[1]), uint32(q.Ints[2]), uint32(q.Ints[3])}
}

func namedEvent(q cue) *mapEvent { return stageOf(q.tx).events[q.Data[0]] }

// sharedCommands work map events and instance data.
func sharedCommands() commands {
	const setData, setGUID, begin, end, addExtra, dropExtra, setEventData, signal, edit = 37, 38, 61, 62, 63, 64, 65, 66, 69
	return commands{
		setData: func(q cue) outcome {
			SetData(q.tx, q.Data[0], adjust(Data(q.tx, q.Data[0]), q.Data[1], q.Data[2]))
			return done
		},
		setGUID: func(q cue) outcome {
			guid := packet.GUID(q.Data[1])
			if q.on(2) {
				guid = guidOf(q.source)
			}
			stageOf(q.tx).guids[q.Data[0]] = guid
			return doneIf(!q.on(2) || guid != 0)
		},
		begin: beginEvent,
		end:   always(namedEvent, func(q cue, m *mapEvent) { q.engine.endEvent(q.tx, m, q.on(1)) }),
		addExtra: by(namedEvent, func(q cue, m *mapEvent) outcome {
			if q.source != nil {
				m.extras = append(slices.DeleteFunc(m.extras, func(s stake) bool { return s.who == q.source.GUID }), q.stake())
			}
			return doneIf(q.source != nil)
		}),
		dropExtra:    always(namedEvent, dropExtras),
		setEventData: always(namedEvent, func(q cue, m *mapEvent) { m.data[q.Data[1]] = adjust(m.data[q.Data[1]], q.Data[2], q.Data[3]) }),
		signal:       always(namedEvent, signalAll),
		edit: always(namedEvent, func(q cue, m *mapEvent) {
			for i, term := range [...]*uint32{&m.succeedsIf, &m.onSuccess, &m.failsIf, &m.onFail} {
				if q.Ints[i] >= 0 {
					*term = uint32(q.Ints[i])
				}
			}
		}),
	}
}

func beginEvent(q cue) outcome {
	if namedEvent(q) != nil {
		return failed
	}
	m := &mapEvent{stake: q.stake(), id: q.Data[0], target: guidOf(q.target), data: make(map[uint32]uint32), until: q.tx.Now().Add(seconds(q.Data[1]))}
	stageOf(q.tx).events[m.id] = m
	engine := q.engine
	m.watch = q.tx.Every(nil, time.Second, func(tx *world.Tx) {
		if over, success := m.verdict(tx); over {
			engine.endEvent(tx, m, success)
		}
	})
	return done
}

func (m *mapEvent) verdict(tx *world.Tx) (over, success bool) {
	judge := func(s stake, subject *world.Object) bool {
		holds := func(id uint32) bool { return id != 0 && condition.Met(tx, id, subject, tx.Object(m.who)) }
		lost := holds(s.failsIf)
		success = !lost && holds(s.succeedsIf)
		return lost || success
	}
	over = tx.Now().After(m.until) || judge(m.stake, tx.Object(m.target)) ||
		slices.ContainsFunc(m.extras, func(s stake) bool { return tx.Object(s.who) != nil && judge(s, tx.Object(s.who)) })
	return over, success
}

func (e *Engine) endEvent(tx *world.Tx, m *mapEvent, success bool) {
	m.watch.Stop()
	for i, s := range append([]stake{m.stake}, m.extras...) {
		id := content.ScriptID{Table: content.GenericScripts, Number: s.onFail}
		if success {
			id.Number = s.onSuccess
		}
		if i == 0 || tx.Object(s.who) != nil {
			e.start(tx, cast{id, s.who, m.target})
		}
	}
	delete(stageOf(tx).events, m.id)
}

func dropExtras(q cue, m *mapEvent) {
	const itself, firstThatMeets, allThatMeet = 0, 1, 2
	how, dropped := q.Data[2], false
	m.extras = slices.DeleteFunc(slices.Clone(m.extras), func(s stake) bool {
		switch o := q.tx.Object(s.who); how {
		case itself:
			return s.who == guidOf(q.source)
		case firstThatMeets, allThatMeet:
			goes := o != nil && (how == allThatMeet || !dropped) && condition.Met(q.tx, q.Data[1], q.source, o)
			dropped = dropped || goes
			return goes
		}
		return true
	})
}

func signalAll(q cue, m *mapEvent) {
	const onlyMain, onlyExtras = 0, 1
	var guids []packet.GUID
	if q.Data[2] != onlyExtras {
		guids = append(guids, m.who, m.target)
	}
	if q.Data[2] != onlyMain {
		for _, s := range m.extras {
			guids = append(guids, s.who)
		}
	}
	for _, guid := range guids {
		if c := q.tx.Object(guid).AsCreature(); c != nil {
			event.Emit(q.tx.Bus(), Signalled{q.tx, c, m.id, q.Data[1], nil})
		}
	}
}

func sharedTargets() aim.Table {
	stored := func(q aim.Query) *world.Object { return q.Tx.Object(stageOf(q.Tx).guids[q.Param1]) }
	ofEvent := func(pick func(aim.Query, *mapEvent) packet.GUID) func(aim.Query) *world.Object {
		return func(q aim.Query) *world.Object {
			if m := stageOf(q.Tx).events[q.Param1]; m != nil {
				return q.Tx.Object(pick(q, m))
			}
			return nil
		}
	}
	return aim.Table{
		content.TargetInstanceCreature: stored, content.TargetInstanceObject: stored,
		content.TargetEventSource: ofEvent(func(_ aim.Query, m *mapEvent) packet.GUID { return m.who }),
		content.TargetEventTarget: ofEvent(func(_ aim.Query, m *mapEvent) packet.GUID { return m.target }),
		content.TargetEventExtra: ofEvent(func(q aim.Query, m *mapEvent) packet.GUID {
			for _, s := range m.extras {
				if o := q.Tx.Object(s.who); o != nil && o.Uint(field.ObjectEntry) == q.Param2 {
					return s.who
				}
			}
			return 0
		}),
	}
}

func provideConditions(bus *event.Bus) {
	asked := func(q condition.Question) *mapEvent { return stageOf(q.Tx).events[uint32(q.Values[0])] }
	condition.Provide(bus, condition.InstanceData, func(q condition.Question) bool {
		return q.Compare(int64(Data(q.Tx, uint32(q.Values[0]))), 1)
	})
	condition.Provide(bus, condition.MapEventOn, func(q condition.Question) bool { return asked(q) != nil })
	condition.Provide(bus, condition.MapEventData, func(q condition.Question) bool {
		m := asked(q)
		return m != nil && q.Compare(int64(m.data[uint32(q.Values[1])]), 2)
	})
	// All of the event's extras that are still there meet another condition.
	condition.Provide(bus, condition.MapEventTargets, func(q condition.Question) bool {
		m := asked(q)
		return m == nil || !slices.ContainsFunc(m.extras, func(s stake) bool {
			return q.Tx.Object(s.who) != nil && !q.Ask(uint32(q.Values[1]), q.Tx.Object(s.who))
		})
	})
}
