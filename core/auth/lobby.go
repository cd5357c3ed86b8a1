package auth

import (
	"io"
	"net/netip"
	"slices"
	"sync"
)

// The limits on connections that have not proved anything yet. Loopback has none.
const (
	maxWaiting           = 2048
	maxWaitingPerAddress = 64
)

// lobby bounds the unauthenticated connections. When it is full, a newcomer displaces the one that
// has waited longest: a real logon takes a moment, so idle connections cannot keep a player out.
type lobby struct {
	mu        sync.Mutex
	waiting   []*guest // oldest first
	byAddress map[netip.Addr]int
}

type guest struct {
	from   netip.Addr
	socket io.Closer
}

// enter counts a connection until leave is called, or until a newcomer has it closed.
func (l *lobby) enter(from netip.Addr, socket io.Closer) (leave func()) {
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

func (l *lobby) add(g *guest) (displaced *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.byAddress == nil:
		l.byAddress = map[netip.Addr]int{}
	case l.byAddress[g.from] >= maxWaitingPerAddress:
		displaced = l.remove(slices.IndexFunc(l.waiting, func(other *guest) bool { return other.from == g.from }))
	case len(l.waiting) >= maxWaiting:
		displaced = l.remove(0)
	}
	l.waiting = append(l.waiting, g)
	l.byAddress[g.from]++
	return displaced
}

func (l *lobby) remove(i int) *guest {
	g := l.waiting[i]
	l.waiting = slices.Delete(l.waiting, i, i+1)
	if l.byAddress[g.from]--; l.byAddress[g.from] == 0 {
		delete(l.byAddress, g.from)
	}
	return g
}
