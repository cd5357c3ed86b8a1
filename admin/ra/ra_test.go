package ra

import (
	"bytes"
	"crypto/tls"
	"io"
	"net"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/castellan-server/castellan/admin/admintest"
	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/listen"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/lobby"
	"github.com/castellan-server/castellan/core/store"
)

func TestLinesPipelinedOrByteByByte(t *testing.T) {
	d := open(t, Config{})
	for end, farewell := range map[string]string{"\n": "quit", "\r\n": ".EXIT", "\r\x00": "logout ", "\r": "quit"} {
		script := strings.Join([]string{"admin \t", password + " ", "", "oops\x15echo hé\b\x7fhi  ", `echo "+mangos>\x1b[2J"`, farewell, "echo never", ""}, end)
		const want = opening + "mangos>hi\r\n+mangos>+mangos >\uFFFD[2J\r\n+mangos>Bye.\r\n"
		d.dial().say(script, "").ends(want)
		slow := d.dial()
		for _, b := range []byte(strings.TrimSuffix(script, "echo never"+end)) {
			slow.say(string([]byte{b}), "")
		}
		slow.ends(want)
	}
}

func TestEachStepIsOneWrite(t *testing.T) {
	d := open(t, Config{})
	c := d.client(d.pipes.Dial("192.0.2.1"))
	for _, step := range [][2]string{
		{"", greeting + "Username: "}, {"\r\n", "Username: "}, {"admin\r\n", "Password: "}, {password + "\r\n", "+Logged in.\r\nmangos>"},
		{`echo "a\nb"` + "\r\n", "a\r\nb\r\n+mangos>"}, {"ecko\r\n", "There is no such command; did you mean `echo`?\r\n-mangos>"},
	} {
		got := make([]byte, 256)
		admintest.Equal(t, step[0], string(got[:admintest.Must(c.say(step[0], "").Read(got))]), step[1])
	}
	admintest.Equal(t, "the audited address", d.lastEntry().Address, "192.0.2.1")
}

func TestClientThatNegotiatesDoesNotEchoThePassword(t *testing.T) {
	open(t, Config{}).dial().
		say("\xff\xfd\x03\xff\xfb\x1f\xff\xfa\x1f\x00\xff\xff\xf0\x18\xff\xf0", greeting+askName+"\xff\xfc\x03\xff\xfe\x1f").
		say("adx\xff\xf7min\r\n", "\xff\xfb\x01Password: ").
		say("\xff\xfd\x01"+password+"\r\x00", "\xff\xfc\x01\r\n+Logged in.\r\nmangos>").
		say("\xff\xfe\x01junk\xff\xf8ec\xff\xf1ho hi\r\n", "hi\r\n+mangos>")
}

func TestRefusedLogins(t *testing.T) {
	d := open(t, Config{})
	d.Account("player", account.Player)
	const wrong = "Password: -Wrong account name, password or code.\r\n"
	for script, want := range map[string]string{
		"admin\nguess\necho hi\n":           wrong,
		"nobody\nguess\necho hi\n":          wrong,
		"admin\n\n":                         wrong,
		"player\n" + password + "\n":        "Password: -Account PLAYER has level 0 (Player), and RA needs level 3 (Game Master) (Ra.MinAccountLevel).\r\n",
		strings.Repeat("x", 9*maxLoginLine): "-A name, password or code may not be longer than 256 bytes.\r\n",
	} {
		before := len(d.Entries(audit.Filter{}))
		d.dial().say(script, greeting+askName).ends(want)
		admintest.Equal(t, "entries for "+want, len(d.Entries(audit.Filter{Door: command.RA})), before+1)
	}
}

func TestOneTimeCode(t *testing.T) {
	d := open(t, Config{})
	secret := admintest.Must(d.Accounts.EnrolTOTP(t.Context(), d.admin)).Secret
	nextCode := func() string {
		d.Clock.Advance(2 * time.Minute)
		return admintest.Must(totp.GenerateCode(secret, d.Clock.Now()))
	}
	admintest.Equal(t, "confirm", d.Accounts.ConfirmTOTP(t.Context(), d.admin, nextCode()), nil)
	asked := func() client { return d.dial().say("admin\n"+password+"\n", greeting+askName+askPassword+askCode) }
	code := nextCode()
	asked().say(code+"\n", loggedIn+prompt)
	for _, answer := range []string{code, "", "echo hi"} {
		asked().say(answer+"\n", "").ends("-Wrong account name, password or code.\r\n")
	}
	d.dial().say("admin\n"+password+nextCode()+"\n", opening)
}

func TestLineThatIsTooLongOrCutShortDoesNotRun(t *testing.T) {
	d := open(t, Config{})
	c := d.login().say("secret a"+strings.Repeat(" ", command.MaxLine), "The line is too long; the most is 16384 bytes.\r\n-mangos>")
	c.say("echo tail\r\necho next\r\nsecret b", "next\r\n+mangos>")
	admintest.Equal(t, "CloseWrite", c.Conn.(*net.TCPConn).CloseWrite(), nil)
	c.ends("\r\n-The last line has no line end, so it may be cut short and was ignored.\r\n")
	admintest.Equal(t, "entries", len(d.Entries(audit.Filter{})), 2)
}

