package lobby

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sirupsen/logrus"
)

const (
	// headerTimeout is how long a balancer has to send its PROXY header.
	headerTimeout = 5 * time.Second
	// complaintPause is the least time between two warnings about bad headers on one port.
	complaintPause = 10 * time.Second
)

// balanced is a listener whose connections from load balancers start with a PROXY header.
type balanced struct {
	net.Listener
	isBalancer func(netip.Addr) bool
	log        logrus.FieldLogger

	ctx        context.Context // ends at Close
	stop       context.CancelFunc
	arrivals   chan arrival
	complained atomic.Int64 // Unix nanoseconds
}

type arrival struct {
	socket net.Conn
	err    error
}

// BehindBalancers returns a listener that demands a PROXY header, of version 1 or 2, from each balancer,
// and gives the client that it names as the connection's RemoteAddr. Others' connections pass untouched.
// Each header is read on a goroutine of its own, so a slow one holds nobody else up.
func BehindBalancers(listener net.Listener, isBalancer func(netip.Addr) bool, log logrus.FieldLogger) net.Listener {
	b := &balanced{Listener: listener, isBalancer: isBalancer, log: log, arrivals: make(chan arrival)}
	b.ctx, b.stop = context.WithCancel(context.Background())
	go b.run()
	return b
}

func (b *balanced) Accept() (net.Conn, error) {
	select {
	case a := <-b.arrivals:
		return a.socket, a.err
	case <-b.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (b *balanced) Close() error {
	b.stop()
	return b.Listener.Close()
}

func (b *balanced) run() {
	defer b.stop()
	for {
		socket, err := b.Listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err == nil && b.isBalancer(peer(socket)):
			go b.introduce(socket)
		default:
			b.hand(arrival{socket, err})
		}
	}
}

func (b *balanced) hand(a arrival) {
	select {
	case b.arrivals <- a:
	case <-b.ctx.Done():
		if a.socket != nil {
			a.socket.Close()
		}
	}
}

// introduce reads a balancer's header, and hands the connection on as the client's.
func (b *balanced) introduce(socket net.Conn) {
	_ = socket.SetReadDeadline(time.Now().Add(headerTimeout)) // if it fails, so does the read
	keep := context.AfterFunc(b.ctx, func() { socket.Close() })
	client, err := readProxyHeader(socket)
	if keep(); err != nil {
		b.complain(socket, err)
		socket.Close()
		return
	}
	_ = socket.SetReadDeadline(time.Time{}) // likewise
	// Loopback has rights here that another machine's loopback must not get.
	if client.IsValid() && (!client.Addr().IsLoopback() || peer(socket).IsLoopback()) {
		socket = relayed{socket, net.TCPAddrFromAddrPort(client)}
	}
	b.hand(arrival{socket: socket})
}

// complain keeps quiet about a health check, which connects and leaves.
func (b *balanced) complain(socket net.Conn, cause error) {
	last, now := b.complained.Load(), time.Now().UnixNano()
	if errors.Is(cause, io.EOF) || errors.Is(cause, syscall.ECONNRESET) || b.ctx.Err() != nil ||
		time.Duration(now-last) < complaintPause || !b.complained.CompareAndSwap(last, now) {
		return
	}
	b.log.WithError(cause).Warnf("Closed a connection from %s, which is in ProxyProtocol.From; "+
		"have it send PROXY headers, or take this port out of ProxyProtocol.Ports", peer(socket))
}

func peer(socket net.Conn) netip.Addr {
	remote, _ := netip.ParseAddrPort(socket.RemoteAddr().String()) // what is not IP is no balancer
	return remote.Addr().Unmap().WithZone("")
}

// relayed is a client's connection by way of a balancer.
type relayed struct {
	net.Conn
	client net.Addr
}

func (r relayed) RemoteAddr() net.Addr { return r.client }

// SyscallConn lets the world port write without waiting.
func (r relayed) SyscallConn() (syscall.RawConn, error) {
	if direct, ok := r.Conn.(syscall.Conn); ok {
		return direct.SyscallConn()
	}
	return nil, errors.ErrUnsupported
}

// CloseWrite lets an HTTP server's last reply arrive ahead of the close.
func (r relayed) CloseWrite() error {
	if half, ok := r.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}
