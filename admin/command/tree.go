package command

import (
	_ "embed" // for the order of words
	"slices"
	"strings"
)

// wordOrder is the words of VMaNGOS's commands in the order in which it tries them, each followed by
// its subcommands in brackets. It includes those that are not built here, so that an abbreviation
// never comes to mean something else than it does there.
//
//go:embed word_order.txt
var wordOrder string

// node is one word of a path.
type node struct {
	word, path string
	children   []*node // VMaNGOS's in its order, then ours by the alphabet
	command    *Command
	ours       bool // not a word of VMaNGOS's
	built      bool // it or a word below it has a command
	secrets    bool // it or a word below it has a command with secrets
}

func newTree() *node {
	stack := []*node{{}}
	for w := range strings.FieldsSeq(wordOrder) {
		switch top := stack[len(stack)-1]; w {
		case "(":
			stack = append(stack, top.children[len(top.children)-1])
		case ")":
			stack = stack[:len(stack)-1]
		default:
			top.add(w)
		}
	}
	return stack[0]
}

func (n *node) add(word string) *node {
	child := &node{word: word, path: strings.TrimPrefix(n.path+" "+word, " ")}
	n.children = append(n.children, child)
	return child
}

func (n *node) insert(c *Command) {
	for w := range strings.FieldsSeq(c.Path) {
		child := n.exactly(w)
		if child == nil {
			child = n.add(w)
			child.ours = true
		}
		child.built, child.secrets = true, child.secrets || c.HasSecrets()
		n = child
	}
	n.command = c
}

func (n *node) exactly(word string) *node {
	if at := slices.IndexFunc(n.children, func(child *node) bool { return child.word == word }); at >= 0 {
		return n.children[at]
	}
	return nil
}

// match returns the child that a typed word stands for: the one that it spells, or else the first that
// it starts. Our own words don't take by abbreviation what VMaNGOS would read as an argument.
func (n *node) match(t token) *node {
	if t.kind != word {
		return nil
	}
	typed := strings.ToLower(t.text)
	if child := n.exactly(typed); child != nil {
		return child
	}
	takesArguments := n.command != nil && len(n.command.Params) > 0
	for _, child := range n.children {
		if strings.HasPrefix(child.word, typed) && (!child.ours || !takesArguments) {
			return child
		}
	}
	return nil
}

// descend follows as many tokens as are words of a path, and returns the rest.
func (n *node) descend(tokens []token) (*node, []token) {
	for ; len(tokens) > 0; tokens = tokens[1:] {
		child := n.match(tokens[0])
		if child == nil {
			break
		}
		n = child
	}
	return n, tokens
}

// all returns the commands at and below n, by path.
func (n *node) all() []*Command {
	commands := n.collect(nil)
	slices.SortFunc(commands, func(a, b *Command) int { return strings.Compare(a.Path, b.Path) })
	return commands
}

func (n *node) collect(commands []*Command) []*Command {
	if n.command != nil {
		commands = append(commands, n.command)
	}
	for _, child := range n.children {
		commands = child.collect(commands)
	}
	return commands
}

// words returns the next words that lead to a wanted command, sorted.
func (n *node) words(wanted func(*Command) bool) []string {
	var words []string
	for _, child := range n.children {
		if child.built && slices.ContainsFunc(child.collect(nil), wanted) {
			words = append(words, child.word)
		}
	}
	slices.Sort(words)
	return words
}
