package packet

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/castellan-server/castellan/core/proto/wire"
	"github.com/castellan-server/castellan/core/testenv"
)

// record is a line of a trace or of a vector file.
type record struct {
	Name      string
	Direction string
	Opcode    Opcode
	BodyHex   string `json:"body_hex"`
	Hex       string // with the header; vectors only
	Fields    json.RawMessage
}

func (r record) frame() Frame {
	body, _ := hex.DecodeString(r.BodyHex)
	return Frame{Opcode: r.Opcode, Body: body}
}

func (r record) sender() Sender {
	if r.Direction == FromClient.String() {
		return FromClient
	}
	return FromServer
}

func decodeFrom(from Sender, f Frame) (Packet, error) {
	if from == FromClient {
		return DecodeClient(f)
	}
	return DecodeServer(f)
}

func readRecords(tb testing.TB, path string) (records []record) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var r record
		if err := json.Unmarshal(line, &r); err != nil {
			tb.Fatalf("%s: %v", path, err)
		}
		records = append(records, r)
	}
	return records
}

// inflated returns a body with its compressed part inflated, since two zlibs need not agree on a stream.
func inflated(t *testing.T, f Frame) []byte {
	t.Helper()
	var start int
	switch f.Opcode {
	case SMsgCompressedUpdateObject, SMsgCompressedMoves:
	case CMsgUpdateAccountData, SMsgUpdateAccountData:
		start = 4
	case CMsgAuthSession:
		start = 8 + bytes.IndexByte(f.Body[8:], 0) + 1 + 4 + 20
	default:
		return f.Body
	}
	if start == len(f.Body) {
		return f.Body
	}
	var data []byte
	io := wire.Reader(f.Body[start:])
	if io.Compressed(&data, maxInflated); io.Err() != nil {
		t.Fatalf("%v: %v", f.Opcode, io.Err())
	}
	return append(f.Body[:start:start], data...)
}

// roundTrip reports whether the frame has a type, and if so checks that it survives decoding and encoding.
func roundTrip(t *testing.T, from Sender, f Frame) bool {
	t.Helper()
	p, err := decodeFrom(from, f)
	if errors.Is(err, ErrUnknown) {
		return false
	} else if err != nil {
		t.Errorf("%v\n%x", err, f.Body)
		return true
	}
	again := Encode(p)
	sameOpcode := again.Opcode == f.Opcode || f.Opcode == SMsgCompressedUpdateObject
	if got, want := inflated(t, again), inflated(t, f); again.Err != nil || !sameOpcode || !bytes.Equal(got, want) {
		t.Errorf("%v came back as %v (%v)\n got %x\nwant %x", f.Opcode, again.Opcode, again.Err, got, want)
	}
	if moves, ok := p.(*CompressedMoves); ok {
		for _, move := range moves.Moves {
			roundTrip(t, from, move)
		}
	}
	return true
}

func TestRecordedPacketsRoundTrip(t *testing.T) {
	complete := map[string]bool{"first_login_human.jsonl": true, "first_login_orc.jsonl": true, "teleport.jsonl": true}
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "protocol", "traces"), "*.jsonl"))
	var total, defined int
	for _, path := range paths {
		for _, r := range readRecords(t, path) {
			total++
			if r.Opcode.String() != r.Name {
				t.Errorf("%s is called %v here", r.Name, r.Opcode)
			}
			if roundTrip(t, r.sender(), r.frame()) {
				defined++
			} else if complete[filepath.Base(path)] {
				t.Errorf("%s: %s has no type", filepath.Base(path), r.Name)
			}
		}
	}
	if defined == 0 {
		t.Fatal("no packet was checked")
	}
	t.Logf("%d of %d recorded packets have a type", defined, total)
}
