package soap

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"net/http"
	"net/netip"
	"strings"
)

//go:embed castellan.wsdl
var wsdl string

// describe returns the WSDL, which names as the service's address the one that it was fetched from.
func (s *Server) describe(r *http.Request) response {
	scheme, host := "http", cmp.Or(r.Host, fmt.Sprint(r.Context().Value(http.LocalAddrContextKey)))
	if r.TLS != nil {
		scheme = "https"
	}
	if peer, err := netip.ParseAddrPort(r.RemoteAddr); err == nil && s.config.Proxies.Contains(peer.Addr()) {
		scheme, host = cmp.Or(r.Header.Get("X-Forwarded-Proto"), scheme), cmp.Or(r.Header.Get("X-Forwarded-Host"), host)
	}
	location := html.EscapeString(scheme + "://" + host + r.URL.EscapedPath())
	return response{http.StatusOK, contentTypeXML, strings.Replace(wsdl, "{location}", location, 1)}
}
