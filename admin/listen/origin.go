// Package listen holds what the admin plane's ports share: whom a request is from, TLS, and the limits
// on connections that idle or trickle.
//
// Any goroutine may call it.
package listen

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/castellan-server/castellan/core/conf"
)

// Origin is where a request came from.
type Origin struct {
	// Address is the client's as far as that can be believed: the peer's, or the one that a configured
	// proxy names.
	Address netip.Addr
	// Forwarded is whether the request says that it came through a proxy, configured or not.
	Forwarded bool
}

// Local reports whether the request was made on this machine. One that a proxy forwarded never was.
func (o Origin) Local() bool { return o.Address.IsLoopback() && !o.Forwarded }

// OriginOf finds a request's origin. Only X-Forwarded-For is read for an address, from its end, and only
// for as long as each hop is one of proxies: whatever stands before that, the client may have written.
func OriginOf(r *http.Request, proxies conf.Networks) Origin {
	origin := Origin{Address: parseAddress(r.RemoteAddr)}
	for _, name := range [...]string{"X-Forwarded-For", "Forwarded", "X-Real-Ip", "X-Forwarded-Host", "X-Forwarded-Proto", "Via"} {
		origin.Forwarded = origin.Forwarded || r.Header[name] != nil
	}
	if !origin.Forwarded {
		return origin
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header["X-Forwarded-For"], ","), ",")) {
		named := parseAddress(strings.TrimSpace(hop))
		if !proxies.Contains(origin.Address) || !named.IsValid() {
			break
		}
		origin.Address = named
	}
	return origin
}

// Peer returns the address at the other end of a connection.
func Peer(c net.Conn) netip.Addr {
	if address, ok := c.RemoteAddr().(*net.TCPAddr); ok {
		return address.AddrPort().Addr().Unmap().WithZone("")
	}
	return netip.Addr{}
}

// parseAddress reads an address with or without a port. Anything else gives the zero address.
func parseAddress(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap().WithZone("")
	}
	address, _ := netip.ParseAddr(text)
	return address.Unmap().WithZone("")
}
