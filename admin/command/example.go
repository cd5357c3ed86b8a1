package command

import (
	"strconv"
	"strings"
)

// ExampleArgs returns a command's Example as named arguments.
func (r *Registry) ExampleArgs(c *Command) Args {
	args, tokens := Args{}, tokenize(c.Example, 0)
	if strings.HasPrefix(c.Example, onWord+" ") {
		args[targetArgument], tokens = targetText(tokens[1]), tokens[2:]
	}
	b := lineBinder{registry: r, line: c.Example, binder: newBinder(c)}
	b.onSet = func(p *Param, text string) {
		var value any = text
		switch p.Type {
		case "boolean":
			value, _ = ParseSwitch(text)
		case "integer":
			value, _ = strconv.ParseInt(text, 10, 64)
		case "number":
			value, _ = strconv.ParseFloat(text, 64)
		}
		if p.Repeated {
			list, _ := args[p.Name].([]any)
			list = append(list, value)
			value = list
		}
		args[p.Name] = value
	}
	_, rest := r.tree().descend(tokens)
	_ = b.bind(rest) // of an example that is wrong, the part before the fault is still a help
	return args
}
