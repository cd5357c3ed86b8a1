package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

func (g *GM) maintenanceCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "server maintenance", Level: account.Administrator, Effect: command.ChangesAccounts,
		Summary: "Shows or switches maintenance, in which only staff stay and get in, and others see the realm as offline. It outlasts a restart.",
		Example: "server maintenance on"}, g.maintenance)
}

// Maintenance is the result of `server maintenance`.
type Maintenance struct {
	On           bool `json:"on"`
	Disconnected int  `json:"disconnected"`
	changes      []command.Change
}

// Text implements command.Result.
func (m Maintenance) Text() string {
	if m.Disconnected > 0 {
		return fmt.Sprintf("Maintenance is on. Players saved and disconnected: %d.", m.Disconnected)
	}
	return fmt.Sprintf("Maintenance is %s.", command.Switch(m.On))
}

// Changes implements command.Changer.
func (m Maintenance) Changes() []command.Change { return m.changes }

func (g *GM) maintenance(ctx context.Context, _ command.Call, p switchOption) (result Maintenance, err error) {
	before, err := g.Realms.MinLevel(ctx, g.Settings.RealmID)
	if result.On = before > account.Player; err != nil || p.State == nil {
		return result, err
	}
	after := account.Player
	if result.On = bool(*p.State); result.On {
		after = max(before, account.Moderator)
	}
	if err := g.Realms.SetMinLevel(ctx, g.Settings.RealmID, after); err != nil {
		return result, err
	}
	result.changes = changed("lowest level admitted", before, after)
	result.Disconnected, err = g.Sessions.KickBelow(ctx, after)
	return result, err
}
