package luascript

import (
	"errors"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/move"
	"github.com/castellan-server/castellan/core/world"
)

// Command is a GM command as a script has declared it.
type Command struct {
	Origin           string // file and line
	Path             string
	Level            account.Level
	Summary, Example string
	Params           []Param
	Target           bool // it acts on a character
	Reads            bool // it changes nothing
}

// Param is one of a command's parameters.
type Param struct {
	Name, Type, Help string
	Optional         bool
}

// Refusal is what a command's function has returned in the place of an answer.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// ErrGone is the error for a command that the library in force does not have.
var ErrGone = errors.New("the scripts have been reloaded, and no longer have this command")

// fields reads a table that declares something.
type fields struct {
	args
	*lua.LTable
	of string
}

func (a args) fields(value lua.LValue, of string, known ...string) fields {
	table, ok := value.(*lua.LTable)
	if !ok {
		a.RaiseError("a %s is declared by a table", of)
	}
	table.ForEach(func(key, _ lua.LValue) {
		if !slices.Contains(known, key.String()) {
			a.RaiseError("a %s has no field %q; there are: %s", of, key.String(), strings.Join(known, ", "))
		}
	})
	return fields{a, table, of}
}

func (f fields) need(name string, kind lua.LValueType) lua.LValue {
	value := f.RawGetString(name)
	if value.Type() != kind {
		f.RaiseError("a %s needs a %s for its %s", f.of, kind, name)
	}
	return value
}

func (f fields) word(name string) string { return f.need(name, lua.LTString).String() }

func (f fields) flag(name string) bool { return lua.LVAsBool(f.RawGetString(name)) }

func (m *machine) declareCommand(l *lua.LState) int {
	m.declaring()
	a := args{l, m}
	f := a.fields(l.Get(1), "command", "path", "level", "summary", "example", "params", "target", "reads", "run")
	level := float64(lua.LVAsNumber(f.need("level", lua.LTNumber)))
	if !(level >= 0 && level <= float64(account.Console)) || level != math.Trunc(level) {
		l.RaiseError("a command's level is from 0 to %d", account.Console)
	}
	c := Command{
		Origin: strings.TrimSuffix(l.Where(1), ":"), Path: f.word("path"), Level: account.Level(level),
		Summary: f.word("summary"), Example: f.word("example"), Target: f.flag("target"), Reads: f.flag("reads"),
	}
	if f.RawGetString("params") != lua.LNil {
		list := f.need("params", lua.LTTable).(*lua.LTable)
		for i := range list.Len() {
			p := a.fields(list.RawGetInt(i+1), "parameter", "name", "type", "help", "optional")
			c.Params = append(c.Params, Param{p.word("name"), p.word("type"), p.word("help"), p.flag("optional")})
		}
	}
	if m.runs[c.Path] != nil {
		l.RaiseError("the command %q is declared twice", c.Path)
	}
	m.commands, m.runs[c.Path] = append(m.commands, c), f.need("run", lua.LTFunction).(*lua.LFunction)
	return 0
}

// Invoke runs a command's function, and returns its answer. The target, which this map must own, may be nil.
func (h *Host) Invoke(tx *world.Tx, path, caller string, target *world.Player, arguments map[string]any) (string, error) {
	m := h.machineOf(tx)
	if m == nil || m.runs[path] == nil {
		return "", ErrGone
	}
	call := map[string]any{"caller": caller, "args": arguments}
	if m.guest, m.guestBound = target, nil; target != nil {
		call["target"] = target
	}
	results, err := m.call(m.runs[path], call)
	if m.guest = nil; target != nil && !target.InWorld() {
		m.forget(&target.Object)
	}
	if m.guestBound != nil {
		err = errors.Join(err, move.Teleport(tx, target, *m.guestBound))
	}
	switch {
	case err != nil:
		return "", err
	case lua.LVIsFalse(results[0]) && results[1] != lua.LNil:
		return "", Refusal(results[1].String())
	case lua.LVCanConvToString(results[0]):
		return results[0].String(), nil
	}
	return "Done.", nil
}
