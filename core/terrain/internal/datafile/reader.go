// Package datafile reads the terrain's little-endian files without trusting them, and keeps what
// was read. A Reader belongs to one goroutine; a Cache and a Folder to any.
package datafile

import (
	"encoding/binary"
	"fmt"
)

// Reader takes values from a file's bytes. After its first failure it gives zeros, so a parser
// checks Err once, before it uses what it read.
type Reader struct {
	data   []byte
	offset int
	err    error
}

// NewReader returns a reader at the start of data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Failf records a failure, unless there is one already.
func (r *Reader) Failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("at byte %d: %s", r.offset, fmt.Sprintf(format, args...))
	}
}

// Left returns the number of bytes that can still be read.
func (r *Reader) Left() int {
	if r.err != nil {
		return 0
	}
	return len(r.data) - r.offset
}

// Seek moves to an offset from the start.
func (r *Reader) Seek(offset uint32) {
	r.offset = 0
	r.Bytes(uint64(offset))
}

// Bytes returns the next n bytes, uncopied.
func (r *Reader) Bytes(n uint64) []byte {
	if r.err != nil || n > uint64(r.Left()) {
		r.Failf("%d bytes are needed and %d are left", n, r.Left())
		return nil
	}
	r.offset += int(n)
	return r.data[r.offset-int(n) : r.offset]
}

// Expect reads a label, such as a format's version.
func (r *Reader) Expect(label string) {
	if got := r.Bytes(uint64(len(label))); string(got) != label {
		r.Failf("found %q where %q belongs", got, label)
	}
}

// Value reads one value of a fixed size.
func Value[T any](r *Reader) T {
	if values := Values[T](r, 1); values != nil {
		return values[0]
	}
	return *new(T)
}

// Values reads count values of a fixed size. It allocates only if the file holds that many.
func Values[T any](r *Reader, count uint32) []T {
	data := r.Bytes(uint64(count) * uint64(binary.Size(new(T))))
	if r.err != nil {
		return nil
	}
	values := make([]T, count)
	if _, err := binary.Decode(data, binary.LittleEndian, values); err != nil {
		r.Failf("%v", err)
	}
	return values
}

// List reads a count, and then that many values.
func List[T any](r *Reader) []T { return Values[T](r, Value[uint32](r)) }
