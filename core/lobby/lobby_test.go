package lobby

import (
	"net/netip"
	"slices"
	"testing"
)

type socket struct{ closed bool }

func (s *socket) Close() error { s.closed = true; return nil }

// arrive lets connections in, and returns them oldest first.
func arrive(l *Lobby, count int, from func(n int) netip.Addr) (sockets []*socket) {
	for n := range count {
		sockets = append(sockets, new(socket))
		l.Enter(from(n), sockets[n])
	}
	return sockets
}

func always(address string) func(int) netip.Addr {
	return func(int) netip.Addr { return netip.MustParseAddr(address) }
}

func expectNewestOpen(t *testing.T, sockets []*socket, count int) {
	t.Helper()
	for n, s := range sockets {
		if s.closed != (n < len(sockets)-count) {
			t.Fatalf("of %d connections, the newest %d should be open; number %d is closed: %v", len(sockets), count, n, s.closed)
		}
	}
}

func TestOldestIsDisplaced(t *testing.T) {
	const crowd, plenty = 5000, 1 << 20
	for name, c := range map[string]struct {
		room, open int
		from       func(int) netip.Addr
	}{
		"one address": {plenty, MaxWaitingPerAddress, always("192.0.2.1")},
		"one IPv6 subnet": {plenty, MaxWaitingPerAddress, func(n int) netip.Addr {
			return netip.AddrFrom16([16]byte{0x20, 1, 0xd, 0xb8, 14: byte(n >> 8), byte(n)})
		}},
		"many addresses":  {plenty, MaxWaiting, func(n int) netip.Addr { return netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}) }},
		"loopback":        {plenty, crowd, always("127.0.0.1")},
		"few descriptors": {128, 128, always("::1")},
		"fewer still":     {10, 10, always("192.0.2.1")},
	} {
		t.Run(name, func(t *testing.T) { expectNewestOpen(t, arrive(&Lobby{room: c.room}, crowd, c.from), c.open) })
	}
}

func TestCrowdDisplacesItsOwn(t *testing.T) {
	l := &Lobby{room: 3000}
	typist, site := arrive(l, 1, always("192.0.2.1")), arrive(l, 1, always("127.0.0.1"))
	arrive(l, 20000, func(n int) netip.Addr { return netip.AddrFrom4([4]byte{10, 0, byte(n % 500 >> 8), byte(n % 500)}) })
	expectNewestOpen(t, slices.Concat(typist, site), 2)
	arrive(l, 5000, always("127.0.0.1"))
	expectNewestOpen(t, typist, 1)
}

func TestLeavingMakesRoom(t *testing.T) {
	var l Lobby
	admitted := new(socket)
	leave := l.Enter(netip.MustParseAddr("192.0.2.1"), admitted)
	leave()
	leave()
	if len(l.byAddress) != 0 || l.strangers != 0 {
		t.Errorf("an empty lobby counts %d from %v", l.strangers, l.byAddress)
	}
	expectNewestOpen(t, append(arrive(&l, MaxWaitingPerAddress, always("192.0.2.1")), admitted), MaxWaitingPerAddress+1)
}
