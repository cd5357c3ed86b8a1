package console

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/store"
)

func TestPipedLinesGetPlainReplies(t *testing.T) {
	p := admintest.New(t, store.SQLite, admintest.NewProbes().Declare)
	script := byteOrderMark + "echo one\r\n\n  \nsecret a" + strings.Repeat(" ", 3*command.MaxLine) + "echo tail\n" + `echo "\x1b[2J\nb"` + "\nsecret last"
	var out strings.Builder
	console := New(Config{In: strings.NewReader(script), Out: &out, Log: p.Log})
	admintest.Equal(t, "Serve", console.Serve(p.Dispatcher), nil)
	admintest.Equal(t, "output", out.String(), "one\nThe line is too long; the most is 16384 bytes.\n\uFFFD[2J\nb\nKept as entry 4.\n")
	admintest.Equal(t, "entries", len(p.Entries(audit.Filter{Door: command.Console})), 4)
	admintest.Equal(t, "Shutdown", console.Shutdown(t.Context()), nil)
}

func TestShutdownWaitsForTheReplyAndNotForInput(t *testing.T) {
	probes := admintest.NewProbes()
	p := admintest.New(t, store.SQLite, probes.Declare)
	in, typed := io.Pipe()
	defer typed.Close()
	var out strings.Builder
	console := New(Config{In: in, Out: &out, Log: p.Log})
	served := make(chan error)
	go func() { served <- console.Serve(p.Dispatcher) }()
	admintest.Must(io.WriteString(typed, "hold\necho never\n"))
	<-probes.Held

	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	admintest.Equal(t, "Shutdown during a command", console.Shutdown(impatient), context.Canceled)
	close(probes.Release)
	admintest.Equal(t, "Shutdown", console.Shutdown(t.Context()), nil)
	admintest.Equal(t, "output", out.String(), "Released.\n")
	admintest.Equal(t, "Serve", <-served, nil)
}
