package save

import (
	"database/sql/driver"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// layout is the columns of a type of row. Its methods take pointers to such rows.
type layout struct {
	names []string
	paths [][]int // to each column's value, through fields and elements
}

// layouts holds a *layout for each reflect.Type. They depend on nothing else, so all servers share them.
var layouts sync.Map

func layoutOf[R any]() *layout {
	known, found := layouts.Load(reflect.TypeFor[R]())
	if !found {
		fresh := new(layout)
		fresh.describe(reflect.TypeFor[R](), nil)
		known, _ = layouts.LoadOrStore(reflect.TypeFor[R](), fresh)
	}
	return known.(*layout)
}

func (l *layout) describe(row reflect.Type, outer []int) {
	for field := range row.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("db"), ",")
		path, whole := slices.Concat(outer, field.Index), field.Type.Implements(reflect.TypeFor[driver.Valuer]())
		switch {
		case name == "-":
		case field.Type.Kind() == reflect.Struct && !whole:
			l.describe(field.Type, path)
		case field.Type.Kind() == reflect.Array && !whole:
			first := 1
			if option == "from0" {
				first = 0
			}
			for i := range field.Type.Len() {
				l.names, l.paths = append(l.names, fmt.Sprintf(name, first+i)), append(l.paths, slices.Concat(path, []int{i}))
			}
		default:
			l.names, l.paths = append(l.names, name), append(l.paths, path)
		}
	}
}

func (l *layout) column(row any, n int) reflect.Value {
	value := reflect.ValueOf(row).Elem()
	for _, step := range l.paths[n] {
		if value.Kind() == reflect.Array {
			value = value.Index(step)
		} else {
			value = value.Field(step)
		}
	}
	return value
}

// values returns those of the first columns.
func (l *layout) values(row any, count int) []any {
	values := make([]any, count)
	for n := range values {
		values[n] = l.column(row, n).Interface()
	}
	return values
}

// changes returns the columns in which a row differs from an old one, and its values there.
func (l *layout) changes(old, row any) (names []string, values []any) {
	for n, name := range l.names {
		if value := l.column(row, n); !value.Equal(l.column(old, n)) {
			names, values = append(names, name), append(values, value.Interface())
		}
	}
	return names, values
}
