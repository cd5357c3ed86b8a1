package luascript

import (
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

const (
	longestString = 1 << 20
	// mostStringBytes bounds the strings that one interpreter's scripts can reach.
	mostStringBytes = 32 << 20
	// censusEvery is how many bytes of strings are made between two counts of those in use.
	censusEvery = 16 << 20
)

func (m *machine) checkLength(size int) {
	if size > longestString {
		m.state.RaiseError("a string has at most %d bytes", longestString)
	}
}

// countString is called for each new string. While too many are in use, it fails for each.
func (m *machine) countString(size int) {
	m.checkLength(size)
	if m.stringBytesMade += size; m.stringBytesMade < censusEvery {
		return
	}
	if m.stringBytesInUse() > mostStringBytes {
		m.state.RaiseError("this map's scripts hold over %d bytes of strings", mostStringBytes)
	}
	m.stringBytesMade = 0
}

// copyString returns a counted copy, since a part of a string would keep the whole in memory unseen.
func (m *machine) copyString(text string) lua.LValue {
	m.countString(len(text))
	return lua.LString(strings.Clone(text))
}

// census adds up the strings that can be reached from the values that it is given.
type census struct {
	seen    map[any]bool
	pending []lua.LValue
	bytes   int
}

func (c *census) add(value lua.LValue) {
	var identity any = value
	switch value := value.(type) {
	case lua.LString:
		const short = 64 // cheaper to count twice than to remember
		if len(value) <= short {
			c.bytes += len(value)
			return
		}
		identity = unsafe.StringData(string(value)) //nolint:gosec // only compared: equal strings may or may not share their bytes
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
	default:
		return
	}
	if !c.seen[identity] {
		c.seen[identity], c.pending = true, append(c.pending, value)
	}
}

func (c *census) total() int {
	for len(c.pending) > 0 {
		value := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		switch value := value.(type) {
		case lua.LString:
			c.bytes += len(value)
		case *lua.LTable:
			c.add(value.Metatable)
			value.ForEach(func(key, element lua.LValue) { c.add(key); c.add(element) })
		case *lua.LFunction:
			for _, upvalue := range value.Upvalues {
				if upvalue != nil {
					c.add(upvalue.Value())
				}
			}
		case *lua.LUserData:
			if t, ok := value.Value.(*thing); ok {
				c.addThing(t)
			}
		}
	}
	return c.bytes
}

func (c *census) addThing(t *thing) {
	if t.data != nil {
		c.add(t.data)
	}
	for _, action := range t.menu {
		if action != nil {
			c.add(action)
		}
	}
}

func (m *machine) stringBytesInUse() int {
	l, c := m.state, census{seen: make(map[any]bool)}
	c.add(l.G.Global)
	for _, bound := range m.hooks {
		for _, f := range bound {
			c.add(f)
		}
	}
	for _, f := range m.runs {
		c.add(f)
	}
	for t := range m.timers {
		c.add(t.run)
	}
	for _, t := range m.things {
		c.addThing(t)
	}
	for level := range deepestCalls {
		frame, found := l.GetStack(level)
		if !found {
			break
		}
		if f, err := l.GetInfo("f", frame, lua.LNil); err == nil {
			c.add(f)
		}
		for n := 1; ; n++ {
			name, local := l.GetLocal(frame, n)
			if name == "" {
				break
			}
			c.add(local)
		}
	}
	return c.total()
}
