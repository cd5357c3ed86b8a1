package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// targetArgument is the JSON argument that does what `on` does in a line.
const targetArgument = "target"

// Args is named arguments, as encoding/json decodes an object. Numbers may also be Go's own, and any
// value may be given as its text.
type Args map[string]any

// parseArgs binds named arguments. They are never made into a line, so text stays text.
func (r *Registry) parseArgs(path string, args Args, target string) invocation {
	n := r.tree()
	for w := range strings.FieldsSeq(strings.ToLower(path)) {
		child := n.exactly(w)
		if child == nil {
			return invocation{masked: firstWord(path), reached: n, stray: w}
		}
		n = child
	}
	if n.command == nil {
		return invocation{masked: firstWord(path), reached: n}
	}
	if args = maps.Clone(args); args == nil {
		args = Args{}
	}
	if target != "" {
		args[targetArgument] = target
	}
	var inv invocation
	if given := args[targetArgument]; given != nil && given != "" && n.command.param(targetArgument) == nil {
		inv.target, inv.failure = parseTarget(fmt.Sprint(given))
	}
	b := newBinder(n.command)
	failure := b.bindArgs(args)
	inv.masked = r.maskArgs(n.command, args, failure != nil && b.guarded)
	return b.complete(inv, failure)
}

func (b *binder) bindArgs(args Args) *Failure {
	names := []string{targetArgument}
	for i := range b.command.Params {
		names = append(names, b.command.Params[i].Name)
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains(names, name) {
			return b.noSuchArgument(name, names)
		}
	}
	room := MaxLine
	for i := range b.command.Params {
		p := &b.command.Params[i]
		texts, err := argumentTexts(args[p.Name], p.Repeated)
		switch {
		case err != nil:
			return b.usage(p.Name, fmt.Sprintf("Argument %s is not valid: %v.", p.Name, err))
		case len(texts) == 0 && !p.Optional && !p.repeats:
			return b.missing(p)
		case len(texts) == 0:
			b.leaveOut(p)
		}
		for _, text := range texts {
			if room -= len(text) + 1; room < 0 {
				return b.usage(p.Name, fmt.Sprintf("The arguments have more than %d bytes of text.", MaxLine))
			}
			if p.isShownInGame() {
				text = strings.ReplaceAll(text, "|", "||") // the client shows this as one, and starts no colour or link
			}
			if failure := b.set(p, text); failure != nil {
				return failure
			}
		}
	}
	return nil
}

// argumentTexts returns the text of a JSON value, or of each in an array.
func argumentTexts(value any, repeated bool) ([]string, error) {
	switch v := reflect.ValueOf(value); {
	case value == nil:
		return nil, nil
	case v.Kind() == reflect.Slice && repeated:
		var texts []string
		for i := range v.Len() {
			text, err := argumentTexts(v.Index(i).Interface(), false)
			if err != nil {
				return nil, err
			}
			texts = append(texts, text...)
		}
		return texts, nil
	case v.Kind() == reflect.String:
		if !utf8.ValidString(v.String()) || strings.Contains(v.String(), "\x00") {
			return nil, errors.New("it must be UTF-8 text without NUL")
		}
		return []string{v.String()}, nil
	case v.Kind() == reflect.Bool:
		return []string{strconv.FormatBool(v.Bool())}, nil
	case v.CanFloat():
		return []string{strconv.FormatFloat(v.Float(), 'f', -1, 64)}, nil
	case v.CanInt():
		return []string{strconv.FormatInt(v.Int(), 10)}, nil
	case v.CanUint():
		return []string{strconv.FormatUint(v.Uint(), 10)}, nil
	}
	return nil, errors.New("it must be a string, a number or a boolean")
}

// maskArgs returns the path and the arguments as JSON, for the audit. An argument that the command
// does not know may be a misspelt secret.
func (r *Registry) maskArgs(c *Command, args Args, all bool) string {
	if len(args) == 0 {
		return c.Path
	}
	shown := make(Args, len(args))
	for name, value := range args {
		switch p := c.param(name); {
		case all, p == nil && name != targetArgument, p != nil && p.Secret:
			value = mask
		case p != nil && p.element == reflect.TypeFor[Line]():
			value = r.maskNested(fmt.Sprint(value), 0)
		}
		shown[name] = value
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(shown) != nil {
		return c.Path
	}
	return c.Path + " " + strings.TrimSpace(text.String())
}
