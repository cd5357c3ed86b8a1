package e2e

import (
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/lobby"
	"github.com/castellan-server/castellan/core/proto/packet"
)

// remoteRealm takes every client for the one that its PROXY header names, since loopback has no limits.
func remoteRealm(t *testing.T, settings ...string) *realmtest.Realm {
	realm := realmtest.Start(t, realmtest.Set(append(settings, "ProxyProtocol.From=127.0.0.1", "ProxyProtocol.Ports=logon world ra soap rest")...))
	realm.Logon.Dial = throughBalancer(proxyHeaders[0])
	return realm
}

// crowdPort opens 5,000 connections from 250 addresses, of which every other sends a beginning and no more.
// It returns when the server has closed those that it has no room for.
func crowdPort(realm *realmtest.Realm, port, beginning string) (leave func()) {
	const crowd = 5000
	var (
		conns   []net.Conn
		closed  atomic.Int32
		reading sync.WaitGroup
	)
	ctx := realm.Context()
	for n := range crowd {
		header := fmt.Sprintf("PROXY TCP4 192.0.2.%d 10.0.0.1 50000 1\r\n", 1+n%250)
		conn, err := throughBalancer(header+beginning[:n%2*len(beginning)])(ctx, "tcp", realm.Address(port))
		realm.Must(err)
		realm.Must(conn.(*net.TCPConn).SetLinger(0)) // so that the ports are free at once
		conns = append(conns, conn)
		reading.Go(func() {
			for buffer := make([]byte, 64); ; {
				if _, err := conn.Read(buffer); err != nil {
					conn.Close()
					closed.Add(1)
					return
				}
			}
		})
	}
	realm.Eventually("the oldest are closed", func() bool { return closed.Load() >= crowd-lobby.MaxWaiting })
	return func() {
		for _, conn := range conns {
			conn.Close()
		}
		reading.Wait()
	}
}

func TestFiveThousandIdleConnectionsKeepNobodyOut(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes 25,000 connections")
	}
	realm := remoteRealm(t)
	alice := realm.Player("Alice")
	play := func() { realm.Player("Bob").Quit(); alice.Do() }
	post := func(port, path, body, want string) {
		const form = "POST %s HTTP/1.0\r\nAuthorization: Basic QURNSU46QURNSU5QQVNT\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
		expectIn(t, converse(realm, port, proxyHeaders[0]+fmt.Sprintf(form, path, len(body), body)), " 200 OK", want)
	}
	for _, c := range []struct {
		port, beginning string
		visit           func()
	}{
		{app.LogonPort, "\x00\x03\x28\x00WoW", play},
		{app.WorldPort, "\x00\x40\xED\x01\x00\x00\xF3", play},
		{app.SOAPPort, "POST / HT", func() { post(app.SOAPPort, "/", realmtest.Envelope("server info"), "Players online") }},
		{app.RESTPort, "GET / HTTP/1.1\r\nHo", func() {
			post(app.RESTPort, "/api/v1/auth/login", `{"username": "ADMIN", "password": "ADMINPASS"}`, "access_token")
		}},
	} {
		leave := crowdPort(realm, c.port, c.beginning)
		c.visit()
		leave()
	}

	// This administrator has been typing since before the crowd came.
	typist, err := throughBalancer(proxyHeaders[0]+"ADMIN\n")(realm.Context(), "tcp", realm.Address(app.RAPort))
	realm.Must(err)
	defer typist.Close()
	defer crowdPort(realm, app.RAPort, "ADM")()
	expectIn(t, converse(realm, app.RAPort, proxyHeaders[0]+"ADMIN\nADMINPASS\nserver info\nquit\n"), "Players online")
	_, err = io.WriteString(typist, "ADMINPASS\nquit\n")
	realm.Must(err)
	reply, err := io.ReadAll(typist)
	realm.Must(err)
	expectIn(t, string(reply), "+Logged in")
}

func TestAccountsHaveABudgetOfPackets(t *testing.T) {
	t.Parallel()
	realm := remoteRealm(t)
	alice, bob := realm.Player("Alice"), realm.Player("Bob")
	repeat := func(p *realmtest.Player, count int, request packet.Packet) {
		for range count {
			if p.Send(request) != nil {
				return
			}
		}
	}

	// A login in a city with an empty cache, and then an auction house.
	repeat(alice, 3000, &packet.ItemQuery{Entry: 25})
	repeat(alice, 600, &packet.NameQuery{GUID: bob.GUID})
	repeat(alice, 20, &packet.Who{})
	alice.Do()

	// Searches past the budget wait, and none is lost.
	const searches, atOnce = 70, 60
	realm.Clock.Advance(30 * time.Second)
	mark := alice.Mark()
	repeat(alice, searches, &packet.Who{})
	answered := func() int { return len(client.Received[*packet.WhoList](alice.Client, mark)) }
	realm.Eventually("the first searches are answered", func() bool { return answered() >= atOnce })
	if bob.Do(); answered() != atOnce {
		t.Errorf("%d searches were answered at once", answered())
	}
	realm.Eventually("the rest are answered", func() bool { realm.Clock.Advance(100 * time.Millisecond); return answered() == searches })

	// A flood ends the connection, and a new one has no new budget.
	repeat(bob, 9100, &packet.ItemQuery{Entry: 25})
	bob.ExpectDisconnect()
	realm.Eventually("the log names the setting", func() bool { return strings.Contains(realm.Log.String(), "Flood.PacketRate") })
	bob = realm.Connect("Bob")
	repeat(bob, 10, &packet.ItemQuery{Entry: 25})
	bob.ExpectDisconnect()
	realm.Clock.Advance(time.Second)
	realm.Player("Bob").Do()
	alice.Do()
}

func TestLoopbackHasNoBudget(t *testing.T) {
	t.Parallel()
	alice := realmtest.Start(t, realmtest.Set("Flood.PacketRate=1", "Flood.RequestRate=1")).Player("Alice")
	for range 100 {
		expectValue(t, "replies", len(realmtest.Ask[*packet.WhoList](alice, &packet.Who{})), 1)
	}
}
