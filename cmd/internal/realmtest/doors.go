package realmtest

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/cmd/internal/app"
)

// Reply is a door's answer to a command.
type Reply struct {
	Text   string // lines with "\n" between them
	Failed bool
	Status int // of HTTP, where the door speaks it
}

func plainText(text string) string {
	return strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// mustSucceed returns the reply's text, or fails the test.
func (r Reply) mustSucceed(t *testing.T, line string) string {
	t.Helper()
	if r.Failed {
		t.Fatalf("%s: %s", line, r.Text)
	}
	return r.Text
}

// SOAP is a web site. Like a PHP page, it makes a connection for each call. Any goroutine may use it.
type SOAP struct {
	t                            *testing.T
	address, name, password, key string
}

// SOAP returns a site that calls as the administrator.
func (r *Realm) SOAP() SOAP {
	return SOAP{t: r.T, address: r.Address(app.SOAPPort), name: AdminName, password: AdminPassword}
}

// As returns the same site with other credentials.
func (s SOAP) As(name, password string) SOAP {
	s.name, s.password = name, password
	return s
}

// WithKey returns the same site, sending an Idempotency-Key.
func (s SOAP) WithKey(key string) SOAP {
	s.key = key
	return s
}

// Envelope returns the body of a SOAP call.
func Envelope(line string) string {
	return `<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/"><e:Body><m:executeCommand xmlns:m="urn:MaNGOS"><command>` +
		html.EscapeString(line) + `</command></m:executeCommand></e:Body></e:Envelope>`
}

// Call runs a command. It is an error if no whole, well-formed reply comes.
func (s SOAP) Call(line string) (Reply, error) {
	request, err := http.NewRequest(http.MethodPost, "http://"+s.address, strings.NewReader(Envelope(line)))
	if err != nil {
		return Reply{}, err
	}
	request.SetBasicAuth(s.name, s.password)
	if s.key != "" {
		request.Header.Set("Idempotency-Key", s.key)
	}
	response, err := (&http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	var body struct {
		Result string `xml:"Body>executeCommandResponse>result"`
		Fault  string `xml:"Body>Fault>faultstring"`
	}
	err = xml.NewDecoder(response.Body).Decode(&body)
	return Reply{plainText(body.Result + body.Fault), response.StatusCode != http.StatusOK, response.StatusCode}, err
}

// Try is Call for a server that must answer.
func (s SOAP) Try(line string) Reply {
	s.t.Helper()
	reply, err := s.Call(line)
	if err != nil {
		s.t.Fatalf("%s over SOAP: %v", line, err)
	}
	return reply
}

// Run is Try for a command that must succeed. It returns the text of the reply.
func (s SOAP) Run(line string) string {
	s.t.Helper()
	return s.Try(line).mustSucceed(s.t, line)
}

// RA is a session on the remote console.
type RA struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

// RA logs in as the administrator.
func (r *Realm) RA() *RA {
	r.T.Helper()
	session, err := r.TryRA(AdminName, AdminPassword)
	r.Must(err)
	return session
}

// TryRA logs in. The error of a refusal holds what the server said.
func (r *Realm) TryRA(name, password string) (*RA, error) {
	return dialRA(r.T, r.Address(app.RAPort), name, password)
}

func dialRA(t *testing.T, address, name, password string) (*RA, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { conn.Close() })
	session := &RA{t, conn, bufio.NewReader(conn)}
	_, err = session.exchange(name + "\r\n" + password)
	return session, err
}

// exchange sends a line, and returns what comes before the next prompt.
func (s *RA) exchange(line string) (string, error) {
	if err := s.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return "", err
	}
	_, err := io.WriteString(s.conn, line+"\r\n")
	var text, part string
	for err == nil {
		part, err = s.in.ReadString('>')
		text += part
		if before, prompted := strings.CutSuffix(text, "mangos>"); prompted {
			return before, nil
		}
	}
	return "", fmt.Errorf("%w after %q", err, text)
}

// Try runs a command.
func (s *RA) Try(line string) Reply {
	s.t.Helper()
	text, err := s.exchange(line)
	if err != nil || text == "" {
		s.t.Fatalf("%s over RA got no verdict: %v", line, err)
	}
	return Reply{Text: plainText(text[:len(text)-1]), Failed: !strings.HasSuffix(text, "+")}
}

// Run is Try for a command that must succeed. It returns the text of the reply.
func (s *RA) Run(line string) string {
	s.t.Helper()
	return s.Try(line).mustSucceed(s.t, line)
}

// Quit types quit, and waits for the server to hang up.
func (s *RA) Quit() {
	s.t.Helper()
	if _, err := s.exchange("quit"); !errors.Is(err, io.EOF) {
		s.t.Fatalf("the RA session outlasts quit: %v", err)
	}
}

// ExpectDisconnect waits for the server to end the session, and returns its last words.
func (s *RA) ExpectDisconnect() string {
	s.t.Helper()
	text, err := io.ReadAll(s.in)
	if err != nil {
		s.t.Fatalf("the RA session did not end: %v", err)
	}
	return strings.TrimSpace(string(text))
}

// Console is the server's standard input and output, as a pipe.
type Console struct{ realm *Realm }

// Console returns the console of a realm that was started without the option Stdin.
func (r *Realm) Console() Console { return Console{r} }

// Try types a command. The console gives no verdict, so Failed is read from the audit.
func (c Console) Try(line string) Reply {
	r := c.realm
	r.T.Helper()
	shown, writes := len(r.Output.String()), r.Output.writes.Load()
	_, err := io.WriteString(r.keyboard, line+"\n")
	r.Must(err)
	r.Eventually("the console has answered "+line, func() bool { return r.Output.writes.Load() > writes })
	page, err := r.Audit.List(r.Context(), audit.Filter{Door: audit.Console, Limit: 1})
	r.Must(err)
	return Reply{Text: plainText(r.Output.String()[shown:]), Failed: page.Entries[0].Outcome != audit.OK}
}

// Run is Try for a command that must succeed. It returns the text of the reply.
func (c Console) Run(line string) string {
	c.realm.T.Helper()
	return c.Try(line).mustSucceed(c.realm.T, line)
}

// standardInput returns what the option Stdin gave, or else a new pipe for Console to type into.
func (r *Realm) standardInput() io.Reader {
	if r.setup.stdin != nil {
		return r.setup.stdin
	}
	in, keyboard := io.Pipe()
	r.keyboard = keyboard
	r.T.Cleanup(func() { keyboard.Close() })
	return in
}
