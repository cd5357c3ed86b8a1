package gm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/session"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) serverCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "server info", Level: account.Player, Effect: command.Reads,
		Summary: "Shows the version, the number of players and the uptime.", Example: "server info"}, g.serverInfo)
	command.Add(r, command.Spec{Path: "server motd", Level: account.Player, Effect: command.Reads,
		Summary: "Shows the message of the day.", Example: "server motd"}, g.serverMotd)
	command.Add(r, command.Spec{Path: "server set motd", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Replaces the message of the day until the server stops.", Example: "server set motd Welcome back"}, g.serverSetMotd)
	command.Add(r, command.Spec{Path: "server plimit", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Shows or sets, until the server stops, how many players or which levels are admitted.", Example: "server plimit 500"}, g.serverLimit)
	command.Add(r, command.Spec{Path: "server log level", Level: account.Console, Effect: command.ChangesServer,
		Summary: "Shows or sets how much is logged.", Example: "server log level 4"}, g.serverLogLevel)
	command.Add(r, command.Spec{Path: "server log filter", Level: account.Console, Effect: command.ChangesServer,
		Summary: "Shows or sets which parts of the server log only warnings and errors.", Example: "server log filter logon on"}, g.serverLogFilter)
	command.Add(r, command.Spec{Path: "saveall", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Stores every character that is in the game.", Example: "saveall"}, g.saveAll)
}

// ServerInfo is the result of `server info`.
type ServerInfo struct {
	Version string `json:"version"`
	session.Census
	Uptime int64 `json:"uptime_seconds"`
}

// Text implements command.Result. Clients parse these three lines.
func (s ServerInfo) Text() string {
	return fmt.Sprintf("Core revision: Castellan %s\nPlayers online: %d (%d queued). Max online: %d (%d queued).\nServer uptime: %s.",
		s.Version, s.Online, s.Queued, s.PeakOnline, s.PeakQueued, span(time.Duration(s.Uptime)*time.Second))
}

// span words a length of time as VMaNGOS does: "1 Minute 21 Seconds".
func span(d time.Duration) string {
	var parts []string
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"Day", 24 * time.Hour}, {"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second}} {
		count := int64(d / unit.size)
		if d %= unit.size; count == 1 {
			parts = append(parts, "1 "+unit.name)
		} else if count > 0 || len(parts) == 0 && unit.size == time.Second {
			parts = append(parts, fmt.Sprintf("%d %ss", count, unit.name))
		}
	}
	return strings.Join(parts, " ")
}

func (g *GM) serverInfo(context.Context, command.Call, command.None) (ServerInfo, error) {
	return ServerInfo{g.Version, g.Sessions.Census(), int64(g.Clock.Now().Sub(g.Started).Seconds())}, nil
}

// Motd is the result of `server motd` and `server set motd`.
type Motd struct {
	Motd    string `json:"motd"`
	changes []command.Change
}

// Text implements command.Result.
func (m Motd) Text() string { return "Message of the day:\n" + m.Motd }

// Changes implements command.Changer.
func (m Motd) Changes() []command.Change { return m.changes }

func (g *GM) serverMotd(context.Context, command.Call, command.None) (Motd, error) {
	return Motd{Motd: g.Characters.Motd()}, nil
}

type serverSetMotd struct {
	Text command.Rest `help:"the message; @ starts a new line"`
}

func (g *GM) serverSetMotd(_ context.Context, _ command.Call, p serverSetMotd) (Motd, error) {
	before := g.Characters.Motd()
	g.Characters.SetMotd(string(p.Text))
	after := g.Characters.Motd()
	return Motd{after, changed("motd", before, after)}, nil
}

// changed describes one replaced value for the audit.
func changed(what string, before, after any) []command.Change {
	return []command.Change{{What: what, Before: fmt.Sprint(before), After: fmt.Sprint(after)}}
}

// playerLimit is a number of players, a level, or the setting's own value.
type playerLimit struct {
	limit int
	reset bool
}

func (l *playerLimit) UnmarshalText(text []byte) (err error) {
	word := strings.ToLower(string(text))
	for name, level := range map[string]account.Level{
		"player": account.Player, "moderator": account.Moderator, "gamemaster": account.GameMaster, "administrator": account.Administrator, "reset": 0,
	} {
		if word != "" && strings.HasPrefix(name, word) {
			*l = playerLimit{-int(level), name == "reset"}
			return nil
		}
	}
	if l.limit, err = strconv.Atoi(word); err != nil || l.limit < -int(account.Administrator) {
		return errors.New("it must be a number from -6 up, or player, moderator, gamemaster, administrator or reset")
	}
	return nil
}

type serverLimit struct {
	Limit *playerLimit `help:"most players (0: no limit); or the lowest level admitted: -N, player, moderator, gamemaster, administrator; or reset"`
}

// PlayerLimits is the result of `server plimit`.
type PlayerLimits struct {
	Limit    int           `json:"limit"`
	MinLevel account.Level `json:"min_level"`
	changes  []command.Change
}

// Text implements command.Result.
func (l PlayerLimits) Text() string {
	return fmt.Sprintf("Player limits: amount %d, min. security level %s.", l.Limit, l.MinLevel.Name())
}

// Changes implements command.Changer.
func (l PlayerLimits) Changes() []command.Change { return l.changes }

func (g *GM) serverLimit(_ context.Context, _ command.Call, p serverLimit) (PlayerLimits, error) {
	before := g.Sessions.Census()
	if p.Limit == nil {
		return PlayerLimits{Limit: before.Limit, MinLevel: before.MinLevel}, nil
	}
	if p.Limit.reset {
		p.Limit.limit = g.Settings.Current().PlayerLimit
	}
	g.Sessions.SetLimit(p.Limit.limit)
	after := g.Sessions.Census()
	return PlayerLimits{after.Limit, after.MinLevel, changed("player limit", before.Limit-int(before.MinLevel), p.Limit.limit)}, nil
}

// Logging is the server's log, as commands adjust it. Levels are those of the LogLevel settings.
type Logging interface {
	Levels() (console, file int)
	SetLevels(console, file int)
	// Filters says, for each part of the server, whether it logs only warnings and errors.
	Filters() map[string]bool
	SetFilter(part string, on bool)
}

type serverLogLevel struct {
	Console *int `help:"for the console: 0 errors, 1 warnings too, 2 information too, 4 everything" range:"0,4"`
	File    *int `help:"the same, for the log file" range:"0,4"`
}

// LogLevels is the result of `server log level`.
type LogLevels struct {
	Console int `json:"console"`
	File    int `json:"file"`
}

// Text implements command.Result.
func (l LogLevels) Text() string {
	return fmt.Sprintf("Console log level: %d. File log level: %d.", l.Console, l.File)
}

func (g *GM) serverLogLevel(_ context.Context, _ command.Call, p serverLogLevel) (LogLevels, error) {
	console, file := g.Logging.Levels()
	levels := LogLevels{valueOr(p.Console, console), valueOr(p.File, file)}
	g.Logging.SetLevels(levels.Console, levels.File)
	return levels, nil
}

// valueOr returns an optional argument, or what stands for it when it is left out.
func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

type serverLogFilter struct {
	Part  *string         `help:"a part of the server, or all"`
	Quiet *command.Switch `help:"on: only its warnings and errors are logged"`
}

// LogFilters is the result of `server log filter`.
type LogFilters struct {
	Filters map[string]bool `json:"filters"`
}

// Text implements command.Result.
func (f LogFilters) Text() string {
	var text lines
	for _, part := range slices.Sorted(maps.Keys(f.Filters)) {
		text.add("%s = %s", part, command.Switch(f.Filters[part]))
	}
	return text.String()
}

func (g *GM) serverLogFilter(_ context.Context, _ command.Call, p serverLogFilter) (LogFilters, error) {
	if p.Part != nil {
		parts, wanted := slices.Sorted(maps.Keys(g.Logging.Filters())), strings.ToLower(*p.Part)
		if wanted != "all" && !slices.Contains(parts, wanted) || p.Quiet == nil {
			return LogFilters{}, command.Fail(command.BadArgument, "Give all or one of %s, and then on or off.", strings.Join(parts, ", "))
		}
		for _, part := range parts {
			if wanted == "all" || wanted == part {
				g.Logging.SetFilter(part, bool(*p.Quiet))
			}
		}
	}
	return LogFilters{g.Logging.Filters()}, nil
}

// Saved is the result of `saveall`.
type Saved struct {
	Players int `json:"players"`
}

// Text implements command.Result.
func (s Saved) Text() string { return fmt.Sprintf("All players saved (%d).", s.Players) }

func (g *GM) saveAll(ctx context.Context, _ command.Call, _ command.None) (Saved, error) {
	const atOnce = 256 // so that they share commits
	var saves errgroup.Group
	saves.SetLimit(atOnce)
	players := g.Characters.Players()
	for _, h := range players {
		saves.Go(func() error {
			return g.Characters.Change(ctx, h.ID, func(*world.Tx, *world.Player) error { return nil })
		})
	}
	return Saved{len(players)}, saves.Wait()
}
