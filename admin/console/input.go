package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
)

const (
	// byteOrderMark starts a script that Notepad or PowerShell saved.
	byteOrderMark = "\uFEFF"
	// readAhead is how many reads of chunkSize may wait while a command runs, so that a Ctrl-C behind
	// other keys is still seen.
	readAhead = 256
	chunkSize = 1024
)

// plainLines returns a source of lines that are not edited. Of a line that overflows its buffer it gives
// the start, which is still too long for the dispatcher, and drops the rest.
func plainLines(in io.Reader) (next func() (string, error)) {
	lines := bufio.NewReaderSize(in, command.MaxLine+len(byteOrderMark+"\r\n"))
	return func() (string, error) {
		start, more, err := lines.ReadLine()
		line := strings.TrimPrefix(string(start), byteOrderMark)
		for more && err == nil {
			_, more, err = lines.ReadLine()
		}
		if line != "" && errors.Is(err, io.EOF) {
			return line, nil
		}
		return line, err
	}
}

// detached is a reader that fails once its context ends. A read of standard input cannot be interrupted,
// so a goroutine does the reading, and is left behind until the next input.
type detached struct {
	ctx    context.Context
	chunks chan []byte
	err    error // set before chunks is closed
	rest   []byte
}

func detach(ctx context.Context, in io.Reader) io.Reader {
	d := &detached{ctx: ctx, chunks: make(chan []byte, readAhead)}
	go func() {
		for d.err == nil {
			chunk := make([]byte, chunkSize)
			n, err := in.Read(chunk)
			select {
			case d.chunks <- chunk[:n]:
				d.err = err
			case <-ctx.Done():
				return
			}
		}
		close(d.chunks)
	}()
	return d
}

func (d *detached) Read(b []byte) (int, error) {
	for len(d.rest) == 0 {
		select {
		case chunk, more := <-d.chunks:
			if !more {
				return 0, d.err
			}
			d.rest = chunk
		case <-d.ctx.Done():
			return 0, d.ctx.Err()
		}
	}
	n := copy(b, d.rest)
	d.rest = d.rest[n:]
	return n, nil
}
