package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"reflect"
	"strings"
	"testing"
)

// sample has one of each kind of value.
type sample struct {
	Byte         uint8
	Narrowed     uint32
	Signed       int32
	Float        float32
	GUID         uint64
	Flag         bool
	Name, Remark string
	List         []uint16
}

func (s *sample) marshal(io *IO) {
	U8(io, &s.Byte)
	U16(io, &s.Narrowed)
	U32(io, &s.Signed)
	io.F32(&s.Float)
	Packed(io, &s.GUID)
	io.Bool(&s.Flag)
	io.String(&s.Name)
	io.SizedString(&s.Remark)
	List8(io, &s.List, func(v *uint16, io *IO) { U16(io, v) })
}

var example = sample{1, 0x0302, -2, 1, 0xF130_0000_0000_0005, true, "Al", "hi", []uint16{7, 8}}

const exampleHex = "01" + "0203" + "feffffff" + "0000803f" + "c10530f1" + "01" + "416c00" + "03000000686900" + "0207000800"

func write(s sample) ([]byte, error) {
	io := Writer(nil)
	s.marshal(io)
	return io.Written(), io.Err()
}

func read(data []byte) (s sample, err error) {
	io := Reader(data)
	s.marshal(io)
	return s, io.Finish()
}

func TestBothDirections(t *testing.T) {
	data, err := write(example)
	if hex.EncodeToString(data) != exampleHex || err != nil {
		t.Fatalf("wrote %x, %v", data, err)
	}
	if got, err := read(data); !reflect.DeepEqual(got, example) || err != nil {
		t.Errorf("read %+v, %v", got, err)
	}
	for length := range data {
		if _, err := read(data[:length]); !errors.Is(err, ErrShort) {
			t.Errorf("%d bytes: %v", length, err)
		}
	}
	if _, err := read(append(data, 0)); err == nil {
		t.Error("a byte too many went unnoticed")
	}
}

func TestNULCannotShiftFields(t *testing.T) {
	s := example
	s.Name, s.Remark = "A\x00l", "\x00h\x00i"
	if data, err := write(s); hex.EncodeToString(data) != exampleHex || err != nil {
		t.Errorf("wrote %x, %v", data, err)
	}
}

func TestWhatDoesNotFitIsAnError(t *testing.T) {
	for _, s := range []sample{{Narrowed: 1 << 16}, {List: make([]uint16, 256)}} {
		if _, err := write(s); err == nil || !strings.Contains(err.Error(), "out of range") {
			t.Errorf("got %v", err)
		}
	}
	var small uint8
	io := Reader([]byte{0, 1, 0, 0})
	if U32(io, &small); io.Err() == nil {
		t.Error("256 was read into a byte")
	}
}

func TestFalseCountAllocatesNothing(t *testing.T) {
	var list []uint64
	io := Reader([]byte{0xFF, 0xFF, 0xFF, 0x7F, 1, 2, 3})
	if List32(io, &list, func(v *uint64, io *IO) { U64(io, v) }); !errors.Is(io.Err(), ErrShort) || cap(list) > 0 {
		t.Errorf("room for %d elements, %v", cap(list), io.Err())
	}
}

func TestCompressed(t *testing.T) {
	plain := bytes.Repeat([]byte("ab"), 500)
	out := Writer(nil)
	out.Compressed(&plain, len(plain))
	whole := out.Written()
	declaring := func(size byte) []byte { return append([]byte{size, 0x04, 0, 0}, whole[4:]...) }
	for name, c := range map[string]struct {
		input []byte
		limit int
		ok    bool
	}{
		"whole":                {whole, 1000, true},
		"without its checksum": {whole[:len(whole)-4], 1000, true},
		"over the limit":       {whole, 999, false},
		"less than declared":   {declaring(1), 2000, false},
		"not zlib":             {[]byte{1, 0, 0, 0, 9, 9, 9}, 1000, false},
	} {
		var got []byte
		io := Reader(c.input)
		if io.Compressed(&got, c.limit); (io.Finish() == nil) != c.ok || c.ok && !bytes.Equal(got, plain) {
			t.Errorf("%s: %d bytes, %v", name, len(got), io.Err())
		}
	}
}
