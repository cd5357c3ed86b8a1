package realmtest

import (
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/store/storetest"
)

// Relay stands on loopback between a server and a MySQL database of its own, so that a test can cut them apart.
type Relay struct {
	Info string // the database's setting, by way of the relay

	mu    sync.Mutex
	cut   bool
	conns []net.Conn
}

// NewRelay makes an empty database behind a relay, until the test ends.
func NewRelay(t *testing.T, kind store.Kind) *Relay {
	t.Helper()
	info := strings.SplitN(storetest.Database(t, store.MySQL, kind).Info, ";", 3)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{Info: strings.Replace(listener.Addr().String(), ":", ";", 1) + ";" + info[2]}
	t.Cleanup(func() { listener.Close(); r.Cut(true) })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go r.carry(near, net.JoinHostPort(info[0], info[1]))
		}
	}()
	return r
}

// Cut breaks every connection and refuses new ones, or lets them through again.
func (r *Relay) Cut(cut bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cut = cut; cut {
		for _, conn := range r.conns {
			conn.Close()
		}
	}
}

func (r *Relay) carry(near net.Conn, address string) {
	defer near.Close()
	r.mu.Lock()
	cut := r.cut
	r.conns = append(r.conns, near)
	r.mu.Unlock()
	if cut {
		return
	}
	far, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer far.Close()
	go func() {
		_, _ = io.Copy(near, far) // either end's failure shows as the connection closing
		near.Close()
	}()
	_, _ = io.Copy(far, near)
}
