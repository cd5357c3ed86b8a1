package sqltext

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
)

const (
	// MaxToken is the size of the longest value, name or comment that a Scanner reads.
	MaxToken = 16 << 20

	bufferSize   = 64 << 10
	maxDelimiter = 16
	// neverVersion marks a conditional comment that is meant for the client, not for any server.
	neverVersion = "999999"
)

// Scanner splits a stream into tokens as the mariadb client and server do between them: it follows
// DELIMITER, drops comments, and reads conditional comments as the SQL that they hold.
type Scanner struct {
	// Comment, if set, is given the text of each comment.
	Comment func(text []byte)

	source      io.Reader
	buffer      []byte
	unread      []byte // the part of buffer not yet scanned
	sourceErr   error
	err         error
	text        []byte
	line        int
	delimiter   string
	inStatement bool
	conditional bool // inside /*! ... */
}

// NewScanner returns a scanner of UTF-8 text.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{source: r, buffer: make([]byte, bufferSize), line: 1, delimiter: ";"}
}

// Line is the number of the line being read.
func (s *Scanner) Line() int { return s.line }

// Err says why Next returned EOF; it is nil at the true end of the input.
func (s *Scanner) Err() error {
	if s.sourceErr != nil && s.sourceErr != io.EOF && len(s.unread) == 0 { //nolint:errorlint // readers return io.EOF itself
		return s.sourceErr
	}
	return s.err
}

// Next returns the next token, whose Text is valid until the next call.
func (s *Scanner) Next() Token {
	for {
		spaced := s.skipBlanks()
		s.text = s.text[:0]
		kind := s.scan()
		if s.err != nil {
			return Token{}
		}
		token := Token{Kind: kind, Spaced: spaced, Text: s.text}
		if !s.inStatement && token.Is("DELIMITER") {
			s.readDelimiter()
			continue
		}
		s.inStatement = kind != End
		return token
	}
}

func (s *Scanner) scan() TokenKind {
	c := s.peek(0)
	switch {
	case c < 0:
		if s.conditional {
			s.cutShort("a comment")
		}
		return EOF
	case c == int(s.delimiter[0]) && s.skip(s.delimiter):
		return End
	case c == '\'' || c == '"':
		s.readQuoted(byte(c))
		return String
	case c == '`':
		s.readQuoted('`')
		return Name
	case c == '0' && s.peek(1) == 'x':
		s.skip("0x")
		s.takeWhile(isWordByte)
		return s.decodeHex()
	case (c == 'x' || c == 'X') && s.peek(1) == '\'':
		s.unread = s.unread[1:]
		s.readQuoted('\'')
		return s.decodeHex()
	case isDigit(c), c == '.' && isDigit(s.peek(1)):
		return s.readNumber()
	case isWordByte(c):
		s.takeWhile(isWordByte)
		return Word
	}
	s.take()
	return Symbol
}

// skipBlanks passes over white space and comments, and reports whether there were any.
func (s *Scanner) skipBlanks() (skipped bool) {
	for ; s.err == nil; skipped = true {
		s.text = s.text[:0]
		switch c := s.peek(0); {
		case c == ' ', c >= '\t' && c <= '\r':
			s.take()
		case c == '#', c == '-' && s.peek(1) == '-' && (s.peek(2) <= ' ' || !s.inStatement):
			s.takeWhile(func(c int) bool { return c >= 0 && c != '\n' && c != '\r' })
			s.reportComment()
		case c == '/' && s.skip("/*"):
			s.readBlockComment()
		case c == '*' && s.conditional && s.skip("*/"):
			s.conditional = false
		case c == 0xEF && s.skip("\uFEFF"): // files joined end to end each bring a byte order mark
		default:
			return skipped
		}
	}
	return skipped
}

func (s *Scanner) readBlockComment() {
	if s.skip("!") || s.skip("M!") {
		s.takeWhile(isDigit)
		if string(s.text) != neverVersion {
			s.conditional = true
			return
		}
	}
	for s.err == nil && !s.skip("*/") {
		if s.peek(0) < 0 {
			s.cutShort("a comment")
			return
		}
		s.take()
	}
	s.reportComment()
}

func (s *Scanner) reportComment() {
	if s.Comment != nil {
		s.Comment(s.text)
	}
}

