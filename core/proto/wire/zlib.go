package wire

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	stdio "io"
	"sync"
)

// A zlib writer holds about a megabyte of tables and a reader 40 KB, so they are reused.
var (
	deflaters = sync.Pool{New: func() any {
		w, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only for an unknown level
		return w
	}}
	inflaters sync.Pool
)

// Compressed marshals the rest of the input as an inflated size in four bytes and a zlib stream,
// which is absent for a size of zero. A reader refuses a size above limit before it inflates anything.
//
// A reader asks only that the stream yields the declared bytes. What follows them is not looked at:
// VMaNGOS pads its streams, and takes a client's without checking their end.
func (io *IO) Compressed(data *[]byte, limit int) {
	size := len(*data)
	U32(io, &size)
	if size < 0 || size > limit {
		io.Failf("%d bytes of compressed data; the limit is %d", size, limit)
	}
	switch {
	case io.err != nil:
	case io.reading:
		var err error
		if *data, err = inflate(io.buf[io.offset:], size); err != nil {
			io.Failf("compressed data: %w", err)
		}
		io.take(io.Left())
	case size > 0:
		io.buf = deflate(io.buf, *data)
	}
}

// Inside marshals a layout within Compressed data.
func (io *IO) Inside(limit int, layout func(*IO)) {
	var inner IO
	if io.reading {
		inner.reading = true
		io.Compressed(&inner.buf, limit)
		layout(&inner)
	} else {
		layout(&inner)
		io.Compressed(&inner.buf, limit)
	}
	if err := inner.Finish(); err != nil {
		io.Failf("in the compressed data, %w", err)
	}
}

func deflate(dst, data []byte) []byte {
	out := bytes.NewBuffer(dst)
	w := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(w)
	w.Reset(out)
	_, _ = w.Write(data) // a bytes.Buffer does not fail
	_ = w.Close()
	return out.Bytes()
}

func inflate(stream []byte, size int) (data []byte, err error) {
	if size == 0 {
		return nil, nil
	}
	r, reused := inflaters.Get().(stdio.ReadCloser)
	if reused {
		err = r.(zlib.Resetter).Reset(bytes.NewReader(stream), nil)
	} else {
		r, err = zlib.NewReader(bytes.NewReader(stream))
	}
	if err != nil {
		return nil, err
	}
	defer inflaters.Put(r)
	data, err = stdio.ReadAll(stdio.LimitReader(r, int64(size)))
	if len(data) < size {
		return nil, errors.Join(fmt.Errorf("it holds %d of the %d bytes declared", len(data), size), err)
	}
	return data, nil
}
