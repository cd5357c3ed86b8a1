package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Registry holds the commands. The zero value is empty and ready for use, and commands may be
// registered while others run.
type Registry struct {
	mu       sync.Mutex
	commands map[string]*Command
	root     *node // built when it is first needed, and never changed after
}

// Register adds a command. The order of registration has no bearing on anything.
func (r *Registry) Register(c *Command) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.commands[c.Path] != nil {
		return fmt.Errorf("command %q is declared twice", c.Path)
	}
	if r.commands == nil {
		r.commands = map[string]*Command{}
	}
	r.commands[c.Path], r.root = c, nil
	return nil
}

// Get returns the command with exactly this path, or nil.
func (r *Registry) Get(path string) *Command {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.commands[path]
}

// All returns every command, by path.
func (r *Registry) All() []*Command { return r.tree().all() }

// Under returns, by path, the commands that start with some words, which may be abbreviated, and the
// full form of those words.
func (r *Registry) Under(words string) (path string, commands []*Command) {
	n, rest := r.tree().descend(tokenize(strings.TrimLeft(words, blanks+linePrefixes), 0))
	if len(rest) > 0 {
		return "", nil
	}
	return n.path, n.all()
}

// Complete returns the words that could stand at the end of a line, which may end in the start of one.
func (r *Registry) Complete(line string) []string {
	tokens, partial := tokenize(strings.TrimLeft(line, blanks+linePrefixes), 0), ""
	if last := len(tokens) - 1; last >= 0 && line == strings.TrimRight(line, blanks) {
		tokens, partial = tokens[:last], strings.ToLower(tokens[last].text)
	}
	if len(tokens) >= 2 && strings.EqualFold(tokens[0].text, onWord) {
		tokens = tokens[2:]
	}
	n, args := r.tree().descend(tokens)
	var words []string
	if len(args) == 0 {
		words = n.words(func(*Command) bool { return true })
	}
	if c := n.command; c != nil && len(args) < len(c.Params) && !c.Params[len(args)].Named {
		words = append(words, c.Params[len(args)].Enum...)
	}
	return slices.DeleteFunc(words, func(w string) bool { return !strings.HasPrefix(w, partial) })
}

// Find returns the command that a line would run, or nil.
func (r *Registry) Find(line string) *Command { return r.parseLine(line).command }

// HasSecrets reports whether a line may hold a secret, and so must stay out of a saved history.
// A line that matches no command may.
func (r *Registry) HasSecrets(line string) bool {
	parsed := r.parseLine(line)
	return parsed.command == nil || parsed.masked != strings.Trim(line, blanks)
}

func (r *Registry) tree() *node {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.root == nil {
		r.root = newTree()
		for _, path := range slices.Sorted(maps.Keys(r.commands)) {
			r.root.insert(r.commands[path])
		}
	}
	return r.root
}
