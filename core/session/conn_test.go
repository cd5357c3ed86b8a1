package session

import (
	"bytes"
	"io"
	"net"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/core/proto/packet"
)

func TestClientThatStopsReadingIsDroppedAndDelaysNobody(t *testing.T) {
	ours, theirs := net.Pipe()
	defer theirs.Close()
	log, hook := test.NewNullLogger()
	c := newConn(ours, log, new(sender))

	frame := packet.Frame{Opcode: packet.SMsgPong, Body: make([]byte, 1<<10)}
	for range 3 * maxBacklog / len(frame.Body) {
		c.Send(frame)
	}
	if entries := hook.AllEntries(); len(entries) != 1 || entries[0].Message != "dropped a client that has stopped reading" {
		t.Errorf("logged %v", entries)
	}
	<-c.gone
}

// More is sent than a socket takes at once, so both ways of writing are used, in turn and out of it.
func TestAllThatIsSentArrivesInOrderBeforeTheClose(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	theirs, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	ours, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	_ = ours.(*net.TCPConn).SetWriteBuffer(64 << 10)
	log, _ := test.NewNullLogger()
	c := newConn(ours, log, new(sender))
	var want []byte
	for n := range 1000 {
		frame := packet.Frame{Opcode: packet.SMsgPong, Body: bytes.Repeat([]byte{byte(n)}, 2*n)}
		want, _ = packet.AppendFrame(want, packet.FromServer, nil, frame)
		if c.Send(frame); n%7 == 0 {
			c.flush(false)
		}
	}
	c.close()
	if got, err := io.ReadAll(theirs); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes and %v, which are not the %d that were sent", len(got), err, len(want))
	}
}
