// Package console is the door on the server's own standard input. On a terminal it edits lines, with
// history and completion, and keeps log lines clear of the prompt; on a pipe or a file it reads plain
// lines. Whoever has it acts at the console's level.
//
// Any goroutine may call a Console. Commands run on the one that called Serve.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/admin/command"
)

// Dispatcher is the part of command.Dispatcher that the door uses.
type Dispatcher interface {
	Dispatch(context.Context, command.Request) command.Reply
	Registry() *command.Registry
}

// Config is what a Console needs. Lines are edited if In and Out are both a terminal.
type Config struct {
	In  io.Reader
	Out io.Writer
	// HistoryFile keeps a terminal's lines between runs, except those that may hold a secret. Empty: none.
	HistoryFile string
	// Interrupt is called for Ctrl-C, which raises no signal while lines are being edited.
	Interrupt func()
	Log       logrus.FieldLogger
}

// Console is the console door.
type Console struct {
	config Config
	ctx    context.Context // ends at Shutdown
	stop   context.CancelFunc
	busy   chan struct{} // holds a token while Serve runs

	mu       sync.Mutex // orders writes to the screen with the editor's coming and going
	terminal *terminal  // while lines are being edited
}

// New returns a console that leaves its input and the terminal alone until Serve.
func New(c Config) *Console {
	console := &Console{config: c, busy: make(chan struct{}, 1)}
	console.ctx, console.stop = context.WithCancel(context.Background())
	return console
}

// Serve runs commands until the input ends, Ctrl-C is pressed or Shutdown is called. Its return, even
// with an error, is no reason for the server to stop. It leaves the terminal as it found it. Call it once.
func (c *Console) Serve(dispatcher Dispatcher) error {
	c.busy <- struct{}{}
	defer func() { <-c.busy }()
	if c.ctx.Err() != nil {
		return nil
	}
	if inBackground(c.config.In) {
		c.config.Log.Info("The console is off, since the server was started in the background")
		return nil
	}
	next, err := c.open(dispatcher.Registry())
	if err != nil {
		return fmt.Errorf("setting up the terminal: %w; Console.Enable = 0 turns the console off", err)
	}
	defer c.restore()
	out := c.Above(c.config.Out)
	for {
		line, err := next()
		switch {
		case c.ctx.Err() != nil, errors.Is(err, errInterrupted):
			return nil
		case errors.Is(err, io.EOF):
			c.config.Log.Info("The console's input has ended; the server keeps running")
			return nil
		case err != nil:
			return fmt.Errorf("reading the console: %w", err)
		case strings.TrimSpace(line) == "":
			continue
		}
		var text strings.Builder
		for line := range dispatcher.Dispatch(context.Background(), command.Request{Door: command.Console, Caller: command.Operator(), Line: line}).Lines() {
			text.WriteString(line + "\n")
		}
		if _, err := io.WriteString(out, text.String()); err != nil {
			return fmt.Errorf("writing a reply to the console: %w", err)
		}
	}
}

// Shutdown ends Serve once the command under way is answered, or gives up waiting when ctx ends.
// Either way the terminal is restored.
func (c *Console) Shutdown(ctx context.Context) error {
	c.stop()
	defer c.restore()
	select {
	case c.busy <- struct{}{}:
		<-c.busy
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Above returns a writer for the log. It writes to w; but if that is the terminal while lines are being
// edited, the text goes above the prompt. Each write must be whole lines.
func (c *Console) Above(w io.Writer) io.Writer { return above{c, w, isTerminal(w)} }

type above struct {
	console  *Console
	w        io.Writer
	onScreen bool
}

func (a above) Write(text []byte) (int, error) {
	if !a.onScreen {
		return a.w.Write(text)
	}
	a.console.mu.Lock()
	defer a.console.mu.Unlock()
	if t := a.console.terminal; t != nil {
		return t.editor.Write(text)
	}
	return a.w.Write(text)
}

// open returns the source of lines.
func (c *Console) open(registry *command.Registry) (next func() (string, error), err error) {
	if !isTerminal(c.config.In) || !isTerminal(c.config.Out) {
		return plainLines(detach(c.ctx, c.config.In)), nil
	}
	history := loadHistory(c.config.HistoryFile, registry.HasSecrets, c.config.Log)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.terminal, err = openTerminal(c.ctx, c.config, registry, history); err != nil {
		return nil, err
	}
	return c.terminal.readLine, nil
}

func (c *Console) restore() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.terminal != nil {
		c.terminal.restore()
		c.terminal = nil
	}
}
