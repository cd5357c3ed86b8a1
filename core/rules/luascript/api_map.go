package luascript

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/script"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/world"
)

// openMap makes the table `map`.
func (m *machine) openMap() {
	table := m.state.NewTable()
	table.RawSetString("data", m.state.NewTable())
	for name, run := range mapFunctions() {
		table.RawSetString(name, m.state.NewFunction(func(l *lua.LState) int { return m.give(run(m.running(), args{l, m})) }))
	}
	m.state.SetGlobal("map", table)
}

func mapFunctions() map[string]func(*world.Tx, args) any {
	return map[string]func(*world.Tx, args) any{
		"id": func(tx *world.Tx, _ args) any {
			if tx.Content().Maps[tx.MapID()] == nil {
				return nil
			}
			return tx.MapID()
		},
		"time":  func(tx *world.Tx, _ args) any { return float64(tx.Now().UnixMilli()) / 1000 },
		"after": func(_ *world.Tx, a args) any { return a.startTimer(1, nil, false) },
		"every": func(_ *world.Tx, a args) any { return a.startTimer(1, nil, true) },
		"players": func(tx *world.Tx, _ args) any {
			found := []*world.Player{}
			for p := range tx.Players() {
				found = append(found, p)
			}
			return found
		},
		"creature": func(tx *world.Tx, a args) any {
			if c := spawn.Find(tx, a.id(1)); c != nil {
				return &c.Object
			}
			return nil
		},
		"object": func(tx *world.Tx, a args) any {
			if g := spawn.FindObject(tx, a.id(1)); g != nil {
				return &g.Object
			}
			return nil
		},
		"summon": func(tx *world.Tx, a args) any {
			a.maySummon(tx)
			c := spawn.Summon(tx, row(a, 1, "creature", tx.Content().CreatureTemplates), a.position(2), spawn.Terms{Lifetime: a.seconds(6)})
			a.m.summons = append(a.m.summons, &c.Object)
			return &c.Object
		},
		"summon_object": func(tx *world.Tx, a args) any {
			a.maySummon(tx)
			if g := spawn.SummonObject(tx, row(a, 1, "object", tx.Content().ObjectTemplates), a.position(2), a.seconds(6), nil); g != nil {
				a.m.summons = append(a.m.summons, &g.Object)
				return &g.Object
			}
			return nil
		},
		"instance": func(tx *world.Tx, _ args) any { return tx.Instance() },
		"get":      func(tx *world.Tx, a args) any { return script.Data(tx, a.id(1)) },
		"set": func(tx *world.Tx, a args) any {
			script.SetData(tx, uint32(a.whole(1, 0, 1023)), a.id(2))
			return several{}
		},
		"set_state": func(tx *world.Tx, a args) any {
			frame := packet.Encode(&packet.UpdateWorldState{State: packet.WorldState{ID: a.id(1), Value: int32(a.whole(2, math.MinInt32, math.MaxInt32))}})
			for p := range tx.Players() {
				p.SendFrame(frame)
			}
			return several{}
		},
	}
}

// mostSummons ends a loop, or a spawn hook that summons its own kind, before it fills the memory.
const mostSummons = 2000

func (a args) maySummon(tx *world.Tx) {
	if tx.Content().Maps[tx.MapID()] == nil {
		a.RaiseError("there is no map to summon in: the command has no target that is in the game")
	}
	if len(a.m.summons) >= mostSummons {
		a.m.summons = slices.DeleteFunc(a.m.summons, func(o *world.Object) bool { return !o.InWorld() })
	}
	if len(a.m.summons) >= mostSummons {
		a.RaiseError("a map has at most %d summons of scripts", mostSummons)
	}
}
