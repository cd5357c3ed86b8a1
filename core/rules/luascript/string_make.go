package luascript

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// joinName is the global that does the work of the operator "..". It is no name that a script could declare.
const joinName = "(..)"

// boundStrings replaces each function that makes a string or matches a pattern by one that keeps to the limits.
func (m *machine) boundStrings() {
	l := m.state
	library := l.GetGlobal("string").(*lua.LTable)
	for _, name := range []string{"char", "format", "lower", "reverse", "sub", "upper"} {
		original := library.RawGetString(name).(*lua.LFunction).GFunction
		library.RawSetString(name, l.NewFunction(func(l *lua.LState) int {
			if name == "format" {
				m.checkFormat(l)
			}
			original(l)
			l.Push(m.copyString(l.ToString(-1)))
			return 1
		}))
	}
	l.SetFuncs(library, map[string]lua.LGFunction{"find": m.find, "match": m.match, "gmatch": m.gmatch, "gfind": m.gmatch, "gsub": m.gsub, "rep": m.repeat})
	l.SetField(l.GetGlobal("table"), "concat", l.NewFunction(m.joinList))
	l.SetGlobal(joinName, l.NewFunction(m.join))
}

// builder makes a string, and fails before that is too long.
type builder struct {
	m    *machine
	text strings.Builder
}

func (b *builder) add(part string) {
	b.m.checkLength(b.text.Len() + len(part))
	b.text.WriteString(part)
}

func (b *builder) result() lua.LValue {
	b.m.countString(b.text.Len())
	return lua.LString(b.text.String())
}

func (m *machine) repeat(l *lua.LState) int {
	text, times := l.CheckString(1), min(max(l.CheckInt(2), 0), longestString+1)
	m.countString(len(text) * times)
	l.Push(lua.LString(strings.Repeat(text, times)))
	return 1
}

var (
	formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*.?`)
	digits     = regexp.MustCompile(`\d+`)
)

// checkFormat refuses what would make string.format, which is Go's Sprintf, write much more than a string holds.
func (m *machine) checkFormat(l *lua.LState) {
	size, longest := 0, 0
	for i := 2; i <= l.GetTop(); i++ {
		if kind := l.Get(i).Type(); kind != lua.LTNumber && kind != lua.LTBool { // %d would print all that a table holds
			text := l.Get(i).String()
			l.Replace(i, lua.LString(text))
			size, longest = size+len(text), max(longest, len(text))
		}
	}
	for _, verb := range formatVerb.FindAllString(l.CheckString(1), -1) {
		for _, number := range digits.FindAllString(verb, -1) {
			width, _ := strconv.Atoi(number) // one that is too large comes back as the largest
			size += min(width, longestString+1)
		}
		if strings.Contains(verb, "[") { // it takes an argument once more
			size += longest
		}
	}
	m.checkLength(size)
}

// joinList is table.concat.
func (m *machine) joinList(l *lua.LState) int {
	list, separator, out := l.CheckTable(1), l.OptString(2, ""), builder{m: m}
	last := min(l.OptInt(4, list.Len()), list.Len())
	for i := max(l.OptInt(3, 1), 1); i <= last; i++ {
		value := list.RawGetInt(i)
		if !lua.LVCanConvToString(value) {
			l.RaiseError("invalid value (%s) at index %d in table for concat", value.Type(), i)
		}
		m.checkTime()
		if out.add(lua.LVAsString(value)); i < last {
			out.add(separator)
		}
	}
	l.Push(out.result())
	return 1
}

// join is the operator "..", for any number of operands. It works from the right, as the operator does.
func (m *machine) join(l *lua.LState) int {
	for l.GetTop() > 1 {
		top := l.GetTop()
		first := top + 1
		for first > 1 && lua.LVCanConvToString(l.Get(first-1)) {
			first--
		}
		if first >= top {
			joinByMetamethod(l)
			continue
		}
		out := builder{m: m}
		for i := first; i <= top; i++ {
			out.add(lua.LVAsString(l.Get(i)))
		}
		l.SetTop(first - 1)
		l.Push(out.result())
	}
	return l.GetTop()
}

// joinByMetamethod replaces the two values on top of the stack.
func joinByMetamethod(l *lua.LState) {
	left, right := l.Get(-2), l.Get(-1)
	for _, operand := range []lua.LValue{left, right} {
		if f, found := l.GetMetaField(operand, "__concat").(*lua.LFunction); found {
			l.Insert(f, l.GetTop()-1)
			l.Call(2, 1)
			return
		}
	}
	l.RaiseError("cannot perform concat operation between %s and %s", left.Type(), right.Type())
}

// rewriteJoins turns each ".." in a syntax tree into a call of join, since the interpreter has no hook in its own.
func rewriteJoins(node reflect.Value) {
	switch node.Kind() {
	case reflect.Interface:
		if joined, ok := node.Interface().(*ast.StringConcatOpExpr); ok {
			node.Set(reflect.ValueOf(callOfJoin(joined)))
		}
		rewriteJoins(node.Elem())
	case reflect.Pointer:
		rewriteJoins(node.Elem())
	case reflect.Slice:
		for i := range node.Len() {
			rewriteJoins(node.Index(i))
		}
	case reflect.Struct:
		for i := range node.NumField() {
			if node.Field(i).CanSet() {
				rewriteJoins(node.Field(i))
			}
		}
	default: // a name, a number or nothing
	}
}

func callOfJoin(joined *ast.StringConcatOpExpr) *ast.FuncCallExpr {
	call := &ast.FuncCallExpr{ExprBase: joined.ExprBase, Func: &ast.IdentExpr{ExprBase: joined.ExprBase, Value: joinName}, AdjustRet: true}
	var last ast.Expr
	for more := true; more; joined, more = last.(*ast.StringConcatOpExpr) {
		call.Args, last = append(call.Args, joined.Lhs), joined.Rhs
	}
	switch last := last.(type) { // an operand is one value, but a last argument may be several
	case *ast.FuncCallExpr:
		last.AdjustRet = true
	case *ast.Comma3Expr:
		last.AdjustRet = true
	}
	call.Args = append(call.Args, last)
	return call
}
