package command

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/core/account"
)

// Param is one parameter: an exported field of a command's struct, in order. Its type is a string, a
// number, a bool, one of this package's, or any with UnmarshalText. A pointer to one is optional, and
// nil if left out; a slice takes all further arguments. These tags apply:
//
//	help     what it is; required
//	name     its name, if not the field's in snake_case
//	default  its value if left out, which makes it optional
//	range    "least,most", for a number
//	enum     "a,b,c": the only values, in any case
//	link     "item,spell": the chat links whose id may stand for it; other text gets a link's label
//	rank     for an Account or Character: "below" applies Call.Outranks, "self" Call.OutranksOrIs
//	arg      any of these, with commas between them:
//	  optional  it may be left out; before required ones, it is read only if enough arguments remain
//	  secret    it is masked everywhere
//	  named     on a line it is NAME=VALUE, anywhere, and optional
//	  quoted    on a line it must be in quotes, so that no later argument is taken for it
//	  repeats   it repeats another to catch typing errors, so JSON may leave it out
//	  exact     its | characters are not doubled when it comes as JSON, as it is not shown in the game
//	  subject   it is what the audit calls the target, as the first Account or Character is otherwise
//	  target    an Account or Character that, if left out, is the target's, or in chat the caller's own
type Param struct {
	Name     string   `json:"name"`
	Help     string   `json:"help"`
	Type     string   `json:"type"` // JSON's: string, integer, number or boolean
	Optional bool     `json:"optional"`
	Repeated bool     `json:"repeated"`
	Secret   bool     `json:"secret"`
	Named    bool     `json:"-"`
	Default  string   `json:"default,omitempty"`
	Enum     []string `json:"enum,omitempty"`

	index                               []int
	element                             reflect.Type // without the pointer or slice
	least, most                         float64
	links                               []string
	rank                                string
	repeats, exact, subject, fromTarget bool
	quoted                              bool
}

// The values of the rank tag.
const (
	rankBelow = "below"
	rankSelf  = "self"
)

var wordBoundary = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func describeParams(t reflect.Type) ([]Param, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("its parameters are a %s, not a struct", t)
	}
	params := []Param{}
	for _, field := range reflect.VisibleFields(t) {
		if field.Anonymous || !field.IsExported() {
			continue
		}
		p, err := describeParam(field)
		if err == nil && !p.Named && slices.ContainsFunc(params, func(earlier Param) bool { return earlier.Repeated || earlier.takesRest() }) {
			err = errors.New("it follows one that takes the rest of the line")
		}
		if err != nil {
			return nil, fmt.Errorf("parameter %s: %w", field.Name, err)
		}
		params = append(params, p)
	}
	return params, nil
}

func describeParam(field reflect.StructField) (Param, error) {
	tag := field.Tag
	p := Param{
		Name: tag.Get("name"), Help: tag.Get("help"), Default: tag.Get("default"), Enum: list(tag.Get("enum")),
		index: field.Index, element: field.Type, links: list(tag.Get("link")), rank: tag.Get("rank"),
	}
	if p.Name == "" {
		p.Name = strings.ToLower(wordBoundary.ReplaceAllString(field.Name, "${1}_$2"))
	}
	flags := map[string]*bool{"optional": &p.Optional, "secret": &p.Secret, "named": &p.Named, "repeats": &p.repeats,
		"exact": &p.exact, "quoted": &p.quoted, "subject": &p.subject, "target": &p.fromTarget}
	for _, name := range list(tag.Get("arg")) {
		if flags[name] == nil {
			return p, fmt.Errorf("arg:%q means nothing", name)
		}
		*flags[name] = true
	}
	kind := field.Type.Kind()
	if !p.parsesItself() && (kind == reflect.Pointer || kind == reflect.Slice) {
		p.element, p.Repeated = field.Type.Elem(), kind == reflect.Slice
	}
	p.Optional = (p.Optional || kind == reflect.Pointer || p.Default != "" || p.Named || p.fromTarget) && !p.repeats
	if p.element == reflect.TypeFor[Character]() {
		p.links = []string{"player"}
	}
	if err := p.describeType(tag.Get("range")); err != nil {
		return p, err
	}
	switch {
	case p.Help == "":
		return p, errors.New("it has no help")
	case p.rank != "" && p.rank != rankBelow && p.rank != rankSelf:
		return p, fmt.Errorf("rank:%q means nothing", p.rank)
	case (p.rank != "" || p.fromTarget) && !p.namesSomeone():
		return p, errors.New("only an Account or a Character has a rank, or comes from the target")
	case p.Repeated && (p.namesSomeone() || p.takesRest()):
		return p, fmt.Errorf("a %s can't be repeated", p.element)
	case p.Default != "":
		return p, p.parse(reflect.New(p.element).Elem(), p.Default)
	}
	return p, nil
}

