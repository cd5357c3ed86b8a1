package listen_test

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	logtest "github.com/sirupsen/logrus/hooks/test"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/conf"
)

func networks(t *testing.T, list string) (n conf.Networks) {
	admintest.Equal(t, "parsing "+list, n.UnmarshalText([]byte(list)), nil)
	return n
}

func TestOnlyConfiguredProxiesAreBelieved(t *testing.T) {
	const xff = "X-Forwarded-For"
	for _, c := range []struct {
		peer, proxies string
		header        http.Header
		want          string
		local         bool
	}{
		{"127.0.0.1:1", "", nil, "127.0.0.1", true},
		{"[::1]:1", "::1", nil, "::1", true},
		{"[::ffff:192.0.2.1]:1", "", nil, "192.0.2.1", false},
		{"127.0.0.1:1", "", http.Header{xff: {"192.0.2.1"}}, "127.0.0.1", false},
		{"127.0.0.1:1", "", http.Header{"Forwarded": {"for=192.0.2.1"}}, "127.0.0.1", false},
		{"127.0.0.1:1", "", http.Header{"X-Real-Ip": {""}}, "127.0.0.1", false},
		{"192.0.2.9:1", "127.0.0.1", http.Header{xff: {"127.0.0.1"}}, "192.0.2.9", false},
		{"127.0.0.1:1", "127.0.0.1", http.Header{xff: {"198.51.100.6, 192.0.2.1"}}, "192.0.2.1", false},
		{"127.0.0.1:1", "127.0.0.1 10.0.0.0/8", http.Header{xff: {"198.51.100.6, [2001:db8::1]:80", "10.1.1.1"}}, "2001:db8::1", false},
		{"127.0.0.1:1", "127.0.0.1", http.Header{xff: {"192.0.2.1, unknown"}}, "127.0.0.1", false},
		{"10.1.1.1:1", "10.1.1.1", http.Header{xff: {"127.0.0.1"}}, "127.0.0.1", false},
	} {
		origin := listen.OriginOf(&http.Request{RemoteAddr: c.peer, Header: c.header}, networks(t, c.proxies))
		if origin.Address.String() != c.want || origin.Local() != c.local {
			t.Errorf("%+v: got %+v", c, origin)
		}
	}
}

// serve starts a server that admits the requests for /admin. Call it in a synctest bubble.
func serve(t *testing.T) (*listen.HTTP, *admintest.Pipes) {
	log, _ := logtest.NewNullLogger()
	server := listen.NewHTTP(listen.HTTPConfig{Proxies: networks(t, "172.16.0.1"), Log: log,
		Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/admin" {
				listen.Admit(r)
			}
			_, _ = io.Copy(io.Discard, r.Body)
		})})
	pipes := admintest.NewPipes()
	go func() { admintest.Equal(t, "Serve", server.Serve(pipes), nil) }()
	return server, pipes
}

func answers(conn net.Conn, path string) bool {
	fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: x\r\n\r\n", path)
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	return err == nil && reply.Body.Close() == nil
}

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, pipes := serve(t)
		site, proxy, admin, stranger := pipes.Dial("127.0.0.1"), pipes.Dial("172.16.0.1"), pipes.Dial("192.0.2.1"), pipes.Dial("192.0.2.2")
		admintest.Equal(t, "before the flood", answers(admin, "/admin") && answers(stranger, "/"), true)
		for i := range 5000 {
			pipes.Dial(net.IPv4(10, 0, byte(i>>8), byte(i)).String())
		}
		admintest.Equal(t, "a newcomer gets in", answers(pipes.Dial("192.0.2.3"), "/admin"), true)
		admintest.Equal(t, "the administrator stays", answers(admin, "/"), true)
		admintest.Equal(t, "loopback and the proxy stay", answers(site, "/") && answers(proxy, "/"), true)
		admintest.Equal(t, "the oldest stranger stays", answers(stranger, "/"), false)

		synctest.Wait()
		before := time.Now()
		admintest.Equal(t, "Shutdown", server.Shutdown(t.Context()), nil)
		admintest.Equal(t, "Shutdown waited for silent connections", time.Since(before) >= listen.HeaderTimeout, false)
	})
}

func TestTricklersAreCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, pipes := serve(t)
		for start, limit := range map[string]time.Duration{
			"POST / HTTP/1.1\r\nHost: ":                                 listen.HeaderTimeout,
			"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 999\r\n\r\n": listen.RequestTimeout,
		} {
			conn, began := pipes.Dial("127.0.0.1"), time.Now()
			go func() { _, _ = io.Copy(io.Discard, conn) }()
			for _, err := io.WriteString(conn, start); err == nil; _, err = io.WriteString(conn, "x") {
				time.Sleep(300 * time.Millisecond)
			}
			admintest.Equal(t, start, time.Since(began).Truncate(time.Second), limit)
		}
		admintest.Equal(t, "Shutdown", server.Shutdown(t.Context()), nil)
	})
}

func TestCertificateFollowsItsFile(t *testing.T) {
	log, logged := logtest.NewNullLogger()
	file := filepath.Join(t.TempDir(), "site.pem")
	for _, files := range []conf.TLS{{Cert: file}, {Key: file}} {
		if _, err := listen.LoadTLS("Ra", files, log); err == nil || !strings.Contains(err.Error(), "Ra.TLS.Cert") {
			t.Errorf("%+v: the error must name the setting: %v", files, err)
		}
	}
	old := admintest.WriteCertificate(t, file)
	server := admintest.Must(listen.LoadTLS("Ra", conf.TLS{Cert: file}, log))
	trusts := func(client *tls.Config) bool {
		ours, theirs := net.Pipe()
		defer ours.Close()
		go func() { _ = tls.Server(theirs, server).Handshake() }()
		return tls.Client(ours, client).Handshake() == nil
	}
	admintest.Equal(t, "the first certificate", trusts(old), true)

	renewed := admintest.WriteCertificate(t, file)
	admintest.Equal(t, "touch", os.Chtimes(file, time.Time{}, time.Now().Add(time.Minute)), nil)
	admintest.Equal(t, "the renewed one", trusts(renewed), true)

	admintest.Equal(t, "remove", os.Remove(file), nil)
	admintest.Equal(t, "the last good one", trusts(renewed), true)
	admintest.Equal(t, "the same again", trusts(renewed), true)
	admintest.Equal(t, "warnings", len(logged.AllEntries()), 1)
}
