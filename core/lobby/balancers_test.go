package lobby

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sirupsen/logrus/hooks/test"
)

const (
	v2        = "\r\n\r\n\x00\r\nQUIT\n"
	endpoints = "\xC6\x33\x64\x09" + "\x0A\x00\x00\x01" + "\xDC\x04" + "\x0E\x8C"
)

var headers = map[string]string{ // to the client that each names, or a word of the error
	"PROXY TCP4 198.51.100.9 10.0.0.1 56324 3724\r\n":   "198.51.100.9:56324",
	"PROXY TCP6 2001:db8::9 2001:db8::1 56324 3724\r\n": "[2001:db8::9]:56324",
	"PROXY TCP6 ::ffff:198.51.100.9 ::1 1 2\r\n":        "198.51.100.9:1",
	"PROXY UNKNOWN\r\n": "invalid AddrPort",
	"PROXY UNKNOWN " + strings.Repeat("f", 91) + "\r\n":          "invalid AddrPort",
	"PROXY UNKNOWN " + strings.Repeat("f", 92) + "\r\n":          "longer than 107",
	"PROXY TCP4 2001:db8::9 10.0.0.1 1 2\r\n":                    "malformed",
	"PROXY TCP4 198.51.100.9 10.0.0.1 65536 2\r\n":               "malformed",
	"PROXY TCP4 198.51.100.9 nowhere 1 2\r\n":                    "malformed",
	"PROXY TCP4 198.51.100.9\r\n":                                "malformed",
	"PROXY TCP4 198.51.100.9 10.0.0.1 1 2\n":                     "unexpected EOF",
	"GET / HTTP/1.1\r\n":                                         "did not start",
	v2 + "\x21\x11\x00\x0C" + endpoints:                          "198.51.100.9:56324",
	v2 + "\x21\x11\x00\x11" + endpoints + "\x04\x00\x02\x00\x00": "198.51.100.9:56324",
	v2 + "\x21\x21\x00\x24\x20\x01" + strings.Repeat("\x00", 34): "[2001::]:0",
	v2 + "\x20\x00\x00\x00":                                      "invalid AddrPort",
	v2 + "\x20\x11\x00\x0C" + endpoints:                          "invalid AddrPort",
	v2 + "\x21\x31\x00\xD8" + strings.Repeat("\x00", 216):        "invalid AddrPort",
	v2 + "\x21\x11\x00\x04\x01\x02\x03\x04":                      "too short",
	v2 + "\x11\x11\x00\x0C" + endpoints:                          "unknown command",
	v2 + "\x21\x41\x00\x0C" + endpoints:                          "unknown command",
	v2 + "\x21\x11\xFF\xFF" + endpoints:                          "unexpected EOF",
	strings.Replace(v2, "QUIT", "QUIZ", 1) + "\x20\x00\x00\x00":  "did not start",
}

func TestProxyHeaders(t *testing.T) {
	for header, want := range headers {
		stream := iotest.OneByteReader(strings.NewReader(header + "hello"))
		client, err := readProxyHeader(stream)
		if rest, _ := io.ReadAll(stream); err == nil && (client.String() != want || string(rest) != "hello") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v and %v, and left %q", header, client, err, rest)
		}
	}
}

func FuzzProxyHeader(f *testing.F) {
	for header := range headers {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, header string) {
		if _, err := readProxyHeader(strings.NewReader(header)); err == nil && !StartsLikeProxyHeader([]byte(header)) {
			t.Errorf("%q passed for a header", header)
		}
	})
}

// pipes is a listener whose connections are in memory, from any address.
type pipes struct {
	net.Listener
	arrivals chan net.Conn
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p.arrivals; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p.arrivals); return nil }

func (p pipes) dial(from, text string) net.Conn {
	ours, theirs := net.Pipe()
	p.arrivals <- relayed{theirs, net.TCPAddrFromAddrPort(netip.MustParseAddrPort(from))}
	go func() { _, _ = io.WriteString(ours, text) }() // the server may hang up first
	return ours
}

func TestOnlyBalancersAreBelieved(t *testing.T) {
	log, logged := test.NewNullLogger()
	inner := pipes{arrivals: make(chan net.Conn)}
	listener := BehindBalancers(inner, netip.MustParsePrefix("10.0.0.0/24").Contains, log)
	slow := inner.dial("10.0.0.2:1", "PROXY TC")

	for _, c := range []struct{ from, sent, want, first string }{
		{"10.0.0.2:1", "PROXY TCP4 198.51.100.9 10.0.0.1 7 2\r\nhello", "198.51.100.9:7", "hello"},
		{"10.0.0.2:1", "PROXY TCP4 127.0.0.1 10.0.0.1 7 2\r\nhello", "10.0.0.2:1", "hello"},
		{"10.0.0.2:1", v2 + "\x20\x00\x00\x00hello", "10.0.0.2:1", "hello"},
		{"192.0.2.1:1", "PROXY TCP4 198.51.100.9 10.0.0.1 7 2\r\n", "192.0.2.1:1", "PROXY"},
	} {
		inner.dial(c.from, c.sent)
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		if first, _ := io.ReadAll(io.LimitReader(conn, 5)); conn.RemoteAddr().String() != c.want || string(first) != c.first {
			t.Errorf("%q from %s is from %s, and starts with %q", c.sent, c.from, conn.RemoteAddr(), first)
		}
		conn.Close()
	}

	for range 2 {
		if _, err := inner.dial("10.0.0.2:1", "no header").Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("without a header: %v", err)
		}
	}
	listener.Close()
	if _, err := slow.Read(make([]byte, 1)); !errors.Is(err, io.EOF) || len(logged.AllEntries()) != 1 {
		t.Errorf("after Close, the slow one reads %v, and the log has %d lines", err, len(logged.AllEntries()))
	}
	if _, err := listener.Accept(); !errors.Is(err, net.ErrClosed) {
		t.Errorf("Accept after Close: %v", err)
	}
}
