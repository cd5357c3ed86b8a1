package soap

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

// door is a SOAP port before a real dispatcher, with the accounts ADMIN, GM and PLAYER.
type door struct {
	*admintest.Plane
	admintest.Probes
	tb      testing.TB
	server  *Server
	address string
}

func open(tb testing.TB, config Config) *door {
	d := &door{Probes: admintest.NewProbes(), tb: tb}
	d.Plane = admintest.New(tb, store.SQLite, d.Declare)
	d.Account("admin", account.Administrator)
	d.Account("gm", account.GameMaster)
	d.Account("player", account.Player)
	config.Dispatcher, config.Log = d.Dispatcher, d.Log
	listener := admintest.Must(net.Listen("tcp", "127.0.0.1:0"))
	d.server, d.address = New(config), listener.Addr().String()
	served := make(chan error)
	go func() { served <- d.server.Serve(listener) }()
	tb.Cleanup(func() {
		admintest.Equal(tb, "Shutdown", d.server.Shutdown(context.Background()), nil)
		admintest.Equal(tb, "Serve", <-served, nil)
	})
	return d
}

func wrap(operation string) string {
	return `<e:Envelope xmlns:e="` + envelope11 + `"><e:Body>` + operation + `</e:Body></e:Envelope>`
}

func envelopeFor(line string) string {
	return wrap(`<m:executeCommand xmlns:m="urn:MaNGOS"><command>` + html.EscapeString(line) + `</command></m:executeCommand>`)
}

func as(name, password string) string {
	return "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte(name+":"+password))
}

func asAdmin() string { return as("admin", admintest.Password) }

func post(body string, headers ...string) string {
	headers = append(headers, "Host: realm", fmt.Sprint("Content-Length: ", len(body)))
	return "POST / HTTP/1.1\r\n" + strings.Join(headers, "\r\n") + "\r\n\r\n" + body
}

func (d *door) dial() net.Conn {
	conn := admintest.Must(net.Dial("tcp", d.address))
	d.tb.Cleanup(func() { conn.Close() })
	return conn
}

// send makes one request, given as its bytes, on a new connection.
func (d *door) send(request string) answer { return d.sendOn(d.dial(), request) }

func (d *door) sendOn(conn net.Conn, request string) answer {
	go func() { _, _ = io.WriteString(conn, request) }() // the server may answer before it has read all
	return d.receive(conn)
}

// answer is a reply, which receive has found to be well-formed and of a stated length.
type answer struct {
	tb     testing.TB
	status int
	header http.Header
	body   string
	Result string `xml:"Body>executeCommandResponse>result"`
}

func (d *door) receive(conn net.Conn) answer {
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		d.tb.Fatal(err)
	}
	defer reply.Body.Close()
	body := admintest.Must(io.ReadAll(reply.Body))
	a := answer{tb: d.tb, status: reply.StatusCode, header: reply.Header, body: string(body)}
	if err := xml.Unmarshal(body, &a); err != nil || reply.ContentLength != int64(len(body)) {
		d.tb.Errorf("Content-Length %d, XML error %v: %.300s", reply.ContentLength, err, body)
	}
	return a
}

func (a answer) expect(status int, parts ...string) answer {
	a.tb.Helper()
	admintest.Equal(a.tb, fmt.Sprintf("the status of %.400s", a.body), a.status, status)
	for _, part := range parts {
		if !strings.Contains(a.body, part) {
			a.tb.Errorf("the reply lacks %q: %.400s", part, a.body)
		}
	}
	return a
}

func (d *door) lastEntry() audit.Entry { return d.Entries(audit.Filter{Limit: 1})[0] }
