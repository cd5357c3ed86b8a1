package ra

import (
	"bufio"
	"errors"
	"io"
	"net"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/castellan-server/castellan/admin/listen"
)

// Telnet's commands (RFC 854), and the one option that is used (RFC 857).
const (
	subEnd      = 240
	interrupt   = 244
	eraseLetter = 247
	eraseLine   = 248
	subBegin    = 250
	will        = 251
	wont        = 252
	do          = 253
	dont        = 254
	iac         = 255

	optionEcho = 1
)

// The editing keys of a client that sends each key as it is typed.
const (
	keyBackspace = '\b'
	keyKillLine  = 0x15 // Ctrl-U
	keyDelete    = 0x7F
)

// telnet turns a connection's bytes into lines. Scripts take telnet's sequences for text, so it sends
// none until the client has.
type telnet struct {
	conn net.Conn
	in   *bufio.Reader
	out  []byte // goes before the next text that is sent
	line []byte
	err  error // of a write; it ends the reading too

	afterCR     bool // the LF of a CRLF may be yet to come
	overlong    bool // the rest of this line is to be dropped
	negotiates  bool
	offeredEcho bool
}

func newTelnet(conn net.Conn) *telnet { return &telnet{conn: conn, in: bufio.NewReader(conn)} }

// send writes text in one piece.
func (t *telnet) send(text string) {
	if t.err == nil {
		t.err = t.conn.SetWriteDeadline(time.Now().Add(listen.WriteTimeout))
	}
	if t.err == nil {
		_, t.err = t.conn.Write(append(t.out, text...))
	}
	t.out = nil
}

// hideInput keeps a client that negotiates from showing what is typed, by offering to echo it and not doing so.
func (t *telnet) hideInput() (show func()) {
	if !t.negotiates {
		return func() {}
	}
	t.offeredEcho = true
	t.out = append(t.out, iac, will, optionEcho)
	return func() { t.out = append(t.out, iac, wont, optionEcho, '\r', '\n') }
}

// readLine returns the next line without its trailing blanks. A line ends in LF, CR, CRLF or CR NUL.
// One that passes limit is returned at once, as its first limit+1 bytes, and the rest of it is dropped.
// If the input ends within a line, the error is io.ErrUnexpectedEOF.
func (t *telnet) readLine(limit int) (string, error) {
	t.line = t.line[:0]
	for t.err == nil {
		b, err := t.readText()
		if errors.Is(err, io.EOF) && len(t.line) > 0 {
			return "", io.ErrUnexpectedEOF
		}
		if err != nil {
			return "", err
		}
		afterCR := t.afterCR
		t.afterCR = b == '\r'
		switch {
		case b == 0, b == '\n' && afterCR:
		case t.overlong:
			t.overlong = b != '\r' && b != '\n'
		case b == '\r', b == '\n':
			return strings.TrimRight(string(t.line), " \t"), nil
		case b == keyBackspace, b == keyDelete:
			_, size := utf8.DecodeLastRune(t.line)
			t.line = t.line[:len(t.line)-size]
		case b == keyKillLine:
			t.line = t.line[:0]
		default:
			if t.line = append(t.line, b); len(t.line) > limit {
				t.overlong = true
				return string(t.line), nil
			}
		}
	}
	return "", t.err
}

// readText returns the next byte that is not part of a telnet sequence. Telnet's editing commands come
// out as the keys that do the same.
func (t *telnet) readText() (byte, error) {
	for {
		b, err := t.in.ReadByte()
		if err != nil || b != iac {
			return b, err
		}
		if b, err = t.in.ReadByte(); err != nil {
			return 0, err
		}
		switch b {
		case iac:
			return iac, nil
		case eraseLetter:
			return keyBackspace, nil
		case eraseLine, interrupt:
			return keyKillLine, nil
		case will, wont, do, dont:
			err = t.negotiate(b)
		case subBegin:
			err = t.skipSubnegotiation()
		}
		if err != nil {
			return 0, err
		}
	}
}

// negotiate declines every option, which leaves the client to edit and echo its own lines.
func (t *telnet) negotiate(verb byte) error {
	option, err := t.in.ReadByte()
	if err != nil {
		return err
	}
	t.negotiates = true
	switch {
	case verb == will:
		t.send(string([]byte{iac, dont, option}))
	case verb == do && (option != optionEcho || !t.offeredEcho): // else it is the answer to our offer
		t.send(string([]byte{iac, wont, option}))
	}
	return t.err
}

func (t *telnet) skipSubnegotiation() error {
	for escaped := false; ; {
		b, err := t.in.ReadByte()
		if err != nil || escaped && b == subEnd {
			return err
		}
		escaped = !escaped && b == iac
	}
}
