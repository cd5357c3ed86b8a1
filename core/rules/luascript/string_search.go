package luascript

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/rules/luascript/pattern"
)

// search is a pattern, the second argument, at work on a text, the first. It ends with the call's time.
type search struct {
	*pattern.Search
	m    *machine
	text string
}

func (m *machine) search(l *lua.LState, from int) search {
	text := l.CheckString(1)
	p, err := pattern.Compile(l.CheckString(2))
	if err != nil {
		l.RaiseError("%v", err)
	}
	return search{p.Search(text, from, m.checkTime), m, text}
}

// capture returns the nth capture, counted from 0. A pattern without any captures the whole match.
func (s search) capture(n int) lua.LValue {
	span := s.Whole
	if n < len(s.Captures) {
		span = s.Captures[n]
	} else if n > 0 {
		s.m.state.RaiseError("invalid capture index")
	}
	if span.IsPosition {
		return lua.LNumber(span.Start + 1)
	}
	return s.m.copyString(s.text[span.Start:span.End])
}

// push pushes the captures, or at least so many values, and returns their number.
func (s search) push(least int) int {
	count := max(len(s.Captures), least)
	for n := range count {
		s.m.state.Push(s.capture(n))
	}
	return count
}

// start returns the offset that the third argument names, which counts from the end if it is negative.
func start(l *lua.LState) int {
	size, at := len(l.CheckString(1)), l.OptInt(3, 1)
	if at < 0 {
		at += size + 1
	}
	return min(max(at-1, 0), size)
}

func (m *machine) find(l *lua.LState) int {
	from := start(l)
	if l.ToBool(4) {
		wanted := l.CheckString(2)
		if at := strings.Index(l.CheckString(1)[from:], wanted); at >= 0 {
			l.Push(lua.LNumber(from + at + 1))
			l.Push(lua.LNumber(from + at + len(wanted)))
			return 2
		}
	} else if s := m.search(l, from); s.Next() {
		l.Push(lua.LNumber(s.Whole.Start + 1))
		l.Push(lua.LNumber(s.Whole.End))
		return 2 + s.push(0)
	}
	l.Push(lua.LNil)
	return 1
}

func (m *machine) match(l *lua.LState) int {
	if s := m.search(l, start(l)); s.Next() {
		return s.push(1)
	}
	l.Push(lua.LNil)
	return 1
}

func (m *machine) gmatch(l *lua.LState) int {
	s := m.search(l, 0)
	l.Push(l.NewClosure(func(*lua.LState) int {
		if !s.Next() {
			return 0
		}
		return s.push(1)
	}, l.Get(1))) // as an upvalue, the text is counted among the strings in use
	return 1
}

func (m *machine) gsub(l *lua.LState) int {
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	s, with, most := m.search(l, 0), l.Get(3), l.OptInt(4, -1)
	out, done, count := builder{m: m}, 0, 0
	for ; count != most && s.Next(); count++ {
		m.checkTime()
		out.add(s.text[done:s.Whole.Start])
		s.replace(&out, with)
		done = s.Whole.End
	}
	out.add(s.text[done:])
	l.Push(out.result())
	l.Push(lua.LNumber(count))
	return 2
}

// replace writes what takes the place of the match.
func (s search) replace(out *builder, with lua.LValue) {
	l := s.m.state
	var value lua.LValue
	switch with.Type() {
	case lua.LTTable:
		value = l.GetTable(with, s.capture(0))
	case lua.LTFunction:
		l.Push(with)
		l.Call(s.push(1), 1)
		value = l.Get(-1)
		l.Pop(1)
	default:
		s.expand(out, lua.LVAsString(with))
		return
	}
	if lua.LVIsFalse(value) {
		out.add(s.text[s.Whole.Start:s.Whole.End])
	} else {
		out.add(lua.LVAsString(value))
	}
}

// expand writes a template, in which %0 is the match, %1 to %9 are its captures, and %% is a percent sign.
func (s search) expand(out *builder, template string) {
	for {
		plain, rest, found := strings.Cut(template, "%")
		if out.add(plain); !found {
			return
		}
		switch {
		case rest == "" || rest[0] != '%' && (rest[0] < '0' || rest[0] > '9'):
			out.add("%")
			template = rest
			continue
		case rest[0] == '%':
			out.add("%")
		case rest[0] == '0':
			out.add(s.text[s.Whole.Start:s.Whole.End])
		default:
			out.add(lua.LVAsString(s.capture(int(rest[0] - '1'))))
		}
		template = rest[1:]
	}
}
