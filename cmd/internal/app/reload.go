package app

import "github.com/castellan-server/castellan/core/conf"

// applySettings hands reloaded settings to the parts that keep a copy of one. What a command has set,
// such as the message of the day, stays unless its own setting has changed.
func (a *App) applySettings(before, after *conf.Settings) {
	a.logs.configure(after.Logging)
	a.logs.Info("read the settings again")
	a.Dispatcher.SetGates(after.Admin)
	if after.ConsoleLogLevel != before.ConsoleLogLevel || after.FileLogLevel != before.FileLogLevel {
		a.logs.SetLevels(after.ConsoleLogLevel, after.FileLogLevel)
	}
	if after.Motd != before.Motd {
		a.Characters.SetMotd(after.Motd)
	}
	if after.PlayerLimit != before.PlayerLimit {
		a.Sessions.SetLimit(after.PlayerLimit)
	}
	if after.Pathfinding != before.Pathfinding {
		a.Terrain.SetPathfinding(after.Pathfinding)
	}
	if after.Tickets != before.Tickets {
		a.Tickets.SetOpen(after.Tickets)
	}
}
