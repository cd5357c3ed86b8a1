package auth_test

import (
	"bytes"
	"io"
	"net"
	"testing"

	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/logon"
	"github.com/castellan-server/castellan/core/store"
)

func TestOtherBuildsAreToldSo(t *testing.T) {
	s := start(t, store.SQLite)
	for _, build := range []uint16{5875, 6005, 6141} {
		s.admitted(client.LogonOptions{Build: build})
	}
	for _, c := range []struct {
		hello logon.Challenge
		want  []byte
	}{
		{logon.Challenge{Protocol: 2, Build: 4222}, []byte{0, 0, 9}},
		{logon.Challenge{Protocol: 3, Build: 5464}, []byte{0, 0, 9}},
		{logon.Challenge{Protocol: 8, Build: 11723}, []byte{0, 0, 9}},
		{logon.Challenge{Protocol: 8, Build: 8278, Reconnect: true}, []byte{2, 9}},
	} {
		socket, got := s.pipe("192.0.2.1"), make([]byte, 16)
		s.check(logon.NewConn(socket, 0).Write(&c.hello))
		if n, err := socket.Read(got); !bytes.Equal(got[:n], c.want) {
			t.Errorf("build %d: got %x, %v", c.hello.Build, got[:n], err)
		}
		socket.Close()
	}
}

func TestWhatIsNoLogonIsClosedUnanswered(t *testing.T) {
	s := start(t, store.SQLite)
	for name, input := range map[string]string{
		"HTTP":                   "POST / HTTP/1.1\r\nHost: x\r\n\r\n",
		"a realm list, unproved": "\x10\x00\x00\x00\x00",
		"a proof first":          "\x01" + string(make([]byte, 74)),
		"a short challenge":      "\x00\x03\x02\x00Wo",
		"an endless challenge":   "\x00\x03\xff\xff" + string(make([]byte, 2000)),
	} {
		socket := s.pipe("192.0.2.1")
		_, _ = io.WriteString(socket, input) // the server may hang up before the end
		if answer, err := io.ReadAll(socket); len(answer) > 0 || err != nil {
			t.Errorf("%s: got %x, %v", name, answer, err)
		}
	}
	if s.logged("SOAP is on port 7878") != 1 {
		t.Errorf("log: %v", s.log.AllEntries())
	}
	s.admitted(local)
}

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	s := start(t, store.SQLite)
	idle := func(ip string) net.Conn {
		socket := s.pipe(ip)
		_, err := socket.Write([]byte{0}) // returns once the server has counted the connection
		s.check(err)
		return socket
	}
	open := func(socket net.Conn) bool {
		_, err := socket.Write([]byte{3})
		return err == nil
	}
	site, neighbour, first := idle("127.0.0.1"), idle("192.0.2.2"), idle("192.0.2.1")
	for range 100 {
		idle("192.0.2.1")
		idle("127.0.0.1")
	}
	if open(first) || !open(neighbour) {
		t.Error("an address with too many connections must lose its own oldest")
	}
	s.admitted(s.from("192.0.2.1"))
	for i := range 2500 {
		idle(net.IPv4(10, 0, byte(i>>8), byte(i)).String())
	}
	if open(neighbour) || !open(site) {
		t.Error("a full lobby must drop its oldest, but none from loopback")
	}
	s.admitted(s.from("198.51.100.1"))
}

type panicking struct{ net.Conn }

func (panicking) Read([]byte) (int, error) { panic("boom") }

func TestPanicCostsOneConnection(t *testing.T) {
	s := start(t, store.SQLite)
	ours, theirs := net.Pipe()
	s.pipes.arrivals <- panicking{theirs}
	if _, err := io.ReadAll(ours); err != nil || s.logged("boom") != 1 {
		t.Errorf("read: %v; log: %v", err, s.log.AllEntries())
	}
	s.admitted(local)
}

func TestDatabaseFailureAsksToTryLater(t *testing.T) {
	s := start(t, store.SQLite)
	s.check(s.db.Close(t.Context()))
	s.refused("alice", password, local, client.LogonError{Result: logon.Busy})
}

func TestCloseEndsConnectionsAndFreesThePort(t *testing.T) {
	s := start(t, store.SQLite)
	socket := s.pipe("192.0.2.1")
	s.check(s.server.Close())
	if _, err := io.ReadAll(socket); err != nil {
		t.Error(err)
	}
	again, err := net.Listen("tcp", s.address)
	s.check(err)
	again.Close()
}
