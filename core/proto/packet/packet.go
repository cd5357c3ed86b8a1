// Package packet is the world protocol of build 5875: opcodes, a struct for each packet, and framing.
//
// It knows layouts and no rules of the game. Everything here may be called from any goroutine; a
// Reader and a cipher belong to one.
//
// A file holds a family of packets and lists them in its family variable. To add a family, write
// such a file and name the variable in families.go.
package packet

import (
	"errors"
	"fmt"

	"github.com/castellan-server/castellan/core/proto/wire"
)

// ErrUnknown means that no packet type is defined for an opcode from that sender.
var ErrUnknown = errors.New("no packet type is defined")

// Opcode says which packet a frame holds.
type Opcode uint16

// OpcodeCount is one more than the highest opcode.
const OpcodeCount = 828

// String returns the protocol's name, such as CMSG_CHAR_ENUM.
func (op Opcode) String() string {
	if op < OpcodeCount && opcodeNames[op] != "" {
		return opcodeNames[op]
	}
	return fmt.Sprintf("opcode %#x", uint16(op))
}

// Packet is a pointer to one of this package's packet structs.
type Packet interface {
	Opcode() Opcode
	// Marshal reads or writes the body, as the IO decides.
	Marshal(*wire.IO)
}

// empty is embedded by packets that have no body.
type empty struct{}

// Marshal implements Packet.
func (empty) Marshal(*wire.IO) {}

// Frame is an encoded packet without its header. A broadcast is one Frame shared by many
// connections, so nobody changes Body.
type Frame struct {
	Opcode Opcode
	Body   []byte
	// Err is set if the packet did not fit its layout, as with a list too long for its count.
	// AppendFrame refuses such a frame with that error, so no client sees it.
	Err error
}

// typicalBody holds a relayed move, the commonest packet, without growing.
const typicalBody = 64

// Encode turns a packet into a frame.
func Encode(p Packet) Frame {
	io := wire.Writer(make([]byte, 0, typicalBody))
	p.Marshal(io)
	return Frame{Opcode: p.Opcode(), Body: io.Written(), Err: io.Err()}
}

// DecodeClient decodes what a client sent. Bytes after the known fields are ignored, as VMaNGOS
// ignores them: the real client may send more than any server reads.
func DecodeClient(f Frame) (Packet, error) {
	return decode(f, &clientKinds, (*wire.IO).Err)
}

// DecodeServer decodes what a server sent, which must fit its layout exactly. A compressed object
// update comes back as an *UpdateObject.
func DecodeServer(f Frame) (Packet, error) {
	f, err := Decompress(f)
	if err != nil {
		return nil, err
	}
	return decode(f, &serverKinds, (*wire.IO).Finish)
}

func decode(f Frame, kinds *kindTable, verdict func(*wire.IO) error) (Packet, error) {
	if f.Opcode >= OpcodeCount || kinds[f.Opcode] == nil {
		return nil, fmt.Errorf("%v: %w", f.Opcode, ErrUnknown)
	}
	p, io := kinds[f.Opcode](f.Opcode), wire.Reader(f.Body)
	p.Marshal(io)
	if err := verdict(io); err != nil {
		return nil, fmt.Errorf("%v of %d bytes: %w", f.Opcode, len(f.Body), err)
	}
	return p, nil
}
