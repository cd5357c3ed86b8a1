package command

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/castellan-server/castellan/core/conf"
)

const (
	// linePrefixes are what a line may start with, as it does in chat.
	linePrefixes = ".!"
	// mask stands for a secret.
	mask = "***"
	// maxEcho is the most characters of unrecognised text that are repeated.
	maxEcho = 64
	// maxNesting bounds how deep a Line parameter may hold another.
	maxNesting = 4
)

// invocation is a parsed request.
type invocation struct {
	command *Command // nil if there is no such command
	params  reflect.Value
	target  Target
	subject string   // for the audit's target column
	masked  string   // for the audit's line column
	failure *Failure // why it can't run, to be told only to a caller who may run the command

	// For a line that matches no command: how far it got, and the word that it stopped at.
	reached *node
	stray   string
}

func (r *Registry) parseLine(line string) invocation { return r.parseNested(line, 0) }

func (r *Registry) parseNested(line string, depth int) invocation {
	line = strings.Trim(line, blanks)
	if len(line) > MaxLine {
		return invocation{masked: firstWord(line), failure: Fail(BadArgument, "The line has %d bytes; the most is %d.", len(line), MaxLine)}
	}
	var inv invocation
	tokens := tokenize(line, prefixLength(line))
	if len(tokens) > 0 && strings.EqualFold(tokens[0].text, onWord) {
		if len(tokens) < 3 {
			return invocation{masked: firstWord(line), failure: Fail(BadArgument, "Usage: on TARGET COMMAND, where TARGET is %s.", TargetAny)}
		}
		inv.target, inv.failure = parseTarget(targetText(tokens[1]))
		tokens = tokenize(line, tokens[2].start+prefixLength(line[tokens[2].start:]))
	}
	root := r.tree()
	n, args := root.descend(tokens)
	// A stray word after a command that takes none is a mistyped subcommand.
	if n.command == nil || len(args) > 0 && len(n.command.Params) == 0 && len(n.children) > 0 {
		inv = invocation{masked: firstWord(line), reached: n}
		if len(args) > 0 {
			inv.stray = args[0].text
		}
		return inv
	}
	b := lineBinder{registry: r, depth: depth, line: line, binder: newBinder(n.command, root.match(tokens[0]).secrets)}
	failure := b.bind(args)
	if failure != nil && b.guarded {
		b.hidden = nil
		b.hide(args...) // nobody knows which of them was meant as the secret
	}
	inv.masked = b.masked()
	return b.complete(inv, failure)
}

func prefixLength(line string) int {
	if strings.IndexAny(line, linePrefixes) == 0 {
		return 1
	}
	return 0
}

// firstWord is all that is kept of a line that matches no command.
func firstWord(line string) string {
	if end := strings.IndexAny(line, blanks); end >= 0 {
		line = line[:end]
	}
	return fmt.Sprintf("%.*s", maxEcho, line)
}

// unknown explains a line that matches no command, naming only commands that are wanted. It repeats
// nothing that was typed. Clients match its first words.
func (inv *invocation) unknown(wanted func(*Command) bool) *Failure {
	const opening = "There is no such command"
	n := inv.reached
	words := n.words(wanted)
	if nearest, ok := conf.Nearest(fmt.Sprintf("%.*s", maxEcho, inv.stray), words); ok && inv.stray != "" {
		return Fail(Unknown, "%s; did you mean `%s`?", opening, strings.TrimSpace(n.path+" "+nearest))
	}
	switch {
	case n.path != "" && !n.built:
		return Fail(Unknown, "%s: this server does not have VMaNGOS's `%s`.", opening, n.path)
	case n.path != "" && len(words) > 0:
		return Fail(Unknown, "%s; `%s` goes on with: %s.", opening, n.path, strings.Join(words, ", "))
	}
	return Fail(Unknown, "%s; `commands` lists those that you may run.", opening)
}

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
	params := slices.DeleteFunc(slices.Clone(b.command.Params), func(p Param) bool { return p.Named })
	for i := range params {
		p, later := &params[i], params[i+1:]
		if len(args) == 0 || p.Optional && len(args) <= countRequired(later) {
			if !p.Optional {
				return b.missing(p)
			}
			b.leaveOut(p)
			continue
		}
		used, failure := b.take(p, args)
		switch {
		case failure == nil:
			args, skipped = args[used:], nil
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
