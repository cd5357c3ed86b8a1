package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/castellan-server/castellan/core/conf"
)

// partField names the part of the server that a line comes from.
const partField = "part"

// severities gives the logrus level of each value of the LogLevel settings.
var severities = [...]logrus.Level{logrus.ErrorLevel, logrus.WarnLevel, logrus.InfoLevel, logrus.InfoLevel, logrus.DebugLevel}

// logs is the server's log: the console and a file, each with its own level.
type logs struct {
	*logrus.Logger

	mu                      sync.Mutex
	format                  logrus.Formatter
	file                    logFile
	fileFails               bool
	console                 io.Writer
	consoleLevel, fileLevel int
	quiet                   map[string]bool // by part
}

func openLogs(o Options) (*logs, error) {
	dir := cmp.Or(o.Settings.LogsDir, filepath.Join(o.DataDir, "logs"))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("LogsDir: %w", err)
	}
	l := &logs{Logger: logrus.New(), file: logFile{path: filepath.Join(dir, o.Role.String()+".log")}, console: o.Stderr, quiet: make(map[string]bool)}
	if err := l.file.open(); err != nil {
		return nil, fmt.Errorf("opening the log: %w", err)
	}
	l.configure(o.Settings.Logging)
	l.SetOutput(io.Discard)
	l.AddHook(logHook{l})
	l.SetLevels(o.Settings.ConsoleLogLevel, o.Settings.FileLogLevel)
	return l, nil
}

// configure sets the format and the rotation.
func (l *logs) configure(s conf.Logging) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.file.limit, l.file.keep = int64(s.LogMegabytes*(1<<20)), s.LogsKept
	// Without colours, logrus quotes the message too, so users' text can't forge a line.
	l.format = &logrus.TextFormatter{DisableColors: true, FullTimestamp: true, TimestampFormat: time.RFC3339}
	if s.LogFormat == conf.LogJSON {
		l.format = &logrus.JSONFormatter{TimestampFormat: time.RFC3339Nano, DisableHTMLEscape: true}
	}
}

func (l *logs) close(context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.file.close()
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
	h.mu.Lock()
	defer h.mu.Unlock()
	if part, _ := entry.Data[partField].(string); h.quiet[part] && entry.Level > logrus.WarnLevel {
		return nil
	}
	line, err := h.format.Format(entry)
	if err != nil {
		return err
	}
	if entry.Level <= severities[h.consoleLevel] {
		_, _ = h.console.Write(line) // a closed terminal must not keep the line from the file
	}
	if entry.Level <= severities[h.fileLevel] {
		h.reportFile(h.file.write(line))
	}
	return nil
}

// reportFile tells the console once that the file takes no lines, as on a full disk, and once that it does again.
func (l *logs) reportFile(err error) {
	if l.fileFails == (err != nil) {
		return
	}
	entry := &logrus.Entry{Time: time.Now(), Level: logrus.WarnLevel, Message: "the log file works again"}
	if l.fileFails = err != nil; l.fileFails {
		entry.Level, entry.Message = logrus.ErrorLevel, "the log file may lack lines from here on: "+err.Error()
	}
	if line, err := l.format.Format(entry); err == nil {
		_, _ = l.console.Write(line) // there is nowhere else to say it
	}
}
