package store

import (
	"bytes"
	"database/sql"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/castellan-server/castellan/core/store/sqltext"
)

// newCell returns a scanner that stores a column's values in the variable v.
func newCell(v reflect.Value) sql.Scanner {
	switch pointer := v.Addr().Interface().(type) {
	case sql.Scanner:
		return pointer
	case *time.Time:
		return (*timeCell)(pointer)
	}
	return &cell{v}
}

// cell stores values in a variable of a basic kind, or of a pointer to one, which NULL makes nil.
type cell struct{ v reflect.Value }

func (c *cell) Scan(value any) error {
	if value == nil {
		c.v.SetZero()
		return nil
	}
	var (
		n   int64
		f   float64
		err error
	)
	switch kind := c.v.Kind(); {
	case c.v.CanUint():
		n, err = toInt(value)
		c.v.SetUint(uint64(n))
	case c.v.CanInt():
		n, err = toInt(value)
		c.v.SetInt(n)
	case c.v.CanFloat():
		f, err = toFloat(value)
		c.v.SetFloat(f)
	case kind == reflect.Bool:
		n, err = toInt(value)
		c.v.SetBool(n != 0)
	case kind == reflect.String:
		c.v.SetString(toText(value))
	case kind == reflect.Slice && c.v.Type().Elem().Kind() == reflect.Uint8:
		c.v.SetBytes([]byte(toText(value)))
	case kind == reflect.Pointer:
		c.v.Set(reflect.New(c.v.Type().Elem()))
		err = newCell(c.v.Elem()).Scan(value)
	case kind == reflect.Interface && c.v.NumMethod() == 0:
		if b, ok := value.([]byte); ok {
			value = bytes.Clone(b)
		}
		c.v.Set(reflect.ValueOf(value))
	default:
		err = fmt.Errorf("a column can't be read into a %s", c.v.Type())
	}
	return err
}

func toInt(value any) (int64, error) {
	switch v := value.(type) {
	case int64:
		return v, nil
	case uint64:
		return int64(v), nil
	case []byte, string:
		text := toText(v)
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n, nil
		}
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return int64(n), nil
		}
	}
	f, err := toFloat(value)
	return int64(f), err
}

func toFloat(value any) (float64, error) {
	switch v := value.(type) {
	case float64:
		return v, nil
	case float32:
		return float64(v), nil
	case int64:
		return float64(v), nil
	}
	text := strings.TrimSpace(toText(value))
	f, err := strconv.ParseFloat(text, 64)
	if err != nil && text != "" {
		return 0, fmt.Errorf("%.40q is not a number", text)
	}
	return f, nil
}

func toText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case []byte:
		return string(v)
	case time.Time:
		return v.UTC().Format(sqliteTime)
	}
	return fmt.Sprint(value)
}

// timeCell reads times as UTC. NULL and MySQL's zero date are the zero time.
type timeCell time.Time

func (c *timeCell) Scan(value any) error {
	t, isTime := value.(time.Time)
	if !isTime && value != nil {
		text := toText(value) // SQLite gives the result of an expression as text
		var err error
		if t, err = time.Parse(sqliteTime, text); err != nil && !sqltext.IsZeroDate([]byte(text)) {
			return fmt.Errorf("%.40q is not a date and time", text)
		}
	}
	*c = timeCell(t.UTC())
	return nil
}
