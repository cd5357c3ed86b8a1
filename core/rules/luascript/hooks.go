package luascript

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// subject is what a hook is bound to: an id or a script_name. With neither it is bound to all of its class.
type subject struct {
	class class
	id    int64 // anyID for none
	name  string
}

const anyID = -1

type hook struct {
	subject
	event string
}

// eventsOf lists what can be hooked.
func eventsOf(c class) []string {
	return strings.Fields(map[class]string{
		playerClass:   "login logout level_up zone kill death",
		creatureClass: "spawn aggro damaged spell_hit kill evade death gossip quest_accepted quest_rewarded",
		objectClass:   "use gossip quest_accepted quest_rewarded",
		questClass:    "accepted completed rewarded failed abandoned",
		triggerClass:  "step",
		mapClass:      "enter leave creature_death",
	}[c])
}

// keys returns the hooks that an event of a subject sets off.
func (s subject) keys(event string) [3]hook {
	keys := [3]hook{{subject{s.class, anyID, ""}, event}}
	if s.id != anyID {
		keys[1] = hook{subject{s.class, s.id, ""}, event}
	}
	if s.name != "" {
		keys[2] = hook{subject{s.class, anyID, s.name}, event}
	}
	return keys
}

func (m *machine) openHooks() {
	for _, c := range []class{playerClass, creatureClass, objectClass, questClass, triggerClass, mapClass} {
		m.state.SetGlobal("on_"+string(c), m.state.NewFunction(func(l *lua.LState) int { return m.bind(args{l, m}, c) }))
	}
}

// bind reads an optional id or script_name, and a table of functions by event.
func (m *machine) bind(a args, c class) int {
	m.declaring()
	s, events := subject{class: c, id: anyID}, eventsOf(c)
	switch key := a.Get(1).(type) {
	case *lua.LTable:
	case lua.LString:
		if s.name = string(key); s.name == "" || c == playerClass || c == questClass {
			a.ArgError(1, "is not the script_name of a "+string(c))
		}
	default:
		if s.id = int64(a.id(1)); c == playerClass {
			a.ArgError(1, "must be a table of hooks")
		}
	}
	a.CheckTable(a.GetTop()).ForEach(func(name, value lua.LValue) {
		f, ok := value.(*lua.LFunction)
		if !slices.Contains(events, name.String()) {
			a.RaiseError("a %s has no hook %q; there are: %s", c, name.String(), strings.Join(events, ", "))
		} else if !ok {
			a.RaiseError("the hook %s must be a function", name)
		}
		h := hook{s, name.String()}
		m.hooks[h] = append(m.hooks[h], f)
	})
	return 0
}

func (m *machine) declaring() {
	if m.tx != nil {
		m.state.RaiseError("hooks and commands are declared at the top level of a file")
	}
}
