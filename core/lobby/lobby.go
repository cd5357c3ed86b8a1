// Package lobby bounds the connections to a port that have not yet proved who they are, and learns
// from a load balancer's PROXY header where one is really from.
//
// Any goroutine may use a Lobby.
package lobby

import (
	"cmp"
	"container/list"
	"io"
	"net/netip"
	"sync"
)

// The limits on waiting connections. They do not hold for loopback.
const (
	MaxWaiting           = 2048
	MaxWaitingPerAddress = 64
)

const (
	// lobbyShare is the part of the process's file descriptors that one lobby may take, loopback's connections
	// included. A server has six lobbies, so together they leave a quarter for players and databases.
	lobbyShare = 8
	// siteBits is the prefix of an IPv6 address that one subscriber gets, and that counts as one address.
	siteBits = 64
)

// Lobby counts the waiting connections of one port. When it is full, a newcomer displaces the one that has waited
// longest of the address that has most. So idle connections keep nobody out, nor hurry somebody who is typing.
// The zero value is ready for use.
type Lobby struct {
	Size int // takes the place of MaxWaiting

	mu        sync.Mutex
	room      int // for all its guests
	byAddress map[netip.Addr]*party
	trusted   party
	// bySize lists, for each size, the parties of strangers that have it, in the order in which they came to it.
	bySize    [MaxWaitingPerAddress + 1]list.List
	strangers int
}

// party is the guests from one address.
type party struct {
	from   netip.Addr
	guests list.List     // oldest first
	place  *list.Element // in bySize
}

type guest struct {
	socket io.Closer
	party  *party
	place  *list.Element // nil once it has left
}

// Enter counts a connection until leave is first called, or until a newcomer has it closed. Call it in the loop
// that accepts: goroutines start late and out of order, so a newcomer could pass for the oldest.
func (l *Lobby) Enter(from netip.Addr, socket io.Closer) (leave func()) {
	if from.IsLoopback() {
		return l.EnterTrusted(socket)
	}
	if from = from.Unmap(); from.Is6() {
		from = netip.PrefixFrom(from, siteBits).Masked().Addr()
	}
	return l.enter(socket, func() *party {
		if l.byAddress[from] == nil {
			l.byAddress[from] = &party{from: from}
		}
		return l.byAddress[from]
	})
}

// EnterTrusted is Enter for loopback and for proxies, whose only limit is the lobby's share of file descriptors.
func (l *Lobby) EnterTrusted(socket io.Closer) (leave func()) {
	return l.enter(socket, func() *party { return &l.trusted })
}

func (l *Lobby) enter(socket io.Closer, find func() *party) (leave func()) {
	l.mu.Lock()
	if l.byAddress == nil {
		l.byAddress, l.room = map[netip.Addr]*party{}, cmp.Or(l.room, max(descriptors()/lobbyShare, 1))
	}
	var displaced *guest
	if crowded := l.mustShrink(find()); crowded != nil {
		displaced = crowded.guests.Front().Value.(*guest)
		l.remove(displaced)
	}
	g := &guest{socket: socket, party: find()} // the removal may have ended the party
	l.change(g.party, func() { g.place = g.party.guests.PushBack(g) })
	l.mu.Unlock()
	if displaced != nil {
		displaced.socket.Close()
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.remove(g)
	}
}

// mustShrink returns the party that has to lose a guest before one more can join another, or nil.
func (l *Lobby) mustShrink(joining *party) *party {
	switch stranger := joining != &l.trusted; {
	case stranger && joining.guests.Len() >= MaxWaitingPerAddress:
		return joining
	case stranger && l.strangers >= cmp.Or(l.Size, MaxWaiting):
		return l.largest()
	case l.strangers+l.trusted.guests.Len() < l.room:
		return nil
	case l.strangers >= l.trusted.guests.Len():
		return l.largest()
	}
	return &l.trusted
}

func (l *Lobby) largest() *party {
	size := MaxWaitingPerAddress
	for l.bySize[size].Len() == 0 {
		size--
	}
	return l.bySize[size].Front().Value.(*party)
}

func (l *Lobby) remove(g *guest) {
	if g.place != nil {
		l.change(g.party, func() { g.party.guests.Remove(g.place) })
		g.place = nil
	}
}

// change keeps the counts right while edit adds or removes one of a party's guests.
func (l *Lobby) change(p *party, edit func()) {
	before := p.guests.Len()
	if edit(); p == &l.trusted {
		return
	}
	l.strangers += p.guests.Len() - before
	if before > 0 {
		l.bySize[before].Remove(p.place)
	}
	if p.guests.Len() == 0 {
		delete(l.byAddress, p.from)
	} else {
		p.place = l.bySize[p.guests.Len()].PushBack(p)
	}
}
