package command

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Field is a parameter of a command that is made while the server runs.
type Field struct {
	Name, Help string
	Type       string // word, text (the rest of the line), integer, number or boolean
	Optional   bool
}

var fieldName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Make is Define for a command whose parameters are not known until the server runs. Its function gets
// those that were given, by name.
func Make(spec Spec, fields []Field, run func(context.Context, Call, Args) (Message, error)) (*Command, error) {
	types := map[string]reflect.Type{
		"word": reflect.TypeFor[string](), "text": reflect.TypeFor[Rest](), "integer": reflect.TypeFor[int64](),
		"number": reflect.TypeFor[float64](), "boolean": reflect.TypeFor[bool](),
	}
	var layout []reflect.StructField
	for i, f := range fields {
		t := types[f.Type]
		switch {
		case t == nil:
			return nil, fmt.Errorf("parameter %s: the types are %s", f.Name, strings.Join(slices.Sorted(maps.Keys(types)), ", "))
		case !fieldName.MatchString(f.Name) || f.Name == targetArgument:
			return nil, fmt.Errorf("parameter %q: a name is of a-z, 0-9 and _, starts with a letter, and is not %s", f.Name, targetArgument)
		case slices.ContainsFunc(fields[:i], func(earlier Field) bool { return earlier.Name == f.Name }):
			return nil, fmt.Errorf("parameter %s is declared twice", f.Name)
		case f.Optional:
			t = reflect.PointerTo(t)
		}
		layout = append(layout, reflect.StructField{Name: "P" + f.Name, Type: t, Tag: reflect.StructTag(fmt.Sprintf("name:%q help:%q", f.Name, f.Help))})
	}
	return define(spec, reflect.StructOf(layout), reflect.TypeFor[Message](), func(ctx context.Context, call Call, params reflect.Value) (Result, error) {
		args := Args{}
		for i, f := range fields {
			if value := reflect.Indirect(params.Field(i)); value.IsValid() {
				args[f.Name] = value.Interface()
			}
		}
		return run(ctx, call, args)
	})
}

// Replace takes some commands out and puts others in, all at once or, after an error, not at all.
func (r *Registry) Replace(old, next []*Command) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	commands := map[string]*Command{}
	maps.Copy(commands, r.commands)
	for _, c := range old {
		delete(commands, c.Path)
	}
	for _, c := range next {
		if commands[c.Path] != nil {
			return fmt.Errorf("command %q is declared twice", c.Path)
		}
		commands[c.Path] = c
	}
	r.commands, r.root = commands, nil
	return nil
}
