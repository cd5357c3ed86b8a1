package gm

import (
	"context"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) helpCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "help", Level: account.Player, Effect: command.Reads,
		Summary: "Explains a command, or lists those that start with some words.", Example: "help ban account"}, g.help)
	command.Add(r, command.Spec{Path: "commands", Level: account.Player, Effect: command.Reads,
		Summary: "Lists the commands that you may run.", Example: "commands"}, g.commands)
}

// CommandInfo describes a command.
type CommandInfo struct {
	Path       string          `json:"path"`
	Level      account.Level   `json:"level"`
	Summary    string          `json:"summary"`
	Usage      string          `json:"usage"`
	Example    string          `json:"example"`
	Changes    bool            `json:"changes"`
	Parameters []command.Param `json:"parameters"`
}

// CommandList is the result of `help` and `commands`.
type CommandList struct {
	Commands []CommandInfo `json:"commands"`
	text     string
}

// Text implements command.Result.
func (l CommandList) Text() string { return l.text }

func describeCommands(call command.Call, commands []*command.Command, text string) CommandList {
	list := CommandList{make([]CommandInfo, len(commands)), text}
	for i, c := range commands {
		list.Commands[i] = CommandInfo{c.Path, call.LevelOf(c), c.Summary, c.Usage(), c.Example, c.Changes(), c.Params}
	}
	return list
}

func (*GM) commands(_ context.Context, call command.Call, _ command.None) (CommandList, error) {
	commands := call.Commands()
	text := []string{"Commands available to you:"}
	family := ""
	for _, c := range commands {
		if first, _, _ := strings.Cut(c.Path, " "); first == family {
			text[len(text)-1] += ", " + c.Path
		} else {
			family, text = first, append(text, c.Path)
		}
	}
	return describeCommands(call, commands, strings.Join(text, "\n")), nil
}

type help struct {
	Command command.Line `help:"a command, or its first words" arg:"optional"`
}

func (*GM) help(_ context.Context, call command.Call, p help) (CommandList, error) {
	if p.Command == "" {
		commands := call.Commands()
		families := make([]string, len(commands))
		for i, c := range commands {
			families[i], _, _ = strings.Cut(c.Path, " ")
		}
		return describeCommands(call, commands, "`help COMMAND` explains a command, and `commands` lists all that you may run. They start with:\n"+
			strings.Join(slices.Compact(families), ", ")), nil
	}
	path, commands := call.Registry().Under(string(p.Command))
	if commands = slices.DeleteFunc(commands, func(c *command.Command) bool { return !call.May(c) }); len(commands) == 0 {
		return CommandList{}, call.Explain(string(p.Command))
	}
	text := make([]string, len(commands))
	for i, c := range commands {
		if text[i] = c.Path + " - " + c.Summary; c.Path == path {
			text[i] = c.Help(call.LevelOf(c))
		}
	}
	return describeCommands(call, commands, strings.Join(text, "\n")), nil
}
