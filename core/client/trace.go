package client

import (
	"encoding/hex"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/castellan-server/castellan/core/proto/packet"
)

// Trace records world packets, one JSON object to a line. Any number of clients may share one.
type Trace struct {
	started time.Time

	mu  sync.Mutex
	out *json.Encoder
	err error
}

// TraceLine is a line of a trace.
type TraceLine struct {
	Time      int64         `json:"t"` // in milliseconds since the trace began
	Who       string        `json:"who"`
	Direction string        `json:"direction"` // the sender: "client" or "server"
	Name      string        `json:"name"`
	Opcode    packet.Opcode `json:"opcode"`
	BodyHex   string        `json:"body_hex"`
}

// NewTrace returns a Trace that writes each line to w in one call. Close its clients before w.
func NewTrace(w io.Writer) *Trace { return &Trace{started: time.Now(), out: json.NewEncoder(w)} }

// Err returns the write error that ended the recording, if one did.
func (t *Trace) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

// record does nothing on a nil Trace.
func (t *Trace) record(who string, from packet.Sender, f packet.Frame) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.err == nil {
		t.err = t.out.Encode(TraceLine{
			Time:      time.Since(t.started).Milliseconds(),
			Who:       who,
			Direction: from.String(),
			Name:      f.Opcode.String(),
			Opcode:    f.Opcode,
			BodyHex:   hex.EncodeToString(f.Body),
		})
	}
}
