package e2e

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/cmd/internal/app"
	"github.com/castellan-server/castellan/cmd/internal/realmtest"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/testenv"
)

// outsideClient prepares a program with an empty environment, so that no proxy setting applies.
func outsideClient(realm *realmtest.Realm, name string, args ...string) *exec.Cmd {
	program := exec.CommandContext(realm.Context(), testenv.Program(realm.T, name), args...)
	program.Env = []string{}
	return program
}

func outputOf(realm *realmtest.Realm, program *exec.Cmd) string {
	realm.T.Helper()
	output, err := program.CombinedOutput()
	if err != nil {
		realm.T.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

// expectInOrder demands that text holds the parts, one after the other.
func expectInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("%q is missing, or out of order, in:\n%s", part, text)
			return
		}
	}
}

func soapURL(realm *realmtest.Realm) string { return "http://" + realm.Address(app.SOAPPort) + "/" }

func TestPHPSoapClient(t *testing.T) {
	for _, dialect := range []string{"wsdl", "urn:MaNGOS", "urn:TC", "soap12"} {
		t.Run(dialect, func(t *testing.T) {
			realm := realmtest.Start(t)
			realm.Account("gm", account.GameMaster)
			call := func(name, password string, lines ...string) string {
				return outputOf(realm, outsideClient(realm, "php", append([]string{"testdata/soap_client.php", soapURL(realm), dialect, name, password}, lines...)...))
			}
			expectInOrder(t, call(realmtest.AdminName, realmtest.AdminPassword, "server info", "account create a<&]]>é pw", "account create A<&]]>é pw", "nosuch"),
				"ok: Core revision: ", "\r\nPlayers online: 0 (0 queued). Max online: 0 (0 queued).\r\nServer uptime: ",
				"ok: Account created: a<&]]>é\r\n", "fault: Account with this name already exist", "fault: There is no such command")
			expectInOrder(t, call(realmtest.AdminName, "wrong", "server info"), "fault: Wrong account name")
			expectInOrder(t, call("gm", realmtest.Password, "account create b pw"), "fault: This command is not available to you")
		})
	}
}

func TestPHPRegistrationPage(t *testing.T) {
	realm := realmtest.Start(t)
	realm.Account("site", account.GameMaster)
	realm.Run("account permission grant site account create")
	php, said := outsideClient(realm, "php", "-S", "127.0.0.1:0", "../../../scripts/examples/register.php"), new(realmtest.Buffer)
	php.Env = []string{"CASTELLAN_SOAP_URL=" + soapURL(realm), "CASTELLAN_SOAP_USER=site", "CASTELLAN_SOAP_PASSWORD=" + realmtest.Password}
	php.Stdout, php.Stderr = said, said
	realm.Must(php.Start())
	t.Cleanup(func() { _, _ = php.Process.Kill(), php.Wait() })
	started := regexp.MustCompile(`\((http://\S+)\) started`)
	realm.Eventually("PHP serves the page", func() bool { return started.MatchString(said.String()) })
	submit := func(form url.Values, want string) {
		t.Helper()
		reply, err := http.PostForm(started.FindStringSubmatch(said.String())[1], form)
		realm.Must(err)
		defer reply.Body.Close()
		page, err := io.ReadAll(reply.Body)
		realm.Must(err)
		expectInOrder(t, string(page), "<form", "<output>"+want)
	}

	const awkward = `'[|<&$x\]`
	submit(url.Values{"name": {"alice"}, "password": {awkward}}, "Account created: alice")
	submit(url.Values{"name": {"ALICE"}, "password": {"another"}}, "That name is taken.")
	_, err := realm.TryConnect("alice", awkward)
	realm.Must(err)

	for _, text := range []string{"", "bob pw", `bob" "pw`, `abcd" 1 "a@b`, "abcd\n", "ab\nserver exit", "ab\tcd", "ab\x00cd", strings.Repeat("a", 17)} {
		submit(url.Values{"name": {text}, "password": {"secret12"}}, "A name is")
		submit(url.Values{"name": {"bob"}, "password": {text}}, "A password is")
	}
	submit(url.Values{"name[]": {"bob"}, "password": {"secret12"}}, "A name is")
	realm.Must(realm.Audit.Flush(realm.Context()))
	if calls := realmtest.Stored[int](realm, store.Logs, "SELECT COUNT(*) FROM admin_audit WHERE interface = ?", audit.SOAP); calls != 2 {
		t.Errorf("the page made %d calls; only the two with clean text may reach the server", calls)
	}
}

