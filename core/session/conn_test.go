package session

import (
	"net"
	"sync/atomic"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/proto/packet"
)

func TestClientThatStopsReadingIsDroppedAndDelaysNobody(t *testing.T) {
	ours, theirs := net.Pipe()
	defer theirs.Close()
	log, hook := test.NewNullLogger()
	c := &conn{socket: ours, log: log, busy: new(atomic.Int32), wake: make(chan struct{}, 1)}
	done := make(chan struct{})
	go func() {
		c.write()
		close(done)
	}()

	frame := packet.Frame{Opcode: packet.SMsgPong, Body: make([]byte, 1<<10)}
	for range 3 * maxBacklog / len(frame.Body) {
		c.Send(frame)
	}
	if entries := hook.AllEntries(); len(entries) != 1 || entries[0].Message != "dropped a client that has stopped reading" {
		t.Errorf("logged %v", entries)
	}
	<-done
}
