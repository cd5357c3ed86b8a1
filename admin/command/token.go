package command

import (
	"regexp"
	"strings"
)

// MaxLine is the longest line, and the most text in a call's JSON arguments, in bytes.
const MaxLine = 16 << 10

const blanks = " \t\r\n"

type tokenKind uint8

const (
	word tokenKind = iota
	quoted
	link
	unclosed // starts like a quoted one, and is none
)

// token is one argument of a line.
type token struct {
	kind       tokenKind
	start, end int    // its place in the line, with any quotes
	text       string // without quotes; of a link, the id or name that it stands for
	linkType   string // such as "item"
	label      string // what a link shows
}

// linkPattern is what the client sends for a shift-click: |cffffffff|Hitem:2589:0:0:0|h[Linen Cloth]|h|r.
var linkPattern = regexp.MustCompile(`^(?:\|c[[:xdigit:]]{8})?\|H(\w+):([^|:,]*)[^|]*\|h\[([^|]*)\]\|h(?:\|r)?`)

// tokenize splits a line from a position on. It never fails: whether an unclosed quote is an error
// depends on the parameter that meets it.
func tokenize(line string, at int) []token {
	var tokens []token
	for {
		at = len(line) - len(strings.TrimLeft(line[at:], blanks))
		if at == len(line) {
			return tokens
		}
		t := scanToken(line[at:])
		t.start, t.end = at, at+t.end
		tokens, at = append(tokens, t), t.end
	}
}

// scanToken reads the token that text starts with.
func scanToken(text string) token {
	plain := token{kind: word, text: text, end: len(text)}
	if end := strings.IndexAny(text, blanks); end >= 0 {
		plain.text, plain.end = text[:end], end
	}
	switch closer := text[0]; closer {
	case '|':
		if m := linkPattern.FindStringSubmatch(text); m != nil {
			return token{kind: link, end: len(m[0]), linkType: m[1], text: m[2], label: m[3]}
		}
	case '"', '\'', '[':
		if closer == '[' {
			closer = ']'
		}
		inner, after, closed := strings.Cut(text[1:], string(closer))
		if closed && (after == "" || strings.IndexByte(blanks, after[0]) >= 0) {
			return token{kind: quoted, text: inner, end: len(text) - len(after)}
		}
		plain.kind = unclosed
	}
	return plain
}
