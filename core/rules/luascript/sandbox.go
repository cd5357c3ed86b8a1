package luascript

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/world"
)

const (
	// longestText is what a line of the client's chat holds.
	longestText = 255
	longestPage = 4000
)

// The interpreter keeps whole-number keys below this in an array without holes. At its own limit, one key
// such as a summoned creature's guid takes a quarter of a gigabyte.
func init() { lua.MaxArrayIndex = 1 << 20 }

// openSandbox gives scripts the parts of Lua's library that reach nothing outside the interpreter.
func (m *machine) openSandbox() {
	l := m.state
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	for name := range strings.FieldsSeq("dofile loadfile load loadstring require module collectgarbage getfenv setfenv newproxy _printregs") {
		l.SetGlobal(name, lua.LNil)
	}
	l.SetGlobal("print", l.NewFunction(m.print))
	m.boundStrings()
	m.boundSort()
	l.SetField(l.GetGlobal("math"), "random", l.NewFunction(m.random))
	l.SetField(l.GetGlobal("math"), "randomseed", lua.LNil)
}

// boundSort has table.sort look at the time before each comparison.
func (m *machine) boundSort() {
	library := m.state.GetGlobal("table").(*lua.LTable)
	original := library.RawGetString("sort").(*lua.LFunction).GFunction
	library.RawSetString("sort", m.state.NewFunction(func(l *lua.LState) int {
		less := l.OptFunction(2, nil)
		l.SetTop(1)
		l.Push(l.NewFunction(func(l *lua.LState) int {
			if m.checkTime(); less == nil {
				l.Push(lua.LBool(l.LessThan(l.Get(1), l.Get(2))))
			} else {
				l.Insert(less, 1)
				l.Call(2, 1)
			}
			return 1
		}))
		return original(l)
	}))
}

func (m *machine) print(l *lua.LState) int {
	var words []string
	for i, size := 1, 0; i <= l.GetTop() && size < longestPage; i++ {
		word := l.ToStringMeta(l.Get(i)).String()
		words, size = append(words, word), size+len(word)
	}
	m.log.WithField("text", fmt.Sprintf("%.*s", longestPage, strings.Join(words, " "))).Info(strings.TrimSuffix(l.Where(1), ":"))
	return 0
}

// random is Lua's, with the map's dice.
func (m *machine) random(l *lua.LState) int {
	dice, a := m.running().Dice(), args{l, m}
	if l.GetTop() == 0 {
		return m.give(dice.Float64())
	}
	least := int64(1)
	if l.GetTop() > 1 {
		least = a.whole(1, math.MinInt32, math.MaxInt32)
	}
	return m.give(least + dice.Int64N(a.whole(min(l.GetTop(), 2), least, math.MaxInt32)-least+1))
}

// running returns the map, which the top level of a file has none of.
func (m *machine) running() *world.Tx {
	if m.tx == nil {
		m.state.RaiseError("this works only in a hook, a timer or a command, not while the files are loaded")
	}
	return m.tx
}

var hasPlace = regexp.MustCompile(`(?i)^[^:\n]+\.lua:\d+:`)

// located makes sure that a message names a file and a line: failing better, those of the function that was called.
func located(f *lua.LFunction, message string) error {
	if message = strings.TrimSpace(message); hasPlace.MatchString(message) {
		return errors.New(message)
	}
	return fmt.Errorf("%s: %s", origin(f), message)
}

func origin(f *lua.LFunction) string {
	if f.Proto == nil {
		return "a built-in function"
	}
	return fmt.Sprintf("%s:%d", f.Proto.SourceName, max(f.Proto.LineDefined, 1))
}