func list(tag string) []string { return strings.FieldsFunc(tag, func(r rune) bool { return r == ',' }) }

// describeType sets the JSON type and the bounds.
func (p *Param) describeType(bounds string) error {
	switch zero := reflect.Zero(p.element); {
	case p.parsesItself(), p.namesSomeone(), zero.Kind() == reflect.String:
		p.Type = "string"
	case zero.Kind() == reflect.Bool:
		p.Type = "boolean"
	case zero.CanUint():
		p.Type, p.most = "integer", min(math.Exp2(float64(p.element.Bits()))-1, maxExactInteger)
	case zero.CanInt():
		half := min(math.Exp2(float64(p.element.Bits()-1)), maxExactInteger)
		p.Type, p.least, p.most = "integer", -half, half-1
	case zero.CanFloat():
		p.Type, p.least, p.most = "number", -math.MaxFloat32, math.MaxFloat32
	default:
		return fmt.Errorf("a %s can't be read from text", p.element)
	}
	if bounds != "" {
		var least, most float64
		if _, err := fmt.Sscanf(bounds, "%g,%g", &least, &most); err != nil || least < p.least || most > p.most || least > most {
			return fmt.Errorf("range:%q is not two numbers that a %s holds", bounds, p.element)
		}
		p.least, p.most = least, most
	}
	return nil
}

// maxExactInteger is the largest integer that every JSON reader keeps whole.
const maxExactInteger = 1<<53 - 1

func (p *Param) parsesItself() bool {
	return reflect.PointerTo(p.element).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func (p *Param) namesSomeone() bool {
	return p.element == reflect.TypeFor[Account]() || p.element == reflect.TypeFor[Character]()
}

func (p *Param) takesRest() bool {
	return p.element == reflect.TypeFor[Rest]() || p.element == reflect.TypeFor[Verbatim]() || p.element == reflect.TypeFor[Line]()
}

// isShownInGame reports whether the parameter is free text, which may reach a client's chat frame.
func (p *Param) isShownInGame() bool {
	return p.element.Kind() == reflect.String && !p.Secret && !p.exact && !p.parsesItself() &&
		p.element != reflect.TypeFor[account.Name]() && p.element != reflect.TypeFor[Line]()
}

// set reads one argument into the parameter's field of params. Its error does not repeat the text,
// unless a type's own UnmarshalText does.
func (p *Param) set(params reflect.Value, text string) error {
	value := reflect.New(p.element).Elem()
	if err := p.parse(value, text); err != nil {
		return err
	}
	switch field := params.FieldByIndex(p.index); {
	case p.Repeated:
		field.Set(reflect.Append(field, value))
	case field.Type() != p.element:
		field.Set(value.Addr())
	default:
		field.Set(value)
	}
	return nil
}

func (p *Param) parse(value reflect.Value, text string) (err error) {
	if len(p.Enum) > 0 {
		at := slices.IndexFunc(p.Enum, func(choice string) bool { return strings.EqualFold(choice, text) })
		if at < 0 {
			return fmt.Errorf("it must be one of %s", strings.Join(p.Enum, ", "))
		}
		text = p.Enum[at]
	}
	switch target := value.Addr().Interface().(type) {
	case *Character:
		*target, err = characterName(text)
		return err
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(text))
	}
	switch p.Type {
	case "string":
		value.SetString(text)
	case "boolean":
		on, err := ParseSwitch(text)
		value.SetBool(on)
		return err
	case "integer":
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || float64(n) < p.least || float64(n) > p.most {
			return fmt.Errorf("it must be a whole number from %.0f to %.0f", p.least, p.most)
		}
		value.Set(reflect.ValueOf(n).Convert(p.element))
	default:
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(n) {
			return errors.New("it must be a number")
		}
		if n < p.least || n > p.most {
			return fmt.Errorf("it must be a number from %g to %g", p.least, p.most)
		}
		value.SetFloat(n)
	}
	return nil
}
