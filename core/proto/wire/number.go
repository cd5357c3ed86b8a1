package wire

import (
	"encoding/binary"
	"math"
)

// Integer is any field that can travel as an integer. Its width on the wire need not be its own;
// a value that does not fit the narrower of the two is a failure.
type Integer interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int8 | ~int16 | ~int32 | ~int64 | ~int
}

// U8 marshals each field as one byte.
func U8[T Integer](io *IO, fields ...*T) {
	for _, v := range fields {
		if !io.reading {
			io.buf = append(io.buf, convert[uint8](io, *v))
		} else if b, ok := io.take(1); ok {
			*v = convert[T](io, b[0])
		}
	}
}

// U16 marshals each field as two bytes.
func U16[T Integer](io *IO, fields ...*T) {
	for _, v := range fields {
		if !io.reading {
			io.buf = binary.LittleEndian.AppendUint16(io.buf, convert[uint16](io, *v))
		} else if b, ok := io.take(2); ok {
			*v = convert[T](io, binary.LittleEndian.Uint16(b))
		}
	}
}

// U32 marshals each field as four bytes. An int32 keeps its sign.
func U32[T Integer](io *IO, fields ...*T) {
	for _, v := range fields {
		if !io.reading {
			io.buf = binary.LittleEndian.AppendUint32(io.buf, convert[uint32](io, *v))
		} else if b, ok := io.take(4); ok {
			*v = convert[T](io, binary.LittleEndian.Uint32(b))
		}
	}
}

// U64 marshals each field as eight bytes.
func U64[T Integer](io *IO, fields ...*T) {
	for _, v := range fields {
		if !io.reading {
			io.buf = binary.LittleEndian.AppendUint64(io.buf, uint64(*v))
		} else if b, ok := io.take(8); ok {
			*v = convert[T](io, binary.LittleEndian.Uint64(b))
		}
	}
}

func convert[To, From Integer](io *IO, v From) To {
	if From(To(v)) != v {
		io.Failf("the value %d is out of range", int64(v))
	}
	return To(v)
}

// F32 marshals each field as a float. NaN and the infinities pass: what they mean is the caller's affair.
func (io *IO) F32(fields ...*float32) {
	for _, v := range fields {
		if !io.reading {
			io.buf = binary.LittleEndian.AppendUint32(io.buf, math.Float32bits(*v))
		} else if b, ok := io.take(4); ok {
			*v = math.Float32frombits(binary.LittleEndian.Uint32(b))
		}
	}
}

// Bool marshals each field as one byte. Any byte but zero reads as true.
func (io *IO) Bool(fields ...*bool) {
	for _, v := range fields {
		var b uint8
		if *v {
			b = 1
		}
		U8(io, &b)
		if io.reading {
			*v = b != 0
		}
	}
}

// Bool32 marshals a field as four bytes. Anything but zero reads as true.
func (io *IO) Bool32(v *bool) {
	var word uint32
	if *v {
		word = 1
	}
	U32(io, &word)
	if io.reading {
		*v = word != 0
	}
}

// Packed marshals a GUID as a mask of its non-zero bytes, followed by those bytes.
func Packed[T ~uint64](io *IO, v *T) {
	if !io.reading {
		at := len(io.buf)
		io.buf = append(io.buf, 0)
		for i, rest := 0, uint64(*v); rest != 0; i, rest = i+1, rest>>8 {
			if b := byte(rest); b != 0 {
				io.buf[at] |= 1 << i
				io.buf = append(io.buf, b)
			}
		}
		return
	}
	var mask uint8
	U8(io, &mask)
	*v = 0
	for shift := 0; mask != 0; shift, mask = shift+8, mask>>1 {
		if mask&1 != 0 {
			var b uint8
			U8(io, &b)
			*v |= T(b) << shift
		}
	}
}
