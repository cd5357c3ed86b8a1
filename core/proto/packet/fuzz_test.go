package packet

import (
	"bytes"
	"testing"
)

// fuzzDecoder checks that nothing panics, and that what decodes has a stable encoding.
func fuzzDecoder(f *testing.F, from Sender, kinds *kindTable) {
	for op, create := range kinds {
		if create != nil {
			f.Add(uint16(op), Encode(create(Opcode(op))).Body)
			f.Add(uint16(op), bytes.Repeat([]byte{0xFF}, 64))
		}
	}
	update := UpdateFrame(1, AppendBlock(nil, creatureBlock()))
	for _, frame := range []Frame{update, Compress(update), Encode(&AuthSession{Addons: []Addon{{Name: "A"}}})} {
		f.Add(uint16(frame.Opcode), frame.Body)
	}
	f.Fuzz(func(t *testing.T, op uint16, body []byte) {
		if p, err := decodeFrom(from, Frame{Opcode: Opcode(op), Body: body}); err == nil {
			roundTrip(t, from, Encode(p))
		}
	})
}

func FuzzDecodeClient(f *testing.F) { fuzzDecoder(f, FromClient, &clientKinds) }

func FuzzDecodeServer(f *testing.F) { fuzzDecoder(f, FromServer, &serverKinds) }

func FuzzReader(f *testing.F) {
	f.Add([]byte("\x00\x04\x37\x00\x00\x00\x00\x05\xdc\x01\x00\x00\x07"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var again []byte
		r := NewReader(bytes.NewReader(stream), FromClient, MaxClientBody)
		for frame, err := r.Read(); err == nil; frame, err = r.Read() {
			again, _ = AppendFrame(again, FromClient, nil, frame)
		}
		if !bytes.HasPrefix(stream, again) {
			t.Errorf("read %x", again)
		}
	})
}
