package command

import (
	"iter"
	"strings"
	"unicode"
)

// Lines returns the reply's text line by line, without the line ends. A reply may repeat what a player
// wrote, so whatever would steer a terminal or is not allowed in XML becomes U+FFFD.
func (r Reply) Lines() iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(r.Text) {
			if !yield(strings.Map(printable, strings.TrimRight(line, "\r\n"))) {
				return
			}
		}
	}
}

func printable(r rune) rune {
	if r != '\t' && unicode.IsControl(r) || r == '\uFFFE' || r == '\uFFFF' {
		return unicode.ReplacementChar
	}
	return r
}
