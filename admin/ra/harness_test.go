package ra

import (
	"context"
	"io"
	"net"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
)

const (
	password = admintest.Password
	// opening is all that a client reads up to the first prompt.
	opening = "Castellan remote console\r\nUsername: Password: +Logged in.\r\nmangos>"
)

// door is an RA server before a real dispatcher, with the account ADMIN. It listens on loopback, and
// in memory for clients from elsewhere.
type door struct {
	*admintest.Plane
	admintest.Probes
	t       *testing.T
	admin   account.Ref
	server  *Server
	address string
	pipes   *admintest.Pipes
}

func open(t *testing.T, config Config) *door {
	d := &door{Probes: admintest.NewProbes(), t: t, pipes: admintest.NewPipes()}
	d.Plane = admintest.New(t, store.SQLite, d.Declare)
	admin := d.Account("admin", account.Administrator)
	config.Dispatcher, config.Clock, config.Bus, config.Log = d.Dispatcher, d.Clock, d.Bus, d.Log
	listener := admintest.Must(net.Listen("tcp", "127.0.0.1:0"))
	d.admin, d.server, d.address = account.Ref{ID: admin.ID, Name: admin.Name}, New(config), listener.Addr().String()
	served := make(chan error)
	go func() { served <- d.server.Serve(listener) }()
	go func() { served <- d.server.Serve(d.pipes) }()
	t.Cleanup(func() {
		admintest.Equal(t, "Shutdown", d.server.Shutdown(context.Background()), nil)
		admintest.Equal(t, "Serve", [2]error{<-served, <-served}, [2]error{})
	})
	return d
}

type client struct {
	t *testing.T
	net.Conn
}

func (d *door) client(conn net.Conn) client {
	d.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute)) // a pipe that is closed already refuses
	return client{d.t, conn}
}

func (d *door) dial() client { return d.client(admintest.Must(net.Dial("tcp", d.address))) }

func (d *door) login() client { return d.dial().say("admin\n"+password+"\n", opening) }

func (d *door) lastEntry() audit.Entry { return d.Entries(audit.Filter{Limit: 1})[0] }

// say sends text, if there is any, and demands that exactly want comes next.
func (c client) say(text, want string) client {
	c.t.Helper()
	if text != "" {
		admintest.Must(io.WriteString(c, text))
	}
	got := make([]byte, len(want))
	if n, err := io.ReadFull(c, got); string(got) != want {
		c.t.Fatalf("after %.60q: got %q (%v), want %q", text, got[:n], err, want)
	}
	return c
}

// ends demands that the server sends exactly want, and closes.
func (c client) ends(want string) {
	c.t.Helper()
	if got, err := io.ReadAll(c); string(got) != want || err != nil {
		c.t.Errorf("at the end: got %q (%v), want %q", got, err, want)
	}
	c.Close()
}
