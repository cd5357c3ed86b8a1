package luascript

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/world"
)

const (
	farthest    = 17066 // yards from the middle of a map to its edge
	longestWait = 365 * 24 * time.Hour
)

// several is more than one result.
type several []any

// value turns a Go value into Lua's.
func (m *machine) value(v any) lua.LValue {
	switch v := v.(type) {
	case nil:
		return lua.LNil
	case lua.LValue:
		return v
	case *world.Object:
		return m.wrap(v)
	case *world.Unit:
		if v == nil {
			return lua.LNil
		}
		return m.wrap(&v.Object)
	case *world.Player:
		return m.wrap(&v.Object)
	case map[string]any:
		table := m.state.NewTable()
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table.RawSetString(key, m.value(v[key]))
		}
		return table
	}
	switch r := reflect.ValueOf(v); {
	case r.CanInt():
		return lua.LNumber(r.Int())
	case r.CanUint():
		return lua.LNumber(r.Uint())
	case r.CanFloat():
		return lua.LNumber(r.Float())
	case r.Kind() == reflect.Bool:
		return lua.LBool(r.Bool())
	case r.Kind() == reflect.Slice:
		list := m.state.NewTable()
		for i := range r.Len() {
			list.Append(m.value(r.Index(i).Interface()))
		}
		return list
	default:
		return lua.LString(r.String())
	}
}

// give returns a value to the script.
func (m *machine) give(v any) int {
	all, many := v.(several)
	if !many {
		all = several{v}
	}
	for _, one := range all {
		m.state.Push(m.value(one))
	}
	return len(all)
}

// outcome is Lua's way of reporting what may fail: true, or false and why.
func outcome(err error) any {
	if err != nil {
		return several{false, err.Error()}
	}
	return true
}

// args reads the arguments of a call from a script. One that is wrong raises an error in the script.
type args struct {
	*lua.LState
	m *machine
}

func (a args) number(n int, least, most float64) float64 {
	v := float64(a.CheckNumber(n))
	if !(v >= least && v <= most) {
		a.ArgError(n, "must be from "+lua.LNumber(least).String()+" to "+lua.LNumber(most).String())
	}
	return v
}

func (a args) whole(n int, least, most int64) int64 {
	return int64(a.number(n, float64(least), float64(most)))
}

func (a args) id(n int) uint32 { return uint32(a.whole(n, 0, math.MaxUint32)) }

func (a args) count(n int) uint32 {
	if a.Get(n) == lua.LNil {
		return 1
	}
	return uint32(a.whole(n, 1, math.MaxInt32))
}

// seconds reads a length of time, which is zero if it is left out.
func (a args) seconds(n int) time.Duration {
	if a.Get(n) == lua.LNil {
		return 0
	}
	return time.Duration(a.number(n, 0, longestWait.Seconds()) * float64(time.Second))
}

// position reads x, y, z and, if it is there, the facing.
func (a args) position(n int) content.Position {
	at := func(i int) float32 { return float32(a.number(n+i, -farthest, farthest)) }
	p := content.Position{X: at(0), Y: at(1), Z: at(2)}
	if a.Get(n+3) != lua.LNil {
		p.O = at(3)
	}
	return p
}

func (a args) text(n int) string { return shown(a.CheckString(n), longestText) }

// shown makes a text safe for clients, and cuts it to a number of bytes. Scripts pass on what players have typed,
// so its bars never start escape sequences.
func shown(text string, most int) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text[:min(len(text), most)])
	return strings.ReplaceAll(strings.TrimRight(text, string(unicode.ReplacementChar)), "|", "||")
}

// row reads the id of something in the game data.
func row[T any](a args, n int, kind string, rows map[uint32]*T) *T {
	found := rows[a.id(n)]
	if found == nil {
		a.ArgError(n, "there is no "+kind+" "+a.Get(n).String())
	}
	return found
}
