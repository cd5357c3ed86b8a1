package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/client"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/store"
)

// Both say that the client is 198.51.100.9.
var proxyHeaders = []string{
	"PROXY TCP4 198.51.100.9 10.0.0.1 56324 3724\r\n",
	"\r\n\r\n\x00\r\nQUIT\n\x21\x11\x00\x0C\xC6\x33\x64\x09\x0A\x00\x00\x01\xDC\x04\x0E\x8C",
}

func throughBalancer(header string) client.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil {
			_, err = io.WriteString(conn, header)
		}
		return conn, err
	}
}

// converse sends text to a port, and returns all that comes until the server hangs up.
func converse(realm *realmtest.Realm, port, text string) string {
	conn, err := throughBalancer(text)(realm.Context(), "tcp", realm.Address(port))
	realm.Must(err)
	defer conn.Close()
	reply, _ := io.ReadAll(conn) // a refusal may come as a reset
	return string(reply)
}

func TestEveryPortLearnsTheClientFromItsBalancer(t *testing.T) {
	const balancers, ports = "ProxyProtocol.From=127.0.0.0/8", "ProxyProtocol.Ports=logon world ra soap rest"
	realm := realmtest.Start(t, realmtest.Set(balancers, ports))
	health := []string{"health", "--set", balancers, "--set", ports}
	for key, port := range map[string]string{"RealmServerPort": app.LogonPort, "WorldServerPort": app.WorldPort, "Rest.Port": app.RESTPort} {
		health = append(health, "--set", key+"="+strings.TrimPrefix(realm.Address(port), "127.0.0.1:"))
	}
	if code, output := castellan(t, realm.DataDir, health...); code != 0 {
		t.Error(output)
	}
	post := func(path, body string) string {
		const admin = "QURNSU46QURNSU5QQVNT" // its name and password
		return fmt.Sprintf("POST %s HTTP/1.0\r\nAuthorization: Basic %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", path, admin, len(body), body)
	}
	for i, header := range proxyHeaders {
		realm.Logon.Dial = throughBalancer(header)
		bob := realm.Player("Bob", realmtest.Staff(1))
		bob.Type(".server info")
		converse(realm, app.RAPort, header+"ADMIN\nADMINPASS\nserver info\nquit\n")
		converse(realm, app.SOAPPort, header+post("/", realmtest.Envelope("server info")))
		converse(realm, app.RESTPort, header+post("/api/v1/auth/login", `{"username": "ADMIN", "password": "wrong"}`))
		realm.Must(realm.Audit.Flush(realm.Context()))
		doors := namesIn(t, realm.Databases[store.Logs], "SELECT interface FROM admin_audit WHERE address = '198.51.100.9'")
		for _, door := range []string{"chat", "ra", "soap", "rest"} {
			if doors[door] <= i {
				t.Errorf("with version %d, the audit has the client's address for %v", i+1, doors)
			}
		}
		if last := realmtest.Stored[string](realm, store.Realmd, "SELECT last_ip FROM account WHERE username = 'BOB'"); last != "198.51.100.9" {
			t.Errorf("Bob logged on from %s", last)
		}
		realm.Run("ban ip 198.51.100.9 1h test")
		bob.ExpectDisconnect()
		if _, err := realm.TryConnect("Bob", realmtest.Password); err == nil {
			t.Error("the banned address logged on")
		}
		realm.Run("unban ip 198.51.100.9")
		realm.Exec(store.Realmd, "UPDATE account SET last_ip = ''")
	}
	if reply := converse(realm, app.RAPort, "ADMIN\nADMINPASS\nquit\n"); reply != "" || !strings.Contains(realm.Log.String(), "did not start with a PROXY header") {
		t.Errorf("without a header, RA said %q", reply)
	}

	realm.Restart("Ra.Restricted=1")
	if reply := converse(realm, app.RAPort, proxyHeaders[0]+"ADMIN\nADMINPASS\nquit\n"); strings.Contains(reply, "Logged in") {
		t.Error("a balancer on loopback took a stranger past Ra.Restricted")
	}
}

func TestNobodyElsesProxyHeaderIsBelieved(t *testing.T) {
	realm := realmtest.Start(t, realmtest.Set("ProxyProtocol.From=192.0.2.7"))
	realm.Player("Alice")
	for _, header := range proxyHeaders {
		converse(realm, app.LogonPort, header)
		converse(realm, app.WorldPort, header)
	}
	if hints := strings.Count(realm.Log.String(), "if that is your load balancer"); hints != 4 {
		t.Errorf("%d of 4 headers were explained in the log", hints)
	}
	realm.Restart("ProxyProtocol.From=127.0.0.1")
	realm.SOAP().Run("server info") // the admin ports are not behind it unless they are listed
}

func TestLaterClientLogsOnButIsNotAdmittedToTheWorld(t *testing.T) {
	realm := realmtest.Start(t)
	for i, build := range []uint16{6005, 6141} {
		realm.Logon.Build = build
		realm.Player([]string{"Alice", "Bob"}[i])
	}
	session, err := client.Logon(realm.Context(), realm.Address(app.LogonPort), "Alice", realmtest.Password, client.LogonOptions{Build: 8606})
	realm.Must(err)
	if _, err := client.Connect(realm.Context(), realm.Address(app.WorldPort), session, client.Options{}); len(session.Realms) > 0 || refusal(err) != packet.AuthVersionMismatch {
		t.Errorf("2.4.3 is offered %+v, and told %v", session.Realms, err)
	}
}
