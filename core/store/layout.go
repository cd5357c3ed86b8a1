package store

import (
	"database/sql"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// field is one value within a struct that a column fills.
type field struct {
	names    []string // the column's name, then its older ones
	optional bool
	path     []int // field and element indexes from the struct down to the value
}

// place is where the walk over a struct's type stands.
type place struct {
	field
	elements []int // the index within each enclosing array
	from0    bool
}

// fieldsOf returns the columns that a struct type's db tags ask for.
func (db *DB) fieldsOf(t reflect.Type) []field {
	cached, found := db.layouts.Load(t)
	if !found {
		cached = place{}.walk(t)
		db.layouts.Store(t, cached)
	}
	return cached.([]field)
}

// isRecord reports whether t is filled from several columns rather than one.
func isRecord(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[time.Time]() && !isScanner(t)
}

func isScanner(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[sql.Scanner]())
}

func (p place) walk(t reflect.Type) (fields []field) {
	switch {
	case isRecord(t):
		for i := range t.NumField() {
			if f := t.Field(i); (f.IsExported() || f.Anonymous) && f.Tag.Get("db") != "-" {
				fields = append(fields, p.enter(i).tagged(f.Tag.Get("db")).walk(f.Type)...)
			}
		}
	case t.Kind() == reflect.Array && !isScanner(t):
		for i := range t.Len() {
			element := p.enter(i)
			element.elements = append(slices.Clip(p.elements), i)
			fields = append(fields, element.walk(t.Elem())...)
		}
	case p.names != nil:
		p.names = p.numbered()
		fields = append(fields, p.field)
	}
	return fields
}

func (p place) enter(index int) place {
	p.path = append(slices.Clip(p.path), index)
	return p
}

// tagged applies a field's tag. Its options hold for everything within the field.
func (p place) tagged(tag string) place {
	parts := strings.Split(tag, ",")
	p.names = nil
	if parts[0] != "" {
		p.names = strings.Split(parts[0], "|")
	}
	p.optional = p.optional || slices.Contains(parts[1:], "optional")
	p.from0 = p.from0 || slices.Contains(parts[1:], "from0")
	return p
}

func (p place) numbered() []string {
	names := slices.Clone(p.names)
	for i := range names {
		for _, n := range p.elements {
			if !p.from0 {
				n++
			}
			names[i] = strings.Replace(names[i], "%d", strconv.Itoa(n), 1)
		}
	}
	return names
}

func (f field) in(record reflect.Value) reflect.Value {
	for _, i := range f.path {
		if record.Kind() == reflect.Array {
			record = record.Index(i)
		} else {
			record = record.Field(i)
		}
	}
	return record
}

// position returns where the field's column is among columns, or -1.
func (f field) position(columns []string) int {
	for _, name := range f.names {
		same := func(column string) bool { return len(column) == len(name) && strings.EqualFold(column, name) }
		if i := slices.IndexFunc(columns, same); i >= 0 {
			return i
		}
	}
	return -1
}

// cells is the scanners that one column feeds: none, if it is not wanted, or several.
type cells []sql.Scanner

func (c cells) Scan(value any) error {
	for _, cell := range c {
		if err := cell.Scan(value); err != nil {
			return err
		}
	}
	return nil
}

// bind returns, for each column, the scanners that fill record from it.
func bind(record reflect.Value, fields []field, columns []string) ([]cells, error) {
	bound := make([]cells, len(columns))
	for _, f := range fields {
		if i := f.position(columns); i >= 0 {
			bound[i] = append(bound[i], newCell(f.in(record)))
		} else if !f.optional {
			return nil, fmt.Errorf("has no column %s", strings.Join(f.names, " or "))
		}
	}
	return bound, nil
}
