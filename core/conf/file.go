package conf

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 1 << 20

// parseFile reads "Key = value" lines, in UTF-8 or, behind a byte order mark, UTF-16.
func parseFile(name string, r io.Reader) ([]assignment, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	raw, err := io.ReadAll(io.LimitReader(decoded, maxFileSize+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(raw) > maxFileSize:
		return nil, fmt.Errorf("%s: over %d bytes; is it a settings file?", name, maxFileSize)
	case strings.ContainsRune(string(raw), 0):
		return nil, fmt.Errorf("%s: holds NUL bytes; save it as UTF-8 text", name)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(raw))

	var found []assignment
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.ContainsRune("#;[", rune(line[0])) {
			continue
		}
		where := fmt.Sprintf("%s:%d", name, i+1)
		key, rest, ok := strings.Cut(line, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			return nil, fmt.Errorf("%s: expected Key = value, or a comment that starts with #", where)
		}
		value, err := parseValue(strings.TrimSpace(rest))
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", where, key, err)
		}
		if strings.ContainsRune(value, utf8.RuneError) { // what the decoder makes of bytes that are not UTF-8
			return nil, fmt.Errorf("%s: %s: the value is not UTF-8 text; save the file as UTF-8", where, key)
		}
		found = append(found, assignment{where, key, value})
	}
	return found, nil
}

// parseValue takes the quotes and any trailing comment off what follows the equals sign.
func parseValue(text string) (string, error) {
	for _, pair := range [][2]string{{`"`, `"`}, {`'`, `'`}, {"“", "”"}} {
		if inner, ok := strings.CutPrefix(text, pair[0]); ok {
			return upToClosingQuote(inner, pair[1])
		}
	}
	// A # inside a word, as in a password, is no comment.
	for i := range len(text) {
		if text[i] == '#' && (i == 0 || text[i-1] == ' ' || text[i-1] == '\t') {
			return strings.TrimSpace(text[:i]), nil
		}
	}
	return text, nil
}

// upToClosingQuote ends the value at the first quote that only a comment follows. There are no
// escapes, so earlier quotes are part of it.
func upToClosingQuote(text, quote string) (string, error) {
	for end := 0; ; end += len(quote) {
		next := strings.Index(text[end:], quote)
		if next < 0 {
			return "", errors.New("the opening quote needs a closing one at the end of the value")
		}
		end += next
		if after := strings.TrimLeft(text[end+len(quote):], " \t;"); after == "" || after[0] == '#' {
			return text[:end], nil
		}
	}
}
