package gm

import (
	"context"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
)

func (g *GM) reloadConfigCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "reload config", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Reads the settings files again, applies what can change live, and names the changes that need a restart.",
		Example: "reload config"}, g.reloadConfig)
}

// ReloadedConfig is the result of `reload config`.
type ReloadedConfig struct {
	conf.Reloaded
}

// Text implements command.Result. Its first line is VMaNGOS's whole reply.
func (r ReloadedConfig) Text() string {
	text := lines{"World config settings reloaded."}
	for _, change := range r.Applied {
		text.add("%s is now %q, and was %q.", change.Key, change.After, change.Before)
	}
	if len(r.Waiting) > 0 {
		text.add("Changed, but in force only after a restart: %s.", strings.Join(r.Waiting, ", "))
	} else if len(r.Applied) == 0 {
		text.add("Nothing has changed.")
	}
	for _, warning := range r.Warnings {
		text.add("Warning: %s", warning)
	}
	return text.String()
}

// Changes implements command.Changer.
func (r ReloadedConfig) Changes() (all []command.Change) {
	for _, change := range r.Applied {
		all = append(all, changed(change.Key, change.Before, change.After)...)
	}
	return all
}

func (g *GM) reloadConfig(context.Context, command.Call, command.None) (ReloadedConfig, error) {
	found, err := g.Settings.Reload(g.ApplySettings)
	if err != nil {
		return ReloadedConfig{}, command.Fail(command.Failed, "The old settings stay: %v", err)
	}
	return ReloadedConfig{found}, nil
}
