// Package lobby bounds the connections to a port that have not yet proved who they are, and learns
// from a load balancer's PROXY header where one is really from.
//
// Any goroutine may use a Lobby.
package lobby

import (
	"io"
	"net/netip"
	"slices"
	"sync"
)

// The limits on waiting connections. Loopback has none.
const (
	MaxWaiting           = 2048
	MaxWaitingPerAddress = 64
)

// Lobby counts the waiting connections of one port. When it is full, a newcomer displaces the one that
// has waited longest: a real login takes a moment, so idle connections cannot keep anybody out.
// The zero value is ready for use.
type Lobby struct {
	mu        sync.Mutex
	waiting   []*guest // oldest first
	byAddress map[netip.Addr]int
}

type guest struct {
	from   netip.Addr
	socket io.Closer
}

// Enter counts a connection until leave is called, or until a newcomer has it closed.
func (l *Lobby) Enter(from netip.Addr, socket io.Closer) (leave func()) {
	if from.IsLoopback() {
		return func() {}
	}
	g := &guest{from, socket}
	if displaced := l.add(g); displaced != nil {
		displaced.socket.Close()
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if i := slices.Index(l.waiting, g); i >= 0 {
			l.remove(i)
		}
	}
}

func (l *Lobby) add(g *guest) (displaced *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.byAddress == nil:
		l.byAddress = map[netip.Addr]int{}
	case l.byAddress[g.from] >= MaxWaitingPerAddress:
		displaced = l.remove(slices.IndexFunc(l.waiting, func(other *guest) bool { return other.from == g.from }))
	case len(l.waiting) >= MaxWaiting:
		displaced = l.remove(0)
	}
	l.waiting = append(l.waiting, g)
	l.byAddress[g.from]++
	return displaced
}

func (l *Lobby) remove(i int) *guest {
	g := l.waiting[i]
	l.waiting = slices.Delete(l.waiting, i, i+1)
	if l.byAddress[g.from]--; l.byAddress[g.from] == 0 {
		delete(l.byAddress, g.from)
	}
	return g
}
