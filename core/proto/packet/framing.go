package packet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/castellan-server/castellan/core/proto/srp"
)

// Sender is the end of a connection that a frame comes from. A header is a big-endian size in two
// bytes, which counts the opcode, and the opcode: four bytes from a client and two from a server.
type Sender uint8

// The two senders.
const (
	FromClient Sender = iota
	FromServer
)

const (
	sizeBytes         = 2
	clientOpcodeBytes = 4
	serverOpcodeBytes = 2

	// MaxBody is the longest body that a server's header can announce.
	MaxBody = math.MaxUint16 - serverOpcodeBytes
	// MaxClientBody is a limit for reading from clients, whose longest packets are letters and settings.
	MaxClientBody = 10 << 10
)

// ErrFraming means that a header is impossible or announces too much. The stream cannot be read further.
var ErrFraming = errors.New("bad packet header")

func (s Sender) String() string {
	if s == FromClient {
		return "client"
	}
	return "server"
}

func (s Sender) opcodeBytes() int {
	if s == FromClient {
		return clientOpcodeBytes
	}
	return serverOpcodeBytes
}

// AppendFrame appends a header and the body to buf. The cipher is nil until the handshake is over.
// On an error, buf and the cipher are as they were.
func AppendFrame(buf []byte, from Sender, cipher *srp.Cipher, f Frame) ([]byte, error) {
	size := from.opcodeBytes() + len(f.Body)
	switch {
	case f.Err != nil:
		return buf, fmt.Errorf("%v cannot be encoded: %w", f.Opcode, f.Err)
	case size > math.MaxUint16:
		return buf, fmt.Errorf("%v has %d bytes, more than a header can announce", f.Opcode, len(f.Body))
	}
	start := len(buf)
	buf = binary.BigEndian.AppendUint16(buf, uint16(size))
	buf = binary.LittleEndian.AppendUint16(buf, uint16(f.Opcode))
	if from == FromClient {
		buf = append(buf, 0, 0)
	}
	cipher.Encrypt(buf[start:])
	return append(buf, f.Body...), nil
}

// Reader cuts a stream into frames. It reads no further than the frame's end, so give it a buffered source.
type Reader struct {
	// Cipher deciphers the headers. Set it once the handshake is over.
	Cipher *srp.Cipher
	// Limit is the longest body to accept. It may be changed between reads.
	Limit int

	source io.Reader
	from   Sender
	header [sizeBytes + clientOpcodeBytes]byte
}

// NewReader returns a Reader of what one sender writes, with bodies of at most limit bytes.
func NewReader(source io.Reader, from Sender, limit int) *Reader {
	return &Reader{Limit: limit, source: source, from: from}
}

// Read returns the next frame, whose body is the caller's to keep. The error is io.EOF only between frames.
func (r *Reader) Read() (Frame, error) {
	header := r.header[:sizeBytes+r.from.opcodeBytes()]
	if _, err := io.ReadFull(r.source, header); err != nil {
		return Frame{}, err
	}
	r.Cipher.Decrypt(header)
	size := int(binary.BigEndian.Uint16(header)) - r.from.opcodeBytes()
	op := binary.LittleEndian.Uint32(r.header[sizeBytes:]) // a server's header leaves the high half zero
	switch {
	case op > math.MaxUint16:
		return Frame{}, fmt.Errorf("%w: opcode %#x", ErrFraming, op)
	case size < 0 || size > r.Limit:
		return Frame{}, fmt.Errorf("%w: %v announces %d bytes; the limit is %d", ErrFraming, Opcode(op), size, r.Limit)
	}
	f := Frame{Opcode: Opcode(op), Body: make([]byte, size)}
	if _, err := io.ReadFull(r.source, f.Body); errors.Is(err, io.EOF) {
		return Frame{}, io.ErrUnexpectedEOF
	} else if err != nil {
		return Frame{}, err
	}
	return f, nil
}
