package admintest

import (
	"context"
	"strconv"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
)

// Probes are three commands for testing a door:
//
//	echo TEXT    replies with the text, or with its value if it is a quoted string of Go
//	hold         sends to Held, and replies once it has received from Release
//	secret WORD  changes something, with a secret parameter, and needs level 6
type Probes struct {
	Held, Release chan struct{}
}

// NewProbes returns probes that are yet to be declared.
func NewProbes() Probes { return Probes{make(chan struct{}), make(chan struct{})} }

type echo struct {
	Text command.Verbatim `help:"what to reply"`
}

type secret struct {
	Word string `help:"anything" arg:"secret"`
}

// Declare adds the commands to a plane's registry.
func (probes Probes) Declare(p *Plane) {
	command.Add(p.Registry, command.Spec{Path: "echo", Effect: command.Reads, Summary: "Repeats text.", Example: "echo hello"},
		func(_ context.Context, _ command.Call, e echo) (command.Message, error) {
			if text, err := strconv.Unquote(string(e.Text)); err == nil {
				return command.Say("%s", text), nil
			}
			return command.Say("%s", e.Text), nil
		})
	command.Add(p.Registry, command.Spec{Path: "hold", Effect: command.Reads, Summary: "Waits.", Example: "hold"},
		func(context.Context, command.Call, command.None) (command.Message, error) {
			probes.Held <- struct{}{}
			<-probes.Release
			return command.Say("Released."), nil
		})
	command.Add(p.Registry, command.Spec{Path: "secret", Level: account.Administrator, Effect: command.ChangesServer, Summary: "Takes a secret.", Example: "secret word"},
		func(_ context.Context, call command.Call, _ secret) (command.Message, error) {
			return command.Say("Kept as entry %d.", call.AuditID), nil
		})
}
