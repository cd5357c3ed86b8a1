// Package sqltext reads SQL in MySQL's dialect and writes it for either engine. It knows what
// migrations and dumps hold: tokens, statements and table definitions. It touches no database, and
// its values are for one goroutine at a time.
package sqltext

import (
	"encoding/hex"
	"strconv"
	"strings"
)

// Dialect is a database engine's form of SQL.
type Dialect uint8

// The dialects that can be written.
const (
	SQLite Dialect = iota
	MySQL
)

// TokenKind says what a token is.
type TokenKind uint8

// The kinds of token.
const (
	EOF    TokenKind = iota // the end of the input, or an error: see Scanner.Err
	End                     // the delimiter that ends a statement
	Word                    // a keyword or a bare name
	Name                    // a name in backquotes
	String                  // a quoted literal
	Number                  // an unsigned numeric literal
	Blob                    // a hexadecimal literal
	Symbol                  // one character of punctuation
)

// Token is a unit of SQL text.
type Token struct {
	Kind   TokenKind
	Spaced bool   // white space or a comment came before it
	Text   []byte // with quotes and escapes resolved
}

// Is reports whether t is the given keyword, in any case, or symbol.
func (t Token) Is(text string) bool {
	return (t.Kind == Word || t.Kind == Symbol) && len(t.Text) == len(text) && strings.EqualFold(string(t.Text), text)
}

// String describes the token for an error message.
func (t Token) String() string {
	const shown = 40
	switch {
	case t.Kind == EOF:
		return "the end of the file"
	case t.Kind == End:
		return "the end of the statement"
	case len(t.Text) > shown:
		return strconv.Quote(string(t.Text[:shown])) + "..."
	}
	return strconv.Quote(string(t.Text))
}

// Append adds the token to b as dialect d writes it.
func (t Token) Append(b []byte, d Dialect) []byte {
	switch t.Kind {
	case Name:
		return append(b, Quote(string(t.Text))...)
	case String:
		return appendString(b, t.Text, d)
	case Blob:
		return append(hex.AppendEncode(append(b, "x'"...), t.Text), '\'')
	}
	return append(b, t.Text...)
}

func appendString(b, text []byte, d Dialect) []byte {
	b = append(b, '\'')
	for _, c := range text {
		switch {
		case c == '\'', c == '\\' && d == MySQL:
			b = append(b, c, c)
		case c == 0 && d == SQLite:
			b = append(b, "'||char(0)||'"...)
		default:
			b = append(b, c)
		}
	}
	return append(b, '\'')
}

// Join writes tokens as text in dialect d.
func Join(tokens []Token, d Dialect) string {
	var b []byte
	for i, t := range tokens {
		if i > 0 && t.Spaced {
			b = append(b, ' ')
		}
		b = t.Append(b, d)
	}
	return string(b)
}

// Quote makes any text a name that both engines accept.
func Quote(name string) string {
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

// QuoteList quotes names and joins them with commas.
func QuoteList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Quote(name)
	}
	return strings.Join(quoted, ", ")
}