func TestCurl(t *testing.T) {
	realm := realmtest.Start(t)
	curl := func(args ...string) string {
		return outputOf(realm, outsideClient(realm, "curl", append([]string{"--silent", "--show-error", "--include", soapURL(realm)}, args...)...))
	}
	const login, result = realmtest.AdminName + ":" + realmtest.AdminPassword, "<ns1:executeCommandResponse><result>Your account level is: 7&#xD;\n</result>"
	call := realmtest.Envelope("account")
	for _, style := range [][]string{{"--http1.1"}, {"--http1.0"}, {"-H", "Transfer-Encoding: chunked"}, {"-H", "Expect: 100-continue"}, {"--anyauth"}} {
		expectInOrder(t, curl(append(style, "-u", login, "-d", call)...), " 200 OK", "Content-Length: ", result)
	}
	expectInOrder(t, curl("-u", login, "-d", call, "-w", "connects=%{num_connects}", soapURL(realm)+"again"), result, "connects=1", result, "connects=0")
	expectInOrder(t, curl("-d", call), " 401 ", `WWW-Authenticate: Basic realm="`, "<faultstring>")
	expectInOrder(t, curl("-G", "-d", "wsdl"), " 200 OK", `location="`+soapURL(realm)+`"`)
}

func TestNetcat(t *testing.T) {
	realm := realmtest.Start(t)
	host, port, _ := net.SplitHostPort(realm.Address(app.RAPort))
	nc := outsideClient(realm, "nc", host, port)
	nc.Stdin = strings.NewReader(realmtest.AdminName + "\n" + realmtest.AdminPassword + "\naccount create bob pw\nkick Nobody\nquit\n")
	expectInOrder(t, outputOf(realm, nc), "\r\nUsername: Password: +Logged in.\r\nmangos>Account created: bob\r\n+mangos>Player not found!", "\r\n-mangos>Bye.\r\n")
}

func TestTelnet(t *testing.T) {
	realm := realmtest.Start(t)
	host, port, _ := net.SplitHostPort(realm.Address(app.RAPort))
	for _, port := range []string{port, "-" + port} { // the minus makes it negotiate
		telnet := outsideClient(realm, "telnet", "--", host, port)
		keys, err := telnet.StdinPipe()
		realm.Must(err)
		screen, err := telnet.StdoutPipe()
		realm.Must(err)
		realm.Must(telnet.Start())
		shown := bufio.NewReader(screen)
		for _, step := range [][2]string{
			{"Username: ", realmtest.AdminName}, {"Password: ", realmtest.AdminPassword}, {"mangos>", "account"}, {"Your account level is: 7", "nosuch"}, {"-mangos>", "quit"},
		} {
			for text := ""; !strings.HasSuffix(text, step[0]); {
				r, _, err := shown.ReadRune()
				if text += string(r); err != nil {
					t.Fatalf("telnet to port %s: %v; want %q in %q", port, err, step[0], text)
				}
			}
			_, err := io.WriteString(keys, step[1]+"\n")
			realm.Must(err)
		}
		rest, err := io.ReadAll(shown)
		realm.Must(err)
		expectInOrder(t, string(rest), "Bye.")
		_ = telnet.Wait() // some telnets count the server's closing as a failure
	}
}
