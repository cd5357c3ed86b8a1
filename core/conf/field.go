package conf

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Description is a setting's entry in the reference.
type Description struct {
	Key, Default, Range, Unit, Help string
}

// field is one setting, bound to its place in a Settings value.
type field struct {
	Description
	names  []string
	live   bool
	goName string
	group  string // the field of Settings that holds it
	value  reflect.Value
}

// Describe lists every setting, in the order of declaration.
func Describe() []Description {
	var all []Description
	for _, f := range new(Settings).fields() {
		all = append(all, f.Description)
	}
	return all
}

func (s *Settings) fields() []field { return collect(reflect.ValueOf(s).Elem(), scope{}) }

// scope is what the structs round a field hand down to it.
type scope struct{ prefix, reload, group string }

func collect(group reflect.Value, in scope) []field {
	var all []field
	for declared, value := range group.Fields() {
		tag := declared.Tag
		own := scope{in.prefix + tag.Get("prefix"), cmp.Or(tag.Get("reload"), in.reload), cmp.Or(in.group, declared.Name)}
		if !declared.IsExported() {
			continue
		}
		if tag.Get("key") == "" {
			all = append(all, collect(value, own)...)
			continue
		}
		names := strings.Split(tag.Get("key"), ",")
		for i := range names {
			names[i] = own.prefix + names[i]
		}
		described := Description{names[0], tag.Get("default"), tag.Get("range"), tag.Get("unit"), tag.Get("help")}
		all = append(all, field{Description: described, names: names, live: own.reload == "live", group: own.group, goName: declared.Name, value: value})
	}
	return all
}

func (f field) answersTo(key string) bool { return containsFold(f.names, key) }

func (f field) set(text string) error {
	switch target := f.value.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(text))
	case *string:
		*target = text
		return nil
	}
	// VMaNGOS's own sample file ends some numbers with a semicolon, and it stops reading at a #.
	text, _, _ = strings.Cut(text, "#")
	text = strings.TrimRight(strings.TrimSpace(text), ";")
	if f.value.Kind() == reflect.Bool {
		return f.setSwitch(text)
	}
	return f.setNumber(text)
}

func (f field) setSwitch(text string) error {
	switch strings.ToLower(text) {
	case "1", "true", "yes", "on":
		f.value.SetBool(true)
	case "0", "false", "no", "off":
		f.value.SetBool(false)
	default:
		return fmt.Errorf("%q is not 0 or 1", text)
	}
	return nil
}

func (f field) setNumber(text string) error {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) {
		return fmt.Errorf("%q is not a number", text)
	}
	least, most := f.bounds()
	if number < least || number > most {
		return fmt.Errorf("%s is outside %.10g to %.10g", text, least, most)
	}
	switch {
	case f.value.CanFloat():
		f.value.SetFloat(number)
	case f.Unit != "":
		f.value.SetInt(int64(number * float64(unit(f.Unit))))
	case number != math.Trunc(number):
		return fmt.Errorf("%s is not a whole number", text)
	case f.value.CanInt():
		f.value.SetInt(int64(number))
	default:
		f.value.SetUint(uint64(number))
	}
	return nil
}

// bounds are those of the range tag, or else zero and the most that fits.
func (f field) bounds() (least, most float64) {
	if _, err := fmt.Sscanf(f.Range, "%g,%g", &least, &most); err == nil {
		return least, most
	}
	switch {
	case f.value.CanUint():
		return 0, math.Ldexp(1, min(f.value.Type().Bits(), 32)) - 1
	case f.Unit != "":
		return 0, float64(math.MaxInt64 / unit(f.Unit))
	}
	return 0, math.MaxInt32
}

func unit(name string) time.Duration {
	return map[string]time.Duration{
		"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
	}[name]
}
