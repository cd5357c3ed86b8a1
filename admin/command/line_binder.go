package command

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// lineBinder fills a command's parameters from the tokens of a line.
type lineBinder struct {
	binder
	registry *Registry
	depth    int
	line     string
	hidden   []token // what the audit shows otherwise: each one's text replaces its place
}

func (b *lineBinder) bind(args []token) *Failure {
	if !utf8.ValidString(b.line) || strings.Contains(b.line, "\x00") {
		return Fail(BadArgument, "The line is not UTF-8 text.")
	}
	args, failure := b.bindNamed(args)
	if failure != nil {
		return failure
	}
	var skipped *Failure // why an optional parameter did not take the argument that is now first
	var passed *Param    // an optional parameter that was not offered that argument, as too few remained
	params := slices.DeleteFunc(slices.Clone(b.command.Params), func(p Param) bool { return p.Named })
	for i := range params {
		p, later := &params[i], params[i+1:]
		if len(args) == 0 || p.Optional && len(args) <= countRequired(later) && !misfitsNext(args[0], later) {
			if !p.Optional {
				return b.missing(p)
			}
			b.leaveOut(p)
			passed = p
			continue
		}
		used, failure := b.take(p, args)
		switch {
		case failure == nil:
			args, skipped, passed = args[used:], nil, nil
		case passed != nil && passed.parse(reflect.New(passed.element).Elem(), args[0].text) == nil:
			cause, _, _ := strings.Cut(failure.Message, "\n")
			return b.usage(p.Name, fmt.Sprintf("%s If it is meant as %s, then %s is missing.", cause, passed.placeholder(), p.placeholder()))
		case p.Optional && len(later) > 0:
			b.leaveOut(p)
			skipped = firstFailure(skipped, failure)
		default:
			return firstFailure(skipped, failure)
		}
	}
	if len(args) == 0 {
		return nil
	}
	b.hide(args...) // they may be a second command, pasted after the first
	return firstFailure(skipped, b.usage("", "There are too many arguments; put quotes around one that has blanks."))
}

// misfitsNext reports whether an argument can't be meant for the next parameter, since it lacks its quotes.
func misfitsNext(arg token, later []Param) bool {
	return len(later) > 0 && later[0].quoted && arg.kind != quoted && arg.kind != unclosed
}

func firstFailure(a, b *Failure) *Failure {
	if a != nil {
		return a
	}
	return b
}

func countRequired(params []Param) (count int) {
	for i := range params {
		if !params[i].Optional {
			count++
		}
	}
	return count
}

// bindNamed reads the arguments of the form NAME=VALUE, and returns the others.
func (b *lineBinder) bindNamed(args []token) ([]token, *Failure) {
	var names []string
	for i := range b.command.Params {
		if p := &b.command.Params[i]; p.Named {
			names = append(names, p.Name)
			b.leaveOut(p)
		}
	}
	if len(names) == 0 {
		return args, nil
	}
	var others []token
	for len(args) > 0 {
		t := args[0]
		name, value, isNamed := strings.Cut(t.text, "=")
		if args = args[1:]; !isNamed || t.kind != word || value == "" {
			others = append(others, t)
			continue
		}
		p := b.command.param(strings.ToLower(name))
		if p == nil || !p.Named {
			return nil, b.noSuchArgument(name, names)
		}
		args = tokenize(b.line, t.end-len(value)) // the value may be quoted, and so span tokens
		if _, failure := b.take(p, args[:1]); failure != nil {
			return nil, failure
		}
		args = args[1:]
	}
	return others, nil
}

// take gives a parameter its arguments, and says how many they were.
func (b *lineBinder) take(p *Param, args []token) (used int, failure *Failure) {
	if p.takesRest() {
		return len(args), b.takeRest(p, args)
	}
	if !p.Repeated {
		args = args[:1]
	}
	for _, t := range args {
		text := t.text
		switch {
		case t.kind == unclosed:
			return 0, b.invalid(p, text, errors.New("its quote is not closed, or no blank follows the closing one"))
		case p.quoted && t.kind != quoted:
			return 0, b.invalid(p, text, errors.New("it must be in quotes"))
		case t.kind != link || slices.Contains(p.links, t.linkType):
		case len(p.links) > 0:
			return 0, b.invalid(p, t.label, fmt.Errorf("it takes a link to %s, not to %s", strings.Join(p.links, " or "), t.linkType))
		default:
			text = t.label
		}
		if failure := b.set(p, text); failure != nil {
			return 0, failure
		}
	}
	if p.Secret {
		b.hide(args...)
	}
	return len(args), nil
}

func (b *lineBinder) takeRest(p *Param, args []token) *Failure {
	whole := token{start: args[0].start, end: args[len(args)-1].end}
	text := b.line[whole.start:whole.end]
	if len(args) == 1 && args[0].kind == quoted && p.element != reflect.TypeFor[Verbatim]() {
		text = args[0].text
	}
	if len(args) == 1 && args[0].kind == link && slices.Contains(p.links, args[0].linkType) {
		text = args[0].text
	}
	if p.Secret {
		b.hide(whole)
	} else if p.element == reflect.TypeFor[Line]() {
		if whole.text = b.registry.maskNested(text, b.depth); whole.text != text {
			b.hidden = append(b.hidden, whole)
		}
	}
	return b.set(p, text)
}

// maskNested masks a line that is an argument of another.
func (r *Registry) maskNested(line string, depth int) string {
	if depth >= maxNesting {
		return firstWord(line)
	}
	return r.parseNested(line, depth+1).masked
}

func (b *lineBinder) hide(args ...token) {
	for _, t := range args {
		t.text = mask
		b.hidden = append(b.hidden, t)
	}
}

func (b *lineBinder) masked() string {
	if len(b.hidden) == 0 {
		return b.line
	}
	slices.SortFunc(b.hidden, func(x, y token) int { return x.start - y.start })
	var text strings.Builder
	at := 0
	for _, t := range b.hidden {
		if t.start >= at {
			text.WriteString(b.line[at:t.start] + t.text)
		}
		at = max(at, t.end)
	}
	return text.String() + b.line[at:]
}