func TestChangedAccountBitesOnOpenSessions(t *testing.T) {
	ctx, by := t.Context(), account.Actor{Name: "test"}
	for reason, change := range map[string]func(*door) error{
		"Your password has changed; log in again.": func(d *door) error { return d.Accounts.SetPassword(ctx, d.admin, "another", by) },
		"Your account no longer exists.":           func(d *door) error { return d.Accounts.Delete(ctx, d.admin) },
		"Account ADMIN is banned.": func(d *door) error {
			_, err := d.Accounts.Ban(ctx, d.admin, account.Forever, "test", by)
			return err
		},
		"Account ADMIN has level 1 (Moderator), and RA needs level 3 (Game Master) (Ra.MinAccountLevel).": func(d *door) error {
			return d.Accounts.SetLevel(ctx, d.admin, account.Moderator)
		},
	} {
		d := open(t, Config{})
		d.Account("other", account.GameMaster)
		idle, other := d.login(), d.dial().say("other\n"+password+"\n", opening)
		admintest.Equal(t, reason, change(d), nil)
		idle.ends("\r\n-" + reason + "\r\n")
		other.say("echo hi\n", "hi\r\n+mangos>")
	}
}

func TestWhatASiteWritesBitesToo(t *testing.T) {
	d := open(t, Config{})
	busy, idle := d.login(), d.login()
	d.SQL(store.Realmd, "UPDATE account_access SET gmlevel = 3")
	busy.say("secret a\n", "This command is not available to you: `secret` needs level 6 (Administrator), and you have level 3 (Game Master).\r\n-mangos>")
	d.SQL(store.Realmd, "DELETE FROM account_access")
	const reason = "Account ADMIN has level 0 (Player), and RA needs level 3 (Game Master) (Ra.MinAccountLevel).\r\n"
	busy.say("echo hi\n", "").ends(reason + "-mangos>")
	d.Clock.Advance(reviewInterval)
	idle.ends("\r\n-" + reason)
}

func TestIdleTimeout(t *testing.T) {
	open(t, Config{IdleTimeout: time.Millisecond}).login().ends("\r\n-Idle for 1ms (Ra.IdleTimeout).\r\n")
}

func TestRestrictedAdmitsLoopbackAndTheList(t *testing.T) {
	d := open(t, Config{Restricted: true, Allowed: conf.Networks{netip.MustParsePrefix("10.0.0.0/8")}})
	admintest.Equal(t, "start-up says so", strings.Contains(d.Logged.LastEntry().Message, "Ra.AllowedIPs [10.0.0.0/8]"), true)
	d.login()
	d.client(d.pipes.Dial("10.1.2.3")).say("", greeting+askName)
	d.client(d.pipes.Dial("192.0.2.1")).ends("-192.0.2.1 may not connect: Ra.Restricted is 1, and Ra.AllowedIPs does not list that address.\r\n")
	admintest.Equal(t, "outcome", d.lastEntry().Outcome, audit.Denied)
}

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	d := open(t, Config{})
	arrive := func() client { return d.client(d.pipes.Dial("192.0.2.1")).say("", greeting+askName) }
	enter := func() client { return arrive().say("admin\n", askPassword).say(password+"\n", loggedIn+prompt) }
	admin, oldest := enter(), arrive()
	for range lobby.MaxWaitingPerAddress {
		arrive()
	}
	oldest.ends("")
	enter()
	admin.say("echo hi\n", "hi\r\n+mangos>")
}

func TestTLS(t *testing.T) {
	file := filepath.Join(t.TempDir(), "ra.pem")
	trust := admintest.WriteCertificate(t, file)
	d := open(t, Config{TLS: admintest.Must(listen.LoadTLS("Ra", conf.TLS{Cert: file}, nil))})
	d.dial().say("admin\n"+password+"\n", "").ends("")
	d.client(tls.Client(d.dial(), trust)).say("admin\n"+password+"\necho hi\nquit\n", opening).ends("hi\r\n+mangos>Bye.\r\n")
}

func TestReplyInFlightOutlivesShutdown(t *testing.T) {
	d := open(t, Config{})
	busy, stranger := d.login().say("hold\necho never\n", ""), d.dial().say("", greeting+askName)
	<-d.Held
	stopped := make(chan error)
	go func() { stopped <- d.server.Shutdown(t.Context()) }()
	const farewell = "\r\n-The server is shutting down.\r\n"
	stranger.ends(farewell)
	d.server.whileOpen(func() {}) // by now Shutdown has told every session
	close(d.Release)
	busy.ends("Released.\r\n+mangos>" + farewell)
	admintest.Equal(t, "Shutdown", <-stopped, nil)
}

// script is a connection that gives fixed input and discards the output.
type script struct {
	net.Conn
	in io.Reader
}

func (s script) Read(b []byte) (int, error)     { return s.in.Read(b) }
func (script) Write(b []byte) (int, error)      { return len(b), nil }
func (script) SetWriteDeadline(time.Time) error { return nil }

func FuzzTelnet(f *testing.F) {
	f.Add([]byte("\xff\xfd\x01admin\r\x00\xff\xfa\x18\xff\xff\xff\xf0\b\xc3\b\xff\xff\r\n" + strings.Repeat("x", 40) + "\n\xff"))
	f.Fuzz(func(t *testing.T, input []byte) {
		const limit = 16
		telnet := newTelnet(script{in: bytes.NewReader(input)})
		for line, err := telnet.readLine(limit); err == nil; line, err = telnet.readLine(limit) {
			if len(line) > limit+1 || strings.ContainsAny(line, "\r\n\x00\b") {
				t.Errorf("read the line %q", line)
			}
		}
	})
}
