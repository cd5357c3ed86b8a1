package gm

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/session"
)

// restartExitCode tells a supervisor to start the server again.
const restartExitCode = 2

func (g *GM) shutdownCommands(r *command.Registry) {
	for _, way := range []struct {
		path, summary string
		stop          session.Stop
	}{
		{"server shutdown", "Warns players, and stops the server after a delay.", session.Stop{}},
		{"server restart", "Warns players, and exits with status 2 after a delay.", session.Stop{Restart: true, ExitCode: restartExitCode}},
		{"server idleshutdown", "Stops the server after a delay, once nobody is connected.", session.Stop{WhenIdle: true}},
		{"server idlerestart", "Exits with status 2 after a delay, once nobody is connected.", session.Stop{Restart: true, WhenIdle: true, ExitCode: restartExitCode}},
	} {
		command.Add(r, command.Spec{Path: way.path, Level: account.Administrator, Effect: command.ChangesServer,
			Summary: way.summary, Example: way.path + " 600"}, g.orderStop(way.stop))
		command.Add(r, command.Spec{Path: way.path + " cancel", Level: account.Administrator, Effect: command.ChangesServer,
			Summary: "Calls off a shutdown or restart of any kind.", Example: way.path + " cancel"}, g.cancelStop)
	}
	command.Add(r, command.Spec{Path: "server exit", Level: account.Console, Effect: command.ChangesServer,
		Summary: "Saves everyone and stops the server now.", Example: "server exit"}, g.serverExit)
}

// delay is a number of seconds, or a length of time with units.
type delay time.Duration

func (d *delay) UnmarshalText(text []byte) error {
	var term command.Term
	if seconds, err := strconv.ParseUint(string(text), 10, 32); err == nil {
		term = command.Term(time.Duration(seconds) * time.Second)
	} else if term.UnmarshalText(text) != nil || term == command.Forever {
		return errors.New("it must be a number of seconds, or a time such as 10m")
	}
	*d = delay(term)
	return nil
}

type orderStop struct {
	Delay    delay `help:"seconds, or a time such as 10m"`
	ExitCode *int  `help:"the process's exit status" range:"0,125"`
}

// StopOrdered is the result of the commands that stop the server.
type StopOrdered struct {
	session.Stop
	Seconds int64 `json:"seconds"`
}

func stopName(s session.Stop) string {
	if s.Restart {
		return "restart"
	}
	return "shutdown"
}

// Text implements command.Result.
func (s StopOrdered) Text() string {
	text := fmt.Sprintf("Server %s in %s", stopName(s.Stop), span(time.Duration(s.Seconds)*time.Second))
	if s.WhenIdle {
		text += ", or as soon after that as nobody is connected"
	}
	return text + "."
}

func (g *GM) orderStop(kind session.Stop) func(context.Context, command.Call, orderStop) (StopOrdered, error) {
	return func(_ context.Context, _ command.Call, p orderStop) (StopOrdered, error) {
		stop, wait := kind, time.Duration(p.Delay)
		stop.At, stop.ExitCode = g.Clock.Now().Add(wait), valueOr(p.ExitCode, kind.ExitCode)
		g.Countdown.Order(stop)
		return StopOrdered{stop, int64(wait.Seconds())}, nil
	}
}

func (g *GM) serverExit(ctx context.Context, call command.Call, _ command.None) (StopOrdered, error) {
	return g.orderStop(session.Stop{})(ctx, call, orderStop{})
}

// StopCancelled is the result of the commands that call a stop off.
type StopCancelled struct{ session.Stop }

// Text implements command.Result.
func (s StopCancelled) Text() string { return "The " + stopName(s.Stop) + " is cancelled." }

func (g *GM) cancelStop(context.Context, command.Call, command.None) (StopCancelled, error) {
	stop, ok := g.Countdown.Cancel()
	if !ok {
		return StopCancelled{}, command.Fail(command.Conflict, "No shutdown or restart is under way.")
	}
	return StopCancelled{stop}, nil
}
