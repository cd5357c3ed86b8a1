// Package logon is the protocol between a client and the logon server. 1.12 speaks protocol 3 for a
// logon and protocol 2 for a reconnect; later.go has what protocol 8, of 2.4.3 to 4.3.4, does otherwise.
// A Challenge, and the refusal of one, are the same in every version of the client, so any client can
// be told that its build is wrong.
//
// Everything here may be called from any goroutine; a Conn belongs to one.
package logon

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/castellan-server/castellan/core/proto/wire"
)

// Command is the first byte of a message. A reply has its request's.
type Command uint8

// The commands.
const (
	CmdChallenge          Command = 0x00
	CmdProof              Command = 0x01
	CmdReconnectChallenge Command = 0x02
	CmdReconnectProof     Command = 0x03
	CmdRealmList          Command = 0x10
)

// Message is a pointer to one of this package's message structs.
type Message interface {
	Command() Command
	// Marshal reads or writes what follows the command.
	Marshal(*wire.IO)
}

// ErrMalformed means that the peer sent something other than the message that was due.
var ErrMalformed = errors.New("malformed logon message")

// Conn reads and writes messages. Most have no length, so only their layout tells where they end.
type Conn struct {
	stream io.ReadWriter
	limit  int
	unread []byte
	later  bool // it speaks ProtocolLater
}

// readSize holds any usual message in one read.
const readSize = 256

// NewConn returns a Conn that refuses to read a message of more than limit bytes.
func NewConn(stream io.ReadWriter, limit int) *Conn { return &Conn{stream: stream, limit: limit} }

// Peek waits for at least n bytes and returns all that have arrived, without consuming them.
func (c *Conn) Peek(n int) ([]byte, error) {
	if n > c.limit {
		return nil, fmt.Errorf("%w: it is longer than %d bytes", ErrMalformed, c.limit)
	}
	if have := len(c.unread); have < n {
		c.unread = slices.Grow(c.unread, max(n-have, readSize))
		got, err := io.ReadAtLeast(c.stream, c.unread[have:cap(c.unread)], n-have)
		c.unread = c.unread[:have+got]
		if err != nil {
			return nil, err
		}
	}
	return c.unread, nil
}

// Read fills m from the next message, which must have m's command.
func (c *Conn) Read(m Message) error {
	for need := 1; ; need = len(c.unread) + 1 {
		data, err := c.Peek(need)
		if err != nil {
			return err
		}
		if Command(data[0]) != m.Command() {
			return fmt.Errorf("%w: command %#x where %#x was due", ErrMalformed, data[0], m.Command())
		}
		body := wire.Reader(data[1:])
		switch c.layout(m)(body); {
		case body.Err() == nil:
			c.unread = data[len(data)-body.Left():]
			return nil
		case !errors.Is(body.Err(), wire.ErrShort):
			return fmt.Errorf("%w: command %#x, %w", ErrMalformed, m.Command(), body.Err())
		}
	}
}

// Write sends m in one write.
func (c *Conn) Write(m Message) error {
	out := wire.Writer(append(make([]byte, 0, readSize), byte(m.Command())))
	if c.layout(m)(out); out.Err() != nil {
		return fmt.Errorf("logon command %#x cannot be encoded: %w", m.Command(), out.Err())
	}
	_, err := c.stream.Write(out.Written())
	return err
}

// sized marshals a layout behind its length in two bytes. A reader ignores what the layout leaves over.
func sized(io *wire.IO, layout func(*wire.IO)) {
	inner := wire.Writer(nil)
	if !io.Reading() {
		layout(inner)
	}
	body := inner.Written()
	wire.List16(io, &body, marshalByte)
	if io.Reading() && io.Err() == nil {
		inner = wire.Reader(body)
		layout(inner)
	}
	if err := inner.Err(); err != nil {
		// Not wrapped: more input cannot mend a body that has arrived whole.
		io.Failf("in a body of %d bytes, %s", len(body), err.Error())
	}
}

func marshalByte(b *byte, io *wire.IO) { wire.U8(io, b) }
