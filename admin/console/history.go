package console

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/sirupsen/logrus"
)

// historyLength is how many lines are remembered.
const historyLength = 500

// history is the lines that were typed. All can be called back in this run, so that a slip is easy to
// mend; only those that cannot hold a secret are saved for the next. It implements term.History.
type history struct {
	file       string // empty: nothing is saved
	hasSecrets func(line string) bool
	log        logrus.FieldLogger

	typed, saved []string // oldest first
}

func loadHistory(file string, hasSecrets func(string) bool, log logrus.FieldLogger) *history {
	h := &history{file: file, hasSecrets: hasSecrets, log: log}
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.giveUp(err)
	}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		h.typed, h.saved = remember(h.typed, line), remember(h.saved, line)
	}
	return h
}

// Add records a line that was entered.
func (h *history) Add(line string) {
	line = strings.TrimSpace(line)
	h.typed = remember(h.typed, line)
	if h.file == "" || h.hasSecrets(line) {
		return
	}
	h.saved = remember(h.saved, line)
	if err := os.WriteFile(h.file, []byte(strings.Join(h.saved, "\n")+"\n"), 0o600); err != nil {
		h.giveUp(err)
	}
}

// Len returns the number of lines.
func (h *history) Len() int { return len(h.typed) }

// At returns a line, where 0 is the newest.
func (h *history) At(age int) string { return h.typed[len(h.typed)-1-age] }

func (h *history) giveUp(err error) {
	h.log.WithError(err).Warn("The console's history will not be saved")
	h.file = ""
}

// remember appends a line unless it is empty or a repeat of the last.
func remember(lines []string, line string) []string {
	if line == "" || len(lines) > 0 && lines[len(lines)-1] == line {
		return lines
	}
	return append(lines[max(0, len(lines)+1-historyLength):], line)
}
