package command

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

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
	if len(line) > MaxLine { // before trimming: a door hands on only the start of an endless line, which must not run
		return invocation{masked: firstWord(strings.TrimLeft(line, blanks)), failure: Fail(BadArgument, "The line is too long; the most is %d bytes.", MaxLine)}
	}
	line = strings.Trim(line, blanks)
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
	b := lineBinder{registry: r, depth: depth, line: line, binder: newBinder(n.command)}
	// `account c NAME PASSWORD` is not `account create`, but its sender may think so.
	if root.match(tokens[0]).secrets && !strings.EqualFold(tokens[len(tokens)-len(args)-1].text, n.word) {
		b.guarded = true
	}
	// Nor is `lin CODE` the command `link`.
	if typed := strings.ToLower(tokens[0].text); root.exactly(typed) == nil && slices.ContainsFunc(root.children, func(other *node) bool {
		return other.secrets && other != root.match(tokens[0]) && strings.HasPrefix(other.word, typed)
	}) {
		b.guarded = true
	}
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
