package luascript

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// class is a kind of thing that scripts handle or hook.
type class string

const (
	playerClass   class = "player"
	creatureClass class = "creature"
	objectClass   class = "object"
	questClass    class = "quest"
	triggerClass  class = "trigger"
	mapClass      class = "map"
)

// thing is what a script holds of an entity. It may outlast the entity's stay in the map, and a player's is
// by then another goroutine's, so object is read only once present has vouched for it.
type thing struct {
	object *world.Object
	guid   packet.GUID
	class  class
	value  *lua.LUserData
	data   *lua.LTable
	menu   menu // that a player is looking at
}

// method is a function of a thing. The first argument is the thing itself.
type method func(tx *world.Tx, o *world.Object, a args) any

func (m *machine) present(t *thing) bool {
	return m.things[t.object] == t && (m.tx.Object(t.guid) == t.object || m.guest != nil && &m.guest.Object == t.object)
}

// wrap returns the one value that stands for an entity.
func (m *machine) wrap(o *world.Object) lua.LValue {
	if o == nil {
		return lua.LNil
	}
	t := m.things[o]
	if t == nil {
		t = &thing{object: o, guid: o.GUID, class: classOf(o), value: m.state.NewUserData()}
		t.value.Value, t.value.Metatable = t, m.classes[t.class]
		m.things[o] = t
	}
	return t.value
}

// forget ends what scripts hold of an entity that is leaving the map.
func (m *machine) forget(o *world.Object) {
	if t := m.things[o]; t != nil {
		delete(m.things, o)
		m.stopTimers(func(tm *timer) bool { return tm.owner == t })
	}
}

func classOf(o *world.Object) class {
	switch {
	case o.AsPlayer() != nil:
		return playerClass
	case o.AsCreature() != nil:
		return creatureClass
	}
	return objectClass
}

func (a args) anyThing(n int) *thing {
	if value, ok := a.Get(n).(*lua.LUserData); ok {
		if t, ok := value.Value.(*thing); ok {
			return t
		}
	}
	a.ArgError(n, "must be a player, a creature or an object; methods are called with a colon, as in who:name()")
	return nil
}

func (a args) thing(n int) *thing {
	t := a.anyThing(n)
	if !a.m.present(t) {
		a.RaiseError("the %s has left the map; ask its exists() first", t.class)
	}
	return t
}

func (a args) unit(n int) *world.Unit {
	u := a.thing(n).object.AsUnit()
	if u == nil {
		a.ArgError(n, "must be a player or a creature")
	}
	return u
}

func (a args) player(n int) *world.Player {
	p := a.thing(n).object.AsPlayer()
	if p == nil {
		a.ArgError(n, "must be a player")
	}
	return p
}

func (m *machine) openClasses() {
	m.classes = map[class]*lua.LTable{
		playerClass:   m.metatable(playerClass, entityMethods(), unitMethods(), playerMethods()),
		creatureClass: m.metatable(creatureClass, entityMethods(), unitMethods(), creatureMethods()),
		objectClass:   m.metatable(objectClass, entityMethods(), objectMethods()),
	}
}

func (m *machine) metatable(of class, sets ...map[string]method) *lua.LTable {
	l, methods := m.state, map[string]method{}
	for _, set := range sets {
		maps.Copy(methods, set)
	}
	functions := map[string]lua.LValue{"exists": l.NewFunction(func(l *lua.LState) int { return m.give(m.present(args{l, m}.anyThing(1))) })}
	for name, run := range methods {
		functions[name] = l.NewFunction(func(l *lua.LState) int {
			a := args{l, m}
			t := a.thing(1)
			if t.class != of {
				l.ArgError(1, "must be a "+string(of))
			}
			return m.give(run(m.tx, t.object, a))
		})
	}
	meta := l.NewTable()
	meta.RawSetString("__metatable", lua.LString(of))
	meta.RawSetString("__index", l.NewFunction(func(l *lua.LState) int {
		t, name := args{l, m}.anyThing(1), l.CheckString(2)
		switch {
		case name == "kind":
			return m.give(of)
		case name == "data":
			if t.data == nil {
				t.data = l.NewTable()
			}
			return m.give(t.data)
		case functions[name] == nil:
			l.RaiseError("a %s has no %s", of, name)
		}
		return m.give(functions[name])
	}))
	return meta
}
