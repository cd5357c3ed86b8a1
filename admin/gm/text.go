package gm

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

// lines builds a reply.
type lines []string

// add appends one line. Control characters, which other people's text may hold, become blanks, so
// that it can neither pass for further lines nor steer a terminal.
func (l *lines) add(format string, args ...any) {
	*l = append(*l, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

func (l lines) String() string { return strings.Join(l, "\n") }

// stamp returns a time as replies show it.
func stamp(t time.Time) string { return t.UTC().Format(time.DateTime) + " UTC" }

// until words the end of a ban, which is the zero time for never.
func until(end time.Time) string {
	if end.IsZero() {
		return "for ever"
	}
	return "until " + stamp(end)
}

// abbreviates reports whether what was typed is the start of a word, in any case.
func abbreviates(typed, word string) bool {
	return typed != "" && strings.HasPrefix(word, strings.ToLower(typed))
}
