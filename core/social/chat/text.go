package chat

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// harmless matches the only escape sequences that a client sends: a typed bar, and a link.
var harmless = regexp.MustCompile(`\|\||\|c[0-9a-fA-F]{8}\|H(?:item|enchant):[0-9:-]{1,48}\|h(\[[^|\]]{1,100}\])\|h\|r`)

// Showable reports whether one line of text can be shown by other players' clients, which trust its escape sequences.
func Showable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) && !strings.Contains(harmless.ReplaceAllString(text, ""), "|")
}

// Defuse makes text of any number of lines showable. A line with a bad escape sequence has its bars shown as bars.
func Defuse(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !Showable(line) {
			lines[i] = Literal(line)
		}
	}
	return strings.Join(lines, "\n")
}

// Literal returns the one line that makes a client show text as it is.
func Literal(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "|", "||"))
}

// Plain returns showable text as a player reads it: a link becomes its label.
func Plain(text string) string {
	return harmless.ReplaceAllStringFunc(text, func(escape string) string {
		return cmp.Or(harmless.FindStringSubmatch(escape)[1], "|")
	})
}
