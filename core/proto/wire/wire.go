// Package wire reads and writes the little-endian values that packets are made of.
//
// A layout is described once, by a method that hands a pointer to each field to an IO. A reading IO
// fills the fields; a writing IO appends them and never changes them, so a value may be written from
// several goroutines. The first failure sticks and later calls do nothing, so a layout needs no
// error handling. No input makes an IO panic, or allocate out of proportion to that input.
// An IO belongs to one goroutine.
package wire

import (
	"errors"
	"fmt"
)

// ErrShort means that the input ended inside a value.
var ErrShort = errors.New("cut short")

// IO is a cursor that either reads or writes. The zero IO writes to a new buffer.
type IO struct {
	buf     []byte
	offset  int
	reading bool
	err     error
}

// Reader returns an IO that reads data. Nothing that it fills in refers to data afterwards.
func Reader(data []byte) *IO { return &IO{buf: data, reading: true} }

// Writer returns an IO that appends to buf.
func Writer(buf []byte) *IO { return &IO{buf: buf} }

// Reading reports whether the IO fills fields rather than writing them.
func (io *IO) Reading() bool { return io.reading }

// Written returns a writer's buffer.
func (io *IO) Written() []byte { return io.buf }

// Left returns how many bytes a reader has not read. It is zero for a writer and after a failure.
func (io *IO) Left() int {
	if !io.reading || io.err != nil {
		return 0
	}
	return len(io.buf) - io.offset
}

// Err returns the first failure.
func (io *IO) Err() error { return io.err }

// Finish returns the first failure, counting input that was left unread as one.
func (io *IO) Finish() error {
	if left := io.Left(); left > 0 {
		io.Failf("%d bytes too many", left)
	}
	return io.err
}

// Failf records a failure at the current position, unless there already is one.
func (io *IO) Failf(format string, args ...any) {
	if io.err != nil {
		return
	}
	at := io.offset
	if !io.reading {
		at = len(io.buf)
	}
	io.err = fmt.Errorf("at byte %d: %w", at, fmt.Errorf(format, args...))
}

// Tail decides on an optional end of a layout. A reader takes it if input is left; a writer if present is set.
func (io *IO) Tail(present bool) bool {
	if io.reading {
		return io.Left() > 0
	}
	return present
}

// take consumes n bytes, or fails.
func (io *IO) take(n int) ([]byte, bool) {
	if io.err != nil {
		return nil, false
	}
	if n < 0 || n > io.Left() {
		io.Failf("%w: %d bytes wanted, %d left", ErrShort, n, io.Left())
		return nil, false
	}
	io.offset += n
	return io.buf[io.offset-n : io.offset], true
}
