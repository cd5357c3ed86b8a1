package wire

import (
	"bytes"
	"strings"
)

// Bytes marshals exactly len(b) bytes.
func (io *IO) Bytes(b []byte) {
	if !io.reading {
		io.buf = append(io.buf, b...)
	} else if data, ok := io.take(len(b)); ok {
		copy(b, data)
	}
}

// Pad writes n zero bytes, or skips n bytes whatever they hold.
func (io *IO) Pad(n int) {
	if io.reading {
		io.take(n)
	} else {
		io.buf = append(io.buf, make([]byte, n)...)
	}
}

// Rest marshals the bytes from here to the end.
func (io *IO) Rest(b *[]byte) {
	if io.reading {
		*b = make([]byte, io.Left())
	}
	io.Bytes(*b)
}

// String marshals each field as text that ends in a NUL. A NUL inside outgoing text is left out,
// since it would shift every later field.
func (io *IO) String(fields ...*string) {
	for _, s := range fields {
		if !io.reading {
			io.buf = append(append(io.buf, withoutNUL(*s)...), 0)
			continue
		}
		length := bytes.IndexByte(io.buf[io.offset:], 0)
		if length < 0 {
			io.Failf("%w: a string has no end", ErrShort)
		} else if b, ok := io.take(length + 1); ok {
			*s = string(b[:length])
		}
	}
}

// SizedString marshals a String behind its length in four bytes, which counts the NUL.
func (io *IO) SizedString(s *string) {
	size := len(withoutNUL(*s)) + 1
	U32(io, &size)
	io.String(s)
	if io.reading && size != len(*s)+1 {
		io.Failf("a string of %d bytes claims to have %d", len(*s)+1, size)
	}
}

func withoutNUL(s string) string { return strings.ReplaceAll(s, "\x00", "") }