func (s *Scanner) readDelimiter() {
	s.takeWhile(func(c int) bool { return c == ' ' || c == '\t' })
	s.text = s.text[:0]
	s.takeWhile(func(c int) bool { return c > ' ' })
	if len(s.text) == 0 || len(s.text) > maxDelimiter {
		s.err = fmt.Errorf("DELIMITER needs 1 to %d characters after it", maxDelimiter)
		return
	}
	s.delimiter = string(s.text)
}

func (s *Scanner) readNumber() TokenKind {
	s.takeWhile(isDigit)
	whole := s.peek(0) != '.'
	if !whole {
		s.take()
		s.takeWhile(isDigit)
	}
	if c := s.peek(0); c == 'e' || c == 'E' {
		if next := s.peek(1); isDigit(next) || (next == '-' || next == '+') && isDigit(s.peek(2)) {
			s.take()
			s.take()
			s.takeWhile(isDigit)
			return Number
		}
	}
	if whole && isWordByte(s.peek(0)) { // a name may begin with digits
		s.takeWhile(isWordByte)
		return Word
	}
	return Number
}

func (s *Scanner) readQuoted(quote byte) {
	first := s.line
	s.unread = s.unread[1:]
	for s.err == nil {
		switch c := s.peek(0); {
		case c < 0:
			s.cutShort("the quoted text that began on line " + strconv.Itoa(first))
		case c == int(quote):
			s.unread = s.unread[1:]
			if s.peek(0) != c {
				return
			}
			s.take()
		case c == '\\' && quote != '`' && s.peek(1) >= 0:
			s.readEscape()
		default:
			s.take()
		}
	}
}

func (s *Scanner) readEscape() {
	const escapes, meanings = "0bnrtZ", "\x00\b\n\r\t\x1a"
	if c := s.unread[1]; c == '%' || c == '_' { // these keep their backslash, for LIKE
		s.take()
		return
	}
	s.unread = s.unread[1:]
	s.take()
	last := &s.text[len(s.text)-1]
	if i := bytes.IndexByte([]byte(escapes), *last); i >= 0 {
		*last = meanings[i]
	}
}

func (s *Scanner) decodeHex() TokenKind {
	if len(s.text)%2 == 1 {
		s.text = append([]byte{'0'}, s.text...)
	}
	n, err := hex.Decode(s.text, s.text)
	if err != nil && s.err == nil {
		s.err = errors.New("a hexadecimal value holds something other than 0-9 and A-F")
	}
	s.text = s.text[:n]
	return Blob
}

func (s *Scanner) cutShort(inside string) {
	s.err = fmt.Errorf("the file ends inside %s: it is cut short", inside)
}

// peek returns the byte n places ahead, or -1 past the end.
func (s *Scanner) peek(n int) int {
	if n < len(s.unread) {
		return int(s.unread[n])
	}
	return s.fill(n)
}

func (s *Scanner) fill(n int) int {
	filled := copy(s.buffer, s.unread)
	for filled <= n && s.sourceErr == nil {
		var got int
		got, s.sourceErr = s.source.Read(s.buffer[filled:])
		filled += got
	}
	s.unread = s.buffer[:filled]
	if filled <= n {
		return -1
	}
	return int(s.unread[n])
}

// take moves one byte, which peek has seen, into the token.
func (s *Scanner) take() {
	c := s.unread[0]
	s.unread = s.unread[1:]
	if c == '\n' {
		s.line++
	}
	s.text = append(s.text, c)
	if len(s.text) > MaxToken {
		s.err = fmt.Errorf("a value or comment is longer than the limit of %d MiB", MaxToken>>20)
	}
}

func (s *Scanner) takeWhile(match func(c int) bool) {
	for s.err == nil && match(s.peek(0)) {
		s.take()
	}
}

// skip passes over prefix if it comes next.
func (s *Scanner) skip(prefix string) bool {
	for i := range len(prefix) {
		if s.peek(i) != int(prefix[i]) {
			return false
		}
	}
	s.unread = s.unread[len(prefix):]
	return true
}

func isDigit(c int) bool { return c >= '0' && c <= '9' }

// isWordByte leaves out '$', which MySQL allows in names, because "END$$" must end at its delimiter.
func isWordByte(c int) bool {
	return isDigit(c) || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || c >= 0x80
}
