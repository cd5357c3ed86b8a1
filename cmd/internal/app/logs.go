package app

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
)

// partField names the part of the server that a line comes from.
const partField = "part"

// severities gives the logrus level of each value of the LogLevel settings.
var severities = [...]logrus.Level{logrus.ErrorLevel, logrus.WarnLevel, logrus.InfoLevel, logrus.InfoLevel, logrus.DebugLevel}

// logs is the server's log: the console and a file, each with its own level.
type logs struct {
	*logrus.Logger
	text logrus.TextFormatter
	file *os.File

	mu                      sync.Mutex
	console                 io.Writer
	consoleLevel, fileLevel int
	quiet                   map[string]bool // by part
}

func openLogs(o Options) (*logs, error) {
	dir := cmp.Or(o.Settings.LogsDir, filepath.Join(o.DataDir, "logs"))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("LogsDir: %w", err)
	}
	file, err := os.OpenFile(filepath.Join(dir, o.Role.String()+".log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("opening the log: %w", err)
	}
	l := &logs{Logger: logrus.New(), file: file, console: o.Stderr, quiet: make(map[string]bool)}
	// Without colours, logrus quotes the message too, so users' text can't forge a line.
	l.text.DisableColors, l.text.FullTimestamp, l.text.TimestampFormat = true, true, time.RFC3339
	l.SetOutput(io.Discard)
	l.AddHook(logHook{l})
	l.SetLevels(o.Settings.ConsoleLogLevel, o.Settings.FileLogLevel)
	return l, nil
}

// part returns the logger of one part of the server.
func (l *logs) part(name string) logrus.FieldLogger {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, known := l.quiet[name]; !known {
		l.quiet[name] = false
	}
	return l.WithField(partField, name)
}

// setConsole sends the console's lines elsewhere, and returns where they went before.
func (l *logs) setConsole(w io.Writer) (before io.Writer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before, l.console = l.console, w
	return before
}

// Levels implements gm.Logging.
func (l *logs) Levels() (console, file int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.consoleLevel, l.fileLevel
}

// SetLevels implements gm.Logging.
func (l *logs) SetLevels(console, file int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.consoleLevel, l.fileLevel = console, file
	l.SetLevel(severities[max(console, file)])
}

// Filters implements gm.Logging.
func (l *logs) Filters() map[string]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.quiet)
}

// SetFilter implements gm.Logging.
func (l *logs) SetFilter(part string, on bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.quiet[part] = on
}

// logHook writes each line where its level and part allow.
type logHook struct{ *logs }

func (logHook) Levels() []logrus.Level { return logrus.AllLevels }

func (h logHook) Fire(entry *logrus.Entry) error {
	line, err := h.text.Format(entry)
	h.mu.Lock()
	defer h.mu.Unlock()
	if part, _ := entry.Data[partField].(string); err != nil || h.quiet[part] && entry.Level > logrus.WarnLevel {
		return err
	}
	if entry.Level <= severities[h.consoleLevel] {
		_, _ = h.console.Write(line) // a closed terminal must not keep the line from the file
	}
	if entry.Level <= severities[h.fileLevel] {
		_, err = h.file.Write(line)
	}
	return err
}
